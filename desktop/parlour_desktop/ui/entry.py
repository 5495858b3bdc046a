"""Typing in a field. What is typed is taken before anything else happens, or else refused where it stands."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_desktop.ui.notes import Refusal, sentence, visible_refusal_in

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
TAB_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
MEND = "Correct it, or press Esc."

_GLANCES = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)
"""The focus will come back, so the typing is not over."""


class Entry(QObject):
    """Calls `take` on Enter, on Tab, and when the field is left.

    If that raises InputError the field keeps the focus and the text. The text is not selected, so that the entries
    of someone who types on without looking pile up behind the mistake, rather than land each one place too early.
    """

    ended = Signal()
    """The text was taken or given up."""

    def __init__(
        self, field: QWidget, line: QLineEdit, take: Callable[[], object], restore: Callable[[], object]
    ) -> None:
        super().__init__(field)
        self._field, self._line, self._take, self._restore = field, line, take, restore
        self.key: Qt.Key | None = None
        """Enter or Tab, while it is that key that has the text taken."""
        self._taking = False
        self._refused = False
        self._return = QTimer(self, singleShot=True, interval=0)
        self._return.timeout.connect(self._refocus_refused_field)
        field.installEventFilter(self)

    def finish(self) -> bool:
        """Take what was typed, and say whether the user may go on."""
        if self._taking:
            return True
        if self._line.isModified():
            self._taking = True
            try:
                self._take()
            except InputError as error:
                self.refuse(error.cause)
                return False
            except Cancelled:
                self.abandon()
                return False
            finally:
                self._taking = False
        self._end_entry()
        return True

    def refuse(self, cause: str, advice: str = MEND) -> None:
        self._refused = True
        self._line.setModified(True)
        self._line.deselect()
        Refusal(self._field, f"{sentence(cause)}\n{advice}", lasting=True)

    def escape(self) -> None:
        """Do what Esc does."""
        self.abandon()

    def abandon(self) -> None:
        self._restore()
        self._end_entry()

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._handle_enter_tab_or_escape(event)
        is_left = isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _GLANCES
        # A refusal adds a filter to the field, whereupon Qt sends this one the same event again.
        if is_left and not self._return.isActive() and not self.finish():
            self._return.start()
        return False

    def _handle_enter_tab_or_escape(self, press: QKeyEvent) -> bool:
        if press.key() in (*ENTER_KEYS, *TAB_KEYS):
            self.key = Qt.Key(press.key())
            try:
                return not self.finish()
            finally:
                self.key = None
        if press.key() == Qt.Key.Key_Escape and self._line.isModified():
            self.escape()
            return True
        return False

    def _refocus_refused_field(self) -> None:
        if self._refused and self._field.isVisible():
            self._field.setFocus()
            self._line.deselect()
        elif self._refused:
            self.abandon()

    def _end_entry(self) -> None:
        self._line.setModified(False)
        if self._refused and (refusal := visible_refusal_in(self._field.window())):
            refusal.hide()
        self._refused = False
        self.ended.emit()


def on_entry(box: QLineEdit, take: Callable[[str], object]) -> None:
    """Have `take` called with each text that the user enters. It may raise InputError."""
    before = box.text()

    def remember(text: str) -> None:
        nonlocal before
        if not box.isModified():
            before = text

    def take_text() -> None:
        nonlocal before
        take(box.text())
        before = box.text()

    box.textChanged.connect(remember)
    Entry(box, box, take_text, lambda: box.setText(before))


def focused_entry_in(window: QWidget) -> Entry | None:
    """The entry of the field that has the window's focus."""
    field = window.focusWidget()
    return field.findChild(Entry, options=Qt.FindChildOption.FindDirectChildrenOnly) if field else None


def finish_typing(widget: QWidget) -> None:
    """Take what is being typed in a widget's window. Raises Cancelled if it is refused."""
    if (entry := focused_entry_in(widget.window())) and not entry.finish():
        raise Cancelled
