"""Which of a league's teams and bowlers a sheet's names mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, Team
from parlour_core.league.sheets.sheet import AVERAGE, BOWLER, BOWLER_ID, Entry

Person = tuple[str, str]
"""A name's key and the sheet's id for it."""


def person_of(entry: Entry) -> Person:
    return name_key(entry.bowler), entry.code.casefold()


def _spelling(names: Iterable[str]) -> str:
    """The commonest spelling. Ties do not depend on the rows' order."""
    counts = Counter(names)
    return min(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), -len(name), name))


def find_teams(league: League, entries: list[Entry]) -> tuple[League, dict[str, int]]:
    """The league with any new teams, and each name key's id."""
    ids = {name_key(team.name): team.id for team in league.teams}
    spellings = defaultdict(list)
    for entry in entries:
        spellings[name_key(entry.team)].append(entry.team)
    fresh = [key for key in spellings if key not in ids]
    ids |= {key: number for number, key in enumerate(fresh, max(league.team, default=0) + 1)}
    teams = (Team(ids[key], _spelling(spellings[key])) for key in fresh)
    return replace(league, teams=(*league.teams, *teams)), ids


def find_bowlers(league: League, entries: list[Entry]) -> tuple[League, dict[Person, int]]:
    """The league with any new bowlers and entering averages, and each person's id."""
    people: dict[Person, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.bowler:
            people[person_of(entry)].append(entry)
    namesakes = Counter(name for name, _ in people)
    _check_ids(people, namesakes)
    known = defaultdict(list)
    for bowler in league.bowlers:
        known[name_key(bowler.name)].append(bowler)
    first_weeks: dict[int | None, int] = {}
    for week, match in league.matches():
        for line in (line for side in match.sides for line in side.lines if line.scores):
            first_weeks.setdefault(line.bowler, week)
    bowlers, ids, next_id = dict(league.bowler), {}, max(league.bowler, default=0) + 1
    for person, own in people.items():
        found = _known_as(league, own, known[person[0]], namesakes[person[0]])
        if found is None:
            found, next_id = (Bowler(next_id, _spelling(each.bowler for each in own), code=own[0].code), next_id + 1)
        earliest = _earliest_average(own)
        if earliest and earliest.week <= first_weeks.get(found.id, earliest.week):
            found = replace(found, entering=earliest.average)
        bowlers[found.id], ids[person] = found, found.id
    return replace(league, bowlers=tuple(bowlers.values())), ids


def _check_ids(people: dict[Person, list[Entry]], namesakes: Counter[str]) -> None:
    holders: dict[str, Entry] = {}
    for (name, code), (entry, *_) in people.items():
        if not code and namesakes[name] > 1:
            raise entry.source.error(f"{entry.bowler} has an id in other rows; give it here too", BOWLER_ID)
        if code and namesakes[name] == 1 and (other := holders.setdefault(code, entry)) is not entry:
            cause = f"{entry.code} is {other.bowler} in {other.source}, but {entry.bowler} here; give an id one name"
            raise entry.source.error(cause, BOWLER_ID)


def _known_as(league: League, entries: list[Entry], candidates: list[Bowler], namesakes: int) -> Bowler | None:
    entry = entries[0]
    for bowler in candidates:
        if entry.code.casefold() == league.sheet_ids[bowler.id].casefold():
            return bowler
    if entry.code:
        candidates = [bowler for bowler in candidates if not bowler.code]
    if not candidates or len(candidates) == namesakes == 1:
        return candidates[0] if candidates else None
    teams = {name_key(each.team) for each in entries}
    team_of = league.teams_of(entry.week)
    on_team = [b for b in candidates if b.id in team_of and teams == {name_key(team_of[b.id].name)}]
    if len(on_team) == 1:
        return on_team[0]
    if entry.code and len(candidates) < namesakes:
        return None
    ids = " or ".join(league.sheet_ids[bowler.id] for bowler in candidates)
    raise entry.source.error(
        f"the league has more than one {entry.bowler}; write {ids} in a column {BOWLER_ID}", BOWLER
    )


def _earliest_average(entries: list[Entry]) -> Entry | None:
    given = [entry for entry in entries if entry.average is not None]
    earliest = min(given, key=lambda entry: entry.week, default=None)
    for entry in given:
        if earliest and entry.week == earliest.week and entry.average != earliest.average:
            cause = (
                f"{entry.bowler} has {earliest.average} in {earliest.source}, but {entry.average} here; "
                f"if these are two bowlers, add a column {BOWLER_ID}"
            )
            raise entry.source.error(cause, AVERAGE)
    return earliest
