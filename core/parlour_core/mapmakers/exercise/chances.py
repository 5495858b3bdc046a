"""The laws of chance, which only many seeds can show."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from parlour_core.checking.faults import Fault
from parlour_core.mapmakers.exercise.laws import Broken, PrintedRace, known, redraw_finish
from parlour_core.mapmakers.region import UNKNOWN
from parlour_core.mapmakers.settings import RaceRules, Settings
from parlour_core.text import counted

SHARES = {"A": 0.21, "D": 0.37, "P": 0.42}
WIN = 1 / 3
FALSE_ALARM = 5e-8
"""The most that each of ten tails may hold: five shares, too high or too low. Together, one in two million."""

_BIAS = 0.002
"""rand() % 100 is not quite even where RAND_MAX is 32,767."""


def faults_of_chance(settings: Settings, readings: Sequence[PrintedRace]) -> list[Fault]:
    regions = Counter[str]()
    for reading in readings:
        regions.update(one if one != UNKNOWN else other for one, other in zip(*map("".join, reading.maps), strict=True))
    cells = sum(regions[letter] for letter in SHARES)
    seeds = f"over {counted(len(readings), 'seed')}"
    faults = []
    if any(is_unlikely(regions[letter], cells, cells, share) for letter, share in SHARES.items()):
        found = ", ".join(f"{letter} {regions[letter] / cells:.0%}" for letter in SHARES)
        due = ", ".join(f"{letter} {share:.0%}" for letter, share in SHARES.items())
        faults.append(Fault(Broken.ALLERGENS, f"{seeds} the cells are {found}, but should be {due}"))
    # Only a race that ended as it should has a known number of games.
    finishes = {tuple(sorted(map(known, reading.maps), reverse=True)) for reading in readings}
    if settings.rules is RaceRules.REDRAW and finishes == {redraw_finish(settings)}:
        faults += _unfair_wins(settings, readings)
    return faults


def _unfair_wins(settings: Settings, readings: Sequence[PrintedRace]) -> Iterator[Fault]:
    """A program may print several figures that look like wins. It is enough that one pair of them is fair."""
    runs, games = len(readings), 2 * min(settings.rows * settings.columns - 1, settings.max_rounds)
    shapes = [shape for shape in readings[0].wins if all(shape in reading.wins for reading in readings)]
    totals = [[sum(reading.wins[shape][who] for reading in readings) for who in (0, 1)] for shape in shapes]
    # One more game, after the last cell, is too small a slip for this law to name.
    if totals and all(any(is_unlikely(won, games * runs, (games + 1) * runs, WIN) for won in wins) for wins in totals):
        means = " and ".join(f"{won / runs:.1f}" for won in totals[0])
        detail = f"over {counted(runs, 'seed')} the mapmakers win {means} of their {games} games"
        why = "; are ties counted as wins?" if sum(totals[0]) > 0.8 * games * runs else "."
        read = " and ".join(map(str, readings[0].wins[shapes[0]]))
        source = f"For the first seed, Parlour read {read} as the wins"
        yield Fault(Broken.WINS, f"{detail}, but each should win a third{why} {source}")


def is_unlikely(successes: int, fewest: int, most: int, chance: float) -> bool:
    """Whether a count is too low for the fewest trials or too high for the most, by Chernoff's bound."""
    if successes < fewest * (chance - _BIAS):
        return fewest * _divergence(successes / fewest, chance - _BIAS) > -math.log(FALSE_ALARM)
    if successes > most * (chance + _BIAS):
        return successes > most or most * _divergence(successes / most, chance + _BIAS) > -math.log(FALSE_ALARM)
    return False


def _divergence(share: float, chance: float) -> float:
    return sum(seen * math.log(seen / due) for seen, due in ((share, chance), (1 - share, 1 - chance)) if seen)
