"""The memory of a compiled program that the user names: under valgrind, or the sanitizer that it was built with."""

import subprocess

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.checker import check_with_toolchain
from parlour_core.checking.memory.stacks import function_name
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import Runner
from parlour_core.checking.submission import Submission
from support import linux_only
from support.programs import PATIENCE, PROGRAMS, deal_of, line_of, needs_gcc, needs_valgrind

LINKED = "cards/linked"


def at(comment):
    return f"cards.cpp:{line_of(f'{LINKED}/cards.cpp', comment)}"


READS_DELETED = f"Bad access: {at('freed')}, in CardList::remove: reads a node that {at('deleted')} deleted"
READS_NULL = f"Crash: {at('null-head')}, in CardList::print: reads through a null pointer"


def compiled(folder, *flags):
    sources = (PROGRAMS / LINKED).glob("*.cpp")
    subprocess.run(
        ["g++", "-gdwarf-4", "-no-pie", *flags, f"-I{PROGRAMS}", *sources, "-o", folder / "game"], check=True
    )
    return folder / "game"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="module")
def sanitized(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("sanitized"), "-fsanitize=address")


@pytest.fixture
def checked(monkeypatch):
    monkeypatch.setattr("parlour_core.checking.judging.inspection._SHRINKING_RUNS", 0)

    def checked(program, fault):
        monkeypatch.setenv("FAULT", fault)
        plan = Plan(CardsExercise(), 0, PATIENCE, own_cases=[deal_of("c a, d 7", "c a")])
        return check_with_toolchain(
            Toolchain(Runner(lambda *_: None)), Submission.of([str(program)]), plan, lambda _: None
        )

    return checked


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


@linux_only
@needs_gcc
@needs_valgrind
@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("", []),
        ("freed", [READS_DELETED]),
        ("null-head", [READS_NULL]),
        ("unset", [f"Uninitialised value: {at('unset')}, in CardList::print: uses a value that was never initialised"]),
    ],
)
def test_a_plain_program_gets_valgrind(checked, plain, fault, said):
    verdict = checked(plain, fault)
    assert [str(finding.fault).partition(", in memory")[0] for finding in verdict.findings] == said
    assert verdict.notes[-1].startswith("Memory was checked by valgrind on")
    assert "builds" not in verdict.shares


@linux_only
@needs_gcc
@pytest.mark.parametrize(("fault", "said"), [("", []), ("freed", [READS_DELETED]), ("null-head", [READS_NULL])])
def test_a_sanitized_program_reports_for_itself(checked, sanitized, fault, said):
    verdict = checked(sanitized, fault)
    assert [str(finding.fault).removesuffix("; the program crashes") for finding in verdict.findings] == said
    assert verdict.notes[-1].startswith("Memory was checked by AddressSanitizer")
