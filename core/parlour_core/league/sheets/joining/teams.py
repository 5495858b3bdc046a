"""Which of a league's teams a sheet's names mean."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import count

from parlour_core.league.model.league import MOST_TEAMS, League
from parlour_core.league.model.names import name_key, optional_name
from parlour_core.league.model.people import Team
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import BYE, SheetEntry
from parlour_core.league.sheets.reading.values import read_whole
from parlour_core.league.sheets.spellings import commonest, differ_by_a_slip
from parlour_core.text import quoted

LOG_TEAM = "Bowlers"

_NUMBER = re.compile(r"(?:team)?#?([0-9]{1,6})(?:\.0)?")
_NUMBER_AND_NAME = re.compile(r"(?:team )?#?([0-9]{1,3}) ?[-–:.)] \D", re.IGNORECASE)
_ANOTHER = "another"


def find_teams(league: League, entries: list[SheetEntry], asker: Asker) -> tuple[League, dict[str, int]]:
    """Give each entry its team's id. Returns the league with any new teams, and the id for each key of a name."""
    _name_missing_teams(league, entries, asker)
    named: dict[str, list[SheetEntry]] = defaultdict(list)
    for entry in entries:
        named[name_key(entry.team)].append(entry)
    if len(named) > MOST_TEAMS:
        raise entries[-1].source.error(f"a league has at most {MOST_TEAMS:,} teams", Role.TEAM)
    teams, ids = dict(league.team), {name_key(team.name): team.id for team in league.teams}
    weeks = defaultdict(set, {ids[key]: {x.week for x in own} for key, own in named.items() if key in ids})
    stated = {key: _stated_number(key, own) for key, own in named.items()}
    spare_numbers = (n for n in count(1) if n not in stated.values() and all(x.number != n for x in teams.values()))
    # The rarer spelling of a team is the one to ask about, but ids follow the sheet's order.
    fresh = {key: at for at, key in enumerate((x for x in named if x not in ids), max(teams, default=0) + 1)}
    for key in sorted(fresh, key=lambda each: -len(named[each])):
        own = named[key]
        idle = [team for team in teams.values() if weeks[team.id].isdisjoint(entry.week for entry in own)]
        if not (team := _known_as(own, stated[key], idle, league, asker)):
            name = commonest(entry.team for entry in own)
            division = next(filter(None, (entry.source[Role.DIVISION] for entry in own)), "")
            name = f"Team {name}" if Role.TEAM not in own[0].source.columns and name.isdigit() else name
            team = Team(fresh[key], name, division=optional_name(division, "A division's name"))
            teams[team.id] = replace(team, number=10**8 + team.id)
        ids[key] = team.id
        weeks[team.id] |= {entry.week for entry in own}
    for key in (key for key in fresh if ids[key] == fresh[key]):
        number = stated[key]
        is_free = number and all(team.number != number for team in teams.values())
        teams[ids[key]] = replace(teams[ids[key]], number=number if number and is_free else next(spare_numbers))
    for key, own in named.items():
        for entry in own:
            entry.team_id = ids[key]
    numbered = {str(number): ids[key] for key, number in stated.items() if number}
    added = sorted((team for team in teams.values() if team.id not in league.team), key=lambda team: team.id)
    by_number = {str(team.number): team.id for team in league.teams} | numbered
    return replace(league, teams=(*league.teams, *added)), by_number | {
        f"team{n}": x for n, x in by_number.items()
    } | ids


def has_numbers(entries: list[SheetEntry]) -> bool:
    """Whether the sheet numbers its teams."""
    return all(entry.source[Role.TEAM_NUMBER] or _NUMBER.fullmatch(name_key(entry.team)) for entry in entries[:1])


def _stated_number(key: str, entries: list[SheetEntry]) -> int | None:
    if entry := next((entry for entry in entries if entry.source[Role.TEAM_NUMBER]), None):
        return entry.source.optional(Role.TEAM_NUMBER, read_whole)
    found = _NUMBER.fullmatch(key) or _NUMBER_AND_NAME.match(entries[0].team)
    return int(found[1]) if found else None


def _known_as(
    entries: list[SheetEntry], number: int | None, idle: list[Team], league: League, asker: Asker
) -> Team | None:
    """A team that is known by another name. `idle` are those with no rows of their own in these entries' weeks."""
    entry = entries[0]
    numbered = next((team for team in idle if team.number == number and team.id in league.team), None)
    if numbered and (_NUMBER.fullmatch(name_key(entry.team)) or _NUMBER.fullmatch(name_key(numbered.name))):
        return numbered
    names = {name_key(each.name) for each in entries}

    def has_its_bowlers(team: Team) -> bool:
        roster = team.roster_in(entry.week)
        return 2 * sum(name_key(league.bowler[each].name) in names for each in roster) > len(roster)

    for team in idle:
        if differ_by_a_slip(team.name, entry.team) or has_its_bowlers(team):
            cause = (
                f"{quoted(entry.team)} and {quoted(team.name)} are kept as two teams; if they are one, spell it one way"
            )
            answers = {_ANOTHER: "Two teams", str(team.id): "One team"}
            text = f"{quoted(entry.team)} and {quoted(team.name)} never bowl in the same week. Are they one team?"
            key = f"teams {name_key(entry.team)}|{name_key(team.name)}"
            if (
                asker.ask(SheetQuestion(key, text, answers, entry.source.error(cause, Role.TEAM), can_wait=True))
                != _ANOTHER
            ):
                return team
    return None


def _are_singles(entries: list[SheetEntry]) -> bool:
    """Whether each bowler's opponent is a bowler."""
    names = {name_key(entry.name) for entry in entries}
    opponents = names | {BYE}
    return "" not in names and all(name_key(entry.opponent) in opponents for entry in entries)


def _name_missing_teams(league: League, entries: list[SheetEntry], asker: Asker) -> None:
    """Without a column for it, the team is the one whose roster has the bowler. Else it is singles, or a log."""
    nameless = [entry for entry in entries if not entry.team]
    if nameless and len(nameless) < len(entries):
        raise nameless[0].source.error("other sheets name the teams; give this one a column Team too", Role.TEAM)
    if nameless and len(league.teams) < 2 and _are_singles(nameless):
        for entry in nameless:
            entry.team = entry.name
        return
    bowlers = {name_key(name): each.id for each in league.bowlers for name in (*each.other_names, each.name)}
    rosters = {week: league.teams_of(week) for week in {entry.week for entry in nameless}}
    for entry in nameless:
        if len(league.teams) < 2:
            entry.team = league.teams[0].name if league.teams else LOG_TEAM
        elif team := rosters[entry.week].get(bowlers.get(name_key(entry.name), -1)):
            entry.team = team.name
        else:
            who = entry.name or f"the vacant place of {entry.source}"
            refusal = entry.source.error(f"{who} is on no team; add a column Team", Role.BOWLER)
            text, answers = f"Which team had {who} in week {entry.week}?", {x.name: x.name for x in league.teams}
            entry.team = asker.ask(SheetQuestion(f"team of {entry.week}|{name_key(who)}", text, answers, refusal))
