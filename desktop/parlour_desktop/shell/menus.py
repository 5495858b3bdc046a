"""The menus and the tool bar. Their commands apply to whichever tab is showing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from parlour_desktop.shell.games import GAMES
from parlour_desktop.shell.tabbed import TabbedWindow
from parlour_desktop.tabs.tab import GameTab
from parlour_desktop.ui.actions import Keys, action
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.look import zoom
from parlour_desktop.ui.look.theme import CHOICES
from parlour_desktop.ui.widgets import menu_text, tool_button

_PROGRAMS = (".zip", ".tar.gz", ".cpp")


class Menus(QObject):
    def __init__(self, window: TabbedWindow) -> None:
        super().__init__(window)
        self._window = window
        file, edit, self._game, view, help_ = map(
            window.menuBar().addMenu, ("&File", "&Edit", "&Game", "&View", "&Help")
        )
        self._fill_file_menu(file)
        self._fill_edit_menu(edit)
        self._fill_view_menu(view)
        self._add_action(
            help_, "&Manual, at this page", lambda: self._show_manual(window.tab.manual_page() or window.game), "F1"
        )
        self._add_action(help_, "&Using the window, and shortcuts", lambda: self._show_manual("window"))
        self._add_action(help_, "&About Parlour", self._show_about).setMenuRole(QAction.MenuRole.AboutRole)
        window.tab_shown.connect(self._fill_tab_menu)
        window.state_changed.connect(self._update_action_states)

    def tool_buttons(self) -> list[QToolButton]:
        labelled = (self.new, self.open, self.save, self.save_results, self.print)
        return [*map(tool_button, (self.undo, self.redo)), *(tool_button(each, text=True) for each in labelled)]

    def _fill_tab_menu(self) -> None:
        self._game.setTitle(self._window.tab.menu_title)
        self._game.clear()
        for command in self._window.tab.commands:
            if command:
                self._game.addAction(command)
            else:
                self._game.addSeparator()

    def _update_action_states(self) -> None:
        history = self._window.tab.shown_document.history
        self.undo.setEnabled(history.canUndo())
        self.redo.setEnabled(history.canRedo())
        self.undo.setText(f"&Undo {history.undoText()}".strip())
        self.redo.setText(f"&Redo {history.redoText()}".strip())
        document = self._window.tab.shown_document
        self.earlier.setEnabled(bool(document.format.changes and document.paths))
        self.paste.setEnabled(self._window.tab.can_paste())
        self.tools.setChecked(self._window.panels.tools)
        self.side.setChecked(self._window.panels.side)
        self.side.setEnabled(isinstance(self._window.tab, GameTab))

    def _add_action(
        self, menu: QMenu, text: str, run: Callable[[], object], keys: Keys = "", icon: str = ""
    ) -> QAction:
        made = action(self._window, text, run, keys, icon)
        menu.addAction(made)
        return made

    def _fill_file_menu(self, menu: QMenu) -> None:
        window, key, add = self._window, QKeySequence.StandardKey, partial(self._add_action, menu)
        self.new = add("&New…", lambda: window.tab.new(), key.New, "new")
        self.open = add("&Open…", self._choose_and_open_files, key.Open, "open")
        self.recent = menu.addMenu("Open &recent")
        menu.aboutToShow.connect(self._fill_recent_files_menu)
        add("Open sa&mple", lambda: window.tab.open_sample())
        menu.addSeparator()
        self.save = add("&Save", lambda: window.filing.save(window.tab.shown_document), key.Save, "save")
        add("Save &as…", lambda: window.filing.save(window.tab.shown_document, choose=True), "Ctrl+Shift+S")
        self.earlier = add("Earlier vers&ions…", self._show_earlier_versions)
        self.save_results = add("Save r&esults…", self._save_results, "Ctrl+E", "results")
        menu.addSeparator()
        self.print = add("&Print…", partial(self._print, preview=False), key.Print, "print")
        add("Print pre&view…", partial(self._print, preview=True), "Ctrl+Shift+P")
        menu.addSeparator()
        add("&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_edit_menu(self, menu: QMenu) -> None:
        window, key, add = self._window, QKeySequence.StandardKey, partial(self._add_action, menu)
        self.undo = add("&Undo", lambda: window.tab.shown_document.undo(), key.Undo, "undo")
        self.redo = add("&Redo", lambda: window.tab.shown_document.redo(), key.Redo, "redo")
        menu.addSeparator()
        add("&Copy", lambda: window.tab.copy(), key.Copy)
        self.paste = add("&Paste", self._paste, key.Paste)

    def _fill_view_menu(self, menu: QMenu) -> None:
        window = self._window
        for number, game in enumerate(GAMES, 1):
            self._add_action(menu, f"&{game.title()}", partial(window.show_tab, game), f"Ctrl+{number}")
        self._tabs = menu.addMenu("Ta&bs in use")
        self._tabs.aboutToShow.connect(self._tick_tabs_in_use)
        for game in GAMES:
            self._add_action(self._tabs, f"&{game.title()}", partial(self._toggle_tab_in_use, game)).setCheckable(True)
        menu.addSeparator()
        themes = QActionGroup(self)
        for choice, text in zip(CHOICES, ("Follow the &system's theme", "Li&ght theme", "&Dark theme"), strict=True):
            made = themes.addAction(self._add_action(menu, text, partial(window.appearance.set_theme, choice)))
            made.setCheckable(True)
            made.setChecked(choice == window.appearance.theme)
        menu.addSeparator()
        key, add = QKeySequence.StandardKey, partial(self._add_action, menu)
        add("Zoom &in", partial(self._step_zoom, 1)).setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        add("Zoom &out", partial(self._step_zoom, -1), key.ZoomOut)
        add("&Normal size", partial(self._set_zoom, zoom.NORMAL), "Ctrl+0")
        menu.addSeparator()
        self.tools = add("&Tabs and settings", self._toggle_tools, "F8")
        self.side = add("Side &panel", self._toggle_side_panel, "F9")
        for each in (self.tools, self.side):
            each.setCheckable(True)
        self.full_screen = add("&Full screen", self._toggle_full_screen)
        own = [each for each in QKeySequence.keyBindings(key.FullScreen) if each != QKeySequence("F11")]
        self.full_screen.setShortcuts([QKeySequence("F11"), *own])

    def _tick_tabs_in_use(self) -> None:
        for game, item in zip(GAMES, self._tabs.actions(), strict=True):
            item.setChecked(game in self._window.offered_tabs)

    def _toggle_tab_in_use(self, game: str) -> None:
        self._window.set_tab_in_use(game, offered=game not in self._window.offered_tabs)

    def _step_zoom(self, steps: int) -> None:
        if 0 <= (step := zoom.STEPS.index(self._window.appearance.zoom) + steps) < len(zoom.STEPS):
            self._set_zoom(zoom.STEPS[step])

    def _set_zoom(self, percent: int) -> None:
        self._window.appearance.set_zoom(percent)
        self._window.say(f"Zoom {percent}%")

    def _toggle_full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _toggle_tools(self) -> None:
        panels = self._window.panels
        self._window.show_panels(panels._replace(tools=not panels.tools))

    def _toggle_side_panel(self) -> None:
        panels = self._window.panels
        self._window.show_panels(panels._replace(side=not panels.side))

    def _fill_recent_files_menu(self) -> None:
        self.recent.clear()
        for paths in self._window.preferences.recent:
            text = f"{' and '.join(path.name for path in paths)}  ({paths[0].parent})"
            made = self._add_action(
                self.recent, menu_text(text), partial(self._window.ask_to_open, paths, ordered=True)
            )
            made.setParent(self.recent)
        self.recent.setEnabled(not self.recent.isEmpty())

    def _choose_and_open_files(self) -> None:
        from parlour_core.kinds import SUFFIXES

        self._window.ask_to_open(self._window.filing.choose("Open", (*SUFFIXES, *_PROGRAMS), several=True))

    def _show_earlier_versions(self) -> None:
        from parlour_desktop.documents.earlier import show_earlier_versions

        window, document = self._window, self._window.tab.shown_document
        owner = next(game for game, tab in window.tabs.items() if document in tab.documents)
        show_earlier_versions(window, window.filing, document, window.show_tab(owner).comparison_command())

    def _save_results(self) -> None:
        tab = self._window.tab
        stem = Path(tab.shown_document.name).stem if len(tab.shown_document.paths) == 1 else self._window.game
        self._window.filing.save_results(
            tab.results(), f"{stem} results", check=tab.shown_document.format.check_results
        )

    def _paste(self) -> None:
        if text := QGuiApplication.clipboard().text():
            self._window.tab.paste(text)
        else:
            self._window.warn("There is no text to paste.")

    def _print(self, *, preview: bool) -> None:
        from parlour_desktop.documents.preview import preview_report, print_report

        report = wait_for(self._window, "Preparing the pages", self._window.tab.results())
        (preview_report if preview else print_report)(self._window, self._window.filing, report)

    def _show_manual(self, page: str) -> None:
        from parlour_desktop.shell.manual import show_manual

        show_manual(self._window, page)

    def _show_about(self) -> None:
        from parlour_desktop.shell.manual import show_about

        show_about(self._window)
