"""Changes to a league's teams and bowlers. A change of roster holds from a week on, and leaves earlier weeks alone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.model.rulings import Correction, Ruling

RosterChange = Callable[[Team, list[int]], list[int]]


def new_bowler(league: League, name: str) -> Bowler:
    """With an id that no sheet of the league uses for another."""
    taken = set(league.sheet_ids.values())
    return Bowler(next(each for each in count(max(league.bowler, default=0) + 1) if str(each) not in taken), name)


def new_team(league: League, name: str) -> Team:
    number = max((team.number for team in league.teams), default=0) + 1
    return Team(max(league.team, default=0) + 1, name, number=number)


def with_bowler(league: League, bowler: Bowler) -> League:
    """Add a bowler, or replace the one with that id."""
    old = league.bowler.get(bowler.id)
    league = replace(league, bowlers=tuple({**league.bowler, bowler.id: bowler}.values()))
    return _named_after(league, bowler.id, league.next_week) if old and old.name != bowler.name else league


def with_team(league: League, team: Team) -> League:
    """Add a team, or replace the one with that id."""
    return replace(league, teams=tuple({**league.team, team.id: team}.values()))


def with_bowler_placed(league: League, bowler: int, team: int | None, week: int, place: int | None = None) -> League:
    """Move a bowler into a team's roster, at its end unless a place is given, or out of every team."""

    def change(each: Team, roster: list[int]) -> list[int]:
        roster = [other for other in roster if other != bowler]
        if each.id == team:
            roster.insert(len(roster) if place is None else place, bowler)
        return roster

    return _named_after(_with_rosters(league, week, change), bowler, week)


def with_bowler_replaced(league: League, leaving: int, coming: int, week: int) -> League:
    """Give one bowler's place to another. Each keeps their own record, and the one who leaves is a substitute."""
    if leaving == coming:
        return league

    def change(_: Team, roster: list[int]) -> list[int]:
        return [coming if each == leaving else each for each in roster if each != coming]

    def line(number: int, match: Match, old: Line) -> Line:
        is_waiting = number >= week and not old.scores and coming not in match.bowlers
        return replace(old, bowler=coming) if old.bowler == leaving and is_waiting else old

    return _named_after(_with_lines(_with_rosters(league, week, change), leaving, line), coming, week)


def with_bowlers_merged(league: League, kept: int, dropped: int) -> League:
    """Make two entries one bowler, with the name of `kept`, and the games, rulings and payments of both."""
    one, other = league.bowler[kept], league.bowler[dropped]
    if kept == dropped:
        raise InputError("Choose two different entries to merge")
    for week, match in league.matches():
        if {kept, dropped} <= match.bowlers:
            raise InputError(f"{one.name} and {other.name} are in one match in week {week}, so they are two people")
    spellings = (*one.other_names, other.name, *other.other_names)
    merged = replace(
        one,
        entering=other.entering if one.entering is None else one.entering,
        carried_pins=one.carried_pins + other.carried_pins,
        carried_games=one.carried_games + other.carried_games,
        code=one.code or other.code,
        sex=one.sex or other.sex,
        number=one.number or other.number,
        earlier_games=one.earlier_games or other.earlier_games,
        other_names=tuple(dict.fromkeys(name for name in spellings if name_key(name) != name_key(one.name))),
    )
    if any(kept in roster.bowlers for team in league.teams for roster in team.rosters):
        league = with_bowler_placed(league, dropped, None, 1)
    league = _with_rosters(league, 1, lambda _, roster: [kept if each == dropped else each for each in roster])
    league = _with_lines(league, dropped, lambda _, __, x: replace(x, bowler=kept) if x.bowler == dropped else x)
    return replace(
        league,
        bowlers=tuple(merged if each.id == kept else each for each in league.bowlers if each.id != dropped),
        rulings=tuple(replace(x, bowler=kept) if x.bowler == dropped else x for x in league.rulings),
        corrections=tuple(replace(x, bowler=kept) if x.bowler == dropped else x for x in league.corrections),
        payments=tuple(replace(x, bowler=kept) if x.bowler == dropped else x for x in league.payments),
    )


def has_record(league: League, bowler: int) -> bool:
    """Whether games or payments would pass to whoever was typed over this bowler's name."""
    bowled = any(bowler in week.appearances for week in league.weeks)
    return bowled or league.bowler[bowler].carried_games > 0 or any(x.bowler == bowler for x in league.payments)


def without_bowler(league: League, bowler: int) -> League:
    name, advice = league.bowler[bowler].name, "and so stays in the league. Move them to the substitutes instead"
    for number, week in enumerate(league.weeks, 1):
        if bowler in week.bowlers:
            raise InputError(f"{name} is on a score sheet of week {number}, {advice}")
    if any(payment.bowler == bowler for payment in league.payments):
        raise InputError(f"{name} has paid fees, {advice}")
    league = with_rulings(with_bowler_placed(league, bowler, None, 1), bowler, [], [])
    return replace(league, bowlers=tuple(each for each in league.bowlers if each.id != bowler))


def without_team(league: League, team: int) -> League:
    """Its bowlers become substitutes, and its opponents get byes."""

    def without(matches: tuple[Match, ...]) -> tuple[Match, ...]:
        kept = ((match, tuple(side for side in match.sides if side.team != team)) for match in matches)
        return tuple(match if sides == match.sides else replace(match, sides=sides) for match, sides in kept if sides)

    for week, match in league.matches():
        if team in match.teams and match.has_entries:
            name = league.team[team].name
            raise InputError(f"{name} has bowled in week {week}, and so stays in the league. Withdraw it instead")
    weeks = tuple(replace(x, matches=without(x.matches), set_aside=without(x.set_aside)) for x in league.weeks)
    return replace(league, teams=tuple(each for each in league.teams if each.id != team), weeks=weeks)


def with_rulings(league: League, bowler: int, rulings: list[Ruling], corrections: list[Correction]) -> League:
    """With these in place of all that were made on one bowler."""
    return replace(
        league,
        rulings=(*(each for each in league.rulings if each.bowler != bowler), *rulings),
        corrections=(*(each for each in league.corrections if each.bowler != bowler), *corrections),
    )


def bowler_called(league: League, text: str) -> int | None:
    """The bowler whom a typed name means, or None if the name is new."""
    key, labels = name_key(text), league.labels
    found = [each.id for each in league.bowlers if key in (name_key(each.name), name_key(labels[each.id]))]
    found = found or [each.id for each in league.bowlers if key in map(name_key, each.other_names)]
    if len(found) > 1:
        raise InputError(f"That may be {' or '.join(labels[each] for each in found)}; choose one of them")
    return found[0] if found else None


def team_called(league: League, text: str) -> Team:
    """The team whose name or number is typed, in any letter case."""
    by_name = (team for team in league.teams if name_key(team.name) == name_key(text))
    by_number = (team for team in league.teams if str(team.number) == text.strip())
    if team := next(by_name, None) or next(by_number, None):
        return team
    raise InputError(f'There is no team called "{text.strip()}"')


def _with_rosters(league: League, week: int, change: RosterChange) -> League:
    def changed(team: Team) -> Team:
        rosters: list[Roster] = []
        for start in sorted({week, *(roster.week for roster in team.rosters)}):
            bowlers = tuple(change(team, list(team.roster_in(start)))) if start >= week else team.roster_in(start)
            if bowlers != (rosters[-1].bowlers if rosters else ()):
                rosters.append(Roster(start, bowlers))
        return team if tuple(rosters) == team.rosters else replace(team, rosters=tuple(rosters))

    return replace(league, teams=tuple(map(changed, league.teams)))


def _with_lines(league: League, bowler: int, change: Callable[[int, Match, Line], Line]) -> League:
    """Change the lines of each match that a bowler is in."""

    def changed(number: int, matches: tuple[Match, ...]) -> tuple[Match, ...]:
        made = []
        for match in matches:
            sides = (replace(x, lines=tuple(change(number, match, line) for line in x.lines)) for x in match.sides)
            made.append(replace(match, sides=tuple(sides)) if bowler in match.bowlers else match)
        return tuple(made)

    weeks = (
        replace(week, matches=changed(number, week.matches), set_aside=changed(number, week.set_aside))
        for number, week in enumerate(league.weeks, 1)
    )
    return replace(league, weeks=tuple(weeks))


def _named_after(league: League, bowler: int, week: int) -> League:
    """In a singles league the bowler's name is the team's."""
    team = league.teams_of(week).get(bowler)
    if team and league.rules_in(week).team_size == 1 and team.roster_in(week)[0] == bowler:
        with suppress(InputError):  # the team that the bowler has left may still go by the name
            return with_team(league, replace(team, name=league.labels[bowler]))
    return league
