"""A program's failing deal, on the table."""

from parlour_core.cards.exercise import CardsExercise
from parlour_core.cards.game import CardRules, Deal
from parlour_core.checking.exercise import AnyExercise
from parlour_desktop.cards.tab import CardsTab
from parlour_desktop.programs.showing import GameLink


class CardsLink(GameLink[Deal]):
    shows_case_at_start = True
    tab: CardsTab

    def load(self, case: Deal, exercise: AnyExercise) -> None:
        assert isinstance(exercise, CardsExercise)
        self.tab.host.filing.ask_to_save_changes(self.tab.document)
        self.tab.rules_box.setCurrentIndex(list(CardRules).index(exercise.rules))
        self.tab.document.load(case, name="Deal from the check")


LINK = CardsLink
