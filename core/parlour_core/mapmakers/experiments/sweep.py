"""An experiment for each value of one setting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from parlour_core.errors import InputError, Progress
from parlour_core.mapmakers.experiments.experiment import (
    RUN_LIMIT,
    Experiment,
    RunsFile,
    checked_seed_range,
    play_experiment,
    writing_runs_csv,
)
from parlour_core.mapmakers.settings import Settings
from parlour_core.text import quoted

VALUE_LIMIT = 200

_WRITTEN = re.compile(r"([a-z_-]+)=([0-9]{1,9}):([0-9]{1,9})(?::([0-9]{1,9}))?")


class Swept(StrEnum):
    """The settings that can be swept, as the command line spells them."""

    MAX_ROUNDS = "max-rounds"
    ROWS = "rows"
    COLUMNS = "columns"

    @property
    def field(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return "Round limit" if self is Swept.MAX_ROUNDS else self.capitalize()

    def applied_to(self, settings: Settings, value: int) -> Settings:
        return replace(settings, **{self.field: value})  # type: ignore[arg-type]


@dataclass(frozen=True)
class Sweep:
    setting: Swept
    first: int
    last: int
    step: int = 1

    def __post_init__(self) -> None:
        if self.step < 1:
            raise InputError("A sweep's step must be at least 1")
        if self.first > self.last:
            raise InputError(f"A sweep goes upwards, so it cannot go from {self.first:,} to {self.last:,}")
        if (values := len(range(self.first, self.last, self.step)) + 1) > VALUE_LIMIT:
            raise InputError(f"A sweep may have {VALUE_LIMIT} values, and this has {values:,}; take a larger step")

    @property
    def values(self) -> list[int]:
        """The values swept. Both ends are included, even if the last step is then a short one."""
        return [*range(self.first, self.last, self.step), self.last]

    def settings_for(self, settings: Settings, runs: int) -> list[Settings]:
        """The settings of each experiment. Refuses the sweep before any of them is run."""
        if settings.grid and self.setting is not Swept.MAX_ROUNDS:
            raise InputError("A region file sets its own size, so its rows and columns cannot be swept")
        checked_seed_range(settings, runs)
        if runs * len(self.values) > RUN_LIMIT:
            raise InputError(
                f"{runs:,} runs for each of {len(self.values)} values would pass the limit of {RUN_LIMIT:,} runs"
            )
        self.setting.applied_to(settings, self.last)  # so that a refusal names the end that was typed
        return [self.setting.applied_to(settings, value) for value in self.values]


class SweepResult(NamedTuple):
    sweep: Sweep
    experiments: list[Experiment]

    def by_value(self) -> Iterator[tuple[int, Experiment]]:
        return zip(self.sweep.values, self.experiments, strict=True)


def read_sweep(text: str) -> Sweep:
    found = _WRITTEN.fullmatch("".join(text.lower().split()))
    if not found:
        raise InputError(f"{quoted(text)} is not a sweep; write SETTING=FIRST:LAST:STEP, as in max-rounds=50:300:25")
    name, first, last, step = found.groups()
    try:
        setting = Swept(name.replace("_", "-"))
    except ValueError:
        raise InputError(f"{quoted(name)} cannot be swept; choose from {', '.join(Swept)}") from None
    return Sweep(setting, int(first), int(last), int(step or 1))


def run_sweep(
    settings: Settings, sweep: Sweep, runs: int, progress: Progress, runs_csv: Path | None = None
) -> SweepResult:
    """Run an experiment for each value, all with the same seeds. In the CSV, the value heads each row."""
    planned = sweep.settings_for(settings, runs)
    experiments: list[Experiment] = []

    def overall(done: int, _: int) -> None:
        progress(len(experiments) * runs + done, len(planned) * runs)

    with writing_runs_csv(runs_csv, sweep.setting.field) as file:
        for value, each in zip(sweep.values, planned, strict=True):
            experiments.append(play_experiment(each, runs, overall, file and RunsFile(file.stream, f"{value},")))
    return SweepResult(sweep, experiments)
