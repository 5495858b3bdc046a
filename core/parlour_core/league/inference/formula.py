"""The handicap formula that gives some handicaps from their averages."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.league.inference.found import Found
from parlour_core.league.model.rulebook.rules import HandicapRules, Rounding
from parlour_core.league.results.scoring.figures import Exact
from parlour_core.league.results.scoring.handicaps import handicap_by_formula

_DEFAULT = HandicapRules()
SCRATCH = replace(_DEFAULT, percent=Fraction(0))
_THIRDS_AND_EIGHTHS = [Fraction(100 * part, whole) for whole in (3, 6, 8) for part in range(1, whole)]
_PERCENTS = sorted({*map(Fraction, range(1, 121)), *(Fraction(5 * n, 2) for n in range(1, 81)), *_THIRDS_AND_EIGHTHS})
_ROUNDINGS = {Rounding.DOWN: 0.0, Rounding.NEAREST: 0.5}
_VOTERS, _JUDGED, _TIES = 28, 150, 8
_TOLERANCE = 1e-9


class Pair(NamedTuple):
    """An average and its handicap."""

    average: Exact
    is_woman: bool
    handicap: int


def handicap_given_by(rules: HandicapRules, average: Exact, *, is_woman: bool = False) -> int:
    base = rules.women_base if is_woman and rules.women_base is not None else rules.base
    return handicap_by_formula(average, base, rules).value


def find_handicap_formula(pairs: Counter[Pair]) -> Found[HandicapRules]:
    """The formula that explains the most. Among equals it is the default, and then the roundest."""
    common = pairs.most_common()
    fewest, best = pairs.total(), [_DEFAULT]
    for proposed in _candidate_formulas(pairs):
        for rules, missed in _misses_with_and_without_cap(proposed, common, fewest):
            if missed < fewest:
                fewest, best = missed, []
            if missed == fewest:
                best.append(rules)
    return _likeliest_formula(best, pairs.total() - fewest, pairs.total())


def likeliest_team_handicap_formula(teams: Sequence[tuple[Sequence[Exact], int]]) -> Found[HandicapRules]:
    """The formula that gives each team's averages the sum of its handicaps. Only round formulas are tried."""
    formulas = [HandicapRules(percent=Fraction(x), base=y) for x in range(50, 101, 5) for y in range(180, 251, 5)]
    hits = {
        x: sum(sum(handicap_given_by(x, each) for each in averages) == total for averages, total in teams)
        for x in formulas
    }
    most = max(hits.values())
    return _likeliest_formula([rules for rules in formulas if hits[rules] == most], most, len(teams))


def _likeliest_formula(formulas: list[HandicapRules], explained: int, samples: int) -> Found[HandicapRules]:
    distinct: dict[tuple[int, ...], HandicapRules] = {}
    for rules in sorted(formulas, key=_rarity)[:_TIES]:
        table = (handicap_given_by(rules, pins, is_woman=x) for pins in range(60, PERFECT, 3) for x in (False, True))
        distinct.setdefault(tuple(table) if len(formulas) > 1 else (), rules)
    first, *rivals = distinct.values()
    others = [
        x
        for x in rivals
        if (x.percent, x.base) != (first.percent, first.base) and _count_rare_settings(x) <= _count_rare_settings(first)
    ]
    # Where every handicap is 0 the league is scratch, though a low enough base would do too.
    is_open = bool(first.percent) and any(
        _uses_multiples_of_five(each) or not _uses_multiples_of_five(first) for each in others
    )
    return Found(first, explained, samples, tuple(rivals) if first.percent else (), is_open)


def _uses_multiples_of_five(rules: HandicapRules) -> bool:
    return rules.percent % 5 == rules.base % 5 == (rules.women_base or 0) % 5 == 0


def _count_rare_settings(rules: HandicapRules) -> int:
    """How many rare settings it has."""
    return sum(
        (rules.rounding is not _DEFAULT.rounding, rules.negative, rules.most is not None, bool(rules.women_base))
    )


def _rarity(rules: HandicapRules) -> float:
    """How unusual a formula is, which decides between equal fits."""
    if not rules.percent:
        return -1
    rarity = 0.0
    for figure, default in ((rules.percent, _DEFAULT.percent), (rules.base, _DEFAULT.base)):
        rarity += 0 if figure == default else 1 if figure % 10 == 0 else 2 if figure % 5 == 0 else 8
        rarity += abs(float(figure - default)) / 1000
    return rarity + 6 * _count_rare_settings(rules)


def _misses_with_and_without_cap(
    rules: HandicapRules, pairs: list[tuple[Pair, int]], fewest: int
) -> Iterator[tuple[HandicapRules, int]]:
    """A formula with how many it misses, and again with a cap if that helps. Nothing once it is past hope."""
    too_high: Counter[int] = Counter()
    given, others, capped = [], 0, 0
    for pair, count in pairs:
        given.append(pins := handicap_given_by(rules, pair.average, is_woman=pair.is_woman))
        if pins > pair.handicap > 0:
            too_high[pair.handicap] += count
            capped = max(capped, too_high[pair.handicap])
        if pins != pair.handicap and (others := others + count) - capped > fewest:
            return
    yield rules, others
    for most in sorted(too_high, key=lambda each: (too_high[each], each))[-2:]:
        missed = sum(n for pins, (x, n) in zip(given, pairs, strict=True) if min(pins, most) != x.handicap)
        if missed < others:
            yield replace(rules, most=most), missed


def _candidate_formulas(pairs: Counter[Pair]) -> Iterator[HandicapRules]:
    """The formulas worth trying. For each percentage, every pair votes for the bases that would give its handicap."""
    yield from (_DEFAULT, SCRATCH)
    men, women = (_sample_averages_and_handicaps(pairs, is_woman=is_woman) for is_woman in (False, True))
    ballot: list[tuple[int, Fraction, Rounding, int, int | None]] = []
    for percent in _PERCENTS:
        for rounding, half in _ROUNDINGS.items():
            his, hers = (_votes_for_bases(voters, float(percent) / 100, half) for voters in (men, women))
            both = his + hers if hers else his
            ballot += ((both[base], percent, rounding, base, None) for base in _most_voted_bases(both))
            for base, women_base in ((x, y) for x in _most_voted_bases(his) for y in _most_voted_bases(hers) if x != y):
                ballot.append((his[base] + hers[women_base], percent, rounding, base, women_base))
    most = max((votes for votes, *_ in ballot), default=0)
    leading = [each for each in ballot if each[0] >= most - 2]
    leading.sort(key=lambda x: (-x[0], x[4] is not None, x[1] % 5 != 0, x[3] % 5 != 0, abs(x[3] - _DEFAULT.base)))
    negatives = (False, True) if any(pair.handicap < 0 for pair in pairs) else (False,)
    for at, (_, percent, rounding, base, second) in enumerate(leading[:_JUDGED]):
        rules = HandicapRules(percent=percent, base=base, women_base=second, rounding=rounding)
        yield from (replace(rules, negative=negative) for negative in negatives)
        # Where one sex has no handicaps but zeros, it has no voters, and its base is merely low.
        others = [x.average for x in pairs if x.is_woman != bool(women)] if at < _TIES and not (men and women) else []
        if others and (low := int(min(others)) // 10 * 10) < base:
            yield replace(rules, base=low, women_base=base) if women else replace(rules, women_base=low)


def _sample_averages_and_handicaps(pairs: Counter[Pair], *, is_woman: bool) -> list[tuple[float, int]]:
    """One average for each handicap, so that all those at a cap have one vote, spread over the whole range."""
    averages = {x.handicap: float(x.average) for x, _ in reversed(pairs.most_common()) if x.is_woman == is_woman}
    voters = sorted((average, handicap) for handicap, average in averages.items() if handicap)
    return voters[:: math.ceil(len(voters) / _VOTERS) or 1]


def _votes_for_bases(voters: list[tuple[float, int]], share: float, half: float) -> Counter[int]:
    bases: list[int] = []
    for average, handicap in voters:
        # Dropping the fraction takes a negative handicap up.
        lowest = handicap - half if half or handicap > 0 else handicap - 1 + 1e-6
        first = math.ceil(average + lowest / share - _TOLERANCE)
        bases += range(max(first, 0), min(math.ceil(average + (lowest + 1) / share - _TOLERANCE), PERFECT + 1))
    return Counter(bases)


def _most_voted_bases(votes: Counter[int]) -> list[int]:
    most = max(votes.values(), default=0)
    winners = [base for base, count in votes.items() if count == most]
    return sorted(winners, key=lambda base: (base % 10 != 0, base % 5 != 0))[:4]
