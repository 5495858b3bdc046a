"""The Bowlers page: everybody's record, and a chart of one bowler's average."""

from parlour_core.league.reports.standings import records_table
from parlour_core.league.results.records import BowlerRecord
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.league.standings.period import Period
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.charts import Chart, Series
from parlour_desktop.ui.tables import CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, column, framed, row


class BowlersPage(Page):
    title = "Bowlers"

    def __init__(self, host: Host, document: LeagueDocument, period: Period) -> None:
        super().__init__(host, document)
        self._period = self.corner = period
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
        self._period.offer_range(False)
        self._records = self.document.season.records(self._period.weeks[1])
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
        self.chart.show_series(Series(self.document.season.progress(bowler, last)), (1, max(2, last)))
