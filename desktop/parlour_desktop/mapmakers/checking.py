"""Parlour's own race for the seed of a program's run, on the grids."""

from parlour_core.checking.exercise import AnyExercise
from parlour_core.mapmakers.settings import Settings
from parlour_desktop.mapmakers.tab import MapmakersTab
from parlour_desktop.programs.showing import GameLink


class MapmakersLink(GameLink[Settings]):
    tab: MapmakersTab

    def load(self, case: Settings, exercise: AnyExercise) -> None:
        self.tab.replay(case)


LINK = MapmakersLink
