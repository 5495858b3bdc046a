"""Each bowler's night, in the same form whatever the league's format."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE
from parlour_core.league.results.scoring.averages import Averages
from parlour_core.league.results.scoring.figures import LineResult, MatchResult
from parlour_core.league.results.scoring.lines import line_result


class BowlerNight(NamedTuple):
    week: int
    bowler: int
    team: int | None
    """That they bowled for."""
    date: datetime.date | None
    result: LineResult
    series_games: int
    """How many games make a series."""
    points: Decimal | None = None
    """Won against the bowler opposite."""

    @property
    def games(self) -> tuple[int, ...]:
        """The games that count for the bowler's record."""
        return self.result.line.recorded

    @property
    def series(self) -> int | None:
        return series_pins_of_games(self.games, self.series_games)


def series_pins_of_games(games: tuple[int, ...], series_games: int) -> int | None:
    """The pins of a night's first so many games, or None for a shorter night."""
    return sum(games[:series_games]) if len(games) >= series_games else None


def nights_of_match(league: League, result: MatchResult) -> Iterator[BowlerNight]:
    week, games = result.week, result.rules.games
    date = result.match.date or league.weeks[week - 1].date
    for side in result.sides:
        for at, own in enumerate(side.lines):
            if own.line.bowler is not None and (own.line.scores or own.line.place != NO_PLACE):
                yield BowlerNight(week, own.line.bowler, side.side.team, date, own, games, side.points_of(at))


def nights_of_group_bowlers(league: League, averages: Averages, week: int) -> Iterator[BowlerNight]:
    """The nights of the bowlers who came to a group's night."""
    own, teams, games = league.weeks[week - 1], league.teams_of(week), league.rules_in(week).games
    for bowler, line in own.line_of.items():
        result = line_result(league, averages, week, league.calendar.of_week(week), line)
        yield BowlerNight(week, bowler, teams[bowler].id if bowler in teams else None, own.date, result, games)
