"""Changes to a league's teams and bowlers."""

from collections import Counter
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.model.league import Bowler, League, Ruling, Team, name_key


def new_bowler(league: League, name: str) -> Bowler:
    return Bowler(max(league.bowler, default=0) + 1, name)


def new_team(league: League, name: str) -> Team:
    return Team(max(league.team, default=0) + 1, name)


def with_bowler(league: League, bowler: Bowler) -> League:
    """Add a bowler, or replace the one with that id."""
    return replace(league, bowlers=tuple({**league.bowler, bowler.id: bowler}.values()))


def with_team(league: League, team: Team) -> League:
    """Add a team, or replace the one with that id."""
    key = name_key(team.name)
    if any(other.id != team.id and name_key(other.name) == key for other in league.teams):
        raise InputError(f"There is already a team called {team.name}")
    return replace(league, teams=tuple({**league.team, team.id: team}.values()))


def with_bowler_placed(league: League, bowler: int, team: int | None, place: int | None = None) -> League:
    """Move a bowler into a team's roster, at its end unless a place is given, or out of every team."""

    def changed(each: Team) -> Team:
        roster = [other for other in each.roster if other != bowler]
        if each.id == team:
            roster.insert(len(roster) if place is None else place, bowler)
        return replace(each, roster=tuple(roster))

    return replace(league, teams=tuple(map(changed, league.teams)))


def without_bowler(league: League, bowler: int) -> League:
    for week, match in league.matches():
        if bowler in match.bowlers:
            raise InputError(
                f"{league.bowler[bowler].name} is on a score sheet of week {week}, and so stays in the league. "
                "Move them to the substitutes instead"
            )
    return replace(
        with_bowler_placed(league, bowler, None),
        bowlers=tuple(each for each in league.bowlers if each.id != bowler),
        rulings=tuple(ruling for ruling in league.rulings if ruling.bowler != bowler),
    )


def without_team(league: League, team: int) -> League:
    """Its bowlers become substitutes, and its opponents get byes."""
    weeks = []
    for number, week in enumerate(league.weeks, 1):
        matches = []
        for match in week.matches:
            if team in match.teams and match.started:
                raise InputError(f"{league.team[team].name} has bowled in week {number}, and so stays in the league")
            if sides := tuple(side for side in match.sides if side.team != team):
                matches.append(replace(match, sides=sides))
        weeks.append(replace(week, matches=tuple(matches)))
    return replace(league, teams=tuple(each for each in league.teams if each.id != team), weeks=tuple(weeks))


def with_rulings(league: League, bowler: int, rulings: list[Ruling]) -> League:
    others = [ruling for ruling in league.rulings if ruling.bowler != bowler]
    return replace(league, rulings=(*others, *rulings))


def labels(league: League) -> dict[int, str]:
    """Each bowler's name, with their id where another has the same name."""
    names = Counter(name_key(bowler.name) for bowler in league.bowlers)
    return {
        bowler.id: bowler.name if names[name_key(bowler.name)] == 1 else f"{bowler.name} (id {bowler.sheet_id})"
        for bowler in league.bowlers
    }


def bowler_called(league: League, text: str) -> int | None:
    """The bowler whom a typed name means, or None if the name is new."""
    key, known = name_key(text), labels(league)
    found = [each.id for each in league.bowlers if key in (name_key(each.name), name_key(known[each.id]))]
    if len(found) > 1:
        raise InputError(f"That may be {' or '.join(known[each] for each in found)}; choose one of them")
    return found[0] if found else None
