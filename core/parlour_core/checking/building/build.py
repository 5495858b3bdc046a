"""Compiling a submission, however it is laid out."""

import re
import shutil
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from parlour_core.checking.box.advice import advice_from_warnings, shallow_copies, undefined_behaviour_faults
from parlour_core.checking.box.compiler import Compilation, Compiled, Compiler, TooCostly
from parlour_core.checking.box.diagnostics import Diagnostic, errors_with_source_lines
from parlour_core.checking.box.program import BuiltProgram
from parlour_core.checking.building.makefile import Makefile
from parlour_core.checking.building.sources import Sources, looks_like_test_or_spare
from parlour_core.checking.exercise import AnyExercise
from parlour_core.checking.faults import BadSubmission, Cause, SourcePlace
from parlour_core.checking.kinds import OTHER_ARCHIVES, is_source, is_source_or_header
from parlour_core.errors import InputError

_STANDARDS = ("-std=gnu++17", "-std=gnu++20", "-std=gnu++11", "-std=gnu++23")
_COMPILED_SUFFIXES = (".o", ".a", ".obj", ".lib")
_MOST_LINK_ERRORS = 8


class NoMain(BadSubmission):
    """No file has a main function."""


class Build:
    """The project in `root` as a WebAssembly program. Raises BadSubmission if there is no way to make one."""

    def __init__(
        self, root: Path, scratch: Path, exercise: AnyExercise, course_files: Sequence[Path], compiler: Compiler
    ) -> None:
        _require_source(root, course_files)
        self.course_files = [name for path in course_files for name in _copy_course_file_into_project(path, root)]
        self.notes = [
            f"{name} is in UTF-16, which g++ cannot read; save it as UTF-8." for name in _convert_utf16_files(root)
        ]
        self.sources = Sources(root)
        self.makefile = Makefile(root)

        self._path = scratch / "program.wasm"
        self._runner = compiler.runner
        self._named = {name: flags for name, flags in self.makefile.sources.items() if name in self.sources.units}
        self._main = self._choose_main(exercise.signs)
        includes = self._write_aliases_and_include_flags(scratch / "aliases")
        self._compilation = Compilation(compiler, root, scratch / "aliases", includes, scratch)
        self._compiled: dict[tuple[str, str], Compiled] = {}
        self._linked = self._try_builds_until_one_works()

        warnings = [warning for compiled in self._linked for warning in compiled.warnings]
        self.units = [compiled.attempt.unit for compiled in self._linked]
        self.used_files = self.sources.with_included_files(self.units)
        """Those that are compiled or included."""
        own = [each for each in warnings if each.place and each.place.file not in self.course_files]
        self.advice = advice_from_warnings(own)
        self.undefined = undefined_behaviour_faults(own)
        self.uses_long = self.sources.first_use_of_long(
            [name for name in self.used_files if name not in self.course_files]
        )
        self.program = BuiltProgram(
            self._path,
            without_checks=partial(self._compilation.build_without_memory_checks, self._linked),
            own_name=self._compilation.project_file_name,
            is_in_loop=self.sources.is_in_loop,
            copies=shallow_copies(warnings),
        )

    def _choose_main(self, signs: Sequence[str]) -> str:
        mains = self.sources.files_with_main(signs, self.course_files or self._named)
        if len(mains) > 1:
            self.notes.append(f"Of {len(mains)} files with a main function, {mains[0]} was checked.")
        # A main that does not look like one may be mistyped, and then the compiler says how.
        return mains[0] if mains else max(self.sources.units, key=lambda name: "main" in self.sources.texts[name])

    def _try_builds_until_one_works(self) -> list[Compiled]:
        """Try each set of sources and each standard until one builds.

        If no way builds, the errors are those of the first way whose errors have a line.
        """
        own_standard = [flag for flag in self._named.get(self._main, []) if flag.startswith("-std")][-1:]
        failures: list[BadSubmission] = []
        for standard in dict.fromkeys([*own_standard, *_STANDARDS]):
            is_last_resort = bool(failures)
            for units in self._source_sets_to_try():
                try:
                    linked = self._compile_and_link(units, standard, is_last_resort=is_last_resort)
                except TooCostly:
                    raise
                except BadSubmission as failure:
                    failures.append(failure)
                    if not is_last_resort:
                        self.makefile.record_build_failure(units, failure.fault.detail)
                else:
                    if is_last_resort:
                        self.makefile.record_other_standard_needed(units, standard)
                    return linked
            if not failures[-1].fault.places:  # it compiles, so another standard would not help
                break
        raise next((failure for failure in failures if failure.fault.places), failures[0])

    def _source_sets_to_try(self) -> Iterator[list[str]]:
        """The sets of source files to try building, in order.

        What the Makefile names; what main's includes lead to; and then every file that is not set aside.
        """
        needed = self.sources.files_needed_by(self._main)
        # Main's own folder may have any name, such as Testa_PA2 or hw - Copy.
        home = f"{PurePosixPath(self._main).parent}/"
        current = [name for name in self.sources.units if not looks_like_test_or_spare(name.removeprefix(home))]
        named = [name for name in self._named if name in current] if self._main in self._named else needed
        everything = [*needed, *current]
        choices = [self.sources.files_to_compile(self._main, names) for names in (named, needed, everything)]
        return (units for at, units in enumerate(choices) if units not in choices[:at])

    def _write_aliases_and_include_flags(self, top: Path) -> list[str]:
        """The compiler's flags for finding the project's headers.

        `top` gets a header for each name that does not lead to its file as written.
        """
        needed = self.sources.files_needed_by(self._main)
        folders = [*dict.fromkeys(f"./{PurePosixPath(name).parent}" for name in [*needed, "."])]
        aliases = top / "room" / "to" / "climb"  # for a name that starts with ../
        aliases.mkdir(parents=True)
        for written, meant in self.sources.includes_with_wrong_paths():
            if (alias := aliases / written).resolve().is_relative_to(top) and not alias.exists():
                alias.parent.mkdir(parents=True, exist_ok=True)
                alias.write_text(f'#include "{(self.sources.root / meant).as_posix()}"\n', "utf-8")
                if not f"/{meant}".endswith(f"/{written}"):
                    self.notes.append(f'#include "{written}" was taken to mean {meant}. On Linux the two must match.')
        # After the system's folders, so that a student's time.h does not hide the C library's.
        return [word for folder in [*folders, str(aliases)] for word in ("-iquote", folder, "-idirafter", folder)]

    def _compile_and_link(self, units: list[str], standard: str, *, is_last_resort: bool) -> list[Compiled]:
        def compile_unit(unit: str) -> Compiled:
            if (unit, standard) not in self._compiled:
                flags = self._named.get(unit) or self._named.get(self._main, [])
                defines = [flag for flag in flags if flag.startswith("-D")]
                compiled = self._compilation.compile(unit, standard, defines, is_last_resort=is_last_resort)
                self._compiled[unit, standard] = compiled
            return self._compiled[unit, standard]

        # A file that failed under another standard will probably fail again, and then the rest need not be tried.
        failed = {unit for (unit, _), compiled in self._compiled.items() if compiled.errors}
        for unit in sorted(failed.intersection(units)):
            if errors := compile_unit(unit).errors:
                raise self._compile_failure(unit, errors)
        objects: list[Path] = []
        with self._runner.in_parallel(compile_unit, units) as results:
            for compiled in results:
                if compiled.object_file is None:
                    raise self._compile_failure(compiled.attempt.unit, compiled.errors)
                objects.append(compiled.object_file)
        problems = self._compilation.link(objects, self._path)
        if "undefined symbol: main" in problems:
            raise NoMain(f"there is no main function in {', '.join(units[:8])}")
        if problems:
            lines = tuple(map(_reword_linker_error, problems[:_MOST_LINK_ERRORS]))
            raise BadSubmission(f"it compiles, but does not link: {lines[0]}", lines)
        return [self._compiled[unit, standard] for unit in units]

    def _compile_failure(self, unit: str, errors: Sequence[Diagnostic]) -> BadSubmission:
        names = {each.place.file for error in errors for each in (error, *error.notes) if each.place}
        lines = {name: (self.sources.root / name).read_text("utf-8-sig", "replace").split("\n") for name in names}
        place = errors[0].place_in_students_code or SourcePlace(unit, 1)
        return BadSubmission(f"{place}: {errors[0].text}", tuple(errors_with_source_lines(errors, lines)), (place,))


def _require_source(root: Path, course_files: Sequence[Path]) -> None:
    """Refuse a project that has no source. Headers alone are enough if the course has a source file to include them."""
    own = Sources(root)
    if not (own.units or (own.texts and any(map(is_source, course_files)))):
        packed = [path.name for path in root.rglob("*") if path.suffix.lower() in OTHER_ARCHIVES]
        advice = f"; hand in a zip rather than {packed[0]}" if packed else ", such as main.cpp"
        raise BadSubmission(f"there is no C++ source{advice}", cause=Cause.NO_SOURCE)


def _reword_linker_error(message: str) -> str:
    """A linker's error in words that a student knows."""
    kind, _, name = message.partition(": ")
    name = re.sub(r"std::basic_string<char, std::char_traits<char>, std::allocator<char> ?>", "std::string", name)
    name = re.sub(r"std::basic_(\w+)<char, std::char_traits<char> ?>", r"std::\1", name)
    if kind == "undefined symbol":
        return f"{name} is used, but never defined"
    if kind == "duplicate symbol":
        return f"{'main' if 'main' in name and name.startswith('__') else name} is defined more than once"
    return "its global variables are too large" if kind.startswith("initial memory too small") else message


def _convert_utf16_files(root: Path) -> list[str]:
    """Rewrite as UTF-8 the files that Visual Studio saved as UTF-16, and give their names."""
    names = []
    for path in sorted(path for path in root.rglob("*") if is_source_or_header(path) and path.is_file()):
        if (data := path.read_bytes()).startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            path.write_bytes(data.decode("utf-16", "replace").encode())
            names.append(path.relative_to(root).as_posix())
    return names


def _copy_course_file_into_project(path: Path, root: Path) -> list[str]:
    """Copy a course file over each of the student's files of that name, or else beside the student's source."""
    if not path.is_file():
        raise InputError("There is no such file of the course", file=path)
    if path.suffix.lower() in _COMPILED_SUFFIXES:
        raise InputError("A compiled file cannot be added to a submission. Give its source instead", file=path)
    files = [each for each in root.rglob("*") if each.is_file()]
    targets = [each for each in files if each.name.lower() == path.name.lower()]
    if not targets:
        own = Sources(root)
        nearest = min(own.units or own.texts, key=lambda name: (looks_like_test_or_spare(name), name.count("/")))
        targets = [(root / nearest).with_name(path.name)]
    for target in targets:
        shutil.copyfile(path, target)
    return [target.relative_to(root).as_posix() for target in targets]
