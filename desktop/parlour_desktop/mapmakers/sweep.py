"""The Sweep page: an experiment for each value of one setting."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSplitter, QWidget

from parlour_core.formats.svg import Inks, to_svg
from parlour_core.mapmakers.experiments.experiment import Experiment
from parlour_core.mapmakers.experiments.findings import sweep_finishers_table, sweep_plot, sweep_report
from parlour_core.mapmakers.experiments.sweep import Sweep, SweepResult, Swept, run_sweep
from parlour_core.mapmakers.settings import ROUND_LIMIT, Settings
from parlour_core.report import Report, SharePlot
from parlour_desktop.mapmakers.study import Study, Work
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, column, label, row

_FIRST_RUNS = 10_000
_INVITATION = "Run an experiment for each value of one setting, and chart who finishes."
_SUGGESTED = (Sweep(Swept.MAX_ROUNDS, 50, 300, 25), Sweep(Swept.ROWS, 2, 30, 2), Sweep(Swept.COLUMNS, 1, 12))


class PlotView(QWidget):
    """The very picture that is printed, in the theme's colours."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chart of who finishes")
        self.setMinimumHeight(150)
        self.plot: SharePlot | None = None

    def show_plot(self, plot: SharePlot) -> None:
        self.plot = plot
        self.setAccessibleDescription(f"{plot.up} by {plot.across.lower()}. The table below has its figures.")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.plot:
            theme = colours()
            inks = Inks(theme.text, theme.line, theme.panel, (*theme.sides, theme.muted))
            letters = min(max(self.fontInfo().pixelSize(), self.width() / 75), self.height() / 12)
            with QPainter(self) as painter:
                QSvgRenderer(to_svg(self.plot, self.width(), self.height(), letters, inks).encode()).render(painter)


class SweepPage(Study[SweepResult]):
    forewarning = "Under the redraw rules the second mapmaker never finishes, so chance has no part in this chart."

    def __init__(self, host: Host, settings: Callable[[], Settings]) -> None:
        super().__init__(host, settings, _FIRST_RUNS)
        self.setting = choice_box("Setting to sweep", (sweep.setting.label for sweep in _SUGGESTED))
        self.first, self.last, self.step = (NumberBox(name, 1, ROUND_LIMIT, 1) for name in ("From", "To", "Step"))
        self.setting.currentIndexChanged.connect(self._fill_in_suggested_range)
        self._fill_in_suggested_range()
        self.chart, self.table = PlotView(), CellTable("Who finishes", digits=[6] * 10)
        self.table.setAlternatingRowColors(True)
        halves = QSplitter(Qt.Orientation.Vertical)
        halves.addWidget(self.chart)
        halves.addWidget(self.table)
        halves.setSizes([3000, 2000])
        span = label("from"), self.first, label("to"), self.last, label("in steps of"), self.step
        self.lay_out(_INVITATION, column(halves), row(self.setting, *span, STRETCH))

    def plan(self, settings: Settings, runs: int) -> Work[SweepResult]:
        setting = _SUGGESTED[self.setting.currentIndex()].setting
        sweep = Sweep(setting, self.first.number, self.last.number, self.step.number)
        sweep.settings_for(settings, runs)
        return partial(run_sweep, settings, sweep, runs)

    def report(self, result: SweepResult) -> Report:
        return sweep_report(result)

    def show_result(self, result: SweepResult) -> Sequence[Experiment]:
        self.chart.show_plot(sweep_plot(result))
        self.table.cells.show_table(sweep_finishers_table(result))
        return result.experiments

    def _fill_in_suggested_range(self) -> None:
        sweep = _SUGGESTED[self.setting.currentIndex()]
        self.first.setValue(sweep.first)
        self.last.setValue(sweep.last)
        self.step.setValue(sweep.step)
