"""Everything that a check is asked to do, the same for each student."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Generic

from parlour_core.checking.exercise import Case, Exercise
from parlour_core.checking.faults import Group
from parlour_core.errors import InputError, check_range

DEFAULT_CASES = 300
MOST_CASES = 100_000
DEFAULT_TIMEOUT = 2.0
LONGEST_TIMEOUT = 3600
WEIGHTS = {Group.BUILDS: 10, Group.RESULTS: 60, Group.LAYOUT: 10, Group.MEMORY: 20, Group.REQUIREMENTS: 25}
HEAVIEST = 1000


@dataclass(frozen=True)
class Plan(Generic[Case]):
    exercise: Exercise[Case]
    count: int = DEFAULT_CASES
    timeout: float = DEFAULT_TIMEOUT
    course_files: Sequence[Path] = ()
    own_cases: Sequence[Case] = ()
    weights: Mapping[Group, int] = field(default_factory=WEIGHTS.copy)

    def __post_init__(self) -> None:
        fewest = 0 if self.own_cases else 1
        check_range(f"The number of {self.exercise.case_nouns[1]}", self.count, fewest, MOST_CASES)
        if not 0 < self.timeout <= LONGEST_TIMEOUT:
            raise InputError(f"The time-out must be above 0 and at most {LONGEST_TIMEOUT:,} seconds")
        for group, weight in self.weights.items():
            check_range(f"The weight of {group}", weight, 0, HEAVIEST)
        if not any(self.weights.values()):
            raise InputError("At least one weight must be above 0")

    @cached_property
    def cases(self) -> list[Case]:
        usual = self.exercise.cases(self.count) if self.count else []
        return [*usual, *self.own_cases]
