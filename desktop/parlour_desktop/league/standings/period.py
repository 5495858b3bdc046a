"""The weeks that the standings and the reports are for."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from parlour_core.league.results.honours.winners import part_of
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.ui.widgets import NumberBox, label, row


class Period(QWidget):
    """The range of weeks on show.

    It follows the latest scores, and the half that they are in, until the user sets other weeks.
    """

    changed = Signal()

    def __init__(self, document: LeagueDocument) -> None:
        """Make it before anything else listens to `document`, so that it has followed an edit when they ask."""
        super().__init__()
        self._document = document
        self.first, self.last = NumberBox("From week", 1, 1), NumberBox("To week", 0, 0)
        self._current = 1, 0
        for box in (self.first, self.last):
            box.setMinimumWidth(64)
            box.valueChanged.connect(self.changed)
        self._weeks, self._to = label("Weeks"), label("to")
        self.setLayout(row(self._weeks, self.first, self._to, self.last))
        document.loaded.connect(self._reset_to_latest)
        document.edited.connect(self._follow_latest_week)
        self._reset_to_latest()

    @property
    def weeks(self) -> tuple[int, int]:
        first, last = round(self.first.value()), round(self.last.value())
        if first > last:
            first = self._document.value.parts[part_of(self._document.value, last)][0]
        return first, last

    def set_weeks(self, first: int, last: int) -> None:
        self._show_weeks(first, last)
        self.changed.emit()

    def show_week_boxes(self, offered: bool) -> None:
        """Show or hide the first week.

        A bowler's record always runs from the season's start, so it has only a last week.
        """
        has_begun = self._document.value.latest_week > 0
        self._weeks.setVisible(has_begun and offered)
        self.first.setVisible(has_begun and offered)
        self._to.setVisible(has_begun)
        self.last.setVisible(has_begun)
        period = self._document.value.format.period
        self._weeks.setText(f"{period.capitalize()}s")
        self._to.setText("to" if offered else f"After {period}")

    def _reset_to_latest(self) -> None:
        self._follow_latest_week()
        self._show_weeks(*self._current)

    def _follow_latest_week(self) -> None:
        league, (first, last) = self._document.value, self.weeks
        was_first, was_last = self._current
        self._current = league.parts[part_of(league, league.latest_week)][0], league.latest_week
        if last == was_last:
            first, last = self._current[0] if first == was_first else first, league.latest_week
        self._show_weeks(first, last)

    def _show_weeks(self, first: int, last: int) -> None:
        latest = self._document.value.latest_week
        with QSignalBlocker(self):
            self.first.setMaximum(max(1, latest))
            self.last.setMaximum(latest)
            self.first.setValue(first)
            self.last.setValue(last)
