"""The table of bowlers: each team's roster in a week, and then the substitutes."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import Signal

from parlour_core.errors import InputError
from parlour_core.league.edits import details, roster
from parlour_core.league.edits.details import Detail
from parlour_core.league.importing.people import rosters
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, Team
from parlour_core.text import quoted
from parlour_desktop.league.naming import TypedName
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.league.teams.extras import ExtraColumns
from parlour_desktop.league.teams.rulings import describe_ruling, rulings_on
from parlour_desktop.ui.tables.table import Cell, CellTable

TEAM_COLUMN, NAME_COLUMN = 0, 1

_EXTRAS = {
    details.NUMBER: ExtraColumns.NUMBERS,
    details.CARRIED_GAMES: ExtraColumns.CARRIED,
    details.CARRIED_PINS: ExtraColumns.CARRIED,
    details.EARLIER_GAMES: ExtraColumns.EARLIER_GAMES,
}


class RosterRow(NamedTuple):
    """A row of the table of bowlers. No team means a substitute, and no bowler a place to fill."""

    team: Team | None = None
    bowler: Bowler | None = None
    shaded: bool = False


class BowlerTable(CellTable):
    week_changed = Signal(int)
    """An edit holds from this week, which is not the one that shows."""

    def __init__(self, document: LeagueDocument, week_for: Callable[[int], int]) -> None:
        """`week_for` gives the week from which a bowler would leave their team."""
        super().__init__("Bowlers", TEAM_COLUMN, NAME_COLUMN, digits=(0, 0, 5, 4))
        self._document, self._week_for = document, week_for
        self._places: list[RosterRow] = []
        self._details: list[Detail] = []
        self._week = 1
        self._is_pasting = False

    @property
    def chosen(self) -> RosterRow:
        row = self.currentIndex().row()
        return self._places[row] if 0 <= row < len(self._places) else RosterRow()

    def select_bowler(self, bowler: int) -> None:
        for at, place in enumerate(self._places):
            if place.bowler and place.bowler.id == bowler:
                self.setCurrentIndex(self.cells.index(at, max(self.currentIndex().column(), NAME_COLUMN)))

    def scroll_to_team(self, team: int) -> None:
        """Scroll to it, without taking the focus."""
        for at, place in reversed(list(enumerate(self._places))):
            if place.team and place.team.id == team:
                self.scrollTo(self.cells.index(at, NAME_COLUMN))

    def refresh(self, week: int, extras: Collection[ExtraColumns]) -> None:
        league = self._document.value
        self._week = week
        shown = self._details = [x for x in details.DETAILS if x not in _EXTRAS or _EXTRAS[x] in extras]
        places = self._places = list(_places(league, week))
        choices = [*(team.name for team in league.teams), rosters.SUBSTITUTES]
        self.cells.show(
            ["Team", "Bowler", *(detail.title for detail in shown)],
            [False, False, *(True for _ in shown)],
            len(places),
            lambda at: [
                x._replace(shaded=places[at].shaded) for x in self._row_cells(league, places[at], shown, choices)
            ],
        )

    def paste(self, rows: list[list[str]]) -> None:
        top, left = min(((x.row(), x.column()) for x in self.selectedIndexes()), default=(0, TEAM_COLUMN))
        width = max(map(len, rows), default=0)
        if width > 1 and (left == TEAM_COLUMN or rosters.is_roster_header(rows[0])):
            self.paste_roster_list(rows)
        elif left == TEAM_COLUMN:
            # A bowler's row moves with their team, so the rows are told apart before any moves.
            for place, name in zip_longest(self._places[top : top + len(rows)], ("".join(row) for row in rows)):
                if place and place.bowler:
                    self._transfer_bowler(place.bowler.id, rosters.without_status_suffix(name))
                elif name.strip():
                    raise InputError(f"Nothing was pasted. There is no bowler beside {quoted(name)} to move there")
        else:
            self._is_pasting = True
            try:
                super().paste(rows)
            finally:
                self._is_pasting = False

    def paste_roster_list(self, rows: list[list[str]]) -> None:
        self._document.edit("paste", rosters.with_roster_rows(self._document.value, rows, self._details, self._week))

    def _row_cells(self, league: League, place: RosterRow, shown: list[Detail], choices: list[str]) -> list[Cell]:
        team, bowler = place.team, place.bowler
        name = team.name if team else rosters.SUBSTITUTES
        if bowler is None:
            locked = "Type the bowler's name first"
            invitation = rosters.NEW_SUBSTITUTE
            if team:
                is_full = len(team.roster_in(self._week)) >= league.rules_in(self._week).team_size
                invitation = "Add a reserve" if is_full else rosters.VACANT
            adder = Cell(invitation, partial(self._add_bowler, team), "", muted=True)
            return [Cell(name, muted=True, locked=locked), adder, *[Cell(locked=locked)] * len(shown)]
        remark = ""
        if team and team.last_week is not None and team.last_week < self._week:
            remark = rosters.WITHDRAWN
        elif team and bowler.id in team.roster_in(self._week)[league.rules_in(self._week).team_size :]:
            remark = rosters.RESERVE
        rulings = "\n".join(describe_ruling(each, league) for each in rulings_on(league, bowler.id))
        return [
            Cell(name + remark, partial(self._transfer_bowler, bowler.id), name, choices, muted=True),
            Cell(league.labels[bowler.id], partial(self._rename_bowler, bowler.id), bowler.name, tip=rulings),
            *(Cell(detail.text(bowler), partial(self._set_detail, bowler.id, detail)) for detail in shown),
        ]

    def _typed_name_resolver(self, week: int) -> TypedName:
        return TypedName(self._document.value, week, None if self._is_pasting else self)

    def _edit_rosters(self, description: str, league: League, week: int) -> None:
        is_later = week != self._week and league.teams_of(week) != league.teams_of(self._week)
        self._document.edit(description, league)
        if is_later:
            self.week_changed.emit(week)

    def _add_bowler(self, team: Team | None, name: str) -> None:
        league, bowler = self._typed_name_resolver(self._week).added(team, name)
        self._document.edit("new bowler", league)
        if not self._is_pasting:
            self.select_bowler(bowler)

    def _rename_bowler(self, bowler: int, name: str) -> None:
        week = self._week_for(bowler)
        self._edit_rosters("name", self._typed_name_resolver(week).league_with_name_typed_over(bowler, name), week)

    def _set_detail(self, bowler: int, detail: Detail, text: str) -> None:
        league = self._document.value
        self._document.edit(
            "bowler", roster.with_bowler(league, detail.bowler_with_typed_value(league.bowler[bowler], text))
        )

    def _transfer_bowler(self, bowler: int, name: str) -> None:
        league = self._document.value
        team = None if name_key(name) == rosters.SUBSTITUTES else roster.team_called(league, name).id
        week = self._week_for(bowler)
        self._edit_rosters("move", roster.with_bowler_moved_to_team(league, bowler, team, week), week)


def _places(league: League, week: int) -> Iterator[RosterRow]:
    for at, team in enumerate(league.teams):
        bowlers, shaded = team.roster_in(week), at % 2 == 1
        yield from (RosterRow(team, league.bowler[bowler], shaded) for bowler in bowlers)
        if team.last_week is None or week <= team.last_week:
            rules = league.rules_in(week)
            yield from [RosterRow(team, None, shaded)] * max(rules.team_size - len(bowlers), 1 if rules.rotation else 0)
    placed, shaded = league.teams_of(week), len(league.teams) % 2 == 1
    yield from (RosterRow(None, bowler, shaded) for bowler in league.bowlers if bowler.id not in placed)
    yield RosterRow(None, None, shaded)
