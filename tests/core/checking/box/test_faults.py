"""Each kind of fault is found, with its line. The lines are those that the comments in faults.cpp mark."""

import re

import pytest

from parlour_core.bowling.exercise import BowlingExercise
from parlour_core.checking.box.engine.pool import _Process
from parlour_core.checking.exercise import Input, RandUse
from parlour_core.errors import InputError
from support.box import prepared
from support.programs import PROGRAMS, line_of

SOURCE = "box/faults.cpp"


@pytest.fixture(scope="module")
def exercise():
    return BowlingExercise()


@pytest.fixture(scope="module")
def subject(tmp_path_factory, exercise):
    return prepared(PROGRAMS / SOURCE, tmp_path_factory.mktemp("faults"), exercise, timeout=0.05)


@pytest.fixture
def run(subject):
    def run(*arguments, hurried=False, **given):
        return subject.program.observe(Input(typed="lengthy line\n", arguments=arguments, **given), hurried=hurried)

    return run


def with_lines(text):
    """Each {comment} becomes the place that it marks."""
    return re.sub(r"{(.+?)}", lambda comment: f"faults.cpp:{line_of(SOURCE, comment[1])}", text)


def told(fault):
    return re.sub(r", in [^ ]+:", ":", str(fault), count=1)


MISMATCH = "frees memory in the wrong way: new goes with delete, new[] with delete[], and malloc with free"
UNSET = "uses a value that was never initialised"
LEAK = "allocates memory that is never deleted; the run leaks 2 objects (40 bytes)"
MEMORY_FAULTS = {
    "read deleted": "Bad access: {read deleted}: reads memory that {deleted} deleted",
    "write deleted": "Bad access: {write deleted}: writes memory that {deleted} deleted",
    "deleted string": "Bad access: {deleted string}: reads memory that {deleted} deleted",
    "past block": "Bad access: {past block}: writes outside the block that {past block} allocated",
    "before block": "Bad access: {before block}: reads outside the block that {before block} allocated",
    "past local": "Bad access: {past local}: writes outside the variable cells",
    "past sized": "Bad access: {past sized}: writes outside a variable",
    "past global": "Bad access: {past global}: writes outside the variable table",
    "past vector": "Bad access: {past vector}: uses an index past the size of a vector",
    "past string": "Bad access: {past string}: uses an index past the size of a string",
    "empty vector": "Bad access: {empty vector}: uses an element of a vector that is empty",
    "grown": "Bad access: {grown}: reads memory that {grown} freed",
    "nested": "Bad access: {nested read}: reads memory that {nested delete} freed",
    "scope": "Bad access: {scope}: reads the variable inner after its life has ended",
    **{
        name: f"Bad access: {{{name}}}: writes outside the variable word"
        for name in ("strcpy", "strcat", "sprintf", "fgets", "cin", "memset")
    },
    "strcmp": "Bad access: {strcmp}: reads memory that {freed} deleted",
    "printf": "Bad access: {printf}: reads memory that {freed} deleted",
    "twice": "Bad delete: {twice}: deletes again memory that {twice} deleted",
    "brackets": f"Bad delete: {{brackets}}: {MISMATCH}",
    "brackets of objects": f"Bad delete: {{brackets of objects}}: {MISMATCH}",
    "not new": "Bad delete: {not new}: deletes something that new did not make",
    "not virtual": "Bad delete: {not virtual}: deletes an object as another type; does a destructor lack virtual?",
    "copy": "Bad delete: {destructor}: deletes again memory that {destructor} deleted; "
    "{copy} copies a Stack, which has no copy constructor, so the two share their memory",
    "hasty": "Bad access: {hasty write}: writes memory that {hasty delete} deleted",
    "leak": f"Leak: {{made}}: {LEAK}",
    "ring": f"Leak: {{made}}: {LEAK}",
    "unset member": f"Uninitialised value: {{unset member}}: {UNSET}, in memory that {{unset node}} allocated",
    "unset flag": f"Uninitialised value: {{unset flag}}: {UNSET}",
    "unset sign": f"Uninitialised value: {{unset sign}}: {UNSET}",
}


@pytest.mark.parametrize("name", MEMORY_FAULTS)
def test_a_fault_of_memory_is_named_and_the_plain_run_lives_through_it(run, name):
    seen = run(name)
    assert [told(fault) for fault in seen.memory_faults] == [with_lines(MEMORY_FAULTS[name])]
    assert (seen.printed.text, seen.ending) == ("before\nafter\n", None)


ENDINGS = {
    "null": "Crash: {null}: reads through a null pointer",
    "literal": "Crash: {literal}: changes a constant, such as text in quotes",
    "null file": "Crash: {null file}: calls through a pointer that is null, or is no longer valid",
    "divide": "Crash: {divide}: divides by zero",
    "stoi": "Crash: {stoi}: throws std::invalid_argument, which nothing catches",
    "throw": "Crash: {throw}: throws const char*, which nothing catches",
    "noexcept": "Crash: {noexcept}: throws Mistake, which nothing catches",
    "assert": "Crash: {assert}: fails the assertion four == 5",
    "abort": "Crash: {abort}: aborts",
    "recursion": "Crash: {recursion}: overflows the stack; is there an endless recursion?",
    "huge local": "Crash: {huge local}: has local variables that need more than the stack's 16 MiB",
    "status": "Non-zero exit: the program exited with status 255, not 0",
}


@pytest.mark.parametrize("name", ENDINGS)
def test_a_crash_is_named_and_what_was_printed_is_kept(run, name):
    seen = run(name)
    assert (told(seen.ending), seen.memory_faults, seen.printed.text) == (with_lines(ENDINGS[name]), [], "before\n")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("loop", "Time-out"), ("flood", "Endless output"), ("greed", "Too much memory"), ("scribble", "Too much written")],
)
def test_a_limit_is_named_with_the_line_that_passed_it(run, name, cause):
    ending = run(name).ending
    assert (ending.cause, ending.places[0].short) == (cause, with_lines(f"{{{name}}}"))


@pytest.mark.parametrize("name", ["", "reachable", "exit", "unset copied", "deep"])
def test_what_is_no_fault(run, name):
    seen = run(name)
    assert (seen.ending, seen.memory_faults, seen.memory_checked) == (None, [], True)


def test_a_fault_says_where_its_memory_was_made_and_deleted(run):
    (fault,) = run("read deleted").memory_faults
    assert [(place.short, place.function, place.role) for place in fault.places[:3]] == [
        (with_lines("{read deleted}"), "accesses", ""),
        (with_lines("{deleted}"), "deleted", "deleted here"),
        (with_lines("{made}"), "make", "allocated here"),
    ]


def test_the_copy_is_shown_next_and_no_line_twice(run, subject):
    excerpts = subject.excerpts(run("copy").memory_faults[0].places)
    assert [(each.place.short, each.place.role) for each in excerpts[:2]] == [
        (with_lines("{destructor}"), ""),
        (with_lines("{copy}"), "copied here"),
    ]
    assert len({each.place.short for each in excerpts}) == len(excerpts)


def test_where_all_must_be_freed_only_the_students_own_blocks_count(run, exercise, monkeypatch):
    monkeypatch.setattr(exercise, "frees_everything", True)
    (fault,) = run("reachable").memory_faults
    assert (fault.cause, fault.places[0].short) == ("Leak", with_lines("{made}"))
    assert run("exit").memory_faults == []


def test_fresh_memory_is_zero_in_the_plain_run(run):
    seen = run("unset total")
    assert seen.printed.text == "before\n4\nafter\n"
    assert [told(fault) for fault in seen.memory_faults] == [
        with_lines(f"Uninitialised value: {{unset total}}: {UNSET}")
    ]


@pytest.mark.parametrize(("name", "cause"), [("unset pointer", "Uninitialised value"), ("walks deleted", "Bad access")])
def test_a_crash_comes_with_the_fault_that_caused_it(run, name, cause):
    seen = run(name)
    assert seen.ending.cause == "Crash"
    assert [(fault.cause, fault.places[0].short) for fault in seen.memory_faults] == [
        (cause, with_lines(f"{{{name}}}"))
    ]


def test_a_missing_return_is_a_fault_but_gives_what_was_meant(run):
    seen = run("no return")
    assert seen.printed.text == "before\n12 6\nafter\n"
    assert [(fault.cause, fault.places[0].short) for fault in seen.memory_faults] == [
        ("Undefined behaviour", with_lines("{no return}"))
    ]


def test_the_compiler_is_sure_of_a_returned_local(subject):
    assert [fault.places[0].short for fault in subject.build.undefined] == [with_lines("{returned local}")]


@pytest.mark.parametrize(("rounds", "cause", "is_checked"), [("2000", "Bad access", True), ("20000", "Leak", False)])
def test_a_long_run_is_not_failed_for_the_time_that_its_checks_take(run, rounds, cause, is_checked):
    seen = run("long", rounds, "and then past the end")
    assert (seen.printed.text, seen.ending) == (f"before\n{rounds}\nafter\n", None)
    assert ([fault.cause for fault in seen.memory_faults], seen.memory_checked) == ([cause], is_checked)


def test_a_hurried_run_has_less_time(run):
    assert (run("deep").ending, run("deep", hurried=True).ending.cause) == (None, "Time-out")


def test_a_files_letter_case_and_strokes_make_no_difference(run):
    seen = run("read", "DATA\\Hand.TXT", "./data/hand.txt", "hand.txt", files={"data/Hand.txt": b"h 3\n"})
    assert (seen.printed.text, seen.missing_files) == ("before\nh 3\nh 3\n(none)\nafter\n", ["hand.txt"])


def test_a_program_can_touch_nothing_of_the_hosts(run, write, tmp_path):
    first, second = write("first.txt", "one\n"), write("second.txt", "two\n")
    seen = run("read", str(first), "../" * 9 + str(first.relative_to(first.anchor)))
    assert seen.printed.text == "before\n(none)\n(none)\nafter\n"
    assert run("change", str(first), str(second), f"echo > {tmp_path / 'third.txt'}").ending is None
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"first.txt": "one\n", "second.txt": "two\n"}
    assert run("variable", environment={"GIVEN": "given"}).printed.text == "before\ngiven\nafter\n"


def test_the_clock_is_parlours(run):
    first, again, later = (run("clock", clock=clock).printed.text.split()[1:3] for clock in (0, 0, 7))
    assert first == again
    assert int(later[0]) - int(first[0]) == 7 and later[1] != first[1]


def test_parlour_can_choose_the_seed_and_the_draws(run):
    # glibc's first numbers after srand(1).
    seen = run("dice", seed=1, draws=[77])
    assert seen.printed.text == "before\n77 1804289383 846930886\nafter\n"
    assert seen.printed.rand == RandUse((5, 6), 3, drew_before_seeding=False)
    assert run("early dice").printed.rand == RandUse((5,), 1, drew_before_seeding=True)


@pytest.mark.parametrize("byte", [b"\xff", b"\x01", b"\x0b"])
def test_a_spoilt_report_is_not_believed(run, byte):
    seen = run("spoil", files={"noise": byte * 2**16})
    assert "engine" not in str(seen.ending) and len(seen.printed.text) <= 2**20


def test_a_run_that_brings_the_engine_down_fails_alone(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_Process, "send", lambda process, _: process._process.kill())
        assert "brought down the engine" in str(run("").ending)
    assert run("").printed.text == "before\nafter\n"


def test_a_case_past_the_limit_is_refused(run):
    with pytest.raises(InputError, match="at most 128 files, and 16 MiB"):
        run("", files={"large": bytes(17 * 2**20)})
