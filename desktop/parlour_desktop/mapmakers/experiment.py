"""The Experiment panel: the current settings over many seeds."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame

from parlour_core.generator import LARGEST_SEED
from parlour_core.mapmakers.experiment import RUN_LIMIT, Experiment, run_experiment, seeds_for
from parlour_core.mapmakers.findings import mean_table, share_table
from parlour_core.mapmakers.settings import Settings
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.charts import Chart, Series
from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.jobs import Job, progress_bar
from parlour_desktop.ui.painting import CENTRE
from parlour_desktop.ui.tables import CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, NumberBox, ShortLabel, button, column, framed, label, row

_FIRST_RUNS = 100_000
_INVITATION = "Run the race once for each seed from the current one on, and see how it tends to end."


class ExperimentPanel(QFrame):
    replay = Signal(Settings)

    def __init__(self, host: Host, settings: Callable[[], Settings]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._host, self._settings = host, settings
        self._job: Job[Experiment] | None = None
        self.experiment: Experiment | None = None
        self.runs = NumberBox("Runs", 1, RUN_LIMIT, _FIRST_RUNS)
        self.with_csv = QCheckBox("Save a CSV of every run")
        self.run, self.cancel = action(self, "Run", self._start), action(self, "Cancel", self._cancel)
        self.cancel.setEnabled(False)
        self.bar, self.caption = progress_bar(), ShortLabel("muted")
        self.bar.hide()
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
            button(action(self, "The longest", lambda: self._replay(lambda e: e.longest.seed))),
            button(action(self, "The most one-sided", lambda: self._replay(lambda e: e.most_one_sided.seed))),
            STRETCH,
            self.seed,
            button(action(self, "This seed", lambda: self._replay(lambda _: self.seed.number))),
        )
        self._findings = framed(column(self.shares, self.means, (row(*self.charts), 1), replays), "")
        self._findings.hide()
        self._invitation = label(_INVITATION, "muted", wrap=True)
        self._invitation.setAlignment(CENTRE)
        controls = row(
            label("Runs"),
            self.runs,
            button(self.run, primary=True),
            button(self.cancel),
            self.with_csv,
            (self.caption, 1),
        )
        self.setFocusProxy(self.runs)
        self.setLayout(column(controls, self.bar, (self._invitation, 1), (self._findings, 1), margin=GAP, gap=4))

    def stop(self) -> None:
        if self._job:
            self._job.stop()

    def _start(self) -> None:
        settings, runs, path = self._settings(), self.runs.number, None
        seeds_for(settings, runs)
        if self.with_csv.isChecked():
            path = self._host.filing.choose_target("Save every run", "runs", [".csv"])
        self._job = Job(lambda progress: run_experiment(settings, runs, progress, path), self.bar)
        self._job.finished.connect(self._finish)
        self._show_running(True)

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _show_running(self, running: bool) -> None:
        self.bar.setVisible(running)
        self.run.setEnabled(not running)
        self.cancel.setEnabled(running)

    def _finish(self) -> None:
        assert self._job
        self._show_running(False)
        with explaining_errors(self):
            self._show(self._job.result())

    def _show(self, experiment: Experiment) -> None:
        self.experiment, settings = experiment, experiment.settings
        self.caption.setText(f"From seed {settings.seed}, {settings.rows} by {settings.columns}, {settings.rules}")
        self.seed.setValue(settings.seed)
        for view, table in ((self.shares, share_table(experiment)), (self.means, mean_table(experiment))):
            view.cells.show_table(table)
            view.fit_height()
        for chart, counter, side in zip(self.charts, (experiment.rounds, *experiment.wins), (None, 0, 1), strict=True):
            chart.show_series(
                Series({value: 100 * counter[value] / experiment.runs for value in sorted(counter)}, side)
            )
        self._invitation.hide()
        self._findings.show()

    def _replay(self, seed: Callable[[Experiment], int]) -> None:
        if self.experiment:
            self.replay.emit(replace(self.experiment.settings, seed=seed(self.experiment)))
