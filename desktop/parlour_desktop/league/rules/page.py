"""The Rules page: a league's bylaws, as of a week."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from parlour_core.files import write_file
from parlour_core.league.edits.rules import with_rules_and_money_changed
from parlour_core.league.model.league import League
from parlour_core.league.reports.bylaws import bylaws_report
from parlour_core.league.results.progress import next_undecided_week, unfinished_match_indexes
from parlour_core.league.storage import rulesfile
from parlour_core.report import Report
from parlour_desktop.league.page import LeagueDocument, LeaguePage
from parlour_desktop.league.rules.aside import RuleHistory, WorkedExample
from parlour_desktop.league.rules.bylaws import Bylaws
from parlour_desktop.league.rules.fromweek import FromWeek
from parlour_desktop.league.rules.panel import ScrollingPanel
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.widgets import ShortLabel, button, column, label, row


class RulesPage(LeaguePage):
    title = "Rules"

    def __init__(self, host: Host, document: LeagueDocument) -> None:
        super().__init__(host, document)
        self.from_week, self._earlier_weeks = FromWeek("Changes apply from"), ShortLabel("muted")
        self.from_week.activated.connect(self.refresh)
        self.example, self.history = WorkedExample(), RuleHistory(partial(self.edit_after_asking, "rules"))
        self._bylaws: Bylaws | None = None
        self._file: Path | None = None
        opening = action(self, "&Open a rules file…", self._open_rules_file)
        saving = action(self, "Sa&ve a rules file…", self._save_rules_file)
        self.commands = [opening, saving]
        self._panel = ScrollingPanel()
        self.setFocusProxy(self.from_week)
        chooser = label(self.from_week.accessibleName()), self.from_week, (self._earlier_weeks, 1)
        aside = column((self.example, 2), (self.history, 1))
        self._add_money = button(action(self, "Add fees and prizes", self.show_fee_rules))
        self.setLayout(column(row(*chooser, self._add_money), (row((self._panel, 2), (aside, 1)), 1)))

    @property
    def bylaws(self) -> Bylaws:
        """The rules as sentences. They are made when first seen, since most visits to the tab never come here."""
        if self._bylaws and self._bylaws.format is not self.league.format:
            self._bylaws.hide()
            self._bylaws.deleteLater()
            self._bylaws = None
        if self._bylaws is None:
            self._bylaws = Bylaws(self, self.from_week, self.example.try_out)
            self._panel.contents.addWidget(self._bylaws)
        return self._bylaws

    def start(self) -> None:
        self._file = None
        self.from_week.start()
        self.example.start()
        if self._bylaws:
            self._bylaws.start()

    def refresh(self) -> None:
        league, next_week = self.league, next_undecided_week(self.document.season)
        self.from_week.list_weeks(league, next_week, next_week if self._has_published_results else 1)
        week, period = self.from_week.week, league.format.period.capitalize()
        kept = f"{period} 1 stays as it is." if week == 2 else f"{period}s 1 to {week - 1} stay as they are."
        if 0 < league.latest_week == week - 1 and unfinished_match_indexes(self.document.season, week - 1):
            kept += f" Week {week - 1} still lacks scores."
        self._earlier_weeks.setText(kept if week > 1 else "")
        self.bylaws.refresh(next_week)
        self._add_money.setVisible(self.bylaws.money.isHidden())
        self.example.show_rules(league.rules_in(week), league.format)
        self.history.show_league(league)

    @property
    def _has_published_results(self) -> bool:
        """Whether a change of rules could alter results that people have seen.

        A group has no points to protect, and a league just made from a sheet had its rules all along.
        """
        fresh = self.document.fresh_from_sheet
        return self.league.format.has_matches and not (fresh and fresh.weeks == self.league.weeks)

    def report(self) -> Callable[[], Report]:
        return partial(bylaws_report, self.league, self.from_week.week)

    def show_fee_rules(self) -> None:
        self.view_wanted.emit()
        self.bylaws.money.show()
        self._add_money.hide()
        first_fee = self.bylaws.money.findChild(QLineEdit)
        assert first_fee
        first_fee.setFocus()
        first_fee.selectAll()
        self._panel.reveal(self.bylaws.money)

    def open_file(self, path: Path) -> None:
        self.view_wanted.emit()
        league, week, money_week = self.league, self.from_week.week, self.bylaws.money_from.week

        def with_file(text: str) -> League:
            return with_rules_and_money_changed(league, partial(rulesfile.read_rules, text), week, money_week)

        self.edit_after_asking("rules", self.host.filing.read(path, with_file)[0])
        self._file = path
        self.document.protect_imported_file(path)
        self.host.say(f"The rules of {path.name} apply from {league.format.period} {week}")

    def _open_rules_file(self) -> None:
        self.open_file(self.host.filing.choose("Open a rules file", [rulesfile.SUFFIX])[0])

    def _save_rules_file(self) -> None:
        league, week = self.league, self.from_week.week
        name = self._file.name if self._file else "rules"
        path = self.host.filing.choose_save_path("Save a rules file", name, [rulesfile.SUFFIX], self._file)
        heading = f"{league.name}, in {league.format.period} {week}"
        write_file(path, rulesfile.write_rules(league.rules_in(week), [heading], league.format).encode())
        self.host.say(f"Saved {path}")
