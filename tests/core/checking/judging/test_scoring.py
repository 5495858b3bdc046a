"""The shares that cases earn, against sums worked from the manual's rules."""

from fractions import Fraction

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.faults import LAYOUT, Cause, Fault, Group
from parlour_core.checking.judging.scoring import CaseRecord, share_earned_in_group
from parlour_core.checking.plan import Plan
from support.programs import deal_of

WRONG, HALF_WRONG = Fault(Cause.UNREADABLE, ""), Fault(Cause.ERRATIC, "", cost=Fraction(1, 2))
NO_PICK, ONE_PICK, THREE_PICKS = (
    deal_of("c a", "c 2"),
    deal_of("c a", "c a, c a"),
    deal_of("c a, c a, c 2", "c 2, c a, c a"),
)


def tried(deal, *faults, got_somewhere=True):
    return [(deal, CaseRecord([*faults], got_somewhere))]


def percents(trials, untried=(), count=300):
    deals, records = zip(*trials, strict=True)
    plan = Plan(CardsExercise(), count, own_cases=deals)
    groups = (Group.RESULTS, Group.LAYOUT, Group.MEMORY)
    return [100 * share_earned_in_group(group, [*deals, *untried], records, plan).earned for group in groups]


@pytest.mark.parametrize(
    ("trials", "expected"),
    [
        (tried(ONE_PICK) + tried(NO_PICK), [100, 100, 100]),
        (tried(ONE_PICK) + tried(THREE_PICKS, WRONG), [25, 100, 100]),
        (tried(ONE_PICK, WRONG, got_somewhere=False) + tried(NO_PICK), [20, 20, 20]),
        (tried(ONE_PICK, HALF_WRONG, HALF_WRONG), [50, 100, 100]),
        (tried(ONE_PICK, HALF_WRONG, WRONG), [0, 100, 100]),
        (tried(ONE_PICK, Fault(Cause.STATUS, "", LAYOUT)), [100, 0, 100]),
        (tried(ONE_PICK, WRONG) + tried(ONE_PICK) * 99, [80, 100, 100]),
        (tried(NO_PICK, HALF_WRONG) + tried(ONE_PICK) * 99, [90, 100, 100]),
    ],
)
def test_shares(trials, expected):
    assert percents(trials) == expected


def test_a_case_that_was_not_tried_earns_nothing():
    assert percents(tried(ONE_PICK), untried=[THREE_PICKS]) == [25, 25, 25]


def test_a_rare_fault_in_a_markers_own_cases_counts_just_as_it_is():
    assert percents(tried(ONE_PICK, WRONG) + tried(ONE_PICK) * 99, count=0) == [99, 100, 100]


@pytest.mark.parametrize(("fault", "said"), [(WRONG, "Parlour could read too little"), (HALF_WRONG, "did too little")])
def test_output_that_cannot_be_read_is_not_called_idle(fault, said):
    records = [CaseRecord([fault], got_somewhere=False)]
    assert said in share_earned_in_group(Group.MEMORY, [ONE_PICK], records, Plan(CardsExercise())).reason
