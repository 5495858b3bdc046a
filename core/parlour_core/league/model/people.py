"""Bowlers and teams. They go by ids, so that names can repeat and change."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError, check_range
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import optional_name
from parlour_core.league.model.numbers import ZERO, check_amount
from parlour_core.text import clean_name, counted

MOST_PINS = 10**8
HIGHEST_ID = 10**9


class Sex(StrEnum):
    MAN = "M"
    WOMAN = "F"


@dataclass(frozen=True)
class PastSeason:
    """A bowler's record in an earlier season."""

    name: str
    team: str
    games: int
    pins: int
    high_game: int | None = None
    high_series: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "An earlier season's name"))
        object.__setattr__(self, "team", optional_name(self.team, "A team's name"))
        check_range("The games of an earlier season", self.games, 0, MOST_PINS)
        check_range("The pins of an earlier season", self.pins, 0, PERFECT * MOST_PINS)
        check_range("A high game", self.high_game or 0, 0, PERFECT)
        check_range("A high series", self.high_series or 0, 0, MOST_PINS)


@dataclass(frozen=True)
class Bowler:
    id: int
    name: str
    entering: int | None = None
    carried_pins: int = 0
    carried_games: int = 0
    code: str = ""
    """The id that the secretary's own sheets give this bowler."""
    sex: Sex | None = None
    number: str = ""
    """With the association."""
    earlier_games: tuple[int, ...] = ()
    """From before the season, oldest first. They start a rolling average, and are in no record."""
    other_names: tuple[str, ...] = ()
    """Spellings that are known to mean this bowler."""
    past_seasons: tuple[PastSeason, ...] = ()
    """Oldest first."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "A bowler's name"))
        object.__setattr__(self, "code", optional_name(self.code, "A bowler's id"))
        object.__setattr__(self, "number", optional_name(self.number, "An association number"))
        check_range("A bowler's id", self.id, 0, HIGHEST_ID)
        check_range("An entering average", self.entering or 0, 0, PERFECT)
        check_range("The number of games carried in", self.carried_games, 0, MOST_PINS // PERFECT)
        what = f"The pins of {counted(self.carried_games, 'game')} carried in"
        check_range(what, self.carried_pins, 0, PERFECT * self.carried_games)
        for pins in self.earlier_games:
            check_range("An earlier game", pins, 0, PERFECT)


@dataclass(frozen=True)
class Roster:
    """A team's bowlers from a week on, in line-up order. Any beyond the team size are its reserves."""

    week: int
    bowlers: tuple[int, ...]


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    rosters: tuple[Roster, ...] = ()
    carried_won: Decimal = ZERO
    carried_lost: Decimal = ZERO
    carried_pins: int = 0
    carried_scratch: int = 0
    number: int = 0
    """On the schedule and the standings sheet. Its id, unless it is given another."""
    division: str = ""
    first_week: int = 1
    last_week: int | None = None
    """Of a team that withdrew."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "A team's name"))
        object.__setattr__(self, "division", optional_name(self.division, "A division's name"))
        object.__setattr__(self, "number", self.number or self.id)
        check_range("A team's id", self.id, 0, HIGHEST_ID)
        check_range("A team's number", self.number, 0, HIGHEST_ID)
        check_range("A team's first week", self.first_week, 1, WEEK_LIMIT)
        check_range("A team's last week", self.last_week or 0, 0, WEEK_LIMIT)
        for pins in (self.carried_pins, self.carried_scratch):
            check_range("The pins carried in", pins, 0, MOST_PINS)
        for points in (self.carried_won, self.carried_lost):
            check_amount("The points carried in", points)
        if any(earlier >= later for earlier, later in pairwise([0, *(roster.week for roster in self.rosters)])):
            raise InputError(f"The rosters of {self.name} are not in the order of their weeks")

    def roster_in(self, week: int) -> tuple[int, ...]:
        return next((roster.bowlers for roster in reversed(self.rosters) if roster.week <= week), ())

    def plays_in(self, week: int) -> bool:
        return self.first_week <= week and (self.last_week is None or week <= self.last_week)
