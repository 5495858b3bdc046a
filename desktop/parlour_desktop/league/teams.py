"""The Teams page: teams and bowlers, typed straight in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from parlour_core.league.edits import roster
from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import read_average, read_points
from parlour_core.league.model.people import Bowler, Team
from parlour_desktop.league.dialogs import ask_average_ruling
from parlour_desktop.league.page import LeagueDocument, Page, whole_number
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.tables import Cell, CellTable
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, button, column, framed, label, row

Place = tuple[Team | None, Bowler | None]
"""A row of the bowlers' table. No team means a substitute, and no bowler a place to fill."""

_SUBSTITUTES = "(substitutes)"
_TEAM_FIELDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "Team": ("name", str),
    "Won": ("carried_won", lambda text: read_points(text or "0")),
    "Lost": ("carried_lost", lambda text: read_points(text or "0")),
    "Pins": ("carried_pins", whole_number),
    "Scratch": ("carried_scratch", whole_number),
}
_BOWLER_FIELDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "Bowler": ("name", str),
    "Entering avg": ("entering", read_average),
    "Games": ("carried_games", whole_number),
    "Pins": ("carried_pins", whole_number),
}


class TeamsPage(Page):
    def __init__(self, host: Host, book: LeagueDocument) -> None:
        super().__init__(host, book)
        self.teams = CellTable("Teams", 0, digits=(0, 5, 5, 6, 6))
        self.bowlers = CellTable("Bowlers", 0, 1)
        self.tables = [self.teams, self.bowlers]
        self._places: list[Place] = []
        self.remove_team = action(self, "Remove team", self._remove_team)
        self._bowler_commands = [
            action(self, "Move up", partial(self._move, -1)),
            action(self, "Move down", partial(self._move, 1)),
            action(self, "Rule on average…", self._rule),
            action(self, "Remove bowler", self._remove_bowler),
        ]
        for table in self.tables:
            table.entered_cell.connect(self._enable)

        def panel(title: str, note: str, table: CellTable, *commands: QAction) -> QFrame:
            heading = column(label(title, scale=1.25, bold=True), label(note, "muted", wrap=True), gap=0)
            return framed(column(heading, (table, 1), row(*map(button, commands), STRETCH), margin=GAP + 2))

        teams = panel("Teams", "Figures are only for what is carried in at mid-season.", self.teams, self.remove_team)
        note = "Type a name and press Enter. Games and pins are only for what is carried in."
        self.setLayout(row((teams, 2), (panel("Bowlers", note, self.bowlers, *self._bowler_commands), 3)))

    def refresh(self) -> None:
        league = self.league
        places: list[Place] = []
        team_of = league.teams_of(league.next_week)
        for team in league.teams:
            places += [(team, league.bowler[bowler]) for bowler in team.roster_in(self.league.next_week)]
            places += [(team, None)] * (
                league.rules_in(league.next_week).team_size - len(team.roster_in(self.league.next_week))
            )
        places += [(None, bowler) for bowler in (*league.bowlers, None) if not bowler or bowler.id not in team_of]
        teams = [*league.teams, None]
        self.teams.cells.show([*_TEAM_FIELDS], [False] + [True] * 4, len(teams), lambda at: self._team_cells(teams[at]))
        header, right = ["Team", *_BOWLER_FIELDS], [False] * 2 + [True] * 3
        self.bowlers.cells.show(header, right, len(places), lambda at: self._bowler_cells(league, *places[at]))
        self._places = places
        self._enable()

    @property
    def _chosen(self) -> Place:
        at = self.bowlers.currentIndex().row()
        return self._places[at] if 0 <= at < len(self._places) else (None, None)

    def _enable(self) -> None:
        self.remove_team.setEnabled(0 <= self.teams.currentIndex().row() < len(self.league.teams))
        for command in self._bowler_commands:
            command.setEnabled(self._chosen[1] is not None)

    def _team_cells(self, team: Team | None) -> list[Cell]:
        if team is None:
            return [Cell("Add a team", self._add_team, typed="", muted=True), *[Cell()] * 4]
        return [
            Cell(getattr(team, name) or "", partial(self._set_team, team.id, name, read))
            for name, read in _TEAM_FIELDS.values()
        ]

    def _bowler_cells(self, league: League, team: Team | None, bowler: Bowler | None) -> list[Cell]:
        cell = partial(Cell, shaded=bool(team and league.teams.index(team) % 2))
        name = team.name if team else _SUBSTITUTES
        if bowler is None:
            adder = cell(
                "Vacant" if team else "Add a substitute", partial(self._add_bowler, team), typed="", muted=True
            )
            return [cell(name, muted=True), adder, *[cell()] * 3]
        choices = [*(each.name for each in league.teams), _SUBSTITUTES]
        is_reserve = (
            team is not None
            and team.roster_in(self.league.next_week).index(bowler.id) >= league.rules_in(league.next_week).team_size
        )
        return [
            cell(name + " (reserve)" * is_reserve, partial(self._transfer, bowler.id), name, choices, muted=True),
            *(
                cell(getattr(bowler, field) or "", partial(self._set_bowler, bowler.id, field, read))
                for field, read in _BOWLER_FIELDS.values()
            ),
        ]

    def _add_team(self, name: str) -> None:
        self.book.edit("new team", roster.with_team(self.league, roster.new_team(self.league, name)))
        if self.league.weeks:
            self.host.say("Make the schedule again to give the new team its matches")

    def _set_team(self, team: int, field: str, read: Callable[[str], Any], text: str) -> None:
        self.book.edit("team", roster.with_team(self.league, replace(self.league.team[team], **{field: read(text)})))

    def _remove_team(self) -> None:
        team = self.league.teams[self.teams.currentIndex().row()]
        self.book.edit("removing a team", roster.without_team(self.league, team.id))

    def _add_bowler(self, team: Team | None, name: str) -> None:
        bowler = roster.new_bowler(self.league, name)
        league = roster.with_bowler_placed(
            roster.with_bowler(self.league, bowler), bowler.id, team.id if team else None, self.league.next_week
        )
        self.book.edit("new bowler", league)
        if (shown := league.labels[bowler.id]) != bowler.name:
            self.host.warn(f"Another bowler has this name, so this one goes by {shown}. Undo if they are one person.")

    def _set_bowler(self, bowler: int, field: str, read: Callable[[str], Any], text: str) -> None:
        self.book.edit(
            "bowler", roster.with_bowler(self.league, replace(self.league.bowler[bowler], **{field: read(text)}))
        )

    def _transfer(self, bowler: int, name: str) -> None:
        team = next((team.id for team in self.league.teams if team.name == name), None)
        self.book.edit("transfer", roster.with_bowler_placed(self.league, bowler, team, self.league.next_week))

    def _move(self, by: int) -> None:
        team, bowler = self._chosen
        if (
            team
            and bowler
            and 0
            <= (place := team.roster_in(self.league.next_week).index(bowler.id) + by)
            < len(team.roster_in(self.league.next_week))
        ):
            index = self.bowlers.currentIndex()
            self.book.edit(
                "line-up", roster.with_bowler_placed(self.league, bowler.id, team.id, self.league.next_week, place)
            )
            self.bowlers.go_to(index.row() + by, index.column())

    def _rule(self) -> None:
        if bowler := self._chosen[1]:
            self.book.edit("ruling", ask_average_ruling(self, self.league, bowler))

    def _remove_bowler(self) -> None:
        if bowler := self._chosen[1]:
            self.book.edit("removing a bowler", roster.without_bowler(self.league, bowler.id))
