"""The games and series that a league applauds."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.scoring.figures import WITHOUT_A_RECORD
from parlour_core.league.results.season import Season

_GOOD_GAME = 200
_GOOD_SERIES, _ITS_GAMES = 600, 3
_OVER_AVERAGE = 75


class Milestone(StrEnum):
    PERFECT_GAME = "A perfect game"
    FIRST_SERIES = f"First {_GOOD_SERIES} series of the season"
    FIRST_GAME = f"First {_GOOD_GAME} game of the season"
    OVER_AVERAGE = f"{_OVER_AVERAGE} pins over average"


class Achievement(NamedTuple):
    milestone: Milestone
    night: BowlerNight
    pins: int


def achievements(season: Season, last: int) -> list[Achievement]:
    """The milestones that bowlers reached up to a week, in the order of the weeks."""
    league = season.league
    # Nothing is known to be a first after weeks that are missing, or after games that are known only by their total.
    is_whole = bool(league.weeks) and league.has_begun(1)
    unknown = [bowler.id for bowler in league.bowlers if bowler.carried_games or not is_whole]
    reached = {milestone: set(unknown) for milestone in (Milestone.FIRST_GAME, Milestone.FIRST_SERIES)}
    found = []
    for night in season.nights_between(1, last):
        for milestone, pins in _milestones_reached(night):
            if milestone in reached:
                if night.bowler in reached[milestone]:
                    continue
                reached[milestone].add(night.bowler)
            found.append(Achievement(milestone, night, pins))
    return found


def _milestones_reached(night: BowlerNight) -> Iterator[tuple[Milestone, int]]:
    """Each milestone that a night reaches, whether for the first time or not."""
    average = night.result.average
    for pins in night.games:
        if pins == PERFECT:
            yield Milestone.PERFECT_GAME, pins
        if pins >= _GOOD_GAME:
            yield Milestone.FIRST_GAME, pins
        if pins >= average.value + _OVER_AVERAGE and average.basis not in WITHOUT_A_RECORD:
            yield Milestone.OVER_AVERAGE, pins
    if night.series_games == _ITS_GAMES and night.series is not None and night.series >= _GOOD_SERIES:
        yield Milestone.FIRST_SERIES, night.series
