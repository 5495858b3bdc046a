"""A teacher's exercise, as the checker sees it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.difference import compare_texts
from parlour_core.checking.exercise import Exercise, Input, Judgement, OutputComparison, Printed, Review
from parlour_core.checking.faults import RESULTS
from parlour_core.checking.reports import printable
from parlour_core.checking.requirements import common
from parlour_core.checking.requirements.requirement import Requirement
from parlour_core.checking.teachers.folder import reading
from parlour_core.checking.teachers.folder.cases import WrittenCase
from parlour_core.checking.teachers.folder.description import Demands, Description
from parlour_core.checking.teachers.judge import Vocabulary, judge_text
from parlour_core.checking.teachers.model import ModelRun
from parlour_core.report import Fact
from parlour_core.text import listed

_LONGEST_TYPED = 600


class TeachersExercise(Exercise[WrittenCase]):
    name = "teacher's"
    case_nouns = ("case", "cases")
    case_columns = ("Case", "Typed", "Arguments", "Files")
    own_cases_help = "a folder with stdin.txt, or with such folders in it"
    shrinks = False

    def __init__(
        self, description: Description, cases: Sequence[WrittenCase], runs: Mapping[WrittenCase, ModelRun] | None = None
    ) -> None:
        """`runs` are the model's. A case needs one of those, or else an expected output of its own."""
        self.description, self._cases, self._runs = description, list(cases), runs or {}
        self.requirements = list(_requirements_from_demands(description.demands))
        self.not_checked = ["any cases that the teacher kept for marking"] if description.for_students else []

    @property
    def standard(self) -> str:
        whose = "the students' copy of" if self.description.for_students else "the exercise"
        return f'{whose} "{self.description.name}"'

    def cases(self, count: int) -> list[WrittenCase]:
        return self._cases if count else []

    def read_cases(self, path: Path) -> list[WrittenCase]:
        return reading.read_cases(path)

    def input(self, case: WrittenCase) -> Input:
        return case.input

    def expected(self, case: WrittenCase) -> str:
        return self._runs[case].output if case.expected is None else case.expected

    def expected_status(self, case: WrittenCase) -> int:
        return self._runs[case].status if case in self._runs else case.status or 0

    def case_weight(self, case: WrittenCase) -> int:
        return 1 if self.expected(case).strip() else 0

    def judge(self, case: WrittenCase, printed: Printed) -> Judgement:
        # Where the model and an expected.txt differ in layout, both are the teacher's word.
        if case in self._runs and printed.text == self._runs[case].output:
            return Judgement([], figures=_CaseResult(is_right=True))
        faults = judge_text(self.expected(case), printed.text, self.description.tolerance)
        is_right = not any(fault.groups == RESULTS for fault in faults)
        return Judgement(
            faults, _CaseResult(is_right), is_right or self._vocabulary.looks_like_an_attempt(printed.text)
        )

    def compare(self, case: WrittenCase, printed: Printed) -> OutputComparison:
        return compare_texts(self.expected(case), printed.text)

    def describe(self, case: WrittenCase) -> tuple[str, ...]:
        typed = case.typed.removesuffix("\n")
        lines = typed[:_LONGEST_TYPED].split("\n")
        shown = " ↵ ".join(map(printable, lines)) + ("…" if len(typed) > _LONGEST_TYPED else "")
        return case.name, shown, printable(" ".join(case.arguments)), printable(", ".join(case.files))

    def case_facts(self, case: WrittenCase) -> list[Fact]:
        return [fact for fact in super().case_facts(case) if fact.value]

    def review(self, figures: Mapping[WrittenCase, "_CaseResult"]) -> Review[WrittenCase]:
        wrong = [case.name for case, tried in figures.items() if not tried.is_right]
        return Review(notes=[f"The results are wrong in these cases: {listed(wrong, most=20)}."] if wrong[1:] else [])

    def with_expected_output(self, case: WrittenCase) -> WrittenCase:
        """The case with its output and exit status written down, so that it needs no model."""
        return replace(case, expected=self.expected(case), status=self.expected_status(case) or None)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(map(self.expected, self._cases))


class _CaseResult(NamedTuple):
    is_right: bool


def _requirements_from_demands(demands: Demands) -> Iterator[Requirement]:
    if demands.files:
        yield common.require_files(demands.files)
    yield from map(common.require_class, demands.classes)
    yield from map(common.forbids, demands.forbidden)
    if demands.operators:
        yield common.require_operator_overloads(demands.operators)
