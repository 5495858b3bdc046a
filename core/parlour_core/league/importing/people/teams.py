"""Which of a league's teams a sheet's names mean."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.values import read_whole_number
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.people.spellings import commonest_spelling, is_misspelling
from parlour_core.league.model.league import MOST_TEAMS, League
from parlour_core.league.model.names import name_key, optional_name
from parlour_core.league.model.people import Team
from parlour_core.text import quoted

_NUMBER = re.compile(r"(?:team)?#?([0-9]{1,6})(?:\.0)?")
_NUMBER_AND_NAME = re.compile(r"(?:team )?#?([0-9]{1,3}) ?[-–:.)] (\D.*)", re.IGNORECASE)


def number_and_name(text: str) -> tuple[int | None, str]:
    """A team's number and its name: 1 and Owls, for `1 - Owls`."""
    if found := _NUMBER_AND_NAME.fullmatch(text):
        return int(found[1]), found[2]
    found = _NUMBER.fullmatch(name_key(text))
    return int(found[1]) if found else None, text


def team_ids_by_name_or_number(league: League) -> dict[str, int]:
    """Each team's id, by the key of each name or number that it goes by."""
    ids = {key: x.id for x in league.teams for key in (str(x.number), f"team{x.number}")}
    ids |= {name_key(number_and_name(x.name)[1]): x.id for x in league.teams}
    return ids | {name_key(team.name): team.id for team in league.teams}


def has_team_numbers(entries: Sequence[SheetEntry]) -> bool:
    """Whether the sheet numbers its teams."""
    return bool(entries[0].source[Role.TEAM_NUMBER] or number_and_name(entries[0].team)[0])


def with_entry_teams_filled_in(league: League, entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """The entries, each with its team.

    Without a column for it, a bowler's team is the one whose roster has them; in singles, it is their own name.
    """
    nameless = [entry for entry in entries if not entry.team]
    if nameless and len(nameless) < len(entries):
        raise nameless[0].source.error("other sheets name the teams; give this one a column Team too", Role.TEAM)
    if not nameless or not league.format.has_matches:
        return entries
    bowlers = {name_key(name): each.id for each in league.bowlers for name in (*each.other_names, each.name)}
    rosters = {week: league.teams_of(week) for week in {entry.week for entry in entries}}

    def team_of(entry: SheetEntry) -> str:
        if len(league.teams) < 2:
            return league.teams[0].name if league.teams else entry.name or "Vacant"
        if team := rosters[entry.week].get(bowlers.get(name_key(entry.name), -1)):
            return team.name
        who = entry.name or f"the vacant place of {entry.source}"
        refusal = entry.source.error(f"{who} is on no team; add a column Team", Role.BOWLER)
        text, answers = f"Which team had {who} in week {entry.week}?", {x.name: x.name for x in league.teams}
        return interview.ask(SheetQuestion(f"team of {entry.week}|{name_key(who)}", text, answers, refusal))

    return [entry._replace(team=team_of(entry)) for entry in entries]


def with_sheet_teams_added(
    league: League, entries: list[SheetEntry], interview: Interview
) -> tuple[League, dict[str, int]]:
    """The league with any new teams, and the id for the key of each name or number that a team goes by."""
    named: dict[str, list[SheetEntry]] = defaultdict(list)
    for entry in entries:
        named[name_key(entry.team)].append(entry)
    if len(named) > MOST_TEAMS:
        raise entries[-1].source.error(f"a league has at most {MOST_TEAMS:,} teams", Role.TEAM)
    if not league.format.has_matches and len(named) < 2:
        return league, {}
    teams, ids = dict(league.team), {name_key(team.name): team.id for team in league.teams}
    bare = {key: name_key(number_and_name(own[0].team)[1]) for key, own in named.items()}
    ids |= {key: ids[name] for key, name in bare.items() if key not in ids and name in ids}
    weeks = defaultdict(set, {ids[key]: {x.week for x in own} for key, own in named.items() if key in ids})
    stated = {key: _stated_team_number(own, interview) for key, own in named.items()}
    # The rarer spelling of a team is the one to ask about, but ids follow the sheet's order.
    fresh = {key: at for at, key in enumerate((x for x in named if x not in ids), max(teams, default=0) + 1)}
    for key in sorted(fresh, key=lambda each: -len(named[each])):
        own, own_weeks = named[key], {entry.week for entry in named[key]}
        idle = [team for team in teams.values() if weeks[team.id].isdisjoint(own_weeks)]
        team = _team_under_other_name(own, stated[key], idle, league, interview) or _new_team(fresh[key], own)
        teams[team.id], ids[key] = team, team.id
        weeks[team.id] |= own_weeks
    taken = {team.number for team in league.teams}
    spare_numbers = (n for n in count(1) if n not in stated.values() and n not in taken)
    added = []
    for key in (key for key in fresh if ids[key] == fresh[key]):
        number = stated[key]
        added.append(replace(teams[ids[key]], number=number if number and number not in taken else next(spare_numbers)))
        taken.add(added[-1].number)
    numbered = {f"{word}{number}": ids[key] for key, number in stated.items() if number for word in ("", "team")}
    by_bare_name = {name: ids[key] for key, name in bare.items()}
    return replace(league, teams=(*league.teams, *added)), team_ids_by_name_or_number(
        league
    ) | numbered | by_bare_name | ids


def _new_team(id_: int, entries: list[SheetEntry]) -> Team:
    name = commonest_spelling(entry.team for entry in entries)
    division = next((entry.source[Role.DIVISION] for entry in entries if Role.DIVISION in entry.source.values), "")
    is_a_number = not entries[0].source.has_column(Role.TEAM) and name.isdigit()
    return Team(id_, f"Team {name}" if is_a_number else name, division=optional_name(division, "A division's name"))


def _stated_team_number(entries: list[SheetEntry], interview: Interview) -> int | None:
    if entry := next((entry for entry in entries if Role.TEAM_NUMBER in entry.source.values), None):
        return interview.read_cell_or_ask(entry.source, Role.TEAM_NUMBER, read_whole_number)
    return number_and_name(entries[0].team)[0]


def _team_under_other_name(
    entries: list[SheetEntry], number: int | None, idle: list[Team], league: League, interview: Interview
) -> Team | None:
    """A team that is known by another name. `idle` are those with no rows of their own in these entries' weeks."""
    entry, names = entries[0], {name_key(each.name) for each in entries}
    numbered = next((team for team in idle if team.number == number and team.id in league.team), None)
    if numbered and (_NUMBER.fullmatch(name_key(entry.team)) or _NUMBER.fullmatch(name_key(numbered.name))):
        return numbered
    for team in idle:
        roster = [name_key(league.bowler[each].name) for each in team.roster_in(entry.week)]
        if is_misspelling(team.name, entry.team) or 2 * len(names.intersection(roster)) > len(roster):
            both = f"{quoted(entry.team)} and {quoted(team.name)}"
            question = SheetQuestion(
                f"teams {name_key(entry.team)}|{name_key(team.name)}",
                f"{both} never bowl in the same week. Are they one team?",
                {"another": "Two teams", str(team.id): "One team"},
                entry.source.error(f"{both} are kept as two teams; if they are one, spell it one way", Role.TEAM),
                can_wait=True,
            )
            if interview.ask(question) != "another":
                return team
    return None
