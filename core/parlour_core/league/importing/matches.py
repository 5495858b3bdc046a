"""Sorting a sheet's entries into matches."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import SheetError
from parlour_core.league.importing.cells.values import BYE, read_lanes, read_whole_number
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT, Match
from parlour_core.league.model.names import name_key
from parlour_core.text import listed

_NO_TEAM = {BYE, f"({BYE})"}
_DAYS_AHEAD = 60


class SheetSide(NamedTuple):
    team: int
    """0 in a group without teams."""
    entries: tuple[SheetEntry, ...]
    forfeit: bool = False


class SheetMatch(NamedTuple):
    """A match as a sheet has it or, in a group, a night of everybody or of one team."""

    week: int
    sides: tuple[SheetSide, ...]
    unpaired: bool = False
    lane: int | None = None
    date: datetime.date | None = None
    after_week: int | None = None

    @property
    def entries(self) -> tuple[SheetEntry, ...]:
        return self.sides[0].entries + self.sides[1].entries if len(self.sides) == 2 else self.sides[0].entries

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(side.team for side in self.sides)

    def with_entries_changed(self, change: Callable[[SheetEntry], SheetEntry]) -> "SheetMatch":
        return self._replace(sides=tuple(x._replace(entries=tuple(map(change, x.entries))) for x in self.sides))


def match_identity(match: Match | SheetMatch, weeks_date: datetime.date | None) -> object:
    """What tells a match from the others of its week."""
    return frozenset(match.teams), match.unpaired and (match.date or weeks_date, match.after_week)


def matches_of(
    league: League, entries: list[SheetEntry], teams: Mapping[str, int], interview: Interview
) -> list[SheetMatch]:
    """The matches that the entries make up.

    `teams` has the id for the key of each name or number that a team goes by.
    """
    weeks: dict[int, dict[int, list[SheetEntry]]] = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        weeks[entry.week][teams.get(name_key(entry.team), 0)].append(entry)
    if not league.format.has_matches:
        nights = ((week, team, own) for week in sorted(weeks) for team, own in weeks[week].items())
        return [SheetMatch(week, (SheetSide(team, tuple(own)),), unpaired=True) for week, team, own in nights]
    left_lane = _left_lane_by_cell_text(entries, interview)
    pairings = (_WeekPairing(league, week, weeks[week], teams, left_lane, interview) for week in sorted(weeks))
    return [_with_lane_and_date(match, left_lane) for week in pairings for match in week.matches()]


def settle_teams_listed_in_pairs(league: League, matches: list[SheetMatch], interview: Interview) -> list[SheetMatch]:
    """Pair the teams by their order, if the user says so.

    Where nothing says who met whom, each team may be listed above its opponent.
    """
    first = matches[0].entries[0].source if matches[0].entries else None
    if not first or first.strip.is_across or first.has_column(Role.OPPONENT) or "side by side" in interview.asked:
        return matches
    weeks = [[*own] for _, own in groupby(matches, lambda match: match.week)]
    orders = {tuple(match.teams for match in week) for week in weeks}
    # Teams that are in the same order every week are only a list.
    is_a_list = len(orders) == 1 and len(weeks) > 1 and len(weeks[0]) > 2
    if is_a_list or not all(x.unpaired for x in matches) or any(len(x) % 2 or len(set(x)) < len(x) for x in orders):
        return matches
    names = " and ".join(league.team[match.teams[0]].name for match in matches[:2])
    text = f"The sheet does not say who met whom. Are the teams listed in pairs, so that {names} met?"
    refusal = first.error(f"{names} are not taken for opponents; if they met, add a column Match", Role.TEAM)
    if interview.ask(SheetQuestion("teams in pairs", text, {"no": "No", "yes": "Yes"}, refusal, can_wait=True)) == "no":
        return matches
    pairs = zip(matches[::2], matches[1::2], strict=True)
    return [one._replace(sides=one.sides + other.sides, unpaired=False) for one, other in pairs]


def _left_lane_by_cell_text(entries: list[SheetEntry], interview: Interview) -> dict[str, int]:
    """The left lane of each pair.

    By the text of a cell. A lone lane is of a pair such as 1-2, unless the league's run from even to odd.
    """
    cells = {entry.source[Role.LANES]: entry.source for entry in reversed(entries) if Role.LANES in entry.source.values}
    lanes = {
        text: own
        for text, source in cells.items()
        if (own := interview.read_cell_or_ask(source, Role.LANES, read_lanes))
    }
    lone = sorted({own[0] for own in lanes.values() if len(own) == 1})
    is_a_run = bool(lone) and all(len(own) == 1 for own in lanes.values()) and lone[-1] - lone[0] == len(lone) - 1
    first = 0 if is_a_run and lone[0] % 2 == 0 and lone[-1] % 2 == 1 else 1
    return {text: own[0] if len(own) == 2 else own[0] - (own[0] - first) % 2 for text, own in lanes.items()}


def _with_lane_and_date(match: SheetMatch, left_lane: Mapping[str, int]) -> SheetMatch:
    """The match with its lane and date.

    Its date is that of most rows. An earlier one was bowled ahead; a later one cannot be.
    """
    entries = match.entries
    lane = next(filter(None, (left_lane.get(x.source[Role.LANES]) for x in entries)), None) if left_lane else None
    dated = [(entry, entry.date) for entry in entries if entry.date]
    dates = Counter(date for _, date in dated) if dated else {}
    date = max(dates, key=lambda each: (dates[each], each), default=None)
    for entry, own in dated:
        if date and (own > date or (date - own).days > _DAYS_AHEAD):
            other = next(each for each in entries if each.date == date)
            raise entry.source.error(f"this match has the date {date} in {other.source}", Role.DATE)
    moved = next((x.source for x in entries if Role.AFTER_WEEK in x.source.values), None)
    after_week = min(moved.read(Role.AFTER_WEEK, read_whole_number), WEEK_LIMIT) if moved else None
    return match._replace(lane=lane, date=date, after_week=after_week)


def _unpaired_matches(week: int, team: int, entries: list[SheetEntry]) -> Iterator[SheetMatch]:
    """A match for each of the dates, where a bowler has two nights in the week."""
    names = [(name_key(entry.name), entry.code) for entry in entries if entry.name]
    nights: dict[tuple[datetime.date | None, str], list[SheetEntry]] = defaultdict(list)
    date = None
    for entry in entries:
        date = entry.date or (None if entry.source.has_column(Role.WEEK_DATE) else date)
        nights[(date, entry.source[Role.AFTER_WEEK]) if len(set(names)) < len(names) else (None, "")].append(entry)
    return (SheetMatch(week, (SheetSide(team, tuple(own)),), unpaired=True) for own in nights.values())


def _entries_with_cell_holders(entries: list[SheetEntry], role: Role) -> Iterable[tuple[SheetEntry, SheetEntry]]:
    """Each entry with the one whose cell holds for it: its own, or the last above that has the role filled."""
    naming = next((entry for entry in entries if role in entry.source.values), None)
    for entry in entries if naming else ():
        naming = entry if role in entry.source.values else naming
        yield entry, naming or entry


class _WeekPairing:
    """Pairs one week's teams: by their opponents, by a match or lanes that they share, and by the schedule."""

    def __init__(
        self,
        league: League,
        week: int,
        by_team: Mapping[int, list[SheetEntry]],
        teams: Mapping[str, int],
        left_lane: Mapping[str, int],
        interview: Interview,
    ) -> None:
        self.league, self.week, self.by_team, self.teams = league, week, by_team, teams
        self.left_lane, self.interview = left_lane, interview
        self.listed = league.weeks[week - 1].matches if week <= len(league.weeks) else ()
        self.sides: dict[tuple[int, int | None], list[SheetEntry]] = defaultdict(list)
        """By team and opponent. None is a bye."""
        self.waiting = dict(by_team)

    def matches(self) -> Iterator[SheetMatch]:
        self._pair_by_opponent()
        for role in (Role.MATCH, Role.LANES):
            self._pair_by_shared_value(role)
        # A mistake in one row also leaves its opponents without an answer, so the smallest groups are blamed first.
        for (team, opponent), entries in sorted(self.sides.items(), key=lambda side: len(side[1])):
            if opponent in self.by_team and (opponent, team) not in self.sides:
                raise self._one_sided_opponent_error(next((x for x in entries if x.source[Role.OPPONENT]), entries[0]))
        self._pair_by_schedule()
        order = {team: at for at, team in enumerate(self.by_team)}
        for team, opponent in sorted(self.sides, key=lambda pair: order[pair[0]]):
            if own := self.sides.pop((team, opponent), None):
                sides = [SheetSide(team, tuple(own))]
                if opponent is not None:
                    others = self.sides.pop((opponent, team), None)
                    sides.append(
                        SheetSide(opponent, tuple(others)) if others else self._side_without_rows(opponent, team, own)
                    )
                yield SheetMatch(self.week, tuple(sides))
        for team, own in self.waiting.items():
            yield from _unpaired_matches(self.week, team, own)

    def _pair_by_opponent(self) -> None:
        for team, own in self.by_team.items():
            for entry, naming in _entries_with_cell_holders(own, Role.OPPONENT):
                opponent = self.teams.get(key := name_key(naming.source.values[Role.OPPONENT]))
                if opponent is None and key not in _NO_TEAM:
                    raise self._one_sided_opponent_error(naming)
                if opponent == team:
                    raise naming.source.error(f"{entry.team} cannot bowl against itself", Role.OPPONENT)
                self.sides[team, opponent].append(entry)
        for team, _ in self.sides:
            self.waiting.pop(team, None)
        for team, opponent in list(self.sides):
            if opponent in self.waiting:
                self.sides[opponent, team] = self.waiting.pop(opponent)

    def _pair_by_shared_value(self, role: Role) -> None:
        groups: dict[object, dict[int, list[SheetEntry]]] = defaultdict(lambda: defaultdict(list))
        for team, own in list(self.waiting.items()):
            for entry, naming in _entries_with_cell_holders(own, role):
                text = naming.source[role]
                groups[self.left_lane.get(text, text) if role is Role.LANES else name_key(text)][team].append(entry)
                self.waiting.pop(team, None)
        for group in groups.values():
            # A match that was moved to another night may have had the same lanes as one that was not.
            nights: dict[object, dict[int, list[SheetEntry]]] = defaultdict(dict)
            for team, own in group.items():
                nights[own[0].date if len(group) > 2 else None][team] = own
            for sharing in nights.values():
                self._pair_sharing_teams(sharing, role, has_others=len(groups) > 1)

    def _pair_sharing_teams(self, sharing: dict[int, list[SheetEntry]], role: Role, *, has_others: bool) -> None:
        (team, own), *others = sharing.items()
        if len(others) > 1:
            names = listed([self.league.team[each].name for each in sharing])
            cause = f"{names} share this in week {self.week}, but a match has two teams"
            raise min(reversed(sharing.values()), key=len)[0].source.error(cause, role)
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

    def _pair_by_schedule(self) -> None:
        pairs = [match.teams for match in self.listed if not match.unpaired]
        times = Counter(team for teams in pairs for team in teams)
        for teams in pairs:
            if all(times[team] == 1 and (team in self.waiting or team not in self.by_team) for team in teams):
                for team in (team for team in teams if team in self.waiting):
                    self.sides[team, next((x for x in teams if x != team), None)] = self.waiting.pop(team)

    def _side_without_rows(self, team: int, opponent: int, opposite: list[SheetEntry]) -> SheetSide:
        """The side of a team that is named as an opponent, but has no rows."""
        entry = next((entry for entry in opposite if entry.source[Role.OPPONENT]), None)
        is_listed = any({*match.teams} == {team, opponent} for match in self.listed)
        if entry is None or is_listed or all(each.is_blank for each in opposite):
            return SheetSide(team, ())
        question = SheetQuestion(
            f"no rows {self.week}|{name_key(entry.source[Role.OPPONENT])}",
            f"{self.league.team[team].name} has no rows in week {self.week}, against {entry.team}. Why?",
            {"to come": "Its scores are still to come", "forfeited": "It forfeited"},
            self._one_sided_opponent_error(entry),
        )
        return SheetSide(team, (), forfeit=self.interview.ask(question) == "forfeited")

    def _one_sided_opponent_error(self, entry: SheetEntry) -> SheetError:
        named = entry.source[Role.OPPONENT]
        cause = f"{entry.team} names {named}, but no row of week {self.week} has {named} against {entry.team}"
        return entry.source.error(cause, Role.OPPONENT)
