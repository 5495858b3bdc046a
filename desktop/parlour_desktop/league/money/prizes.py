"""The Money page's view of the prizes, where a tie for first place is settled."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QRadioButton, QWidget

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import Settled, TieBreak
from parlour_core.league.money.prizes import Payout, payout_of
from parlour_core.league.reports import payout as reports
from parlour_core.league.reports.notes import pending_points_notes
from parlour_core.league.reports.standings.plain import tie_sentence
from parlour_core.league.reports.wording import ordinal
from parlour_core.league.results.honours.winners import FirstPlaceTie
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.league.money.currency import in_currency
from parlour_desktop.league.money.prize_list import ask_prize_list
from parlour_desktop.league.money.tables import show_with_totals
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import button, choice_box, column, framed, label, restyle, row


class PrizesView(QWidget):
    def __init__(self, document: LeagueDocument, printing: QAction) -> None:
        super().__init__()
        self._document = document
        self._tie: FirstPlaceTie | None = None
        self.prizes = CellTable("Prizes", 1, digits=(3, 0, 5, 8, 8, 8, 8, 8))
        self.shares = CellTable("Bowlers' shares", 0, digits=(0, 8, 7))
        self.awards = CellTable("Awards", 0, 1, digits=(0, 0, 7, 8))
        for table in (self.prizes, self.shares, self.awards):
            table.setAlternatingRowColors(True)
        self.fund, self.tie, self.warnings = label(bold=True, wrap=True), label(wrap=True), label(wrap=True)
        self._tie_row = framed(row((self.tie, 1), button(action(self, "Settle the tie…", self._settle_tie))), "")
        self.remarks = label(wrap=True)
        self._left = column(self.prizes, self.awards)
        lists = row((self._left, 2), (self.shares, 1), gap=3 * GAP)
        top = row(
            (self.fund, 1), button(action(self, "Prize list…", self._edit_prize_list), primary=True), button(printing)
        )
        self.setLayout(column(top, self.remarks, self._tie_row, self.warnings, (lists, 1)))
        self.setFocusProxy(self.prizes)

    def refresh(self) -> None:
        league = self._document.value
        try:
            payout = payout_of(self._document.season, league.latest_week)
        except InputError as error:
            self._show_fund_sentence(f"{error.cause}.", is_short=True)
            for part in (self.remarks, self._tie_row, self.warnings, self.prizes, self.shares, self.awards):
                part.hide()
            return
        self._show_fund_and_warnings(league, payout)
        show_with_totals(self.prizes, reports.prizes_table(league, payout))
        show_with_totals(self.shares, reports.shares_table(league, payout, brief=True))
        show_with_totals(self.awards, reports.awards_table(league, payout))
        self.shares.setVisible(reports.is_for_teams(payout))
        self.awards.setVisible(bool(payout.awards))
        for table in (self.prizes, self.awards):
            self._left.setStretchFactor(table, table.cells.rowCount() + 1)

    def _show_fund_and_warnings(self, league: League, payout: Payout) -> None:
        season, last = self._document.season, league.latest_week
        if budget := payout.budget:
            self._show_fund_sentence(
                reports.budget_sentence(league, budget, in_currency), is_short=budget.left_over < 0
            )
        else:
            self._show_fund_sentence(f"The prize fund is {in_currency(payout.fund)}.", is_short=False)
        so_far = ["These are the winners as if the season ended now."] if last < len(league.weeks) else []
        ties = reports.pin_tie_break_sentences(season, payout, last)
        self.remarks.setText(" ".join([*so_far, reports.fund_sentence(payout, in_currency), *ties]))
        self.remarks.show()
        self._tie = payout.tie
        self.tie.setText(tie_sentence(payout.tie) if payout.tie else "")
        self._tie_row.setVisible(payout.tie is not None)
        warnings = [
            *pending_points_notes(season, last),
            *reports.unplaced_sentences(payout),
            reports.unstated_sex_warning(league, payout),
        ]
        self.warnings.setText(f"⚠ {' '.join(filter(None, warnings))}")
        self.warnings.setVisible(any(warnings))

    def _show_fund_sentence(self, words: str, *, is_short: bool) -> None:
        self.fund.setText(words)
        restyle(self.fund, "danger" if is_short else "")

    def _edit_prize_list(self) -> None:
        self._document.edit("prize list", ask_prize_list(self, self._document.season))

    def _settle_tie(self) -> None:
        if self._tie:
            self._document.edit("tie", replace(self._document.value, tie_break=_ask_tie_break(self, self._tie)))


def _ask_tie_break(parent: QWidget, tie: FirstPlaceTie) -> TieBreak:
    teams = [standing.team for standing in tie.teams]
    ways = {
        Settled.SHARED: QRadioButton("Share the money of their places"),
        Settled.PINS: QRadioButton("By total pins, with handicap"),
        Settled.ROLL_OFF: QRadioButton("By a roll-off"),
    }
    ways[tie.settled].setChecked(True)
    boxes: list[QComboBox] = []
    for place in range(1, len(teams)):  # the last place follows from the others
        title = "Winner of the roll-off" if place == 1 else f"{ordinal(place)} in the roll-off"
        known = place - 1 if tie.settled is Settled.ROLL_OFF else -1
        boxes.append(choice_box(title, [team.name for team in teams], known))
        boxes[-1].activated.connect(lambda: ways[Settled.ROLL_OFF].setChecked(True))

    def chosen() -> TieBreak:
        way = next(way for way, choice in ways.items() if choice.isChecked())
        if way is not Settled.ROLL_OFF:
            return TieBreak(way)
        order = [teams[box.currentIndex()].id for box in boxes if box.currentIndex() >= 0]
        if len(set(order)) < len(boxes):
            raise InputError("Choose the winner of the roll-off" if len(boxes) == 1 else "Give each place its own team")
        return TieBreak(way, (*order, *(team.id for team in teams if team.id not in order)))

    pins = label("\n".join(f"{each.team.name}: {each.pins} pins" for each in tie.teams), "muted", wrap=True)
    return ask_for(
        parent, "Settle the tie for first place", column(pins, *ways.values(), form(*boxes)), "Apply", chosen
    )
