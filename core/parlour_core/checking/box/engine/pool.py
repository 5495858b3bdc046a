"""The engine's processes: started as they are needed, and shared by all the programs of a check."""

import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from parlour_core.checking.box.engine.messages import Examine, Translate
from parlour_core.checking.running.runner import Runner, users_environment
from parlour_core.errors import InputError

BUNDLED_NAME = "parlour-engine"

_MOST_PROCESSES = 8
_STARTING_SECONDS = 300
_TICK = 0.1
_ENDED = object()


class EngineDown(Exception):
    """The process ended, or gave no answer in far more time than the work can take."""


class _Process:
    def __init__(self) -> None:
        if getattr(sys, "frozen", False):
            command = [str(Path(sys.executable).with_stem(BUNDLED_NAME))]
        else:  # -P keeps the current folder, which may be a student's, off the path
            command = [sys.executable, "-P", "-m", "parlour_core.checking.box.engine"]
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=users_environment(),
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # Windows cannot wait for a pipe with a time-out, so a thread does the reading.
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._reader = Thread(target=self._read_answers, daemon=True)
        self._reader.start()

    def send(self, message: Translate | Examine) -> None:
        assert self._process.stdin
        with suppress(OSError):  # the reader tells of its end
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def wait_for_answer(self, seconds: float, runner: Runner) -> Any:
        # Ticks are counted, rather than the clock read, so that a machine that was asleep fails nobody.
        for _ in range(round(seconds / _TICK)):
            with suppress(Empty):
                if (answer := self._answers.get(timeout=_TICK)) is _ENDED:
                    break
                return answer
            runner.heartbeat()
        raise EngineDown

    def end(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self._process.kill()
        self._process.wait()

    def _read_answers(self) -> None:
        assert self._process.stdout
        with self._process.stdout as answers, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._answers.put(pickle.load(answers))
        self._answers.put(_ENDED)


class EnginePool:
    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._idle: list[_Process] = []
        self._room = Semaphore(_MOST_PROCESSES)
        weakref.finalize(self, _kill_processes, self._idle)

    def ask(self, message: Translate | Examine, seconds: float) -> Any:
        """Send a message to an idle engine, and give its answer.

        Raises EngineDown. It may be called from any thread.
        """
        with self._room, self.runner.reserve_cores(1):
            self.runner.heartbeat()
            try:
                process = self._idle.pop()
            except IndexError:
                process = self._start_engine_process()
            try:
                process.send(message)
                answer = process.wait_for_answer(seconds, self.runner)
            except BaseException:
                process.end()
                raise
            self._idle.append(process)
            return answer

    def close(self) -> None:
        _kill_processes(self._idle)

    def _start_engine_process(self) -> _Process:
        failure = "The checker's engine cannot be started. Install Parlour again"
        try:
            process = _Process()
        except OSError as error:
            raise InputError(failure) from error
        try:
            process.wait_for_answer(_STARTING_SECONDS, self.runner)
        except BaseException as error:
            process.end()
            if isinstance(error, EngineDown):
                raise InputError(failure) from error
            raise
        return process


def _kill_processes(processes: list[_Process]) -> None:
    while processes:
        processes.pop().end()
