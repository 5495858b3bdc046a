"""Showing which published results an edit changed, or would change."""

from itertools import product

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from parlour_core.league.results.changes import changes_between
from parlour_core.league.results.season import Season
from parlour_core.text import counted
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.requests import is_busy
from parlour_desktop.ui.tables.editing import CellEditor
from parlour_desktop.ui.widgets import ShortLabel, button, column, label, row, text_box

_LINES_SHOWN = 6
_PAUSE_MS = 400


def _changes_text_box(changes: list[str]) -> QPlainTextEdit:
    box = text_box("Results that change", "\n".join(changes))
    box.setReadOnly(True)
    return box


def confirm_changes(parent: QWidget, changes: list[str]) -> None:
    """List the results that would change, and ask whether to go on. Raises Cancelled."""
    summary = label(f"It makes {counted(len(changes), 'change')} to weeks that were already bowled.", wrap=True)
    fields = column(summary, _changes_text_box(changes))
    ask_for(parent, "Change published results?", fields, "Change them", lambda: None, zoomed(620))


class ChangesStrip(QFrame):
    """One line under the pages, which opens to the whole list. It never takes the focus, nor holds up the typing."""

    def __init__(self, document: LeagueDocument) -> None:
        super().__init__()
        self._document = document
        self._weeks_to_work_out: list[tuple[Season, int]] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work_out_changes)
        self.setObjectName("panel")
        self.count, self.first = label(bold=True), ShortLabel()
        self.count.setIndent(GAP)
        self.listed = _changes_text_box([])
        on_zoom(self, lambda: self.listed.setFixedHeight(_LINES_SHOWN * self.fontMetrics().lineSpacing() + 2 * GAP))
        self._opener = button(action(self, "Show all", lambda: self._set_expanded(self.listed.isHidden())))
        closer = button(action(self, "Dismiss", self._dismiss))
        for each in (self._opener, closer):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(row(self.count, (self.first, 1), self._opener, closer), self.listed, margin=GAP // 2))
        document.edited.connect(self._schedule_search_for_changes)
        document.loaded.connect(self._dismiss)
        self._dismiss()

    @property
    def is_up_to_date(self) -> bool:
        return not self._timer.isActive()

    def _schedule_search_for_changes(self) -> None:
        weeks = range(self._document.value.latest_week, 0, -1)
        self._weeks_to_work_out = list(product((self._document.known_season, self._document.season), weeks))
        self._timer.start(_PAUSE_MS)

    def _work_out_changes(self) -> None:
        """Find the changes a week at a time, and not amid a score or a request, so that a key never waits long."""
        if is_busy() or isinstance(self.window().focusWidget(), CellEditor):
            self._timer.start(_PAUSE_MS)
        elif self._weeks_to_work_out:
            season, week = self._weeks_to_work_out.pop()
            season.precompute_week(week)
            self._timer.start(0)
        elif changes := changes_between(self._document.known_season, self._document.season):
            self.count.setText(f"{counted(len(changes), 'change')} to published results")
            self.first.setText(". ".join(changes[:_LINES_SHOWN]))
            self.listed.setPlainText("\n".join(changes))
            self.show()
        else:
            self._dismiss()

    def _dismiss(self) -> None:
        self._timer.stop()
        self._document.known_season = self._document.season
        self._set_expanded(False)
        self.hide()

    def _set_expanded(self, wide: bool) -> None:
        self.listed.setVisible(wide)
        self._opener.setText("Show less" if wide else "Show all")
