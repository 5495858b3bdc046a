"""Who competes for the places' prizes: the teams, or the bowlers of a group that has none."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.money.ledger import Ledger
from parlour_core.league.results.honours.winners import (
    FirstPlaceTie,
    has_withdrawn,
    settled_places,
    teams_without_bowlers,
    tie_for_first,
)
from parlour_core.league.results.season import Season


class Entrant(NamedTuple):
    name: str
    team: int | None
    members: dict[int, Decimal]
    """Each bowler who shares its money, with their weight."""
    place: int | None
    won: Decimal = ZERO
    """Points."""
    pins: int = 0
    why_unplaced: str = ""


def entrants_of(season: Season, ledger: Ledger, last: int) -> tuple[list[Entrant], FirstPlaceTie | None]:
    """Those who compete for prizes, in the order of their places, and any tie for first place."""
    if not season.league.format.has_matches:
        return list(_group_entrants(season, ledger, last)), None
    league, rows = season.league, season.standings(1, last)
    members, empty = _member_weights(league, ledger, last), teams_without_bowlers(league, last)
    placed = [row for row in rows if row.team.id not in empty and not has_withdrawn(row.team, last)]
    tie = tie_for_first(league, placed, last)
    places, entrants = settled_places(placed, tie), []
    for row in rows:
        team = row.team
        entrant = Entrant(team.name, team.id, members[team.id], places.get(team.id), row.won, row.pins)
        if team.id in empty:
            entrant = entrant._replace(members={}, why_unplaced="has no bowlers, and wins nothing")
        elif team.id not in places:
            entrant = entrant._replace(why_unplaced="withdrew, and takes no place")
        entrants.append(entrant)
    return sorted(entrants, key=lambda entrant: entrant.place or len(rows) + 1), tie


def _group_entrants(season: Season, ledger: Ledger, last: int) -> Iterator[Entrant]:
    """Those who compete for a group's prizes. Where there are teams, a bowler who is in none can still win an award."""
    league, teams = season.league, season.team_placings(1, last)
    members = _member_weights(league, ledger, last)
    yield from (Entrant(row.team.name, row.team.id, members[row.team.id], row.place) for row in teams)
    in_teams = {bowler for row in teams for bowler in row.bowlers}
    for row in season.placings(1, last):
        if (bowler := row.bowler.id) not in in_teams:
            yield Entrant(league.labels[bowler], None, {bowler: Decimal(1)}, None if teams else row.place)


def _member_weights(league: League, ledger: Ledger, last: int) -> dict[int, dict[int, Decimal]]:
    """Each member's weight in their team's prize.

    A team's money goes by what each bowler owed in it, so that one who joined late has a part.

    In a league without fees it goes by their nights.
    """
    members: dict[int, dict[int, Decimal]] = {team.id: defaultdict(Decimal) for team in league.teams}
    paying = {charge.team for charge in ledger.charges if charge.amount}
    for charge in ledger.charges:
        if charge.team is not None:
            members[charge.team][charge.bowler] += charge.amount if charge.team in paying else 1
    for team in league.teams:
        if not members[team.id]:
            members[team.id] = dict.fromkeys(team.roster_in(max(1, last)), Decimal(1))
    return members
