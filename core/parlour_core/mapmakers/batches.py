"""An experiment's seeds, shared among the processor's cores.

NumPy lets go of the interpreter while it works through an array, so threads do run side by side, but only if the
arrays are long: with short ones they spend their time handing the interpreter back and forth.
"""

import os
from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from math import ceil
from threading import Event

from parlour_core.errors import Cancelled, Progress
from parlour_core.files import MIB
from parlour_core.mapmakers.engine import Outcomes, map_bytes, play_seeds
from parlour_core.mapmakers.settings import Settings

LARGEST_BATCH = 65_536
SMALLEST_SHARED_BATCH = 16_384
MAP_MEMORY = 48 * MIB
"""For each batch."""
MOST_THREADS = 8
SECONDS_BETWEEN_REPORTS = 0.05


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def plan(settings: Settings, runs: int, cores: int) -> tuple[int, int]:
    """How many threads to use, and how many seeds to give one at a time so that they all end together."""
    largest = min(LARGEST_BATCH, MAP_MEMORY // map_bytes(settings))
    worth_sharing = runs // SMALLEST_SHARED_BATCH if largest >= SMALLEST_SHARED_BATCH else 1
    threads = max(1, min(cores, MOST_THREADS, worth_sharing))
    batches = threads * ceil(runs / (threads * largest))
    return threads, ceil(runs / batches)


def play_batches(settings: Settings, seeds: range, progress: Progress) -> Generator[Outcomes, None, None]:
    """The outcomes in the order of their seeds. `progress` is called on the caller's thread only."""
    threads, size = plan(settings, len(seeds), usable_cores())
    waiting = deque(seeds[start : start + size] for start in range(0, len(seeds), size))
    playing: deque[_Batch] = deque()
    stopped = Event()
    done = 0
    with ThreadPoolExecutor(threads) as pool:
        try:
            while waiting or playing:
                progress(done + sum(batch.done for batch in playing), len(seeds))
                # One batch to spare keeps the threads busy, and memory level however slow the caller is.
                while waiting and len(playing) <= threads:
                    playing.append(_Batch(pool, settings, waiting.popleft(), stopped))
                if wait([playing[0].outcomes], SECONDS_BETWEEN_REPORTS).done:
                    outcomes = playing.popleft().outcomes.result()
                    done += len(outcomes.seed)
                    yield outcomes
        finally:
            stopped.set()


class _Batch:
    def __init__(self, pool: ThreadPoolExecutor, settings: Settings, seeds: range, stopped: Event) -> None:
        self.done = 0
        self._stopped = stopped
        self.outcomes = pool.submit(play_seeds, settings, seeds, self._heartbeat)

    def _heartbeat(self, done: float) -> None:
        if self._stopped.is_set():
            raise Cancelled
        self.done = max(self.done, int(done))
