"""A student's program, run on one case."""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from parlour_core.checking.exercise import TRACE_FILE, Input, Printed
from parlour_core.checking.faults import MEMORY_CAUSES, Fault
from parlour_core.checking.kinds import is_there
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
    faults: Sequence[Fault]
    was_sanitized: bool = False
    missing_files: Sequence[str] = ()

    @property
    def ending(self) -> Fault | None:
        return next((fault for fault in self.faults if fault.cause not in MEMORY_CAUSES), None)

    @property
    def memory_faults(self) -> Sequence[Fault]:
        return [fault for fault in self.faults if fault.cause in MEMORY_CAUSES]

    @property
    def memory_checked(self) -> bool:
        return self.was_sanitized


class Program:
    is_repeatable = False

    def __init__(self, command: Sequence[str], limits: Limits, runner: Runner) -> None:
        self.command = command
        self.limits = limits
        self.runner = runner

    def observe(self, given: Input, *, alone: bool = False) -> Observation:
        run, trace, _ = self.run(given, alone=alone)
        fault = ending_fault(run, self.limits)
        return Observation(Printed(run.output, trace), run.errors, [fault] if fault else [])

    def run(
        self,
        given: Input,
        environment: Mapping[str, str] | None = None,
        *,
        alone: bool = False,
        ask_where: bool = False,
    ) -> tuple[Run, str, str]:
        """The run, a stand-in's trace, and a memory tool's log."""
        with scratch_folder() as folder:
            for name, text in given.files.items():
                (folder / name).write_bytes(text.encode())
            try:
                run = self.runner.run(
                    [*self.command, *(given.arguments or given.files)],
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
            return run, _read_all(folder, TRACE_FILE), _read_all(folder, LOG_FILE)


def find_program(name: str) -> Path | None:
    """As a shell would: on the PATH too, and on Windows with .exe left out."""
    candidates = [name, f"{name}.exe"] if os.name == "nt" else [name]
    with suppress(OSError):
        if found := next(filter(os.path.isfile, candidates), None) or shutil.which(name):
            return Path(found).absolute()
    return None


def resolved(command: Sequence[str]) -> list[str]:
    """A command that means the same in a scratch folder, where relative paths would no longer hold."""
    program = find_program(command[0])
    if program is None:
        raise CannotStart("The program cannot be started: there is no such file", file=Path(command[0]))
    arguments = (str(Path(word).absolute()) if is_there(word) else word for word in command[1:])
    return [str(program), *arguments]


def _read_all(folder: Path, prefix: str) -> str:
    with suppress(OSError):
        paths = sorted(path for path in folder.iterdir() if path.name.startswith(prefix))
        return "".join(path.read_text("utf-8", "replace") for path in paths)
    return ""
