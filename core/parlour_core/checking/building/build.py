"""Compiling a submission, however it is laid out."""

import re
import shutil
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from threading import Lock
from typing import NamedTuple

from parlour_core.checking.building.makefile import Makefile
from parlour_core.checking.building.sources import Sources, is_aside
from parlour_core.checking.building.toolchain import BUILD_SECONDS, EXECUTABLE, LINKING, SANITIZE, Toolchain, run_tool
from parlour_core.checking.exercise import AnyExercise
from parlour_core.checking.faults import BadSubmission, Fault, SourcePlace
from parlour_core.checking.kinds import OTHER_ARCHIVES, is_code
from parlour_core.checking.running.run import Limit, Run

# Valgrind cannot read all of DWARF 5. Warnings are left out, so that the first messages are the errors.
_FLAGS = ("-O0", "-g", "-gdwarf-4", "-w", "-pipe")
_STANDARDS = ("-std=gnu++17", "-std=gnu++2a", "-std=gnu++11", "-std=gnu++2b")
_ERROR = re.compile(r"^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)")
_LINK_ERROR = re.compile(r"(undefined reference|multiple definition|[Uu]ndefined symbol|duplicate symbol)[^;\n]*")
_NO_MAIN = re.compile(r"""undefined reference to .(Win)?[Mm]ain\b|"_main", referenced""")
_QUOTED_SOURCE = re.compile(r" +[0-9]* \|")
_MOST_ERRORS = 3
_MOST_LINES = 24


class _TooSlow(BadSubmission):
    """No other way of building is tried after this."""


class NoMain(BadSubmission):
    """No file has a main function."""


class CompilerWarning(NamedTuple):
    text: str
    place: SourcePlace


class Build:
    """Raises BadSubmission if there is no way to make a program of the project in `root`."""

    def __init__(
        self, root: Path, scratch: Path, exercise: AnyExercise, course_files: Sequence[Path], toolchain: Toolchain
    ) -> None:
        self._scratch, self._exercise, self._toolchain = scratch, exercise, toolchain
        self._compiler = toolchain.compiler
        self._course_objects = [str(path.absolute()) for path in course_files if path.suffix in (".o", ".a")]
        if not Sources(root).units:
            packed = [path.name for path in root.rglob("*") if path.suffix.lower() in OTHER_ARCHIVES]
            advice = f"; hand in a zip rather than {packed[0]}" if packed else ", such as main.cpp"
            raise BadSubmission(f"there is no C++ source{advice}")
        given = [name for path in course_files for name in _add_course_file(path, root)]
        self.notes = [f"{name} is in UTF-16, which g++ cannot read; save it as UTF-8." for name in _recode(root)]
        self.sources = Sources(root)
        self.course_files = given
        self.advice: list[CompilerWarning] = []
        self.undefined: list[Fault] = []
        self.uses_long: SourcePlace | None = None
        self.makefile = Makefile(self.sources, toolchain)
        self._recipe = self.makefile.recipe()
        mains = self.sources.mains(exercise.signs, given or self._recipe)
        # A main that does not look like one may be mistyped, and then the compiler says how.
        self._main = mains[0] if mains else max(self.sources.units, key=lambda name: "main" in self.sources.texts[name])
        if len(mains) > 1:
            self.notes.append(f"Of {len(mains)} files with a main function, {self._main} was checked.")
        self._includes = self._include_flags()
        self._objects: dict[tuple[str, ...], Run] = {}
        self._seconds = 0.0
        self._making_plain = Lock()
        self._plain: list[Path | None] = []
        self.sanitized = self._compiler.finds_bad_accesses
        self.units, self._flags, self.program = self._first_that_builds()

    def plain(self) -> Path | None:
        """The same program without the sanitizers, built when it is first wanted."""
        with self._making_plain:
            if not self._plain:
                self._seconds = 0
                try:
                    self._plain.append(self._make(self.units, self._flags, "plain") if self.sanitized else self.program)
                except BadSubmission:
                    self._plain.append(None)
            return self._plain[0]

    def _first_that_builds(self) -> tuple[list[str], list[str], Path]:
        """The errors shown are those of the likeliest way, or of the way that came furthest."""
        own = self._recipe.get(self._main, [])
        standards = [flag for flag in own if flag.startswith("-std")][-1:]
        defines = [flag for flag in own if flag.startswith("-D")]
        failures: list[BadSubmission] = []
        for standard in dict.fromkeys([*standards, *_STANDARDS]):
            for units in self._choices_of_units():
                flags = [standard, *defines]
                try:
                    return units, flags, self._make(units, [*flags, *SANITIZE] if self.sanitized else flags, "checked")
                except _TooSlow:
                    raise
                except BadSubmission as failure:
                    failures.append(failure)
            if not failures[-1].fault.places:  # it compiles, so another standard would not help
                break
        raise next((failure for failure in failures if failure.fault.places), failures[0])

    def _choices_of_units(self) -> Iterator[list[str]]:
        """What the Makefile names; what main's includes lead to; and then every file that is not set aside."""
        needed = self.sources.needed_by(self._main)
        # Main's own folder may have any name, such as Testa_PA2 or hw - Copy.
        home = f"{PurePosixPath(self._main).parent}/"
        current = [name for name in self.sources.units if not is_aside(name.removeprefix(home))]
        named = [name for name in self._recipe if name in current] if self._main in self._recipe else needed
        everything = [*needed, *current]
        choices = [self.sources.to_compile(self._main, names) for names in (named, needed, everything)]
        return (units for at, units in enumerate(choices) if units not in choices[:at])

    def _include_flags(self) -> list[str]:
        needed = self.sources.needed_by(self._main)
        folders = [*dict.fromkeys(f"./{PurePosixPath(name).parent}" for name in [*needed, "."])]
        top = self._scratch / "aliases"
        aliases = top / "room" / "to" / "climb"  # for a name that starts with ../
        aliases.mkdir(parents=True)
        for written, meant in self.sources.stray_includes():
            if (alias := aliases / written).resolve().is_relative_to(top) and not alias.exists():
                alias.parent.mkdir(parents=True, exist_ok=True)
                alias.write_text(f'#include "{(self.sources.root / meant).as_posix()}"\n', "utf-8")
                if not f"/{meant}".endswith(f"/{written}"):
                    self.notes.append(f'#include "{written}" was taken to mean {meant}. On Linux the two must match.')
        # After the system's folders, so that a student's time.h does not hide the C library's.
        return [word for folder in [*folders, str(aliases)] for word in ("-iquote", folder, "-idirafter", folder)]

    def _make(self, units: list[str], flags: list[str], kind: str) -> Path:
        folder = self._scratch / kind
        folder.mkdir(exist_ok=True)
        extras = [*self._course_objects, *LINKING]
        if SANITIZE[0] in flags:
            (folder / "strings.o").write_bytes(self._compiler.watched_strings)
            extras.append(str(folder / "strings.o"))
        sources = [f"./{name}" for name in units]
        if stand_in := self._exercise.stand_in:
            (folder / "stand-in.cpp").write_text(stand_in.source)
            sources.append(str(folder / "stand-in.cpp"))
            extras += [f"-Wl,--wrap={name}" for name in stand_in.functions if sys.platform != "darwin"]

        def compile_one(source: str) -> Path:
            key = source, *flags
            target = folder / f"{PurePosixPath(source).stem[:40]}-{abs(hash(key)):x}.o"
            if key not in self._objects:
                self._objects[key] = self._run(
                    [*_FLAGS, *flags, *self._includes, "-xc++", "-c", source, "-o", str(target)]
                )
            if not self._objects[key].succeeded:
                raise self._compile_failure(self._objects[key])
            return target

        with self._toolchain.runner.in_parallel(compile_one, sources) as compiled:
            objects = [str(path) for path in compiled]
        linked = self._run([*flags, *objects, *extras, "-pthread", "-o", str(folder / EXECUTABLE)])
        if not linked.succeeded:
            if _NO_MAIN.search(linked.errors):
                raise NoMain(f"there is no main function in {', '.join(units[:8])}")
            problems = tuple(dict.fromkeys(found[0] for found in _LINK_ERROR.finditer(linked.errors)))
            lines = problems or tuple(linked.errors.splitlines()) or ("the linker failed",)
            raise BadSubmission(f"it compiles, but does not link: {lines[0]}", lines[:_MOST_LINES])
        return folder / EXECUTABLE

    def _run(self, arguments: list[str]) -> Run:
        left = max(BUILD_SECONDS - self._seconds, 1)
        run = run_tool(self._toolchain.runner, [*self._compiler.command, *arguments], self.sources.root, left)
        self._seconds += run.seconds
        if run.exceeded is Limit.TIME:
            raise _TooSlow(f"the build took more than its {BUILD_SECONDS} seconds")
        if run.exceeded in (Limit.MEMORY, Limit.FILES):
            raise _TooSlow("the compiler needed more memory or disk than a build may have")
        return run

    def _compile_failure(self, run: Run) -> BadSubmission:
        text = re.sub(r"(?m)(^|from )(\./)+", r"\1", run.errors.replace(f"{self.sources.root.as_posix()}/", ""))
        lines = text.splitlines()
        errors = [(at, found) for at, line in enumerate(lines) if (found := _ERROR.match(line))]
        end = errors[_MOST_ERRORS][0] if len(errors) > _MOST_ERRORS else len(lines)
        shown = tuple(self._without_library(lines[:end]))[:_MOST_LINES] or tuple(lines[:_MOST_LINES])
        # An error inside the library's headers is traced back to the student's line.
        own = (found for found in re.finditer(r"(?m)^(.+?):(\d+):.*(?:error|required from)", text))
        place = next((SourcePlace(found[1], int(found[2])) for found in own if found[1] in self.sources.texts), None)
        place = place or SourcePlace(self._main, 1)
        return BadSubmission(f"{place}: {errors[0][1][3] if errors else 'the compiler failed'}", shown, (place,))

    def _without_library(self, lines: list[str]) -> Iterator[str]:
        """Errors, and what is said of the student's own files, each with the source that it quotes."""
        wanted = False
        for line in lines:
            if not _QUOTED_SOURCE.match(line):
                wanted = bool(_ERROR.match(line)) or line.partition(":")[0] in self.sources.texts
            if wanted:
                yield line


def _recode(root: Path) -> list[str]:
    """Rewrite as UTF-8 the files that Visual Studio saved as UTF-16, and give their names."""
    names = []
    for path in sorted(path for path in root.rglob("*") if is_code(path) and path.is_file()):
        if (data := path.read_bytes()).startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            path.write_bytes(data.decode("utf-16", "replace").encode())
            names.append(path.relative_to(root).as_posix())
    return names


def _add_course_file(path: Path, root: Path) -> list[str]:
    """In place of each of the student's files of that name, or else beside the student's source."""
    files = [each for each in root.rglob("*") if each.is_file()]
    targets = [each for each in files if each.name.lower() == path.name.lower()]
    if not targets:
        nearest = min(Sources(root).units, key=lambda name: (is_aside(name), name.count("/")))
        targets = [(root / nearest).with_name(path.name)]
    for target in targets:
        shutil.copyfile(path, target)
    return [target.relative_to(root).as_posix() for target in targets]
