"""A submission made ready to run: its program, and the memory tools that can watch it here."""

import sys
from collections.abc import Iterable
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

from parlour_core.checking.building.build import Build
from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.building.unpacking import copy_submission
from parlour_core.checking.faults import SourcePlace
from parlour_core.checking.kinds import is_compiled, is_sanitized, suits_valgrind
from parlour_core.checking.memory.sanitizer import SanitizedProgram
from parlour_core.checking.memory.stacks import Owner, Wording
from parlour_core.checking.memory.valgrind import Valgrind
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.program import Program, resolved
from parlour_core.checking.running.run import Limits
from parlour_core.checking.submission import Submission

NO_VALGRIND = "valgrind is not installed" if sys.platform == "linux" else "valgrind needs Linux"

_CONTEXT_LINES = 2
_MOST_SUSPECTS = 3


class Excerpt(NamedTuple):
    place: SourcePlace
    lines: dict[int, str]
    """By their numbers."""


class Subject:
    def __init__(self, submission: Submission, plan: Plan[Any], toolchain: Toolchain, scratch: Path) -> None:
        self._toolchain, self._limits = toolchain, Limits(plan.timeout)
        self._wording = Wording(plan.exercise.allocation)
        self._submission, self._plan, self._scratch = submission, plan, scratch
        self.root: Path | None = None
        self.build: Build | None = None
        self.program: Program
        self.sanitizers: list[str] = []
        """The names of those that watch every run."""
        self.why_no_valgrind = "" if toolchain.valgrind else NO_VALGRIND

    def prepare(self) -> None:
        """Raises BadSubmission, or CannotStart."""
        if self._submission.command:
            self._take_program(resolved(self._submission.command))
            return
        compiler = self._toolchain.compiler
        self.root = copy_submission(self._submission, self._scratch / "source")
        self.build = Build(self.root, self._scratch, self._plan.exercise, self._plan.course_files, self._toolchain)
        self.program = self._program([str(self.build.program)])
        if self.build.sanitized:
            self._sanitize(self.build.program, leaks=compiler.finds_leaks)

    def valgrind(self) -> Valgrind | None:
        plain = None if self.why_no_valgrind else self._plain()
        if not (plain and self._toolchain.valgrind):
            return None
        return Valgrind(self._toolchain.valgrind, plain, Owner(Path(plain.command[0]), self.root), self._wording)

    def excerpts(self, places: Iterable[SourcePlace]) -> list[Excerpt]:
        if (root := self.root) is None:
            return []
        return [_excerpt(root / place.file, place) for place in places if (root / place.file).is_file()]

    def suspects(self, pattern: str) -> list[SourcePlace]:
        if not (self.build and pattern):
            return []
        sources = self.build.sources
        used = dict.fromkeys([*self.build.units, *sources.needed_by(self.build.units[0])])
        return [place._replace(role="look here") for place in sources.matching(pattern, used)[:_MOST_SUSPECTS]]

    def _take_program(self, command: list[str]) -> None:
        self.program, path = self._program(command), Path(command[0])
        if len(command) > 1 or not is_compiled(path):
            self.why_no_valgrind = "only source, or a compiled program with no arguments, gets the memory tools"
        elif is_sanitized(path):
            self.why_no_valgrind = "valgrind cannot run a program that was built with the sanitizers"
            self._sanitize(path, leaks=self._toolchain.can_find_leaks())
        elif not suits_valgrind(path):
            self.why_no_valgrind = self.why_no_valgrind or "valgrind needs a dynamically linked Linux program"

    def _sanitize(self, path: Path, *, leaks: bool) -> None:
        plain = self._plain if self.build else lambda: None
        self.program = SanitizedProgram(self.program, Owner(path, self.root), self._wording, plain, leaks=leaks)
        self.sanitizers = ["AddressSanitizer", "LeakSanitizer"] if leaks else ["AddressSanitizer"]

    def _plain(self) -> Program | None:
        if self.build is None:
            return self.program
        path = self.build.plain()
        return self._program([str(path)]) if path else None

    def _program(self, command: list[str]) -> Program:
        return Program(command, self._limits, self._toolchain.runner)


def _excerpt(path: Path, place: SourcePlace) -> Excerpt:
    lines = path.read_text("utf-8-sig", "replace").removesuffix("\n").split("\n")
    numbers = range(max(1, place.line - _CONTEXT_LINES), min(len(lines), place.line + _CONTEXT_LINES) + 1)
    text = dedent("\n".join(lines[number - 1].expandtabs(4) for number in numbers))
    return Excerpt(place, dict(zip(numbers, text.split("\n"), strict=False)))
