"""The Rules page: a league's bylaws, as of a week."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QScrollArea

from parlour_core.files import write_file
from parlour_core.league.edits.rules import with_rules, with_rules_changed
from parlour_core.league.model.bylaws import MONEY_GROUPS, has_money
from parlour_core.league.model.league import League
from parlour_core.league.model.rules import GROUPS, LeagueRules
from parlour_core.league.reports.bylaws import bylaws_report
from parlour_core.league.results.progress import first_unpublished_week
from parlour_core.league.storage import rulesfile
from parlour_core.report import Report
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.league.rules.aside import Example, History
from parlour_desktop.league.rules.prose import Wording
from parlour_desktop.league.rules.sentences import Amender, Group, link
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import form
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, Item, ShortLabel, button, column, framed, label, row

_PARTICULARS = {"name": "League's name", "centre": "Bowling centre", "officers": "Officers"}


class _FromWeek(Wording):
    """The week whose rules show, and from which a change applies."""

    @property
    def week(self) -> int:
        return self.currentIndex() + 1

    def offer(self, league: League, next_week: int, chosen: int) -> None:
        last = max(len(league.weeks), next_week, *(change.week for change in league.rule_changes))
        titles = [f"week {week}" for week in range(1, last + 1)]
        titles[next_week - 1] += ", the next to be bowled"
        titles[0] = "week 1, the season's start"
        if titles != [self.itemText(at) for at in range(self.count())]:
            self.clear()
            self.addItems(titles)
        self.setCurrentIndex(min(chosen, last) - 1)


class RulesPage(Page):
    title = "Rules"

    def __init__(self, host: Host, book: LeagueDocument) -> None:
        super().__init__(host, book)
        self.from_week, self.money_from = _FromWeek("Changes apply from"), _FromWeek("Fees and prizes apply from")
        self._next_week: int | None = None
        self._file: Path | None = None
        self._groups: list[tuple[Group, _FromWeek]] = []
        self._particulars = {field: self._particular(field) for field in _PARTICULARS}
        self.example, self.history = Example(), History(partial(self.edit_after_asking, "rules"))
        self._earlier_weeks = ShortLabel("muted")
        common = [self._group(name, self.from_week) for name in GROUPS if name not in MONEY_GROUPS]
        money = [self._group(name, self.money_from) for name in MONEY_GROUPS]
        self._money = framed(column(_chooser(self.money_from, STRETCH), *money, gap=2 * GAP), "")
        self._add_money = link("Add fees and prizes")
        self._add_money.clicked.connect(self.show_money)
        for box in (self.from_week, self.money_from):
            box.activated.connect(self.refresh)
        opening = action(self, "&Open a rules file…", self._open)
        saving = action(self, "Sa&ve a rules file…", self._save)
        self.commands = [opening, saving]
        self._bylaws = _scroller(form(*self._particulars.values()), *common, row(self._add_money, STRETCH), self._money)
        self._changes = _scroller(self.history)
        self.setFocusProxy(self.from_week)
        top = _chooser(self.from_week, (self._earlier_weeks, 1), button(opening), button(saving))
        aside = column((_scroller(self.example), 5), (self._changes, 2))
        self.setLayout(column(top, (row((self._bylaws, 2), (aside, 1)), 1)))

    def start(self) -> None:
        self._next_week = self._file = None
        self.example.start()
        self._money.hide()
        for group, _ in self._groups:
            group.start()

    def refresh(self) -> None:
        league = self.league
        uses_money = any(has_money(league.rules_in(week)) for week in (1, *(x.week for x in league.rule_changes)))
        self._follow(first_unpublished_week(self.book.season), uses_money=uses_money)
        for field, box in self._particulars.items():
            box.setText(getattr(league, field))
        for group, from_week in self._groups:
            group.show_rules(league.rules_in(from_week.week))
        if uses_money:
            self._money.show()
        self._add_money.setVisible(self._money.isHidden())
        self.example.show_rules(league.rules_in(self.from_week.week))
        self.history.show_league(league)
        self._changes.setVisible(bool(league.rule_changes))

    def report(self) -> Callable[[], Report]:
        return partial(bylaws_report, self.league, self.from_week.week)

    def show_money(self) -> None:
        self.view_wanted.emit()
        self._money.show()
        self._add_money.hide()
        first_fee = self._money.findChild(QLineEdit)
        assert first_fee
        first_fee.setFocus()
        first_fee.selectAll()
        bar = self._bylaws.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most), Qt.ConnectionType.SingleShotConnection)

    def open_file(self, path: Path) -> None:
        self.view_wanted.emit()
        league, week = self.league, self.from_week.week

        def with_file(text: str) -> League:
            return with_rules_changed(league, partial(rulesfile.read_rules, text), week)

        self.edit_after_asking("rules", self.host.filing.read(path, with_file)[0])
        self._file = path
        self.book.remember_import(path)
        self.host.say(f"The rules of {path.name} apply from week {week}")

    def _group(self, name: str, from_week: _FromWeek) -> Group:
        try_out = self.example.try_out if from_week is self.from_week else lambda _: None
        group = Group(name, Amender(partial(self._take, from_week), try_out))
        self._groups.append((group, from_week))
        return group

    def _follow(self, next_week: int, *, uses_money: bool) -> None:
        """The weeks chosen hold until another is bowled. Fees that come in mid-season were due all along."""
        week, money_week = self.from_week.week, self.money_from.week
        if next_week != self._next_week:
            self._next_week, week, money_week = next_week, next_week, next_week if uses_money else 1
        self.from_week.offer(self.league, next_week, week)
        self.money_from.offer(self.league, next_week, money_week)
        kept = "Week 1 stays as it is." if week == 2 else f"Weeks 1 to {week - 1} stay as they are."
        self._earlier_weeks.setText(kept if week > 1 else "")

    def _particular(self, field: str) -> QLineEdit:
        def take(text: str) -> None:
            changed: dict[str, Any] = {field: text}
            self.book.edit(field, replace(self.league, **changed))

        box = QLineEdit()
        box.setAccessibleName(_PARTICULARS[field])
        on_entry(box, take)
        return box

    def _take(self, from_week: _FromWeek, rules: LeagueRules) -> None:
        if rules != self.league.rules_in(from_week.week):
            self.edit_after_asking("rules", with_rules(self.league, rules, from_week.week))

    def _open(self) -> None:
        self.open_file(self.host.filing.choose("Open a rules file", [rulesfile.SUFFIX])[0])

    def _save(self) -> None:
        league, week = self.league, self.from_week.week
        name = self._file.name if self._file else "rules"
        path = self.host.filing.choose_target("Save a rules file", name, [rulesfile.SUFFIX], self._file)
        write_file(path, rulesfile.write_rules(league.rules_in(week), [f"{league.name}, in week {week}"]).encode())
        self.host.say(f"Saved {path}")


def _chooser(box: _FromWeek, *after: Item) -> QLayout:
    return row(label(box.accessibleName()), box, *after)


def _scroller(*items: Item) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setWidget(framed(column(*items, STRETCH, margin=2 * GAP, gap=2 * GAP)))
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made
