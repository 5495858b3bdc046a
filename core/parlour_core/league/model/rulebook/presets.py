"""The point systems and handicaps that most leagues use, by name."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from parlour_core.errors import InputError
from parlour_core.league.model.rulebook.rules import LeagueRules, PointRules

Preset = Callable[[LeagueRules], LeagueRules]

_MATCH_PLAY_POINTS = 30


def _points_preset(game: int, series: int, bowler: int = 0, pins_per_point: int | None = None) -> Preset:
    points = PointRules(
        game=Decimal(game),
        series=Decimal(series),
        bowler_game=Decimal(bowler),
        bowler_series=Decimal(bowler),
        pins_per_point=pins_per_point,
    )
    return lambda rules: replace(rules, points=points)


def _match_play_rules(rules: LeagueRules) -> LeagueRules:
    """A point for each bowler's game and series. The teams share the rest, with most for the series."""
    contests = rules.games + 1
    left = _MATCH_PLAY_POINTS - rules.team_size * contests
    if (game := (left - 2) // contests) < 1:
        raise InputError(f"These teams and games need more than {_MATCH_PLAY_POINTS} points; choose another system")
    return _points_preset(game, left - rules.games * game, bowler=1)(rules)


def _singles_rules(rules: LeagueRules) -> LeagueRules:
    return _points_preset(1, 1)(replace(rules, team_size=1, legal_lineup=None))


def _handicap_preset(percent: int, base: int) -> Preset:
    return lambda rules: rules.changed("handicap", percent=Fraction(percent), base=base)


SCRATCH = "Scratch: no handicap"
SINGLES = "Singles: one bowler a side, 4 points"

POINT_SYSTEMS: dict[str, Preset] = {
    "4 points: 1 a game, 1 for the series": _points_preset(1, 1),
    "7 points: 2 a game, 1 for the series": _points_preset(2, 1),
    "8 points: 2 a game, 2 for the series": _points_preset(2, 2),
    "30-point match play: bowler against bowler too": _match_play_rules,
    "Petersen: 1 a game, and 1 for each 50 pins": _points_preset(1, 0, pins_per_point=50),
    SINGLES: _singles_rules,
}

HANDICAPS: dict[str, Preset] = {
    SCRATCH: _handicap_preset(0, 220),
    **{
        f"{percent}% of {base}": _handicap_preset(percent, base)
        for percent in (80, 90, 100)
        for base in (200, 210, 220, 230)
    },
}
