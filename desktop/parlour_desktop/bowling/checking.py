"""A program's failing match, on the scorecards."""

from parlour_core.bowling.exercise.cases import TrialMatch
from parlour_core.checking.exercise import AnyExercise
from parlour_desktop.programs.showing import GameLink


class BowlingLink(GameLink[TrialMatch]):
    def load(self, case: TrialMatch, exercise: AnyExercise) -> None:
        self.tab.host.filing.ask_to_save_changes(self.tab.document)
        self.tab.document.load(case.match, name="Match from the check")


LINK = BowlingLink
