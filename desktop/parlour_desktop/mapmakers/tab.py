"""The Mapmakers tab: the race, and experiments on it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from parlour_core.mapmakers.findings import experiment_report
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import read_region, write_region
from parlour_core.mapmakers.report import exploration, race_report
from parlour_core.mapmakers.settings import Settings
from parlour_core.report import Report
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.mapmakers.board import Board
from parlour_desktop.mapmakers.experiment import ExperimentPanel
from parlour_desktop.mapmakers.settings import SettingsPanel, remember, remembered
from parlour_desktop.tabs.tab import GameTab, Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import row

FORMAT = Format[Settings](("the region",), ("region.txt",), lambda settings, _: write_region(settings.region()), None)
DRAWN = "Drawn region"


class MapmakersTab(GameTab[Settings]):
    def __init__(self, host: Host) -> None:
        super().__init__(host, log_lines=3)
        self.document = Document(self, FORMAT, remembered(host.preferences), DRAWN)
        self.race: Race
        self.settings = SettingsPanel()
        self.settings.changed.connect(partial(self.document.edit, "settings"))
        self.settings.refused.connect(self.refuse)
        self.board = Board(self.glow)
        self.experiment = ExperimentPanel(host, self._typed_settings)
        self.experiment.replay.connect(self._replay)
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("Race or experiment")
        self.pages.addTab(self.board, "Race")
        self.pages.addTab(self.experiment, "Experiment")
        self.pages.currentChanged.connect(self._show_page)
        self.commands += [None, action(self, "E&xperiment", lambda: self.pages.setCurrentWidget(self.experiment))]
        self.lay_out(row(self.settings, (self.pages, 1)), 270)
        self.document.loaded.connect(self._play)
        self.document.edited.connect(self._play)
        self._play()

    def new(self) -> None:
        """The same settings, with a region drawn from the seed."""
        self.document.load(remembered(self.host.preferences), name=DRAWN)

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        region, origin = self.host.filing.read(paths[0], read_region)
        self.document.load(self.document.value.with_region(region), [origin])
        self.pages.setCurrentWidget(self.board)

    def open_sample(self) -> None:
        self.document.load(Settings(), name=DRAWN)

    def results(self) -> Callable[[], Report]:
        if self.pages.currentWidget() is self.experiment and self.experiment.experiment:
            return partial(experiment_report, self.experiment.experiment)
        return partial(race_report, self.race)

    def paste(self, text: str) -> None:
        self.document.edit("paste", self.document.value.with_region(read_region(text)))

    def first_focus(self) -> None:
        if self.pages.currentWidget() is self.experiment:
            self.experiment.setFocus()
        else:
            super().first_focus()

    def stop(self) -> None:
        super().stop()
        self.experiment.stop()

    def word_turn(self, turn: int) -> Sequence[str]:
        latest, names = self.race.turns[turn - 1], self.race.settings.names
        thrown = "the map is complete"
        if throw := latest.throw:
            outcome = "ties" if throw.winner is None else "wins" if throw.winner == latest.explorer else "loses"
            thrown = f"{outcome}, {throw[latest.explorer].word} to {throw[1 - latest.explorer].word}"
        return names[latest.explorer], exploration(latest), thrown

    def show_turn(self, turn: int) -> None:
        self.board.show_turn(self.race, turn)

    def _typed_settings(self) -> Settings:
        self.finish_typing()
        return self.document.value

    def _play(self) -> None:
        settings = self.document.value
        # A drawn region changes with the seed, and must not be saved over a file without asking.
        if settings.grid is None:
            self.document.origins = [None]
        self.settings.show_settings(settings)
        remember(self.host.preferences, settings)
        race = wait_for(self, "Running the race", partial(Race, settings))
        self.clear_turns()
        self.race = race
        self.transport.start(len(race.turns), 0)

    def _show_page(self) -> None:
        racing = self.pages.currentWidget() is self.board
        self.transport.pause()
        for part in (self.transport, self.side_panel):
            part.setVisible(racing)
        if not self.pages.tabBar().hasFocus():
            self.first_focus()

    def _replay(self, settings: Settings) -> None:
        self.document.edit("replay", settings)
        self.pages.setCurrentWidget(self.board)
        self.transport.restart.trigger()
        self.first_focus()


TAB = MapmakersTab
