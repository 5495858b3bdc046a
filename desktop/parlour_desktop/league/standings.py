"""The Standings and Bowlers pages, as of any week."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from parlour_core.league.model.league import League
from parlour_core.league.reports.standings import records_table, standings_table, standings_title
from parlour_core.league.results.records import BowlerRecord
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.charts import Chart, Series
from parlour_desktop.ui.tables import CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import NumberBox, ShortLabel, column, framed, label, row


class Period(QWidget):
    """A range of weeks. Its end follows the latest scores until the user sets another."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.first, self.last = NumberBox("From week", 1, 1), NumberBox("To week", 0, 0)
        self._latest = 0
        for box in (self.first, self.last):
            box.setMinimumWidth(64)
            box.valueChanged.connect(self.changed)
        self.setLayout(row(label("Weeks"), self.first, label("to"), self.last))

    @property
    def weeks(self) -> tuple[int, int]:
        last = round(self.last.value())
        return min(round(self.first.value()), max(1, last)), last

    def follow(self, league: League, *, afresh: bool = False) -> None:
        self.blockSignals(True)
        following = afresh or self.last.value() == self._latest
        self._latest = league.latest_week
        self.first.setMaximum(max(1, len(league.weeks)))
        self.last.setMaximum(len(league.weeks))
        if following:
            self.last.setValue(self._latest)
        if afresh:
            self.first.setValue(1)
        self.blockSignals(False)


class StandingsPage(Page):
    def __init__(self, host: Host, book: LeagueDocument, period: Period) -> None:
        super().__init__(host, book)
        self._period = period
        self.heading = ShortLabel(scale=1.25, bold=True)
        self.table = CellTable("Standings", 1, sortable=True, digits=(5, 0, 12, 12, 14, 14))
        self.table.setAlternatingRowColors(True)
        self.tables = [self.table]
        self.setLayout(column(framed(column(self.heading, self.table, margin=GAP + 2))))

    def refresh(self) -> None:
        self.heading.setText(f"{self.league.name}: {standings_title(*self._period.weeks).lower()}")
        self.table.cells.show_table(
            standings_table(self.league, self.book.season.standings(*self._period.weeks), self._period.weeks[1])
        )


class BowlersPage(Page):
    def __init__(self, host: Host, book: LeagueDocument, period: Period) -> None:
        super().__init__(host, book)
        self._period = period
        self._records: list[BowlerRecord] = []
        self.table = CellTable("Bowlers", 0, sortable=True)
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionBehavior(CellTable.SelectionBehavior.SelectRows)
        self.table.entered_cell.connect(self._draw)
        self.tables = [self.table]
        self.heading = ShortLabel(scale=1.25, bold=True)
        self.chart = Chart("The chosen bowler's average after each week", "Week", "Average")
        chart = framed(column(self.heading, (self.chart, 1), margin=GAP + 2))
        self.setLayout(row((framed(column(self.table, margin=GAP + 2)), 2), (chart, 1)))

    def refresh(self) -> None:
        self._records = self.book.season.records(self._period.weeks[1])
        self.table.cells.show_table(records_table(self.league, self._records))
        self._draw()

    def _draw(self) -> None:
        if not self._records:
            self.heading.setText("Nobody has bowled yet")
            self.chart.show_series(Series({}))
            return
        last, at = self._period.weeks[1], max(0, self.table.currentIndex().row())
        bowler = self._records[self.table.cells.source_row(min(at, len(self._records) - 1))].bowler
        self.heading.setText(bowler.name)
        self.chart.show_series(Series(self.book.season.progress(bowler, last)), (1, max(2, last)))
