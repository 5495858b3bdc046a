"""A bowler's games in the order that they were bowled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from parlour_core.league.model.calendar import Night
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.rules import AverageRules, Early

_BEFORE_THE_SEASON = Night(-1, 0)


class PinsAndGames(NamedTuple):
    pins: int
    games: int


class Stint(NamedTuple):
    """Something that enters a record: a night, a correction, or what was carried in."""

    night: Night
    week: int
    pins: int
    games: int
    scores: tuple[int, ...] = ()
    """The games one by one, as the average counts them, where they are known."""
    absent: bool = False


class History:
    def __init__(self, stints: Iterable[Stint], last_games: int | None = None) -> None:
        self.stints = sorted(stints, key=lambda stint: stint.night)
        self._last_games = last_games
        self._nights = [stint.night for stint in self.stints]
        self._pins = [0, *accumulate(stint.pins for stint in self.stints)]
        self._games = [0, *accumulate(stint.games for stint in self.stints)]

    def before(self, night: Night) -> int:
        """How many stints come before a night."""
        return bisect_left(self._nights, night)

    def through(self, night: Night) -> int:
        return bisect_right(self._nights, night)

    def games(self, count: int) -> int:
        """All the games of so many stints."""
        return self._games[count]

    def nights_absent(self, night: Night) -> int:
        return sum(stint.absent for stint in self.stints[: self.before(night)])

    def tally(self, count: int) -> PinsAndGames:
        """The pins and games that make the average after so many stints."""
        if self._last_games is None or self._games[count] <= self._last_games:
            return PinsAndGames(max(0, self._pins[count]), self._games[count])
        start = bisect_left(self._games, self._games[count] - self._last_games)
        pins = self._pins[count] - self._pins[start]
        if wanted := self._last_games - (self._games[count] - self._games[start]):
            partly = self.stints[start - 1]
            pins += sum(partly.scores[-wanted:]) if partly.scores else partly.pins * wanted // partly.games
        return PinsAndGames(max(0, pins), self._last_games)


def night_counted_for_averages(league: League, rules: AverageRules, week: int, night: Night) -> Night:
    """When a night counts towards averages."""
    return max(night, league.calendar.of_week(week)) if rules.early is Early.IN_ITS_WEEK else night


def season_stints(league: League, bowler: int, rules: AverageRules) -> list[Stint]:
    """A bowler's record for the season, as these rules count it."""
    own, calendar = league.bowler[bowler], league.calendar
    stints = [Stint(_BEFORE_THE_SEASON, 0, own.carried_pins, own.carried_games)]
    for number, week in enumerate(league.weeks, 1):
        for each in week.appearances.get(bowler, ()):
            night = night_counted_for_averages(
                league, rules, number, calendar.of_match(number, each.date, each.after_week)
            )
            stints.append(_stint_of_games(night, number, each.games, rules, absent=each.absent))
    for correction in league.corrections:
        if correction.bowler == bowler:
            night = calendar.of_week(correction.week).morning_after
            stints.append(Stint(night, correction.week, correction.pins, correction.games))
    return stints


def history_of(league: League, bowler: int, rules: AverageRules, stints: list[Stint]) -> History:
    """A bowler's history, from which averages are read. A rolling average starts from the games before the season."""
    if rules.last_games is None:
        return History(stints)
    earlier = _stint_of_games(_BEFORE_THE_SEASON, 0, league.bowler[bowler].earlier_games, rules)
    return History([earlier, *stints], rules.last_games)


def _stint_of_games(
    night: Night, week: int, games: tuple[int, ...], rules: AverageRules, *, absent: bool = False
) -> Stint:
    if lowest := rules.lowest_game:
        games = tuple(max(pins, lowest) for pins in games)
    return Stint(night, week, sum(games), len(games), games, absent)
