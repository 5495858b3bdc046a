"""The League tab: its pages, and the ways in and out of a league."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget

from parlour_core.bowling.match import BowlingMatch
from parlour_core.errors import InputError, located
from parlour_core.files import read_bytes
from parlour_core.league.edits import live
from parlour_core.league.edits.entry import with_match
from parlour_core.league.model.league import League
from parlour_core.league.reports.report import blank_sheets_report, standings_report
from parlour_core.league.results.figures import Result
from parlour_core.league.sheets.exporting import sheet_report
from parlour_core.league.sheets.importing import Import, merge, open_league
from parlour_core.league.sheets.sheet import read_sheet
from parlour_core.league.storage.leaguefile import SUFFIX, read_league, write_league
from parlour_core.report import Report
from parlour_desktop.bowling.tab import BorrowedMatch, BowlingTab
from parlour_desktop.documents.document import Format, Origin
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
from parlour_desktop.ui.widgets import button, column, framed, row
from parlour_resources import sample

FORMAT = Format[League](
    ("the league",), (f"season{SUFFIX}",), lambda league, _: write_league(league), lambda texts: read_league(texts[0])
)
SAMPLE = "Sample league"
_SHEETS = (".csv", ".xlsx")


class LeagueTab(Tab[League]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = self.book = book = LeagueDocument(self, FORMAT, read_league(sample("sample.league")), SAMPLE)
        self.period = Period()
        self.scores, self.standings = ScoresPage(host, book), StandingsPage(host, book, self.period)
        self.bowlers, self.schedule = BowlersPage(host, book, self.period), SchedulePage(host, book)
        self.teams, self.rules = TeamsPage(host, book), RulesPage(host, book)
        self._pages: dict[str, Page] = {
            "Scores": self.scores, "Standings": self.standings, "Bowlers": self.bowlers,
            "Schedule": self.schedule, "Teams": self.teams, "Rules": self.rules,
        }  # fmt: skip
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("The league's pages")
        for title, page in self._pages.items():
            self.pages.addTab(page, title)
            page.setContentsMargins(0, GAP, 0, 0)
            for refusals in (page.refused, *(table.cells.refused for table in page.tables)):
                refusals.connect(self.refuse)
        sheets = action(self, "Print &blank sheets…", self._blank_sheets, icon="print")
        standings = action(self, "Print the s&tandings…", lambda: self.page.preview(self.results()()), icon="print")
        corner = row(self.period, button(standings, "Standings…"), button(sheets, "Blank sheets…"))
        self.pages.setCornerWidget(framed(corner, ""), Qt.Corner.TopRightCorner)
        self.commands = [
            *(self.scores.absent, self.scores.substitute, self.scores.details, None, self.schedule.make, None),
            action(self, "&Import a score sheet…", self._import, "Ctrl+I"),
            action(self, "&Export the scores…", self._export),
            *(None, standings, self.scores.recap, sheets),
        ]
        self.setLayout(column(self.pages, margin=GAP))
        self.scores.score_live.connect(self._score_live)
        book.loaded.connect(self._start)
        book.edited.connect(self._refresh)
        self.period.changed.connect(self._refresh)
        self.pages.currentChanged.connect(self._turn_page)
        self._start()

    @property
    def page(self) -> Page:
        return list(self._pages.values())[self.pages.currentIndex()]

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
        return partial(standings_report, self.book.season, *self.period.weeks)

    def can_paste(self) -> bool:
        return self.page in (self.scores, self.schedule, self.teams)

    def paste(self, text: str) -> None:
        table = self.focusWidget()
        if isinstance(table, CellTable) and table.isVisible():
            with self.book.as_one_edit("paste"):
                table.paste(pasted_rows(text))
        else:
            self.refuse("Click the cell where the paste should start")

    def first_focus(self) -> None:
        if self.page is self.scores:
            self.scores.resume(focus=True)
        else:
            (self.page.tables[0] if self.page.tables else self.page).setFocus()

    def _start(self) -> None:
        wait_for(self, "Working out the season", lambda: self.book.season)
        self.period.follow(self.book.value, afresh=True)
        self.scores.start()
        self._refresh()
        self.scores.to_first_score(focus=self.scores.isVisible())

    def _turn_page(self) -> None:
        self._refresh()
        if self.page is self.scores:
            self.scores.resume(focus=not self.pages.tabBar().hasFocus())

    def _refresh(self) -> None:
        """Only the page that shows is worked out."""
        self.period.follow(self.book.value)
        self.period.setVisible(self.page in (self.standings, self.bowlers))
        self.page.refresh()
        self.scores.set_active(self.page is self.scores)
        self.state_changed.emit()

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
