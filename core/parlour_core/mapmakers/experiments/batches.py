"""An experiment's seeds, shared among the processor's cores.

Each core has a process. Threads would hand the interpreter back and forth at every step, which on some machines takes
as long as the races.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from math import ceil
from queue import SimpleQueue
from threading import Event

from parlour_core.errors import Cancelled, Progress
from parlour_core.files import MIB
from parlour_core.mapmakers.experiments.engine import Outcomes, bytes_for_both_maps, play_seeds
from parlour_core.mapmakers.settings import Settings
from parlour_core.workers import Worker, usable_cores

LARGEST_BATCH = 32_768
CELLS_WORTH_A_PROCESS = 1_000_000
"""In all the regions that it maps. Fewer take less time than its start."""
MAP_MEMORY = 48 * MIB
"""For each batch."""
MOST_CORES = 8
SECONDS_BETWEEN_REPORTS = 0.05

Play = Callable[[Settings, range, Callable[[float], None]], Outcomes]


def plan_batches(settings: Settings, runs: int, cores: int) -> tuple[int, int]:
    """How many cores to use, and how many seeds to give one at a time so that they all end together."""
    largest = min(LARGEST_BATCH, MAP_MEMORY // bytes_for_both_maps(settings))
    worth_using = runs * settings.rows * settings.columns // CELLS_WORTH_A_PROCESS
    used = max(1, min(cores, MOST_CORES, worth_using))
    batches = used * ceil(runs / (used * largest))
    return used, ceil(runs / batches)


def play_batches(settings: Settings, seeds: range, progress: Progress) -> Generator[Outcomes, None, None]:
    """The outcomes in the order of their seeds. `progress` is called on the caller's thread only."""
    cores, size = plan_batches(settings, len(seeds), usable_cores())
    waiting = deque(seeds[start : start + size] for start in range(0, len(seeds), size))
    playing: deque[_Batch] = deque()
    stopped = Event()
    done = 0
    with _seed_player_for_cores(cores) as play, ThreadPoolExecutor(cores) as pool:
        try:
            while waiting or playing:
                progress(done + sum(batch.done for batch in playing), len(seeds))
                # One batch to spare keeps the cores busy, and memory level however slow the caller is.
                while waiting and len(playing) <= cores:
                    playing.append(_Batch(pool, play, settings, waiting.popleft(), stopped))
                if wait([playing[0].outcomes], SECONDS_BETWEEN_REPORTS).done:
                    outcomes = playing.popleft().outcomes.result()
                    done += len(outcomes.seed)
                    yield outcomes
        finally:
            stopped.set()


@contextmanager
def _seed_player_for_cores(cores: int) -> Iterator[Play]:
    """A `play_seeds` that so many threads can call at once. One core needs no other process."""
    idle: SimpleQueue[Worker] = SimpleQueue()

    def play_in_a_worker(settings: Settings, seeds: range, heartbeat: Callable[[float], None]) -> Outcomes:
        worker = idle.get()
        try:
            return worker.call(play_seeds, settings, seeds, report=heartbeat)
        finally:
            idle.put(worker)

    if cores == 1:
        yield play_seeds
        return
    with ExitStack() as workers:
        for _ in range(cores):
            idle.put(workers.enter_context(Worker()))
        yield play_in_a_worker


class _Batch:
    def __init__(self, pool: Executor, play: Play, settings: Settings, seeds: range, stopped: Event) -> None:
        self.done = 0
        self._stopped = stopped
        self.outcomes = pool.submit(play, settings, seeds, self._note_progress_or_cancel)

    def _note_progress_or_cancel(self, done: float) -> None:
        if self._stopped.is_set():
            raise Cancelled
        self.done = max(self.done, int(done))
