"""Running a student's program on one deal, within limits."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from parlour_core.cards.deals import HAND_FILES
from parlour_core.cards.game import Deal
from parlour_core.cards.handfile import write_hand
from parlour_core.errors import InputError
from parlour_core.files import MIB, write_file

OUTPUT_LIMIT = MIB
DEFAULT_TIMEOUT = 2.0
LONGEST_TIMEOUT = 3600


@dataclass(frozen=True)
class Run:
    output: bytes
    errors: bytes = b""
    status: int = 0
    timed_out: bool = False
    flooded: bool = False


class Program:
    def __init__(self, command: Sequence[str], timeout: float = DEFAULT_TIMEOUT) -> None:
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise InputError(f"The time-out must be above 0 and at most {LONGEST_TIMEOUT:,} seconds")
        self.name = Path(command[0])
        self.timeout = timeout
        # The program runs in a scratch folder, where relative paths would no longer hold.
        found = command[0] if self.name.is_file() else shutil.which(command[0])
        if found is None:
            raise InputError("The program cannot be started: there is no such file", file=self.name)
        self._command = [str(Path(found).absolute()), *map(_absolute, command[1:]), *HAND_FILES]

    def run(self, deal: Deal, heartbeat: Callable[[], None]) -> Run:
        """Run the program. `heartbeat` is called while it runs, and may raise to stop it."""
        scratch = TemporaryDirectory(prefix="parlour-", ignore_cleanup_errors=True)
        with scratch as folder, TemporaryFile() as output, TemporaryFile() as errors:
            for name, hand in zip(HAND_FILES, deal, strict=True):
                write_file(Path(folder, name), write_hand(hand).encode())

            def flooded() -> bool:
                return sum(os.fstat(file.fileno()).st_size for file in (output, errors)) > OUTPUT_LIMIT

            process = self._start(folder, output, errors)
            deadline = time.monotonic() + self.timeout
            try:
                while process.poll() is None and time.monotonic() < deadline and not flooded():
                    heartbeat()
                    time.sleep(0.001)
                timed_out = process.poll() is None and not flooded()
            finally:
                _end_with_children(process)
            return Run(_contents(output), _contents(errors), process.returncode, timed_out, flooded())

    def _start(self, folder: str, output: IO[bytes], errors: IO[bytes]) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                self._command,
                cwd=folder,
                env=_users_environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise InputError(
                f"The program cannot be started: {error.strerror}. "
                "Choose a compiled program, or name its interpreter first, as in python3 game.py",
                file=self.name,
            ) from error


def _absolute(argument: str) -> str:
    with suppress(OSError):
        if argument and Path(argument).exists():
            return str(Path(argument).absolute())
    return argument


def _contents(file: IO[bytes]) -> bytes:
    file.seek(0)
    data = file.read(OUTPUT_LIMIT)
    # On Windows it is the C library, not the student, that ends lines with CR LF.
    return data.replace(os.linesep.encode(), b"\n")


def _users_environment() -> dict[str, str]:
    """The environment without what PyInstaller's loader put in it."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetDllDirectoryW(None)
    return environment


def _end_with_children(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        command = ["taskkill", "/T", "/F", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
    process.wait()
