"""Words and figures that several reports share."""

import datetime
import math
from decimal import Decimal
from fractions import Fraction

from parlour_core.league.model.league import League
from parlour_core.league.model.score import Mark
from parlour_core.league.results.figures import LineResult
from parlour_core.report import Value

_PART_NAMES = {2: ("First half", "Second half"), 3: ("First third", "Second third", "Last third")}


def after_week(week: int) -> str:
    return f"after week {week}" if week else "before week 1"


def part_name(league: League, part: int) -> str:
    """`part` is an index of `League.parts`."""
    names = _PART_NAMES.get(len(league.parts))
    return names[part] if names else f"Part {part + 1}"


def long_date(date: datetime.date | None) -> str:
    return f"{date:%A} {date.day} {date:%B %Y}" if date else ""


def decimals(exact: Fraction, places: int) -> Decimal:
    """Cut short, as averages are."""
    return Decimal(math.trunc(exact * 10**places)).scaleb(-places)


def game_cell(line: LineResult, game: int) -> Value:
    """As it would be typed: 173, or with its letter, as a135."""
    score, counted = line.line.score(game), line.games[game] if game < len(line.games) else None
    pins = counted.scratch if counted else score and score.pins
    if score is None or pins is None:
        return None
    return pins if score.mark is Mark.BOWLED else f"{score.mark}{pins}"
