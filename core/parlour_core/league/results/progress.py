"""How far the entering of a season's scores has come."""

from enum import Enum, auto

from parlour_core.league.model.match import Match
from parlour_core.league.results.scoring.awards import plays_for_points
from parlour_core.league.results.scoring.figures import MatchResult
from parlour_core.league.results.season import Season


class Stage(Enum):
    WAITING = auto()
    BEGUN = auto()
    COMPLETE = auto()
    TO_MEND = auto()


def is_decided(result: MatchResult) -> bool:
    """Whether all of a match's scores are in, or a ruling has made them needless."""
    return result.complete or all(side.ruling is not None for side in result.match.sides)


def stages_of_matches(season: Season, week: int) -> list[Stage]:
    """How far each of a week's matches has been entered."""
    results = iter(season.results_in(week))
    return [_stage_of_match(next(results)) if match.started else Stage.WAITING for match in season.week(week).matches]


def stage_of_week(season: Season, week: int) -> Stage:
    if any(result.to_mend for result in season.results_in(week)):
        return Stage.TO_MEND
    if not season.league.has_begun(week):
        return Stage.WAITING
    return Stage.BEGUN if unfinished_match_indexes(season, week) else Stage.COMPLETE


def unfinished_match_indexes(season: Season, week: int) -> list[int]:
    """The indexes of matches with scores to come. A team whose bye gives no points need not bowl."""

    def is_open(match: Match, state: Stage) -> bool:
        must_bowl = match.unpaired or plays_for_points(match, season.league.rules_in(week))
        return state is Stage.BEGUN or (state is Stage.WAITING and must_bowl)

    pairs = zip(season.week(week).matches, stages_of_matches(season, week), strict=True)
    return [index for index, pair in enumerate(pairs) if is_open(*pair)]


def first_unfinished_match_index(season: Season, week: int) -> int:
    return min(unfinished_match_indexes(season, week), default=0)


def next_week_and_match_to_enter(season: Season) -> tuple[int, int]:
    """The week and the match where a secretary will most likely go on."""
    league = season.league
    if not league.weeks:
        return 1, 0
    is_unfinished = league.latest_week and unfinished_match_indexes(season, league.latest_week)
    week = league.latest_week if is_unfinished else min(league.next_week, len(league.weeks))
    return week, first_unfinished_match_index(season, week)


def next_undecided_week(season: Season) -> int:
    """The next week to be bowled, or the latest if none of its matches is decided yet."""
    latest = season.league.latest_week
    results = season.results_in(latest)
    return latest + 1 if not results or any(map(is_decided, results)) else latest


def _stage_of_match(result: MatchResult) -> Stage:
    if result.to_mend:
        return Stage.TO_MEND
    return Stage.COMPLETE if is_decided(result) else Stage.BEGUN
