"""Typing in a table's cells.

Qt's own editors take Enter only once the keys behind it have been handled, and close whether or not the text is
accepted. So these tables open an editor of their own.
"""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QTableView, QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_core.text import counted
from parlour_desktop.ui.dialogs import ask
from parlour_desktop.ui.entry import ENTER_KEYS, MEND, TAB_KEYS, Entry
from parlour_desktop.ui.notes import visible_refusal_in
from parlour_desktop.ui.tables.backlog import (
    could_be_two_scores,
    entries_in,
    key_presses_to_replay,
    separator_for_key,
    split_first,
)
from parlour_desktop.ui.tables.models import EDIT, HORIZONTAL, Index
from parlour_desktop.ui.tables.offers import Offers

_ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_NumLock, Qt.Key.Key_CapsLock)
_GO_ON = "Type what belongs in this cell and press Enter, and they follow. Or press Esc again and click Drop."
_WITH_OTHERS_WAITING = (
    "What you typed next waits behind it. Correct it and press Enter, or press Esc twice and click Drop."
)
_DROP_THEM = "Drop the entries that are waiting?"


class _CellEntry(Entry):
    """An entry whose Esc is the editor's to carry out."""

    escaped = Signal()
    has_others_waiting = False

    def refuse(self, cause: str, advice: str = "") -> None:
        super().refuse(cause, advice or (_WITH_OTHERS_WAITING if self.has_others_waiting else MEND))

    def escape(self) -> None:
        self.escaped.emit()


class CellEditor(QLineEdit):
    left = Signal(int)
    """The text was taken, by this key."""

    def __init__(self, parent: QWidget, before: str, take: Callable[[str], object]) -> None:
        """`before` is what the cell holds."""
        super().__init__(parent)
        self._before, self._take = before, take
        self._offers: Offers | None = None
        self._refused = ""
        """The text that Enter or Tab last had refused."""
        self._refused_by: Qt.Key | None = None
        """That key, until another is pressed."""
        self._waiting = ""
        self.entry = _CellEntry(self, self, self._take_text, lambda: None)
        self.entry.escaped.connect(self._revert_or_drop_entries)
        self.entry.ended.connect(self._drop_offers)
        self.textChanged.connect(self._widen_for_waiting_entries)
        self.textChanged.connect(self._update_has_others_waiting)

    def offer(self, texts: Sequence[str], *, only_these: bool) -> None:
        self._offers = Offers(self, texts, only_these=only_these)
        self._offers.itemClicked.connect(self._take_clicked_offer)
        self.textEdited.connect(self._narrow_offers)
        if only_these:
            self._offers.offer_all(self.text())

    def event(self, event: QEvent) -> bool:
        # Tab never reaches keyPressEvent.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self._handle_key(event)
            event.accept()
            return True
        return super().event(event)

    def _handle_key(self, press: QKeyEvent) -> None:
        key, offers = Qt.Key(press.key()), self._offers
        if key not in _MODIFIERS:
            self._start_waiting_entry(press.text())
        if key == Qt.Key.Key_Escape or (self.entry.has_others_waiting and press.matches(QKeySequence.StandardKey.Undo)):
            self._revert_or_drop_entries()
        elif key in _ARROWS and offers is not None and offers.count():
            offers.step(_ARROWS[key])
            self._fill_in_chosen_offer()
        elif key not in (*ENTER_KEYS, *TAB_KEYS, *_ARROWS):
            self.keyPressEvent(press)
        elif self.entry.finish():
            self._leave_and_replay_waiting(key)

    def _leave_and_replay_waiting(self, key: Qt.Key) -> None:
        """Move on, and put in the entries that waited as they were typed. `key` ends the last of them."""
        window = self.window()
        first, *rest = key_presses_to_replay(self._waiting, key)
        self.left.emit(first.key())
        for press in rest:
            if target := window.focusWidget():
                QApplication.sendEvent(target, press)

    def _start_waiting_entry(self, typed: str) -> None:
        """Put a mark before what is typed behind a refused entry, so that the two cannot join into a score."""
        key, self._refused_by = self._refused_by, None
        is_at_the_end = self.cursorPosition() == len(self.text()) and not self.hasSelectedText()
        goes_on_with_a_choice = self._offers is not None and self._offers.only_these and not typed.isdigit()
        if key and typed.strip() and typed.isprintable() and is_at_the_end and not goes_on_with_a_choice:
            self.insert(separator_for_key(key))

    def _widen_for_waiting_entries(self, text: str) -> None:
        """Entries that wait can be read, though they outgrow the cell."""
        parent = self.parentWidget()
        assert parent
        wanted = self.fontMetrics().horizontalAdvance(f"{text}00") if split_first(text)[1] else 0
        self.setMinimumWidth(min(wanted, parent.width() - self.x()))

    def _update_has_others_waiting(self) -> None:
        self.entry.has_others_waiting = bool(entries_in(self._own_and_waiting_entries()[1]))

    def _own_and_waiting_entries(self) -> tuple[str, str]:
        """This cell's entry, and those that wait. Until something is refused, a mark is only text."""
        return split_first(self.text()) if self._refused else (self.text(), "")

    def _set_own_entry(self, text: str) -> None:
        """Replace this cell's entry. Those that wait stay."""
        self.setText(text + self._own_and_waiting_entries()[1])
        self.setCursorPosition(len(text))
        self.setModified(True)

    def _revert_or_drop_entries(self) -> None:
        """Give up this cell's entry. Those that wait behind it are dropped only if the user then says so."""
        first, waiting = self._own_and_waiting_entries()
        entries = entries_in(waiting)
        if entries and first != self._before:
            self._set_own_entry(self._before)
            self._narrow_offers()
            self._refused_by = None
            count = counted(len(entries), "entry is", "entries are")
            self.entry.refuse(f"{count} still waiting", _GO_ON)
            self.setSelection(0, len(self._before))
        elif not entries or ask(self.window(), _DROP_THEM, ", ".join(entries), "Keep", "Drop") == "Drop":
            self.entry.abandon()

    def _fill_in_chosen_offer(self) -> None:
        assert self._offers is not None
        self._set_own_entry(self._offers.chosen() or "")
        self._hide_refusal()

    def _take_clicked_offer(self) -> None:
        self._fill_in_chosen_offer()
        self.entry.finish()

    def _narrow_offers(self) -> None:
        typed, waiting = self._own_and_waiting_entries()
        if self._offers is not None:
            self._offers.narrow_to(typed)
            if waiting:
                self._offers.hide()
            elif self._offers.count():
                self._hide_refusal()

    def _hide_refusal(self) -> None:
        """Hide the reason for a refusal, which stands where the offers do."""
        if refusal := visible_refusal_in(self.window()):
            refusal.hide()

    def _take_text(self) -> None:
        if self._offers is not None:
            self._offers.hide()
        key, at = self.entry.key, self.cursorPosition()
        first, waiting = self._own_and_waiting_entries()
        if key and first == self._refused and could_be_two_scores(first, at):
            self.insert(separator_for_key(key))
            first, waiting = split_first(self.text())
        if waiting and not key:
            raise InputError("This entry has not been taken yet")
        try:
            chosen = None if self._offers is None else self._offers.chosen()
            self._take(chosen or first)
        except InputError:
            self._refused, self._refused_by = first or self._refused, key if first else None
            raise
        except Cancelled:
            if waiting:
                raise InputError("This entry was not taken, and others are waiting behind it") from None
            raise
        self._waiting = waiting

    def _drop_offers(self) -> None:
        if self._offers is not None:
            self._offers.hide()
            self._offers.deleteLater()
            self._offers = None


class EditableTable(QTableView):
    """A table with an editor of its own. A subclass says what becomes of the text, and where each key leads."""

    def __init__(self) -> None:
        super().__init__()
        self.editor: CellEditor | None = None
        self._edited = QPersistentModelIndex()

    def take(self, row: int, column: int, text: str) -> None:
        """Store what was typed in a cell, or raise InputError to refuse it."""
        raise NotImplementedError

    def move_cursor_for_key(self, key: Qt.Key) -> None:
        """Move the cursor, now that the text was taken on Enter, Tab, Backtab, Up or Down."""

    def begin_typing(self, text: str | None = None) -> CellEditor:
        """Open an editor on the current cell: with this text as if typed, or else with the cell's own."""
        self.stop_typing()
        self._edited = index = QPersistentModelIndex(self.currentIndex())
        self.scrollTo(index)
        before = str(index.data(EDIT) or "")
        self.editor = editor = CellEditor(self.viewport(), before, self._take)
        editor.setAccessibleName(str(self.model().headerData(index.column(), HORIZONTAL)))
        editor.setGeometry(self.visualRect(index))
        editor.entry.ended.connect(self._close_editor)
        editor.left.connect(lambda key: self.move_cursor_for_key(Qt.Key(key)))
        if text is None:
            editor.setText(before)
            editor.selectAll()
        else:
            editor.setText(text)
            editor.setModified(True)
        editor.show()
        editor.setFocus()
        return editor

    def stop_typing(self) -> None:
        if self.editor is not None:
            self.editor.entry.abandon()

    def edit(  # type: ignore[override]
        self, index: Index, trigger: QTableView.EditTrigger, event: QEvent | None
    ) -> bool:
        if not (trigger & self.editTriggers() and index.flags() & Qt.ItemFlag.ItemIsEditable):
            return False
        self.setCurrentIndex(index)
        editor = self.begin_typing()
        if trigger == QTableView.EditTrigger.AnyKeyPressed and event is not None:
            QApplication.sendEvent(editor, event)
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.editor is None or self.editor.entry.finish():
            super().mousePressEvent(event)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self.editor is not None and self._edited.isValid():
            self.editor.setGeometry(self.visualRect(self._edited))

    def _take(self, text: str) -> None:
        if self._edited.isValid():
            self.take(self._edited.row(), self._edited.column(), text)

    def _close_editor(self) -> None:
        editor, self.editor = self.editor, None
        self._edited = QPersistentModelIndex(QModelIndex())
        if editor is not None:
            if self.window().focusWidget() is editor:
                self.setFocus()
            editor.hide()
            editor.deleteLater()
