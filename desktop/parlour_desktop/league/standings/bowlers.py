"""The Bowlers page: everybody's record, beside the page of the one who is chosen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTabWidget

from parlour_core.league.model.people import Bowler
from parlour_core.league.model.week import NIGHT_GAME_LIMIT
from parlour_core.league.reports import bowler as reports
from parlour_core.league.reports.standings.plain import bowlers_report, records_table
from parlour_core.report import Report, Table
from parlour_desktop.league.page import LeagueDocument, LeaguePage
from parlour_desktop.league.standings.period import Period
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.charts import Chart, Series
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import ShortLabel, button, column, framed, row

_MOST_NIGHT_COLUMNS = NIGHT_GAME_LIMIT + 4


class BowlersPage(LeaguePage):
    title = "Bowlers"

    def __init__(self, host: Host, document: LeagueDocument, period: Period) -> None:
        super().__init__(host, document)
        self._period = self.corner = period
        # The table signals as it gets the focus, which may be before the page is refreshed. So whatever answers it
        # reads the season that the rows came from, and not the document's.
        self._season, self._last = document.season, 0
        self._listed: list[Bowler] = []
        self.table = CellTable("Bowlers", 0, sortable=True, digits=(0, 3, 5, 3, 3, 3, 3))
        self.table.setAlternatingRowColors(True)
        self.table.setSelectionBehavior(CellTable.SelectionBehavior.SelectRows)
        self.table.entered_cell.connect(self._show_chosen_bowler)
        self.tables = [self.table]
        self.search = _SearchBox(self.table)
        self.search.textEdited.connect(self._filter_by_search)

        self.heading, self.about = ShortLabel(scale=1.25, bold=True), ShortLabel("muted")
        self.chart = Chart("The chosen bowler's average so far", "Week", "Average")
        self.nights = CellTable("The chosen bowler's nights", digits=[4] * _MOST_NIGHT_COLUMNS)
        self.achievements = CellTable("The chosen bowler's achievements", 2, digits=(4, 4))
        self.past_seasons = CellTable("The chosen bowler's earlier seasons", 0, digits=[4] * 5)
        self.details = QTabWidget()
        self.details.tabBar().setAccessibleName("The chosen bowler's record")
        for view, title in (
            (self.nights, "Nights"),
            (self.achievements, "Achievements"),
            (self.past_seasons, "Earlier"),
        ):
            view.setAlternatingRowColors(True)
            self.details.addTab(view, title)
        self._printing = action(self, "Print this bo&wler’s page…", self._preview_bowler_report)
        self.commands = [self._printing]
        names = column(self.heading, self.about, gap=0)
        top = row((names, 1), button(self._printing, "Print page…"))
        chosen = framed(column(top, (self.chart, 2), (self.details, 3), margin=GAP + 2))
        self.setLayout(row((framed(column(self.search, self.table, margin=GAP + 2)), 2), (chosen, 1)))

    def start(self) -> None:
        self.search.clear()

    def take_focus(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def refresh(self) -> None:
        self._period.show_week_boxes(False)
        season, last = self.document.season, self._period.weeks[1]
        records = season.records(last)
        if self._is_searching:
            records = [season.record(each, last) for each in reports.bowlers_matching(self.league, self.search.text())]
        self._season, self._last, self._listed = season, last, [record.bowler for record in records]
        self.table.cells.show_table(records_table(self.league, records))
        self._show_chosen_bowler()

    def report(self) -> Callable[[], Report]:
        """The list, or the page of a bowler who was searched for."""
        if self._is_searching and (bowler := self._chosen_bowler):
            return partial(reports.bowler_report, self._season, bowler, self._last)
        return partial(bowlers_report, self._season, self._last)

    @property
    def _is_searching(self) -> bool:
        return bool(self.search.text().strip())

    @property
    def _chosen_bowler(self) -> Bowler | None:
        order = self.table.cells.order
        if not self._listed or len(order) != len(self._listed):  # the table is on its way to the new rows
            return None
        return self._listed[order[min(max(0, self.table.currentIndex().row()), len(order) - 1)]]

    def _filter_by_search(self) -> None:
        self.refresh()
        self.table.setCurrentIndex(self.table.cells.index(0, 0))

    def _show_chosen_bowler(self) -> None:
        season, bowler, last = self._season, self._chosen_bowler, self._last
        self._printing.setEnabled(bowler is not None)
        self.details.setVisible(bowler is not None)
        if bowler is None:
            self.heading.setText("No bowler has that name" if self._is_searching else "Nobody has bowled yet")
            self.about.clear()
            self.chart.show_series(Series({}))
            return
        league = season.league
        self.heading.setText(league.labels[bowler.id])
        self.about.setText(reports.team_and_number_text(league, bowler, last))
        self.chart.show_series(Series(season.weekly_averages(bowler, last)), (1, max(2, last)))
        self.nights.cells.show_table(reports.nights_table(league, reports.nights_of(season, bowler, last), brief=True))
        self._show_detail_tab(self.achievements, reports.achievements_table(season, bowler, last))
        self._show_detail_tab(self.past_seasons, reports.past_seasons_table(bowler, brief=True))

    def _show_detail_tab(self, view: CellTable, table: Table) -> None:
        view.cells.show_table(table)
        self.details.setTabVisible(self.details.indexOf(view), bool(table.rows))

    def _preview_bowler_report(self) -> None:
        if bowler := self._chosen_bowler:
            self.preview(reports.bowler_report(self._season, bowler, self._last))


class _SearchBox(QLineEdit):
    """The box to search for a bowler in. Down or Enter goes on to what was found."""

    def __init__(self, found: CellTable) -> None:
        super().__init__()
        self._found = found
        self.setAccessibleName("Find a bowler")
        self.setPlaceholderText("Find a bowler: type part of a name")
        self.setClearButtonEnabled(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._found.setFocus()
        else:
            super().keyPressEvent(event)
