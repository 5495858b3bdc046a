"""Every process of a check starts here: as many at once as there are cores, each within limits, all cancellable."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Lock, Semaphore
from typing import IO, TypeVar

from parlour_core.checking.running.run import Limit, Limits, Run
from parlour_core.errors import Cancelled, Progress
from parlour_core.workers import usable_cores

if sys.platform == "win32":
    from parlour_core.checking.running.windows import ProcessFamily
else:
    from parlour_core.checking.running.posix import ProcessFamily

T = TypeVar("T")
R = TypeVar("R")

_TICK = 0.02
_MOST_QUEUEING = 20
"""Time spent waiting for a core is not the program's, up to so many times its limit."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="parlour-", ignore_cleanup_errors=True) as name:
        yield Path(name).resolve()


class Runner:
    def __init__(self, progress: Progress) -> None:
        self.cores = usable_cores()
        self.total = 1
        """The steps of the whole job, for the progress bar."""
        self._done = 0
        self._progress = progress
        self._stopped = False
        self._environment = users_environment()
        self._free_cores = Semaphore(self.cores)
        self._queue = Lock()
        self._counting = Lock()

    def advance(self, steps: int = 1) -> None:
        with self._counting:
            self._done += steps

    def heartbeat(self) -> None:
        """Report progress. Once one thread is told to stop, all are."""
        if self._stopped:
            raise Cancelled
        try:
            self._progress(min(self._done, self.total), self.total)
        except BaseException:
            self._stopped = True
            raise

    @contextmanager
    def in_parallel(
        self, work: Callable[[T], R], items: Iterable[T], *, ahead: int | None = None
    ) -> Iterator[Iterator[R]]:
        """Do some work on each item, on several threads.

        The results in order. Work starts on at most `ahead` items that the caller has not yet asked for.
        """
        remaining = iter(items)

        def results() -> Iterator[R]:
            started: deque[Future[R]] = deque(pool.submit(work, item) for item in islice(remaining, ahead))
            while started:
                while wait([started[0]], 5 * _TICK).not_done:
                    self.heartbeat()
                yield started.popleft().result()
                started.extend(pool.submit(work, item) for item in islice(remaining, 1))

        # One thread more than cores, so that no core idles while Python judges.
        pool = ThreadPoolExecutor(self.cores + 1)
        try:
            yield results()
        except KeyboardInterrupt:
            self._stopped = True
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def run(
        self,
        command: Sequence[str],
        folder: Path,
        limits: Limits,
        *,
        typed: str = "",
        environment: Mapping[str, str] | None = None,
        alone: bool = False,
        ask_where: bool = False,
    ) -> Run:
        """Run a command within limits.

        `alone` holds every other run back. `ask_where` is for a sanitized program that times out.
        """
        with TemporaryFile() as keys, TemporaryFile() as output, TemporaryFile() as errors:
            keys.write(typed.encode())
            keys.seek(0)

            def overstepped() -> Limit | None:
                if sum(os.fstat(file.fileno()).st_size for file in (output, errors)) > limits.output:
                    return Limit.OUTPUT
                if _folder_size(folder) >= limits.files:
                    return Limit.FILES
                return Limit.MEMORY if family.memory() > limits.memory else None

            with self.reserve_cores(self.cores if alone else 1):
                self.heartbeat()
                settings = {**self._environment, **(environment or {})}
                family = ProcessFamily(
                    command, limits, cwd=folder, env=settings, stdin=keys, stdout=output, stderr=errors
                )
                try:
                    exceeded, seconds = self._wait_for_end_or_limit(family, limits.seconds, overstepped)
                    if exceeded is Limit.TIME and ask_where:
                        family.request_stack_trace()
                finally:
                    family.end()
            texts = [_read_output(file, limits.output) for file in (output, errors)]
            return Run(texts[0], texts[1], family.process.returncode or 0, exceeded, seconds)

    def _wait_for_end_or_limit(
        self, family: ProcessFamily, limit: float, overstepped: Callable[[], Limit | None]
    ) -> tuple[Limit | None, float]:
        start, queued = time.monotonic(), 0.0
        while True:
            ended = family.wait(_TICK)
            if not ended:
                queued = min(max(queued, family.seconds_waiting_for_a_core()), _MOST_QUEUEING * limit)
            seconds = time.monotonic() - start - queued
            if (exceeded := overstepped()) or ended:
                return exceeded, seconds
            if seconds > limit:
                return Limit.TIME, seconds
            self.heartbeat()

    @contextmanager
    def reserve_cores(self, cores: int) -> Iterator[None]:
        """Wait until so many cores are free, and hold them."""
        with ExitStack() as taken:
            with self._queue:
                for _ in range(cores):
                    taken.enter_context(self._free_cores)
            yield


def _folder_size(folder: Path | str) -> int:
    size = 0
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            # Windows lists the size that a file had when it was last closed, so each is asked.
            size += _folder_size(entry.path) if entry.is_dir(follow_symlinks=False) else os.lstat(entry).st_size
    return size


def _read_output(file: IO[bytes], limit: int) -> str:
    file.seek(0)
    # On Windows it is the C library, not the student, that ends lines with CR LF.
    return file.read(limit).decode(errors="replace").replace(os.linesep, "\n")


def users_environment() -> dict[str, str]:
    """The environment without what PyInstaller's loader put in it."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment
