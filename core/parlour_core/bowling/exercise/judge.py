"""A printed match's figures, read whatever their spacing, and its mistakes named by frame."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, PINS, leaves_pins
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat
from parlour_core.checking.difference import ending_of, first_difference, without_colours
from parlour_core.checking.exercise import Comparison, unreadable
from parlour_core.checking.faults import Fault
from parlour_core.text import counted, quoted

# A dash is a minus sign only where it cannot be part of a rule.
_NUMBER = re.compile(r"(?:(?<=[\s:])-(?=[0-9]+(?![0-9-])))?[0-9]{1,20}")
_LABEL = re.compile(r"total|score", re.I)


class ScoringMistake(StrEnum):
    OPEN_FRAME = "Open frame"
    SPARE = "Spare"
    STRIKE = "Strike"
    TENTH = "Tenth frame"
    RUNNING_TOTAL = "Running total"
    TEAM_TOTAL = "Team total"


class Figures(NamedTuple):
    team_totals: list[int]
    scores: list[list[int]]
    totals: list[list[int]]


def judge(match: BowlingMatch, output: str) -> list[Fault]:
    figures = _read(match, output)
    if isinstance(figures, Fault):
        return [figures]
    rows = zip(_seats(match), figures.scores, figures.totals, strict=True)
    faults = [fault for seat, scores, totals in rows if (fault := _in_a_game(match, seat, scores, totals))]
    # A team's total that adds up wrong games is no fault of its own.
    return sorted(faults, key=lambda fault: fault.turn or 0) or list(_in_the_teams(match, figures.team_totals))


def compare(match: BowlingMatch, output: str) -> Comparison:
    figures = _read(match, output)
    if isinstance(figures, Fault):
        return ending_of(output)
    lines = []
    for seat, scores, totals in zip(_seats(match), figures.scores, figures.totals, strict=True):
        game = match[seat].game
        rows = [("score", game.scores, scores[:FRAMES]), ("total", game.totals, totals[:FRAMES])]
        if wrong := [(label, right, row) for label, right, row in rows if list(right) != row]:
            lines.append(f"  {match[seat].name}")
            lines += (
                line for label, right, row in wrong for line in (_row(f"- {label}", right), _row(f"+ {label}", row))
            )
    if not lines and any(_in_the_teams(match, figures.team_totals)):
        lines = [*(f"- Total: {team.total}" for team in match.teams), *(f"+ Total: {n}" for n in figures.team_totals)]
    return Comparison("Expected (-) and printed (+)", lines)


def _seats(match: BowlingMatch) -> list[Seat]:
    """In the order that they are printed."""
    return sorted(match.seats)


def _row(label: str, figures: Sequence[int]) -> str:
    return label + "".join(f" {figure:3}" for figure in figures)


def _read(match: BowlingMatch, output: str) -> Figures | Fault:
    names = [name for team in match.teams for name in (team.name, *(bowler.name for bowler in team.bowlers))]
    misleading = [name for name in names if _LABEL.search(name) and not _LABEL.fullmatch(name)]
    figures, odd_row = Figures([], [], []), ""
    for line in without_colours(output).split("\n"):
        for name in misleading:
            line = line.replace(name, "")
        if not (label := _LABEL.search(line)):
            continue
        numbers = [int(number) for number in _NUMBER.findall(line, label.end())]
        first = _NUMBER.search(line, label.end())
        is_total = re.search("total|cumulative|running", line[: first.start() if first else 0], re.I)
        if len(numbers) in (FRAMES, FRAMES + 1):  # an eleventh is the game's total, in a column of its own
            (figures.totals if is_total else figures.scores).append(numbers)
        elif is_total and len(numbers) <= 2:
            figures.team_totals.extend(numbers)
        elif len(numbers) > 2:
            odd_row = odd_row or f"{counted(len(numbers), 'figure')} in {quoted(line)}"
    bowlers = 2 * match.size
    start = f"in output that starts {quoted(output.strip())}"
    for label_text, rows in (("score", figures.scores), ("total", figures.totals)):
        if len(rows) != bowlers:
            found = odd_row or f"{counted(len(rows), 'such row')} {start}"
            return unreadable(
                found, f'{bowlers} rows with the word "{label_text}" and then a figure for each of ten frames'
            )
    if len(figures.team_totals) < len(match.teams):
        found = f"{counted(len(figures.team_totals), 'such line')} {start}"
        return unreadable(found, 'a line such as "Total: 257" for each of the two teams')
    return figures


def _in_a_game(match: BowlingMatch, seat: Seat, scores: list[int], totals: list[int]) -> Fault | None:
    """Only the first mistake of a game, since the rest may follow from it."""
    bowler = match[seat]
    game = bowler.game
    if (frame := first_difference(game.scores, scores[:FRAMES])) < FRAMES:
        mistake, sum_of_pins = _arithmetic(bowler, frame)
        detail = f"{sum_of_pins}, not {scores[frame]}"
    elif (frame := first_difference(game.totals, totals[:FRAMES])) < FRAMES:
        mistake, before = ScoringMistake.RUNNING_TOTAL, game.totals[frame] - game.scores[frame]
        detail = f"the total is {before} + {game.scores[frame]} = {game.totals[frame]}, not {totals[frame]}"
    elif wrong := [figure for figure in [*scores[FRAMES:], *totals[FRAMES:]] if figure != game.total]:
        mistake, frame, detail = (
            ScoringMistake.TENTH,
            FRAMES - 1,
            f"the game ends at {game.total}, but a figure of {wrong[0]} follows",
        )
    else:
        return None
    # A frame's score shows only once its bonus balls are bowled.
    shown_in = next(later for later in range(frame, FRAMES) if len(game.through(later + 1).scores) > frame)
    turn = shown_in * len(match.seats) + match.seats.index(seat) + 1
    return Fault(mistake, f"Frame {frame + 1}: {detail}, in {bowler.name}'s game", turn=turn)


def _arithmetic(bowler: Bowler, frame: int) -> tuple[ScoringMistake, str]:
    pins = bowler.game.counts[frame]
    if leaves_pins(bowler.game.frame(frame)):
        mistake, kind, terms = ScoringMistake.OPEN_FRAME, "an open frame", pins
    elif pins[0] == PINS:
        mistake, kind, terms = ScoringMistake.STRIKE, "a strike", pins
    else:
        mistake, kind, terms = ScoringMistake.SPARE, "a spare", (PINS, pins[-1])
    return (
        ScoringMistake.TENTH if frame == FRAMES - 1 else mistake,
        f"{kind} scores {' + '.join(map(str, terms))} = {sum(pins)}",
    )


def _in_the_teams(match: BowlingMatch, totals: list[int]) -> Iterator[Fault]:
    """Each team's total must come, in order. Others may too: a program may also total each bowler."""
    remaining = iter(totals)
    if all(team.total in remaining for team in match.teams):
        return
    printed = totals if len(totals) == len(match.teams) else [None, None]
    for team, total in zip(match.teams, printed, strict=True):
        if total != team.total and (total is not None or team.total not in totals or team is match.teams[1]):
            terms = " + ".join(str(bowler.total) for bowler in team.bowlers[:8]) + (" + …" if match.size > 8 else "")
            instead = "which is not printed" if total is None else f"not {total}"
            yield Fault(ScoringMistake.TEAM_TOTAL, f"the total of {team.name} is {terms} = {team.total}, {instead}")
            return
