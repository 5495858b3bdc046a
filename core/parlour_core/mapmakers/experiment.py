"""The same race over consecutive seeds, summed up in constant memory."""

from collections import Counter
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from decimal import Decimal
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.errors import InputError, Progress, check_range
from parlour_core.files import replacing
from parlour_core.generator import LARGEST_SEED
from parlour_core.mapmakers.report import settings_lines
from parlour_core.mapmakers.settings import Settings
from parlour_core.report import Fact, Lines, Report, Row, Table

if TYPE_CHECKING:
    from parlour_core.mapmakers.engine import Outcomes
    from parlour_core.mapmakers.streams import Array

RUN_LIMIT = 10_000_000
_Z = NormalDist().inv_cdf(0.975)


class Extreme(NamedTuple):
    """The highest value of some figure, and the first seed to reach it."""

    value: int = -1
    seed: int = 0


@dataclass
class Experiment:
    """Each counter says in how many runs a figure took each value."""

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

        def record(best: Extreme, values: "Array") -> Extreme:
            at = values.argmax()
            return Extreme(int(values[at]), int(outcomes.seed[at])) if values[at] > best.value else best

        columns = outcomes.finisher, outcomes.rounds, outcomes.first_wins, outcomes.second_wins
        for counter, column in zip((self.finishers, self.rounds, *self.wins), columns, strict=True):
            values, counts = np.unique(column, return_counts=True)
            counter.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
        margins = abs(outcomes.first_wins - outcomes.second_wins)
        self.level += int((margins == 0).sum())
        self.longest = record(self.longest, outcomes.rounds)
        self.most_one_sided = record(self.most_one_sided, margins)


def seeds_for(settings: Settings, runs: int) -> range:
    check_range("The number of runs", runs, 1, RUN_LIMIT)
    if settings.seed + runs - 1 > LARGEST_SEED:
        raise InputError(f"{runs:,} runs from seed {settings.seed} would pass the largest seed, {LARGEST_SEED}")
    return range(settings.seed, settings.seed + runs)


def run_experiment(settings: Settings, runs: int, progress: Progress, runs_csv: Path | None = None) -> Experiment:
    seeds = seeds_for(settings, runs)
    from parlour_core.mapmakers.batches import play_batches
    from parlour_core.mapmakers.engine import Outcomes

    experiment = Experiment(settings, runs)
    row = ",".join("{}" for _ in Outcomes._fields) + "\n"
    with (
        replacing(runs_csv) if runs_csv else nullcontext() as file,
        closing(play_batches(settings, seeds, progress)) as batches,
    ):
        if file:
            file.write(row.format(*Outcomes._fields).encode())
        for outcomes in batches:
            experiment.add(outcomes)
            if file:
                file.write("".join(map(row.format, *(column.tolist() for column in outcomes))).encode())
    return experiment


def share_table(experiment: Experiment) -> Table:
    first, second = experiment.settings.names
    shares = (
        (f"{first} finishes", experiment.finishers[1]),
        (f"{second} finishes", experiment.finishers[2]),
        ("Nobody finishes", experiment.finishers[0]),
        ("The wins end level", experiment.level),
    )
    rows = [(label, count, *_share(count, experiment.runs)) for label, count in shares]
    return Table(("Outcome", "Runs", "Share", "95% from", "95% to"), rows)


def mean_table(experiment: Experiment) -> Table:
    labels = ("Rounds", *(f"Wins of {name}" for name in experiment.settings.names))
    counters = (experiment.rounds, *experiment.wins)
    rows = [(label, *_mean(counter)) for label, counter in zip(labels, counters, strict=True)]
    return Table(("Figure", "Mean", "95% from", "95% to", "Standard deviation"), rows)


def experiment_report(experiment: Experiment) -> Report:
    settings = experiment.settings
    seeds = f"Seeds {settings.seed} to {settings.seed + experiment.runs - 1}"
    report = Report(f"An experiment on {settings.region_name}")
    report.add(Lines(settings_lines(settings, seeds)), Fact("Runs", experiment.runs))
    report.add(share_table(experiment))
    report.add(mean_table(experiment))
    records = [("Longest, in rounds", *experiment.longest), ("Most one-sided, in wins", *experiment.most_one_sided)]
    report.add(Table(("Run", "Value", "Seed"), records))
    return report


def _decimals(*values: float) -> Row:
    return [Decimal(f"{value:.4f}") for value in values]


def _share(count: int, runs: int) -> Row:
    """The share with Wilson's interval, which stays honest at 0 and 1."""
    centre = (count + _Z**2 / 2) / (runs + _Z**2)
    spread = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return _decimals(count / runs, max(0, centre - spread), min(1, centre + spread))


def _mean(counter: Counter[int]) -> Row:
    """The mean, its interval by the normal approximation, and the sample's standard deviation."""
    runs = counter.total()
    total = sum(value * count for value, count in counter.items())
    if runs == 1:
        return (*_decimals(total), None, None, None)
    squares = sum(value * value * count for value, count in counter.items())
    deviation = sqrt((runs * squares - total * total) / (runs * (runs - 1)))
    mean, spread = total / runs, _Z * deviation / sqrt(runs)
    return _decimals(mean, mean - spread, mean + spread, deviation)
