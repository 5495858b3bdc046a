"""The real sanitizers and the real valgrind, on a linked list with each fault that students make."""

from dataclasses import replace

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.checker import check_with
from parlour_core.checking.exercise import Input
from parlour_core.checking.memory.stacks import function_name
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import feedback_report
from parlour_core.checking.subject import NO_VALGRIND
from parlour_core.checking.submission import Submission
from parlour_core.formats.text import to_text
from support import linux_only
from support.programs import (
    PATIENCE,
    Built,
    causes,
    deal_of,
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


STRINGS = "cards/strings.cpp"
PAIR = deal_of("c a", "c a")
READS_A_DELETED_STRING = (
    f"Bad access: strings.cpp:{line_of(STRINGS, 'compared')}, in find: "
    f"reads a node that strings.cpp:{line_of(STRINGS, 'deleted')} deleted"
)


@needs_compiler
class TestSanitizers:
    @pytest.mark.parametrize("fault", ["", "reachable"])
    def test_a_right_program_passes_and_the_verdict_says_what_ran(self, linked, fault):
        verdict = linked.check(fault)
        assert (causes(verdict), verdict.score) == ([], 100)
        assert verdict.notes == [
            "Memory was checked by AddressSanitizer and LeakSanitizer on 12 deals. "
            f"Uninitialised values were not checked: {NO_VALGRIND}."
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
        text = to_text(feedback_report(linked.check("freed", 3), "Ada"))
        marked = [line for line in text.splitlines() if line.startswith(">")]
        assert marked[0].endswith("// freed") and marked[1].endswith("// deleted")
        assert "/usr/" not in text and "parlour-" not in text

    def test_a_bad_access_that_does_no_harm_costs_only_memory(self, linked):
        shares = linked.check("peek").shares
        assert (shares["results"], shares["layout"]) == (1, 1)
        assert shares["memory"] < 1

    def test_what_follows_a_bad_access_is_no_second_fault(self, linked):
        (finding,) = linked.check("peek,flood", 1).findings
        assert (finding.fault.cause, finding.fault.is_fatal) == ("Bad access", True)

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

    def test_picks_that_only_happen_to_fit_the_wrong_copy_are_no_second_fault(self, linked):
        verdict = linked.check("only-alice", 1, own_cases=[deal_of("s 7, s 7, h 6", "s 7, h 6, s 7")])
        assert causes(verdict) == ["Wrong copy removed"]
        deals = [deal_of("s 7, s 7, h 6", "s 7, h 6, s 7"), deal_of("d 7, s 2, h 5", "h 5, s 2, d 7")]
        assert causes(linked.check("only-alice", 1, own_cases=deals)) == ["Wrong card picked"]

    @pytest.mark.parametrize(("fault", "hint"), [("leak", "removing a card"), ("no-destructor", "the destructor")])
    def test_a_leak_says_where_to_look(self, linked, fault, hint):
        (finding,) = linked.check(fault, 6).findings
        assert hint in finding.fault.detail

    def test_a_deleted_node_is_seen_inside_a_string(self, built):
        program = built(STRINGS, CardsExercise())
        assert causes(program.check(cases=6)) == []
        assert [str(finding.fault) for finding in program.check("stays-linked", 1, own_cases=[PAIR]).findings] == [
            READS_A_DELETED_STRING
        ]

    def test_each_mark_that_is_lost_has_its_reason(self, linked):
        deals = [PAIR, deal_of("c a", "d 7"), deal_of("c a, d 7", "d 7")]
        verdict = linked.check("throw", 1, own_cases=deals)
        text = to_text(feedback_report(verdict, "ada"))
        assert "Results: 1 of 4 deals had the right results." in text and "every group: 3 deals here." in text
        assert linked.check("", 1).reasons == []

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

    def test_a_crash_gives_way_to_the_bad_access_that_led_to_it(self, tmp_path, monkeypatch):
        blind = replace(toolchain().compiler, watched_strings=b"!<arch>\n")  # an empty library
        monkeypatch.setattr("support.programs._compiler", lambda: blind)
        early, program = [], Built(STRINGS, CardsExercise(), tmp_path.resolve())
        verdict = program.check("stays-linked", 1, own_cases=[PAIR], valgrind=True, early=early.append)
        assert "Crash" in causes(early[0])
        assert "Crash" not in causes(verdict)
        assert READS_A_DELETED_STRING in [str(finding.fault) for finding in verdict.findings]

    def test_a_crash_costs_memory_only_its_own_share(self, linked):
        deals = [deal_of("c a", "d 7")] * 8 + [PAIR]
        verdict = linked.check("throw", 1, own_cases=deals, valgrind=True)
        assert (causes(verdict), verdict.percent("memory")) == (["Crash"], 80)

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
    assert verdict.notes == [f"Memory was not checked: the sanitizers cannot run here, and {NO_VALGRIND}."]


@needs_compiler
def test_a_program_for_the_sorted_rules_is_told_so(built):
    program = built("cards/sorted.cpp", CardsExercise())
    assert program.check(cases=20).notes[0].startswith("Its results would pass under the sorted rules")
    assert causes(program.check(cases=20, exercise=CardsExercise("sorted"))) == []
