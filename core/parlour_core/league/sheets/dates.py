"""Dates as spreadsheets write them."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from parlour_core.errors import InputError
from parlour_core.text import quoted

_PLAIN = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")
_TIME = re.compile(r"[ T]\d{1,2}:\d\d.*")


class DateReader:
    """Reads a column of dates. The whole column decides whether 3/4/2026 is in March or April."""

    def __init__(self, column: Iterable[str] = ()) -> None:
        texts = {text for text in column if text and not _parse(text, _PLAIN)}
        readings = {order: {_parse(text, order) for text in texts} for order in (_DAY_FIRST, _MONTH_FIRST)}
        # A day past 12 rules one order out. Failing that, league nights fall a week apart.
        merits = {order: (None not in dates, _has_weekly_step(dates)) for order, dates in readings.items()}
        self._orders = [order for order, merit in merits.items() if merit == max(merits.values())]
        self._read: dict[str, datetime.date] = {}

    def read(self, text: str) -> datetime.date:
        if text not in self._read:
            orders = [_DAY_FIRST] if re.match(r"\d+\.\s?\d", text) else self._orders
            dates = {_parse(text, _PLAIN + order) for order in orders} - {None}
            if len(dates) > 1:
                raise InputError(f"{quoted(text)} may have the day or the month first; write it as year-month-day")
            if not (date := next(iter(dates), None)):
                raise InputError(f"{quoted(text)} is not a date; write it as year-month-day, such as 2026-09-24")
            self._read[text] = date
        return self._read[text]


def _parse(text: str, formats: Iterable[str]) -> datetime.date | None:
    words = " ".join(re.findall(r"[^\s,./-]+", _TIME.sub("", text[:40])))
    for each in formats:
        with suppress(ValueError):
            return datetime.datetime.strptime(words, each).date()
    return None


def _has_weekly_step(dates: set[datetime.date | None]) -> bool:
    days = {date.toordinal() for date in dates if date}
    return any(day + 7 in days for day in days)
