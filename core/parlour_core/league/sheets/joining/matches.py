"""Sorting a sheet's entries into matches."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.questions import Asker, SheetError, SheetQuestion
from parlour_core.league.sheets.reading.entries import BYE, SheetEntry
from parlour_core.league.sheets.reading.values import read_lane
from parlour_core.text import listed

_NO_TEAM = {BYE, f"({BYE})"}
_ONE_LANE = re.compile(r"(?:lane ?)?([0-9]{1,4})", re.IGNORECASE)
_TO_COME, _FORFEITED = "to come", "forfeited"


@dataclass(eq=False)
class SheetSide:
    team: int
    entries: list[SheetEntry]
    forfeit: bool = False


@dataclass(eq=False)
class SheetMatch:
    week: int
    sides: list[SheetSide]
    unpaired: bool = False

    @property
    def entries(self) -> list[SheetEntry]:
        return [entry for side in self.sides for entry in side.entries]

    @property
    def lane(self) -> int | None:
        return next(filter(None, (entry.source.optional(Role.LANES, read_lane) for entry in self.entries)), None)


def find_matches(league: League, entries: list[SheetEntry], teams: dict[str, int], asker: Asker) -> list[SheetMatch]:
    weeks: dict[int, dict[int, list[SheetEntry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        weeks[entry.week][entry.team_id].append(entry)
    _pair_even_lanes(entries)
    is_one_team = len(league.teams) == 1
    matches: list[SheetMatch] = []
    for week, by_team in sorted(weeks.items()):
        if is_one_team and not any(name_key(x.opponent) in _NO_TEAM for own in by_team.values() for x in own):
            matches += (x for own in by_team.values() for x in _unpaired(week, own, by_date=True))
        else:
            matches += _Week(league, week, by_team, teams, asker).matches()
    return matches


def _pair_even_lanes(entries: list[SheetEntry]) -> None:
    """A lone lane is taken to be of a pair such as 1-2, unless the league's lanes run from an even to an odd one."""
    texts = {entry.source[Role.LANES] for entry in entries} - {""}
    lanes = {text: int(found[1]) for text in texts if (found := _ONE_LANE.fullmatch(text))}
    numbers = sorted(set(lanes.values()))
    is_a_run = len(lanes) == len(texts) > 0 and numbers[-1] - numbers[0] == len(numbers) - 1
    if is_a_run and numbers[0] % 2 == 0 and numbers[-1] % 2 == 1:
        for entry in entries:
            if lane := lanes.get(entry.source[Role.LANES]):
                entry.source.values[Role.LANES] = f"{lane - lane % 2}-{lane - lane % 2 + 1}"


def _unpaired(week: int, entries: list[SheetEntry], *, by_date: bool = False) -> Iterator[SheetMatch]:
    """A match for each of the dates, in a log or where a bowler has two nights in the week."""
    names = [(name_key(entry.name), entry.code) for entry in entries if entry.name]
    nights: dict[tuple[datetime.date | None, str], list[SheetEntry]] = defaultdict(list)
    is_split = by_date or len(set(names)) < len(names)
    date = None
    for entry in entries:
        date = entry.date or (None if Role.WEEK_DATE in entry.source.columns else date)
        nights[(date, entry.source[Role.AFTER_WEEK]) if is_split else (None, "")].append(entry)
    for own in nights.values():
        yield SheetMatch(week, [SheetSide(own[0].team_id, own)], unpaired=True)


class _Week:
    def __init__(
        self, league: League, week: int, by_team: dict[int, list[SheetEntry]], teams: dict[str, int], asker: Asker
    ) -> None:
        self.league, self.week, self.by_team, self.teams, self.asker = league, week, by_team, teams, asker
        self.sides: dict[tuple[int, int | None], list[SheetEntry]] = defaultdict(list)
        """By team and opponent. None is a bye."""
        self.waiting: dict[int, list[SheetEntry]] = {}

    def matches(self) -> Iterator[SheetMatch]:
        self._by_opponent()
        for role in (Role.MATCH, Role.LANES):
            self._by_sharing(role)
        self._check_answers()
        self._by_schedule()
        order = {team: at for at, team in enumerate(self.by_team)}
        for team, opponent in sorted(self.sides, key=lambda pair: order[pair[0]]):
            if own := self.sides.pop((team, opponent), None):
                sides = [SheetSide(team, own)]
                if opponent is not None:
                    others = self.sides.pop((opponent, team), None)
                    sides.append(SheetSide(opponent, others) if others else self._missing(opponent, own))
                yield SheetMatch(self.week, sides)
        for own in self.waiting.values():
            yield from _unpaired(self.week, own)

    def _by_opponent(self) -> None:
        for team, own in self.by_team.items():
            if not (naming := next((entry for entry in own if entry.opponent), None)):
                self.waiting[team] = own
                continue
            for entry in own:
                naming = entry if entry.opponent else naming
                key = name_key(naming.opponent)
                if key not in self.teams and key not in _NO_TEAM:
                    raise self._unanswered(naming)
                if self.teams.get(key) == team:
                    raise naming.source.error(f"{entry.team} cannot bowl against itself", Role.OPPONENT)
                self.sides[team, self.teams.get(key)].append(entry)
        for team, opponent in list(self.sides):
            if opponent in self.waiting:
                self.sides[opponent, team] = self.waiting.pop(opponent)

    def _by_sharing(self, role: Role) -> None:
        """Pair the teams that have one match number, or one pair of lanes."""
        groups: dict[object, dict[int, list[SheetEntry]]] = defaultdict(lambda: defaultdict(list))
        for team, own in list(self.waiting.items()):
            if naming := next((entry for entry in own if entry.source[role]), None):
                for entry in self.waiting.pop(team):
                    naming = entry if entry.source[role] else naming
                    shared = naming.source.read(role, read_lane if role is Role.LANES else name_key)
                    groups[shared][team].append(entry)
        for group in groups.values():
            # A match that was moved to another night may have had the same lanes as one that was not.
            nights: dict[object, dict[int, list[SheetEntry]]] = defaultdict(dict)
            for team, own in group.items():
                nights[own[0].date if len(group) > 2 else None][team] = own
            for sharing in nights.values():
                self._pair(sharing, role, has_others=len(groups) > 1)

    def _pair(self, sharing: dict[int, list[SheetEntry]], role: Role, *, has_others: bool) -> None:
        (team, own), *others = sharing.items()
        if len(others) > 1:
            entry = min(reversed(sharing.values()), key=len)[0]
            names = listed([self.league.team[each].name for each in sharing])
            raise entry.source.error(f"{names} share this in week {self.week}, but a match has two teams", role)
        if others:
            self.sides[team, others[0][0]] += own
            self.sides[others[0][0], team] += others[0][1]
        elif len(own) < len(self.by_team[team]):
            cause = f"other rows of {own[0].team} in week {self.week} have another, and no opponent has this one"
            raise own[0].source.error(cause, role)
        elif has_others and len(self.by_team) == len(self.league.teams) and len(self.by_team) % 2:
            self.sides[team, None] = own
        else:
            self.waiting[team] = own

    def _check_answers(self) -> None:
        # A slip in one row also leaves its opponents without an answer, so the smallest groups are blamed first.
        for (team, opponent), own in sorted(self.sides.items(), key=lambda side: len(side[1])):
            if opponent in self.by_team and (opponent, team) not in self.sides:
                raise self._unanswered(next((entry for entry in own if entry.opponent), own[0]))

    def _by_schedule(self) -> None:
        week = self.league.weeks[self.week - 1] if self.week <= len(self.league.weeks) else None
        listed_ = [match.teams for match in week.matches if not match.unpaired] if week else []
        times = Counter(team for teams in listed_ for team in teams)
        for teams in listed_:
            if all(times[team] == 1 and (team in self.waiting or team not in self.by_team) for team in teams):
                for team, opponent in zip(teams, [*teams, None][1::-1], strict=False):
                    if team in self.waiting:
                        self.sides[team, opponent] = self.waiting.pop(team)

    def _missing(self, team: int, opposite: list[SheetEntry]) -> SheetSide:
        """The side of a team that is named as an opponent, but has no rows."""
        entry = next((entry for entry in opposite if entry.opponent), None)
        week = self.league.weeks[self.week - 1] if self.week <= len(self.league.weeks) else None
        is_listed = week and any({*match.teams} == {team, opposite[0].team_id} for match in week.matches)
        if entry is None or is_listed or all(each.is_blank for each in opposite):
            return SheetSide(team, [])
        text = f"{self.league.team[team].name} has no rows in week {self.week}, against {entry.team}. Why?"
        answers = {_TO_COME: "Its scores are still to come", _FORFEITED: "It forfeited"}
        question = SheetQuestion(
            f"no rows {self.week}|{name_key(entry.opponent)}", text, answers, self._unanswered(entry)
        )
        return SheetSide(team, [], forfeit=self.asker.ask(question) == _FORFEITED)

    def _unanswered(self, entry: SheetEntry) -> SheetError:
        answer = f"{entry.opponent} against {entry.team}"
        return entry.source.error(
            f"{entry.team} names {entry.opponent}, but no row of week {self.week} has {answer}", Role.OPPONENT
        )
