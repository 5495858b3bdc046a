"""A window with a tab for each game, built when it is first shown."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from parlour_core.errors import InputError
from parlour_core.files import same_file
from parlour_desktop.documents.document import Document
from parlour_desktop.documents.filing import Filing
from parlour_desktop.documents.locks import LeftToOtherWindow
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.documents.recovery import Recovery, Slot
from parlour_desktop.programs import PROGRAMS, are_for_programs
from parlour_desktop.shell.appearance import Appearance
from parlour_desktop.shell.frame import Header, Pages
from parlour_desktop.shell.games import GAMES
from parlour_desktop.tabs.tab import Host, Panels, Tab
from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.jobs import paint_now, wait_for
from parlour_desktop.ui.look.icons import icon
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.requests import busy, when_free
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
        self.appearance.changed.connect(self._recolour_tab_icons)
        self.tabs: dict[str, Tab[Any]] = {}
        self.filing = Filing(self, self.preferences, lambda: self.documents, self.say)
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
        self.tab_bar.currentChanged.connect(self._switch_to_tab_at)
        self.setCentralWidget(framed(column(self.header, (self.pages, 1), gap=0), ""))

    @property
    def tab(self) -> Tab[Any]:
        return self.tabs[self.game]

    @property
    def documents(self) -> list[Document[Any]]:
        return [document for tab in self.tabs.values() for document in tab.documents]

    @property
    def offered_tabs(self) -> list[str]:
        """The tabs that the user has not hidden. There is always one."""
        hidden: list[object] = self.preferences.get("hidden_tabs", [])
        return [game for game in GAMES if game not in hidden] or list(GAMES)

    def set_tab_in_use(self, game: str, *, offered: bool) -> None:
        """Show or hide a tab's title. A hidden tab still comes up for a file of its own."""
        tabs = [each for each in GAMES if (offered if each == game else each in self.offered_tabs)]
        if not tabs:
            raise InputError("One tab must stay in view")
        self.preferences.set("hidden_tabs", [each for each in GAMES if each not in tabs])
        self.show_tab(self.game if self.game in tabs else tabs[0])

    def show_tab(self, game: str, *, focus: bool = True) -> Tab[Any]:
        """Turn to a tab, which goes back to what it had open last."""
        with busy():
            tab = self._show_tab_without_resuming(game, focus=focus)
            tab.resume()
        return tab

    def _show_tab_without_resuming(self, game: str, *, focus: bool = True) -> Tab[Any]:
        """Turn to a tab as it is, for a caller who has something to put in it."""
        if game not in self.tabs:
            self._build_tab(game)
        self.game = game
        self._update_tab_bar()
        self.pages.show_page(self.tab)
        if focus:
            self.tab.take_focus()
        self.tab_shown.emit()
        self.state_changed.emit()
        return self.tab

    def show_panels(self, panels: Panels) -> None:
        focus, self.panels = self.focusWidget(), panels
        self.header.setVisible(panels.tools)
        for tab in self.tabs.values():
            tab.show_panels(panels)
        if focus and not focus.isVisible():
            self.tab.take_focus()
        self.state_changed.emit()

    def ask_to_open(self, paths: Sequence[Path], *, ordered: bool = False, dropped: bool = False) -> None:
        """Open files once everything that was asked for earlier is done."""
        when_free(self, partial(self.open_files, paths, ordered=ordered, dropped=dropped))

    def open_files(self, paths: Sequence[Path], *, ordered: bool = False, dropped: bool = False) -> None:
        """Send each file to the tab that it belongs to."""
        with busy():
            with suppress(LeftToOtherWindow):
                self._open_paths_in_their_tabs(paths, ordered=ordered, dropped=dropped)
            self.tab.resume()

    def _open_paths_in_their_tabs(
        self, paths: Sequence[Path], *, ordered: bool, dropped: bool = False, kept: Collection[str] = ()
    ) -> None:
        """The tabs in `kept` stay as they are. Raises LeftToOtherWindow, once the other files are open."""
        left: LeftToOtherWindow | None = None
        for game, own in self._group_paths_by_tab(paths, dropped=dropped).items():
            with explaining_errors(self):
                try:
                    self._open_in_tab(game, own, ordered=ordered, is_kept=game in kept)
                except LeftToOtherWindow as choice:
                    left = choice
        if left:
            raise left

    def _group_paths_by_tab(self, paths: Sequence[Path], *, dropped: bool) -> dict[str, list[Path]]:
        by_game: dict[str, list[Path]] = {}
        with explaining_errors(self):
            self.tab.finish_typing()
            if dropped and self.tab.takes_drop(paths):
                return {self.game: list(paths)}
            if are_for_programs(paths):
                return {PROGRAMS: list(paths)}
            for path in paths:
                with explaining_errors(self):
                    game = wait_for(self, f"Opening {path.name}", partial(_game_of, path, self.game))
                    by_game.setdefault(game, []).append(path)
        return by_game

    def _open_in_tab(self, game: str, paths: list[Path], *, ordered: bool, is_kept: bool) -> None:
        if game not in self.tabs:
            wait_for(self, f"Opening {paths[0].name}", partial(import_module, f"parlour_desktop.{game}.tab"))
            self._build_tab(game)
            paint_now()  # showing it takes as long again
        tab = self._show_tab_without_resuming(game)
        paint_now()
        names = ", ".join(path.name for path in paths[:5])
        if is_kept:
            if not all(any(same_file(path, own) for own in tab.document.paths) for path in paths):
                self.warn(f"This is the restored work. Save it, and then open {names}")
        elif len(paths) > tab.most_files:
            raise InputError(f"The {game.title()} tab takes {tab.most_files} of these at a time: {names}")
        else:
            tab.open(paths, ordered=ordered)
            self.preferences.add_recent(tab.shown_document.paths or paths)

    def say(self, text: str, style: str = "muted") -> None:
        self.message.setText(text)
        restyle(self.message, style)
        self._message_timer.start()

    def warn(self, text: str) -> None:
        self.say(f"⚠ {text}", "danger")

    def _build_tab(self, game: str) -> None:
        host = Host(self.preferences, self.filing, self.say, self.warn, self.show_tab)
        self.tabs[game] = tab = import_module(f"parlour_desktop.{game}.tab").TAB(host)
        for number, document in enumerate(tab.documents):
            self.recovery.watch(Slot(game, number), document)
            document.state_changed.connect(self.state_changed)
            document.edited.connect(self.message.clear)
        tab.state_changed.connect(self.state_changed)
        tab.show_panels(self.panels)

    def _update_tab_bar(self) -> None:
        shown = [self.game, *self.offered_tabs]
        with QSignalBlocker(self.tab_bar):
            for at, game in enumerate(GAMES):
                if self.tab_bar.isTabVisible(at) != (game in shown):
                    self.tab_bar.setTabVisible(at, game in shown)
            self.tab_bar.setCurrentIndex(GAMES.index(self.game))

    def _switch_to_tab_at(self, index: int) -> None:
        if GAMES[index] != self.game:
            self.show_tab(GAMES[index], focus=not self.tab_bar.hasFocus())

    def _recolour_tab_icons(self) -> None:
        for index, game in enumerate(GAMES):
            self.tab_bar.setTabIcon(index, icon(game))


def _game_of(path: Path, current: str) -> str:
    from parlour_core.kinds import game_of

    return game_of(path, current)
