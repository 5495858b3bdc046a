"""Compiling a project's files to WebAssembly, as nearly as can be as g++ would, and linking them."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from parlour_core.checking.box.advice import MISSING_RETURN, WARNING_FLAGS
from parlour_core.checking.box.diagnostics import Diagnostic, read_diagnostics
from parlour_core.checking.box.engine.exchange import FILES_END, MOST_MEMORY, STACK_END
from parlour_core.checking.box.library import BuiltLibrary, cache_folder, fingerprint_of, make_folder_once
from parlour_core.checking.box.mending import mend_source, with_variables_renamed
from parlour_core.checking.box.tools import ADDRESS_CHECKS, TARGET, run_zig, run_zig_for_setup, system_include_flags
from parlour_core.checking.faults import BadSubmission, SourcePlace
from parlour_core.checking.running.run import Limit, Limits, Run
from parlour_core.checking.running.runner import Runner
from parlour_core.files import MIB

BUILD_SECONDS = 60

_CHECKS = (
    *ADDRESS_CHECKS,
    # Every local is watched, and the runtime is told as it comes into scope, so that it can be filled as unset.
    *("-Xclang", "-fsanitize-address-use-after-scope"),
    *("-mllvm", "-asan-max-inline-poisoning-size=0"),
    *("-mllvm", "-asan-skip-promotable-allocas=0"),
    *("-mllvm", "-asan-opt-stack=0"),
    *("-mllvm", "-asan-use-stack-safety=0"),
    # Branches are counted in place: a call at each would turn every catch into a trap.
    *("-Xclang", "-fsanitize-coverage-type=3", "-Xclang", "-fsanitize-coverage-inline-8bit-counters"),
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
)
_NO_CHECKS = ("-ftrivial-auto-var-init=zero",)
_LINES = ("-O0", "-gline-tables-only", "-gdwarf-4", "-fdebug-compilation-dir=.")
_LIKE_GCC = (
    *("-fno-strict-return", "-D_GNU_SOURCE"),
    *(f"-D_LIBCPP_ENABLE_CXX17_REMOVED_{name}" for name in ("RANDOM_SHUFFLE", "AUTO_PTR", "BINDERS")),
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
    *(f"-D_WASI_EMULATED_{name}" for name in ("PROCESS_CLOCKS", "SIGNAL", "GETPID")),
)
_MESSAGES = (*WARNING_FLAGS, "-ferror-limit=200", "-fno-caret-diagnostics", "-fno-crash-diagnostics")
# asm(".incbin") would read a file that the overlay hides.
_FLAGS = (*TARGET, *_LINES, *_LIKE_GCC, *_MESSAGES, "-fno-gnu-inline-asm")
# With few headers in view, a student's own stack or vector clashes with none.
_FEW_HEADERS = "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"
# g++ finds fewer faults in a template that is never used.
_LENIENT = "-fdelayed-template-parsing"
_PRELUDE = "__prelude.h"
_LINKING = (
    *("--stack-first", "-z", f"stack-size={STACK_END}", "--export=__stack_pointer"),
    *(f"--initial-memory={FILES_END}", f"--max-memory={MOST_MEMORY}"),
)
_CLASH = re.compile(r"symbol type mismatch: ([a-z]\w*)")
_GAVE_UP = "the compiler gave up on this file; is an array in it very large?"
_MOST_MENDINGS = 4
_LARGEST_PROGRAM = 64 * MIB


class TooCostly(BadSubmission):
    """The build passed a limit. No other way of building is tried after this."""


@dataclass(frozen=True)
class _Attempt:
    """One way of compiling a source file."""

    unit: str
    flags: Sequence[str]
    visible: Mapping[Path, Path]
    """For each of the project's paths, the file that is read there: itself, or a mended copy."""
    precompiled_prelude: Path | None = None


@dataclass(frozen=True)
class Compiled:
    """What came of one source file."""

    attempt: _Attempt
    object_file: Path | None
    errors: Sequence[Diagnostic]
    warnings: Sequence[Diagnostic]


class Compiler:
    """What all the builds of a check share."""

    def __init__(self, library: BuiltLibrary, runner: Runner) -> None:
        self.library, self.runner = library, runner
        self.flags = (*_FLAGS, *system_include_flags(*library.headers))
        self._precompiling = Lock()

    @cached_property
    def headers(self) -> list[dict[str, Any]]:
        """The library's part of an overlay."""
        paths = (path for folder in self.library.headers for path in _files_under(folder))
        return _virtual_file_system_roots({path: path for path in paths})

    def precompiled_headers(self, standard: str) -> Path:
        """The usual headers, compiled once for each standard. The file holds paths, so it cannot come ready made."""
        flags = [*self.flags, *_CHECKS, standard, _FEW_HEADERS]
        flags += ["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"]
        folder = cache_folder() / f"prelude-{fingerprint_of(self.library.fingerprint, *flags)}"
        command = ["clang", *flags, "-xc++-header", str(self.library.headers[0] / _PRELUDE), "-o", "prelude.pch"]
        with self._precompiling:
            make_folder_once(folder, lambda unfinished: run_zig_for_setup(self.runner, command, unfinished))
        return folder / "prelude.pch"


class Compilation:
    """The compiler's work on one project, within one limit of time. It can read that project, and the library."""

    def __init__(self, compiler: Compiler, root: Path, aliases: Path, includes: Sequence[str], scratch: Path) -> None:
        """`aliases` holds further headers, and `includes` the flags that name folders."""
        self._compiler, self._root, self._includes, self._scratch = compiler, root, includes, scratch
        self._names = {path.relative_to(root).as_posix(): path for path in _files_under(root)}
        self._folded_names = {name.lower(): name for name in self._names}
        self._has_twins = len(self._folded_names) < len(self._names)
        self._visible = {path: path for path in [*self._names.values(), *_files_under(aliases)]}
        self._numbers = count()
        self._seconds = 0.0

    def project_file_name(self, path: str) -> str | None:
        """The project's file that a path of the compiler's means, if any."""
        whole = Path(os.path.normpath(self._root / path.replace("\\", "/")))
        if not whole.is_relative_to(self._root):
            return None
        name = whole.relative_to(self._root).as_posix()
        return name if name in self._names else self._folded_names.get(name.lower())

    def compile(self, unit: str, standard: str, defines: Sequence[str], *, is_last_resort: bool) -> Compiled:
        """Compile one source file.

        First with few headers in view, which is quick, and then with all that a header may bring along.
        """
        results = []
        if not is_last_resort:
            prelude = self._compiler.precompiled_headers(standard)
            results.append(
                self._compile_and_mend_errors(
                    _Attempt(unit, [standard, *defines, _FEW_HEADERS], self._visible, prelude)
                )
            )
        if not (results and results[0].object_file):
            results.append(self._compile_and_mend_errors(_Attempt(unit, [standard, *defines, _LENIENT], self._visible)))
        return min(results, key=lambda result: len(result.errors))

    def build_without_memory_checks(self, units: Sequence[Compiled]) -> Path | None:
        """Build the same program with no checks of its reads and writes, so that it does far more in the same time."""
        program = self._next_scratch_path("wasm")
        with suppress(TooCostly):
            again = [self._compile_once(replace(unit.attempt, precompiled_prelude=None), _NO_CHECKS) for unit in units]
            objects = [unit.object_file for unit in again if unit.object_file]
            if len(objects) == len(units) and not self.link(objects, program):
                return program
        return None

    def link(self, objects: Sequence[Path], program: Path) -> list[str]:
        """Link object files, and give what kept them from making a program, if anything did."""
        problems = self._link_once(objects, program)
        if clashes := [found[1] for each in problems if (found := _CLASH.fullmatch(each))]:
            for path in objects:
                path.write_bytes(with_variables_renamed(path.read_bytes(), clashes))
            problems = self._link_once(objects, program)
        if not problems and program.stat().st_size > _LARGEST_PROGRAM:
            raise TooCostly(f"the program is larger than {_LARGEST_PROGRAM // MIB} MiB")
        return problems

    def _link_once(self, objects: Sequence[Path], program: Path) -> list[str]:
        library = self._compiler.library
        wrapped = (f"--wrap={name}" for name in library.wrapped_functions)
        run = self._run_zig_within_limits(
            ["wasm-ld", *_LINKING, *wrapped, *library.objects, *objects, *library.archives, "-o", program]
        )
        if run.succeeded:
            return []
        problems = re.findall(r"error: (?:.*?\.[oa]\)?: )?(.*)", run.errors.replace("std::__1::", "std::"))
        return list(dict.fromkeys(problems)) or ["the linker failed"]

    def _compile_and_mend_errors(self, attempt: _Attempt) -> Compiled:
        result = self._compile_once(attempt, _CHECKS)
        for _ in range(_MOST_MENDINGS):
            if not (
                result.errors and (next_attempt := self._attempt_with_mended_source(result.attempt, result.errors))
            ):
                break
            result = self._compile_once(next_attempt, _CHECKS)
        missing_returns = [each for each in result.warnings if each.flag == MISSING_RETURN]
        if result.object_file and (next_attempt := self._attempt_with_mended_source(result.attempt, missing_returns)):
            returning = self._compile_once(next_attempt, _CHECKS)
            if returning.object_file:
                return replace(returning, warnings=result.warnings)
        return result

    def _attempt_with_mended_source(self, attempt: _Attempt, diagnostics: Sequence[Diagnostic]) -> _Attempt | None:
        """The attempt with mended copies in view, if anything can be mended."""
        copies = {}
        for name in {each.place.file for each in diagnostics if each.place}:
            path = self._names[name]
            before = attempt.visible[path].read_bytes()
            after = mend_source(before, (each for each in diagnostics if each.place and each.place.file == name))
            if after != before:
                copies[path] = self._next_scratch_path("mended")
                copies[path].write_bytes(after)
        return replace(attempt, visible={**attempt.visible, **copies}) if copies else None

    def _compile_once(self, attempt: _Attempt, checks: Sequence[str]) -> Compiled:
        visible, prelude = dict(attempt.visible), ["-include", _PRELUDE]
        if precompiled := attempt.precompiled_prelude:
            visible[precompiled], prelude = precompiled, ["-include-pch", str(precompiled)]
        overlay, object_file = self._next_scratch_path("json"), self._next_scratch_path("o")
        overlay.write_bytes(
            _virtual_file_system_json([*self._compiler.headers, *_virtual_file_system_roots(visible)], self._has_twins)
        )
        flags = [*self._compiler.flags, *checks, *attempt.flags, *prelude, *self._includes]
        run = self._run_zig_within_limits(
            ["clang", *flags, "-ivfsoverlay", overlay, "-xc++", "-c", f"./{attempt.unit}", "-o", object_file]
        )
        said = read_diagnostics(run.errors, self.project_file_name)
        warnings = [each for each in said if each.level == "warning"]
        if run.succeeded:
            return Compiled(attempt, object_file, (), warnings)
        errors = [each for each in said if each.level == "error"]
        return Compiled(
            attempt, None, errors or [Diagnostic("error", _GAVE_UP, SourcePlace(attempt.unit, 1))], warnings
        )

    def _next_scratch_path(self, suffix: str) -> Path:
        return self._scratch / f"{next(self._numbers)}.{suffix}"

    def _run_zig_within_limits(self, arguments: Sequence[str | Path]) -> Run:
        limits = Limits(max(BUILD_SECONDS - self._seconds, 1), output=16 * MIB, memory=2048 * MIB, files=512 * MIB)
        run = run_zig(self._compiler.runner, arguments, self._root, limits)
        self._seconds += run.seconds
        if run.exceeded is Limit.TIME:
            raise TooCostly(f"the build took more than its {BUILD_SECONDS} seconds")
        if run.exceeded in (Limit.MEMORY, Limit.FILES):
            raise TooCostly("the compiler needed more memory or disk than a build may have")
        return run


def _files_under(folder: Path) -> Iterable[Path]:
    return [Path(parent, name) for parent, _, names in sorted(os.walk(folder)) for name in sorted(names)]


def _virtual_file_system_roots(files: Mapping[Path, Path]) -> list[dict[str, Any]]:
    """The folders of a virtual file system for the compiler.

    `files` gives, for each path that the compiler may open, the file that it then reads.
    """
    folders: dict[str, list[dict[str, str]]] = {}
    for path, real in files.items():
        entry = {"type": "file", "name": path.name, "external-contents": str(real)}
        folders.setdefault(str(path.parent), []).append(entry)
    return [{"type": "directory", "name": name, "contents": entries} for name, entries in folders.items()]


def _virtual_file_system_json(roots: list[dict[str, Any]], has_twins: bool) -> bytes:
    """A file system for the compiler that holds only these files.

    The case of a letter is no matter in it, unless the project has twins: files whose names differ only in that.
    """
    settings = {"case-sensitive": has_twins, "redirecting-with": "redirect-only", "use-external-names": False}
    return json.dumps({"version": 0, **settings, "roots": roots}, ensure_ascii=False).encode(errors="surrogateescape")
