"""The Money page: payments, their totals, the prizes and the treasurer's statement."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from parlour_core.league.money.ledger import Ledger, uses_money
from parlour_core.league.reports import money as reports
from parlour_core.league.reports.payout import payout_report
from parlour_core.report import Report
from parlour_desktop.league.money.currency import in_currency, with_currency_named
from parlour_desktop.league.money.payments import Payments
from parlour_desktop.league.money.prizes import PrizesView
from parlour_desktop.league.money.statement import StatementView
from parlour_desktop.league.money.tables import show_with_totals
from parlour_desktop.league.page import LeagueDocument, LeaguePage
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import button, column, framed, label, row


class MoneyPage(LeaguePage):
    title = "Money"
    takes_paste = True

    rules_wanted = Signal()
    """Fees are rules, and are set with the others."""

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self._ledger = Ledger(document.season, self.league.latest_week)
        self._opened_at: int | None = None
        self.payments = Payments(document, self._ledger)
        self.payments.replaced.connect(host.warn)
        self.teams = CellTable("Teams' totals", 0, digits=(0, 10, 10, 10))
        self.teams.setAlternatingRowColors(True)
        self.funds = CellTable("Funds", 0, digits=(0, 10))
        self.arrears = CellTable("Who is in arrears", 0, digits=(0, 10))
        self._totals = framed(row((self.arrears, 2), (self.teams, 3), (self.funds, 2), gap=3 * GAP), "")
        self._totals.setFocusProxy(self.arrears)
        self.prizes = PrizesView(document, action(self, "Print the prizes…", self._preview_report))
        self.statement = StatementView(document, action(self, "Print the statement…", self._preview_report))
        self.tables = [self.payments.grid]

        rules = action(self, "&Fees and prizes…", self.rules_wanted.emit)
        self.commands, self.league_commands = [self.payments.everybody], [rules]
        self.views = QTabWidget()
        self.views.tabBar().setAccessibleName("The league's money")
        views: dict[str, QWidget] = {
            "Payments": self.payments,
            "Arrears and totals": self._totals,
            "Prizes": self.prizes,
            "Statement": self.statement,
        }
        for title, view in views.items():
            view.setContentsMargins(0, GAP, 0, 0)
            self.views.addTab(view, title)
        self.summary = label("", "muted")
        corner = row(self.summary, button(rules, "Fees…"), gap=2 * GAP)
        self.views.setCornerWidget(framed(corner, ""), Qt.Corner.TopRightCorner)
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
        if view is self.prizes:
            self.prizes.refresh()
        elif view is self.statement:
            self.statement.show_ledger(ledger)
        elif view is self._totals:
            show_with_totals(self.arrears, reports.arrears_table(ledger))
            show_with_totals(self.teams, reports.team_totals_table(ledger))
            self.teams.setVisible(bool(self.league.teams))
            show_with_totals(self.funds, reports.funds_table(ledger))
        else:
            self.payments.show_ledger(ledger)
            if self._opened_at != latest or not self.payments.grid.currentIndex().isValid():
                self._opened_at = latest
                self.payments.go_to_week(latest)

    def take_focus(self) -> None:
        view = self.views.currentWidget()
        (self.payments.grid if view is self.payments else view).setFocus()

    def report(self) -> Callable[[], Report]:
        view, season, make = self.views.currentWidget(), self.document.season, reports.money_report
        if view is self.prizes:
            make = payout_report
        elif view is self.statement:
            make = reports.statement_report
        return lambda: with_currency_named(make(season, season.league.latest_week))

    def _preview_report(self) -> None:
        self.preview(self.report()())
