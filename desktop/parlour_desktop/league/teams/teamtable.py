"""The table of teams."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, NamedTuple

from parlour_core.league.edits import roster
from parlour_core.league.edits.details import read_count
from parlour_core.league.edits.membership import with_team_joined, with_team_weeks
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_points
from parlour_core.league.model.people import Team
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.league.teams.extras import ExtraColumns
from parlour_desktop.ui.tables.table import Cell, CellTable

NAME_COLUMN = 1


class _Column(NamedTuple):
    title: str
    field: str
    edit: Callable[[League, Team, str], League]
    extra: ExtraColumns | None = None
    is_figure: bool = True


def _carried_in_column(title: str, field: str, read: Callable[[str], Any]) -> _Column:
    def edit(league: League, team: Team, text: str) -> League:
        return roster.with_team(league, replace(team, **{field: read(text.strip() or "0")}))

    return _Column(title, field, edit, ExtraColumns.CARRIED)


def _with_number(league: League, team: Team, text: str) -> League:
    return roster.with_team_number(league, team.id, read_count(text))


def _with_name(league: League, team: Team, text: str) -> League:
    return roster.with_team_renamed(league, team.id, text, max(team.first_week, roster.week_for_roster_change(league)))


def _with_division(league: League, team: Team, text: str) -> League:
    others = (each.division for each in league.teams if each is not team and name_key(each.division) == name_key(text))
    return roster.with_team(league, replace(team, division=next(others, text)))


def _with_first_week(league: League, team: Team, text: str) -> League:
    return with_team_weeks(league, team.id, read_count(text) or 1, team.last_week)


def _with_last_week(league: League, team: Team, text: str) -> League:
    return with_team_weeks(league, team.id, team.first_week, read_count(text) if text.strip() else None)


_COLUMNS = (
    _Column("No.", "number", _with_number, is_figure=False),
    _Column("Team", "name", _with_name, is_figure=False),
    _Column("Division", "division", _with_division, ExtraColumns.DIVISIONS, is_figure=False),
    _Column("From week", "first_week", _with_first_week, ExtraColumns.WEEKS),
    _Column("To week", "last_week", _with_last_week, ExtraColumns.WEEKS),
    _carried_in_column("Won", "carried_won", read_points),
    _carried_in_column("Lost", "carried_lost", read_points),
    _carried_in_column("Pins", "carried_pins", read_count),
    _carried_in_column("Scratch", "carried_scratch", read_count),
)


class TeamTable(CellTable):
    def __init__(self, document: LeagueDocument, take_list: Callable[[list[list[str]]], bool]) -> None:
        """`take_list` is offered each paste first, and says whether it was a list of teams and bowlers."""
        super().__init__("Teams", NAME_COLUMN, digits=(3,))
        self._document, self._take_list = document, take_list
        self._teams: list[Team] = []

    @property
    def chosen(self) -> Team | None:
        row = self.currentIndex().row()
        return self._teams[row] if 0 <= row < len(self._teams) else None

    def refresh(self, extras: Collection[ExtraColumns]) -> None:
        teams = self._teams = list(self._document.value.teams)
        columns = [column for column in _COLUMNS if column.extra is None or column.extra in extras]

        def row(at: int) -> list[Cell]:
            if at < len(teams):
                return [self._team_cell(teams[at], column) for column in columns]
            cells = [Cell(locked="Type the new team's name first")] * len(columns)
            cells[NAME_COLUMN] = Cell("Add a team", self._add_team, typed="", muted=True)
            return cells

        self.cells.show([x.title for x in columns], [x.is_figure for x in columns], len(teams) + 1, row)

    def paste(self, rows: list[list[str]]) -> None:
        if not self._take_list(rows):
            super().paste(rows)

    def _team_cell(self, team: Team, column: _Column) -> Cell:
        def change(text: str) -> None:
            self._document.edit("team", column.edit(self._document.value, self._document.value.team[team.id], text))

        return Cell(getattr(team, column.field) or "", change, muted=team.last_week is not None)

    def _add_team(self, name: str) -> None:
        league = with_team_joined(self._document.value, roster.new_team(self._document.value, name))
        self._document.edit("new team", _with_name(league, league.teams[-1], name))
