"""Parlour's own race for the seed of a program's run, on the grids."""

from parlour_core.checking.exercise import AnyExercise
from parlour_core.mapmakers.exercise import MapmakersExercise
from parlour_core.mapmakers.settings import Settings
from parlour_desktop.checking.link import GameLink
from parlour_desktop.mapmakers.tab import MapmakersTab


class MapmakersLink(GameLink[Settings]):
    exercise = MapmakersExercise
    tab: MapmakersTab

    def load(self, case: Settings, exercise: AnyExercise) -> None:
        self.tab.replay(case)


LINK = MapmakersLink
