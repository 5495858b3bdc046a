"""The main window: the tabs with their menus, from the start to the close."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QShowEvent, QWindowStateChangeEvent

from parlour_desktop.documents.locks import LeftToOtherWindow
from parlour_desktop.documents.recovery import Slot
from parlour_desktop.shell.games import GAMES
from parlour_desktop.shell.menus import Menus
from parlour_desktop.shell.tabbed import TabbedWindow
from parlour_desktop.ui.dialogs import FRAME, ask, explaining_errors
from parlour_desktop.ui.requests import busy, is_waiting_for_work, when_free
from parlour_desktop.ui.routing import Router

FIRST_SIZE = QSize(1200, 760)
_SMALLEST = QSize(640, 400)
_ON_A_FULL_SCREEN = "F8 shows the tabs and settings, F9 hides the side panel, and Esc or F11 leaves the full screen"
_RESTORE, _DISCARD, _LATER = "Restore", "Discard", "Not now"


class MainWindow(TabbedWindow):
    def __init__(self, home: Path) -> None:
        super().__init__(home)
        self._router: Router | None = None
        self.menus = Menus(self)
        self.header.add_buttons(self.menus.tool_buttons())
        self.state_changed.connect(self._update_window_title)
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST)
        self._restore_geometry()
        offered, game = self.offered_tabs, self.preferences.get("tab", "")
        self._show_tab_without_resuming(game if game in offered else offered[0])
        self.appearance.apply_theme()

    def start(self, paths: Sequence[Path]) -> None:
        """Once the window is up: offer back unsaved work, open the files named, or else go back to the last one."""
        with busy():
            restored = self._offer_unsaved_work()
            try:
                self._open_paths_in_their_tabs(paths, ordered=True, kept=restored)
            except LeftToOtherWindow:
                if not any(document.paths or document.modified for document in self.documents):
                    self.close()
                    return
            self.tab.resume()

    def _offer_unsaved_work(self) -> set[str]:
        """Ask about each copy that an earlier run left, and give the tabs whose work was restored."""
        restored: set[Slot] = set()
        for leftover in self.recovery.leftovers():
            if leftover.slot.game not in GAMES or leftover.slot in restored:
                continue
            text, answers = "Parlour was closed before they were saved.", (_RESTORE, _DISCARD, _LATER)
            if leftover.is_file_saved_since:
                text += " The file has been saved since, and they lack whatever went into it then."
                answers = (_LATER, _RESTORE, _DISCARD)
            answer = ask(self, f"Restore the changes to {leftover.name}?", text, *answers)
            with explaining_errors(self):
                if answer == _RESTORE:
                    tab = self._show_tab_without_resuming(leftover.slot.game)
                    tab.show_document(document := tab.documents[leftover.slot.number])
                    leftover.restore(document)
                    restored.add(leftover.slot)
                if answer in (_RESTORE, _DISCARD) and self.recovery.flush():
                    leftover.path.unlink(missing_ok=True)
        return {slot.game for slot in restored}

    def showEvent(self, event: QShowEvent) -> None:
        self._router = self._router or Router(self)

    def changeEvent(self, event: QEvent) -> None:
        """The full screen is for an audience, who need the board and not the tools."""
        if isinstance(event, QWindowStateChangeEvent) and self.isVisible():
            was_full = Qt.WindowState.WindowFullScreen in event.oldState()
            if was_full != self.isFullScreen():
                self.show_panels(self.panels._replace(tools=was_full))
                self.say("" if was_full else _ON_A_FULL_SCREEN)
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isFullScreen():
            self.menus.full_screen.trigger()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # The file manager waits until this returns, and opening may ask questions.
        self.ask_to_open(paths, dropped=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if is_waiting_for_work():
            when_free(self, self.close)
            return
        with busy(), explaining_errors(self):
            self.tab.finish_typing()
            game = self.game
            for each, tab in self.tabs.items():
                for document in tab.documents:
                    if document.modified:
                        self._show_tab_without_resuming(each).show_document(document)
                        self.filing.ask_to_save_changes(document)
            for tab in self.tabs.values():
                tab.stop()
            self.preferences.set("tab", game)
            self.preferences.set("geometry", bytes(self.saveGeometry().data()).hex())
            self.preferences.sync()
            self.recovery.close()
            event.accept()

    def _restore_geometry(self) -> None:
        # Qt itself brings a window that was off every screen back onto one.
        if not self.restoreGeometry(QByteArray.fromHex(self.preferences.get("geometry", "").encode(errors="replace"))):
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() - FRAME))
        # Someone who starts it tomorrow may not know the way out of a full screen.
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)

    def _update_window_title(self) -> None:
        document = self.tab.shown_document
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Parlour")
        self.setWindowModified(document.modified)
