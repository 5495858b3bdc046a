"""One of Parlour's exercises in this year's wording: its cases, with a model's output as the right one."""

from collections.abc import Iterator
from inspect import get_annotations
from pathlib import Path

from parlour_core.checking.difference import compare_texts
from parlour_core.checking.exercise import AnyExercise, Case, Exercise, Input, Judgement, OutputComparison, Printed
from parlour_core.checking.faults import RESULTS, Fault
from parlour_core.checking.teachers.judge import Vocabulary, judge_text
from parlour_core.checking.teachers.model import Model, ModelRun
from parlour_core.errors import InputError


class RewordedExercise(Exercise[Case]):
    def __init__(self, game: Exercise[Case], model: Model, cases: list[Case]) -> None:
        """Runs the model on the cases, and refuses it if it has a fault on any."""
        for name in get_annotations(Exercise):  # all that an exercise declares stays the game's own
            setattr(self, name, getattr(game, name))
        self.game, self._model = game, model
        self._runs = dict(zip(cases, model.run_all([*map(game.input, cases)]), strict=True))
        for case, run in self._runs.items():
            if run.fault:
                facts = "; ".join(f"{fact.label}: {fact.value}" for fact in game.case_facts(case))
                raise InputError(f"The model has a fault. {run.fault}. The {game.case_nouns[0]} was {facts}")
        if len({run.output for run in self._runs.values()}) == 1 < len({*map(game.expected, cases)}):
            raise InputError(f"The model prints the same for every {game.case_nouns[0]}. It must read its arguments")
        self._vocabulary = Vocabulary(run.output for run in self._runs.values())

    @property
    def standard(self) -> str:
        return "the model solution"

    def cases(self, count: int) -> list[Case]:
        return self.game.cases(count)

    def read_cases(self, path: Path) -> list[Case]:
        return self.game.read_cases(path)

    def input(self, case: Case) -> Input:
        return self.game.input(case)

    def expected(self, case: Case) -> str:
        return self._cached_model_run(case).output

    def expected_status(self, case: Case) -> int:
        return self._cached_model_run(case).status

    def case_weight(self, case: Case) -> int:
        return self.game.case_weight(case)

    def judge(self, case: Case, printed: Printed) -> Judgement:
        expected = self.expected(case)
        if judgement := self.game.judge_by_model(case, printed, expected):
            return judgement
        faults = judge_text(expected, printed.text)
        is_right = not any(fault.groups == RESULTS for fault in faults)
        return Judgement(faults, got_somewhere=is_right or self._vocabulary.looks_like_an_attempt(printed.text))

    def compare(self, case: Case, printed: Printed) -> OutputComparison:
        return compare_texts(self.expected(case), printed.text)

    def describe(self, case: Case) -> tuple[str, ...]:
        return self.game.describe(case)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """The game's simpler cases, but only those that the model itself gets through."""
        return (each for each in self.game.smaller_cases(case) if not self._cached_model_run(each).fault)

    def hint(self, fault: Fault, smallest: Case) -> str:
        return self.game.hint(fault, smallest)

    def _cached_model_run(self, case: Case) -> ModelRun:
        if case not in self._runs:
            self._runs[case] = self._model.run(self.input(case))
        return self._runs[case]


def without_rewording(exercise: AnyExercise) -> AnyExercise:
    """The exercise in Parlour's own wording."""
    return exercise.game if isinstance(exercise, RewordedExercise) else exercise
