"""Which of a league's bowlers a sheet's names mean."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.matches import SheetMatch
from parlour_core.league.importing.people.spellings import are_names_alike, commonest_spelling, is_misspelling
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler
from parlour_core.text import listed, quoted

_ONE, _TWO = "one", "two"
_MOST_COMPARED = 200

Nights = list[tuple[int, SheetEntry]]
"""Entries, each with the id of its team."""


class _Person(NamedTuple):
    """Nights that are one bowler's, and the league's own record of that bowler if it has one."""

    name: str
    nights: Nights
    known: Bowler | None = None
    has_namesake: bool = False

    @property
    def code(self) -> str:
        return next((entry.code for _, entry in self.nights if entry.code), self.known.code if self.known else "")

    @property
    def weeks(self) -> set[int]:
        return {entry.week for _, entry in self.nights if any(entry.scores)}

    def joined(self, other: "_Person", name: str) -> "_Person":
        return _Person(name, self.nights + other.nights, self.known or other.known, self.has_namesake)


def with_bowlers_identified(
    league: League, matches: list[SheetMatch], interview: Interview
) -> tuple[League, list[SheetMatch]]:
    """The league with any new bowlers and spellings, and the matches with each entry's bowler."""
    people = _with_misspelt_names_joined(
        league, _joined_by_id(league, _people_by_name(league, matches, interview), interview), interview
    )
    ids: dict[Source, int] = {}
    bowlers, next_id = [], max(league.bowler, default=0) + 1
    for person in people:
        if not (bowler := person.known):
            bowler, next_id = Bowler(next_id, person.name), next_id + 1
        spellings = {name_key(x): x for x in (*{x.name for _, x in person.nights}, bowler.name, *bowler.other_names)}
        others = sorted(name for key, name in spellings.items() if key != name_key(person.name))
        # The ids of an export are Parlour's own, and need no storing.
        code = bowler.code if league.sheet_ids.get(bowler.id) == person.code else person.code
        names = bowler.other_names if set(others) == set(bowler.other_names) else tuple(others)
        bowlers.append(replace(bowler, name=person.name, code=code, other_names=names))
        ids |= {entry.source: bowler.id for _, entry in person.nights}
    named = [
        match.with_entries_changed(lambda entry: entry._replace(bowler=ids.get(entry.source))) for match in matches
    ]
    return replace(league, bowlers=tuple(bowlers)), named


def _people_by_name(league: League, matches: list[SheetMatch], interview: Interview) -> list[_Person]:
    """The league's bowlers, and then the newcomers."""
    by_name: dict[str, Nights] = defaultdict(list)
    for side in (side for match in matches for side in match.sides):
        for entry in side.entries:
            by_name[name_key(entry.name)].append((side.team, entry))
    by_name.pop("", None)
    known: dict[str, list[Bowler]] = defaultdict(list)
    for bowler in league.bowlers:
        for key in {name_key(name) for name in (bowler.name, *bowler.other_names)}:
            known[key].append(bowler)
    old, new = {bowler.id: _Person(bowler.name, [], bowler) for bowler in league.bowlers}, []
    for key, own in by_name.items():
        groups = _split_namesakes(own, len(known[key]), interview)
        for group in groups:
            if found := _matching_known_bowler(league, group, known[key], len(groups), interview):
                old[found.id] = _Person(found.name, old[found.id].nights + group, found, len(groups) > 1)
            else:
                new.append(
                    _Person(commonest_spelling([entry.name for _, entry in group]), group, None, len(groups) > 1)
                )
    return [*old.values(), *new]


def _split_namesakes(nights: Nights, in_league: int, interview: Interview) -> list[Nights]:
    """The nights of one name, parted by their ids or their teams where they are several people."""
    by_code: dict[str, Nights] = defaultdict(list)
    by_team: dict[int, Nights] = defaultdict(list)
    for night in nights:
        by_code[night[1].code.casefold()].append(night)
        by_team[night[0]].append(night)
    if len(by_code.keys() - {""}) > 1:
        for team, entry in by_code.pop("", ()):
            if len(codes := {each.code.casefold() for _, each in by_team[team] if each.code}) != 1:
                raise entry.source.error(f"{entry.name} has an id in other rows; give it here too", Role.BOWLER_ID)
            by_code[codes.pop()].append((team, entry))
        return list(by_code.values())
    if len(by_team) == 1 or any(by_code):
        return [nights]
    if in_league > 1:
        return list(by_team.values())
    weeks = [{entry.week for _, entry in own if any(entry.scores)} for own in by_team.values()]
    if max(len(one & other) for one, other in combinations(weeks, 2)) < min(2, max(1, len(set().union(*weeks)))):
        return [nights]
    entry = list(by_team.values())[1][0][1]
    facts = f"{entry.name} bowls for {listed([own[0][1].team for own in by_team.values()])} in the same week"
    refusal = entry.source.error(f"{facts}, and is kept as one bowler; if not, add a column Bowler id", Role.BOWLER)
    answers = {_ONE: "One bowler", _TWO: "One on each team"}
    question = SheetQuestion(
        f"namesakes {name_key(entry.name)}", f"{facts}. Is that one bowler?", answers, refusal, True
    )
    return [nights] if interview.ask(question) == _ONE else list(by_team.values())


def _matching_known_bowler(
    league: League, nights: Nights, candidates: list[Bowler], namesakes: int, interview: Interview
) -> Bowler | None:
    if not candidates:
        return None
    entry = next((entry for _, entry in nights if entry.code), nights[0][1])
    for bowler in candidates:
        if entry.code.casefold() in (league.sheet_ids[bowler.id].casefold(), bowler.code.casefold() or None):
            return bowler
    candidates = [bowler for bowler in candidates if not (entry.code and bowler.code)]
    if not candidates or len(candidates) == namesakes == 1:
        return candidates[0] if candidates else None
    teams, team_of = {team for team, _ in nights}, league.teams_of(entry.week)
    on_team = [bowler for bowler in candidates if bowler.id in team_of and teams == {team_of[bowler.id].id}]
    if len(on_team) == 1 or (len(candidates) < namesakes and not on_team):
        return next(iter(on_team), None)
    ids = listed([league.sheet_ids[bowler.id] for bowler in candidates], "or")
    question = SheetQuestion(
        f"which {entry.key}|{entry.code}",
        f"Which {entry.name} bowled{entry.team and f' for {entry.team}'} in week {entry.week}?",
        {str(x.id): league.labels[x.id] + (f" of {team_of[x.id].name}" if x.id in team_of else "") for x in candidates},
        entry.source.error(
            f"the league has more than one {entry.name}; write {ids} in a column Bowler id", Role.BOWLER
        ),
    )
    return league.bowler[int(interview.ask(question))]


def _joined_by_id(league: League, people: list[_Person], interview: Interview) -> list[_Person]:
    """The people, with those of one id joined. One id is one bowler, and the latest spelling is the corrected one."""
    kept: list[_Person] = []
    holders: dict[str, int] = {}
    for person in people:
        code = (person.code or (league.sheet_ids[person.known.id] if person.known else "")).casefold()
        holder = kept[holders[code]] if code in holders else None
        if holder and not person.known and _are_same_person(holder, person, interview):
            is_later = max(person.weeks, default=0) >= max(holder.weeks, default=0)
            kept[holders[code]] = holder.joined(person, person.name if is_later else holder.name)
            continue
        if code and (not holder or (person.code and (person.known or not holder.code))):
            holders[code] = len(kept)
        kept.append(person)
    return kept


def _are_same_person(holder: _Person, person: _Person, interview: Interview) -> bool:
    if not holder.code:
        # The id is only one that Parlour's export gave. A sheet of the secretary's own may use it for another.
        return not holder.nights and is_misspelling(holder.name, person.name)
    if holder.has_namesake and person.has_namesake:
        return False  # ids such as 1 and 2 that only tell namesakes apart
    if holder.weeks.isdisjoint(person.weeks) and are_names_alike(holder.name, person.name):
        return True
    entry = next(entry for _, entry in person.nights if entry.code)
    facts = f"{entry.code} is {holder.name} in {holder.nights[0][1].source if holder.nights else 'the league'}"
    question = SheetQuestion(
        f"id {name_key(holder.name)}|{name_key(entry.name)}",
        f"The id {facts}, but {entry.name} in {entry.source}. Are they one bowler?",
        {_TWO: "Two bowlers", _ONE: "One bowler"},
        entry.source.error(f"{facts}, but {entry.name} here; give an id one name", Role.BOWLER_ID),
    )
    return interview.ask(question) == _ONE


def _with_misspelt_names_joined(league: League, people: list[_Person], interview: Interview) -> list[_Person]:
    """The people, with misspelt names joined.

    Two names of one team that are nearly the same, and never bowl together, are asked about.
    """
    kept, teams = dict(enumerate(people)), defaultdict[int, set[int]](set)
    index = {person.known.id: at for at, person in kept.items() if person.known}
    teams[0] = set() if league.format.has_matches else set(index.values())
    for team in league.teams:
        teams[team.id] |= {index[each] for roster in team.rosters for each in roster.bowlers}
    for side in (side for _, match in league.matches() for side in match.sides):
        teams[side.team] |= {index[each] for each in side.bowlers}
    for at, person in kept.items():
        for team_id in {team_id for team_id, _ in person.nights}:
            teams[team_id].add(at)
    for members in teams.values():
        # The commoner spelling is the one that stays.
        ranked = sorted(members & kept.keys(), key=lambda at: (not kept[at].known, -len(kept[at].nights), at))
        for rank, at in ((rank, at) for rank, at in enumerate(ranked) if not people[at].known):
            others = (x for x in ranked[: min(rank, _MOST_COMPARED)] if x in kept)
            if (usual := next((x for x in others if _ask_if_misspelt(kept[x], kept[at], interview)), None)) is not None:
                kept[usual] = kept[usual].joined(kept.pop(at), kept[usual].name)
    return list(kept.values())


def _ask_if_misspelt(usual: _Person, odd: _Person, interview: Interview) -> bool:
    if name_key(usual.name) == name_key(odd.name) or not is_misspelling(usual.name, odd.name):
        return False
    if (usual.code and odd.code) or not usual.weeks.isdisjoint(odd.weeks):
        return False
    entry, facts = odd.nights[0][1], f"{quoted(odd.name)} and {quoted(usual.name)} never bowl together"
    question = SheetQuestion(
        f"names {'|'.join(sorted(name_key(each.name) for each in (usual, odd)))}",
        f"{facts}. Are they one bowler?",
        {_TWO: "Two bowlers", _ONE: f"One: {usual.name}"},
        entry.source.error(
            f"{facts}, and are kept as two bowlers; if they are one, spell the name one way", Role.BOWLER
        ),
        can_wait=True,
    )
    return interview.ask(question) == _ONE
