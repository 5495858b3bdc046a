"""Each bowler's average on each night."""

import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

from parlour_core.league.model.league import League, Ruling
from parlour_core.league.model.match import Match

Night = int
"""Orders matches by when they were bowled. Matches of one night share their averages."""
Tally = tuple[int, int]
"""Pins and games."""


class Basis(Enum):
    RULING = auto()
    EARLIER_GAMES = auto()
    ENTERING = auto()
    GAMES_SO_FAR = auto()
    VACANCY = auto()


class Average(NamedTuple):
    value: int
    basis: Basis
    tally: Tally = (0, 0)


class Averages:
    def __init__(self, league: League) -> None:
        self._league = league
        self._rulings: dict[int, list[Ruling]] = defaultdict(list)
        for ruling in reversed(league.rulings):
            self._rulings[ruling.bowler].append(ruling)
        self._week_nights = _week_nights(league)
        # For each bowler, the night of each match, and the pins and games before the first and after each.
        self._nights: dict[int, list[Night]] = {bowler.id: [] for bowler in league.bowlers}
        self._tallies = {each.id: [(each.carried_pins, each.carried_games)] for each in league.bowlers}
        by_night = [(self.night(week, match), match) for week, match in league.matches()]
        for night, match in sorted(by_night, key=lambda pair: pair[0]):
            for bowler, pins, games in match.tallies:
                tallies = self._tallies[bowler]
                tallies.append((tallies[-1][0] + pins, tallies[-1][1] + games))
                self._nights[bowler].append(night)

    def changed_since(self, before: "Averages") -> set[int] | None:
        """The bowlers whose averages may differ from those before an edit, or None if anybody's may."""
        new, old = self._league, before._league
        if (new.rules, new.rulings, self._week_nights) != (old.rules, old.rulings, before._week_nights):
            return None
        return {each for each in new.bowler if each not in old.bowler or self._history(each) != before._history(each)}

    def _history(self, bowler: int) -> object:
        return self._league.bowler[bowler], self._nights[bowler], self._tallies[bowler]

    def night(self, week: int, match: Match) -> Night:
        return _night_of(match.date) if match.date else self._week_nights[week - 1]

    def ruling(self, bowler: int, week: int) -> Ruling | None:
        for ruling in self._rulings.get(bowler, ()):
            if ruling.first_week <= week <= ruling.last_week:
                return ruling
        return None

    def on(self, night: Night, week: int, bowler: int | None) -> Average:
        if bowler is None:
            return Average(self._league.rules.vacancy, Basis.VACANCY)
        nights, tallies = self._nights[bowler], self._tallies[bowler]
        return self.given(bowler, week, tallies[bisect_left(nights, night)], tallies[bisect_right(nights, night)])

    def given(self, bowler: int, week: int, earlier: Tally, so_far: Tally) -> Average:
        """The average for a week, given the pins and games before its night and after it."""
        league = self._league
        if bowler in self._rulings and (ruling := self.ruling(bowler, week)):
            return Average(ruling.average, Basis.RULING)
        if earlier[1] >= league.rules.games_for_average:
            return Average(earlier[0] // earlier[1], Basis.EARLIER_GAMES, earlier)
        if (entering := league.bowler[bowler].entering) is not None:
            return Average(entering, Basis.ENTERING)
        if so_far[1]:
            return Average(so_far[0] // so_far[1], Basis.GAMES_SO_FAR, so_far)
        return Average(league.rules.vacancy, Basis.VACANCY)


def _night_of(date: datetime.date) -> Night:
    return date.toordinal() * 1000  # room for every undated week before the next day


def _week_nights(league: League) -> list[Night]:
    """A week without a date comes right after the week before it."""
    nights = [0]
    for week in league.weeks:
        nights.append(_night_of(week.date) if week.date else nights[-1] + 1)
    return nights[1:]
