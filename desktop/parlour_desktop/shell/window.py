"""The main window: a tab for each game, built when it is first shown."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar

from parlour_core.errors import InputError
from parlour_desktop.documents.filing import Filing
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.documents.recovery import Recovery
from parlour_desktop.shell.games import GAMES, game_of
from parlour_desktop.shell.menus import Menus
from parlour_desktop.tabs.tab import Host, Tab
from parlour_desktop.ui import theme
from parlour_desktop.ui.dialogs import ask, explaining_errors
from parlour_desktop.ui.icons import icon, recolour_icons
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.routing import Router
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, column, framed, restyle, row

FIRST_SIZE = QSize(1200, 760)
_FRAME = QSize(16, 48)
"""Room for the title bar and borders, whose size is known only once the window shows."""
_MESSAGE_MS = 12_000


class MainWindow(QMainWindow):
    def __init__(self, home: Path) -> None:
        super().__init__()
        self.preferences = Preferences(home / "preferences.ini")
        theme.apply_theme(self.theme)
        self.tabs: dict[str, Tab[Any]] = {}
        self.filing = Filing(self, self.preferences, lambda: [tab.document for tab in self.tabs.values()], self.say)
        self.recovery = Recovery(self, home / "recovery")
        self.recovery.failed.connect(self.warn)
        self.message = ShortLabel("muted")
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(self.message.clear)
        self.statusBar().setContentsMargins(theme.GAP, 0, 0, 0)
        self.statusBar().addWidget(self.message, 1)
        self.tab_bar = QTabBar()
        self.tab_bar.setAccessibleName("Games")
        self.tab_bar.setUsesScrollButtons(False)
        self.tab_bar.setIconSize(QSize(20, 20))
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for game in GAMES:
            self.tab_bar.addTab(icon(game), game.title())
        self._pages = QStackedWidget()
        self.menus = Menus(self)
        header = row(self.tab_bar, STRETCH, *self.menus.tool_buttons(), gap=2)
        header.setContentsMargins(theme.GAP, 0, theme.GAP, 0)
        self.setCentralWidget(framed(column(framed(header, "header"), (self._pages, 1), gap=0), ""))
        self.setAcceptDrops(True)
        self._router: Router | None = None
        self._restore_geometry()
        game = self.preferences.get("tab", GAMES[0])
        self.show_tab(game if game in GAMES else GAMES[0])
        theme.apply_theme(self.theme, self)
        self.tab_bar.currentChanged.connect(lambda index: self.show_tab(GAMES[index]))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)

    @property
    def game(self) -> str:
        return GAMES[self.tab_bar.currentIndex()]

    @property
    def tab(self) -> Tab[Any]:
        return self.tabs[self.game]

    @property
    def theme(self) -> str:
        choice = self.preferences.get("theme", theme.CHOICES[0])
        return choice if choice in theme.CHOICES else theme.CHOICES[0]

    def start(self, paths: Sequence[Path]) -> None:
        """Once the window is up, offer back what an earlier run left unsaved, and open the files named."""
        for leftover in self.recovery.leftovers():
            if leftover.game not in GAMES or (
                leftover.game in self.tabs and self.tabs[leftover.game].document.modified
            ):
                continue
            text = "Parlour was closed before they were saved."
            answer = ask(self, f"Restore the changes to {leftover.name}?", text, "Restore", "Discard", "Not now")
            with explaining_errors(self):
                if answer == "Restore":
                    leftover.restore(self.show_tab(leftover.game).document)
                if answer in ("Restore", "Discard") and self.recovery.flush():
                    leftover.path.unlink(missing_ok=True)
        self.open_files(paths, ordered=True)

    def show_tab(self, game: str) -> Tab[Any]:
        if game not in self.tabs:
            host = Host(self.preferences, self.filing, self.say, self.warn, self.show_tab)
            self.tabs[game] = tab = import_module(f"parlour_desktop.{game}.tab").TAB(host)
            self._pages.addWidget(tab)
            self.recovery.watch(game, tab.document)
            tab.document.state_changed.connect(self._refresh)
            tab.document.edited.connect(self.message.clear)
            tab.state_changed.connect(self._refresh)
        self.tab_bar.setCurrentIndex(GAMES.index(game))
        self._pages.setCurrentWidget(self.tab)
        self.menus.show_commands(self.tab)
        if not self.tab_bar.hasFocus():
            self.tab.first_focus()
        self._refresh()
        return self.tab

    def open_files(self, paths: Sequence[Path], *, ordered: bool = False) -> None:
        """Send each file to the tab that it belongs to."""
        by_game: dict[str, list[Path]] = {}
        current = self.game
        for path in paths:
            with explaining_errors(self):
                self.tab.finish_typing()
                game = wait_for(self, f"Opening {path.name}", partial(game_of, path, current))
                by_game.setdefault(game, []).append(path)
        for game, own in by_game.items():
            with explaining_errors(self):
                tab = self.show_tab(game)
                if len(own) > tab.most_files:
                    names = ", ".join(path.name for path in own[:5])
                    raise InputError(f"The {game.title()} tab takes {tab.most_files} of these at a time: {names}")
                tab.open(own, ordered=ordered)
                self.preferences.add_recent(tab.document.paths or own)

    def set_theme(self, choice: str) -> None:
        self.preferences.set("theme", choice)
        self._apply_theme()

    def say(self, text: str, style: str = "muted") -> None:
        self.message.setText(text)
        restyle(self.message, style)
        self._message_timer.start()

    def warn(self, text: str) -> None:
        self.say(f"⚠ {text}", "danger")

    def showEvent(self, event: QShowEvent) -> None:
        self._router = self._router or Router(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # The file manager waits until this returns, and opening may ask questions.
        QTimer.singleShot(0, self, lambda: self.open_files(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        with explaining_errors(self):
            self.tab.finish_typing()
            game = self.game
            for each, tab in self.tabs.items():
                if tab.document.modified:
                    self.filing.settle(self.show_tab(each).document)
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
            self.resize(FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))

    def _apply_theme(self) -> None:
        theme.apply_theme(self.theme, self)
        recolour_icons(self)
        for index, game in enumerate(GAMES):
            self.tab_bar.setTabIcon(index, icon(game))

    def _refresh(self) -> None:
        document = self.tab.shown_document
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Parlour")
        self.setWindowModified(document.modified)
        self.menus.refresh()
