"""Merging a score sheet into a league, match by match."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from parlour_core.errors import located
from parlour_core.files import decode, read_bytes
from parlour_core.formats.tables import is_workbook
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Roster
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.model.week import Week
from parlour_core.league.sheets.identities import Person, find_bowlers, find_teams, person_of
from parlour_core.league.sheets.sheet import BOWLER, BYE, DATE, OPPONENT, PLACE, TEAM, Entry, Sheet, read_sheet
from parlour_core.league.storage.leaguefile import SUFFIX, read_league
from parlour_core.text import NAME_LIMIT, counted


class Import(NamedTuple):
    league: League
    matches: int
    changes: list[str]
    """What it replaces or adds, besides scores for matches that had none."""


def open_league(path: Path) -> tuple[League, bool]:
    """A league from its own file or a new one from a sheet, and whether it was a sheet."""
    with located(file=path):
        data = read_bytes(path)
        text = "" if is_workbook(data) else decode(data)
        if path.suffix.lower() == SUFFIX or text.lstrip().startswith("{"):
            return read_league(text), False
        name = "".join(filter(str.isprintable, path.stem[:NAME_LIMIT])).strip()
        return league_from(read_sheet(data), name or League.name), True


def league_from(sheet: Sheet, name: str) -> League:
    league = merge(League(name, LeagueRules(games=sheet.games)), sheet).league
    sizes = [side.size for _, match in league.matches() for side in match.sides if side.size]
    return replace(
        league, first_rules=replace(league.first_rules, team_size=sizes[-1] if sizes else LeagueRules.team_size)
    )


def merge(before: League, sheet: Sheet) -> Import:
    for entry in sheet.entries:
        for game in range(before.first_rules.games, sheet.games):
            if entry.scores[game] is not None:
                cause = f"the league's rules have only {counted(before.first_rules.games, 'game')} a match"
                raise entry.source.error(cause, f"Game {game + 1}")
    league, teams = find_teams(before, sheet.entries)
    league, bowlers = find_bowlers(league, sheet.entries)
    by_week: dict[int, list[tuple[Match, Entry]]] = defaultdict(list)
    for sides in _matches(sheet.entries, teams):
        by_week[sides[0][0].week].append((_match(sides, teams, bowlers), sides[0][0]))
    weeks = [*league.weeks, *[Week()] * (max(by_week) - len(league.weeks))]
    changes: list[str] = []
    for number, matches in sorted(by_week.items()):
        weeks[number - 1] = _merged_week(league, weeks[number - 1], number, matches, changes)
    league = _with_rosters(replace(league, weeks=tuple(weeks)))
    return Import(league, sum(map(len, by_week.values())), [*changes, *_roster_changes(before, league)])


def _matches(entries: list[Entry], teams: dict[str, int]) -> Iterator[list[list[Entry]]]:
    """The entries of each side of each match."""
    sides: dict[tuple[int, str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        sides[entry.week, name_key(entry.team), name_key(entry.opponent)].append(entry)
    # A slip in one row also leaves its opponents without an answer, so the smallest groups are blamed first.
    for (week, team, opponent), (entry, *_) in sorted(sides.items(), key=lambda side: len(side[1])):
        if team == opponent:
            raise entry.source.error(f"{entry.team} cannot bowl against itself", OPPONENT)
        if (week, opponent, team) not in sides and (opponent != BYE or BYE in teams):
            answer = f"{entry.opponent} against {entry.team}"
            cause = f"{entry.team} names {entry.opponent}, but no row of week {week} has {answer}"
            raise entry.source.error(cause, OPPONENT)
    while sides:
        week, team, opponent = key = next(iter(sides))
        yield list(filter(None, (sides.pop(key), sides.pop((week, opponent, team), None))))


def _match(sides: list[list[Entry]], teams: dict[str, int], bowlers: dict[Person, int]) -> Match:
    entries = sorted((entry for side in sides for entry in side), key=lambda entry: entry.source.number)
    seen: dict[int, Entry] = {}
    dated = next((entry for entry in entries if entry.date), None)
    for entry in entries:
        if entry.bowler and (first := seen.setdefault(bowlers[person_of(entry)], entry)) is not entry:
            raise entry.source.error(f"{entry.bowler} is in this match twice, here and in {first.source}", BOWLER)
        if dated and entry.date not in (None, dated.date):
            raise entry.source.error(f"this match has the date {dated.date} in {dated.source}", DATE)
    made = [_side(side, teams, bowlers) for side in sides]
    if len({side.size for side in made if not side.forfeit}) > 1:
        sizes = " and ".join(f"{rows[0].team} has {side.size}" for rows, side in zip(sides, made, strict=True))
        cause = (
            f"the line-ups must be the same size, but in week {entries[0].week} {sizes}. Give a vacant place "
            f"its own row, and a substitute in mid-match the same {PLACE} as the bowler they follow"
        )
        raise max(sides, key=len)[-1].source.error(cause, TEAM)
    return Match(tuple(made), date=dated.date if dated else None)


def _side(entries: list[Entry], teams: dict[str, int], bowlers: dict[Person, int]) -> Side:
    team = teams[name_key(entries[0].team)]
    if any(entry.forfeit for entry in entries):
        for entry in entries:
            if any(score is not None for score in entry.scores):
                raise entry.source.error(f"{entry.team} forfeits this match, and so has no scores", TEAM)
        return Side(team, forfeit=True)
    taken = {entry.place for entry in entries}
    free = (place for place in count(1) if place not in taken)
    places = [entry.place or next(free) for entry in entries]
    ranks = {place: rank for rank, place in enumerate(sorted(set(places)), 1)}
    slots: dict[tuple[int, int], Entry] = {}
    lines = []
    for place, entry in zip(places, entries, strict=True):
        for game, score in enumerate(entry.scores):
            if score is not None and (other := slots.setdefault((place, game), entry)) is not entry:
                raise entry.source.error(f"place {place} already has this game in {other.source}", f"Game {game + 1}")
        lines.append(Line(ranks[place], bowlers[person_of(entry)] if entry.bowler else None, entry.scores))
    return Side(team, tuple(sorted(lines, key=lambda line: line.place)))


def _week_date(week: Week, matches: list[tuple[Match, Entry]]) -> datetime.date | None:
    dates = Counter(match.date for match, _ in matches if match.date)
    if week.date or not dates:
        return week.date
    for match, entry in matches:
        if not match.date:
            cause = f"other matches of week {entry.week} have dates, and averages follow them; give this one too"
            raise entry.source.error(cause, DATE)
    return min(dates, key=lambda date: (-dates[date], date))


def _merged_week(
    league: League, week: Week, number: int, matches: list[tuple[Match, Entry]], changes: list[str]
) -> Week:
    date = _week_date(week, matches)
    arriving = {frozenset(match.teams): match for match, _ in matches}
    busy = {team for teams in arriving for team in teams}
    merged = []
    for old in week.matches:
        if new := arriving.pop(frozenset(old.teams), None):
            by_team = {side.team: side for side in new.sides}
            sides = tuple(replace(by_team[side.team], ruling=side.ruling) for side in old.sides)
            merged.append(replace(old, sides=sides, date=new.date or old.date))
            if old.has_entries and sides != old.sides:
                changes.append(f"Week {number}: replaces the scores of {league.title_of(old)}")
        elif busy.isdisjoint(old.teams):
            merged.append(old)
        else:
            scores = ", with its scores," if old.has_entries else ""
            changes.append(f"Week {number}: removes {league.title_of(old)}{scores} as the sheet pairs them otherwise")
    merged += arriving.values()
    return replace(week, date=date, matches=tuple(replace(m, date=None) if m.date == date else m for m in merged))


def _with_rosters(league: League) -> League:
    """Give each team without bowlers those who have stood in its line-up most, in their latest order."""
    nights: Counter[tuple[int, int]] = Counter()
    latest: dict[tuple[int, int], tuple[int, int]] = {}
    sizes: dict[int, int] = {}
    for week, match in league.matches():
        for side in match.sides:
            sizes[side.team] = side.size or sizes.get(side.team, 0)
            for line in side.lines:
                if line.bowler is not None:
                    nights[side.team, line.bowler] += 1
                    latest[side.team, line.bowler] = week, -line.place
    rosters: dict[int, list[int]] = {team.id: [] for team in league.teams if not team.rosters}
    placed = {bowler for team in league.teams for roster in team.rosters for bowler in roster.bowlers}
    for team, bowler in sorted(nights, key=lambda pair: (nights[pair], latest[pair]), reverse=True):
        if team in rosters and bowler not in placed and len(rosters[team]) < sizes[team]:
            rosters[team].append(bowler)
            placed.add(bowler)
    for team, roster in rosters.items():
        roster[:] = [bowler for _, bowler in sorted((-latest[team, bowler][1], bowler) for bowler in roster)]
    teams = (replace(each, rosters=each.rosters or (Roster(1, tuple(rosters[each.id])),)) for each in league.teams)
    return replace(league, teams=tuple(teams))


def _roster_changes(before: League, after: League) -> Iterator[str]:
    yield from (f"Adds the team {team.name}" for team in after.teams if team.id not in before.team)
    for bowler in after.bowlers:
        if bowler.id not in before.bowler:
            yield f"Adds the bowler {bowler.name}"
        elif bowler.entering != before.bowler[bowler.id].entering:
            yield f"Sets the entering average of {bowler.name} to {bowler.entering}"
