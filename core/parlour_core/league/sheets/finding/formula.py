"""The handicap formula that gives a sheet's handicaps from their averages."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.league.model.numbers import write_percent
from parlour_core.league.model.people import Bowler, Sex
from parlour_core.league.model.rules import HandicapRules, Rounding
from parlour_core.league.results.figures import Exact
from parlour_core.league.results.handicaps import base_of, by_formula

_DEFAULT = HandicapRules()
_THIRDS_AND_EIGHTHS = [Fraction(100 * part, whole) for whole in (3, 6, 8) for part in range(1, whole)]
_PERCENTS = sorted({*map(Fraction, range(1, 121)), *(Fraction(5 * n, 2) for n in range(1, 81)), *_THIRDS_AND_EIGHTHS})
_ROUNDINGS = {Rounding.DOWN: 0.0, Rounding.NEAREST: 0.5}
_WOMAN = Bowler(0, "A woman", sex=Sex.WOMAN)
_VOTERS, _JUDGED, _TIES = 28, 150, 8
_TOLERANCE = 1e-9


class PrintedHandicap(NamedTuple):
    average: Exact
    is_woman: bool
    handicap: int


Samples = Counter[PrintedHandicap]


def gives(rules: HandicapRules, average: Exact, *, is_woman: bool) -> int:
    return by_formula(average, base_of(_WOMAN if is_woman else None, rules), rules).value


def oddness(rules: HandicapRules) -> float:
    """Below 1, so that it only decides between equal fits: the default first, then round figures."""
    odd = 0.0
    for figure, default in ((rules.percent, _DEFAULT.percent), (rules.base, _DEFAULT.base)):
        odd += 0 if figure == default else 0.01 if figure % 10 == 0 else 0.02 if figure % 5 == 0 else 0.08
        odd += abs(float(figure - default)) / 100_000
    extras = (rules.rounding is not _DEFAULT.rounding, rules.negative, rules.most is not None, rules.women_base)
    return odd + sum(0.06 for extra in extras if extra)


def best_formulas(samples: Samples) -> list[HandicapRules]:
    """Those that explain the most, the likeliest first. No two of them give the same for every average."""
    common = samples.most_common()
    fewest, best = samples.total(), [_DEFAULT]
    for proposed in _proposals(samples):
        for rules, missed in _with_limits(proposed, common, fewest):
            if missed < fewest:
                fewest, best = missed, []
            if missed == fewest:
                best.append(rules)
    distinct: dict[tuple[int, ...], HandicapRules] = {}
    for rules in sorted(best, key=oddness)[:_TIES]:
        table = (gives(rules, pins, is_woman=x) for pins in range(60, PERFECT, 3) for x in (False, True))
        distinct.setdefault(tuple(table) if len(best) > 1 else (), rules)
    return list(distinct.values())


def in_words(rules: HandicapRules) -> str:
    if not rules.percent:
        return "scratch"
    base = f"{rules.base} for men and {rules.women_base} for women" if rules.women_base is not None else rules.base
    words = [f"{write_percent(rules.percent)}% of {base}"]
    words.append("rounded down" if rules.rounding is Rounding.DOWN else "rounded to the nearest")
    words += [f"at most {rules.most}"] if rules.most is not None else []
    words += ["negative above the base"] if rules.negative else []
    return ", ".join(words)


def _with_limits(
    rules: HandicapRules, samples: list[tuple[PrintedHandicap, int]], fewest: int
) -> Iterator[tuple[HandicapRules, int]]:
    """A formula with how many it misses, and again with a cap if that helps. Nothing once it is past hope."""
    too_high: Counter[int] = Counter()
    given, others, capped = [], 0, 0
    for sample, count in samples:
        given.append(pins := gives(rules, sample.average, is_woman=sample.is_woman))
        if pins > sample.handicap >= 0:
            too_high[sample.handicap] += count
            capped = max(capped, too_high[sample.handicap])
        if pins != sample.handicap and (others := others + count) - capped > fewest:
            return
    yield rules, others
    for most in sorted(too_high, key=lambda each: (too_high[each], each))[-2:]:
        missed = sum(n for pins, (x, n) in zip(given, samples, strict=True) if min(pins, most) != x.handicap)
        if missed < others:
            yield replace(rules, most=most), missed


def _proposals(samples: Samples) -> Iterator[HandicapRules]:
    """For each percentage, every sample votes for the bases that would give its handicap."""
    yield _DEFAULT
    yield replace(_DEFAULT, percent=Fraction(0))
    men, women = (_voters(samples, is_woman=is_woman) for is_woman in (False, True))
    ballot: list[tuple[int, Fraction, Rounding, int, int | None]] = []
    for percent in _PERCENTS:
        for rounding, half in _ROUNDINGS.items():
            his, hers = (_votes(voters, float(percent) / 100, half) for voters in (men, women))
            both = his + hers if hers else his
            ballot += ((both[base], percent, rounding, base, None) for base in _winners(both))
            for base, women_base in ((x, y) for x in _winners(his) for y in _winners(hers) if x != y):
                ballot.append((his[base] + hers[women_base], percent, rounding, base, women_base))
    most = max((votes for votes, *_ in ballot), default=0)
    leading = [each for each in ballot if each[0] >= most - 2]
    leading.sort(key=lambda x: (-x[0], x[4] is not None, x[1] % 5 != 0, x[3] % 5 != 0, abs(x[3] - _DEFAULT.base)))
    negatives = (False, True) if any(sample.handicap < 0 for sample in samples) else (False,)
    for _, percent, rounding, base, second in leading[:_JUDGED]:
        for negative in negatives:
            yield HandicapRules(percent, base, second, negative=negative, rounding=rounding)
    # Where one sex has no handicaps but zeros, it has no voters, and its base is merely low.
    for _, percent, rounding, base, _ in leading[:_TIES] if bool(men) != bool(women) else ():
        lowest = min((x.average for x in samples if x.is_woman != bool(women)), default=None)
        if lowest is not None and (low := int(lowest) // 10 * 10) < base:
            bases = (low, base) if women else (base, low)
            yield HandicapRules(percent, *bases, negative=negatives[-1], rounding=rounding)


def _voters(samples: Samples, *, is_woman: bool) -> list[tuple[float, int]]:
    """One average for each handicap, so that all those at a cap have one vote, spread over the whole range."""
    averages: dict[int, float] = {}
    for sample, _ in samples.most_common():
        if sample.handicap and sample.is_woman == is_woman:
            averages.setdefault(sample.handicap, float(sample.average))
    voters = sorted((average, handicap) for handicap, average in averages.items())
    return voters[:: math.ceil(len(voters) / _VOTERS) or 1]


def _votes(voters: list[tuple[float, int]], share: float, half: float) -> Counter[int]:
    bases: list[int] = []
    for average, handicap in voters:
        # Dropping the fraction takes a negative handicap up.
        lowest = handicap - half if half or handicap > 0 else handicap - 1 + 1e-6
        first = math.ceil(average + lowest / share - _TOLERANCE)
        bases += range(max(first, 0), min(math.ceil(average + (lowest + 1) / share - _TOLERANCE), PERFECT + 1))
    return Counter(bases)


def _winners(votes: Counter[int]) -> list[int]:
    most = max(votes.values(), default=0)
    winners = [base for base, count in votes.items() if count == most]
    return sorted(winners, key=lambda base: (base % 10 != 0, base % 5 != 0))[:4]
