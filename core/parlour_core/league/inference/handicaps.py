"""The handicap formula and the rules of averages that, together, give the figures of some nights."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from parlour_core.league.inference.formula import Pair, find_handicap_formula, handicap_given_by
from parlour_core.league.inference.found import Found
from parlour_core.league.model.calendar import Night
from parlour_core.league.model.people import Bowler, Sex
from parlour_core.league.model.rulebook.rules import AverageRules, HandicapRules, LeagueRules, Rounding
from parlour_core.league.results.scoring.averages import average_of
from parlour_core.league.results.scoring.figures import Average, Exact
from parlour_core.league.results.scoring.history import History

ALL_SEASON = 999
_LONGEST_HOLD = 60
_NIGHTS_SAMPLED = 600


class NightSample(NamedTuple):
    """A bowler's night, with the figures that were printed for it."""

    bowler: Bowler
    history: History
    night: Night
    average: Exact | None
    handicap: int | None
    has_history: bool = True
    """False where earlier games are missing, so that no rule could give the average."""

    @property
    def games_before(self) -> int:
        return self.history.games(self.history.before(self.night))

    def average_by(self, rules: LeagueRules) -> Average:
        history = self.history
        return average_of(self.bowler, rules, [], history, history.before(self.night), history.through(self.night))


def average_agrees(stated: Exact, average: Average) -> bool:
    return stated == average.value if stated.denominator == 1 else average.value - 1 < stated < average.value + 1


def find_handicap_rules(
    samples: Sequence[NightSample], rules: LeagueRules
) -> tuple[Found[HandicapRules], Found[AverageRules]]:
    """The rules for averages and handicaps that fit.

    Each is tried on the printed averages where there are any, so that one is found though the other is not.
    """
    telling = [x for x in samples if x.has_history or x.average] or list(samples)
    bowlers = list(dict.fromkeys(sample.bowler.id for sample in telling))
    chosen = set(bowlers[:: len(telling) // _NIGHTS_SAMPLED + 1])
    some = [sample for sample in telling if sample.bowler.id in chosen]
    best, fewest = rules, _count_misses(some, rules)
    for start in _starting_rules(some, rules) if fewest else ():
        tried = _with_best_entering_games(some, start)
        tried = _with_best_entering_games(
            some, replace(tried, handicap=find_handicap_formula(_count_average_handicap_pairs(some, tried)).rule)
        )
        # One figure is no reason for a rare rounding.
        if (misses := _count_misses(some, tried) + (tried.average.rounding is not rules.average.rounding)) < fewest:
            best, fewest = tried, misses
        if 30 * fewest <= len(some):
            break
    formula = find_handicap_formula(_count_average_handicap_pairs(telling, best))
    return formula, _find_entering_games_rule(
        [x for x in telling if x.has_history], replace(best, handicap=formula.rule)
    )


def _starting_rules(samples: Sequence[NightSample], rules: LeagueRules) -> Iterator[LeagueRules]:
    """Formulas from the nights whose averages depend least on the rules."""
    firsts = {sample.bowler.id: sample for sample in reversed(samples)}
    lasts = {sample.bowler.id: sample for sample in samples}
    is_printed = 2 * sum(bool(sample.average) for sample in samples) > len(samples)
    for rounding in Rounding:
        own = rules.changed("average", rounding=rounding)
        for part in [samples] if is_printed else [list(firsts.values()), list(lasts.values()), samples]:
            yield replace(own, handicap=find_handicap_formula(_count_average_handicap_pairs(part, own)).rule)


def _average_and_handicap(sample: NightSample, rules: LeagueRules) -> tuple[Pair, bool]:
    """The handicap with the average that it came from, and whether the rules give that average."""
    average = sample.average_by(rules)
    is_given = sample.average is None or average_agrees(sample.average, average)
    exact = average.exact if is_given else sample.average or 0
    return Pair(exact, sample.bowler.sex is Sex.WOMAN, sample.handicap or 0), is_given


def _count_average_handicap_pairs(samples: Sequence[NightSample], rules: LeagueRules) -> Counter[Pair]:
    return Counter(_average_and_handicap(sample, rules)[0] for sample in samples if sample.handicap is not None)


def _count_misses(samples: Sequence[NightSample], rules: LeagueRules) -> int:
    """How many figures the rules do not give.

    A night counts once for a wrong average, and once for a wrong handicap.
    """
    misses = 0
    for sample in samples:
        pair, is_given = _average_and_handicap(sample, rules)
        misses += sample.has_history and not is_given
        if sample.handicap is not None:
            misses += handicap_given_by(rules.handicap, pair.average, is_woman=pair.is_woman) != sample.handicap
    return misses


def _misses_by_entering_games(samples: Sequence[NightSample], rules: LeagueRules) -> dict[int, int]:
    """The misses for each number of games that an entering average may hold for, the likeliest first."""
    held, free = (rules.changed("average", entering_games=games) for games in (ALL_SEASON, 1))
    gains: Counter[int] = Counter()
    for sample in (x for x in samples if x.bowler.entering is not None):
        gains[sample.games_before] += _count_misses([sample], free) - _count_misses([sample], held)
    usual = AverageRules.entering_games
    holds = sorted(range(1, _LONGEST_HOLD + 1), key=lambda games: (games != usual, games % rules.games != 0, games))
    return {hold: -sum(gain for games, gain in gains.items() if games < hold) for hold in (*holds, ALL_SEASON)}


def _with_best_entering_games(samples: Sequence[NightSample], rules: LeagueRules) -> LeagueRules:
    misses = _misses_by_entering_games(samples, rules)
    return rules.changed("average", entering_games=min(misses, key=misses.__getitem__))


def _find_entering_games_rule(samples: Sequence[NightSample], rules: LeagueRules) -> Found[AverageRules]:
    misses = _misses_by_entering_games(samples[: 5 * _NIGHTS_SAMPLED], rules)
    hold = min(misses, key=misses.__getitem__)
    rules = rules.changed("average", entering_games=hold)
    others = sorted(games for games in misses if misses[games] == misses[hold] and games != hold)
    rivals = tuple(replace(rules.average, entering_games=games) for games in others)
    return Found(rules.average, sum(not _count_misses([sample], rules) for sample in samples), len(samples), rivals)
