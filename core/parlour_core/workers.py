"""Calling a function in another process, which has an interpreter of its own and can be stopped at once.

`multiprocessing` would slow the packaged app's every start, and leaves its processes running if Parlour is killed.
A worker here ends when it finds its pipes closed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Self, TypeVar

T = TypeVar("T")

_RETURNED, _RAISED, _REPORTED = range(3)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerEnded(Exception):
    """The worker crashed or was stopped before it answered."""


class Worker:
    """A process that makes one call at a time. Functions, arguments and results must be picklable."""

    def __init__(self) -> None:
        # Each packaged program's __main__ knows --worker. -P keeps the current folder's files from being imported.
        arguments = ["--worker"] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
        self._process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C is the caller's to act on
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()

    def stop(self) -> None:
        """End the process. A call that another thread is waiting on raises WorkerEnded."""
        self._process.kill()
        self._process.wait()

    def call(self, function: Callable[..., T], *arguments: object, report: Callable[[Any], None] | None = None) -> T:
        """What the function returns or raises there. With `report`, its last argument is one that calls that here."""
        assert self._process.stdin and self._process.stdout
        with suppress(OSError):  # the answer will then be missing too
            _send_pickled(self._process.stdin, (function, arguments, report is not None))
        while True:
            try:
                kind, value = pickle.load(self._process.stdout)
            except (EOFError, pickle.UnpicklingError):
                raise WorkerEnded from None
            if kind == _RAISED:
                raise value
            if kind == _RETURNED:
                result: T = value
                return result
            if report:
                report(value)


def serve() -> int:
    """Be a worker, until the caller has gone."""
    with suppress(EOFError, OSError), os.fdopen(0, "rb") as calls, os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # so that nothing printed can pass for an answer
        while True:
            function, arguments, reports = pickle.load(calls)
            if reports:
                arguments = (*arguments, lambda value: _send_pickled(answers, (_REPORTED, value)))
            try:
                answer = _RETURNED, function(*arguments)
            except Exception as error:
                answer = _RAISED, error
            _send_pickled(answers, answer)
    return 0


def _send_pickled(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


if __name__ == "__main__":
    sys.exit(serve())
