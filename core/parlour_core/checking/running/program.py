"""What a run of any program shows, and a program that the user named, run on one case."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from parlour_core.checking.exercise import Input, Printed
from parlour_core.checking.faults import Fault
from parlour_core.checking.kinds import path_exists
from parlour_core.checking.running.endings import ending_fault
from parlour_core.checking.running.run import Limits, Run
from parlour_core.checking.running.runner import Runner, scratch_folder
from parlour_core.errors import InputError

LOG_FILE = ".parlour-log"
"""Where a memory tool writes, in the folder that the program runs in. It may add a process number."""


class CannotStart(InputError):
    """The program named is not there, or is no program."""


@dataclass(frozen=True)
class Observation:
    """What a run shows before its output is judged."""

    printed: Printed
    errors: str
    ending: Fault | None
    """How the run ended, unless that was with status 0."""
    memory_faults: Sequence[Fault] = ()
    memory_checked: bool = False
    status: int = 0
    missing_files: Sequence[str] = ()
    """What it tried to open and did not find. Only the box can tell."""


class Program(Protocol):
    runner: Runner
    is_repeatable: bool
    """Whether a case always runs the same way, however busy the machine is."""

    def observe(self, given: Input, *, alone: bool = False, hurried: bool = False) -> Observation:
        """Run the program on one input.

        `alone` holds every other run back. `hurried` gives a repeatable program far less time.
        """


class NamedProgram:
    """A ready program that the user named. It runs with their own permissions, in a scratch folder."""

    is_repeatable = False

    def __init__(self, command: Sequence[str], limits: Limits, runner: Runner) -> None:
        self.command = command
        self.limits = limits
        self.runner = runner

    def observe(self, given: Input, *, alone: bool = False, hurried: bool = False) -> Observation:
        run, _ = self.run(given, alone=alone)
        return Observation(Printed(run.output), run.errors, ending_fault(run, self.limits), status=run.status)

    def run(
        self,
        given: Input,
        environment: Mapping[str, str] | None = None,
        *,
        alone: bool = False,
        ask_where: bool = False,
    ) -> tuple[Run, str]:
        """Run the program on one input, and give the run and a memory tool's log."""
        with scratch_folder() as folder:
            for name, contents in given.files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(as_bytes(contents))
            try:
                run = self.runner.run(
                    [*self.command, *given.arguments],
                    folder,
                    self.limits,
                    typed=given.typed,
                    environment={**given.environment, **(environment or {})},
                    alone=alone,
                    ask_where=ask_where,
                )
            except OSError as error:
                raise CannotStart(
                    f"The program cannot be started: {error.strerror}. Choose its source or a program "
                    "compiled for this machine, or name its interpreter first, as in python3 game.py",
                    file=Path(self.command[0]),
                ) from error
            return run, _read_log(folder)


def as_bytes(contents: str | bytes) -> bytes:
    return contents if isinstance(contents, bytes) else contents.encode()


def find_program(name: str) -> Path | None:
    """Find a program as a shell would: on the PATH too, and on Windows with .exe left out."""
    candidates = [name, f"{name}.exe"] if os.name == "nt" else [name]
    with suppress(OSError):
        if found := next(filter(os.path.isfile, candidates), None) or shutil.which(name):
            return Path(found).absolute()
    return None


def with_absolute_paths(command: Sequence[str]) -> list[str]:
    """A command that means the same in a scratch folder, where relative paths would no longer hold."""
    program = find_program(command[0])
    if program is None:
        raise CannotStart("The program cannot be started: there is no such file", file=Path(command[0]))
    arguments = (str(Path(word).absolute()) if path_exists(word) else word for word in command[1:])
    return [str(program), *arguments]


def _read_log(folder: Path) -> str:
    with suppress(OSError):
        paths = sorted(path for path in folder.iterdir() if path.name.startswith(LOG_FILE))
        return "".join(path.read_text("utf-8", "replace") for path in paths)
    return ""
