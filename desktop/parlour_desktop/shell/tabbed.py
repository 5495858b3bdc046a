"""A window with a tab for each game, built when it is first shown."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from parlour_core.errors import InputError
from parlour_desktop.checking import open_programs
from parlour_desktop.documents.filing import Filing
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.documents.recovery import Recovery
from parlour_desktop.shell.appearance import Appearance
from parlour_desktop.shell.frame import Header, Pages
from parlour_desktop.shell.games import GAMES
from parlour_desktop.tabs.tab import Host, Panels, Tab
from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.icons import icon
from parlour_desktop.ui.jobs import catch_up, wait_for
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, column, framed, restyle

_MESSAGE_MS = 12_000


class TabbedWindow(QMainWindow):
    tab_shown = Signal()
    state_changed = Signal()
    """Of the tab that shows, or of its document."""

    def __init__(self, home: Path) -> None:
        super().__init__()
        self.preferences = Preferences(home / "preferences.ini")
        self.appearance = Appearance(self, self.preferences)
        self.appearance.changed.connect(self._recolour_tabs)
        self.tabs: dict[str, Tab[Any]] = {}
        self.filing = Filing(self, self.preferences, lambda: [tab.document for tab in self.tabs.values()], self.say)
        self.recovery = Recovery(self, home / "recovery")
        self.recovery.failed.connect(self.warn)
        self.message = ShortLabel("muted")
        self._message_timer = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message_timer.timeout.connect(self.message.clear)
        self.statusBar().setContentsMargins(GAP, 0, 0, 0)
        self.statusBar().addWidget(self.message, 1)
        self.header, self.pages = Header(), Pages()
        self.tab_bar = self.header.tab_bar
        for game in GAMES:
            self.tab_bar.addTab(icon(game), game.title())
        self.game = GAMES[0]
        self.panels = Panels()
        self.tab_bar.currentChanged.connect(self._tab_chosen)
        self.setCentralWidget(framed(column(self.header, (self.pages, 1), gap=0), ""))

    @property
    def tab(self) -> Tab[Any]:
        return self.tabs[self.game]

    def show_tab(self, game: str, *, focus: bool = True) -> Tab[Any]:
        if game not in self.tabs:
            self._build_tab(game)
        self.game = game
        self.tab_bar.setCurrentIndex(GAMES.index(game))
        self.pages.show_page(self.tab)
        if focus:
            self.tab.first_focus()
        self.tab_shown.emit()
        self.state_changed.emit()
        return self.tab

    def show_panels(self, panels: Panels) -> None:
        focus, self.panels = self.focusWidget(), panels
        self.header.setVisible(panels.tools)
        for tab in self.tabs.values():
            tab.show_panels(panels)
        if focus and not focus.isVisible():
            self.tab.first_focus()
        self.state_changed.emit()

    def open_files(self, paths: Sequence[Path], *, ordered: bool = False, dropped: bool = False) -> None:
        """Send each file to the tab that it belongs to."""
        by_game: dict[str, list[Path]] = {}
        with explaining_errors(self):
            self.tab.finish_typing()
            for path in open_programs(self, paths, self.show_tab, dropped=dropped):
                with explaining_errors(self):
                    game = wait_for(self, f"Opening {path.name}", partial(_game_of, path, self.game))
                    by_game.setdefault(game, []).append(path)
        for game, own in by_game.items():
            with explaining_errors(self):
                if game not in self.tabs:
                    wait_for(self, f"Opening {own[0].name}", partial(import_module, f"parlour_desktop.{game}.tab"))
                    self._build_tab(game)
                    catch_up()  # showing it takes as long again
                tab = self.show_tab(game)
                catch_up()
                if len(own) > tab.most_files:
                    names = ", ".join(path.name for path in own[:5])
                    raise InputError(f"The {game.title()} tab takes {tab.most_files} of these at a time: {names}")
                tab.open(own, ordered=ordered)
                self.preferences.add_recent(tab.document.paths or own)

    def say(self, text: str, style: str = "muted") -> None:
        self.message.setText(text)
        restyle(self.message, style)
        self._message_timer.start()

    def warn(self, text: str) -> None:
        self.say(f"⚠ {text}", "danger")

    def _build_tab(self, game: str) -> None:
        host = Host(self.preferences, self.filing, self.say, self.warn, self.show_tab)
        self.tabs[game] = tab = import_module(f"parlour_desktop.{game}.tab").TAB(host)
        self.recovery.watch(game, tab.document)
        tab.document.state_changed.connect(self.state_changed)
        tab.document.edited.connect(self.message.clear)
        tab.state_changed.connect(self.state_changed)
        tab.show_panels(self.panels)

    def _tab_chosen(self, index: int) -> None:
        if GAMES[index] != self.game:
            self.show_tab(GAMES[index], focus=not self.tab_bar.hasFocus())

    def _recolour_tabs(self) -> None:
        for index, game in enumerate(GAMES):
            self.tab_bar.setTabIcon(index, icon(game))


def _game_of(path: Path, current: str) -> str:
    from parlour_core.kinds import game_of

    return game_of(path, current)
