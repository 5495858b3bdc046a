"""A league: its rules, its people and what they bowled."""

import datetime
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from parlour_core.errors import InputError, check_range
from parlour_core.league.model.calendar import Calendar
from parlour_core.league.model.formats import TEAMS, LeagueFormat
from parlour_core.league.model.match import WEEK_LIMIT, Line, Match, Side
from parlour_core.league.model.names import clean_note, name_key, optional_name
from parlour_core.league.model.numbers import counted_points
from parlour_core.league.model.people import Bowler, Team
from parlour_core.league.model.rulebook.money import Payment, TieBreak, Transaction
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.league.model.score import VACANT
from parlour_core.league.model.week import Pairing, Week
from parlour_core.text import clean_name

MOST_TEAMS = 1000

# A ruling somewhat above the points on offer may be older than a change of rules, and is only marked for mending.
_RULING_TIMES_OFFER = 10
_RULING_ALWAYS_POSSIBLE = Decimal(100)


@dataclass(frozen=True)
class RuleChange:
    week: int
    rules: LeagueRules
    """All the rules in force from that week on."""


@dataclass(frozen=True)
class League:
    name: str = "League"
    first_rules: LeagueRules = field(default_factory=LeagueRules)
    """From week 1 until the first change. Ask `rules_in` for a week's."""
    rule_changes: tuple[RuleChange, ...] = ()
    bowlers: tuple[Bowler, ...] = ()
    teams: tuple[Team, ...] = ()
    weeks: tuple[Week, ...] = ()
    """Week 1 first."""
    rulings: tuple[Ruling, ...] = ()
    corrections: tuple[Correction, ...] = ()
    payments: tuple[Payment, ...] = ()
    part_starts: tuple[int, ...] = ()
    """The first week of the second half, or of the second and the last third."""
    holidays: tuple[datetime.date, ...] = ()
    centre: str = ""
    officers: str = ""
    hidden_sections: tuple[str, ...] = ()
    """Of the standings sheet."""
    column_roles: tuple[tuple[str, str], ...] = ()
    """The titles in the secretary's own sheets, each with the role that it was given."""
    sheet_answers: tuple[tuple[str, str], ...] = ()
    """What the secretary answered about their sheets, by the question's key, so that none is asked twice."""
    format: LeagueFormat = TEAMS
    transactions: tuple[Transaction, ...] = ()
    tie_break: TieBreak = field(default_factory=TieBreak)
    carried_weeks: int = 0
    """How many of its weeks were bowled before it came to Parlour. Their figures are carried in."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "The league's name"))
        object.__setattr__(self, "centre", optional_name(self.centre, "The centre's name"))
        object.__setattr__(self, "officers", clean_note(self.officers))
        check_range("The number of teams", len(self.teams), 0, MOST_TEAMS)
        check_range("The number of weeks", len(self.weeks), 0, WEEK_LIMIT)
        if not 0 <= self.carried_weeks <= len(self.weeks):
            raise InputError(f"The season must include the {self.carried_weeks} weeks that were carried in")
        for what, weeks in (("Rules", [each.week for each in self.rule_changes]), ("Parts", self.part_starts)):
            if any(earlier >= later for earlier, later in pairwise([1, *weeks, WEEK_LIMIT + 2])):
                raise InputError(f"{what} after the first must start in different weeks, in order, from week 2 on")
        self._check_people()
        for number, week in enumerate(self.weeks, 1):
            self._check_week(number, week)

    @cached_property
    def bowler(self) -> dict[int, Bowler]:
        return {bowler.id: bowler for bowler in self.bowlers}

    @cached_property
    def team(self) -> dict[int, Team]:
        return {team.id: team for team in self.teams}

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(tuple(week.date for week in self.weeks))

    @cached_property
    def latest_week(self) -> int:
        """The last week whose night has come, or 0."""
        entered = range(len(self.weeks), self.carried_weeks, -1)
        return next((number for number in entered if self.has_begun(number)), self.carried_weeks)

    @property
    def next_week(self) -> int:
        return self.latest_week + 1

    @property
    def parts(self) -> list[tuple[int, int]]:
        """The first and last week of each half or third, or of the whole season."""
        starts = [1, *(week for week in self.part_starts if week <= len(self.weeks)), len(self.weeks) + 1]
        return [(first, following - 1) for first, following in pairwise(starts)]

    @cached_property
    def sheet_ids(self) -> dict[int, str]:
        """What tells each bowler from every other in a sheet: the secretary's own id where there is one."""
        ids: dict[int, str] = {}
        taken: set[str] = set()
        for bowler in sorted(self.bowlers, key=lambda each: not each.code):
            code = bowler.code or str(bowler.id)
            while code.casefold() in taken:
                code = f"P{code}"
            ids[bowler.id] = code
            taken.add(code.casefold())
        return ids

    @cached_property
    def labels(self) -> dict[int, str]:
        """Each bowler's name, with their id where another has the same name."""
        names = Counter(name_key(bowler.name) for bowler in self.bowlers)
        return {
            each.id: each.name if names[name_key(each.name)] == 1 else f"{each.name} (id {self.sheet_ids[each.id]})"
            for each in self.bowlers
        }

    def rules_in(self, week: int) -> LeagueRules:
        for change in reversed(self.rule_changes):
            if change.week <= week:
                return change.rules
        return self.first_rules

    def teams_of(self, week: int) -> dict[int, Team]:
        """Each bowler's team in a week. Substitutes have none."""
        return {bowler: team for team in self.teams for bowler in team.roster_in(week)}

    def has_begun(self, week: int) -> bool:
        """What is bowled ahead does not begin a week, unless that leaves nothing for the night."""
        if not self.format.has_matches:
            return self.weeks[week - 1].has_entries
        matches = self.weeks[week - 1].matches
        started = [match for match in matches if match.started]
        if started and all(match.started or match.is_bye for match in matches):
            return True
        own_night = self.calendar.of_week(week)
        return any(
            match.on_the_night and self.calendar.of_match(week, match.date, match.after_week) >= own_night
            for match in started
        )

    def matches(self) -> Iterator[tuple[int, Match]]:
        """Every stored match with its week's number."""
        return ((number, match) for number, week in enumerate(self.weeks, 1) for match in week.matches)

    def name_of(self, line: Line) -> str:
        return "Vacant" if line.bowler is None else self.bowler[line.bowler].name

    def title_of(self, match: Match) -> str:
        names = [self.team[team].name for team in match.teams]
        return f"{names[0]} (bye)" if match.is_bye else " against ".join(names)

    def lineup_size_in(self, week: int, match: Match) -> int:
        return max(side.size for side in match.sides) or self.rules_in(week).team_size

    def lined_up(self, week: int, match: Match) -> Match:
        """The match with its teams' line-ups wherever it has no lines of its own."""
        if all(side.lines or side.forfeit for side in match.sides):
            return match
        return replace(match, sides=tuple(self._side_with_default_lineup(week, match, side) for side in match.sides))

    def with_week(self, number: int, week: Week) -> "League":
        return replace(self, weeks=(*self.weeks[: number - 1], week, *self.weeks[number:]))

    def _side_with_default_lineup(self, week: int, match: Match, side: Side) -> Side:
        if side.lines or side.forfeit:
            return side
        roster = self.team[side.team].roster_in(week)
        lines = []
        for at in range(self.lineup_size_in(week, match)):
            # One who is standing in for the other team leaves a vacancy in their own.
            if at < len(roster) and roster[at] not in match.bowlers:
                lines.append(Line(at + 1, roster[at]))
            else:
                lines.append(Line(at + 1, None, (VACANT,) * self.rules_in(week).games))
        if self.rules_in(week).rotation:
            lines += [Line.on_the_bench(each) for each in roster[len(lines) :] if each not in match.bowlers]
        return replace(side, lines=tuple(lines))

    def _check_people(self) -> None:
        if len(self.bowler) < len(self.bowlers) or len(self.team) < len(self.teams):
            raise InputError("Two bowlers or two teams have one id")
        names: dict[str, Team] = {}
        numbers: dict[int, Team] = {}
        for team in self.teams:
            if (other := names.setdefault(name_key(team.name), team)) is not team:
                raise InputError(f"There is already a team called {other.name}")
            if (other := numbers.setdefault(team.number, team)) is not team:
                raise InputError(f"{other.name} already has the number {team.number}")
        for stored in (self.rulings, self.corrections, self.payments):
            self._check_bowlers_exist({each.bowler for each in stored})
        for week in {roster.week for team in self.teams for roster in team.rosters}:
            placed = [bowler for team in self.teams for bowler in team.roster_in(week)]
            self._check_bowlers_exist(set(placed))
            if len(set(placed)) < len(placed):
                twice = self.bowler[Counter(placed).most_common(1)[0][0]]
                raise InputError(f"{twice.name} has two places on the teams' rosters in week {week}")
        if any(not 1 <= payment.week <= WEEK_LIMIT for payment in self.payments):
            raise InputError(f"A payment must be for a week from 1 to {WEEK_LIMIT}")

    def _check_bowlers_exist(self, bowlers: set[int] | frozenset[int]) -> None:
        if unknown := bowlers.difference(self.bowler):
            raise InputError(f"There is no bowler with the id {min(unknown)}")

    def _check_week(self, number: int, week: Week) -> None:
        self._check_bowlers_exist(week.bowlers)
        if not self.format.has_matches:
            if week.teams or week.pairing is not Pairing.LISTED:
                raise InputError(f"A group has no matches, but night {number} has")
            return
        if week.lines:
            raise InputError(f"Week {number} has scores outside its matches")
        rules = self.rules_in(number)
        if unknown := week.teams.difference(self.team):
            raise InputError(f"Week {number} has a team with the id {min(unknown)}, but the league does not")
        if week.repeated_match:
            raise InputError(f"Week {number} has {self.title_of(week.repeated_match)} twice")
        if week.games > rules.games:
            raise InputError(f"Week {number} has scores for game {week.games}, but a match has {rules.games} games")
        for match, points in week.rulings:
            offer = rules.points_on_offer(self.lineup_size_in(number, match))
            if points > max(_RULING_TIMES_OFFER * offer, _RULING_ALWAYS_POSSIBLE):
                raise InputError(
                    f"A ruling on {self.title_of(match)} in week {number} gives {counted_points(points)}, "
                    f"but a match has {counted_points(offer)}"
                )
