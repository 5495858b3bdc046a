"""What a check found, and the marks that follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Generic

from parlour_core.checking.exercise import Case, OutputComparison
from parlour_core.checking.faults import Advice, Excerpt, Fault, Group
from parlour_core.checking.plan import Plan
from parlour_core.checking.requirements.requirement import RequirementResult


class Flag(StrEnum):
    """A reason for a marker to look at a program themselves."""

    NO_SOURCE = "No source"
    DOES_NOT_COMPILE = "Does not compile"
    USES_LONG = "Fails, and uses long"
    MAIN_REQUIREMENT = "The main requirement is not met"
    CANNOT_BE_TOLD = "A requirement cannot be told"
    UNREADABLE = "Its output cannot be read"
    DOUBTFUL_RESULTS = "Its results may be wrong"


@dataclass(frozen=True)
class Finding(Generic[Case]):
    """A fault, on the smallest case that shows it. A fault of the build, or of all runs together, has no case."""

    fault: Fault
    case: Case | None = None
    output: str = ""
    comparison: OutputComparison | None = None
    excerpts: Sequence[Excerpt] = ()
    messages: Sequence[str] = ()
    """From the compiler, or from the program's standard error."""
    is_smallest: bool = True
    """False if shrinking was cut short."""


@dataclass(frozen=True)
class Verdict(Generic[Case]):
    name: str
    plan: Plan[Case]
    findings: Sequence[Finding[Case]]
    shares: Mapping[Group, Fraction]
    """A group that could not be checked is left out."""
    passed: int = 0
    tried: int = 0
    notes: Sequence[str] = ()
    remarks: Sequence[Fault] = ()
    """What costs marks without failing the check."""
    reasons: Mapping[Group, str] = field(default_factory=dict)
    """How the share came about, for each group that lost marks."""
    requirements: Sequence[RequirementResult] = ()
    advice: Sequence[Advice] = ()
    not_checked: Sequence[str] = ()
    """Phrases for a list, such as "style"."""
    flags: Sequence[Flag] = ()
    replay: Case | None = None
    is_final: bool = True
    """False while valgrind is still to run."""

    @property
    def points(self) -> dict[Group, Fraction]:
        return points_by_group(self.shares, self.plan.weights)

    @property
    def score(self) -> Decimal:
        return round_to_tenths(weighted_score(self.shares, self.plan.weights), 100)

    def weighted(self, weights: Mapping[Group, int]) -> "Verdict[Case]":
        return replace(self, plan=replace(self.plan, weights=weights))

    def percent(self, group: Group) -> Decimal | None:
        return round_to_tenths(100 * self.shares[group], 100) if group in self.shares else None


def points_by_group(shares: Mapping[Group, Fraction], weights: Mapping[Group, int]) -> dict[Group, Fraction]:
    """What each group that was checked and has a weight is worth, scaled to a hundred in all."""
    counted = {group: weights[group] for group in Group if group in shares and weights.get(group)}
    return {group: Fraction(100 * weight, sum(counted.values())) for group, weight in counted.items()}


def weighted_score(shares: Mapping[Group, Fraction], weights: Mapping[Group, int]) -> Fraction:
    """The weighted mean of the shares, out of a hundred."""
    return sum((points * shares[group] for group, points in points_by_group(shares, weights).items()), Fraction())


def round_to_tenths(value: Fraction, full: Fraction | int | None = None) -> Decimal:
    """Round to one decimal, halves up, but never up to full marks."""
    rounded = int(10 * value + Fraction(1, 2))
    if full is not None and value < full and rounded >= 10 * full:
        rounded -= 1
    return Decimal(rounded).scaleb(-1)
