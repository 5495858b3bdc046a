"""A program and its children on Linux and macOS: a session of their own."""

import math
import os
import resource
import select
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from parlour_core.checking.running.run import Limits

assert sys.platform != "win32"

_LAST_WORDS_SECONDS = 2


class ProcessFamily:
    """A running program and all the processes that it starts."""

    def __init__(self, command: Sequence[str], limits: Limits, **options: Any) -> None:
        # The far end of this pipe closes as the program ends, which wakes `wait` with no polling.
        self._ended, lifeline = os.pipe()
        # Limits set from outside spare a fork of all Parlour, but only Linux can set them so.
        early = None if sys.platform == "linux" else partial(_apply_resource_limits, resource.setrlimit, limits)
        try:
            self.process = subprocess.Popen(
                command, start_new_session=True, pass_fds=[lifeline], preexec_fn=early, **options
            )
        except OSError:
            os.close(self._ended)
            raise
        finally:
            os.close(lifeline)
        if sys.platform == "linux":
            _apply_resource_limits(partial(resource.prlimit, self.process.pid), limits)

    def wait(self, seconds: float) -> bool:
        """Wait up to so long, and say whether the program has ended."""
        poll = select.poll()
        poll.register(self._ended, select.POLLIN)
        if poll.poll(1000 * seconds):
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(seconds)
        return self.process.poll() is not None

    def memory(self) -> int:
        """The bytes that the processes hold. An address-space limit would stop sanitizers, Java and Go starting."""
        return (
            sum(_read_proc_number(pid, "statm", 1) for pid in _with_descendants(self.process.pid))
            * resource.getpagesize()
        )

    def seconds_waiting_for_a_core(self) -> float:
        """How long the processes were ready to run but had no core."""
        return max(_read_proc_number(pid, "schedstat", 1) for pid in _with_descendants(self.process.pid)) / 1e9

    def request_stack_trace(self) -> None:
        """Have a sanitized program report its stack."""
        self.process.send_signal(signal.SIGABRT)
        self.wait(_LAST_WORDS_SECONDS)

    def end(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self._ended)


def _apply_resource_limits(set_limit: Any, limits: Limits) -> None:
    # The limit on processor time ends an endless loop even if Parlour itself is killed.
    seconds = 2 * math.ceil(limits.seconds) + 2 * _LAST_WORDS_SECONDS
    wanted = {
        resource.RLIMIT_CPU: (seconds, seconds),
        resource.RLIMIT_FSIZE: (limits.files, limits.files),
        # AddressSanitizer sets this one too as it starts, and dies if the hard limit drops while it does.
        resource.RLIMIT_CORE: (0, resource.getrlimit(resource.RLIMIT_CORE)[1]),
    }
    for kind, pair in wanted.items():
        with suppress(OSError, ValueError):  # it has ended already, or the user's own limit is lower
            set_limit(kind, pair)


def _with_descendants(pid: int) -> Iterator[int]:
    yield pid
    with suppress(OSError):
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_bytes().split():
            yield from _with_descendants(int(child))


def _read_proc_number(pid: int, file: str, index: int) -> int:
    """A number that Linux keeps about a process; 0 elsewhere."""
    try:
        return int(Path(f"/proc/{pid}/{file}").read_bytes().split()[index])
    except (OSError, IndexError):
        return 0
