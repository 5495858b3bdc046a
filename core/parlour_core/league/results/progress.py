"""How far the entering of a season's scores has come."""

from enum import Enum, auto

from parlour_core.league.model.match import Match
from parlour_core.league.results.awards import plays_for_points
from parlour_core.league.results.figures import Result
from parlour_core.league.results.season import Season


class Progress(Enum):
    WAITING = auto()
    BEGUN = auto()
    COMPLETE = auto()
    TO_MEND = auto()


def is_decided(result: Result) -> bool:
    """All its scores are in, or a ruling has made them needless."""
    return result.complete or all(side.ruling is not None for side in result.match.sides)


def progress_in(season: Season, week: int) -> list[Progress]:
    """Of each of a week's stored matches."""
    results = iter(season.results_in(week))
    matches = season.league.weeks[week - 1].matches
    return [_progress(next(results)) if match.started else Progress.WAITING for match in matches]


def progress_of_week(season: Season, week: int) -> Progress:
    states = progress_in(season, week)
    if Progress.TO_MEND in states:
        return Progress.TO_MEND
    if not season.league.has_begun(week):
        return Progress.WAITING
    return Progress.COMPLETE if first_open_match(season, week) is None else Progress.BEGUN


def first_open_match(season: Season, week: int) -> int | None:
    """The first whose scores are still to come. A team with a bye that gives no points need not bowl."""

    def is_open(match: Match, state: Progress) -> bool:
        must_bowl = match.unpaired or plays_for_points(match, season.league.rules_in(week))
        return state is Progress.BEGUN or (state is Progress.WAITING and must_bowl)

    pairs = zip(season.league.weeks[week - 1].matches, progress_in(season, week), strict=True)
    return next((index for index, pair in enumerate(pairs) if is_open(*pair)), None)


def next_to_enter(season: Season) -> tuple[int, int]:
    """The week and the match where a secretary will most likely go on."""
    league = season.league
    if league.latest_week and (index := first_open_match(season, league.latest_week)) is not None:
        return league.latest_week, index
    return max(1, min(league.next_week, len(league.weeks))), 0


def first_unpublished_week(season: Season) -> int:
    """The next week to be bowled, or the latest if none of its matches is decided yet."""
    latest = season.league.latest_week
    return latest + 1 if not latest or any(map(is_decided, season.results_in(latest))) else latest


def _progress(result: Result) -> Progress:
    if result.to_mend:
        return Progress.TO_MEND
    return Progress.COMPLETE if is_decided(result) else Progress.BEGUN
