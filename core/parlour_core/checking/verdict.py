"""What a check found, and the marks that follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Generic

from parlour_core.checking.exercise import Case, Comparison
from parlour_core.checking.faults import Fault, Group
from parlour_core.checking.plan import Plan
from parlour_core.checking.subject import Excerpt
from parlour_core.checking.submission import SiteEntry


@dataclass(frozen=True)
class Finding(Generic[Case]):
    """A fault, on the smallest case that shows it. A fault of the build, or of all runs together, has no case."""

    fault: Fault
    case: Case | None = None
    output: str = ""
    comparison: Comparison | None = None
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
    reasons: Sequence[str] = ()
    """For the marks that were lost."""
    site_entry: SiteEntry | None = None
    replay: Case | None = None
    is_final: bool = True
    """False while valgrind or make is still to run."""

    @property
    def points(self) -> dict[Group, Fraction]:
        """What each group that was checked is worth, scaled to a hundred in all."""
        weights = {group: self.plan.weights[group] for group in Group if group in self.shares}
        return {group: Fraction(100 * weight, sum(weights.values()) or 1) for group, weight in weights.items()}

    @property
    def score(self) -> Decimal:
        return tenths(sum((points * self.shares[group] for group, points in self.points.items()), Fraction()), 100)

    def weighted(self, weights: Mapping[Group, int]) -> "Verdict[Case]":
        return replace(self, plan=replace(self.plan, weights=weights))

    def percent(self, group: Group) -> Decimal | None:
        return tenths(100 * self.shares[group], 100) if group in self.shares else None


def tenths(value: Fraction, full: Fraction | int | None = None) -> Decimal:
    """To one decimal, halves up, but never up to full marks."""
    rounded = int(10 * value + Fraction(1, 2))
    if full is not None and value < full and rounded >= 10 * full:
        rounded -= 1
    return Decimal(rounded).scaleb(-1)
