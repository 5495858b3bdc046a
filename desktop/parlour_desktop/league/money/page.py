"""The Money page: payments, the totals, and the prizes."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget

from parlour_core.errors import InputError
from parlour_core.league.money.ledger import Ledger, uses_money
from parlour_core.league.money.prizes import payout_of
from parlour_core.league.reports import money as reports
from parlour_core.report import Report, Table
from parlour_desktop.league.money.awards import ask_awards
from parlour_desktop.league.money.currency import in_currency, naming_currency
from parlour_desktop.league.money.payments import Payments
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.tables import Cell, CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import button, column, framed, label, row


class MoneyPage(Page):
    title = "Money"
    takes_paste = True

    rules_wanted = Signal()
    """Fees and prizes are rules, and are set with the others."""

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self._ledger = Ledger(document.season, self.league.latest_week)
        self._opened_at: int | None = None
        self.payments = Payments(document, self._ledger)
        self.teams, self.funds = (
            CellTable("Teams' totals", 0, digits=(0, 10, 10, 10)),
            CellTable("Funds", 0, digits=(0, 10)),
        )
        self.prizes = CellTable("Prizes", 1, digits=(3, 0, 5, 8, 8, 8, 8))
        self.shares, self.awards = (
            CellTable("Bowlers' shares", 0, digits=(0, 9)),
            CellTable("Awards", 0, 1, digits=(0, 0, 7, 8)),
        )
        self.fund = label(bold=True, wrap=True)
        self.passed_over = label(wrap=True)
        self.tables = [self.payments.grid]
        for table in (self.teams, self.prizes, self.shares, self.awards):
            table.setAlternatingRowColors(True)

        rules = action(self, "&Fees and prizes…", self.rules_wanted.emit)
        awards = action(self, "&Awards…", lambda: document.edit("awards", ask_awards(self, self.league)))
        self.commands, self.league_commands = [self.payments.everybody, awards], [rules]
        self._totals = framed(row((self.teams, 3), (self.funds, 2), gap=3 * GAP), "")
        lists = row((column((self.prizes, 3), (self.awards, 2)), 5), (self.shares, 2), gap=3 * GAP)
        self._payout = framed(column(row((self.fund, 1), button(awards)), self.passed_over, (lists, 1)), "")
        self.views = QTabWidget()
        self.views.tabBar().setAccessibleName("The league's money")
        for view, title in ((self.payments, "Payments"), (self._totals, "Teams and funds"), (self._payout, "Prizes")):
            view.setContentsMargins(0, GAP, 0, 0)
            self.views.addTab(view, title)
        self.summary = label("", "muted")
        self.views.setCornerWidget(framed(row(self.summary, button(rules), gap=2 * GAP), ""), Qt.Corner.TopRightCorner)
        self.views.currentChanged.connect(self.refresh)
        self.setLayout(column(framed(column(self.views, margin=GAP + 2))))

    def is_used(self) -> bool:
        return uses_money(self.league)

    def start(self) -> None:
        self._opened_at = None

    def refresh(self) -> None:
        latest, view = self.league.latest_week, self.views.currentWidget()
        self._ledger = ledger = Ledger(self.document.season, latest, self._ledger)
        arrears = ledger.arrears
        owing = f"{in_currency(arrears)} in arrears" if arrears else "nobody in arrears"
        self.summary.setText(f"{in_currency(ledger.total.paid)} paid, {owing}")
        self.payments.everybody.setEnabled(view is self.payments)
        if view is self._payout:
            self._show_payout()
        elif view is self._totals:
            _show(self.teams, reports.team_totals_table(ledger))
            _show(self.funds, reports.funds_table(ledger))
        else:
            self.payments.show_ledger(ledger)
            if self._opened_at != latest or not self.payments.grid.currentIndex().isValid():
                self._opened_at = latest
                self.payments.go_to_week(latest)

    def first_focus(self) -> None:
        view = self.views.currentWidget()
        (self.prizes if view is self._payout else self.teams if view is self._totals else self.payments.grid).setFocus()

    def report(self) -> Callable[[], Report]:
        make = reports.payout_report if self.views.currentWidget() is self._payout else reports.money_report
        season = self.document.season
        return lambda: naming_currency(make(season, season.league.latest_week))

    def _show_payout(self) -> None:
        league = self.league
        try:
            payout = payout_of(self.document.season, league.latest_week)
        except InputError as error:
            self.fund.setText(f"{error.cause}.")
            for part in (self.passed_over, self.prizes, self.shares, self.awards):
                part.hide()
            return
        so_far = " so far, shared as if the season ended now" if league.latest_week < len(league.weeks) else ""
        self.fund.setText(f"The prize fund is {in_currency(payout.fund)}{so_far}.")
        self.passed_over.setText(f"⚠ {reports.passed_over_warning(league, payout)}")
        self.passed_over.setVisible(bool(payout.passed_over))
        shares = [(league.labels[each.bowler], each.total) for prize in payout.teams for each in prize.bowlers]
        _show(self.prizes, reports.prizes_table(payout))
        _show(self.shares, Table(("Bowler", "Share"), shares))
        _show(self.awards, reports.awards_table(league, payout))
        self.awards.setVisible(bool(payout.awards))


def _show(view: CellTable, table: Table) -> None:
    def cells(at: int) -> list[Cell]:
        return [Cell(value, bold=at >= len(table.rows) - table.totals) for value in table.rows[at]]

    view.cells.show(table.header, table.on_the_right, len(table.rows), cells)
    view.show()
