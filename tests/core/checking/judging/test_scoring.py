"""The shares that cases earn, against sums worked from the manual's rules."""

from fractions import Fraction

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.faults import LAYOUT, Cause, Fault, Group
from parlour_core.checking.judging.scoring import CaseRecord, share_of

WRONG, HALF_WRONG = Fault(Cause.UNREADABLE, ""), Fault(Cause.ERRATIC, "", cost=Fraction(1, 2))
RIGHT = CaseRecord([], got_somewhere=True, is_trivial=False)
TRIVIAL = CaseRecord([], got_somewhere=True, is_trivial=True)
IDLE = CaseRecord([WRONG], got_somewhere=False, is_trivial=False)


def failing(*faults):
    return CaseRecord([*faults], got_somewhere=True, is_trivial=False)


def percents(records, *, are_own=False):
    groups = (Group.RESULTS, Group.LAYOUT, Group.MEMORY)
    return [100 * share_of(group, records, 100, CardsExercise(), are_own=are_own).earned for group in groups]


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([RIGHT] * 60 + [TRIVIAL] * 40, [100, 100, 100]),
        ([failing(WRONG)] * 60 + [TRIVIAL] * 40, [40, 100, 100]),
        ([IDLE] * 60 + [TRIVIAL] * 40, [10, 10, 10]),
        ([IDLE] * 30 + [RIGHT] * 30 + [TRIVIAL] * 40, [70, 70, 70]),
        ([failing(HALF_WRONG, HALF_WRONG)] * 100, [50, 100, 100]),
        ([failing(HALF_WRONG, WRONG)] * 100, [0, 100, 100]),
        ([failing(Fault(Cause.STATUS, "", LAYOUT))] * 100, [100, 0, 100]),
        ([failing(WRONG)] + [RIGHT] * 99, [80, 100, 100]),
        ([failing(HALF_WRONG)] + [RIGHT] * 99, [90, 100, 100]),
        ([RIGHT] * 50, [50, 50, 50]),
    ],
)
def test_shares(records, expected):
    assert percents(records) == expected


def test_a_markers_own_cases_count_just_as_they_are():
    assert percents([failing(WRONG)] + [RIGHT] * 99, are_own=True) == [99, 100, 100]
