"""A list of teams and their bowlers, pasted from a spreadsheet."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from parlour_core.errors import InputError, check_range
from parlour_core.league.edits import details
from parlour_core.league.edits.details import Detail
from parlour_core.league.edits.membership import with_team_joined
from parlour_core.league.edits.roster import bowler_called, new_bowler, with_rosters_changed
from parlour_core.league.importing.cells.roles import Role, role_of, title_key
from parlour_core.league.model.league import MOST_TEAMS, League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, Team
from parlour_core.text import tidy

SUBSTITUTES, VACANT, NEW_SUBSTITUTE = "(substitutes)", "Vacant", "Add a substitute"
RESERVE, WITHDRAWN = " (reserve)", " (withdrawn)"

_NO_TEAM = {"sub", "subs", "substitute", "substitutes", SUBSTITUTES}
_DETAILS = {
    Role.ENTERING: details.ENTERING,
    Role.AVERAGE: details.ENTERING,
    Role.SEX: details.SEX,
    Role.ASSOCIATION: details.NUMBER,
    Role.CARRIED_GAMES: details.CARRIED_GAMES,
    Role.CARRIED_PINS: details.CARRIED_PINS,
}
_NAMES = (Role.BOWLER, Role.FIRST_NAME, Role.LAST_NAME)

Columns = dict[Role | Detail, int]


def without_status_suffix(team: str) -> str:
    return team.removesuffix(RESERVE).removesuffix(WITHDRAWN)


def is_roster_header(titles: Sequence[str]) -> bool:
    roles = set(map(role_of, titles))
    return bool(roles & {Role.TEAM, Role.TEAM_NUMBER}) and bool(roles.intersection(_NAMES))


def with_roster_rows(league: League, rows: list[list[str]], usual: Sequence[Detail], week: int) -> League:
    """The league with a list's teams and bowlers.

    A row a bowler: the team, the name and the `usual` details, unless the first row has titles.

    A team may be written once for the rows below it. One that is new takes over a team that is still only a number.
    """
    has_header = is_roster_header(rows[0])
    untitled: list[Role | Detail] = [Role.TEAM, Role.BOWLER, *usual]
    columns = _roster_columns(rows[0]) if has_header else {each: at for at, each in enumerate(untitled)}
    listing = _Listing(league, week)
    for number, row in enumerate(rows, 1):
        cells = {each: tidy(row[at]) for each, at in columns.items() if at < len(row)}
        try:
            if not has_header and any(map(tidy, row[len(columns) :])):
                raise InputError("there are more cells than columns; copy the row of titles too")
            if not is_roster_header(row):
                listing.add(cells)
        except InputError as error:
            raise InputError(f"Nothing was pasted. Row {number}: {error.cause}") from None
    return listing.finished_league()


def _roster_columns(titles: Sequence[str]) -> Columns:
    own = {title_key(detail.title): detail for detail in details.DETAILS}
    columns: Columns = {}
    for at, title in enumerate(titles):
        role = role_of(title)
        detail = own.get(title_key(title)) or _DETAILS.get(role)
        columns.setdefault(detail or role, at)
    return columns


class _Listing:
    """Gathers a list of teams and bowlers.

    The league is checked whenever it is made, so a long list is gathered first.
    """

    def __init__(self, league: League, week: int) -> None:
        self._league, self._week = league, week
        self._teams = dict(league.team)
        self._bowlers = dict(league.bowler)
        self._known = {name_key(x) for each in league.bowlers for x in (each.name, *each.other_names)}
        self._known.update(map(name_key, league.labels.values()))
        taken = set(league.sheet_ids.values())
        self._ids = (each for each in count(new_bowler(league, VACANT).id) if str(each) not in taken)
        self._unnamed = [x.id for x in league.teams if x.name == f"Team {x.number}" and not x.rosters]
        self._team: int | None = None
        self._is_under_a_team = False
        self._places: dict[int, int | None] = {}
        self._listed: set[tuple[int | None, str]] = set()

    def add(self, cells: dict[Role | Detail, str]) -> None:
        name, number = cells.get(Role.TEAM, ""), cells.get(Role.TEAM_NUMBER, "")
        if name or number:
            self._team = self._find_or_add_team(without_status_suffix(name), number)
            self._is_under_a_team = True
        if self._team is not None and cells.get(Role.DIVISION):
            self._teams[self._team] = replace(self._teams[self._team], division=cells[Role.DIVISION])
        name = cells.get(Role.BOWLER) or f"{cells.get(Role.FIRST_NAME, '')} {cells.get(Role.LAST_NAME, '')}".strip()
        if name_key(name) in ("", name_key(VACANT), name_key(NEW_SUBSTITUTE)):
            return
        if not self._is_under_a_team:
            raise InputError(f"{name} has no team; for a substitute, write Substitutes")
        if not any(map(str.isalpha, name)):
            raise InputError(f"{name} is not a name; the first cell is the team, and the second the bowler")
        if (self._team, name_key(name)) in self._listed:
            raise InputError(f"{name} is listed twice; if they are two people, tell their names apart")
        self._listed.add((self._team, name_key(name)))
        given = {each.field: each.read(text) for each, text in cells.items() if isinstance(each, Detail) and text}
        bowler = replace(self._known_or_new_bowler(name), **given)
        self._bowlers[bowler.id], self._places[bowler.id] = bowler, self._team

    def finished_league(self) -> League:
        old = self._league
        league = replace(old, bowlers=tuple(self._bowlers.values()), teams=tuple(self._teams[x] for x in old.team))
        for team in self._teams.values():
            if team.id not in old.team:
                league = with_team_joined(league, team)
        listed: dict[int | None, list[int]] = {}
        for bowler, place in self._places.items():
            listed.setdefault(place, []).append(bowler)

        def change(team: Team, roster: list[int]) -> list[int]:
            """A list of the whole team gives its order too."""
            own = listed.get(team.id, [])
            staying = [each for each in roster if self._places.get(each, team.id) == team.id]
            return own if set(own) >= set(staying) else staying + [each for each in own if each not in staying]

        return with_rosters_changed(league, self._week, change)

    def _find_or_add_team(self, name: str, number: str) -> int | None:
        key, teams = name_key(name), self._teams.values()
        if key in _NO_TEAM:
            return None
        found = next((team.id for team in teams if name_key(team.name) == key), None)
        numbered = next((team.id for team in teams if str(team.number) == (number or name)), None)
        if found is None and numbered is not None and (not name or not number):
            found = numbered
        if found is None and self._unnamed:
            found = numbered if numbered is not None and numbered in self._unnamed else self._unnamed[0]
            self._teams[found] = replace(self._teams[found], name=name or f"Team {number}")
        if found is None:
            check_range("The number of teams", len(teams) + 1, 0, MOST_TEAMS)
            found, highest = max(self._teams, default=0) + 1, max((team.number for team in teams), default=0)
            self._teams[found] = Team(found, name or f"Team {number}", number=highest + 1)
        if found in self._unnamed:
            self._unnamed.remove(found)
        return found

    def _known_or_new_bowler(self, name: str) -> Bowler:
        """The bowler of a name, known or new. A name that the list has under two teams is two people."""
        known = bowler_called(self._league, name) if name_key(name) in self._known else None
        return Bowler(next(self._ids), name) if known is None or known in self._places else self._bowlers[known]
