"""Which groups each way of ending costs, with no program run."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.exercise import Printed
from parlour_core.checking.faults import MEMORY, Cause, Fault
from parlour_core.checking.judging.outcome import outcome_of
from support.programs import deal_of

CARDS, DEAL = CardsExercise(), deal_of("c a, h 3, d 7", "d 7, c a, s 2")
RIGHT = CARDS.expected(DEAL)
FIRST_PICK = "Alice picked matching card c a\n"
CRASH, TIME_OUT, FLOOD = (Fault(cause, "it ended") for cause in (Cause.CRASH, Cause.TIME_OUT, Cause.FLOOD))
STATUS = Fault(Cause.STATUS, "it ended", identity=1)
ACCESS, LEAK = Fault(Cause.BAD_ACCESS, "it reads a deleted node"), Fault(Cause.LEAK, "it leaks")


def costs(text, ending=None, memory=(), missing=(), exercise=CARDS):
    seen = SimpleNamespace(
        printed=Printed(text),
        errors="",
        ending=ending,
        memory_faults=memory,
        memory_checked=True,
        missing_files=missing,
    )
    faults = outcome_of(exercise, DEAL, seen, renamed=["alice.txt"]).faults
    return {str(fault.cause): " ".join(sorted(fault.groups)) for fault in faults}


@pytest.mark.parametrize(
    ("text", "ending", "memory", "expected"),
    [
        (RIGHT, None, [], {}),
        (RIGHT, STATUS, [], {"Non-zero exit": "layout"}),
        (RIGHT, STATUS, [ACCESS], {"Non-zero exit": "layout", "Bad access": "memory"}),
        (RIGHT, TIME_OUT, [], {"Time-out": "layout"}),
        (RIGHT, CRASH, [LEAK], {"Crash": "layout", "Leak": "memory"}),
        (RIGHT, CRASH, [ACCESS], {"Bad access": "memory"}),
        (RIGHT, replace(CRASH, groups=MEMORY), [], {"Crash": "memory"}),
        (FIRST_PICK, CRASH, [ACCESS], {"Bad access": "memory results"}),
        (FIRST_PICK, CRASH, [], {"Crash": "layout results"}),
        (FIRST_PICK * 99, FLOOD, [], {"Endless output": "layout results"}),
        ("", CRASH, [ACCESS], {"Bad access": "memory results"}),
        ("Usage: game FILE\n", STATUS, [], {"Non-zero exit": "layout results"}),
        ("", None, [], {"No output": "results"}),
        (
            RIGHT.replace("Bob picked", "Alice picked"),
            CRASH,
            [ACCESS],
            {"Bad access": "memory", "Wrong player": "results"},
        ),
        ("Hello\n" + RIGHT, CRASH, [ACCESS], {"Bad access": "memory", "Extra line": "layout"}),
    ],
)
def test_each_fault_is_told_once_and_costs_only_what_it_spoils(text, ending, memory, expected):
    assert costs(text, ending, memory) == expected


def test_a_file_that_is_not_there_explains_only_what_it_can():
    assert costs("", CRASH, [ACCESS], missing=["cards.txt"]) == {"Missing file": "results"}
    assert costs(FIRST_PICK, missing=["alice.txt"]) == {"Missing file": "results"}
    assert costs(FIRST_PICK, missing=["log.txt"]) == {"Stopped early": "results"}
    assert costs(RIGHT, missing=["alice.txt"]) == {}


def test_an_exercise_may_expect_another_status():
    exercise = CardsExercise()
    exercise.expected_status = lambda _: 1
    assert costs(RIGHT, STATUS, exercise=exercise) == {}
    assert costs(RIGHT, exercise=exercise) == {"Exit status": "layout"}
