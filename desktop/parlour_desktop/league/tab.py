"""The League tab: its pages, and the ways in and out of a league."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTabWidget

from parlour_core.bowling.match import BowlingMatch
from parlour_core.errors import InputError, located
from parlour_core.files import read_bytes
from parlour_core.league.edits import live
from parlour_core.league.edits.entry import with_match
from parlour_core.league.model.league import League
from parlour_core.league.reports.report import blank_sheets_report, standings_report
from parlour_core.league.results.changes import changes_between
from parlour_core.league.results.figures import Result
from parlour_core.league.sheets.exporting import sheet_report
from parlour_core.league.sheets.importing import Import, merge, open_league
from parlour_core.league.sheets.sheet import read_sheet
from parlour_core.league.storage.leaguefile import SUFFIX, read_league, write_league
from parlour_core.report import Report
from parlour_desktop.bowling.tab import BorrowedMatch, BowlingTab
from parlour_desktop.documents.document import Format, Origin
from parlour_desktop.league.changes import ChangesStrip
from parlour_desktop.league.dialogs import ask_new_league, ask_week, confirm_import
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.league.rules import RulesPage
from parlour_desktop.league.schedule import SchedulePage
from parlour_desktop.league.scores import ScoresPage
from parlour_desktop.league.standings import BowlersPage, Period, StandingsPage
from parlour_desktop.league.teams import TeamsPage
from parlour_desktop.tabs.tab import Host, Tab
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.clipboard import pasted_rows
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.tables import CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import column, framed, row
from parlour_resources import sample

FORMAT = Format[League](
    ("the league",), (f"season{SUFFIX}",), lambda league, _: write_league(league), lambda texts: read_league(texts[0])
)
SAMPLE = "Sample league"
_SHEETS = (".csv", ".xlsx")
_PAUSE_MS = 400
"""What an edit changed is worked out only when the typing pauses."""

P = TypeVar("P", bound=Page)


class LeagueTab(Tab[League]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = self.book = book = LeagueDocument(self, FORMAT, read_league(sample("sample.league")), SAMPLE)
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("The league's pages")
        self._pages: list[Page] = []
        self.period = Period()

        self.scores = self._add(ScoresPage(host, book))

        self.standings = self._add(StandingsPage(host, book, self.period), "Standings")
        self.bowlers = self._add(BowlersPage(host, book, self.period), "Bowlers")
        self.standings.corner = self.bowlers.corner = self.period
        self.period.changed.connect(self._refresh)
        self.standings.league_commands += [action(self, "Print &blank sheets…", self._blank_sheets, icon="print")]

        self.schedule = self._add(SchedulePage(host, book))
        self.teams = self._add(TeamsPage(host, book), "Teams")
        self.teams.takes_paste = True

        self.rules = self._add(RulesPage(host, book))

        sheets = [
            action(self, "&Import a score sheet…", self._import, "Ctrl+I"),
            action(self, "&Export the scores…", self._export),
        ]
        for commands in (*(x.commands for x in self._pages), sheets, *(x.league_commands for x in self._pages)):
            self.commands += [*commands, None]
        self._corners = list(dict.fromkeys(page.corner for page in self._pages if page.corner))
        self.pages.setCornerWidget(framed(row(*self._corners), ""), Qt.Corner.TopRightCorner)
        self.changes = ChangesStrip()
        self.changes.dismissed.connect(self._accept_changes)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._list_changes)
        self.setLayout(column((self.pages, 1), self.changes, margin=GAP))
        self.scores.score_live.connect(self._score_live)
        book.loaded.connect(self._start)
        book.edited.connect(self._refresh)
        book.edited.connect(self._pause.start)
        self.pages.currentChanged.connect(self._turn_page)
        self._start()

    @property
    def page(self) -> Page:
        return self._pages[self.pages.currentIndex()]

    def new(self) -> None:
        self.host.filing.settle(self.book)
        league = ask_new_league(self)
        self.book.load(league, name=league.name, saved=False)
        self.pages.setCurrentWidget(self.teams)
        self.teams.bowlers.go_to(0, 1)
        self.teams.teams.go_to(0, 0)

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        self.host.filing.settle(self.book)
        origin = Origin.now(path := paths[0])
        league, is_sheet = wait_for(self, f"Opening {path.name}", partial(open_league, path))
        if is_sheet:
            self.book.load(league, name=league.name)
            self.book.imported_from = path
            self.pages.setCurrentWidget(self.standings)
            self.host.say(
                f"A new league, from {path.name}. To add a sheet to a league, use Game, Import a score sheet."
            )
        else:
            self.book.load(league, [origin])

    def open_sample(self) -> None:
        self.host.filing.settle(self.book)
        self.book.load(read_league(sample("sample.league")), name=SAMPLE)

    def results(self) -> Callable[[], Report]:
        return self.page.report() or partial(standings_report, self.book.season, *self.period.weeks)

    def can_paste(self) -> bool:
        return self.page.takes_paste

    def paste(self, text: str) -> None:
        table = self.focusWidget()
        if isinstance(table, CellTable) and table.isVisible():
            with self.book.as_one_edit("paste"):
                table.paste(pasted_rows(text))
        else:
            self.refuse("Click the cell where the paste should start")

    def first_focus(self) -> None:
        self.page.first_focus()

    def _add(self, page: P, title: str = "") -> P:
        self._pages.append(page)
        self.pages.addTab(page, page.title or title)
        page.setContentsMargins(0, GAP, 0, 0)
        for refusals in (page.refused, *(table.cells.refused for table in page.tables)):
            refusals.connect(self.refuse)
        page.view_wanted.connect(partial(self._bring_forward, page))
        page.match_wanted.connect(self._show_match)
        return page

    def _bring_forward(self, page: Page) -> None:
        self.pages.setTabVisible(self.pages.indexOf(page), True)
        self.pages.setCurrentWidget(page)

    def _show_match(self, week: int, index: int) -> None:
        self._bring_forward(self.scores)
        self.scores.go_to(week, index)

    def _start(self) -> None:
        wait_for(self, "Working out the season", lambda: self.book.season)
        self._accept_changes()
        self.period.follow(self.book.value, afresh=True)
        for page in self._pages:
            page.start()
        if not self.page.is_used():
            self.pages.setCurrentWidget(self.scores)
        self._refresh()

    def _turn_page(self) -> None:
        self._refresh()
        if not self.pages.tabBar().hasFocus():
            self.page.first_focus()

    def _refresh(self) -> None:
        self.period.follow(self.book.value)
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

    def _list_changes(self) -> None:
        if changes := changes_between(self.book.known_season, self.book.season):
            self.changes.show_changes(changes)
        else:
            self._accept_changes()

    def _accept_changes(self) -> None:
        self.book.known_season = self.book.season
        self.changes.hide()

    def _import(self) -> None:
        path, league = self.host.filing.choose("Import a score sheet", _SHEETS)[0], self.book.value

        def read() -> Import:
            with located(file=path):
                return merge(league, read_sheet(read_bytes(path)))

        found = wait_for(self, f"Reading {path.name}", read)
        confirm_import(self, path.name, found)
        self.book.edit("import", found.league)

    def _export(self) -> None:
        league = self.book.value
        self.host.filing.save_results(
            partial(sheet_report, league), f"{league.name} scores", "Export the scores", _SHEETS
        )

    def _blank_sheets(self) -> None:
        self.page.preview(blank_sheets_report(self.book.season, ask_week(self, self.book.value)))

    def _score_live(self, week: int, index: int, game: int) -> None:
        def current() -> Result:
            league, season = self.book.value, self.book.season
            matches = season.week(week).matches if week <= len(league.weeks) else ()
            if index >= len(matches) or matches[index].teams != teams or game >= league.rules_in(week).games:
                raise InputError("The game is no longer on the schedule")
            return season.result(week, matches[index])

        def write(description: str, bowled: BowlingMatch) -> None:
            match = live.with_balls(current().match, game, bowled)
            self.book.edit(description, with_match(self.book.season, week, index, match))

        teams = self.book.season.week(week).matches[index].teams
        bowling = self.host.show_tab("bowling")
        assert isinstance(bowling, BowlingTab)
        go_back = partial(self.host.show_tab, "league")
        bowling.borrow(
            BorrowedMatch(self.book, lambda: live.bowling_match(self.book.value, current(), game), write, go_back)
        )


TAB = LeagueTab
