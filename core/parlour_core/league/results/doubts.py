"""Scores that deserve a second look. They count like any other."""

from parlour_core.league.results.figures import Basis, LineResult

FAR_FROM_AVERAGE = 80
"""A bowler's games scatter by some 25 to 30 pins, so few lie further out, while a slip in the hundreds does."""
SELDOM_BOWLED = 30
"""A game that has lost a digit is no higher."""


def doubt_about(line: LineResult, game: int) -> str:
    """Why a typed total may be a slip, or nothing."""
    score = line.line.score(game)
    if score is None or score.balls or (pins := score.recorded) is None:
        return ""
    if pins <= SELDOM_BOWLED:
        return f"{pins} is very low. Is a digit missing?"
    # A new bowler's average is a guess, or comes from this very score.
    if line.average.basis in (Basis.NEW, Basis.VACANCY) or abs(gap := pins - line.average.value) < FAR_FROM_AVERAGE:
        return ""
    return f"{pins} is {abs(gap)} pins {'above' if gap > 0 else 'below'} the average of {line.average.value}."
