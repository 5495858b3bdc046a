"""A league's settings."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError, check_range
from parlour_core.text import quoted

GAME_LIMIT = 12
POINT_LIMIT = 100_000

RANGES = {
    "team_size": ("The number of bowlers a team", 1, TEAM_LIMIT),
    "games": ("The number of games", 1, GAME_LIMIT),
    "percent": ("The handicap percentage", 0, 200),
    "base": ("The handicap base", 0, PERFECT),
    "games_for_average": ("The number of games for an average", 1, 999),
    "absent_penalty": ("An absent bowler's penalty", 0, PERFECT),
    "vacancy": ("The vacancy score", 0, PERFECT),
    "forfeit_margin": ("The margin against a forfeit", 0, PERFECT),
}


@dataclass(frozen=True)
class Rules:
    team_size: int = 4
    games: int = 3
    percent: int = 90
    base: int = 220
    games_for_average: int = 3
    absent_penalty: int = 10
    vacancy: int = 120
    game_points: Decimal = Decimal(2)
    series_points: Decimal = Decimal(1)
    forfeit_margin: int = 10
    bye_as_forfeit: bool = False

    def __post_init__(self) -> None:
        for name, (what, lowest, highest) in RANGES.items():
            check_range(what, getattr(self, name), lowest, highest)

    def handicap(self, average: int) -> int:
        return max(0, self.percent * (self.base - average) // 100)

    def absent_score(self, average: int) -> int:
        return max(0, average - self.absent_penalty)

    @property
    def points_on_offer(self) -> Decimal:
        return self.games * self.game_points + self.series_points


def read_points(text: str) -> Decimal:
    try:
        points = Decimal(text.strip().replace(",", ".").replace("½", ".5"))
        if 0 <= points <= POINT_LIMIT and points == round(points, 3):
            return plain(abs(points))
    except InvalidOperation:
        pass
    raise InputError(f"Points are a number from 0 to {POINT_LIMIT:,}, such as 2 or 7.5, not {quoted(text)}")


def plain(points: Decimal) -> Decimal:
    """Points as they are written: 8 and 7.5, never 8.0 or 1E+1."""
    return Decimal(int(points)) if points == int(points) else points.normalize()


def counted_points(points: Decimal) -> str:
    return f"{plain(points)} point{'s' * (points != 1)}"
