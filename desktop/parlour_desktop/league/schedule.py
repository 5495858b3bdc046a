"""The Schedule page: a row for each match, edited in place."""

import datetime
from dataclasses import replace
from functools import partial

from parlour_core.league.edits.entry import with_match
from parlour_core.league.edits.schedule import with_position_round, with_team_placed
from parlour_core.league.model.match import Match
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.dates import DateReader
from parlour_desktop.league.dialogs import ask_schedule
from parlour_desktop.league.page import LeagueDocument, Page, whole_number
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.tables import Cell, CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, button, column, framed, row

_HEADER = ("Week", "Date", "Pairing", "Lanes", "Team", "Opponent", "Bowled on", "Points")
_PAIRINGS = ("As listed", "Position round")


def _date(text: str) -> datetime.date | None:
    return DateReader().read(text.strip()) if text.strip() else None


class SchedulePage(Page):
    def __init__(self, host: Host, book: LeagueDocument) -> None:
        super().__init__(host, book)
        self.table = CellTable("Schedule", 4, 5, digits=(5, 12, 14, 9, 0, 0, 12, 11))
        self.tables = [self.table]
        self.make = action(self, "Make a &schedule…", lambda: book.edit("schedule", ask_schedule(self, self.league)))
        hint = ShortLabel("muted")
        hint.setText("Double-click a cell to change it. A team that you choose changes places with the one there.")
        self.setLayout(column(framed(column(self.table, margin=GAP + 2)), row(button(self.make), (hint, 1))))

    def refresh(self) -> None:
        season = self.book.season
        weeks = [season.week(number) for number in range(1, len(self.league.weeks) + 1)]
        rows = [(number, week, at) for number, week in enumerate(weeks, 1) for at in range(len(week.matches) or 1)]
        self.table.cells.show(_HEADER, [False] * 7 + [True], len(rows), lambda at: self._cells(season, *rows[at]))

    def _cells(self, season: Season, number: int, week: Week, index: int) -> list[Cell]:
        cell = partial(Cell, shaded=number % 2 == 0)
        cells = [cell()] * len(_HEADER)
        if index == 0:
            cells[:3] = (
                cell(number, bold=True),
                cell(week.date or "", partial(self._set_date, number)),
                cell(
                    _PAIRINGS[week.pairing is not Pairing.LISTED], partial(self._set_pairing, number), choices=_PAIRINGS
                ),
            )
        if week.matches:
            match, teams = week.matches[index], [team.name for team in season.league.teams]
            names = [*(season.league.team[team].name for team in match.teams), "(bye)"]
            outcomes = season.result(number, match).sides if match.started else ()
            cells[3:] = (
                cell(match.lanes, partial(self._set_lane, number, index), typed=str(match.lane or "")),
                *(cell(names[side], partial(self._set_team, number, index, side), choices=teams) for side in (0, 1)),
                cell(match.date or "", partial(self._set_bowled, number, index)),
                cell(" – ".join(str(plain(outcome.won)) for outcome in outcomes), bold=True),
            )
        return cells

    def _set_week(self, number: int, week: Week) -> None:
        self.book.edit("schedule", self.league.with_week(number, week))

    def _set_date(self, number: int, text: str) -> None:
        self._set_week(number, replace(self.league.weeks[number - 1], date=_date(text)))

    def _set_pairing(self, number: int, text: str) -> None:
        self._set_week(number, with_position_round(self.book.season.week(number), text == _PAIRINGS[1]))

    def _set_team(self, number: int, index: int, side: int, name: str) -> None:
        if team := next((team for team in self.league.teams if team.name == name), None):
            self._set_week(number, with_team_placed(self.book.season.week(number), index, side, team.id))

    def _match(self, number: int, index: int) -> Match:
        return self.book.season.week(number).matches[index]

    def _set_lane(self, number: int, index: int, text: str) -> None:
        match = replace(self._match(number, index), lane=whole_number(text) or None)
        self.book.edit("lanes", with_match(self.book.season, number, index, match))

    def _set_bowled(self, number: int, index: int, text: str) -> None:
        match = replace(self._match(number, index), date=_date(text))
        self.book.edit("date", with_match(self.book.season, number, index, match))
