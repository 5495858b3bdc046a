"""What a printed match says, whatever its spacing: the figures, the names, the rolls and the winner."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise, permutations
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, Game
from parlour_core.bowling.marks import marks_of
from parlour_core.bowling.match import Bowler, BowlingMatch, Team
from parlour_core.checking.difference import without_colours
from parlour_core.checking.exercise import unreadable_output_fault
from parlour_core.checking.faults import Fault
from parlour_core.text import counted, quoted, tidy

# A dash is a minus sign only where it cannot be part of a rule.
_NUMBER = re.compile(r"(?:(?<=[\s:])-(?=[0-9]+(?![0-9-])))?[0-9]{1,20}")
_LABEL = re.compile("total|score", re.I)
_RUNNING = re.compile("total|cumulative|running", re.I)
_NUMBERING = re.compile(r"\b(?:bowler|player|team) ?#?[0-9]+(?= *[:(])", re.I)
_LIKE_ROLLS = re.compile(r"/|\b[xX]|\b0[0-9]")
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
    is_doubtful: bool = False
    """Whether it may as well be the frames' numbers, or some bowler's rolls."""


class _Filling(NamedTuple):
    right_rows: int
    fillers: tuple[int, ...]
    """The places of the doubtful rows that are taken for figures."""


_Order = list[tuple[int, RowKind]]
"""Which bowler and which kind each row is for, from the top."""
_Reading = dict[tuple[int, RowKind], list[int]]


class PrintedMatch:
    def __init__(self, match: BowlingMatch, output: str) -> None:
        self._match = match
        self._bowlers = [bowler for team in match.teams for bowler in team.bowlers]
        self._text = without_colours(output)
        self._lines = [line[:_LONGEST_LINE] for line in self._text.splitlines() if line.strip()]
        # A name may hold digits, or a word such as "total".
        names = [name for name in _team_and_bowler_names(match) if not _LABEL.fullmatch(name)]
        any_name = re.compile("|".join(map(_name_pattern, sorted(names, key=len, reverse=True))) or "$^", re.I)
        self._nameless = [any_name.sub(" ", _NUMBERING.sub(" ", line)) for line in self._lines]
        self._marks = [re.sub("[^0-9X/-]", "", line.upper()) for line in self._nameless]
        self._rolls = {game: self._lines_with_rolls(game) for game in {bowler.game for bowler in self._bowlers}}
        self._lines_of_rolls = {at for lines in self._rolls.values() for at in lines}

    def first_bowler_without_rolls(self) -> Bowler | None:
        """The first bowler whose rolls are not printed. Bowlers who roll alike need a line each."""
        needed = Counter[Game]()
        for bowler in self._bowlers:
            needed[bowler.game] += 1
            if needed[bowler.game] > len(self._rolls[bowler.game]):
                return bowler
        return None

    def missing_name(self) -> str | None:
        return next((name for name in _team_and_bowler_names(self._match) if not self.has_name(name)), None)

    def lines_starting_at_name(self, name: str) -> list[str]:
        """A few lines from where a name seems to start, or else from the top."""
        start = next((at for at, line in enumerate(self._lines) if _line_has_name(line, name.split()[0])), 0)
        return self._lines[start : start + _LINES_SHOWN]

    def has_name(self, name: str) -> bool:
        return bool(re.search(_name_pattern(name), self._text, re.I))

    def figures(self) -> Figures | Fault:
        rows, team_totals, odd_row = [], [], ""
        only_rolls = self._lines_that_must_be_rolls()
        for at, line in enumerate(self._nameless):
            label = _LABEL.search(line)
            numbers = [int(number) for number in _NUMBER.findall(line, label.end() if label else 0)]
            first = _NUMBER.search(line, label.end() if label else 0)
            is_total = bool(_RUNNING.search(line[: first.start() if first else 0]))
            if label and _has_a_figure_per_frame(numbers):
                rows.append(
                    _Row(RowKind.TOTALS if is_total else RowKind.SCORES, numbers, _is_frame_number_heading(numbers))
                )
            elif at in only_rolls:
                continue
            elif _has_a_figure_per_frame(whole := [int(number) for number in _NUMBER.findall(line)]):
                is_doubtful = (
                    at in self._lines_of_rolls or _is_frame_number_heading(whole) or bool(_LIKE_ROLLS.search(line))
                )
                rows.append(_Row(None, whole, is_doubtful))
            elif label and is_total and len(numbers) <= 2:
                team_totals += numbers
            elif label and len(numbers) > 2:
                odd_row = odd_row or f"{counted(len(numbers), 'figure')} in {quoted(self._lines[at])}"
        if figures := self._read_rows_by_labels(rows) or self._read_rows_by_order(rows):
            return self._with_team_totals(figures, team_totals)
        sure = counted(sum(not row.is_doubtful for row in rows), "row")
        found = odd_row or f"{sure} of ten figures in output that starts {quoted(self._text.strip())}"
        rows_due = f'a "score" row and a "total" row of ten figures for each of the {len(self._bowlers)} bowlers'
        return unreadable_output_fault(found, rows_due)

    def holds_the_right_figures(self) -> bool:
        """Whether the right scores come in order among all its numbers, and so do the running and the teams' totals."""
        numbers = [number for line in self._nameless for number in _NUMBER.findall(line)]
        due = [[figure for bowler in self._bowlers for figure in _expected_row(bowler, kind)] for kind in RowKind]
        due.append([team.total for team in self._match.teams])
        return all(_is_subsequence([*map(str, figures)], numbers) for figures in due)

    def claimed_winner(self) -> Team | str | None:
        """The team that is said to win, or the line that says it is a tie, or None if nothing plain is said."""
        lines = [tidy(line).casefold() for line in self._lines]
        for at in reversed(range(len(lines))):
            words = self._nameless[at].casefold()
            if _NOT_A_CLAIM.search(words) or any(_line_has_name(lines[at], each.name) for each in self._bowlers):
                continue
            if _TIE.search(words):
                return self._lines[at]
            if _WINNING.search(words):
                is_heading = lines[at].endswith((":", " is")) and not self._teams_named_in(lines[at])
                if team := self._winner_named_in(" ".join(lines[at : at + 2]) if is_heading else lines[at]):
                    return team
        return None

    def _teams_named_in(self, line: str) -> list[Team]:
        return [team for team in self._match.teams if _line_has_name(line, team.name)]

    def _winner_named_in(self, line: str) -> Team | None:
        teams = self._teams_named_in(line)
        if len(teams) > 1:
            teams = [team for team in teams if re.search(_winning_pattern(team.name), line, re.I)]
        return teams[0] if len(teams) == 1 else None

    def _lines_with_rolls(self, game: Game) -> list[int]:
        """The numbers of the lines that show a game's rolls. A dash may be no pins, or part of a rule."""
        rolls = _rolls_pattern(game)
        return [
            at
            for at, marks in enumerate(self._marks)
            if rolls.search(marks.replace("-", "")) or rolls.search(marks.replace("-", "0"))
        ]

    def _lines_that_must_be_rolls(self) -> set[int]:
        """The lines that must be rolls, and so are no figures.

        Those of each game that has no more such lines than bowlers. Where it has more, some may be figures.
        """
        lines: set[int] = set()
        for game, bowlers in Counter(bowler.game for bowler in self._bowlers).items():
            own = [at for at in self._rolls[game] if self._marks[at].strip("-")]
            lines.update(own if len(own) <= bowlers else ())
        return lines

    def _read_rows_by_labels(self, rows: Sequence[_Row]) -> Figures | None:
        scores, totals = ([row.figures for row in rows if row.kind is kind] for kind in RowKind)
        # A heading may hold the word "score", while the scores go by another.
        if all(map(_is_frame_number_heading, scores)) and any(row.kind is None and not row.is_doubtful for row in rows):
            return None
        return Figures(scores, totals, []) if len(scores) == len(totals) == len(self._bowlers) else None

    def _read_rows_by_order(self, rows: Sequence[_Row]) -> Figures | None:
        """Read unlabelled rows in whichever possible order makes the most figures right."""
        readings = [
            reading for order in self._possible_row_orders() if (reading := self._assign_rows_in_order(rows, order))
        ]
        if not readings:
            return None
        best = max(readings, key=self._count_right_figures)
        scores, totals = ([row for (_, each), row in best.items() if each is kind] for kind in RowKind)
        if not scores:
            scores = [[after - before for before, after in pairwise([0, *row[:FRAMES]])] for row in totals]
            return Figures(scores, totals, [], RowKind.SCORES)
        if not totals:
            return Figures(scores, [list(accumulate(row[:FRAMES])) for row in scores], [], RowKind.TOTALS)
        return Figures(scores, totals, [], is_labelled=False)

    def _possible_row_orders(self) -> Iterator[_Order]:
        """The orders that the rows may come in.

        Two kinds of row or one, taken a bowler at a time, a team at a time or all at once.
        """
        count = len(self._bowlers)
        for kinds in (*permutations(RowKind), *permutations(RowKind, 1)):
            for step in (1, self._match.size, count):
                yield [(top + at, kind) for top in range(0, count, step) for kind in kinds for at in range(step)]

    def _assign_rows_in_order(self, rows: Sequence[_Row], order: _Order) -> _Reading | None:
        """Give each row to a bowler in this order, if they fit it.

        A doubtful row may fill a gap if it is just the row that is due, as 1 2 … 10 is after a pin in each frame.
        """
        gaps = len(order) - sum(not row.is_doubtful for row in rows)
        is_all_guessed = gaps == len(order) == len(self._bowlers)
        if is_all_guessed or not 0 <= gaps <= sum(row.is_doubtful for row in rows):
            return None
        due = [_expected_row(self._bowlers[who], kind) for who, kind in order]
        # For each number of gaps filled so far, the way to fill them that makes the most rows right.
        ways, passed = {0: _Filling(0, ())}, 0
        for at, row in enumerate(rows):
            for filled, way in sorted(ways.items(), reverse=True):
                is_due = [row.figures[:FRAMES]] == due[passed + filled : passed + filled + 1]
                if not row.is_doubtful:
                    ways[filled] = _Filling(way.right_rows + is_due, way.fillers)
                elif is_due and filled < gaps:
                    longer = _Filling(way.right_rows + 1, (*way.fillers, at))
                    ways[filled + 1] = max(longer, ways.get(filled + 1, longer))
            passed += not row.is_doubtful
        if gaps not in ways:
            return None
        taken = (row.figures for at, row in enumerate(rows) if not row.is_doubtful or at in ways[gaps].fillers)
        return dict(zip(order, taken, strict=True))

    def _count_right_figures(self, reading: _Reading) -> int:
        rows = ((row, _expected_row(self._bowlers[who], kind)) for (who, kind), row in reading.items())
        return sum(one == other for row, right in rows for one, other in zip(row, right, strict=False))

    def _with_team_totals(self, figures: Figures, labelled: list[int]) -> Figures:
        """The figures with the teams' totals added.

        The figures that are labelled as totals may be the bowlers' own, with the teams' under another word.
        """
        due, lone = [team.total for team in self._match.teams], self._numbers_outside_rows()
        are_elsewhere = len(labelled) > len(due) and not _is_subsequence(due, labelled) and _is_subsequence(due, lone)
        if len(labelled) < len(due) or are_elsewhere:
            return figures._replace(team_totals=lone, is_labelled=False)
        return figures._replace(team_totals=labelled)

    def _numbers_outside_rows(self) -> list[int]:
        by_line = (_NUMBER.findall(line) for at, line in enumerate(self._nameless) if at not in self._lines_of_rolls)
        return [int(number) for numbers in by_line if len(numbers) <= 2 for number in numbers]


def _team_and_bowler_names(match: BowlingMatch) -> list[str]:
    return [name for team in match.teams for name in (team.name, *(bowler.name for bowler in team.bowlers))]


def _expected_row(bowler: Bowler, kind: RowKind) -> list[int]:
    return list(bowler.game.scores if kind is RowKind.SCORES else bowler.game.totals)


def _is_subsequence(wanted: Sequence[object], among: Sequence[object]) -> bool:
    remaining = iter(among)
    return all(each in remaining for each in wanted)


def _name_pattern(name: str) -> str:
    """A pattern for a whole name, which in a column of just its width may touch the strike that follows it."""
    return r"(?<![a-z])" + r"\s+".join(map(re.escape, name.split())) + "(?![a-wyz])"


def _line_has_name(line: str, name: str) -> bool:
    return bool(re.search(_name_pattern(name), line, re.I))


def _winning_pattern(team: str) -> str:
    name = _name_pattern(team)
    after = r"[\W0-9]*(?:has |have |is the |are the )?(?:wins?|won|winners?\b(?!:)|beats?|defeat)"
    return rf"{name}{after}|winner\W*(?:is\W*)?(?:team\W*)?{name}"


def _rolls_pattern(game: Game) -> re.Pattern[str]:
    """A pattern for a game's rolls.

    Each ball as its mark or as its count of pins. A strike may have an empty box beside it.
    """
    balls = []
    for frame in game.frames:
        for mark, ball in zip(marks_of(frame), frame, strict=True):
            balls.append({"X": "(?:X|10|X0|0X)", "/": f"(?:/|{ball.pins})"}.get(mark, str(ball.pins)))
    return re.compile("".join(balls))


def _has_a_figure_per_frame(numbers: list[int]) -> bool:
    """Whether there is a number for each frame. An eleventh figure is the game's total, in a column of its own."""
    return len(numbers) in (FRAMES, FRAMES + 1)


def _is_frame_number_heading(numbers: list[int]) -> bool:
    return numbers[:FRAMES] == list(range(1, FRAMES + 1))
