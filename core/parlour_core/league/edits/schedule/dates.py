"""The date of each week: a week apart, but for holidays and nights that were lost."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from parlour_core.errors import InputError
from parlour_core.league.model.league import League

_WEEK = datetime.timedelta(weeks=1)


def with_weeks_dated(league: League, start: datetime.date | None, holidays: Collection[datetime.date]) -> League:
    """Date the weeks from a start, around holidays.

    A new start dates every week afresh. Otherwise dates stay, and only pass from week to week around holidays.
    """
    dates = [week.date for week in league.weeks]
    if start and dates[:1] != [start]:
        nights = _nights_from(start, holidays)
        dates = [next(nights) for _ in dates]
    else:
        dates = _dates_around_holidays(league, _with_later_weeks_dated(dates, league.holidays), holidays)
    weeks = tuple(x if x.date == date else replace(x, date=date) for x, date in zip(league.weeks, dates, strict=True))
    return replace(league, weeks=weeks, holidays=tuple(sorted(set(holidays))))


def with_weeks_postponed_from(league: League, week: int) -> League:
    """The league with a week and all later ones moved on to the next league night."""
    if not (date := league.weeks[week - 1].date):
        raise InputError(f"Week {week} has no date to lose. Bowl it whenever the league next meets")
    return with_weeks_dated(league, None, [*league.holidays, date])


def with_date(league: League, week: int, date: datetime.date | None) -> League:
    """Set one week's date. Averages follow the dates, so a mistake in the year or month is refused."""
    if date and date in league.holidays:
        league = replace(league, holidays=tuple(each for each in league.holidays if each != date))
    dates = [each.date for each in league.weeks if each.date]
    if date and len(dates) > 1 and not min(dates) - 26 * _WEEK <= date <= max(dates) + 26 * _WEEK:
        raise InputError(f"{date} is more than half a year outside the season; check the year")
    return league.with_week(week, replace(league.weeks[week - 1], date=date))


def holidays_that_skip_no_night(before: League, after: League) -> list[datetime.date]:
    """The holidays that skip no night, and so were probably meant for another day."""
    dates = [week.date for week in after.weeks if week.date]
    if not dates:
        return list(after.holidays)
    old_dates = [week.date for week in before.weeks if week.date]
    known = {*before.holidays, *old_dates} if old_dates[:1] == dates[:1] else set()
    weekdays = {date.weekday() for date in dates}
    return [
        holiday
        for holiday in after.holidays
        if holiday not in known and not (holiday.weekday() in weekdays and min(dates) - _WEEK <= holiday <= max(dates))
    ]


def _nights_from(date: datetime.date, holidays: Collection[datetime.date]) -> Iterator[datetime.date]:
    while date < datetime.date.max - _WEEK:
        if date not in holidays:
            yield date
        date += _WEEK
    raise InputError(f"The season would run past the year {datetime.MAXYEAR}")


def _nights_after(date: datetime.date, holidays: Collection[datetime.date]) -> Iterator[datetime.date]:
    return (night for night in _nights_from(date, holidays) if night > date)


def _with_later_weeks_dated(
    dates: Sequence[datetime.date | None], holidays: Collection[datetime.date]
) -> list[datetime.date | None]:
    """The weeks after the last date follow on from it."""
    last = max((at for at, date in enumerate(dates) if date), default=None)
    if last is None:
        return list(dates)
    nights = _nights_after(max(filter(None, dates)), holidays)
    return [*dates[: last + 1], *(next(nights) for _ in dates[last + 1 :])]


def _dates_around_holidays(
    league: League, dates: list[datetime.date | None], holidays: Collection[datetime.date]
) -> list[datetime.date | None]:
    bowled, ahead = dates[: league.latest_week], dates[league.latest_week :]
    for week, date in enumerate(bowled, 1):
        if date in holidays and date not in league.holidays:
            raise InputError(
                f"Week {league.latest_week} has been bowled, so week {week} cannot move with the rest. "
                "Give its matches the dates on which they are made up"
            )
    if not (own := [date for date in ahead if date]) or set(holidays) == set(league.holidays):
        return dates
    earliest = max(filter(None, bowled), default=datetime.date.min)
    weekdays = {date.weekday() for date in own}
    freed = [x for x in league.holidays if x not in holidays and x.weekday() in weekdays and earliest < x < max(own)]
    changed = min([*freed, *(date for date in own if date in holidays)], default=datetime.date.max)
    later = sorted(date for date in (*own, *freed) if date >= changed and date not in holidays)
    nights = chain(later, _nights_after(max(own), holidays))
    return [*bowled, *(next(nights) if date and date >= changed else date for date in ahead)]
