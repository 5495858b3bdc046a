"""What stands beside the rules: a worked example, and the changes of the season."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from parlour_core.league.edits.rules import with_rule_change_backdated, without_rule_change
from parlour_core.league.model.bylaws import rule_change_sentences
from parlour_core.league.model.formats import TEAMS, LeagueFormat
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.results.example import worked_example
from parlour_desktop.league.rules.panel import ScrollingPanel
from parlour_desktop.league.rules.sentences import link_button
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, column, framed, label, restyle, row


class WorkedExample(ScrollingPanel):
    """Shows the rules at work on example bowlers. The cases that the latest change reached stand out."""

    def __init__(self) -> None:
        super().__init__()
        self._format = TEAMS
        self._cases: list[tuple[QLabel, QLabel]] = []
        self._settled: dict[str, str] = {}
        self._before: dict[str, str] = {}
        self.contents.addWidget(label("A worked example", scale=1.25, bold=True))

    def start(self) -> None:
        self._settled = {}

    def show_rules(self, rules: LeagueRules, league_format: LeagueFormat) -> None:
        self._format = league_format
        cases = dict(worked_example(rules, league_format))
        if cases != self._settled:
            self._before, self._settled = self._settled or cases, cases
        self._show_cases(cases, self._before)

    def try_out(self, rules: LeagueRules) -> None:
        self._show_cases(dict(worked_example(rules, self._format)), self._settled)

    def _show_cases(self, cases: dict[str, str], before: dict[str, str]) -> None:
        while len(self._cases) < len(cases):
            title, arithmetic = label(style="muted", wrap=True), label(wrap=True)
            title.setContentsMargins(0, GAP, 0, 0)
            self._cases.append((title, arithmetic))
            for each in (title, arithmetic):
                self.contents.addWidget(each)
        for at, labels in enumerate(self._cases):
            for each in labels:
                each.setVisible(at < len(cases))
        changed = []
        for (title, arithmetic), (case, text) in zip(self._cases, cases.items(), strict=False):
            title.setText(case)
            arithmetic.setText(text)
            if before.get(case) != text:
                changed.append(arithmetic)
            restyle(arithmetic, "changed" if arithmetic in changed else "")
        if changed:
            self.reveal(changed[0])


class RuleHistory(ScrollingPanel):
    def __init__(self, amend: Callable[[League], None]) -> None:
        super().__init__()
        self._amend, self._league = amend, League()
        self._changes = QWidget()
        self.contents.addWidget(label("Changes this season", scale=1.25, bold=True))
        self.contents.addWidget(self._changes)

    def show_league(self, league: League) -> None:
        old, self._league = self._league, league
        self.setVisible(bool(league.rule_changes))
        if (old.first_rules, old.rule_changes) != (league.first_rules, league.rule_changes):
            changes = framed(
                column(*(self._rule_change_panel(each.week) for each in reversed(league.rule_changes))), ""
            )
            self.contents.replaceWidget(self._changes, changes)
            self._changes.hide()
            self._changes.deleteLater()
            self._changes = changes

    def _rule_change_panel(self, week: int) -> QWidget:
        league, period = self._league, self._league.format.period
        sentences = rule_change_sentences(league.rules_in(week - 1), league.rules_in(week), league.format)
        links = []
        for text, edit in ((f"Apply from {period} 1", with_rule_change_backdated), ("Take back", without_rule_change)):
            links.append(made := link_button(text))
            made.setAccessibleName(f"{text}: the change of {period} {week}")
            made.clicked.connect(action(made, text, partial(self._amend_rule_change, edit, week)).trigger)
        words = label(f"From {period} {week}", bold=True), *(label(each, wrap=True) for each in sentences)
        return framed(column(*words, row(*links, STRETCH), gap=2), "")

    def _amend_rule_change(self, edit: Callable[[League, int], League], week: int) -> None:
        self._amend(edit(self._league, week))
