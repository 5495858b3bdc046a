"""What a match's result is made of. Each figure has a `why`, which words the arithmetic that gave it.

The words are put together only when somebody asks, since a season has a hundred thousand figures.
"""

import math
from collections.abc import Callable
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.numbers import ZERO, plain
from parlour_core.league.model.rulebook.rules import Bye, LeagueRules, Rounding

Why = Callable[[], str]
Exact = int | Fraction


class Basis(Enum):
    RULING = auto()
    EARLIER_GAMES = auto()
    ENTERING = auto()
    NEW = auto()
    VACANCY = auto()


WITHOUT_A_RECORD = (Basis.NEW, Basis.VACANCY)


class Average(NamedTuple):
    value: int
    exact: Exact
    """What the handicap comes from. It is `value`, unless the league does not round."""
    basis: Basis
    why: Why


class Handicap(NamedTuple):
    value: int
    why: Why
    given: bool = False
    """By a ruling or a rule of its own, rather than by the formula."""


class Counted(NamedTuple):
    """What one score gives its team."""

    scratch: int
    handicap: int
    missing: bool
    """Absent or vacant."""
    why: Why

    @property
    def pins(self) -> int:
        return self.scratch + self.handicap


class LineResult(NamedTuple):
    line: Line
    average: Average
    handicap: Handicap
    games: list[Counted | None]
    """None for a game that gives the team nothing, yet or ever."""
    flat: bool = False
    """The team counts a new bowler's flat score, so the average and handicap are not used."""

    @property
    def series(self) -> int | None:
        """The line's pins for the night, without handicap."""
        counted = [game.scratch for game in self.games if game]
        return sum(counted) if counted else None


class Total(NamedTuple):
    """A team's game or series."""

    scratch: int
    handicap: int
    pins: int
    """With the handicap, and any pins added by a ruling."""
    begun: bool
    complete: bool
    forfeited: bool
    """A series is forfeited when all its games are."""
    why: Why


class Earner(Enum):
    """The rows that a side's points are shown in."""

    TEAM = auto()
    BOWLER = auto()
    BONUS = auto()


class AwardKind(Enum):
    """The score sheet, the recap and the worked example show a kind by what it declares here."""

    GAME = "Points for a game", Earner.TEAM
    SERIES = "Points for the series", Earner.TEAM
    BOWLER_GAME = "A bowler's points for a game", Earner.BOWLER
    BOWLER_SERIES = "A bowler's points for the series", Earner.BOWLER
    RULING = "Points by a ruling", Earner.TEAM
    PINS_BONUS = "Bonus for pins", Earner.BONUS
    RANK_BONUS = "Bonus by rank", Earner.BONUS

    def __init__(self, title: str, goes_to: Earner) -> None:
        self.title, self.goes_to = title, goes_to


class PointsSplit(NamedTuple):
    """What became of some points. All three are 0 while they wait for scores."""

    won: Decimal = ZERO
    lost: Decimal = ZERO
    unearned: Decimal = ZERO


class Award(NamedTuple):
    """One thing that a side could win. A bonus has no stake, since nobody loses it."""

    kind: AwardKind
    stake: Decimal
    share: PointsSplit | None
    """None while it waits for scores."""
    why: Why
    game: int | None = None
    line: int | None = None
    """The index of the line that bowled for it."""
    target: int | None = None
    """The scratch pins that earn it, where there is nobody to beat."""

    @property
    def won(self) -> Decimal | None:
        return plain(self.share.won) if self.share else None


class SideResult(NamedTuple):
    side: Side
    lines: list[LineResult]
    games: list[Total]
    series: Total
    awards: tuple[Award, ...] = ()
    won: Decimal = ZERO
    """With the bonus."""
    lost: Decimal = ZERO
    unearned: Decimal = ZERO
    bonus: Decimal = ZERO

    def with_awards(self, awards: list[Award]) -> "SideResult":
        won, lost, unearned, bonus = self.won, self.lost, self.unearned, self.bonus
        for award in awards:
            if share := award.share:
                won, lost, unearned = won + share.won, lost + share.lost, unearned + share.unearned
                if not award.stake:
                    bonus += share.won
        totals = plain(won), plain(lost), plain(unearned), plain(bonus)
        return SideResult(self.side, self.lines, self.games, self.series, (*self.awards, *awards), *totals)

    def award(self, kind: AwardKind, game: int | None = None, line: int | None = None) -> Award | None:
        return next((each for each in self.awards if (each.kind, each.game, each.line) == (kind, game, line)), None)

    def points_of(self, line: int) -> Decimal | None:
        """What a line has won against the bowler opposite. None where that is not decided, or not played for."""
        shares = [award.share.won for award in self.awards if award.line == line and award.share]
        return plain(sum(shares, ZERO)) if shares else None


class MatchResult(NamedTuple):
    week: int
    match: Match
    """With its line-ups filled in."""
    rules: LeagueRules
    """Those of its week."""
    sides: list[SideResult]
    points_on_offer: Decimal
    to_mend: list[str]
    """What is wrong with a match that an earlier Parlour let through, or that a change of rules left behind."""

    @property
    def complete(self) -> bool:
        return all(side.series.complete for side in self.sides)

    @property
    def counts_in_standings(self) -> bool:
        """Whether it counts in the standings. Games on a bye that gives no points count for the bowlers alone."""
        is_ruled = any(side.ruling is not None for side in self.match.sides)
        return not self.match.is_bye or self.rules.forfeit.bye is Bye.EARN or is_ruled


def rounded(exact: Exact, rounding: Rounding) -> int:
    return rounded_quotient(exact.numerator, exact.denominator, rounding)


def rounded_quotient(above: int, below: int, rounding: Rounding) -> int:
    """A quotient as a whole number. Down drops the fraction, so that -6.7 is -6; otherwise halves go up."""
    if rounding is Rounding.DOWN:
        return above // below if above >= 0 else -(-above // below)
    return (2 * above + below) // (2 * below)


def two_decimals_text(exact: Exact) -> str:
    """A number as text, to two decimals, with an ellipsis if there are more."""
    hundredths = math.trunc(exact * 100)
    return f"{plain(Decimal(hundredths) / 100)}{'' if hundredths == exact * 100 else '…'}"


def rounding_words(exact: Exact, rounding: Rounding) -> str:
    if exact.denominator == 1:
        return two_decimals_text(exact)
    words = {Rounding.DOWN: "rounded down to", Rounding.NEAREST: "rounded to", Rounding.NONE: "used so and shown as"}
    return f"{two_decimals_text(exact)}, {words[rounding]} {rounded(exact, rounding)}"
