"""The Money page's view of the statement, where the treasurer enters other income and spending."""

import datetime
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from parlour_core.errors import InputError
from parlour_core.league.edits.money import with_transaction
from parlour_core.league.model.rulebook.money import Fund, Transaction
from parlour_core.league.money.ledger import Ledger
from parlour_core.league.reports import money as reports
from parlour_desktop.league.dates import DateBox, show_date
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.league.money.currency import format_amounts, read_typed_money
from parlour_desktop.league.money.tables import show_with_totals
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import STRETCH, button, choice_box, column, label, row

_ADVICE = {
    True: "What comes into the prize fund is there to be won.",
    False: f"Spending on prizes, such as trophies, leaves less to be won. “{reports.PAID_TO_WINNERS}” does not.",
}
"""By whether it is income."""


class StatementView(QWidget):
    def __init__(self, document: LeagueDocument, printing: QAction) -> None:
        super().__init__()
        self._document = document
        self._listed: list[Transaction] = []
        self.funds = CellTable("Each fund's money", 0, digits=(0, 10, 10, 10, 10, 10))
        self.remarks = label("", "muted", wrap=True)
        self.overdrawn = label("", "danger", wrap=True)
        self.transactions = CellTable("Other income and spending", 1, digits=(11, 0, 20, 10, 10))
        self.transactions.setAlternatingRowColors(True)
        self.transactions.setSelectionBehavior(CellTable.SelectionBehavior.SelectRows)
        self.transactions.setSelectionMode(CellTable.SelectionMode.SingleSelection)
        additions = [
            action(self, "Add income…", partial(self._add_transaction, is_income=True)),
            action(self, "Add spending…", partial(self._add_transaction, is_income=False)),
        ]
        self._on_chosen = [
            action(self, "Change…", self._change_transaction),
            action(self, "Remove", self._remove_transaction),
        ]
        self.transactions.doubleClicked.connect(self._on_chosen[0].trigger)
        self.transactions.entered_cell.connect(self._enable_commands)
        title = label("Other income and spending", bold=True)
        tools = row(*map(button, [*additions, *self._on_chosen]), STRETCH, button(printing, primary=True))
        self.setLayout(column(self.funds, self.remarks, self.overdrawn, title, (self.transactions, 1), tools))
        self.setFocusProxy(self.transactions)

    def show_ledger(self, ledger: Ledger) -> None:
        self._listed = ledger.transactions
        show_with_totals(self.funds, reports.statement_table(ledger))
        self.funds.fit_height()
        self.remarks.setText(" ".join(reports.arrears_and_prepaid_sentences(ledger)))
        self.overdrawn.setText(" ".join(f"⚠ {each}" for each in reports.overdrawn_fund_warnings(ledger)))
        self.overdrawn.setVisible(bool(self.overdrawn.text()))
        table = reports.transactions_table(ledger)
        rows = [[show_date(x) if isinstance(x, datetime.date) else x for x in each] for each in table.rows]
        show_with_totals(self.transactions, table._replace(rows=rows if self._listed else []))
        self._enable_commands()

    @property
    def _chosen_transaction(self) -> Transaction | None:
        at = self.transactions.currentIndex().row()
        return self._listed[at] if 0 <= at < len(self._listed) else None

    def _enable_commands(self) -> None:
        for command in self._on_chosen:
            command.setEnabled(self._chosen_transaction is not None)

    def _add_transaction(self, *, is_income: bool) -> None:
        self._store_transaction("income" if is_income else "spending", _ask_transaction(self, is_income, None), None)

    def _change_transaction(self) -> None:
        if old := self._chosen_transaction:
            self._store_transaction("change", _ask_transaction(self, old.amount > 0, old), old)

    def _remove_transaction(self) -> None:
        if old := self._chosen_transaction:
            self._store_transaction("removal", None, old)

    def _store_transaction(self, description: str, new: Transaction | None, old: Transaction | None) -> None:
        self._document.edit(description, with_transaction(self._document.value, new, old))
        if new and new in self._listed:
            self.transactions.go_to(self._listed.index(new), 0)


def _ask_transaction(parent: QWidget, is_income: bool, old: Transaction | None) -> Transaction:
    """Ask for some income or spending. No fund is offered, since a wrong one would change the prizes unseen."""
    funds = {fund.capitalize(): (fund, False) for fund in Fund}
    if not is_income:
        funds[reports.PAID_TO_WINNERS] = Fund.PRIZES, True
    note, amount = QLineEdit(old.note if old else ""), QLineEdit(format_amounts([abs(old.amount)] if old else []))
    note.setAccessibleName("Note")
    note.setPlaceholderText("Such as a sponsor or a raffle" if is_income else "Such as the centre’s bill or trophies")
    amount.setAccessibleName("Amount")
    fund = choice_box("Fund", funds, list(funds.values()).index((old.fund, old.to_winners)) if old else -1)
    date = DateBox("Date", old.date if old else datetime.date.today())

    def made() -> Transaction:
        if not (money := read_typed_money(amount.text(), "The amount")):
            raise InputError("Type the amount")
        if fund.currentIndex() < 0:
            fund.setFocus()
            raise InputError(f"Choose the fund that it {'goes into' if is_income else 'comes out of'}")
        if (day := date.date) is None:
            raise InputError("Type the date")
        own_fund, to_winners = funds[fund.currentText()]
        return Transaction(day, note.text(), own_fund, money if is_income else -money, to_winners)

    fields = column(form(note, amount, fund, date), label(_ADVICE[is_income], "muted", wrap=True))
    return ask_for(parent, "Income" if is_income else "Spending", fields, "Apply" if old else "Add", made)
