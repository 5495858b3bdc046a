"""What the Experiment and Sweep pages share: running many races without stopping the window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QWidget

from parlour_core.errors import Progress
from parlour_core.mapmakers.experiments.experiment import RUN_LIMIT, Experiment
from parlour_core.mapmakers.experiments.findings import why_finisher_was_certain
from parlour_core.mapmakers.settings import RaceRules, Settings
from parlour_core.report import Report
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.entry import ENTER_KEYS
from parlour_desktop.ui.jobs import Job, progress_bar
from parlour_desktop.ui.look.painting import CENTRE
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import NumberBox, ShortLabel, button, column, framed, label, row

T = TypeVar("T")

_OUTDATED = "The settings have changed since these results. Click Run for new ones."

Work = Callable[[Progress, Path | None], T]
"""Takes where to save the CSV of every run."""


class Study(QFrame, Generic[T]):
    settings_chosen = Signal(Settings)
    forewarning = ""
    """Said before the first run, under the redraw rules."""

    def __init__(self, host: Host, settings: Callable[[], Settings], first_runs: int) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._host, self._settings = host, settings
        self._job: Job[T] | None = None
        self.result: T | None = None
        self._asked: Settings | None = None
        self._answered: Settings | None = None
        """The settings that the result is from."""
        self._conclusion = self.forewarning
        self.runs = NumberBox("Runs", 1, RUN_LIMIT, first_runs)
        self.with_csv = QCheckBox("Save a CSV of every run")
        self.run, self.cancel = action(self, "Run", self._start_runs), action(self, "Cancel", self._cancel)
        self.bar, self.caption = progress_bar(), ShortLabel("muted")
        self.why = label("", wrap=True)
        self._use_race = action(self, "Try the race rules", self._rerun_with_race_rules)
        self._offer = framed(row((self.why, 1), button(self._use_race)), "")
        self._outdated = label(_OUTDATED, "notice", wrap=True)
        self._outdated.setMargin(GAP // 2)
        self._invitation = label("", "muted", wrap=True)
        self._findings: QWidget
        self._show_running(False)

    def plan(self, settings: Settings, runs: int) -> Work[T]:
        """Raises InputError before anything is asked or run."""
        raise NotImplementedError

    def show_result(self, result: T) -> Sequence[Experiment]:
        """Returns the experiments that it holds."""
        raise NotImplementedError

    def report(self, result: T) -> Report:
        raise NotImplementedError

    def lay_out(self, invitation: str, findings: QLayout, *choices: QLayout) -> None:
        self._invitation.setText(invitation)
        self._invitation.setAlignment(CENTRE)
        self._findings = framed(findings, "")
        buttons = button(self.run, primary=True), button(self.cancel)
        controls = row(label("Runs"), self.runs, *buttons, self.with_csv, (self.caption, 1))
        shown = self._outdated, self._offer, (self._invitation, 1), (self._findings, 1)
        self.setLayout(column(*choices, controls, self.bar, *shown, margin=GAP, gap=6))
        self._findings.hide()
        self.update_settings_notices()

    def update_settings_notices(self) -> None:
        settings = self._settings()
        is_outdated = self._answered not in (None, settings)
        self._outdated.setVisible(is_outdated and self.run.isEnabled())
        self.why.setText(self._conclusion)
        self._offer.setVisible(bool(self._conclusion) and settings.rules is RaceRules.REDRAW and not is_outdated)

    def stop(self) -> None:
        if self._job:
            self._job.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not self._findings.isAncestorOf(self.focusWidget()):
            self.run.trigger()
        else:
            super().keyPressEvent(event)

    def _start_runs(self) -> None:
        work, path = self.plan(self._settings(), self.runs.number), None
        if self.with_csv.isChecked():
            path = self._host.filing.choose_save_path("Save every run", "runs", [".csv"])
        self._asked = self._settings()
        self._job = Job(lambda progress: work(progress, path), self.bar)
        self._job.finished.connect(self._show_finished_runs)
        self._show_running(True)
        self.update_settings_notices()

    def _rerun_with_race_rules(self) -> None:
        self.settings_chosen.emit(replace(self._settings(), rules=RaceRules.RACE))
        self._start_runs()

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _show_running(self, running: bool) -> None:
        self.bar.reset()
        self.bar.setHidden(not running)
        for command in (self.run, self._use_race):
            command.setEnabled(not running)
        self.cancel.setEnabled(running)

    def _show_finished_runs(self) -> None:
        assert self._job
        self._show_running(False)
        with explaining_errors(self):
            self.result = self._job.result()
            experiments = self.show_result(self.result)
            settings = experiments[0].settings
            self.caption.setText(f"From seed {settings.seed}, {settings.generator.system}, {settings.rules} rules")
            self._answered, self._conclusion = self._asked, why_finisher_was_certain(experiments)
            self._invitation.hide()
            self._findings.show()
        self.update_settings_notices()
