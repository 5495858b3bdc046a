"""A printed match's mistakes, named by frame."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction

from parlour_core.bowling.exercise.reading import Figures, PrintedMatch, RowKind
from parlour_core.bowling.game import FRAMES, PINS, leaves_pins
from parlour_core.bowling.marks import marks_of
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team
from parlour_core.checking.difference import LayoutFault, first_difference, last_lines_of_output, layout_faults
from parlour_core.checking.exercise import Judgement, OutputComparison
from parlour_core.checking.faults import LAYOUT, RESULTS, Cause, Fault
from parlour_core.text import quoted

_UNLABELLED = Fault(
    LayoutFault.LABELS,
    'each bowler\'s rows should start with "score" and "total", and each team\'s total with "Total:"',
    LAYOUT,
)
_NOT_IN_ROWS = Fault(
    Cause.UNREADABLE,
    'the right figures are there, in order, but not as a "score" row and a "total" row of ten for each bowler. '
    "Parlour cannot tell whether the rolls and any other figures are right, and takes only Layout",
    LAYOUT,
    identity="not in rows",
)


class ScoringMistake(StrEnum):
    OPEN_FRAME = "Open frame"
    SPARE = "Spare"
    STRIKE = "Strike"
    TENTH = "Tenth frame"
    RUNNING_TOTAL = "Running total"
    TEAM_TOTAL = "Team total"
    MISSING_ROW = "Missing row"
    NAME = "Name"
    ROLLS = "Rolls"
    WINNER = "Winner"


_COSTS = {
    ScoringMistake.RUNNING_TOTAL: Fraction(1, 2),
    ScoringMistake.TEAM_TOTAL: Fraction(1, 3),
    ScoringMistake.MISSING_ROW: Fraction(1, 4),
    ScoringMistake.NAME: Fraction(1, 4),
    ScoringMistake.ROLLS: Fraction(1, 4),
    ScoringMistake.WINNER: Fraction(1, 4),
}
"""The share of a match's results that each mistake takes. A wrong score takes them all."""


def judge(match: BowlingMatch, output: str) -> Judgement:
    printed = PrintedMatch(match, output)
    figures = printed.figures()
    if isinstance(figures, Fault):
        if printed.holds_the_right_figures():
            return Judgement([*_faults_in_winner(match, printed), *_missing_name_faults(printed), _NOT_IN_ROWS])
        return Judgement([figures], got_somewhere=False)
    rows = zip(_seats_in_printed_order(match), figures.scores, figures.totals, strict=True)
    in_games = [fault for seat, scores, totals in rows if (fault := _first_fault_in_game(match, seat, scores, totals))]
    in_games.sort(key=lambda fault: fault.turn or 0)
    # A total that adds up wrong games is no fault of its own, and nor is the winner that follows from it.
    in_figures = (
        in_games or [*_faults_in_team_totals(match, figures.team_totals)] or [*_faults_in_winner(match, printed)]
    )
    faults = [
        *in_figures,
        *_missing_row_faults(match, figures),
        *_missing_name_faults(printed),
        *_missing_rolls_faults(printed),
    ]
    if not figures.is_labelled and all(fault.cause is not ScoringMistake.TEAM_TOTAL for fault in faults):
        faults.append(_UNLABELLED)
    return Judgement(faults, got_somewhere=any(map(any, figures.scores)) or not has_any_pins_down(match))


def judge_by_model(match: BowlingMatch, output: str, model: str) -> Judgement | None:
    if any(fault.groups == RESULTS for fault in judge(match, model).faults):
        return None
    judged = judge(match, output)
    mistakes = [fault for fault in judged.faults if fault.groups == RESULTS]
    return judged._replace(faults=mistakes or layout_faults(model, output))


def has_any_pins_down(match: BowlingMatch) -> bool:
    return any(team.total for team in match.teams)


def compare(match: BowlingMatch, output: str) -> OutputComparison:
    printed = PrintedMatch(match, output)
    figures = printed.figures()
    if isinstance(figures, Fault):
        return last_lines_of_output(output)
    lines = []
    for seat, scores, totals in zip(_seats_in_printed_order(match), figures.scores, figures.totals, strict=True):
        game = match[seat].game
        rows = [("score", game.scores, scores[:FRAMES]), ("total", game.totals, totals[:FRAMES])]
        if wrong := [(label, right, row) for label, right, row in rows if list(right) != row]:
            lines.append(f"  {match[seat].name}")
            lines += (
                line
                for label, right, row in wrong
                for line in (_format_row(f"- {label}", right), _format_row(f"+ {label}", row))
            )
    if not lines and any(_faults_in_team_totals(match, figures.team_totals)):
        lines = [*(f"- Total: {team.total}" for team in match.teams), *(f"+ Total: {n}" for n in figures.team_totals)]
    if lines:
        return OutputComparison("Expected (-) and printed (+)", lines)
    bowler = printed.first_bowler_without_rolls()
    if name := printed.missing_name() or (bowler and bowler.name):
        return OutputComparison(
            "Part of what it printed", [f"  {line}" for line in printed.lines_starting_at_name(name)]
        )
    return last_lines_of_output(output, lines=6)


def _seats_in_printed_order(match: BowlingMatch) -> list[Seat]:
    """The bowlers' seats, in the order that they are printed."""
    return sorted(match.seats)


def _format_row(label: str, figures: Sequence[int]) -> str:
    return label + "".join(f" {figure:3}" for figure in figures)


def _scoring_fault(mistake: ScoringMistake, detail: str, turn: int | None = None, identity: str | None = None) -> Fault:
    return Fault(mistake, detail, identity=identity, turn=turn, cost=_COSTS.get(mistake, Fraction(1)))


def _first_fault_in_game(match: BowlingMatch, seat: Seat, scores: list[int], totals: list[int]) -> Fault | None:
    """The first mistake in a bowler's game, if any. The rest may follow from it."""
    bowler = match[seat]
    game = bowler.game
    if (frame := first_difference(game.scores, scores[:FRAMES])) < FRAMES:
        mistake, sum_of_pins = _explain_frame_score(bowler, frame)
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
    shown_in = next(later for later in range(frame, FRAMES) if len(game.up_to_frame(later + 1).scores) > frame)
    turn = shown_in * len(match.seats) + match.seats.index(seat) + 1
    return _scoring_fault(mistake, f"Frame {frame + 1}: {detail}, in {bowler.name}'s game", turn=turn)


def _explain_frame_score(bowler: Bowler, frame: int) -> tuple[ScoringMistake, str]:
    pins = bowler.game.pins_scored_by_frame[frame]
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


def _faults_in_team_totals(match: BowlingMatch, totals: list[int]) -> Iterator[Fault]:
    """The first team total that is wrong or missing.

    Each team's total must come, in order. Others may too: a program may also total each bowler.
    """
    remaining = iter(totals)
    if all(team.total in remaining for team in match.teams):
        return
    printed = totals if len(totals) == len(match.teams) else [None, None]
    for team, total in zip(match.teams, printed, strict=True):
        if total != team.total and (total is not None or team.total not in totals or team is match.teams[1]):
            terms = " + ".join(str(bowler.total) for bowler in team.bowlers[:8]) + (" + …" if match.size > 8 else "")
            instead = "which is not printed" if total is None else f"not {total}"
            yield _scoring_fault(
                ScoringMistake.TEAM_TOTAL, f"the total of {team.name} is {terms} = {team.total}, {instead}"
            )
            return


def _faults_in_winner(match: BowlingMatch, printed: PrintedMatch) -> Iterator[Fault]:
    """The fault in who is said to win, if any. A program need not name a winner."""
    claim = printed.claimed_winner()
    loser, winner = sorted(match.teams, key=lambda team: team.total)
    if winner.total == loser.total:
        if isinstance(claim, Team):
            detail = f"the match is a tie at {winner.total}, but {claim.name} is said to win"
            yield _scoring_fault(ScoringMistake.WINNER, detail, identity="tie")
    elif claim is not None and claim is not winner:
        said = f"{claim.name} is said to" if isinstance(claim, Team) else f"it prints {quoted(claim)}"
        yield _scoring_fault(
            ScoringMistake.WINNER, f"{winner.name} wins by {winner.total} to {loser.total}, but {said}"
        )


def _missing_row_faults(match: BowlingMatch, figures: Figures) -> Iterator[Fault]:
    if figures.missing_rows:
        missing = "each frame's own score" if figures.missing_rows is RowKind.SCORES else "the running total"
        detail = f"each bowler has one row of figures, not two; {missing} is missing"
        # With no pins the two rows are alike, so the match does not show which is missing.
        yield _scoring_fault(
            ScoringMistake.MISSING_ROW, detail if has_any_pins_down(match) else detail.partition(";")[0]
        )


def _missing_name_faults(printed: PrintedMatch) -> Iterator[Fault]:
    if name := printed.missing_name():
        is_cut = " " in name and printed.has_name(name.split()[0]) and not printed.has_name(" ".join(name.split()[:2]))
        why = "; >> stops at a space, and getline does not" if is_cut else ""
        yield _scoring_fault(ScoringMistake.NAME, f'the whole name "{name}" is never printed{why}')


def _missing_rolls_faults(printed: PrintedMatch) -> Iterator[Fault]:
    if bowler := printed.first_bowler_without_rolls():
        rolls = " ".join("".join(marks_of(frame)) for frame in bowler.game.frames)
        yield _scoring_fault(ScoringMistake.ROLLS, f"no line shows {bowler.name}'s rolls, {rolls}")
