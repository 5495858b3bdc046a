"""The same race over consecutive seeds, summed up in constant memory."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from parlour_core.errors import InputError, Progress, check_range
from parlour_core.files import replacing
from parlour_core.generator import LARGEST_SEED
from parlour_core.mapmakers.settings import Settings

if TYPE_CHECKING:
    from parlour_core.mapmakers.experiments.engine import Outcomes
    from parlour_core.mapmakers.experiments.streams import Array

RUN_LIMIT = 10_000_000
_ROWS_A_WRITE = 8192


class Extreme(NamedTuple):
    """The highest value of some figure, and the first seed to reach it."""

    value: int = -1
    seed: int = 0


@dataclass
class Experiment:
    """What many races came to. Each counter says in how many runs a figure took each value."""

    settings: Settings
    runs: int
    finishers: Counter[int] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    wins: tuple[Counter[int], Counter[int]] = field(default_factory=lambda: (Counter(), Counter()))
    level: int = 0
    longest: Extreme = field(default_factory=Extreme)
    most_one_sided: Extreme = field(default_factory=Extreme)

    def add(self, outcomes: "Outcomes") -> None:
        import numpy as np

        def highest(best: Extreme, values: "Array") -> Extreme:
            at = values.argmax()
            return Extreme(int(values[at]), int(outcomes.seed[at])) if values[at] > best.value else best

        columns = outcomes.finisher, outcomes.rounds, outcomes.first_wins, outcomes.second_wins
        for counter, column in zip((self.finishers, self.rounds, *self.wins), columns, strict=True):
            values, counts = np.unique(column, return_counts=True)
            counter.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        margins = abs(outcomes.first_wins - outcomes.second_wins)
        self.level += int((margins == 0).sum())
        self.longest = highest(self.longest, outcomes.rounds)
        self.most_one_sided = highest(self.most_one_sided, margins)


class RunsFile(NamedTuple):
    """The CSV of every run."""

    stream: BinaryIO
    row_start: str = ""

    def add(self, outcomes: "Outcomes") -> None:
        row = self.row_start + ",".join("{}" for _ in outcomes) + "\n"
        # A few at a time, since the window cannot run while they are being worded.
        for start in range(0, len(outcomes.seed), _ROWS_A_WRITE):
            columns = (column[start : start + _ROWS_A_WRITE].tolist() for column in outcomes)
            self.stream.write("".join(map(row.format, *columns)).encode())


@contextmanager
def writing_runs_csv(path: Path | None, *first_columns: str) -> Iterator[RunsFile | None]:
    from parlour_core.mapmakers.experiments.engine import Outcomes

    if path is None:
        yield None
        return
    with replacing(path) as stream:
        stream.write(f"{','.join((*first_columns, *Outcomes._fields))}\n".encode())
        yield RunsFile(stream)


def checked_seed_range(settings: Settings, runs: int) -> range:
    check_range("The number of runs", runs, 1, RUN_LIMIT)
    if settings.seed + runs - 1 > LARGEST_SEED:
        raise InputError(f"{runs:,} runs from seed {settings.seed} would pass the largest seed, {LARGEST_SEED}")
    return range(settings.seed, settings.seed + runs)


def run_experiment(settings: Settings, runs: int, progress: Progress, runs_csv: Path | None = None) -> Experiment:
    checked_seed_range(settings, runs)
    with writing_runs_csv(runs_csv) as file:
        return play_experiment(settings, runs, progress, file)


def play_experiment(settings: Settings, runs: int, progress: Progress, file: RunsFile | None) -> Experiment:
    from parlour_core.mapmakers.experiments.batches import play_batches

    experiment = Experiment(settings, runs)
    with closing(play_batches(settings, checked_seed_range(settings, runs), progress)) as batches:
        for outcomes in batches:
            experiment.add(outcomes)
            if file:
                file.add(outcomes)
    return experiment
