"""The shares of results, layout and memory that a program's cases earn, and how each came about."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from parlour_core.checking.exercise import AnyExercise
from parlour_core.checking.faults import Fault, Group
from parlour_core.checking.judging.outcome import results_lost

LEAST_REACH = Fraction(1, 5)
"""Among Parlour's own cases, a fault costs at least what it would if it showed in this share of them."""
IDLE_WORTH = Fraction(1, 4)
"""The worth of a case in which doing nothing is right, for a program that seldom does anything."""

_PASSING = {Group.RESULTS: "had the right results", Group.LAYOUT: "had the right layout", Group.MEMORY: "ran clean"}


@dataclass
class CaseRecord:
    """All that the marks need of one case."""

    faults: list[Fault]
    got_somewhere: bool
    is_trivial: bool

    def lost_to_faults(self, group: Group) -> Fraction:
        if group is Group.RESULTS:
            return results_lost(self.faults)
        return Fraction(1) if any(group in fault.groups for fault in self.faults) else Fraction(0)

    def earned(self, group: Group) -> Fraction:
        if group is not Group.RESULTS and not self.got_somewhere:
            return Fraction(0)
        return 1 - self.lost_to_faults(group)


class Share(NamedTuple):
    earned: Fraction
    reason: str
    """For a student who would dispute it."""


def share_of(group: Group, records: Sequence[CaseRecord], cases: int, exercise: AnyExercise, *, are_own: bool) -> Share:
    """A case that has no record was not tried, and earns nothing. `are_own` says that a marker chose them all."""
    earned = [record.earned(group) for record in records]
    reasons = [f"{earned.count(Fraction(1)):,} of {exercise.count(cases)} {_PASSING[group]}"]
    if partly := sum(0 < each < 1 for each in earned):
        reasons[0] += f", and {partly:,} had part of them"
    if group is not Group.RESULTS and (idle := sum(not record.got_somewhere for record in records)):
        reasons.append(f"in {idle:,} the program did none of the work, so there was nothing to judge")

    total = sum(earned, Fraction())
    of_trivial = sum((each for each, record in zip(earned, records, strict=True) if record.is_trivial), Fraction())
    if of_trivial and _is_idle(records):
        total -= of_trivial * (1 - IDLE_WORTH)
        reasons.append("those in which doing nothing is right count a quarter, since it did little in the others")

    share = total / cases
    worst = max((record.lost_to_faults(group) for record in records), default=Fraction())
    if exercise.makes_its_cases and not are_own and share > 1 - worst * LEAST_REACH:
        share = 1 - worst * LEAST_REACH
        reasons.append("a fault that shows so seldom counts as if it showed in one in five")
    return Share(share, "; ".join(reasons))


def _is_idle(records: Sequence[CaseRecord]) -> bool:
    """Whether a program got somewhere in fewer than half of the cases that have work to do."""
    with_work = [record for record in records if not record.is_trivial]
    return 2 * sum(record.got_somewhere for record in with_work) < len(with_work)
