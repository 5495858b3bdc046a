"""The order in which matches were bowled, in a league with dates, without them, or with some."""

import datetime
from bisect import bisect_right
from typing import NamedTuple


class Night(NamedTuple):
    """A place in the order of play. Matches of one night share their averages."""

    day: int
    """Of the latest week that has a date, or 0."""
    undated_weeks: int
    """How many weeks without dates have followed that one."""
    half_days: int = 0

    @property
    def morning_after(self) -> "Night":
        return self._replace(half_days=self.half_days + 1)


class Calendar:
    def __init__(self, dates: tuple[datetime.date | None, ...]) -> None:
        self.dates = dates
        self._nights = [Night(0, 0)]
        for date in dates:
            last = self._nights[-1]
            self._nights.append(Night(date.toordinal(), 0) if date else Night(last.day, last.undated_weeks + 1))
        self._last_night = {night.day: night for night in sorted(self._nights)}
        self._days = sorted(self._last_night)

    def of_week(self, week: int) -> Night:
        if week < len(self._nights):
            return self._nights[week]
        return Night(self._days[-1], week)

    def of_match(self, week: int, date: datetime.date | None, after_week: int | None) -> Night:
        if after_week is not None:
            return self.of_week(after_week)._replace(half_days=2)
        own = self.of_week(week)
        if date is None:
            return own
        day = self._days[bisect_right(self._days, date.toordinal()) - 1]
        # A date says nothing about weeks that have none, so the match passes no more of them than it must.
        if day == own.day and own.undated_weeks:
            return own
        passed = self._last_night[day].undated_weeks if day < own.day else 0
        return Night(day, passed, 2 * (date.toordinal() - day))
