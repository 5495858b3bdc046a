"""A submission made ready to run: source built for the box, or a program that the user named."""

import sys
from collections.abc import Iterable
from pathlib import Path
from textwrap import dedent
from typing import Any

from parlour_core.checking.box.program import BoxedProgram
from parlour_core.checking.building.build import Build
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.building.unpacking import copy_submission
from parlour_core.checking.faults import Excerpt, SourcePlace
from parlour_core.checking.kinds import can_run_under_valgrind, is_built_with_sanitizer, is_compiled
from parlour_core.checking.memory.sanitizer import SanitizedProgram
from parlour_core.checking.memory.stacks import MemoryFaultWording
from parlour_core.checking.memory.valgrind import Valgrind
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.program import NamedProgram, Program, with_absolute_paths
from parlour_core.checking.running.run import Limits
from parlour_core.checking.submission import Submission

NO_VALGRIND = "valgrind is not installed" if sys.platform == "linux" else "valgrind needs Linux"

_CONTEXT_LINES = 2
_MOST_SUSPECTS = 3


class Subject:
    def __init__(self, submission: Submission, plan: Plan[Any], toolchain: Toolchain, scratch: Path) -> None:
        self._toolchain, self._limits = toolchain, Limits(plan.timeout)
        self._wording = MemoryFaultWording(plan.exercise.allocation)
        self._submission, self._plan, self._scratch = submission, plan, scratch
        self.root: Path | None = None
        self.build: Build | None = None
        self.program: Program
        self.sanitizers: list[str] = []
        """The names of those that a named program was built with."""
        self.why_no_valgrind = "" if toolchain.valgrind else NO_VALGRIND

    def prepare(self) -> None:
        """Build the source, or find the ready program.

        Raises BadSubmission, or an InputError if the fault is the call's.
        """
        if self._submission.command:
            self._use_ready_program(with_absolute_paths(self._submission.command))
            return
        self.why_no_valgrind = "the box checks source for itself"
        compiler, exercise = self._toolchain.prepare(), self._plan.exercise
        self.root = copy_submission(self._submission, self._scratch / "source")
        build = Build(self.root, self._scratch, exercise, self._plan.course_files, compiler)
        self.program = BoxedProgram(build.program, exercise, self._limits, self._toolchain.engines)
        self.build = build

    def valgrind(self) -> Valgrind | None:
        if self.why_no_valgrind or not (self._toolchain.valgrind and isinstance(self.program, NamedProgram)):
            return None
        return Valgrind(self._toolchain.valgrind, self.program, self._wording)

    def excerpts(self, places: Iterable[SourcePlace]) -> list[Excerpt]:
        """The source round each place. A line is shown once, in the first of its roles."""
        excerpts: dict[str, Excerpt] = {}
        for place in places:
            if self.root and (self.root / place.file).is_file() and place.short not in excerpts:
                excerpts[place.short] = _read_lines_around(self.root / place.file, place)
        return [*excerpts.values()]

    def suspect_lines(self, pattern: str) -> list[SourcePlace]:
        if not (self.build and pattern):
            return []
        places = self.build.sources.lines_matching(pattern, self.build.used_files)
        return [place._replace(role="look here") for place in places[:_MOST_SUSPECTS]]

    def _use_ready_program(self, command: list[str]) -> None:
        program, path = NamedProgram(command, self._limits, self._toolchain.runner), Path(command[0])
        self.program = program
        if len(command) > 1 or not is_compiled(path):
            self.why_no_valgrind = "only source, or a compiled program with no arguments, gets the memory tools"
        elif is_built_with_sanitizer(path):
            self.why_no_valgrind = "valgrind cannot run a program that was built with the sanitizers"
            self.program = SanitizedProgram(program, self._wording)
            self.sanitizers = ["AddressSanitizer", "LeakSanitizer"] if sys.platform == "linux" else ["AddressSanitizer"]
        elif not can_run_under_valgrind(path):
            self.why_no_valgrind = self.why_no_valgrind or "valgrind needs a dynamically linked Linux program"


def _read_lines_around(path: Path, place: SourcePlace) -> Excerpt:
    lines = path.read_text("utf-8-sig", "replace").removesuffix("\n").split("\n")
    numbers = range(max(1, place.line - _CONTEXT_LINES), min(len(lines), place.line + _CONTEXT_LINES) + 1)
    text = dedent("\n".join(lines[number - 1].expandtabs(4) for number in numbers))
    return Excerpt(place, dict(zip(numbers, text.split("\n"), strict=False)))
