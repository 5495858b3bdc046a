"""The shares of results, layout and memory that a program's cases earn, and how each came about."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from parlour_core.checking.exercise import Case
from parlour_core.checking.faults import Cause, Fault, Group
from parlour_core.checking.judging.outcome import share_of_results_lost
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

    def share_lost_to_faults(self, group: Group) -> Fraction:
        if group is Group.RESULTS:
            return share_of_results_lost(self.faults)
        return Fraction(1) if any(group in fault.groups for fault in self.faults) else Fraction(0)

    def earned(self, group: Group) -> Fraction:
        if group is not Group.RESULTS and not self.got_somewhere:
            return Fraction(0)
        return 1 - self.share_lost_to_faults(group)


class GroupShare(NamedTuple):
    earned: Fraction
    reason: str
    """For a student who would dispute it."""


def share_earned_in_group(
    group: Group, cases: Sequence[Case], records: Sequence[CaseRecord], plan: Plan[Case]
) -> GroupShare:
    """The share of a group's marks that the cases earn.

    The last cases may have no records. They were not tried, and earn nothing.
    """
    exercise, earned = plan.exercise, [record.earned(group) for record in records]
    reasons = [_describe_cases_passed(group, earned, records, exercise.case_count_text(len(cases)))]
    weights = [exercise.case_weight(case) or NO_WORK for case in cases]
    share = Fraction(sum(weight * each for weight, each in zip(weights, earned, strict=False)), sum(weights))
    worst = max((record.share_lost_to_faults(group) for record in records), default=Fraction())
    if exercise.makes_its_cases and plan.count and share > 1 - worst * LEAST_REACH:
        share = 1 - worst * LEAST_REACH
        reasons.append("a rare fault costs as much as one that shows one time in five")
    elif share and len(set(weights)) > 1:
        reasons.append(f"larger {exercise.case_nouns[1]} count for more")
    return GroupShare(share, "; ".join(reasons))


def _describe_cases_passed(
    group: Group, earned: Sequence[Fraction], records: Sequence[CaseRecord], all_cases: str
) -> str:
    whole, partly = earned.count(Fraction(1)), sum(0 < each < 1 for each in earned)
    idle = [] if group is Group.RESULTS else [record for record in records if not record.got_somewhere]
    is_unread = any(fault.cause is Cause.UNREADABLE for record in idle for fault in record.faults)
    why = "Parlour could read too little of the output" if is_unread else "the program did too little to be judged"
    if idle and whole + len(idle) == len(records):
        return f"in {len(idle):,} of {all_cases} {why}"
    count = f"{whole:,} of {all_cases} {_PASSING[group]}"
    if idle:
        return f"{count}, and in {len(idle):,} {why}"
    return f"{count}, and {partly:,} had part of them" if partly else count
