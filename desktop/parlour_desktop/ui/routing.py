"""Who gets a window's keys and clicks while the focus is in a text box."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from parlour_desktop.ui.entry import focused_entry_in
from parlour_desktop.ui.tables.offers import Offers

_Key = QKeySequence.StandardKey
_WHILE_TYPING = (_Key.Undo, _Key.Redo, _Key.MoveToNextWord, _Key.MoveToPreviousWord)
_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Router(QObject):
    def __init__(self, window: QWidget) -> None:
        """The native window must exist. It sees each click before any widget takes the focus."""
        super().__init__(window)
        self._window = window
        window.windowHandle().installEventFilter(self)
        window.windowHandle().focusObjectChanged.connect(self._filter_text_box_events)

    def _filter_text_box_events(self, box: QObject | None) -> None:
        if isinstance(box, QAbstractSpinBox | QLineEdit | QPlainTextEdit | QTextEdit):
            box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Text boxes claim keys such as Ctrl+E and Ctrl+End. Unasked, they still get those that are no shortcut.
            with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return with_control and not _is_text_editing_shortcut(self._window.focusWidget(), event)
        if event.type() in _CLICKS and watched.isWindowType() and isinstance(event, QMouseEvent):
            return not self._finish_entry_before_click(self._window.childAt(event.position().toPoint()))
        return False

    def _finish_entry_before_click(self, target: QWidget | None) -> bool:
        field, entry = self._window.focusWidget(), focused_entry_in(self._window)
        if entry is None:
            return True
        while target is not None:
            if target is field or isinstance(target, Offers):
                return True
            target = target.parentWidget()
        return entry.finish()


def _is_text_editing_shortcut(box: QWidget | None, key: QKeyEvent) -> bool:
    if isinstance(box, QAbstractSpinBox):
        box = box.findChild(QLineEdit)
    if isinstance(box, QLineEdit):
        has_selection, is_typing = box.hasSelectedText(), box.isModified()
    elif isinstance(box, QPlainTextEdit | QTextEdit):
        has_selection, is_typing = box.textCursor().hasSelection(), not box.isReadOnly()
    else:
        return False
    if key.matches(_Key.Copy):
        return has_selection
    if key.matches(_Key.Paste):
        return not box.isReadOnly()
    return is_typing and any(map(key.matches, _WHILE_TYPING))
