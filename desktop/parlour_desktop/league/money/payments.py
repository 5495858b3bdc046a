"""The grid of who paid, by week."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from parlour_core.league.edits.money import with_payments
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.money.dues import NOTHING
from parlour_core.league.money.ledger import Ledger
from parlour_desktop.league.dates import show_date
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.league.money.currency import in_currency, read_typed_money
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.zoom import on_zoom
from parlour_desktop.ui.tables.table import Cell, CellTable
from parlour_desktop.ui.widgets import ShortLabel, button, column, row

_USUAL_FEE_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Plus)
_NAMES_DIGITS = 52


class _Grid(CellTable):
    usual_fee_wanted = Signal()
    clearing_wanted = Signal()

    def __init__(self) -> None:
        super().__init__("Payments", digits=[7] * WEEK_LIMIT)
        self.setShowGrid(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _USUAL_FEE_KEYS:
            self.usual_fee_wanted.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clearing_wanted.emit()
        else:
            super().keyPressEvent(event)


class Payments(QWidget):
    """The grid of what each bowler paid each week.

    The names are a table of their own, so that they stay in sight while the weeks scroll.
    """

    replaced = Signal(str)
    """An amount was typed over another, with the words that say so."""

    def __init__(self, document: LeagueDocument, ledger: Ledger) -> None:
        super().__init__()
        self._document, self._ledger = document, ledger
        self._bowlers: list[int] = []
        self.names, self.grid = CellTable("Balances", 0, 1, digits=(0, 0, 9)), _Grid()
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.setSelectionBehavior(CellTable.SelectionBehavior.SelectRows)
        self.names.setSelectionMode(CellTable.SelectionMode.SingleSelection)
        self.names.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Its scroll bar is only there to keep the two tables one height.
        self.names.horizontalScrollBar().setStyleSheet("QScrollBar::handle { background: transparent; }")
        self.names.clicked.connect(lambda index: self.grid.go_to(index.row(), self.week - 1))
        for one, other in ((self.names, self.grid), (self.grid, self.names)):
            one.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            one.verticalScrollBar().valueChanged.connect(other.verticalScrollBar().setValue)
        self.grid.entered_cell.connect(self._show_week_summary)
        self.grid.usual_fee_wanted.connect(self._pay_usual_fee)
        self.grid.clearing_wanted.connect(
            lambda: self._record_payments(dict.fromkeys(self._selected_bowler_weeks(), NOTHING))
        )
        self.everybody = action(self, "E&verybody paid", self._pay_for_everybody)
        self._everybody_button = button(self.everybody)
        self.night, self.hint = ShortLabel(bold=True), ShortLabel("muted")
        on_zoom(self, self._set_names_table_width)
        top = row(self.night, (self.hint, 1), self._everybody_button, gap=16)
        self.setLayout(column(top, (row(self.names, (self.grid, 1), gap=0), 1)))

    @property
    def week(self) -> int:
        return max(0, self.grid.currentIndex().column()) + 1

    def show_ledger(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._bowlers = bowlers = ledger.bowlers_in_team_order
        league = ledger.league
        weeks = range(1, max([1, len(league.weeks), *(each.week for each in league.payments)]) + 1)

        period, without_team = league.format.period.capitalize(), "Substitutes" if league.format.has_regulars else ""

        def name_cells(at: int) -> list[Cell]:
            team, account = ledger.team_of.get(bowlers[at]), ledger.accounts.get(bowlers[at])
            heads_team = at == 0 or ledger.team_of.get(bowlers[at - 1]) != team
            title = Cell((without_team if team is None else league.team[team].name) if heads_team else "", bold=True)
            balance = Cell()
            if account:
                tip = f"Due {in_currency(account.due)}, paid {in_currency(account.paid)}"
                balance = Cell(account.balance, tip=tip, bold=account.balance < 0, muted=not account.balance)
            return [title, Cell(league.labels[bowlers[at]]), balance]

        def week_cells(at: int) -> list[Cell]:
            return [self._payment_cell(ledger, bowlers[at], week) for week in weeks]

        self.names.cells.show(("Team", "Bowler", "Balance"), (False, False, True), len(bowlers), name_cells)
        self.names.setColumnHidden(0, not league.teams)
        self.grid.cells.show([f"{period} {week}" for week in weeks], [True] * len(weeks), len(bowlers), week_cells)
        self._show_week_summary()

    def go_to_week(self, week: int) -> None:
        """Go to the first bowler who has yet to pay for a week, with the weeks before in sight."""
        column = min(max(1, week), self.grid.cells.columnCount()) - 1
        self.grid.setCurrentIndex(self.grid.cells.index(next(self._unpaid_rows(column + 1), 0), column))
        self.grid.scrollTo(self.grid.currentIndex())

    def _set_names_table_width(self) -> None:
        self.names.setFixedWidth(self.names.fontMetrics().horizontalAdvance("0" * _NAMES_DIGITS))

    def _payment_cell(self, ledger: Ledger, bowler: int, week: int) -> Cell:
        dues, own = ledger.dues(week), ledger.payments_by_payer.get((bowler, week), NOTHING)
        credited = ledger.credited.get((bowler, week), NOTHING)
        doubt = ledger.doubt_about(bowler, week)
        cell = Cell(own or "", partial(self._take_typed_payment, bowler, week), typed=str(own or ""), doubt=doubt)
        if credited > own:
            return cell._replace(value=credited, muted=True)
        return cell._replace(shaded=bowler not in dues.owed and bowler not in dues.stands_in_for)

    def _show_week_summary(self) -> None:
        ledger, week, at = self._ledger, self.week, self.grid.currentIndex().row()
        date = ledger.league.weeks[week - 1].date if week <= len(ledger.league.weeks) else None
        unpaid, behind = len(ledger.unpaid(week)), len(ledger.paid_but_still_in_arrears(week))
        counts = [f"{unpaid} yet to pay" if unpaid else "", f"{behind} paid but still in arrears" if behind else ""]
        waiting = ", ".join(filter(None, counts)) or "nobody yet to pay"
        period = ledger.league.format.period
        when = ", ".join(filter(None, [f"{period.capitalize()} {week}", show_date(date)]))
        self.night.setText(f"{when}: {in_currency(ledger.takings(week))} handed in, {waiting}")
        self._everybody_button.setText(f"Everybody paid {period} {week}")
        if 0 <= at < len(self._bowlers):
            self.names.selectRow(at)
            self.hint.setText(
                ledger.doubt_about(self._bowlers[at], week) or self._payment_hint(self._bowlers[at], week)
            )

    def _payment_hint(self, bowler: int, week: int) -> str:
        ledger = self._ledger
        labels, stands_in_for = ledger.league.labels, ledger.dues(week).stands_in_for
        if bowler in stands_in_for:
            return f"Stood in for {labels[stands_in_for[bowler]]}, who is credited with this."
        for substitute, regular in stands_in_for.items():
            if regular == bowler and (paid := ledger.payments_by_payer.get((substitute, week))):
                return f"{labels[substitute]} stood in, and paid {in_currency(paid)}."
        if paid := ledger.payments_by_payer.get((bowler, week)):
            return f"Typing replaces these {in_currency(paid)}. To add to them, type the total."
        return f"Space pays {in_currency(ledger.usual_fee(bowler, week))}, Enter skips, or type an amount."

    def _selected_bowler_weeks(self) -> list[tuple[int, int]]:
        indexes = self.grid.selectedIndexes() or [self.grid.currentIndex()]
        return [(self._bowlers[each.row()], each.column() + 1) for each in indexes if each.isValid()]

    def _unpaid_rows(self, week: int, start: int = 0) -> Iterator[int]:
        unpaid = self._ledger.unpaid(week)
        return (at for at in range(start, len(self._bowlers)) if self._bowlers[at] in unpaid)

    def _take_typed_payment(self, bowler: int, week: int, text: str) -> None:
        old, new = self._ledger.payments_by_payer.get((bowler, week)), read_typed_money(text, "A payment")
        self._record_payments({(bowler, week): new})
        if old and new and new != old:
            name = self._ledger.league.labels[bowler]
            self.replaced.emit(f"{name}’s {in_currency(old)} is now {in_currency(new)}. Undo brings it back.")

    def _pay_usual_fee(self) -> None:
        """Enter the usual fee in the selected cells.

        A cell that holds something is left alone, so that a second run down the column pays nothing twice.
        """
        ledger, selected, at = self._ledger, self._selected_bowler_weeks(), self.grid.currentIndex().row()
        empty = (key for key in selected if key not in ledger.payments_by_payer and key not in ledger.credited)
        self._record_payments({key: ledger.usual_fee(*key) for key in empty})
        if len(selected) == 1:
            self.grid.go_to(next(self._unpaid_rows(self.week, at + 1), at), self.week - 1)

    def _pay_for_everybody(self) -> None:
        week = self.week
        self._record_payments({(bowler, week): amount for bowler, amount in self._ledger.unpaid(week).items()})
        self.grid.setFocus()

    def _record_payments(self, amounts: dict[tuple[int, int], Decimal]) -> None:
        self._document.edit("payment", with_payments(self._document.value, amounts))
