"""Students' programs for the checker's tests. Compiling is slow, so each is built once and its builds are shared."""

import sys
from dataclasses import replace
from functools import cache
from zipfile import ZipFile

from parlour_core.cards.game import Deal
from parlour_core.cards.handfile import read_hand
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.checker import check_subject, check_with_toolchain
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import Runner
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from support import TESTS, needs

PROGRAMS = TESTS / "programs"
FAULT_HEADER = PROGRAMS / "fault.h"
PATIENCE = 60
"""Seconds a run, where no time-out is expected."""

needs_gcc = needs("g++")
needs_valgrind = needs("valgrind")


@cache
def toolchain():
    """One for all the tests, so that they share the engine's processes. It has no valgrind."""
    tools = Toolchain(Runner(lambda *_: None))
    tools.valgrind = None
    return tools


def checked(path, plan):
    """As `check`, without the cost of starting an engine."""
    return check_with_toolchain(toolchain(), Submission.of([str(path)]), plan, lambda _: None)


class WithFault:
    """A program whose every run is told, as fault.h expects, which of its faults to have."""

    def __init__(self, program, fault):
        self._program, self._fault = program, fault
        self.runner, self.is_repeatable = program.runner, program.is_repeatable

    def observe(self, given, **how):
        return self._program.observe(replace(given, environment={"FAULT": self._fault}), **how)


class Built:
    """A program of tests/programs, built once and then checked with any of its faults."""

    def __init__(self, name, exercise, scratch, course_files=()):
        self._exercise, self._course_files = exercise, [FAULT_HEADER, *course_files]
        self._submission = Submission.of([str(PROGRAMS / name)])
        self._subject = Subject(self._submission, self._plan(exercise, 1), toolchain(), scratch)
        self._subject.prepare()
        self._program = self._subject.program

    def check(self, fault="", cases=12, *, exercise=None, own_cases=()):
        self._subject.program = WithFault(self._program, fault)
        plan = self._plan(exercise or self._exercise, cases, own_cases)
        plan.exercise.make_target = ""
        return check_subject(self._submission.name, self._subject, plan, toolchain().runner, lambda _: None)

    def _plan(self, exercise, cases, own_cases=()):
        return Plan(exercise, cases, course_files=self._course_files, own_cases=own_cases)


def line_of(name, comment):
    """The number of the line that ends in a comment."""
    lines = (PROGRAMS / name).read_text().splitlines()
    (number,) = [number for number, line in enumerate(lines, 1) if line.endswith(f"// {comment}")]
    return number


def deal_of(alice, bob):
    return Deal(read_hand(alice), read_hand(bob))


def causes(verdict):
    return [str(finding.fault.cause) for finding in verdict.findings]


def linked_files():
    files = {path.name: path.read_text() for path in (PROGRAMS / "cards/linked").iterdir()}
    return files | {"fault.h": FAULT_HEADER.read_text()}


def with_fault(fault):
    """The linked list's files with a fault fixed in them, whatever the environment says."""
    files = linked_files()
    return files | {"fault.h": files["fault.h"].replace('std::getenv("FAULT")', f'"{fault}"')}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_zip(path, files):
    with ZipFile(path, "w", compression=8) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def python(script):
    return [sys.executable, "-S", "-E", "-c", script]
