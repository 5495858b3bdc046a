"""What a printed match says, whatever its spacing: the figures, the names, the rolls and the winner."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, Game
from parlour_core.bowling.marks import marks_of
from parlour_core.bowling.match import Bowler, BowlingMatch, Team
from parlour_core.checking.difference import without_colours
from parlour_core.checking.exercise import unreadable
from parlour_core.checking.faults import Fault
from parlour_core.text import counted, quoted, tidy

# A dash is a minus sign only where it cannot be part of a rule.
_NUMBER = re.compile(r"(?:(?<=[\s:])-(?=[0-9]+(?![0-9-])))?[0-9]{1,20}")
_LABEL = re.compile("total|score", re.I)
_RUNNING = re.compile("total|cumulative|running", re.I)
_LINES_SHOWN = 6
_LONGEST_LINE = 1000
_WINNING = re.compile(r"\b(?:wins?|won|winners?|winning|champions?|victor\w*|beats?|defeat(?:s|ed))\b")
_NOT_A_CLAIM = re.compile(r"\b(?:no|not|lost|loses|loser|by the|wins ?[:=])|n't")
_TIE = re.compile(r"\b(?:tie|tied|draw|drawn)\b")


class RowKind(Enum):
    SCORES = auto()
    TOTALS = auto()


class Figures(NamedTuple):
    scores: list[list[int]]
    totals: list[list[int]]
    """A row for each bowler, in the order of the file."""
    team_totals: list[int]
    missing_rows: RowKind | None = None
    """The kind of row that is not printed, and was worked out from the other."""
    is_labelled: bool = True


class _Row(NamedTuple):
    kind: RowKind | None
    figures: list[int]


class PrintedMatch:
    def __init__(self, match: BowlingMatch, output: str) -> None:
        self._match = match
        self._bowlers = [bowler for team in match.teams for bowler in team.bowlers]
        self._text = without_colours(output)
        self._lines = [line[:_LONGEST_LINE] for line in self._text.splitlines() if line.strip()]
        # A name may hold digits, or a word such as "total".
        names = [name for name in _names_in(match) if not _LABEL.fullmatch(name)]
        any_name = re.compile("|".join(map(_name_pattern, sorted(names, key=len, reverse=True))) or "$^", re.I)
        self._nameless = [any_name.sub(" ", line) for line in self._lines]
        self._marks = [re.sub("[^0-9X/-]", "", line.upper()) for line in self._nameless]
        self._rolls = {game: self._lines_with_rolls(game) for game in {bowler.game for bowler in self._bowlers}}
        self._lines_of_rolls = {at for lines in self._rolls.values() for at in lines}

    def without_rolls(self) -> Bowler | None:
        """The first bowler whose rolls are not printed. Bowlers who roll alike need a line each."""
        needed = Counter[Game]()
        for bowler in self._bowlers:
            needed[bowler.game] += 1
            if needed[bowler.game] > len(self._rolls[bowler.game]):
                return bowler
        return None

    def missing_name(self) -> str | None:
        return next((name for name in _names_in(self._match) if not self.has_name(name)), None)

    def lines_about(self, name: str) -> list[str]:
        """A few lines from where a name seems to start, or else from the top."""
        start = next((at for at, line in enumerate(self._lines) if _holds(line, name.split()[0])), 0)
        return self._lines[start : start + _LINES_SHOWN]

    def has_name(self, name: str) -> bool:
        return bool(re.search(_name_pattern(name), self._text, re.I))

    def figures(self) -> Figures | Fault:
        rows, team_totals, odd_row = [], [], ""
        for at, line in enumerate(self._nameless):
            label = _LABEL.search(line)
            numbers = [int(number) for number in _NUMBER.findall(line, label.end() if label else 0)]
            first = _NUMBER.search(line, label.end() if label else 0)
            is_total = bool(_RUNNING.search(line[: first.start() if first else 0]))
            if len(numbers) in (FRAMES, FRAMES + 1):  # an eleventh is the game's total, in a column of its own
                if label:
                    rows.append(_Row(RowKind.TOTALS if is_total else RowKind.SCORES, numbers))
                elif at not in self._lines_of_rolls and not _is_heading_or_rolls(line, numbers):
                    rows.append(_Row(None, numbers))
            elif label and is_total and len(numbers) <= 2:
                team_totals += numbers
            elif label and len(numbers) > 2:
                odd_row = odd_row or f"{counted(len(numbers), 'figure')} in {quoted(self._lines[at])}"
        if figures := self._from_rows(rows):
            if len(team_totals) >= len(self._match.teams):
                return figures._replace(team_totals=team_totals)
            return figures._replace(team_totals=self._lone_numbers(), is_labelled=False)
        found = odd_row or f"{counted(len(rows), 'such row')} in output that starts {quoted(self._text.strip())}"
        rows_due = f'a "score" row and a "total" row of ten figures for each of the {len(self._bowlers)} bowlers'
        return unreadable(found, rows_due)

    def claimed_winner(self) -> Team | str | None:
        """The team that is said to win, or the line that says it is a tie, or None if nothing plain is said."""
        lines = [tidy(line).casefold() for line in self._lines]
        for at in reversed(range(len(lines))):
            words = self._nameless[at].casefold()
            if _NOT_A_CLAIM.search(words) or any(_holds(lines[at], each.name) for each in self._bowlers):
                continue
            if _TIE.search(words):
                return self._lines[at]
            if _WINNING.search(words):
                is_heading = lines[at].endswith((":", " is")) and not self._teams_in(lines[at])
                if team := self._winner_in(" ".join(lines[at : at + 2]) if is_heading else lines[at]):
                    return team
        return None

    def _teams_in(self, line: str) -> list[Team]:
        return [team for team in self._match.teams if _holds(line, team.name)]

    def _winner_in(self, line: str) -> Team | None:
        teams = self._teams_in(line)
        if len(teams) > 1:
            teams = [team for team in teams if re.search(_winning_pattern(team.name), line, re.I)]
        return teams[0] if len(teams) == 1 else None

    def _lines_with_rolls(self, game: Game) -> list[int]:
        """A dash may be no pins, or part of a rule."""
        rolls = _rolls_pattern(game)
        return [
            at
            for at, marks in enumerate(self._marks)
            if rolls.search(marks.replace("-", "")) or rolls.search(marks.replace("-", "0"))
        ]

    def _from_rows(self, rows: Sequence[_Row]) -> Figures | None:
        """Rows are told apart by their labels if there are enough, and otherwise by their order."""
        count = len(self._bowlers)
        scores, totals = ([row.figures for row in rows if row.kind is kind] for kind in RowKind)
        if len(scores) == len(totals) == count:
            return Figures(scores, totals, [])
        every = [row.figures for row in rows]
        if len(every) == 2 * count:
            upper, lower = every[::2], every[1::2]
            is_swapped = sum(map(sum, upper)) > sum(map(sum, lower))
            return Figures(*((lower, upper) if is_swapped else (upper, lower)), [], is_labelled=False)
        if len(every) != count:
            return None
        if self._are_totals(every):
            scores = [[after - before for before, after in pairwise([0, *row[:FRAMES]])] for row in every]
            return Figures(scores, every, [], RowKind.SCORES)
        return Figures(every, [list(accumulate(row[:FRAMES])) for row in every], [], RowKind.TOTALS)

    def _are_totals(self, rows: Sequence[list[int]]) -> bool:
        """Whether more of the figures are right as running totals than as scores."""
        games = [bowler.game for bowler in self._bowlers]
        return _agreeing(rows, [game.totals for game in games]) > _agreeing(rows, [game.scores for game in games])

    def _lone_numbers(self) -> list[int]:
        by_line = (_NUMBER.findall(line) for at, line in enumerate(self._nameless) if at not in self._lines_of_rolls)
        return [int(number) for numbers in by_line if len(numbers) <= 2 for number in numbers]


def _names_in(match: BowlingMatch) -> list[str]:
    return [name for team in match.teams for name in (team.name, *(bowler.name for bowler in team.bowlers))]


def _agreeing(rows: Sequence[Sequence[int]], others: Sequence[Sequence[int]]) -> int:
    pairs = (pair for row, other in zip(rows, others, strict=True) for pair in zip(row, other, strict=False))
    return sum(one == other for one, other in pairs)


def _name_pattern(name: str) -> str:
    """A whole name, which in a column of just its width may touch the strike that follows it."""
    return r"(?<![a-z])" + r"\s+".join(map(re.escape, name.split())) + "(?![a-wyz])"


def _holds(line: str, name: str) -> bool:
    return bool(re.search(_name_pattern(name), line, re.I))


def _winning_pattern(team: str) -> str:
    name = _name_pattern(team)
    after = r"[\W0-9]*(?:has |have |is the |are the )?(?:wins?|won|winners?\b(?!:)|beats?|defeat)"
    return rf"{name}{after}|winner\W*(?:is\W*)?(?:team\W*)?{name}"


def _rolls_pattern(game: Game) -> re.Pattern[str]:
    """Each ball as its mark or as its count of pins. A strike may have an empty box beside it."""
    balls = []
    for frame in game.frames:
        for mark, ball in zip(marks_of(frame), frame, strict=True):
            balls.append({"X": "(?:X|10|X0|0X)", "/": f"(?:/|{ball.pins})"}.get(mark, str(ball.pins)))
    return re.compile("".join(balls))


def _is_heading_or_rolls(line: str, numbers: list[int]) -> bool:
    return numbers[:FRAMES] == list(range(1, FRAMES + 1)) or bool(re.search(r"/|\b[xX]|\b0[0-9]", line))
