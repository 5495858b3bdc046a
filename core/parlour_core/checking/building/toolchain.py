"""The compiler and the memory tools of this machine, and what they can do here."""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from parlour_core.checking.exercise import Input
from parlour_core.checking.memory.sanitizer import sanitizer_settings
from parlour_core.checking.running.program import CannotStart, Program, find_program
from parlour_core.checking.running.run import Limits, Run
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.errors import InputError
from parlour_core.files import MIB

BUILD_SECONDS = 60
EXECUTABLE = "program.exe" if sys.platform == "win32" else "program"
SANITIZE = ("-fsanitize=address", "-fno-omit-frame-pointer")
# Older sanitizers crash at random in a position-independent program. MinGW's programs need its DLLs unless static.
LINKING = {"linux": ("-no-pie",), "win32": ("-static",)}.get(sys.platform, ())

_INSTALLING = {
    "win32": "Install MSYS2 from msys2.org, run pacman -S mingw-w64-ucrt-x86_64-gcc in its terminal, "
    "and start Parlour again",
    "darwin": "Run xcode-select --install in Terminal",
}.get(sys.platform, "Install g++, as with sudo apt install g++ make valgrind")
_WINDOWS_HOMES = (
    "C:/msys64/ucrt64/bin",
    "C:/msys64/mingw64/bin",
    "C:/Program Files/CodeBlocks/MinGW/bin",
    "C:/MinGW/bin",
)
_LEAKY = "int main() { for (int count = 0; count < 99; ++count) new int; }\n"
# libstdc++ ships std::string compiled, where AddressSanitizer cannot see it read a node that was deleted.
_STRINGS = "#include <string>\n#ifdef __GLIBCXX__\ntemplate class std::basic_string<char>;\n#endif\n"


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    finds_bad_accesses: bool = False
    finds_leaks: bool = False
    watched_strings: bytes = b""
    """An object file to link with a sanitized program."""


def run_tool(runner: Runner, command: list[str], folder: Path, seconds: float = BUILD_SECONDS) -> Run:
    """Run a compiler or make. Their messages are in English, since Parlour reads them."""
    with scratch_folder() as temporary:
        # MinGW's compiler finds its own DLLs by the PATH.
        path = os.pathsep.join([os.environ.get("PATH", os.defpath), str(Path(command[0]).parent)])
        environment = {"LC_ALL": "C", "TMPDIR": str(temporary), "MAKEFLAGS": "", "PATH": path}
        limits = Limits(seconds, output=16 * MIB, memory=2048 * MIB, files=512 * MIB)
        return runner.run(command, folder, limits, environment=environment)


class Toolchain:
    """The compiler is looked for only once some source needs it, and is tried only once for a whole class."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.valgrind = shutil.which("valgrind")
        self.make = shutil.which("make") or shutil.which("mingw32-make")
        self._compiler: Compiler | None = None
        self._finding = Lock()

    def __enter__(self) -> "Toolchain":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def prepare(self) -> None:
        _ = self.compiler

    @property
    def compiler(self) -> Compiler:
        with self._finding:
            self._compiler = self._compiler or self._try(_find_compiler())
            return self._compiler

    def can_find_leaks(self) -> bool:
        """For a program that came with its own sanitizers, and needs no compiler."""
        try:
            return self.compiler.finds_leaks
        except InputError:
            return False

    def _try(self, command: tuple[str, ...]) -> Compiler:
        """Build and run a program that leaks, so that no student is blamed for what fails here."""
        with scratch_folder() as folder:
            (folder / "trial.cpp").write_text(_LEAKY)
            (folder / "strings.cpp").write_text(_STRINGS)
            program = Program([str(folder / EXECUTABLE)], Limits(20), self.runner)

            def build(*flags: str) -> Run:
                return run_tool(self.runner, [*command, *flags, *LINKING, "trial.cpp", "-o", EXECUTABLE], folder)

            def log_of(*, leaks: bool) -> str | None:
                run, _, log = program.run(Input(), sanitizer_settings(program.limits, leaks=leaks))
                return log if run.succeeded and not run.errors else None

            try:
                strings = run_tool(self.runner, [*command, *SANITIZE, "-c", "strings.cpp"], folder)
                if strings.succeeded and build(*SANITIZE, "strings.o").succeeded:
                    sanitizing = Compiler(command, True, watched_strings=(folder / "strings.o").read_bytes())
                    if "leak of" in (log_of(leaks=True) or ""):
                        return replace(sanitizing, finds_leaks=True)
                    if log_of(leaks=False) == "":
                        return sanitizing
                if (plain := build()).succeeded and program.run(Input())[0].succeeded:
                    return Compiler(command)
                problem = plain.errors.strip().partition("\n")[0]
            except (OSError, CannotStart) as error:
                problem = str(error)
        raise InputError(
            f"The compiler {command[0]} cannot build and run even an empty program ({problem}). {_INSTALLING}"
        )


def _find_compiler() -> tuple[str, ...]:
    if chosen := os.environ.get("CXX", "").strip():
        try:
            name, *flags = [chosen] if find_program(chosen) else shlex.split(chosen.replace(os.sep, "/"))
        except ValueError:
            name, flags = chosen, []
        if found := shutil.which(name):
            return str(Path(found).absolute()), *flags
        raise InputError(f"CXX names the compiler {name}, which is not installed. {_INSTALLING}")
    homes = [f"{home}/g++.exe" for home in _WINDOWS_HOMES] if sys.platform == "win32" else []
    if found := next(filter(None, map(shutil.which, ["g++", "clang++", *homes])), None):
        return (str(Path(found).absolute()),)
    raise InputError(f"Checking source needs a C++ compiler, and neither g++ nor clang++ was found. {_INSTALLING}")
