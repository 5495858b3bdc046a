"""Which of a league's bowlers a sheet's names mean."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import combinations

from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.spellings import are_alike, commonest, differ_by_a_slip
from parlour_core.text import listed, quoted

_ONE, _TWO = "one", "two"
_MOST_COMPARED = 200


@dataclass(eq=False)
class _Person:
    """Entries that are one bowler's, and the league's own record of that bowler if it has one."""

    entries: list[SheetEntry] = field(default_factory=list)
    known: Bowler | None = None
    renamed: str = ""

    @property
    def name(self) -> str:
        return self.renamed or (self.known.name if self.known else commonest(entry.name for entry in self.entries))

    @property
    def code(self) -> str:
        return next((entry.code for entry in self.entries if entry.code), self.known.code if self.known else "")

    @property
    def weeks(self) -> set[int]:
        return {entry.week for entry in self.entries if any(entry.scores)}

    def take(self, other: "_Person") -> None:
        self.renamed, self.known = self.name, self.known or other.known
        self.entries += other.entries
        other.entries = []


def find_bowlers(league: League, entries: list[SheetEntry], asker: Asker) -> League:
    """Give each entry its bowler's id. Returns the league with any new bowlers and spellings."""
    by_name: dict[str, list[SheetEntry]] = defaultdict(list)
    for entry in entries:
        if entry.name:
            by_name[name_key(entry.name)].append(entry)
    known: dict[str, list[Bowler]] = defaultdict(list)
    for bowler in league.bowlers:
        for key in {name_key(name) for name in (bowler.name, *bowler.other_names)}:
            known[key].append(bowler)
    of_bowler = {bowler.id: _Person(known=bowler) for bowler in league.bowlers}
    people, with_namesakes = list(of_bowler.values()), set()
    for key, own in by_name.items():
        groups = _namesakes(own, len(known[key]), asker)
        for group in groups:
            if found := _known_as(league, group, known[key], len(groups), asker):
                (person := of_bowler[found.id]).entries.extend(group)
            else:
                people.append(person := _Person(group))
            if len(groups) > 1:
                with_namesakes.add(person)
    _join_by_id(league, people, with_namesakes, asker)
    _join_slips(league, people, asker)
    return replace(league, bowlers=tuple(_bowlers(league, people)))


def _bowlers(league: League, people: list[_Person]) -> list[Bowler]:
    bowlers, next_id = [], max(league.bowler, default=0) + 1
    for person in (person for person in people if person.known or person.entries):
        if not (bowler := person.known):
            bowler, next_id = Bowler(next_id, person.name), next_id + 1
        spellings = {name_key(x): x for x in (*(x.name for x in person.entries), bowler.name, *bowler.other_names)}
        others = sorted(name for key, name in spellings.items() if key != name_key(person.name))
        # The ids of an export are Parlour's own, and need no storing.
        code = bowler.code if league.sheet_ids.get(bowler.id) == person.code else person.code
        names = bowler.other_names if set(others) == set(bowler.other_names) else tuple(others)
        bowlers.append(replace(bowler, name=person.name, code=code, other_names=names))
        for entry in person.entries:
            entry.bowler = bowler.id
    return bowlers


def _namesakes(entries: list[SheetEntry], in_league: int, asker: Asker) -> list[list[SheetEntry]]:
    """The entries of one name, parted by their ids or their teams where they are several people."""
    by_code, by_team = defaultdict(list), defaultdict(list)
    for entry in entries:
        by_code[entry.code.casefold()].append(entry)
        by_team[entry.team_id].append(entry)
    if len(by_code.keys() - {""}) > 1:
        for entry in by_code.pop("", ()):
            codes = {each.code.casefold() for each in by_team[entry.team_id] if each.code}
            if len(codes) != 1:
                raise entry.source.error(f"{entry.name} has an id in other rows; give it here too", Role.BOWLER_ID)
            by_code[codes.pop()].append(entry)
        return list(by_code.values())
    if len(by_team) == 1 or any(by_code):
        return [entries]
    weeks = {team: {entry.week for entry in own if any(entry.scores)} for team, own in by_team.items()}
    shared = max(len(one & other) for one, other in combinations(weeks.values(), 2))
    if in_league > 1:
        return list(by_team.values())
    if shared < min(2, len(set().union(*weeks.values()))) or not shared:
        return [entries]
    entry, teams = list(by_team.values())[1][0], listed([own[0].team for own in by_team.values()])
    cause = (
        f"{entry.name} bowls for {teams} in the same week, and is kept as one bowler; if not, add a column Bowler id"
    )
    text = f"{entry.name} bowls for {teams} in the same week. Is that one bowler?"
    answers = {_ONE: "One bowler", _TWO: "One on each team"}
    question = SheetQuestion(
        f"namesakes {name_key(entry.name)}", text, answers, entry.source.error(cause, Role.BOWLER), True
    )
    return [entries] if asker.ask(question) == _ONE else list(by_team.values())


def _known_as(
    league: League, entries: list[SheetEntry], candidates: list[Bowler], namesakes: int, asker: Asker
) -> Bowler | None:
    entry = next((entry for entry in entries if entry.code), entries[0])
    for bowler in candidates:
        if entry.code.casefold() in (league.sheet_ids[bowler.id].casefold(), bowler.code.casefold() or None):
            return bowler
    if entry.code:
        candidates = [bowler for bowler in candidates if not bowler.code]
    if not candidates or len(candidates) == namesakes == 1:
        return candidates[0] if candidates else None
    teams, team_of = {each.team_id for each in entries}, league.teams_of(entry.week)
    on_team = [bowler for bowler in candidates if bowler.id in team_of and teams == {team_of[bowler.id].id}]
    if len(on_team) == 1:
        return on_team[0]
    if len(candidates) < namesakes and not on_team:
        return None
    ids = listed([league.sheet_ids[bowler.id] for bowler in candidates], "or")
    cause = f"the league has more than one {entry.name}; write {ids} in a column {Role.BOWLER_ID}"
    answers = {
        str(x.id): league.labels[x.id] + (f" of {team_of[x.id].name}" if x.id in team_of else "") for x in candidates
    }
    text = f"Which {entry.name} bowled for {entry.team} in week {entry.week}?"
    question = SheetQuestion(f"which {entry.key}|{entry.code}", text, answers, entry.source.error(cause, Role.BOWLER))
    return league.bowler[int(asker.ask(question))]


def _join_by_id(league: League, people: list[_Person], with_namesakes: set[_Person], asker: Asker) -> None:
    """One id is one bowler, and the latest spelling is the corrected one."""
    holders: dict[str, _Person] = {}
    for person in people:
        code = person.code or (league.sheet_ids[person.known.id] if person.known else "")
        if not code or (holder := holders.setdefault(code.casefold(), person)) is person:
            continue
        if person.known:
            holders[code.casefold()] = person if person.code else holder
            continue
        if not holder.code:
            # The id is only one that Parlour's export gave. A sheet of the secretary's own may use it for another.
            is_one = not holder.entries and differ_by_a_slip(holder.name, person.name)
            holders[code.casefold()] = holder if is_one else person
        elif {holder, person} <= with_namesakes:
            is_one = False  # ids such as 1 and 2 that only tell namesakes apart
        else:
            is_one = (holder.weeks.isdisjoint(person.weeks) and are_alike(holder.name, person.name)) or _ask_about_id(
                holder, person, asker
            )
        if is_one:
            last_known = max(holder.weeks, default=0)
            name = person.name if max(person.weeks, default=0) >= last_known else holder.name
            holder.take(person)
            holder.renamed = name


def _ask_about_id(holder: _Person, person: _Person, asker: Asker) -> bool:
    entry = next(entry for entry in person.entries if entry.code)
    where = f"in {holder.entries[0].source}" if holder.entries else "in the league"
    cause = f"{entry.code} is {holder.name} {where}, but {entry.name} here; give an id one name"
    text = f"The id {entry.code} is {holder.name} {where}, but {entry.name} in {entry.source}. Are they one bowler?"
    key = f"id {name_key(holder.name)}|{name_key(entry.name)}"
    answers = {_TWO: "Two bowlers", _ONE: "One bowler"}
    return asker.ask(SheetQuestion(key, text, answers, entry.source.error(cause, Role.BOWLER_ID))) == _ONE


def _join_slips(league: League, people: list[_Person], asker: Asker) -> None:
    teams: dict[int, dict[_Person, None]] = defaultdict(dict)
    of_bowler = {person.known.id: person for person in people if person.known}
    for team in league.teams:
        teams[team.id] |= {of_bowler[each]: None for roster in team.rosters for each in roster.bowlers}
    for side in (side for _, match in league.matches() for side in match.sides):
        teams[side.team] |= {of_bowler[each]: None for each in sorted(side.bowlers)}
    for person in people:
        for team_id in {entry.team_id for entry in person.entries}:
            teams[team_id][person] = None
    for members in teams.values():
        # The commoner spelling is the one that stays.
        ranked = sorted(members, key=lambda each: (not each.known, -len(each.entries)))
        names = {person: person.name for person in ranked if person.known or person.entries}
        for person in (each for each in names if not each.known):
            for other in ranked[: min(ranked.index(person), _MOST_COMPARED)]:
                if (other.known or other.entries) and _may_be_one(other, person, names) and _ask(other, person, asker):
                    other.take(person)
                    break


def _may_be_one(one: _Person, other: _Person, names: dict[_Person, str]) -> bool:
    if name_key(names[one]) == name_key(names[other]) or not differ_by_a_slip(names[one], names[other]):
        return False
    return not (one.code and other.code) and one.weeks.isdisjoint(other.weeks)


def _ask(usual: _Person, odd: _Person, asker: Asker) -> bool:
    entry, names = odd.entries[0], f"{quoted(odd.name)} and {quoted(usual.name)}"
    cause = f"{names} never bowl together, and are kept as two bowlers; if they are one, spell the name one way"
    text = f"{names} of {entry.team} never bowl together. Are they one bowler?"
    answers = {_TWO: "Two bowlers", _ONE: f"One: {usual.name}"}
    key = f"names {'|'.join(sorted(name_key(each.name) for each in (usual, odd)))}"
    return asker.ask(SheetQuestion(key, text, answers, entry.source.error(cause, Role.BOWLER), can_wait=True)) == _ONE
