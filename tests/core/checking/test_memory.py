"""The real sanitizers and the real valgrind, on a linked list with each fault that students make."""

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.checker import check_with
from parlour_core.checking.exercise import Input
from parlour_core.checking.memory.stacks import function_name
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import verdict_report
from parlour_core.checking.submission import Submission
from parlour_core.formats.text import to_text
from support import linux_only
from support.programs import (
    PATIENCE,
    causes,
    line_of,
    needs_compiler,
    needs_valgrind,
    skip_without_sanitizers,
    toolchain,
)

LINKED = "cards/linked"


def at(comment, file="cards.cpp"):
    return f"{file}:{line_of(f'{LINKED}/{file}', comment)}"


def size(finding):
    return sum(map(len, finding.case))


@pytest.fixture
def linked(built):
    skip_without_sanitizers()
    return built(LINKED, CardsExercise())


@pytest.mark.parametrize(
    ("signature", "name"),
    [
        ("CardList::add(std::__cxx11::basic_string<char, std::char_traits<char> >) const", "CardList::add"),
        ("std::vector<int> (anonymous namespace)::split<char>(char)", "split"),
        ("Card::operator==(Card const&) const", "Card::operator=="),
        ("operator<<(std::ostream&, Card const&)", "operator<<"),
        ("List<Card>::~List()", "List::~List"),
        ("Card::name[abi:cxx11]() const", "Card::name"),
        ("main", "main"),
    ],
)
def test_a_function_is_named_without_its_types(signature, name):
    assert function_name(signature) == name


@needs_compiler
class TestSanitizers:
    @pytest.mark.parametrize("fault", ["", "reachable"])
    def test_a_right_program_passes_and_the_verdict_says_what_ran(self, linked, fault):
        verdict = linked.check(fault)
        assert (causes(verdict), verdict.score) == ([], 100)
        assert verdict.notes == [
            "Memory was checked by AddressSanitizer and LeakSanitizer on 12 deals. "
            "Uninitialised values were not checked: valgrind is not installed."
        ]

    @pytest.mark.parametrize(
        ("fault", "said"),
        [
            ("freed", f"Bad access: {at('freed')}, in CardList::remove: reads a node that {at('deleted')} deleted"),
            ("twice", f"Bad access: {at('twice')}, in CardList::remove: deletes again a node that {at('deleted')}"),
            ("leak", f"Leak: {at('allocated')}, in CardList::append: allocates memory that is never deleted"),
            ("overrun", f"Bad access: {at('overrun', 'main.cpp')}, in main: writes outside the variable card"),
            ("throw", f"Crash: {at('throw', 'main.cpp')}, in main: throws int, which nothing catches"),
            ("recursion", f"Crash: {at('recursion', 'main.cpp')}, in descend: overflows the stack"),
        ],
    )
    def test_each_fault_has_its_line_and_two_cards(self, linked, fault, said):
        finding = linked.check(fault, 6).findings[0]
        assert str(finding.fault).startswith(said)
        assert size(finding) == 2

    def test_the_source_is_shown_with_the_line_marked(self, linked):
        text = to_text(verdict_report(linked.check("freed", 3)))
        marked = [line for line in text.splitlines() if line.startswith(">")]
        assert marked[0].endswith("// freed") and marked[1].endswith("// deleted")
        assert "/usr/" not in text and "parlour-" not in text

    def test_a_bad_access_that_does_no_harm_costs_only_memory(self, linked):
        shares = linked.check("peek").shares
        assert (shares["results"], shares["layout"]) == (1, 1)
        assert shares["memory"] < 1

    def test_two_crashes_are_both_told_and_each_stays_at_its_line(self, linked):
        findings = linked.check("null-next,null-head", 30).findings
        # The second needs four cards in a hand; a smaller deal would crash too, but at the first.
        assert {finding.fault.places[0].short: size(finding) for finding in findings} == {
            at("null-head"): 0,
            at("null-next"): 5,
        }

    def test_a_trailing_space_on_every_line_loses_only_layout(self, linked):
        verdict = linked.check("space")
        assert (causes(verdict), verdict.score) == (["Trailing space"], 90)

    @pytest.mark.parametrize(
        ("fault", "cause", "cards"), [("tail", "Stopped early", 2), ("last-copy", "Wrong copy removed", 4)]
    )
    def test_mistakes_in_the_game(self, linked, fault, cause, cards):
        finding = next(each for each in linked.check(fault, 30).findings if each.fault.cause == cause)
        assert size(finding) == cards

    def test_a_sanitizer_that_fails_is_not_the_students_fault(self, linked, monkeypatch):
        from parlour_core.checking.memory import sanitizer

        settings = sanitizer.sanitizer_settings

        def broken(*arguments, **options):
            return {"ASAN_OPTIONS": settings(*arguments, **options)["ASAN_OPTIONS"] + ":suppressions=no-such-file"}

        monkeypatch.setattr(sanitizer, "sanitizer_settings", broken)
        verdict = linked.check("", 3)
        assert (causes(verdict), "memory" in verdict.shares) == ([], False)
        assert verdict.notes[-1].startswith("Memory was not checked")


@needs_compiler
@needs_valgrind
@linux_only
class TestValgrind:
    def test_an_uninitialised_value_comes_after_the_verdict_on_the_output(self, linked):
        early = []
        verdict = linked.check("unset", 3, valgrind=True, early=early.append)
        assert [(each.findings, each.is_final) for each in early] == [([], False)]
        assert [str(finding.fault) for finding in verdict.findings] == [
            f"Uninitialised value: {at('unset')}, in CardList::print: "
            f"uses a value that was never initialised, in memory that {at('allocated')} allocated"
        ]
        assert verdict.shares["memory"] < verdict.shares["results"] == 1

    def test_what_valgrind_saw_counts_even_if_the_run_is_then_stopped(self, linked):
        valgrind = linked.valgrind("peek,flood")
        (fault,) = valgrind.faults(Input({"alice.txt": "h 3\n", "bob.txt": "h 3\n"}))
        assert fault.cause == "Bad access"

    def test_a_fault_that_both_tools_find_is_told_once(self, linked):
        assert causes(linked.check("leak", 2, valgrind=True)) == ["Leak"]

    @pytest.mark.parametrize(
        ("fault", "said"),
        [
            ("reachable", None),
            ("freed", f"Bad access: {at('freed')}, in CardList::remove: reads a node that {at('deleted')} deleted"),
            ("null-head", f"Crash: {at('null-head')}, in CardList::print: reads through a null pointer (SIGSEGV)"),
        ],
    )
    def test_a_compiled_program_gets_valgrind(self, linked, monkeypatch, fault, said):
        monkeypatch.setenv("FAULT", fault)
        monkeypatch.setattr("parlour_core.checking.inspection._SHRINKING_RUNS", 0)
        plan = Plan(CardsExercise(), 1, PATIENCE)
        verdict = check_with(toolchain(valgrind=True), Submission.of([str(linked.plain)]), plan, lambda _: None)
        assert [str(finding.fault) for finding in verdict.findings] == ([said] if said else [])
        assert verdict.notes[-1].startswith("Memory was checked by valgrind on")
        assert "builds" not in verdict.shares


@needs_compiler
def test_with_no_memory_tool_the_group_drops_out(built):
    verdict = built("cards/arrays.cpp", CardsExercise(), sanitizers=False).check()
    assert (causes(verdict), verdict.score, verdict.percent("memory")) == ([], 100, None)
    assert verdict.notes == ["Memory was not checked: the sanitizers cannot run here, and valgrind is not installed."]


@needs_compiler
def test_a_program_for_the_sorted_rules_is_told_so(built):
    program = built("cards/sorted.cpp", CardsExercise())
    assert program.check(cases=20).notes[0].startswith("Its results would pass under the sorted rules")
    assert causes(program.check(cases=20, exercise=CardsExercise("sorted"))) == []
