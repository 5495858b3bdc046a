"""The Experiment page: the current settings over many seeds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from parlour_core.generator import LARGEST_SEED
from parlour_core.mapmakers.experiments.experiment import Experiment, checked_seed_range, run_experiment
from parlour_core.mapmakers.experiments.findings import experiment_report, mean_table, outcome_shares_table
from parlour_core.mapmakers.settings import Settings
from parlour_core.report import Report
from parlour_desktop.mapmakers.study import Study, Work
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.charts import Chart, Series
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import STRETCH, NumberBox, button, column, label, row

_FIRST_RUNS = 100_000
_INVITATION = "Run the race once for each seed from the current one on, and see how it tends to end."


class ExperimentPage(Study[Experiment]):
    replay = Signal(Settings)

    def __init__(self, host: Host, settings: Callable[[], Settings]) -> None:
        super().__init__(host, settings, _FIRST_RUNS)
        self.shares, self.means = (CellTable(name, 0, digits=(0, 11, 11, 11, 17)) for name in ("Shares", "Means"))
        for table in (self.shares, self.means):
            table.setAlternatingRowColors(True)
        self.charts = [
            Chart(f"Histogram of {title.lower()}", title, "% of runs", bars=True)
            for title in ("Rounds", "Wins of the first", "Wins of the second")
        ]
        self.seed = NumberBox("Seed to replay", 0, LARGEST_SEED)
        replays = row(
            label("Replay"),
            button(action(self, "The longest", lambda: self._request_replay(lambda e: e.longest.seed))),
            button(action(self, "The most one-sided", lambda: self._request_replay(lambda e: e.most_one_sided.seed))),
            STRETCH,
            self.seed,
            button(action(self, "This seed", lambda: self._request_replay(lambda _: self.seed.number))),
        )
        self.lay_out(_INVITATION, column(self.shares, self.means, (row(*self.charts), 1), replays, gap=4))

    def plan(self, settings: Settings, runs: int) -> Work[Experiment]:
        checked_seed_range(settings, runs)
        return partial(run_experiment, settings, runs)

    def report(self, result: Experiment) -> Report:
        return experiment_report(result)

    def show_result(self, result: Experiment) -> Sequence[Experiment]:
        self.seed.setValue(result.settings.seed)
        for view, table in ((self.shares, outcome_shares_table(result)), (self.means, mean_table(result))):
            view.cells.show_table(table)
            view.fit_height()
        for chart, counter, side in zip(self.charts, (result.rounds, *result.wins), (None, 0, 1), strict=True):
            chart.show_series(Series({value: 100 * counter[value] / result.runs for value in sorted(counter)}, side))
        return [result]

    def _request_replay(self, seed: Callable[[Experiment], int]) -> None:
        if self.result:
            self.replay.emit(replace(self.result.settings, seed=seed(self.result)))
