"""Changes to a league's teams and bowlers. A change of roster holds from a week on, and leaves earlier weeks alone."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count, pairwise

from parlour_core.errors import InputError, check_range
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT, Line, Match
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import HIGHEST_ID, Bowler, Roster, Team
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.text import quoted

RosterChange = Callable[[Team, list[int]], list[int]]
"""From a team's bowlers as they were in some week to what they become."""


def new_bowler(league: League, name: str) -> Bowler:
    """A new bowler, with an id that no sheet of the league uses for another."""
    taken = set(league.sheet_ids.values())
    return Bowler(next(each for each in count(max(league.bowler, default=0) + 1) if str(each) not in taken), name)


def new_team(league: League, name: str) -> Team:
    number = min(set(range(1, len(league.teams) + 2)) - {team.number for team in league.teams})
    return Team(max(league.team, default=0) + 1, name, number=number)


def with_bowler(league: League, bowler: Bowler) -> League:
    """Add a bowler, or replace the one with that id."""
    old = league.bowler.get(bowler.id)
    league = replace(league, bowlers=tuple({**league.bowler, bowler.id: bowler}.values()))
    return with_singles_team_renamed(league, bowler.id, league.next_week) if old and old.name != bowler.name else league


def with_team(league: League, team: Team) -> League:
    """Add a team, or replace the one with that id."""
    return replace(league, teams=tuple({**league.team, team.id: team}.values()))


def with_team_renamed(league: League, team: int, name: str, week: int) -> League:
    """Rename a team. In a singles league the name is the bowler's too, and makes one for a team that has none."""
    old = league.team[team]
    league = with_team(league, replace(old, name=name))
    if league.rules_in(week).team_size > 1:
        return league
    known = bowler_called(league, name)
    if bowlers := old.roster_in(week):
        is_same = (
            known is None and league.labels[bowlers[0]] == old.name and not has_games_or_payments(league, bowlers[0])
        )
        return with_name_corrected(league, bowlers[0], name) if is_same else league
    if known is None:
        league = with_bowler(league, new_bowler(league, name))
        known = league.bowlers[-1].id
    return league if known in league.teams_of(week) else with_bowler_moved_to_team(league, known, team, week)


def with_team_number(league: League, team: int, number: int) -> League:
    """Give a team a number. A team that had the number gets this one's."""
    check_range("A team's number", number, 1, HIGHEST_ID)
    swap = {league.team[team].number: number, number: league.team[team].number}
    return replace(league, teams=tuple(replace(x, number=swap.get(x.number, x.number)) for x in league.teams))


def with_name_corrected(league: League, bowler: int, name: str) -> League:
    """Correct a bowler's name. Sheets that still have the old spelling find them by it."""
    old = league.bowler[bowler]
    spellings = (*old.other_names, old.name) if has_games_or_payments(league, bowler) else old.other_names
    return with_bowler(league, replace(old, name=name, other_names=other_spellings(name, spellings)))


def other_spellings(name: str, spellings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for each in spellings if name_key(each) != name_key(name)))


def with_bowler_moved_to_team(league: League, bowler: int, team: int | None, week: int) -> League:
    """Move a bowler to the end of a team's roster, or out of every team."""

    def change(each: Team, roster: list[int]) -> list[int]:
        if each.id == team:
            return roster if bowler in roster else [*roster, bowler]
        return [other for other in roster if other != bowler]

    return with_singles_team_renamed(with_rosters_changed(league, week, change), bowler, week)


def with_places_exchanged(league: League, one: int, other: int, week: int) -> League:
    """Two team-mates' places in the line-up, for as long as both are on the team."""

    def change(_: Team, roster: list[int]) -> list[int]:
        swap = {one: other, other: one} if one in roster and other in roster else {}
        return [swap.get(each, each) for each in roster]

    return with_rosters_changed(league, week, change)


def with_bowler_replaced(league: League, leaving: int, coming: int, week: int) -> League:
    """Give one bowler's place to another. Each keeps their own record, and the one who leaves is a substitute."""
    if leaving == coming:
        raise InputError(f"{league.bowler[leaving].name} already has this place")
    if not (team := league.teams_of(week).get(leaving)):
        raise InputError(f"{league.bowler[leaving].name} is on no team in week {week}")

    def change(each: Team, roster: list[int]) -> list[int]:
        others = [bowler for bowler in roster if bowler != coming]
        if each.id != team.id:
            return others
        return [coming if bowler == leaving else bowler for bowler in others] if leaving in roster else roster

    def line(number: int, match: Match | None, old: Line) -> Line:
        is_theirs = match is not None and team.id in match.teams and coming not in match.bowlers
        is_waiting = is_theirs and number >= week and not old.scores
        return replace(old, bowler=coming) if old.bowler == leaving and is_waiting else old

    return with_singles_team_renamed(
        with_bowlers_lines_changed(with_rosters_changed(league, week, change), leaving, line), coming, week
    )


def week_for_roster_change(league: League, leaving: int | None = None) -> int:
    """The week that a change of roster is most likely meant for: the first whose night has a match to come.

    A bowler who is `leaving` a team stays on it for a week whose match it has begun.
    """
    matches = league.weeks[league.latest_week - 1].matches if league.latest_week else ()
    is_open = any(not (x.started or x.is_bye or x.date or x.after_week is not None) for x in matches)
    if leaving is not None and (team := league.teams_of(league.latest_week).get(leaving)):
        is_open = is_open and not any(match.started and team.id in match.teams for match in matches)
    return min(league.latest_week if is_open else league.next_week, WEEK_LIMIT)


def has_games_or_payments(league: League, bowler: int) -> bool:
    """Whether games or payments would pass to whoever was typed over this bowler's name."""
    own = league.bowler[bowler]
    is_on_a_sheet = any(bowler in week.bowlers for week in league.weeks)
    is_named = any(each.bowler == bowler for each in league.payments) or any(
        x.bowler == bowler for x in league.corrections
    )
    return is_on_a_sheet or is_named or own.carried_games > 0 or bool(own.earlier_games)


def may_take_entering_average(league: League, bowler: int, week: int) -> bool:
    """Whether giving them one would replace nothing, and change no earlier week."""
    return league.bowler[bowler].entering is None and all(bowler not in x.appearances for x in league.weeks[: week - 1])


def without_bowler(league: League, bowler: int) -> League:
    name, advice = league.bowler[bowler].name, f"and so stays in the {league.format.noun}"
    if league.format.has_regulars:
        advice += ". Move them to the substitutes instead"
    for number, week in enumerate(league.weeks, 1):
        if bowler in week.bowlers:
            raise InputError(f"{name} is on a score sheet of {league.format.period} {number}, {advice}")
    if any(payment.bowler == bowler for payment in league.payments):
        raise InputError(f"{name} has paid fees, {advice}")
    league = with_rulings(with_bowler_moved_to_team(league, bowler, None, 1), bowler, [], [])
    return replace(league, bowlers=tuple(each for each in league.bowlers if each.id != bowler))


def with_rulings(league: League, bowler: int, rulings: list[Ruling], corrections: list[Correction]) -> League:
    """The league with these rulings and corrections in place of all that were made on one bowler."""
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
    raise InputError(f"There is no team called {quoted(text)}")


def with_rosters_changed(league: League, week: int, change: RosterChange) -> League:
    """Change the rosters of a week, and those that are already set for later weeks."""

    def changed(team: Team) -> Team:
        later = sorted({week, *(roster.week for roster in team.rosters if roster.week > week)})
        rosters = without_repeated_rosters(
            [
                *(roster for roster in team.rosters if roster.week < week),
                *(Roster(start, tuple(change(team, list(team.roster_in(start))))) for start in later),
            ]
        )
        return team if rosters == team.rosters else replace(team, rosters=rosters)

    return replace(league, teams=tuple(map(changed, league.teams)))


def without_repeated_rosters(rosters: list[Roster]) -> tuple[Roster, ...]:
    return tuple(new for old, new in pairwise([Roster(0, ()), *rosters]) if new.bowlers != old.bowlers)


def with_bowlers_lines_changed(
    league: League, bowler: int, change: Callable[[int, Match | None, Line], Line]
) -> League:
    """Change the lines of each match that a bowler is in, and those of a group's nights, which have no match."""

    def changed(number: int, matches: tuple[Match, ...]) -> tuple[Match, ...]:
        made = []
        for match in matches:
            sides = (replace(x, lines=tuple(change(number, match, line) for line in x.lines)) for x in match.sides)
            made.append(replace(match, sides=tuple(sides)) if bowler in match.bowlers else match)
        return tuple(made)

    weeks = (
        replace(
            week,
            matches=changed(number, week.matches),
            set_aside=changed(number, week.set_aside),
            lines=tuple(change(number, None, line) for line in week.lines),
        )
        for number, week in enumerate(league.weeks, 1)
    )
    return replace(league, weeks=tuple(weeks))


def with_singles_team_renamed(league: League, bowler: int, week: int) -> League:
    """The league with a bowler's team named after them, if it is a singles league."""
    team = league.teams_of(week).get(bowler)
    is_singles = league.format.has_matches and league.rules_in(week).team_size == 1
    if team and is_singles and team.roster_in(week)[0] == bowler:
        with suppress(InputError):  # the team that the bowler has left may still go by the name
            return with_team(league, replace(team, name=league.labels[bowler]))
    return league
