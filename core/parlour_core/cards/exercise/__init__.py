"""The card exercise: PROGRAM alice.txt bob.txt prints the game byte for byte."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from parlour_core.cards.deals import HAND_FILES
from parlour_core.cards.exercise.cases import smaller_deals, trial_deals
from parlour_core.cards.exercise.judge import judge, judge_by_model, right_output
from parlour_core.cards.exercise.requirements import requirements
from parlour_core.cards.game import NAMES, CardRules, Deal
from parlour_core.cards.handfile import read_hand, write_hand
from parlour_core.checking.difference import compare_texts
from parlour_core.checking.exercise import Exercise, Input, Judgement, Option, OutputComparison, Printed
from parlour_core.checking.faults import Cause, Fault
from parlour_core.errors import InputError
from parlour_core.files import read_file


class CardsExercise(Exercise[Deal]):
    name = "cards"
    case_nouns = ("deal", "deals")
    case_columns = NAMES
    own_cases_help = "a folder with alice.txt and bob.txt, or with such folders in it"
    options = (Option("rules", CardRules.LIST, tuple(CardRules)),)
    signs = ("matching card", "alice", "'s cards", r"\bsuit", r"card_?list")
    make_target = "game"
    allocation = "a node"
    makes_its_cases = True
    frees_everything = True
    varies_file_names = True

    def __init__(self, rules: str = CardRules.LIST) -> None:
        self.rules = CardRules(rules)
        self.requirements = requirements(self.rules)

    @property
    def standard(self) -> str:
        return f"the {self.rules} rules"

    def cases(self, count: int) -> list[Deal]:
        return trial_deals(count, self.rules)

    def read_cases(self, path: Path) -> list[Deal]:
        folders = sorted(found.parent for found in path.rglob(HAND_FILES[0]))
        if not folders:
            raise InputError(f"There is no deal here; choose {self.own_cases_help}", file=path)
        parse = partial(read_hand, rules=self.rules)
        return [Deal(*(read_file(folder / name, parse) for name in HAND_FILES)) for folder in folders]

    def input(self, case: Deal) -> Input:
        return Input(dict(zip(HAND_FILES, map(write_hand, case), strict=True)), arguments=HAND_FILES)

    def expected(self, case: Deal) -> str:
        return right_output(case, self.rules)

    def judge(self, case: Deal, printed: Printed) -> Judgement:
        return judge(case, self.rules, printed.text)

    def judge_by_model(self, case: Deal, printed: Printed, model: str) -> Judgement | None:
        return judge_by_model(case, self.rules, printed.text, model)

    def case_weight(self, case: Deal) -> int:
        """The number of picks in a deal's game."""
        return (Counter(case.alice) & Counter(case.bob)).total()

    def compare(self, case: Deal, printed: Printed) -> OutputComparison:
        return compare_texts(self.expected(case), printed.text)

    def describe(self, case: Deal) -> tuple[str, ...]:
        return tuple(", ".join(map(str, hand)) or "no cards" for hand in case)

    def smaller_cases(self, case: Deal) -> Iterator[Deal]:
        return smaller_deals(case)

    def hint(self, fault: Fault, smallest: Deal) -> str:
        if fault.cause is not Cause.LEAK or not any(smallest):
            return ""
        if set(smallest.alice) & set(smallest.bob):
            return "It takes a match to leak: does removing a card delete its node?"
        return "It leaks with no match: is there a destructor, and does it delete every node that is left?"

    def with_other_rules(self, faults: Sequence[Fault]) -> "CardsExercise":
        return CardsExercise(CardRules.SORTED if self.rules is CardRules.LIST else CardRules.LIST)
