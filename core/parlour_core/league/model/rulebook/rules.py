"""A league's rules. Each is declared once, here, with the sentence that states it."""

from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any, Self

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError
from parlour_core.league.model.formats import GROUP, TEAMS, LeagueFormat
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.model.rulebook.money import Fees, Prizes
from parlour_core.league.model.rulebook.settings import (
    Amount,
    Amounts,
    Choice,
    Percent,
    RuleTable,
    Whole,
    YesOrNo,
    setting,
)

GAME_LIMIT = 12

_PINS, _GAMES, _POINTS = Whole(0, PERFECT), Whole(1, 999), Amount()


class Rounding(StrEnum):
    DOWN = "down"
    NEAREST = "nearest"
    NONE = "none"


class Early(StrEnum):
    WHEN_BOWLED = "when bowled"
    IN_ITS_WEEK = "in its week"


class HandicapBy(StrEnum):
    BOWLER = "bowler"
    TEAM = "team"
    DIFFERENCE = "difference"


class Bye(StrEnum):
    NOTHING = "nothing"
    EARN = "earn"


class Missed(StrEnum):
    UNEARNED = "unearned"
    LOST = "lost"


class Order(StrEnum):
    POINTS = "points"
    PERCENT = "percent"


class BowlerOrder(StrEnum):
    AVERAGE = "average"
    PINS = "pins"


class Tie(StrEnum):
    PINS = "pins"
    SHARED = "shared"


_ROUNDINGS: dict[StrEnum, str] = {Rounding.DOWN: "rounded down", Rounding.NEAREST: "rounded to the nearest pin"}


# fmt: off
@dataclass(frozen=True, kw_only=True)
class AverageRules(RuleTable):
    entering_games: int = setting(
        3, "The games that an entering average holds for", _GAMES,
        "An entering (book) average holds until the bowler has bowled {entering_games} games.")
    new_games: int = setting(
        3, "The games that a bowler is new for", _GAMES,
        "A bowler without one is new for {new_games} games. "
        "Until then their average includes the night's own games.")
    new_average: int | None = setting(
        None, "A new bowler's average", _PINS, "Instead, a new bowler has an average of {new_average}.",
        rare=True, usual=150, one_of="new")
    new_score: int | None = setting(
        None, "A new bowler's score", Whole(0, 2 * PERFECT),
        "Instead, a new bowler counts {new_score} a game, handicap included, whatever they bowl.",
        rare=True, usual=219, one_of="new", only=TEAMS)
    last_games: int | None = setting(
        None, "The latest games that count", _GAMES, "Only a bowler's latest {last_games} games count.",
        rare=True, usual=27)
    lowest_game: int | None = setting(
        None, "The lowest game in an average", _PINS,
        "Any game under {lowest_game} counts as that much in the average, and only there.",
        rare=True, usual=140)
    drop_limit: int | None = setting(
        None, "The drop limit", _PINS,
        "An average never drops more than {drop_limit} pins below the entering average.", rare=True, usual=10)
    rounding: Rounding = setting(
        Rounding.DOWN, "The rounding of averages", Choice({**_ROUNDINGS, Rounding.NONE: "used without rounding"}),
        "Averages are {rounding}.", rare=True)
    early: Early = setting(
        Early.WHEN_BOWLED, "When an early match counts",
        Choice({Early.WHEN_BOWLED: "as soon as it is bowled", Early.IN_ITS_WEEK: "in its own week"}),
        "A match that is bowled ahead counts towards averages {early}.", rare=True, only=TEAMS)


@dataclass(frozen=True, kw_only=True)
class HandicapRules(RuleTable):
    percent: Fraction = setting(
        Fraction(90), "The handicap percentage", Percent(200),
        "The handicap is {percent} % of the difference between the average and a base of {base}.")
    base: int = setting(220, "The handicap base", _PINS)
    women_base: int | None = setting(
        None, "The women's base", _PINS, "For women the base is {women_base}.", rare=True, usual=200)
    most: int | None = setting(
        None, "The highest handicap", Whole(0, 2 * PERFECT), "No handicap is more than {most} pins a game.",
        rare=True, usual=100)
    negative: bool = setting(
        False, "Negative handicaps", YesOrNo(), "A bowler above the base has a negative handicap.", rare=True)
    rounding: Rounding = setting(
        Rounding.DOWN, "The rounding of handicaps", Choice(_ROUNDINGS), "Handicaps are {rounding}.", rare=True)
    by: HandicapBy = setting(
        HandicapBy.BOWLER, "What a team's handicap comes from",
        Choice({
            HandicapBy.BOWLER: "is the sum of its bowlers' handicaps",
            HandicapBy.TEAM: "comes from the sum of its bases less the sum of its averages",
            HandicapBy.DIFFERENCE: "goes to the weaker team, on the difference of the teams' averages",
        }),
        "A team's handicap {by}.", rare=True, only=TEAMS)


@dataclass(frozen=True, kw_only=True)
class AbsentRules(RuleTable):
    less: int | None = setting(
        10, "The pins off an absent bowler's average", _PINS,
        "An absent bowler scores their average less {less} pins, with their own handicap.", usual=10, one_of="score")
    less_percent: Fraction | None = setting(
        None, "The share off an absent bowler's average", Percent(),
        "An absent bowler scores their average less {less_percent} %, with their own handicap.",
        rare=True, usual=Fraction(10), one_of="score")
    score: int | None = setting(
        None, "The absent score", _PINS, "An absent bowler scores {score}, with their own handicap.",
        rare=True, usual=140, one_of="score")
    free_nights: int = setting(
        0, "The nights absent at the full average", Whole(0, 999),
        "A bowler may miss {free_nights} nights at their full average.", rare=True)


@dataclass(frozen=True, kw_only=True)
class VacantRules(RuleTable):
    score: int = setting(
        120, "The vacant score", _PINS, "A vacant place scores {score}, with the handicap of that average.")
    handicap: int | None = setting(
        None, "A vacant place's handicap", Whole(0, 2 * PERFECT),
        "Instead, a vacant place's handicap is {handicap}.", rare=True, usual=90)


@dataclass(frozen=True, kw_only=True)
class PointRules(RuleTable):
    game: Decimal = setting(
        Decimal(2), "The points for a game", _POINTS,
        "A team wins {game} points for each game and {series} for the series. A tie splits them.")
    series: Decimal = setting(Decimal(1), "The points for the series", _POINTS)
    bowler_game: Decimal = setting(
        ZERO, "A bowler's points for a game", _POINTS,
        "A bowler wins {bowler_game} points for each game and {bowler_series} for the series, "
        "against the bowler opposite.")
    bowler_series: Decimal = setting(ZERO, "A bowler's points for the series", _POINTS)
    pins_per_point: int | None = setting(
        None, "The pins for a bonus point", Whole(1, 100_000),
        "A team gets a bonus point for each whole {pins_per_point} pins of its series.", rare=True, usual=50)
    rank: tuple[Decimal, ...] | None = setting(
        None, "The bonus points by rank", Amounts(), "The week's best team series, in order, get a bonus of {rank}.",
        rare=True, usual=(Decimal(3), Decimal(2), Decimal(1)))


@dataclass(frozen=True, kw_only=True)
class ForfeitRules(RuleTable):
    margin: int | None = setting(
        10, "The margin for each bowler", _PINS,
        "Against a forfeit, a team must bowl within {margin} pins for each bowler of its scratch average.",
        usual=10, one_of="margin")
    team_margin: int | None = setting(
        None, "The margin for the team", Whole(0, 100_000),
        "Against a forfeit, a team must bowl within {team_margin} pins of its scratch average.",
        usual=40, one_of="margin")
    margin_percent: Fraction | None = setting(
        None, "The margin as a share", Percent(),
        "Against a forfeit, a team must bowl within {margin_percent} % of its scratch average.",
        rare=True, usual=Fraction(10), one_of="margin")
    missed: Missed = setting(
        Missed.UNEARNED, "Points that are missed",
        Choice({Missed.UNEARNED: "unearned: neither won nor lost", Missed.LOST: "lost"}),
        "Otherwise the points are {missed}.", rare=True)
    bye: Bye = setting(
        Bye.NOTHING, "A bye", Choice({Bye.NOTHING: "gives no points", Bye.EARN: "is bowled as against a forfeit"}),
        "A bye {bye}.")


@dataclass(frozen=True, kw_only=True)
class StandingsRules(RuleTable):
    by: Order = setting(
        Order.POINTS, "The order of the standings",
        Choice({Order.POINTS: "points won", Order.PERCENT: "the percentage won of the points on offer"}),
        "Teams are placed by {by}.", only=TEAMS)
    bowlers_by: BowlerOrder = setting(
        BowlerOrder.AVERAGE, "The order of the bowlers",
        Choice({BowlerOrder.AVERAGE: "average", BowlerOrder.PINS: "total pins, with any handicap"}),
        "Bowlers are placed by {bowlers_by}.", only=GROUP)
    tie: Tie = setting(
        Tie.PINS, "Level teams", Choice({Tie.PINS: "are parted by pins with handicap", Tie.SHARED: "share a place"}),
        "Teams that are level {tie}.", rare=True, only=TEAMS)
    qualifying_games: int | None = setting(
        None, "The games needed for the season's lists", Whole(0, 9999),
        "A bowler needs {qualifying_games} games to be in the season's top lists.", rare=True, usual=12)


def _rule_group_field(title: str, group: type[RuleTable], only: LeagueFormat | None = None) -> Any:
    return field(default_factory=group, metadata={"title": title, "only": only})


@dataclass(frozen=True, kw_only=True)
class LeagueRules(RuleTable):
    team_size: int = setting(
        4, "The number of bowlers a team", Whole(1, TEAM_LIMIT),
        "A match is {games} games, with {team_size} bowlers a team.", only=TEAMS)
    games: int = setting(
        3, "The number of games", Whole(1, GAME_LIMIT),
        "A series is a bowler's first {games} games of a night.", only=GROUP)
    legal_lineup: int | None = setting(
        None, "The legal line-up", Whole(0, TEAM_LIMIT),
        "A legal line-up is {legal_lineup} bowlers. With fewer, a team forfeits the game.", usual=2, only=TEAMS)
    rotation: bool = setting(
        False, "Rotation", YesOrNo(),
        "Teams rotate their bowlers from game to game, so reserves have a line on the score sheet too.",
        rare=True, only=TEAMS)
    handicap: HandicapRules = _rule_group_field("Handicap", HandicapRules)
    average: AverageRules = _rule_group_field("Averages", AverageRules)
    points: PointRules = _rule_group_field("Points", PointRules, only=TEAMS)
    absent: AbsentRules = _rule_group_field("Absent bowlers", AbsentRules, only=TEAMS)
    vacant: VacantRules = _rule_group_field("Vacant places", VacantRules, only=TEAMS)
    forfeit: ForfeitRules = _rule_group_field("Forfeits and byes", ForfeitRules, only=TEAMS)
    standings: StandingsRules = _rule_group_field("Standings", StandingsRules)
    fees: Fees = _rule_group_field("Fees", Fees)
    prizes: Prizes = _rule_group_field("Prizes, for the whole season", Prizes)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.legal_lineup or 0) > self.team_size:
            raise InputError(f"A legal line-up (legal_lineup) of {self.legal_lineup} is more than a team has")

    def group(self, name: str) -> RuleTable:
        """A group of `GROUPS`."""
        group: RuleTable = getattr(self, name) if name else self
        return group

    def changed(self, name: str, /, **values: Any) -> Self:
        """The rules with some settings of a group changed: `rules.changed("handicap", base=230)`."""
        group: Any = self.group(name).with_values(**values)
        return replace(self, **{name: group}) if name else group

    def bowlers_needed(self, places: int) -> int:
        """The legal line-up of a side with so many places."""
        if self.legal_lineup is not None:
            return min(self.legal_lineup, places)
        return 3 if places >= 5 else 2 if places >= 3 else 1

    def points_on_offer(self, places: int) -> Decimal:
        points = self.points
        each_bowler = self.games * points.bowler_game + points.bowler_series
        return self.games * points.game + points.series + places * each_bowler


# fmt: on

GROUPS = {"": "A match"} | {
    each.name: each.metadata["title"] for each in fields(LeagueRules) if "title" in each.metadata
}
"""Each group's name in the rules file, and its title. The nameless one is the settings of `LeagueRules` itself."""


def groups_of(league_format: LeagueFormat) -> dict[str, str]:
    """The groups of rules that a format has, with their titles."""
    lacking = {each.name for each in fields(LeagueRules) if each.metadata.get("only") not in (None, league_format)}
    groups = {name: title for name, title in GROUPS.items() if name not in lacking}
    return groups if league_format.has_matches else groups | {"": "A night"}
