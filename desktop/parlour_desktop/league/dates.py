"""Dates, shown and typed as the user's system writes them."""

import datetime
import re
from contextlib import suppress

from PySide6.QtCore import QDate, QLocale, QMargins, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCalendarWidget, QLineEdit, QMenu, QToolButton, QWidgetAction

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.dates import Language, nearest_date, parse
from parlour_core.text import quoted, tidy
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.icons import set_icon
from parlour_desktop.ui.look.theme import GAP, colours

_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN_DATES = re.compile(r";|\sand\s|,(?!\s*\d{4}(?![-/.\d]))|(?<=\d)\s+(?=\d+[-/.]\d)")
_LONG, _SHORT = QLocale.FormatType.LongFormat, QLocale.FormatType.ShortFormat


def show_date(date: datetime.date | None) -> str:
    return QLocale().toString(QDate(date.year, date.month, date.day), _date_format()) if date else ""


def read_date(text: str, near: datetime.date | None = None) -> datetime.date | None:
    """The date that is typed.

    None if nothing is typed. 2026-09-03 is read on any system, and a date without a year is the one `near`est.
    """
    if not (text := tidy(text)):
        return None
    near = near or datetime.date.today()
    written = parse(text, "".join(sorted("dMy", key=_date_format().find)), _system_date_words())
    if written and (date := nearest_date(written, near)):
        return date
    raise InputError(f"{quoted(text)} is not a date; write it as {show_date(datetime.date(near.year, 9, 24))}")


def read_dates(text: str, near: datetime.date | None = None) -> list[datetime.date]:
    return [date for part in _BETWEEN_DATES.split(text) if (date := read_date(part, near))]


class _CalendarBox(QLineEdit):
    """Text, with a calendar a click or Alt+Down away."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.addAction(
            action(self, "Calendar", self._show_calendar, icon="calendar"), self.ActionPosition.TrailingPosition
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._show_calendar()
        else:
            super().keyPressEvent(event)

    def _date_to_open_calendar_at(self) -> datetime.date | None:
        raise NotImplementedError

    def _take_picked_date(self, date: datetime.date) -> None:
        raise NotImplementedError

    def _show_calendar(self) -> None:
        def pick(date: QDate) -> None:
            if menu.isVisible():
                menu.close()
                self._take_picked_date(_date_from_qt(date))

        menu, calendar = QMenu(self), _make_calendar()
        with suppress(InputError):
            if date := self._date_to_open_calendar_at():
                calendar.setSelectedDate(QDate(date.year, date.month, date.day))
        calendar.clicked.connect(pick)
        calendar.activated.connect(pick)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        calendar.ensurePolished()
        calendar.setMinimumSize(calendar.sizeHint().grownBy(QMargins(GAP, GAP, GAP, GAP)))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        calendar.setFocus()


class DateBox(_CalendarBox):
    def __init__(self, name: str, date: datetime.date | None = None) -> None:
        super().__init__(name)
        self._near = date
        self.set_date(date)

    @property
    def date(self) -> datetime.date | None:
        """The date that is typed, if any. Raises InputError."""
        return read_date(self.text(), self._near)

    def set_date(self, date: datetime.date | None) -> None:
        self.setText(show_date(date))

    def _date_to_open_calendar_at(self) -> datetime.date | None:
        return self.date

    def _take_picked_date(self, date: datetime.date) -> None:
        self.set_date(date)


class DatesBox(_CalendarBox):
    """Any number of dates in the year from `start`. Picking one that is there takes it out."""

    def __init__(self, name: str, dates: tuple[datetime.date, ...], start: DateBox) -> None:
        super().__init__(name)
        self._start = start
        self.setText("; ".join(map(show_date, dates)))

    @property
    def dates(self) -> list[datetime.date]:
        """The dates that are typed. Raises InputError."""
        start = self._start.date
        return read_dates(self.text(), start and start + datetime.timedelta(weeks=25))

    def _date_to_open_calendar_at(self) -> datetime.date | None:
        return max(self.dates, default=self._start.date)

    def _take_picked_date(self, date: datetime.date) -> None:
        try:
            self.setText("; ".join(map(show_date, sorted({*self.dates} ^ {date}))))
        except InputError:
            self.setText(f"{self.text()}; {show_date(date)}")


def _make_calendar() -> QCalendarWidget:
    """A calendar in the theme's colours. Qt's own has red weekends, and arrows that are black in any theme."""
    calendar = QCalendarWidget()
    calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
    calendar.setStyleSheet(f"#qt_calendar_navigationbar {{ background: {colours().panel}; }}")
    for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
        calendar.setWeekdayTextFormat(day, calendar.weekdayTextFormat(Qt.DayOfWeek.Monday))
    for name, icon in (("qt_calendar_prevmonth", "back"), ("qt_calendar_nextmonth", "next")):
        if arrow := calendar.findChild(QToolButton, name):
            set_icon(arrow, icon)
    return calendar


def _date_from_qt(date: QDate) -> datetime.date:
    return datetime.date(date.year(), date.month(), date.day())


def _date_format() -> str:
    """The system's short one, with the year in full."""
    return re.sub("y+", "yyyy", QLocale().dateFormat(_SHORT))


def _system_date_words() -> Language:
    """The system's names of months and days, and the other words that it writes in dates."""
    locale = QLocale()
    names = (locale.monthName, locale.standaloneMonthName)
    months = tuple((name(month, _LONG).casefold(), month) for month in range(1, 13) for name in names)
    written = _WORD.findall(
        re.sub("'([^']*)'|[dMy]", r" \1 ", f"{locale.dateFormat(_LONG)} {_date_format()}").casefold()
    )
    return Language(months, (*(locale.dayName(day).casefold() for day in range(1, 8)), *written))
