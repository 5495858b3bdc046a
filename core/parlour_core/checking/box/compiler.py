"""Compiling a project's files to WebAssembly, as nearly as can be as g++ would, and linking them."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from parlour_core.checking.box.advice import MISSING_RETURN, WARNING_FLAGS
from parlour_core.checking.box.diagnostics import Diagnostic, read_diagnostics
from parlour_core.checking.box.engine.exchange import FILES_END, MOST_MEMORY, STACK_END
from parlour_core.checking.box.library import Library, cache_folder, fingerprint_of, make_once
from parlour_core.checking.box.mending import mended, with_variables_renamed
from parlour_core.checking.box.tools import ADDRESS_CHECKS, TARGET, build_own, run_zig, system_includes
from parlour_core.checking.faults import BadSubmission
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
    *("-O0", "-gline-tables-only", "-gdwarf-4", "-fdebug-compilation-dir=."),
)
_LIKE_GCC = (
    *("-fno-strict-return", "-D_GNU_SOURCE"),
    *(f"-D_LIBCPP_ENABLE_CXX17_REMOVED_{name}" for name in ("RANDOM_SHUFFLE", "AUTO_PTR", "BINDERS")),
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
    *(f"-D_WASI_EMULATED_{name}" for name in ("PROCESS_CLOCKS", "SIGNAL", "GETPID")),
)
_MESSAGES = (*WARNING_FLAGS, "-ferror-limit=200", "-fno-caret-diagnostics", "-fno-crash-diagnostics")
# asm(".incbin") would read a file that the overlay hides.
_FLAGS = (*TARGET, *_CHECKS, *_LIKE_GCC, *_MESSAGES, "-fno-gnu-inline-asm")
# With few headers in view, a student's own stack or vector clashes with none.
_FEW_HEADERS = "-D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES"
# g++ finds fewer faults in a template that is never used.
_LENIENT = ("-include", "__prelude.h", "-fdelayed-template-parsing")
_LINKING = (
    *("--stack-first", "-z", f"stack-size={STACK_END}", "--export=__stack_pointer"),
    *(f"--initial-memory={FILES_END}", f"--max-memory={MOST_MEMORY}"),
)
_CLASH = re.compile(r"symbol type mismatch: ([a-z]\w*)")
_MOST_MENDINGS = 4
_LARGEST_PROGRAM = 64 * MIB


class TooCostly(BadSubmission):
    """The build passed a limit. No other way of building is tried after this."""


@dataclass(frozen=True)
class Compiled:
    """What came of one source file."""

    object_file: Path | None
    errors: Sequence[Diagnostic]
    warnings: Sequence[Diagnostic]


class Compiler:
    """What all the builds of a check share."""

    def __init__(self, library: Library, runner: Runner) -> None:
        self.library, self.runner = library, runner
        self.flags = (*_FLAGS, *system_includes(*library.headers))
        self._precompiling = Lock()

    @cached_property
    def headers(self) -> list[dict[str, Any]]:
        """The library's part of an overlay."""
        paths = (path for folder in self.library.headers for path in _files_under(folder))
        return _overlay_roots({path: path for path in paths})

    def prelude(self, standard: str) -> Path:
        """The usual headers, compiled once for each standard. The file holds paths, so it cannot come ready made."""
        flags = [*self.flags, standard, _FEW_HEADERS, "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"]
        folder = cache_folder() / f"prelude-{fingerprint_of(self.library.fingerprint, *flags)}"
        command = ["clang", *flags, "-xc++-header", str(self.library.headers[0] / "__prelude.h"), "-o", "prelude.pch"]
        with self._precompiling:
            make_once(folder, lambda unfinished: build_own(self.runner, command, unfinished))
        return folder / "prelude.pch"


class Compilation:
    """The compiler's work on one project, within one limit of time. It can read that project, and the library."""

    def __init__(self, compiler: Compiler, root: Path, aliases: Path, includes: Sequence[str], scratch: Path) -> None:
        """`aliases` holds further headers, and `includes` the flags that name folders."""
        self._compiler, self._root, self._includes, self._scratch = compiler, root, includes, scratch
        self._names = {path.relative_to(root).as_posix(): path for path in _files_under(root)}
        self._folded_names = {name.lower(): name for name in self._names}
        self._visible = {path: path for path in [*self._names.values(), *_files_under(aliases)]}
        self._numbers = count()
        self._seconds = 0.0

    def own_name(self, path: str) -> str | None:
        """The project's file that a path of the compiler's means, if any."""
        whole = Path(os.path.normpath(self._root / path.replace("\\", "/")))
        if not whole.is_relative_to(self._root):
            return None
        name = whole.relative_to(self._root).as_posix()
        return name if name in self._names else self._folded_names.get(name.lower())

    def compile(self, unit: str, standard: str, defines: Sequence[str], *, is_last_resort: bool) -> Compiled:
        """First with few headers in view, which is quick, and then with all that a header may bring along."""
        attempts = []
        if not is_last_resort:
            prelude = self._compiler.prelude(standard)
            flags = [standard, *defines, _FEW_HEADERS, "-include-pch", str(prelude)]
            attempts.append(self._compile_mending(unit, flags, {prelude: prelude}))
        if not (attempts and attempts[0].object_file):
            attempts.append(self._compile_mending(unit, [standard, *defines, *_LENIENT], {}))
        return min(attempts, key=lambda attempt: len(attempt.errors))

    def link(self, objects: Sequence[Path], program: Path) -> list[str]:
        """What kept them from making a program; nothing if they did."""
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
        run = self._run(["wasm-ld", *_LINKING, *wrapped, *library.objects, *objects, *library.archives, "-o", program])
        if run.succeeded:
            return []
        problems = re.findall(r"error: (?:.*?\.[oa]\)?: )?(.*)", run.errors.replace("std::__1::", "std::"))
        return list(dict.fromkeys(problems)) or ["the linker failed"]

    def _compile_mending(self, unit: str, flags: Sequence[str], extra: Mapping[Path, Path]) -> Compiled:
        visible = {**self._visible, **extra}
        result = self._compile_once(unit, flags, visible)
        for _ in range(_MOST_MENDINGS):
            missing_returns = [each for each in result.warnings if each.flag == MISSING_RETURN]
            if not self._mend(result.errors or missing_returns, visible):
                break
            again = self._compile_once(unit, flags, visible)
            if result.object_file:
                # Only returns were mended. The warnings are still those of the student's own text.
                return Compiled(again.object_file or result.object_file, (), result.warnings)
            result = again
        return result

    def _mend(self, diagnostics: Sequence[Diagnostic], visible: dict[Path, Path]) -> bool:
        """Put mended copies in view, and say whether there were any."""
        has_mended = False
        for name in {each.place.file for each in diagnostics if each.place}:
            before = visible[self._names[name]].read_bytes()
            after = mended(before, (each for each in diagnostics if each.place and each.place.file == name))
            if after != before:
                visible[self._names[name]] = self._new_file("mended")
                visible[self._names[name]].write_bytes(after)
                has_mended = True
        return has_mended

    def _compile_once(self, unit: str, flags: Sequence[str], visible: Mapping[Path, Path]) -> Compiled:
        overlay, object_file = self._new_file("json"), self._new_file("o")
        overlay.write_bytes(_overlay([*self._compiler.headers, *_overlay_roots(visible)]))
        command = ["clang", *self._compiler.flags, *flags, *self._includes, "-ivfsoverlay", str(overlay)]
        run = self._run([*command, "-xc++", "-c", f"./{unit}", "-o", object_file])
        said = read_diagnostics(run.errors, self.own_name)
        warnings = [each for each in said if each.level == "warning"]
        if run.succeeded:
            return Compiled(object_file, (), warnings)
        errors = [each for each in said if each.level == "error"]
        return Compiled(None, errors or [Diagnostic("error", "the compiler failed")], warnings)

    def _new_file(self, suffix: str) -> Path:
        return self._scratch / f"{next(self._numbers)}.{suffix}"

    def _run(self, arguments: Sequence[str | Path]) -> Run:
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


def _overlay_roots(files: Mapping[Path, Path]) -> list[dict[str, Any]]:
    """`files` gives, for each path that the compiler may open, the file that it then reads."""
    folders: dict[str, list[dict[str, str]]] = {}
    for path, real in files.items():
        entry = {"type": "file", "name": path.name, "external-contents": str(real)}
        folders.setdefault(str(path.parent), []).append(entry)
    return [{"type": "directory", "name": name, "contents": entries} for name, entries in folders.items()]


def _overlay(roots: list[dict[str, Any]]) -> bytes:
    """A file system for the compiler that holds only these files, and in which the case of a letter is no matter."""
    settings = {"case-sensitive": "false", "redirecting-with": "redirect-only", "use-external-names": False}
    return json.dumps({"version": 0, **settings, "roots": roots}, ensure_ascii=False).encode(errors="surrogateescape")
