"""What the checker asks of a game: cases, a judge and a way to shrink."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from parlour_core.checking.faults import Cause, Fault
from parlour_core.checking.requirements.requirement import Requirement
from parlour_core.report import Fact
from parlour_core.text import counted

Case = TypeVar("Case", bound=Hashable)


class Option(NamedTuple):
    """A setting of an exercise: one of `choices`, or else a whole number. The command line and the window offer it."""

    name: str
    default: int | str
    choices: Sequence[str] = ()
    lowest: int = 0
    highest: int = 0

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Input:
    """What a program is given for one case."""

    files: Mapping[str, str | bytes] = field(default_factory=dict)
    """What it may open, by name."""
    typed: str = ""
    environment: Mapping[str, str] = field(default_factory=dict)
    arguments: Sequence[str] = ()
    seed: int | None = None
    """Takes the place of the number given to the first srand. Later calls of srand are then ignored."""
    draws: Sequence[int] = ()
    """What rand() returns first, before it goes on with its own sequence."""
    clock: int = 0
    """Seconds that are added to the program's clock."""


class RandUse(NamedTuple):
    """How a run used srand and rand."""

    seeds: tuple[int, ...]
    """What srand was given, in its first two calls."""
    draws: int
    drew_before_seeding: bool


class Printed(NamedTuple):
    text: str
    rand: RandUse | None = None
    """None for a program that Parlour did not build."""


class Judgement(NamedTuple):
    faults: Sequence[Fault]
    figures: Any = None
    """Whatever `Exercise.review` needs of this run."""
    got_somewhere: bool = True
    """Whether the program did any of the case's work. If it did none, it earns no layout and no memory."""


class OutputComparison(NamedTuple):
    heading: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Review(Generic[Case]):
    """What only all the runs together can show. A fault here fails every case."""

    faults: Sequence[Fault] = ()
    notes: Sequence[str] = ()
    replay: Case | None = None
    """A case that the game plays just as the program did."""
    not_checked: Sequence[str] = ()
    doubts: Sequence[str] = ()
    """Sentences on results that Parlour can call neither right nor wrong. They cost nothing, and flag the work."""


class Exercise(ABC, Generic[Case]):
    """What a program is checked against. It is made from its `options`, as keywords. Equal cases are the same case."""

    name: str
    case_nouns: tuple[str, str]
    """One case and several, in the game's words."""
    case_columns: tuple[str, ...]
    """The labels of what `describe` gives."""
    own_cases_help: str
    options: tuple[Option, ...] = ()
    signs: tuple[str, ...] = ()
    """Patterns that the source of a solution is likely to hold."""
    make_target: str = ""
    """The program that `make` must build, if the exercise asks for a Makefile."""
    allocation: str = "memory"
    """What a solution makes with `new`."""
    frees_everything: bool = False
    """Whether memory that is still reachable at exit is a leak."""
    varies_file_names: bool = False
    """Whether the files go by other names in each case, so that a program must take them from its arguments."""
    makes_its_cases: bool = False
    """Whether Parlour chose the cases, so that how few of them show a fault says little of how grave it is."""
    shrinks: bool = True
    has_one_right_output: bool = True
    """False if two right programs may print different things, so that no model solution can stand for all."""
    needs_own_build: bool = False
    """Whether the cases differ only in their seeds. A program that Parlour did not build then gets just the first."""
    requirements: Sequence[Requirement] = ()
    not_checked: Sequence[str] = ()
    """What the exercise asks for and Parlour cannot see, each as a phrase for a list."""
    needs_course_files: str = ""
    """What to tell the user if source with no main function is checked without the course's files."""

    @property
    @abstractmethod
    def standard(self) -> str:
        """What a program is held to, such as "the list rules"."""

    @abstractmethod
    def cases(self, count: int) -> list[Case]:
        """The cases to try: always the same ones, from small to large."""

    @abstractmethod
    def read_cases(self, path: Path) -> list[Case]:
        """A marker's own cases, from a file or a folder."""

    @abstractmethod
    def input(self, case: Case) -> Input: ...

    @abstractmethod
    def expected(self, case: Case) -> str:
        """The right output for a case, as Parlour itself prints it."""

    @abstractmethod
    def judge(self, case: Case, printed: Printed) -> Judgement:
        """Every fault in the output of a run that printed something, even if it then crashed."""

    def judge_by_model(self, case: Case, printed: Printed, model: str) -> Judgement | None:
        """Judge a run as `judge` does, with what a model solution printed as the right output.

        None if the model's output is not this game in other words, so that only the texts can be compared.
        """
        return None

    def expected_status(self, case: Case) -> int:
        """The exit status of a right program."""
        return 0

    def case_weight(self, case: Case) -> int:
        """How much a right program has to do in this case, which counts in proportion. With 0 it counts little."""
        return 1

    @abstractmethod
    def compare(self, case: Case, printed: Printed) -> OutputComparison:
        """The output laid out so that its faults can be seen."""

    @abstractmethod
    def describe(self, case: Case) -> tuple[str, ...]: ...

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Simpler cases, the boldest step first."""
        return iter(())

    def hint(self, fault: Fault, smallest: Case) -> str:
        """Where to look, going by a case that has the fault while none smaller does."""
        return ""

    def review(self, figures: Mapping[Case, Any]) -> Review[Case]:
        return Review()

    def with_other_rules(self, faults: Sequence[Fault]) -> "Exercise[Case] | None":
        """The exercise that a program with these faults may have been written for."""
        return None

    def case_facts(self, case: Case) -> list[Fact]:
        return [Fact(*pair) for pair in zip(self.case_columns, self.describe(case), strict=True)]

    def case_count_text(self, cases: int) -> str:
        return counted(cases, *self.case_nouns)


def unreadable_output_fault(found: str, looked_for: str, cost: Fraction = Fraction(1)) -> Fault:
    return Fault(Cause.UNREADABLE, f"found {found}, but Parlour looks for {looked_for}", cost=cost)


AnyExercise = Exercise[Any]
