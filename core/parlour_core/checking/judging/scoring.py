"""The shares of results, layout and memory that a program's cases earn, and how each came about."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from parlour_core.checking.exercise import Case
from parlour_core.checking.faults import Fault, Group
from parlour_core.checking.judging.outcome import results_lost
from parlour_core.checking.plan import Plan

LEAST_REACH = Fraction(1, 5)
"""Among Parlour's own cases, a fault costs at least what it would if it showed in this share of them."""
NO_WORK = Fraction(1, 4)
"""How much a case counts if doing nothing is right in it."""

_PASSING = {Group.RESULTS: "had the right results", Group.LAYOUT: "had the right layout", Group.MEMORY: "ran clean"}


@dataclass
class CaseRecord:
    """All that the marks need of one case."""

    faults: list[Fault]
    got_somewhere: bool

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


def share_of(group: Group, cases: Sequence[Case], records: Sequence[CaseRecord], plan: Plan[Case]) -> Share:
    """The last cases may have no records. They were not tried, and earn nothing."""
    exercise, earned = plan.exercise, [record.earned(group) for record in records]
    reasons = [f"{earned.count(Fraction(1)):,} of {exercise.count(len(cases))} {_PASSING[group]}"]
    if partly := sum(0 < each < 1 for each in earned):
        reasons[0] += f", and {partly:,} had part of them"
    if group is not Group.RESULTS and (idle := sum(not record.got_somewhere for record in records)):
        reasons.append(f"in {idle:,} the program did none of the work, so there was nothing to judge")

    weights = [exercise.work(case) or NO_WORK for case in cases]
    share = Fraction(sum(weight * each for weight, each in zip(weights, earned, strict=False)), sum(weights))
    worst = max((record.lost_to_faults(group) for record in records), default=Fraction())
    if exercise.makes_its_cases and plan.count and share > 1 - worst * LEAST_REACH:
        share = 1 - worst * LEAST_REACH
        reasons.append("a fault that shows so seldom counts as if it showed in one in five")
    elif share and len(set(weights)) > 1:
        reasons.append("each counts by how much there is to do in it")
    return Share(share, "; ".join(reasons))
