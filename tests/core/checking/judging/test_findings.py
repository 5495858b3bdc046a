"""Each fault of a linked list is told once, with its line and its smallest deal."""

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.reports import feedback_report
from parlour_core.formats.text import to_text
from support.programs import causes, deal_of, line_of

LINKED = "cards/linked"


def at(comment, file="cards.cpp"):
    return f"{file}:{line_of(f'{LINKED}/{file}', comment)}"


def size(finding):
    return sum(map(len, finding.case))


@pytest.fixture
def linked(built):
    return built(LINKED, CardsExercise())


def test_a_right_program_passes_and_the_verdict_says_what_was_checked(linked):
    verdict = linked.check()
    assert (causes(verdict), verdict.notes) == ([], ["Memory was checked on 12 deals."])


@pytest.mark.parametrize(
    ("fault", "place"),
    [
        ("freed", at("freed")),
        ("twice", at("twice")),
        ("leak", at("allocated")),
        ("throw", at("throw", "main.cpp")),
        ("recursion", at("recursion", "main.cpp")),
    ],
)
def test_each_fault_has_its_line_and_two_cards(linked, fault, place):
    finding = linked.check(fault, 6).findings[0]
    assert (finding.fault.places[0].short, size(finding)) == (place, 2)


def test_the_source_is_shown_with_the_line_marked(linked):
    text = to_text(feedback_report(linked.check("freed", 3), "Ada"))
    marked = [line for line in text.splitlines() if line.startswith(">")]
    assert marked[0].endswith("// freed") and marked[1].endswith("// deleted")
    assert "may crash" in text and "parlour-" not in text


def test_two_crashes_are_both_told_and_each_stays_at_its_line(linked):
    findings = linked.check("null-next,null-head", 30).findings
    # The second needs four cards in a hand; a smaller deal would crash too, but at the first.
    sizes = {finding.fault.places[0].short: size(finding) for finding in findings}
    assert sizes == {at("null-head"): 0, at("null-next"): 5}


@pytest.mark.parametrize(
    ("fault", "cause", "cards"), [("tail", "Stopped early", 2), ("last-copy", "Wrong copy removed", 4)]
)
def test_mistakes_in_the_game(linked, fault, cause, cards):
    finding = next(each for each in linked.check(fault, 30).findings if each.fault.cause == cause)
    assert size(finding) == cards


def test_picks_that_only_happen_to_fit_the_wrong_copy_are_no_second_fault(linked):
    deals = [deal_of("s 7, s 7, h 6", "s 7, h 6, s 7"), deal_of("d 7, s 2, h 5", "h 5, s 2, d 7")]
    assert causes(linked.check("only-alice", 0, own_cases=deals[:1])) == ["Wrong copy removed"]
    assert causes(linked.check("only-alice", 0, own_cases=deals)) == ["Wrong card picked"]


@pytest.mark.parametrize(("fault", "hint"), [("leak", "removing a card"), ("no-destructor", "a destructor")])
def test_a_leak_says_where_to_look(linked, fault, hint):
    (finding,) = linked.check(fault, 6).findings
    assert hint in finding.fault.detail


def test_a_wrong_game_ranks_below_a_leak_and_a_leak_below_a_space(linked):
    space, leak, wrong_game = (linked.check(fault, 300).score for fault in ("space", "leak", "only-alice"))
    assert space > leak > wrong_game


def test_each_mark_that_is_lost_has_its_reason(linked):
    verdict = linked.check("throw", 0, own_cases=[deal_of("c a, h 2", "c a"), deal_of("c a", "d 7")])
    assert "Results: 1 of 2 deals had the right results" in to_text(feedback_report(verdict, "Ada"))
    assert set(verdict.reasons) == {group for group, share in verdict.shares.items() if share < 1}


def test_a_program_for_the_sorted_rules_is_told_so(built):
    program = built("cards/sorted.cpp", CardsExercise())
    assert program.check(cases=20).notes[0].startswith("Its results would pass under the sorted rules")
    assert causes(program.check(cases=20, exercise=CardsExercise("sorted"))) == []
