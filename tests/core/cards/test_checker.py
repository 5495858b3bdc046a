import sys
from itertools import product

import pytest

from parlour_core.cards.checker import Checker
from parlour_core.cards.deals import deal_from, trial_deals
from parlour_core.cards.difference import Cause, judge
from parlour_core.cards.game import Rules
from parlour_core.cards.program import Program, Run
from parlour_core.cards.report import expected_output
from parlour_core.errors import Cancelled
from support import STUDENT, cli, eventually, is_running, linux_only, posix_only, student


def check(fault, deals=300, timeout=30, progress=lambda *_: None, arguments=()):
    return Checker(Program([*student(fault), *arguments], timeout), Rules.LIST, deals, progress).check()


def test_a_right_program_passes():
    run = cli("check", "--timeout", 30, "--", *student("none"))
    assert (run.returncode, run.stdout) == (0, b"Passed all 300 deals.\n")


@pytest.mark.parametrize(
    ("fault", "cause", "cards"),
    [
        pytest.param("empty-hand", Cause.CRASH, 0, marks=posix_only),
        pytest.param("all-match", Cause.CRASH, 2, marks=posix_only),
        pytest.param("crlf", Cause.LINE_ENDS, 0, marks=posix_only),
        ("tail", Cause.WRONG_PICK, 2),
        ("every-copy", Cause.WRONG_CARDS, 3),
        ("cursor", Cause.WRONG_PICK, 6),
        ("space", Cause.TRAILING_SPACE, 0),
        ("blank-line", Cause.MISSING_BLANK_LINE, 0),
        ("status", Cause.STATUS, 0),
        ("flood", Cause.FLOOD, 0),
    ],
)
def test_students_faults_are_named_on_the_smallest_deal(fault, cause, cards):
    failure = check(fault).failure
    assert (failure.cause, sum(map(len, failure.deal))) == (cause, cards)


def test_an_endless_loop_times_out():
    failure = check("loop", deals=30, timeout=1).failure
    assert failure.cause is Cause.TIME_OUT
    assert sorted(map(len, failure.deal)) in ([1, 4], [2, 5])


@linux_only
def test_cancelling_ends_the_program_and_its_children(write):
    numbers = write("pids", "")

    def cancel_once_forked(*_):
        if len(numbers.read_text().split()) == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        check("hang", progress=cancel_once_forked, arguments=[str(numbers)])
    eventually(lambda: not any(map(is_running, numbers.read_text().split())), seconds=10)


@pytest.mark.parametrize("rules", Rules)
def test_the_trial_deals(rules):
    deals = trial_deals(300, rules)
    assert len(deals) == 300
    assert deals == trial_deals(300, rules)
    has_empty_hand = [not all(deal) for deal in deals]
    assert has_empty_hand == sorted(has_empty_hand)
    three = {card for deal in deals[:9] for hand in deal for card in hand}
    hands = [h for size in range(3) for h in product(three, repeat=size) if rules is Rules.LIST or len(set(h)) == size]
    assert len(three) == 3
    assert set(product(hands, repeat=2)) <= set(deals)
    tens = {card.value for deal in deals for hand in deal for card in hand if card.face == "10"}
    assert tens == {"0" if rules is Rules.LIST else "10"}


def test_the_diff_shows_white_space_and_the_first_wrong_turn():
    deal = deal_from(1, 52)
    lines = expected_output(deal, Rules.LIST).splitlines(keepends=True)
    spaced = judge(deal, Rules.LIST, Run("".join(lines).replace("Bob's cards:", "Bob's cards: ").encode()))
    assert spaced.diff()[-2:] == ["- Bob's·cards:↵", "+ Bob's·cards:·↵"]
    assert judge(deal, Rules.LIST, Run("".join(lines[:4] + lines[5:]).encode())).turn == 5


def test_a_failure_is_saved_and_exits_with_1(tmp_path):
    program = [sys.executable, STUDENT.name, "tail"]
    run = cli("check", "--save", tmp_path / "out", "--", *program, cwd=STUDENT.parent)
    saved = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    card = saved["alice.txt"]
    assert (run.returncode, run.stdout.split(b":")[0]) == (1, b"Wrong pick")
    assert saved == {
        "alice.txt": card,
        "bob.txt": card,
        "expected.txt": f"Alice picked matching card {card}\nAlice's cards:\n\nBob's cards:\n",
        "actual.txt": f"\nAlice's cards:\n{card}\nBob's cards:\n{card}",
    }


def test_a_program_that_cannot_start_is_an_error_and_no_failed_deal(write):
    for program in ("no-such-program", write("game.cpp", "int main() {}")):
        run = cli("check", "--", program)
        assert (run.returncode, run.stdout) == (2, b"")
        assert b"cannot be started" in run.stderr


@posix_only
def test_marking_a_class(write, tmp_path):
    for fault in ("none", "space"):
        write(fault, f'#!/bin/sh\nexec {" ".join(map(repr, student(fault)))} "$@"\n').chmod(0o755)
    cli(
        "mark",
        "--deals",
        12,
        "--timeout",
        30,
        "--output",
        "marks.csv",
        "none",
        "space",
        "lost",
        cwd=tmp_path,
        check=True,
    )
    right, wrong, lost = (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()[1:]
    assert right == "none,12,12,,,"
    assert wrong.startswith("space,0,12,Trailing space")
    assert "cannot be started" in lost
    assert {path.name for path in tmp_path.iterdir()} == {"marks.csv", "none", "space"}
