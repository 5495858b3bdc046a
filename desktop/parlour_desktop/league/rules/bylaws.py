"""The whole of a league's bylaws, to fill in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from parlour_core.league.edits.rules import with_rules
from parlour_core.league.model.bylaws import MONEY_GROUPS, has_money_rules
from parlour_core.league.model.rulebook.rules import LeagueRules, groups_of
from parlour_desktop.league.money.prize_list import ask_prize_list
from parlour_desktop.league.page import LeaguePage
from parlour_desktop.league.rules.fromweek import FromWeek
from parlour_desktop.league.rules.sentences import RuleGroup, RuleHandlers
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import form
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, button, column, framed, label, row

_PARTICULARS = {"name": "{Noun}'s name", "centre": "Bowling centre", "officers": "Officers"}


class Bylaws(QWidget):
    def __init__(self, page: LeaguePage, from_week: FromWeek, try_out: Callable[[LeagueRules], None]) -> None:
        super().__init__()
        self._page, self.format = page, page.league.format
        """Whose sentences these are."""
        self.money_from = FromWeek("Fees apply from")
        self.money_from.activated.connect(page.refresh)
        self._groups: list[tuple[RuleGroup, FromWeek]] = []
        self._particulars = {field: self._league_detail_box(field) for field in _PARTICULARS}
        common = [
            self._add_rule_group(name, from_week, try_out)
            for name in groups_of(self.format)
            if name not in MONEY_GROUPS
        ]
        fees = self._add_rule_group("fees", self.money_from, lambda _: None)
        prizes = row(button(action(self, "Prize list…", self._edit_prizes)), STRETCH)
        chooser = row(label(self.money_from.accessibleName()), self.money_from, STRETCH)
        self.money = framed(column(chooser, fees, prizes, gap=2 * GAP), "")
        particulars = form(*self._particulars.values())
        self.setLayout(column(particulars, *common, self.money, gap=2 * GAP))
        self.start()

    def start(self) -> None:
        self.money.hide()
        self.money_from.start()
        for group, _ in self._groups:
            group.start()

    def refresh(self, next_week: int) -> None:
        league = self._page.league
        # Fees that come in mid-season were due all along.
        self.money_from.list_weeks(league, next_week, next_week if has_money_rules(league) else 1)
        for field, box in self._particulars.items():
            box.setText(getattr(league, field))
            box.setCursorPosition(0)
        for group, from_week in self._groups:
            group.show_rules(league.rules_in(from_week.week))
        if has_money_rules(league):
            self.money.show()

    def _add_rule_group(self, name: str, from_week: FromWeek, try_out: Callable[[LeagueRules], None]) -> RuleGroup:
        group = RuleGroup(name, RuleHandlers(partial(self._apply_rules, from_week), try_out), self.format)
        self._groups.append((group, from_week))
        return group

    def _league_detail_box(self, field: str) -> QLineEdit:
        def take(text: str) -> None:
            changed: dict[str, Any] = {field: text}
            self._page.document.edit(field, replace(self._page.league, **changed))

        box = QLineEdit()
        box.setAccessibleName(_PARTICULARS[field].format(Noun=self.format.noun.capitalize()))
        on_entry(box, take)
        return box

    def _apply_rules(self, from_week: FromWeek, rules: LeagueRules) -> None:
        league = self._page.league
        if rules != league.rules_in(from_week.week):
            self._page.edit_after_asking("rules", with_rules(league, rules, from_week.week))

    def _edit_prizes(self) -> None:
        self._page.document.edit("prize list", ask_prize_list(self, self._page.document.season))
