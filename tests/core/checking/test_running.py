"""Limits, endings and cancelling. Every greedy program here also bounds itself."""

import os
import signal
import subprocess

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.cards.game import Deal
from parlour_core.checking.checker import check
from parlour_core.checking.exercise import Input, Printed
from parlour_core.checking.faults import EVERYTHING, Cause, Fault
from parlour_core.checking.judging.trials import Trials
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import feedback_report, sanitised_line
from parlour_core.checking.running.endings import ending_fault
from parlour_core.checking.running.program import NamedProgram, Observation
from parlour_core.checking.running.run import Limits, Run
from parlour_core.checking.running.runner import Runner
from parlour_core.checking.submission import Submission
from parlour_core.errors import Cancelled
from parlour_core.files import MIB
from parlour_core.formats.text import to_text
from support import CLI, eventually, is_running, linux_only, posix_only, student
from support.programs import PATIENCE, causes, python

TIME_OUT = Fault(Cause.TIME_OUT, "", EVERYTHING)


def observe(script, limits=None, given=None):
    return NamedProgram(python(script), limits or Limits(PATIENCE), Runner(lambda *_: None)).observe(given or Input())


def checked(command, cases=3, progress=lambda *_: None):
    return check(Submission.of(command), Plan(CardsExercise(), cases, PATIENCE), progress)


class Scripted:
    """A program that is right, but times out when `stalls` says so."""

    is_repeatable = False

    def __init__(self, stalls):
        self.stalls, self.alone = stalls, []

    def observe(self, given, *, alone, hurried=False):
        self.alone.append(alone)
        return Observation(Printed("\nAlice's cards:\n\nBob's cards:\n"), "", TIME_OUT if self.stalls(alone) else None)


def test_a_run_has_its_own_folder_files_and_keys():
    script = "import os, sys; print(os.listdir(), open(sys.argv[1]).read(), input())"
    assert (
        observe(script, given=Input({"a.txt": "held"}, "typed\n", arguments=["a.txt"])).printed.text
        == "['a.txt'] held typed\n"
    )


@pytest.mark.parametrize(
    ("script", "limits", "cause"),
    [
        ("import time; time.sleep(60)", Limits(0.2), "Time-out"),
        ("for _ in range(3000): print('x' * 1000)", Limits(PATIENCE), "Endless output"),
        ("open('big', 'wb').write(bytes(3 * 2**20))", Limits(PATIENCE, files=2 * MIB), "Too much written"),
        (
            "for n in range(30): open(str(n), 'wb').write(bytes(10**5))",
            Limits(PATIENCE, files=2 * MIB),
            "Too much written",
        ),
        ("import sys; sys.exit(7)", Limits(PATIENCE), "Non-zero exit"),
        pytest.param("import os; os.abort()", Limits(PATIENCE), "Crash", marks=posix_only),
    ],
)
def test_limits_and_endings(script, limits, cause):
    assert observe(script, limits).ending.cause == cause


@linux_only
def test_the_memory_of_a_programs_children_counts_too():
    script = "import os, time\nif os.fork(): os.wait()\nelse: held = b'x' * 80 * 2**20; time.sleep(60)"
    assert observe(script, Limits(PATIENCE, memory=64 * MIB)).ending.cause == "Too much memory"


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (Run("", status=3221225477), "Crash: the program was ended by an access violation"),
        (Run("", status=0xC00000FD), "Crash: the program was ended by a stack overflow"),
        (Run("", status=0xC0000096), "Crash: the program was ended by Windows exception 0xC0000096"),
        (
            Run("", "terminate called after throwing an instance of 'std::out_of_range'", 3),
            "Crash: the program was ended by an abort: it throws std::out_of_range",
        ),
        (Run("", status=0xFFFFFFFF), "Non-zero exit: the program exited with status -1"),
    ],
)
def test_windows_crashes_are_named(run, words):
    assert str(ending_fault(run, Limits(1))).startswith(words)


def test_a_time_out_counts_only_once_it_has_stood_alone():
    empty = Deal((), ())
    busy = Scripted(lambda alone: not alone)
    trials = Trials(CardsExercise(), busy)
    assert [trials.attempt(empty).faults for _ in range(12)] == [[]] * 12
    endless = Scripted(lambda alone: True)
    trials = Trials(CardsExercise(), endless)
    while not trials.gave_up:
        trials.attempt(empty)
    assert endless.alone == [False, True] + [False] * 9


def test_after_ten_time_outs_the_smallest_so_far_is_reported():
    verdict = check(Submission.of(python("import time; time.sleep(60)")), Plan(CardsExercise(), 40, 0.1))
    assert (causes(verdict), verdict.score) == (["Time-out"], 0)
    assert verdict.tried <= 10
    assert "stopped after 10 time-outs" in verdict.notes[0]


def test_a_run_alone_has_no_company(tmp_path):
    script = (
        "import os, sys, time; me = os.path.join(sys.argv[1], str(os.getpid())); open(me, 'w').close()\n"
        "time.sleep(0.1); print(len(os.listdir(sys.argv[1]))); os.remove(me)"
    )
    runner = Runner(lambda *_: None)
    program = NamedProgram([*python(script), str(tmp_path)], Limits(PATIENCE), runner)
    turns = [False, True, False, False, True, False]
    with runner.in_parallel(lambda alone: program.observe(Input(), alone=alone), turns) as seen:
        assert [each.printed.text for each, alone in zip(seen, turns, strict=True) if alone] == ["1\n", "1\n"]


def test_a_program_that_gives_two_outputs_is_erratic():
    assert "Erratic" in causes(checked(student("erratic")))


def test_a_program_that_gives_up_has_one_fault():
    (finding,) = checked(python("import sys; sys.exit('cannot open the file')")).findings
    assert (finding.fault.cause, finding.messages) == ("Non-zero exit", ["cannot open the file"])


def test_escape_codes_and_folders_never_reach_the_report():
    script = (
        r"import os; text = '\x1b]0;x\x07\x9b2J\u202e ' + os.path.abspath('hand');"
        "os.write(1, text.encode()); os.write(2, text.encode())"
    )
    text = to_text(feedback_report(checked(python(script)), "Ada"))
    assert text.replace("\n", "").isprintable()
    assert "␛]0;x␇" in text and "hand" in text and "parlour-" not in text


@pytest.mark.parametrize(
    ("text", "left"), [(r"in C:\Users\Ann Lee\a.txt", "in a.txt"), ('found "/home/mark…" here', 'found "…" here')]
)
def test_no_folder_is_left_of_a_path_even_if_it_is_cut_short(text, left):
    assert sanitised_line(text) == left


@linux_only
def test_cancelling_ends_the_program_and_its_children(write):
    numbers = write("pids", "")

    def cancel_once_forked(*_):
        if len(numbers.read_text().split()) >= 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        checked([*student("hang"), str(numbers)], progress=cancel_once_forked)
    eventually(lambda: not any(map(is_running, numbers.read_text().split())))


@linux_only
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGINT"])
def test_a_closed_terminal_leaves_nothing_running(write, ending):
    numbers, number = write("pids", ""), getattr(signal, ending)
    command = [*CLI, "check", "--timeout", "90", "--", *student("hang"), str(numbers)]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as checker:  # as under a terminal
        eventually(lambda: len(numbers.read_text().split()) >= 2)
        os.kill(checker.pid, number)
    assert checker.returncode == 130
    eventually(lambda: not any(map(is_running, numbers.read_text().split())))


@linux_only
def test_an_endless_loop_would_end_even_if_parlour_were_killed():
    script = (
        "from resource import *; import time\n"
        "for _ in range(3000): time.sleep(0 if getrlimit(RLIMIT_CPU)[1] > 0 else 0.01)\n"
        "print(getrlimit(RLIMIT_CPU)[1])"
    )
    assert PATIENCE < int(observe(script).printed.text) < 3 * PATIENCE
