"""The one reader of dates, for sheets, schedules, the command line and typing."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.text import quoted

DAY_FIRST, MONTH_FIRST = "dMy", "Mdy"
EITHER_ORDER = (MONTH_FIRST, DAY_FIRST)
_YEARS = range(1900, 3000)
_LEAP_YEAR = 2000
_BOWLED_AHEAD = datetime.timedelta(days=60)
"""How far a date without a year may come before the one above it."""
_TIME = re.compile(r"[ T]\d{1,2}:\d\d.*")
_MONTHS = "january february march april may june july august september october november december"
_FILLERS = "st nd rd th of monday tuesday wednesday thursday friday saturday sunday"


class Language(NamedTuple):
    """The words of dates, in lower case. Any may be cut short."""

    months: tuple[tuple[str, int], ...] = ()
    fillers: tuple[str, ...] = ()
    """The days of the week, and words such as `of`."""


ENGLISH = Language(tuple((name, n) for n, name in enumerate(_MONTHS.split(), 1)), tuple(_FILLERS.split()))


class WrittenDate(NamedTuple):
    date: datetime.date
    """In a leap year, if it has no year of its own."""
    has_year: bool


class DayOrMonthError(InputError):
    """A date can be read either way round."""


@lru_cache(maxsize=4096)
def parse(text: str, order: str, language: Language = ENGLISH) -> WrittenDate | None:
    """The date that a text gives, if any.

    `order` says how 3/4/26 is meant. 2026-04-03 and 3.4.2026 are in April whatever it is.
    """
    text = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", _TIME.sub("", text[:60])).casefold()
    numbers, parts = re.findall(r"[0-9]+", text), {}
    if any(len(number) not in (1, 2, 4) for number in numbers):
        return None
    for word in re.findall(r"[^\W\d_]+", text):
        if len(numbers) < 3 and (month := _month_called(word, language)):
            parts["M"] = month
        elif not _is_filler(word, language):
            return None
    if numbers and len(numbers[0]) == 4:
        order = "yMd"
    elif parts or (re.search(r"\d\. ?\d", text) and order == MONTH_FIRST):
        order = DAY_FIRST
    elif order[0] == "y" and numbers and len(numbers[-1]) == 4:
        return None  # where the year comes first, 3/4/2026 is foreign, and could be either day
    letters = [x for x in order if x not in parts and (x != "y" or len(numbers) + len(parts) == 3)]
    if len(letters) == len(numbers):
        parts |= dict(zip(letters, map(int, numbers), strict=True))
        year = parts.get("y", _LEAP_YEAR)
        if year < 100:
            year += 2000 if year < 69 else 1900
        with suppress(ValueError):
            return WrittenDate(datetime.date(year, parts["M"], parts["d"]), "y" in parts) if year in _YEARS else None
    return None


def _month_called(word: str, language: Language) -> int | None:
    for own in (language, ENGLISH):
        if len(word) >= 3 and len(months := {n for name, n in own.months if name.startswith(word)}) == 1:
            return months.pop()
    return None


def _is_filler(word: str, language: Language) -> bool:
    return any(x == word or (len(word) > 1 and x.startswith(word)) for x in (*language.fillers, *ENGLISH.fillers))


def is_date(text: str) -> bool:
    """Whether a cell of unknown meaning is a date. 1-2 and 7.5 are not, though they would be under `Date`."""
    written = parse(text, MONTH_FIRST) or parse(text, DAY_FIRST)
    return written is not None and (written.has_year or bool(re.search(r"/|[^\W\d]{3}", text)))


def nearest_date(written: WrittenDate, near: datetime.date) -> datetime.date | None:
    """The date, in the year that brings it nearest to another if it has none of its own."""
    if written.has_year:
        return written.date
    return min(
        _date_in_each_year(written.date, range(near.year - 1, near.year + 2)), key=lambda x: abs(x - near), default=None
    )


def _date_in_each_year(date: datetime.date, years: range) -> Iterable[datetime.date]:
    for year in years:
        with suppress(ValueError):
            yield date.replace(year=year)


def likeliest_date_orders(texts: Iterable[str]) -> list[str]:
    """The orders that suit a whole column. A day past 12 rules one out; failing that, nights fall a week apart."""
    distinct = set(texts)

    def merit(order: str) -> tuple[int, bool]:
        days = [written.date.toordinal() for text in distinct if (written := parse(text, order))]
        return len(days), not set(days).isdisjoint(day + 7 for day in days)

    best = max(map(merit, EITHER_ORDER))
    return [order for order in EITHER_ORDER if merit(order) == best]


def read_written_date(text: str, orders: Sequence[str] = EITHER_ORDER) -> WrittenDate:
    readings = {written for order in orders if (written := parse(text, order))}
    if len(readings) > 1:
        raise DayOrMonthError(f"{quoted(text)} may have the day or the month first; write it as year-month-day")
    if not readings:
        raise InputError(f"{quoted(text)} is not a date; write it as year-month-day, such as 2026-09-24")
    return readings.pop()


def read_full_date(text: str) -> datetime.date:
    """Read a date that stands alone, and so must have its year."""
    if not (written := read_written_date(text)).has_year:
        raise InputError(f"{quoted(text)} is not a date with its year; write it as year-month-day, such as 2026-09-24")
    return written.date


def with_years(dates: Sequence[WrittenDate], earliest: datetime.date) -> list[datetime.date]:
    """Dates in the order of play. One without a year is the first such day from the date before it, or `earliest`."""
    found = []
    for date, has_year in dates:
        if not has_year:
            date = next(x for x in _date_in_each_year(date, range(earliest.year, earliest.year + 9)) if x >= earliest)
        found.append(date)
        earliest = date - _BOWLED_AHEAD
    return found


def in_order_of_play(dates: Iterable[WrittenDate]) -> list[WrittenDate]:
    """Dates without years, from the one that follows the longest break in the calendar."""
    days = sorted(set(dates))
    breaks = [(later.date - earlier.date).days % 366 for earlier, later in pairwise([*days[-1:], *days])]
    start = breaks.index(max(breaks)) if days else 0
    return days[start:] + days[:start]
