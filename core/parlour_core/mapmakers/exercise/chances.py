"""The laws of chance, which only many seeds can show."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from parlour_core.checking.faults import Fault
from parlour_core.mapmakers.exercise.laws import (
    BrokenLaw,
    PrintedRace,
    broken_law_fault,
    count_known_cells,
    final_cell_counts_under_redraw,
)
from parlour_core.mapmakers.region import UNKNOWN
from parlour_core.mapmakers.settings import RaceRules, Settings
from parlour_core.text import counted

SHARES = {"A": 0.21, "D": 0.37, "P": 0.42}
WIN = 1 / 3
FALSE_ALARM = 5e-8
"""The most that each of the laws' fifteen tails may hold. Together, three in four million."""

_BIAS = 0.002
"""rand() % 100 is not quite even where RAND_MAX is 32,767."""
_SLACK = 0.03
"""rand()'s low bits are not quite independent, and a round more or fewer is too small a mistake to name."""
_LONGEST_SUM = 2_000_000
"""The most cells times rounds for which the chance of finishing is worked out."""
_CLOSE_FINISH = 0.75
"""More than the chance that a race which is won ends with the loser one cell short, on ten cells or more."""


def statistical_faults(settings: Settings, readings: Sequence[PrintedRace]) -> list[Fault]:
    """The faults that only the statistics of many races show.

    `readings` must be of races that are independent of each other.
    """
    if not readings:
        return []
    faults = [*_faults_in_allergen_shares(readings), *_faults_in_exploring(settings, readings)]
    # Exploring wrongly changes when a race ends, and only a race that ends rightly has a known number of games.
    if all(fault.cause is not BrokenLaw.EXPLORING for fault in faults) and settings.rules is RaceRules.RACE:
        faults += islice(_faults_in_race_endings(settings, readings), 1)
    games = [_possible_game_counts(settings, reading) for reading in readings]
    if all(fault.cause is not BrokenLaw.FINISH for fault in faults) and all(games):
        faults += _faults_in_win_shares(readings, sum(each[0] for each in games), sum(each[-1] for each in games))
    return faults


def _over_seeds_phrase(readings: Sequence[PrintedRace]) -> str:
    return f"over {counted(len(readings), 'seed')}"


def _faults_in_allergen_shares(readings: Sequence[PrintedRace]) -> Iterator[Fault]:
    regions = Counter[str]()
    for reading in readings:
        regions.update(one if one != UNKNOWN else other for one, other in zip(*map("".join, reading.maps), strict=True))
    cells = sum(regions[letter] for letter in SHARES)
    if any(is_unlikely(regions[letter], cells, cells, share) for letter, share in SHARES.items()):
        found = ", ".join(f"{letter} {regions[letter] / cells:.0%}" for letter in SHARES)
        due = ", ".join(f"{letter} {share:.0%}" for letter, share in SHARES.items())
        yield broken_law_fault(
            BrokenLaw.ALLERGENS, f"{_over_seeds_phrase(readings)} the cells are {found}, but should be {due}"
        )


def _faults_in_exploring(settings: Settings, readings: Sequence[PrintedRace]) -> Iterator[Fault]:
    """A fault if some cell is hardly ever explored.

    Every cell is as likely as any other to be left unknown. Only one that nearly always is gets named.
    """
    left = Counter[int]()
    for reading in readings:
        cells = zip(*map("".join, reading.maps), strict=True)
        left.update(cell for cell, letters in enumerate(cells) if UNKNOWN in letters)
    runs, size = len(readings), settings.rows * settings.columns
    for cell, times in left.most_common(1):
        if times > 0.9 * runs and _is_improbably_high(times, runs, left.total() / (size * runs), FALSE_ALARM / size):
            row, column = divmod(cell, settings.columns)
            detail = f"row {row + 1}, column {column + 1} is left unknown on {times} of {counted(runs, 'seed')}"
            yield broken_law_fault(
                BrokenLaw.EXPLORING, f"{detail}; each cell to explore must be drawn at random from the whole map"
            )


def _faults_in_race_endings(settings: Settings, readings: Sequence[PrintedRace]) -> Iterator[Fault]:
    """Faults if the races end too early or too late. Under the race rules, a turn is one draw of a cell."""
    cells, rounds, runs = settings.rows * settings.columns, settings.max_rounds, len(readings)
    counts = [sorted(map(count_known_cells, reading.maps)) for reading in readings]
    unfinished = [pair for pair in counts if pair[1] < cells]
    limit = f"{counted(rounds, 'round')} of a turn each"
    # Cells that are left unknown are negatively associated, so Chernoff's bound holds for their count.
    unknown = sum(2 * cells - sum(pair) for pair in unfinished)
    if _is_improbably_high(unknown, 2 * cells * runs, (1 - 1 / cells) ** rounds + _SLACK / 10):
        mean = sum(map(sum, unfinished)) / (2 * len(unfinished))
        detail = f"the race ends with no map whole, and {mean:.0f} cells known in each on average"
        yield broken_law_fault(
            BrokenLaw.FINISH, f"{detail}; it must go on until a map is whole, or for {limit}", "early"
        )
    close = counts.count([cells - 1, cells])
    if cells >= 10 and _is_improbably_high(close, runs, _CLOSE_FINISH):
        detail = f"{close} of {counted(runs, 'race')} end with one map whole and the other just one cell short"
        why = "under the race rules a visited cell finds nothing, and is not drawn again"
        yield broken_law_fault(BrokenLaw.FINISH, f"{detail}; {why}", "close")
    if cells * rounds <= _LONGEST_SUM:
        chance = (1 - chance_of_finding_every_cell(cells, rounds)) ** 2
        detail = f"{_over_seeds_phrase(readings)} nobody finishes in {len(unfinished) / runs:.0%} of the races"
        detail += f", but with {limit} that should be {chance:.0%}"
        if _is_improbably_high(len(unfinished), runs, chance + _SLACK):
            yield broken_law_fault(BrokenLaw.FINISH, f"{detail}; does the race end too soon?", "early")
        if _is_improbably_high(runs - len(unfinished), runs, 1 - chance + _SLACK):
            yield broken_law_fault(BrokenLaw.FINISH, f"{detail}; does the race end after the last round?", "late")


def chance_of_finding_every_cell(cells: int, draws: int) -> float:
    """The chance that so many draws of a cell find every one."""
    chances = [1.0] + [0.0] * cells
    for _ in range(draws):
        for found in range(cells, 0, -1):
            chances[found] = (chances[found] * found + chances[found - 1] * (cells - found + 1)) / cells
        chances[0] = 0
    return chances[cells]


def _possible_game_counts(settings: Settings, reading: PrintedRace) -> range:
    """How many games a race may have had; none if it did not end as it should.

    One more game, after the last cell, is too small a mistake for the law of wins to name.
    """
    cells, most = settings.rows * settings.columns, 2 * settings.max_rounds
    counts = tuple(sorted(map(count_known_cells, reading.maps), reverse=True))
    if settings.rules is RaceRules.REDRAW:
        games = min(2 * (cells - 1), most)
        return range(games, games + 2) if counts == final_cell_counts_under_redraw(settings) else range(0)
    return range(min(2 * (cells - 1), most) if counts[0] == cells else most, most + 2)


def _faults_in_win_shares(readings: Sequence[PrintedRace], fewest: int, most: int) -> Iterator[Fault]:
    """A fault if the wins are too uneven to be chance.

    A program may print several figures that look like wins. It is enough that one pair of them is fair.
    """
    runs = len(readings)
    shapes = [shape for shape in readings[0].wins if all(shape in reading.wins for reading in readings)]
    totals = [[sum(reading.wins[shape][who] for reading in readings) for who in (0, 1)] for shape in shapes]
    if totals and all(any(is_unlikely(won, fewest, most, WIN) for won in wins) for wins in totals):
        means = " and ".join(f"{won / runs:.1f}" for won in totals[0])
        games = f"{fewest // runs}" if most - fewest <= runs else f"{fewest // runs} to {most // runs - 1}"
        detail = f"{_over_seeds_phrase(readings)} the mapmakers win {means} of their {games} games"
        why = "; are ties counted as wins?" if sum(totals[0]) > 0.8 * fewest else "."
        read = " and ".join(map(str, readings[0].wins[shapes[0]]))
        source = f"For the first seed, Parlour read {read} as the wins"
        yield broken_law_fault(BrokenLaw.WINS, f"{detail}, but each should win a third{why} {source}")


def is_unlikely(successes: int, fewest: int, most: int, chance: float) -> bool:
    """Whether a count is too low for the fewest trials or too high for the most."""
    is_too_low = _is_improbably_high(fewest - successes, fewest, 1 - chance + _BIAS)
    return is_too_low or _is_improbably_high(successes, most, chance + _BIAS)


def _is_improbably_high(successes: int, trials: int, chance: float, false_alarm: float = FALSE_ALARM) -> bool:
    """Whether a count of successes is too high to be chance, by Chernoff's bound."""
    if successes <= trials * chance:
        return False
    return successes > trials or trials * _relative_entropy(successes / trials, chance) > -math.log(false_alarm)


def _relative_entropy(share: float, chance: float) -> float:
    return sum(seen * math.log(seen / due) for seen, due in ((share, chance), (1 - share, 1 - chance)) if seen)
