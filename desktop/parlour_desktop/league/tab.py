"""The League tab: its pages, and the ways in and out of a league."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import msgspec  # noqa: F401  (the sample needs it, and this module can be imported off the window's thread)
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTabWidget

from parlour_core.errors import InputError
from parlour_core.league.comparing.comparison import changes_between
from parlour_core.league.importing.opening import is_league_file
from parlour_core.league.model.league import League
from parlour_core.league.results.season import Season
from parlour_core.league.storage import rulesfile
from parlour_core.league.storage.leaguefile import SIZE_LIMIT, SUFFIX, read_league, write_league
from parlour_core.report import Report
from parlour_desktop.documents.document import Format
from parlour_desktop.documents.locks import Claim, LeftToOtherWindow
from parlour_desktop.league.changes import ChangesStrip
from parlour_desktop.league.comparing import compare, compare_with_file
from parlour_desktop.league.group import MembersPage, NightsPage
from parlour_desktop.league.money import MoneyPage
from parlour_desktop.league.new import ask_new_league
from parlour_desktop.league.page import LeagueDocument, LeaguePage
from parlour_desktop.league.rules import RulesPage
from parlour_desktop.league.schedule import SchedulePage
from parlour_desktop.league.scores import ScoresPage
from parlour_desktop.league.standings import BowlersPage, Period, ReportsButton, StandingsPage
from parlour_desktop.league.teams import TeamsPage
from parlour_desktop.tabs.tab import Host, Tab
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.clipboard import pasted_rows
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import paint_now, wait_for
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import column, framed, row
from parlour_resources import sample

FORMAT = Format[League](
    ("the league",),
    (f"season{SUFFIX}",),
    lambda league, _: write_league(league),
    lambda texts: read_league(texts[0]),
    changes_between,
)
SAMPLE = "Sample league"
_FEWEST_SHEET_LINES = 3

P = TypeVar("P", bound=LeaguePage)


class LeagueTab(Tab[League]):
    menu_title = "&League"
    document: LeagueDocument

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = document = LeagueDocument(self, FORMAT, self._read_sample(), SAMPLE)
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("The league's pages")
        self._pages: list[LeaguePage] = []
        self.period = Period(document)
        self.reports = ReportsButton(host, document, self.period)

        self.scores = self._add_page(ScoresPage(host, document))
        self.nights = self._add_page(NightsPage(host, document))

        self.standings = self._add_page(StandingsPage(host, document, self.period, self.reports))
        self.bowlers = self._add_page(BowlersPage(host, document, self.period))
        self.period.changed.connect(self._refresh_tabs_and_shown_page)
        self.money = self._add_page(MoneyPage(host, document))

        self.schedule = self._add_page(SchedulePage(host, document))
        self.standings.season_started.connect(partial(self._show_page, self.schedule))
        self.teams = self._add_page(TeamsPage(host, document))
        self.members = self._add_page(MembersPage(host, document))

        self.rules = self._add_page(RulesPage(host, document))
        self.money.rules_wanted.connect(self.rules.show_fee_rules)

        sheets = [
            action(self, "&Import a score sheet…", self._open_or_import_sheet, "Ctrl+I"),
            action(self, "Paste a score sheet", lambda: self._paste_sheet(QGuiApplication.clipboard().text())),
            action(self, "&Export the scores…", self._export_scores),
            action(self, "&Compare with another copy…", partial(compare_with_file, self, host, document)),
        ]
        for commands in [page.commands for page in self._pages] + [sheets] + [x.league_commands for x in self._pages]:
            self.commands += [*commands, None]
        self._suited = set(self._pages)
        """The pages that the league's format has."""
        self._corners = list(dict.fromkeys(page.corner for page in self._pages if page.corner))
        self.pages.setCornerWidget(framed(row(*self._corners, self.reports), ""), Qt.Corner.TopRightCorner)
        self.changes = ChangesStrip(document)
        self.setLayout(column((self.pages, 1), self.changes, margin=GAP))
        self._claim = Claim(host.preferences.folder)
        document.state_changed.connect(lambda: self._claim.hold_lock_on(next(iter(document.paths), None)))
        document.loaded.connect(self._reset_pages_for_league)
        document.edited.connect(self._refresh_tabs_and_shown_page)
        self.pages.currentChanged.connect(self._refresh_and_focus_page)
        self._reset_pages_for_league()
        self._first_sample: League | None = document.value
        """What the tab starts with, until it has tried to go back to the last league."""

    @property
    def page(self) -> LeaguePage:
        return self._pages[self.pages.currentIndex()]

    def new(self, *, is_group: bool = False) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        league, rules_to_set = ask_new_league(self, is_group=is_group)
        self.document.load(league, name=league.name, saved=False)
        if league.format.has_regulars:
            self._show_page(self.teams)
            self.teams.start_typing()
        else:
            self._show_page(self.nights)
            self.nights.take_focus()
        if rules_to_set:
            self._show_page(self.rules)

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        path = paths[0]
        if path.suffix.lower() == rulesfile.SUFFIX:
            self.resume()
            self.rules.open_file(path)
        elif is_league_file(path):
            self._confirm_if_open_elsewhere(path)
            self.host.filing.ask_to_save_changes(self.document)
            league, origin = self.host.filing.read(path, read_league, SIZE_LIMIT)
            self.document.load(league, [origin])
            self.host.say(f"Opened {path}")
        else:
            self.resume()
            self._open_or_import_sheet(path)

    def resume(self) -> None:
        """Open the league that was last used, unless something has been opened or typed already."""
        is_untouched, self._first_sample = self.document.value is self._first_sample, None
        paths = (path for entry in self.host.preferences.recent for path in entry)
        latest = next((path for path in paths if path.suffix.lower() == SUFFIX), None)
        if is_untouched and latest and not self._claim.is_held_by_another_window(latest):
            try:
                league, origin = self.host.filing.read(latest, read_league, SIZE_LIMIT)
            except InputError as error:
                self.host.warn(f"Your last league did not open, so this is the sample. {error}")
            else:
                self.document.load(league, [origin])

    def open_sample(self) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        self.document.cache_season(season := self._read_sample())
        self.document.load(season.league, name=SAMPLE)

    def results(self) -> Callable[[], Report]:
        return self.page.report()

    def comparison_command(self) -> Callable[[League, str], object]:
        return partial(compare, self, self.host, self.document)

    def manual_page(self) -> str:
        return {
            self.scores: "league-night",
            self.nights: "league-groups",
            self.members: "league-groups",
            self.standings: "league-reports",
            self.bowlers: "league-reports",
            self.money: "league-money",
            self.schedule: "league-schedule",
            self.teams: "league-teams",
            self.rules: "league-rules",
        }.get(self.page, "")

    def paste(self, text: str) -> None:
        table = self.focusWidget()
        if not self.page.takes_paste:
            self._paste_sheet(text)
        elif isinstance(table, CellTable) and table.isVisible():
            with self.document.as_one_edit("paste"):
                table.paste(pasted_rows(text))
        else:
            self.refuse("Click the cell where the paste should start")

    def take_focus(self) -> None:
        self.page.take_focus()

    def stop(self) -> None:
        self._claim.hold_lock_on(None)

    def _read_sample(self) -> Season:
        return wait_for(self, "Opening the sample", _sample_season)

    def _confirm_if_open_elsewhere(self, path: Path) -> None:
        if self._claim.is_held_by_another_window(path):
            advice = "Go on in that window. If you change the league in both, only one's changes can be kept."
            if (
                ask(self, f"{path.name} is open in another Parlour window", advice, CANCEL, "Open it here too")
                == CANCEL
            ):
                raise LeftToOtherWindow

    def _add_page(self, page: P) -> P:
        self._pages.append(page)
        self.pages.addTab(page, page.title)
        page.setContentsMargins(0, GAP, 0, 0)
        page.refused.connect(self.refuse)
        page.view_wanted.connect(partial(self._show_page, page))
        return page

    def _show_page(self, page: LeaguePage) -> None:
        self.pages.setTabVisible(self.pages.indexOf(page), True)
        self.pages.setCurrentWidget(page)

    def _reset_pages_for_league(self) -> None:
        wait_for(self, "Working out the season", lambda: self.document.season.results)
        pages = [page for page in self._pages if page.suits_format()]
        for page in set(pages) ^ self._suited:
            for command in filter(None, page.league_commands):
                command.setVisible(page in pages)
        self._suited = set(pages)
        for page in pages:
            page.start()
        if not self.page.is_used():
            self._show_page(pages[0])
        self._refresh_tabs_and_shown_page()

    def _refresh_and_focus_page(self) -> None:
        self._refresh_tabs_and_shown_page()
        if not self.pages.tabBar().hasFocus():
            self.page.take_focus()

    def _refresh_tabs_and_shown_page(self) -> None:
        shown = self.page
        for at, page in enumerate(self._pages):
            if self.pages.isTabVisible(at) != (used := page is shown or page.is_used()):
                self.pages.setTabVisible(at, used)
            for command in filter(None, page.commands):
                command.setVisible(page is shown)
        for corner in self._corners:
            corner.setVisible(corner is shown.corner)
        shown.refresh()
        self.state_changed.emit()

    def _paste_sheet(self, text: str) -> None:
        if len(text.strip().splitlines()) < _FEWEST_SHEET_LINES:
            raise InputError("Copy a whole score sheet or standings sheet first, with its titles")
        self._open_or_import_sheet(text=text)

    def _open_or_import_sheet(self, path: Path | None = None, text: str = "") -> None:
        """Open a sheet from a file or from pasted text, or else ask for one to import."""
        # Loading the importer's modules would be a pause on the window's thread.
        wait_for(self, "Reading the sheet", partial(import_module, "parlour_desktop.league.importing.commands"))
        from parlour_desktop.league.importing.commands import import_sheet, open_sheet, paste_sheet

        if path:
            open_sheet(self, self.host, self.document, path)
        elif text:
            paste_sheet(self, self.host, self.document, text)
        else:
            import_sheet(self, self.host, self.document)
        (self.scores if self.scores.suits_format() else self.nights).start()
        paint_now()  # the standings of a large league are a pause of their own
        self._show_page(self.standings if self.standings.is_used() else self.bowlers)

    def _export_scores(self) -> None:
        from parlour_desktop.league.importing.commands import export_scores

        export_scores(self.host, self.document.value)


@cache
def _sample_season() -> Season:
    season = Season(read_league(sample("sample.league")))
    _ = season.results  # worked out here, off the window's thread
    return season


TAB = LeagueTab
