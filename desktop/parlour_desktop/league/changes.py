"""Showing which published results an edit changed, or would change."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from parlour_core.text import counted
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, button, column, label, row, text_box

_LINES_SHOWN = 6


def _list_box(changes: list[str]) -> QPlainTextEdit:
    box = text_box("Results that change", "\n".join(changes))
    box.setReadOnly(True)
    return box


def confirm_changes(parent: QWidget, changes: list[str]) -> None:
    """Raises Cancelled."""
    summary = label(f"It makes {counted(len(changes), 'change')} to weeks that were already bowled.", wrap=True)
    ask_for(parent, "Change published results?", column(summary, _list_box(changes)), "Change them", lambda: None, 620)


class ChangesStrip(QFrame):
    """One line under the pages, which opens to the whole list. Its buttons never take the focus from the typing."""

    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.count, self.first = label(bold=True), ShortLabel()
        self.listed = _list_box([])
        self.listed.setFixedHeight(_LINES_SHOWN * self.fontMetrics().lineSpacing() + 2 * GAP)
        self._opener = button(action(self, "Show all", lambda: self._open(self.listed.isHidden())))
        closer = button(action(self, "Dismiss", self.dismissed.emit))
        for each in (self._opener, closer):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(row(self.count, (self.first, 1), self._opener, closer), self.listed, margin=GAP // 2))
        self.count.setIndent(GAP)
        self._open(False)
        self.hide()

    def show_changes(self, changes: list[str]) -> None:
        self.count.setText(f"{counted(len(changes), 'change')} to published results")
        self.first.setText(". ".join(changes[:_LINES_SHOWN]))
        self.listed.setPlainText("\n".join(changes))
        self.show()

    def _open(self, wide: bool) -> None:
        self.listed.setVisible(wide)
        self._opener.setText("Show less" if wide else "Show all")
