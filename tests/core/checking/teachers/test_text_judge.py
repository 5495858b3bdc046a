"""An output held to the expected one by its words and numbers."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.checking.faults import LAYOUT, RESULTS
from parlour_core.checking.teachers.judge import Vocabulary, judge_text


def causes(expected, printed, tolerance="0"):
    return [str(fault.cause) for fault in judge_text(expected, printed, Decimal(tolerance))]


@pytest.mark.parametrize(
    ("expected", "printed", "cause"),
    [
        ("Total: 5\n", "Total:5\n", "Spacing"),
        ("Total: 5\n", "TOTAL: 5\n", "Spelling"),
        ("Total: 5\n", "Total 5.\n", "Spelling"),
        ("Total: 5\n", "total = 5\n", "Spelling"),
        ("[1, 2] $3 4%\n", "1 2 3 4\n", "Spelling"),
        ("Total: 2.5\n", "Total: 2.50\n", "Spelling"),
        ("1e+06\n", "1000000\n", "Spelling"),
        ("0.00\n", "-0.00\n", "Spelling"),
        ("Zoë\n", "ZOE\u0308\n", "Spelling"),
        ("3 - 5\n", "3-5\n", "Spacing"),
        ("a\n-----\nb\n", "a\n=======\nb\n", "Spelling"),
        ("Total: 5\n", "Total: 5 \n", "Trailing space"),
        ("1 2 \n", "1 2\n", "Trailing space"),
        ("a\nb\n", "a\n\nb\n", "Extra blank line"),
        ("a\n", "a\n\n", "Extra blank line"),
        ("a\n\nb\n", "a\nb\n", "Missing blank line"),
        ("a\n\n", "a\n", "Missing blank line"),
        ("a\nb\n", "a b\n", "Line ends"),
        ("a\n", "a", "Line ends"),
        ("a\n", "a\r\n", "Line ends"),
        ("a\n", "\x1b[31ma\x1b[0m\n", "Spelling"),
    ],
)
def test_the_same_words_and_numbers_cost_only_layout(expected, printed, cause):
    assert [(fault.cause, fault.groups) for fault in judge_text(expected, printed)] == [(cause, LAYOUT)]


@pytest.mark.parametrize(
    ("expected", "printed", "mistake"),
    [
        ("Total: 5\n", "Total: 6\n", "Wrong number"),
        ("Total: 5\n", "Total: -5\n", "Wrong number"),
        ("1 23\n", "12 3\n", "Wrong number"),
        ("0.5\n", "5\n", "Wrong number"),
        (".5\n", "5\n", "Wrong number"),
        ("123456789012345678901234567890123\n", "123456789012345678901234567890124\n", "Wrong number"),
        ("yes\n", "no\n", "Wrong text"),
        ("a b\n", "b a\n", "Wrong text"),
        ("2 < 3\n", "2 > 3\n", "Wrong text"),
        ("2 <= 3\n", "2 < 3\n", "Wrong text"),
        ("2 = 3\n", "2 < 3\n", "Wrong text"),
        ("(())\n", "()()\n", "Wrong text"),
        ("Total: 5\n", "total: 6\n", "Wrong number"),
        ("3 4 +\n", "3 4 *\n", "Wrong text"),
        ("#..\n", ".#.\n", "Wrong text"),
        ("1.5\n", "nan\n", "Wrong text"),
        ("*\n**\n", "*\n*\n", "Stopped early"),
        ("a\n", "a\nPress a key\n", "Went on too long"),
        ("", "hello\n", "Went on too long"),
    ],
)
def test_anything_else_is_a_wrong_result(expected, printed, mistake):
    assert [(fault.cause, fault.groups) for fault in judge_text(expected, printed)] == [(mistake, RESULTS)]


def test_a_wrong_result_names_its_line_and_a_layout_fault_before_it_is_told_too():
    wrong, of_layout = judge_text("Top: 4\nSize: 2\n", "top: 4\nSize: 3\n")
    assert (wrong.detail, of_layout.groups) == ('line 2 of the output should have "2", not "3"', LAYOUT)


def test_a_number_may_be_off_by_exactly_the_tolerance_and_that_is_no_fault():
    assert causes("x 0.3\n", "x 0.301\n", "0.001") == causes("x 0.0005\n", "x -0.0005\n", "0.001") == []
    assert causes("x 0.3\n", "x 0.3011\n", "0.001") == ["Wrong number"]
    assert causes("x 0.3\n", "x  0.301\n", "0.001") == ["Spacing"]


def test_an_expected_text_saved_without_its_last_line_end_takes_either():
    assert causes("Total: 5", "Total: 5\n") == causes("Total: 5", "Total: 5") == []


_WORDS = st.lists(st.sampled_from(["pop", "Top", "7", "-2", "3.5", "*", "é"]), min_size=1, max_size=8)


@given(_WORDS, _WORDS, st.sampled_from([" ", "  ", "\n", "\t", " \n\n"]))
def test_results_are_right_just_when_the_words_are(words, others, gap):
    for printed in (words, others):
        faults = judge_text(" ".join(words) + "\n", gap.join(printed).upper() + "\n")
        assert any(fault.groups == RESULTS for fault in faults) == (printed != words)


def test_only_an_attempt_gets_somewhere():
    vocabulary = Vocabulary(["Enter a size: Area 4\n", "Enter a size: No area\n"])
    outputs = ["Enter a size: ", "Hello, world\n", "Enter a size: Area 5\n", "9\n"]
    assert list(map(vocabulary.looks_like_an_attempt, outputs)) == [False, False, True, True]
