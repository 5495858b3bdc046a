"""The Mapmakers tab: the race, and experiments on it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QTabWidget

from parlour_core.mapmakers.problems import topic
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import read_region, write_region
from parlour_core.mapmakers.report import describe_exploration, race_report
from parlour_core.mapmakers.settings import Settings
from parlour_core.report import Report
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.mapmakers.board import Board
from parlour_desktop.mapmakers.draws import Draws
from parlour_desktop.mapmakers.experiment import ExperimentPage
from parlour_desktop.mapmakers.settings import SettingsPanel, load_race_settings, save_race_settings
from parlour_desktop.mapmakers.study import Study
from parlour_desktop.mapmakers.sweep import SweepPage
from parlour_desktop.programs import check_and_mark_actions
from parlour_desktop.tabs.problems import problem_sheet_command
from parlour_desktop.tabs.tab import GameTab, Host, Panels
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import button_hidden_at_high_zoom, row

FORMAT = Format[Settings](("the region",), ("region.txt",), lambda settings, _: write_region(settings.region()), None)
DRAWN = "Drawn region"


class MapmakersTab(GameTab[Settings]):
    def __init__(self, host: Host) -> None:
        super().__init__(host, log_lines=3)
        self.document = Document(self, FORMAT, load_race_settings(host.preferences), DRAWN)
        self.race: Race
        self._panels = Panels()
        self.settings = SettingsPanel()
        self.settings.changed.connect(partial(self.document.edit, "settings"))
        self.board = Board(self.glow)
        self.draws = Draws()
        self.side.addTab(self.draws, "Draws")
        self.side.currentChanged.connect(lambda: self._show_draws(self.transport.turn))
        self.experiment = ExperimentPage(host, lambda: self.document.value)
        self.experiment.replay.connect(self.replay)
        self.sweep = SweepPage(host, lambda: self.document.value)
        for study in (self.experiment, self.sweep):
            study.settings_chosen.connect(partial(self.document.edit, "settings"))
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("Race, experiment or sweep")
        self.pages.setUsesScrollButtons(False)
        self.pages.addTab(self.board, "Race")
        self.pages.addTab(self.experiment, "Experiment")
        self.pages.addTab(self.sweep, "Sweep")
        self._size_to_current_page()
        self.pages.currentChanged.connect(self._update_for_current_page)
        check, mark = check_and_mark_actions(self, "mapmakers")
        self.pages.setCornerWidget(button_hidden_at_high_zoom(check, self))
        self.commands += [
            None,
            action(self, "E&xperiment", lambda: self.pages.setCurrentWidget(self.experiment)),
            action(self, "S&weep", lambda: self.pages.setCurrentWidget(self.sweep)),
            None,
            problem_sheet_command(self, lambda: topic(self.document.value.generator)),
            check,
            mark,
        ]
        self.lay_out(row(self.settings, (self.pages, 1)), 296)
        self.document.loaded.connect(self._run_race_from_settings)
        self.document.edited.connect(self._run_race_from_settings)
        self._run_race_from_settings()

    def new(self) -> None:
        """The same settings, with a region drawn from the seed."""
        self.document.load(load_race_settings(self.host.preferences), name=DRAWN)

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        region, origin = self.host.filing.read(paths[0], read_region)
        self.document.load(self.document.value.with_region(region), [origin])
        self.pages.setCurrentWidget(self.board)

    def open_sample(self) -> None:
        self.document.load(Settings(), name=DRAWN)

    def results(self) -> Callable[[], Report]:
        if isinstance(page := self.pages.currentWidget(), Study) and page.result:
            return partial(page.report, page.result)
        return partial(race_report, self.race)

    def paste(self, text: str) -> None:
        self.document.edit("paste", self.document.value.with_region(read_region(text)))

    def take_focus(self) -> None:
        if isinstance(page := self.pages.currentWidget(), Study):
            page.runs.setFocus()
            page.runs.selectAll()
        else:
            super().take_focus()

    def show_panels(self, panels: Panels) -> None:
        self._panels, racing = panels, self.pages.currentWidget() is self.board
        self.settings.setVisible(panels.tools)
        self.side_panel.setVisible(panels.side and racing)
        self.transport.setVisible(racing)
        self.transport.enable_page_keys(racing)
        self.fit_side_panel()

    def board_and_side_width(self) -> int:
        return super().board_and_side_width() - (self.settings.sizeHint().width() if self._panels.tools else 0)

    def stop(self) -> None:
        super().stop()
        self.experiment.stop()
        self.sweep.stop()

    def describe_turn(self, turn: int) -> Sequence[str]:
        latest, names = self.race.turns[turn - 1], self.race.settings.names
        thrown = "the map is complete"
        if throw := latest.throw:
            outcome = "ties" if throw.winner is None else "wins" if throw.winner == latest.explorer else "loses"
            thrown = f"{outcome}, {throw[latest.explorer].word} to {throw[1 - latest.explorer].word}"
        return names[latest.explorer], describe_exploration(latest), thrown

    def show_turn(self, turn: int) -> None:
        self.board.show_turn(self.race, turn)
        self._show_draws(turn)

    def replay(self, settings: Settings) -> None:
        """Put a race on the grids, at its start."""
        self.document.edit("replay", settings)
        self.pages.setCurrentWidget(self.board)
        self.transport.restart.trigger()
        self.take_focus()

    def _show_draws(self, turn: int) -> None:
        if self.side.currentWidget() is self.draws:
            self.draws.show_turn(self.race, turn)

    def _run_race_from_settings(self) -> None:
        settings = self.document.value
        # A drawn region changes with the seed, and must not be saved over a file without asking.
        if settings.grid is None:
            self.document.origins = [None]
        self.settings.show_settings(settings)
        for study in (self.experiment, self.sweep):
            study.update_settings_notices()
        save_race_settings(self.host.preferences, settings)
        race = wait_for(self, "Running the race", partial(Race, settings))
        self.clear_turns()
        self.race = race
        self.transport.start(len(race.turns), 0)

    def _size_to_current_page(self) -> None:
        """Only the page in view asks for room. The others are wider, but have the side panel's too."""
        for page in (self.board, self.experiment, self.sweep):
            policy = QSizePolicy.Policy.Preferred if page is self.pages.currentWidget() else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)

    def _update_for_current_page(self) -> None:
        is_browsing = self.pages.tabBar().hasFocus()  # asked first, since hiding the transport may pass it the focus
        self._size_to_current_page()
        self.transport.pause()
        self.show_panels(self._panels)
        if not is_browsing:
            self.take_focus()


TAB = MapmakersTab
