"""What a league stores. Bowlers and teams go by ids, so that names can repeat and change."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError, check_range
from parlour_core.league.model.match import Line, Match, Missing, Side
from parlour_core.league.model.rules import Rules
from parlour_core.text import clean_name, counted, tidy

WEEK_LIMIT = 500
MOST_TEAMS = 1000
MOST_PINS = 10**8


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is left of a name without its case and spacing."""
    return re.sub("[’‘`´]", "'", tidy(name).casefold().replace(" ", ""))


@dataclass(frozen=True)
class Bowler:
    id: int
    name: str
    entering: int | None = None
    carried_pins: int = 0
    carried_games: int = 0
    code: str = ""
    """The id that the secretary's own sheets give this bowler."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "A bowler's name"))
        check_range("An entering average", self.entering or 0, 0, PERFECT)
        check_range("The number of games carried in", self.carried_games, 0, MOST_PINS // PERFECT)
        what = f"The pins of {counted(self.carried_games, 'game')} carried in"
        check_range(what, self.carried_pins, 0, PERFECT * self.carried_games)

    @property
    def sheet_id(self) -> str:
        return self.code or str(self.id)


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    roster: tuple[int, ...] = ()
    """Its bowlers in line-up order. Any beyond the team size are its reserves."""
    carried_won: Decimal = Decimal(0)
    carried_lost: Decimal = Decimal(0)
    carried_pins: int = 0
    carried_scratch: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "A team's name"))
        for pins in (self.carried_pins, self.carried_scratch):
            check_range("The pins carried in", pins, 0, MOST_PINS)


@dataclass(frozen=True)
class Week:
    date: datetime.date | None = None
    matches: tuple[Match, ...] = ()
    position_round: bool = False
    """A position round without matches of its own is paired from the standings."""

    @property
    def started(self) -> bool:
        return any(match.started for match in self.matches)


@dataclass(frozen=True)
class Ruling:
    """An average that stands in place of a bowler's own over some weeks."""

    bowler: int
    average: int
    first_week: int
    last_week: int
    note: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "note", self.note.strip() and clean_name(self.note, "A note"))
        check_range("An average", self.average, 0, PERFECT)
        check_range("The first week", self.first_week, 1, WEEK_LIMIT)
        check_range("The last week", self.last_week, self.first_week, WEEK_LIMIT)


@dataclass(frozen=True)
class League:
    name: str = "League"
    rules: Rules = field(default_factory=Rules)
    bowlers: tuple[Bowler, ...] = ()
    teams: tuple[Team, ...] = ()
    weeks: tuple[Week, ...] = ()
    """Week 1 first."""
    rulings: tuple[Ruling, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "The league's name"))
        check_range("The number of teams", len(self.teams), 0, MOST_TEAMS)
        check_range("The number of weeks", len(self.weeks), 0, WEEK_LIMIT)

    @cached_property
    def bowler(self) -> dict[int, Bowler]:
        return {bowler.id: bowler for bowler in self.bowlers}

    @cached_property
    def team(self) -> dict[int, Team]:
        return {team.id: team for team in self.teams}

    @cached_property
    def team_of(self) -> dict[int, Team]:
        """Each bowler's team. Substitutes have none."""
        return {bowler: team for team in self.teams for bowler in team.roster}

    @property
    def latest_week(self) -> int:
        """The last week that has scores, or 0."""
        return next((n for n in range(len(self.weeks), 0, -1) if self.weeks[n - 1].started), 0)

    def matches(self) -> Iterator[tuple[int, Match]]:
        """Every stored match with its week's number."""
        return ((number, match) for number, week in enumerate(self.weeks, 1) for match in week.matches)

    def name_of(self, line: Line) -> str:
        return "Vacant" if line.bowler is None else self.bowler[line.bowler].name

    def title_of(self, match: Match) -> str:
        names = [self.team[team].name for team in match.teams]
        return f"{names[0]} (bye)" if match.is_bye else " against ".join(names)

    def lined_up(self, match: Match) -> Match:
        """The match with its teams' line-ups wherever it has no lines of its own."""
        if all(side.lines or side.forfeit for side in match.sides):
            return match
        size = max(side.size for side in match.sides) or self.rules.team_size
        return replace(match, sides=tuple(self._lined_up(side, size) for side in match.sides))

    def _lined_up(self, side: Side, size: int) -> Side:
        if side.lines or side.forfeit:
            return side
        roster, vacant = self.team[side.team].roster, (Missing.VACANT,) * self.rules.games
        lines = (Line(at + 1, roster[at]) if at < len(roster) else Line(at + 1, None, vacant) for at in range(size))
        return replace(side, lines=tuple(lines))

    def with_week(self, number: int, week: Week) -> "League":
        return replace(self, weeks=(*self.weeks[: number - 1], week, *self.weeks[number:]))

    def with_rules(self, rules: Rules) -> "League":
        if rules.games == self.rules.games:
            return replace(self, rules=rules)

        def refitted(line: Line, number: int) -> Line:
            if line.bowler is None and len(line.scores) == self.rules.games:
                return replace(line, scores=(Missing.VACANT,) * rules.games)
            if len(line.scores) > rules.games:
                raise InputError(f"Week {number} has scores for game {len(line.scores)}; clear those first")
            return line

        def match_in(number: int, match: Match) -> Match:
            sides = (replace(s, lines=tuple(refitted(line, number) for line in s.lines)) for s in match.sides)
            return replace(match, sides=tuple(sides))

        weeks = (
            replace(week, matches=tuple(match_in(number, match) for match in week.matches))
            for number, week in enumerate(self.weeks, 1)
        )
        return replace(self, rules=rules, weeks=tuple(weeks))
