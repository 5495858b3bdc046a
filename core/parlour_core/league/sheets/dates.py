"""Dates as spreadsheets write them."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from parlour_core.errors import InputError
from parlour_core.text import quoted

_PLAIN = ("%Y %m %d", "%d %m. %Y", "%m. %d %Y", "%Y %m. %d", "%d %m. %y", "%m. %d %y")
_DAY_FIRST = ("%d %m %Y", "%d %m %y")
_MONTH_FIRST = ("%m %d %Y", "%m %d %y")
_TIME = re.compile(r"[ T]\d{1,2}:\d\d.*")
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b")

# strptime would take the months' names from the system's language, once Qt has set it.
_MONTHS = "january february march april may june july august september october november december"
_MONTH_MARKS = {
    name[:letters]: f"{number}." for number, name in enumerate(_MONTHS.split(), 1) for letters in (3, 4, len(name))
}


class DayOrMonthError(InputError):
    """A date can be read either way round."""


class DateReader:
    """Reads a column of dates. The whole column decides whether 3/4/2026 is in March or April."""

    def __init__(self, column: Iterable[str] = (), *, day_first: bool | None = None) -> None:
        texts = {text for text in column if text and not _parse(text, _PLAIN)}
        readings = {order: {_parse(text, order) for text in texts} for order in (_DAY_FIRST, _MONTH_FIRST)}
        # A day past 12 rules one order out. Failing that, league nights fall a week apart.
        merits = {order: (len(dates - {None}), _has_weekly_step(dates)) for order, dates in readings.items()}
        self._orders = [order for order, merit in merits.items() if merit == max(merits.values())]
        if day_first is not None:
            self._orders = [_DAY_FIRST if day_first else _MONTH_FIRST]
        self._read: dict[str, datetime.date] = {}

    def read(self, text: str) -> datetime.date:
        if text not in self._read:
            orders = [_DAY_FIRST] if re.match(r"\d+\.\s?\d", text) else self._orders
            dates = {_parse(text, _PLAIN + order) for order in orders} - {None}
            if len(dates) > 1:
                raise DayOrMonthError(f"{quoted(text)} may have the day or the month first; write it as year-month-day")
            if not (date := next(iter(dates), None)):
                raise InputError(f"{quoted(text)} is not a date; write it as year-month-day, such as 2026-09-24")
            self._read[text] = date
        return self._read[text]


def is_date(text: str) -> bool:
    return sum(map(str.isdigit, text[:40])) >= 3 and _parse(text, _PLAIN + _DAY_FIRST + _MONTH_FIRST) is not None


@lru_cache(maxsize=4096)
def _parse(text: str, formats: tuple[str, ...]) -> datetime.date | None:
    words = re.findall(r"[^\s,./-]+", _FILLER.sub("", _TIME.sub("", text[:60]).lower()))
    if len(words) == 1 and re.fullmatch(r"20\d{6}", words[0]):
        words = [words[0][:4], words[0][4:6], words[0][6:]]
    for each in formats if len(words) == 3 else ():
        with suppress(ValueError):
            return datetime.datetime.strptime(" ".join(_MONTH_MARKS.get(word, word) for word in words), each).date()
    return None


def _has_weekly_step(dates: set[datetime.date | None]) -> bool:
    days = {date.toordinal() for date in dates if date}
    return any(day + 7 in days for day in days)
