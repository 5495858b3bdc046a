"""The search for the rules of averages and handicaps that explain most of a sheet's figures."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from parlour_core.league.model.rules import Early, HandicapRules, LeagueRules, Rounding
from parlour_core.league.sheets.finding.evidence import Evidence, Stated, Trial
from parlour_core.league.sheets.finding.formula import Samples, best_formulas, in_words, oddness
from parlour_core.text import listed

_SAMPLE_NIGHTS, _PROBES, _FINALISTS, _ROUNDS = 400, 16, 6, 4
_WHOLE_SEASON = slice(None)
ALL_SEASON = 999

_RARE = {
    "last_games": [*range(3, 37), *range(39, 91, 3), 40, 50],
    "lowest_game": list(range(50, 181, 5)),
    "drop_limit": list(range(31)),
    "new_average": list(range(80, 221)),
}


class Found(NamedTuple):
    rules: LeagueRules
    doubts: list[str]
    """Other rules that fit as well."""


def find_handicap_rules(evidence: Evidence, rules: LeagueRules) -> Found | None:
    """None if nothing explains more than chance would.

    A large league is searched on some of its bowlers. Those whom the result does not explain join them for another go.
    """
    search = _Search(evidence, rules)
    best = min(map(search.improved, search.starts()), key=search.cost)
    for _ in range(_ROUNDS):
        trial = Trial(evidence, best)
        misfits = [x for x in evidence.nights if x not in search.bowlers and trial.missed(x)]
        if not misfits:
            break
        search.bowlers += misfits[:: len(misfits) // 6 + 1]
        if (better := search.improved(best)) == best:
            break
        best = better
    samples = _samples(Trial(evidence, best), evidence.nights)
    explains = Trial(evidence, best).explains
    telling = +Counter({x: n for x, n in samples.items() if x.handicap}) or samples
    explained = sum(count for sample, count in telling.items() if explains(sample))
    if 2 * explained < telling.total() and (explained < 20 or 4 * explained < telling.total()):
        return None
    formulas = search.formulas(samples)
    if _misses(formulas[0], samples, evidence, best) <= _misses(best.handicap, samples, evidence, best):
        best = replace(best, handicap=formulas[0])
    doubts = [f"The figures cannot tell this from {in_words(other)}." for other in formulas[1:3]]
    return Found(best, [*(doubts if best.handicap == formulas[0] else []), *_doubts_of_entering(evidence, best)])


def _samples(trial: Trial, bowlers: Iterable[int]) -> Samples:
    evidence = trial.evidence
    seasons = (evidence.samples(trial.version(x), trial.rules, evidence.nights[x]) for x in bowlers)
    return Counter(sample for season in seasons for _, sample, _ in season)


def _misses(formula: HandicapRules, samples: Samples, evidence: Evidence, rules: LeagueRules) -> int:
    trial = Trial(evidence, replace(rules, handicap=formula))
    return sum(count for sample, count in samples.items() if not trial.explains(sample))


class _Search:
    def __init__(self, evidence: Evidence, default: LeagueRules) -> None:
        self.evidence, self.default = evidence, default
        step = sum(map(len, evidence.nights.values())) // _SAMPLE_NIGHTS + 1
        by_handicap = sorted(evidence.nights, key=lambda bowler: evidence.nights[bowler][0].entry.handicap or 0)
        self.bowlers = list(dict.fromkeys([*by_handicap[::step], by_handicap[-1]]))
        self._fewest = 0
        """The fewest figures that any rules have missed so far."""
        self._formulas: dict[object, list[HandicapRules]] = {}

    def formulas(self, samples: Samples) -> list[HandicapRules]:
        if (key := frozenset(samples.items())) not in self._formulas:
            self._formulas[key] = best_formulas(samples)
        return self._formulas[key]

    def starts(self) -> Iterator[LeagueRules]:
        """Formulas from the nights whose averages depend least on the rules. More only while the fit is poor."""
        evidence, tried = self.evidence, set()
        nights = sum(len(evidence.nights[bowler]) for bowler in self.bowlers)
        self._fewest = nights
        parts = [_WHOLE_SEASON] if evidence.has_averages else [slice(-2, None), slice(1), _WHOLE_SEASON, slice(1, 2)]
        for rounding in Rounding:
            rules = self.default.changed("average", rounding=rounding)
            for part in parts:
                bowlers = self.bowlers if part == _WHOLE_SEASON else evidence.nights
                own = (evidence.samples(evidence.versions[x][0], rules, evidence.nights[x][part]) for x in bowlers)
                samples = Counter(sample for each in own for _, sample, _ in each)
                start = replace(rules, handicap=self.formulas(samples)[0])
                if start not in tried:
                    tried.add(start)
                    yield start
                if self._fewest == 0 or (nights > 100 and self._fewest <= nights / 30):
                    return

    def improved(self, rules: LeagueRules) -> LeagueRules:
        """Change one setting at a time, for as long as that helps."""
        cost = self.cost(rules)
        while True:
            before, missed = rules, self._missed(rules)
            for candidates in (self._holds, self._roundings, self._formula, self._rare):
                for candidate in candidates(rules, missed) if missed or candidates == self._holds else ():
                    if (own := self.cost(candidate, cost)) < cost:
                        rules, cost = candidate, own
                if rules is not before:
                    break
            if rules is before:
                self._fewest = min(self._fewest, len(missed))
                return rules

    def cost(self, rules: LeagueRules, limit: float = float("inf")) -> float:
        """The figures missed, and something for each setting that is not the default, so that a slip is no rule."""
        own, default = rules.average, self.default.average
        rare = sum(getattr(own, key) is not None for key in _RARE)
        cost, weight = oddness(rules.handicap) + 1.2 * rare, 1 + 0.15 * rare
        for games, usual in ((own.entering_games, default.entering_games), (own.new_games, default.new_games)):
            if games != usual:
                cost += (0.1 if games % rules.games == 0 else 0.15) + games / 100_000
                weight += 0.02
        cost += 0.1 * sum((own.rounding is not default.rounding, own.early is not default.early))
        trial = Trial(self.evidence, rules)
        for bowler in self.bowlers:
            if (cost := cost + weight * len(trial.missed(bowler))) >= limit:
                break
        return cost

    def _missed(self, rules: LeagueRules) -> list[Stated]:
        trial = Trial(self.evidence, rules)
        return [night for bowler in self.bowlers for night in trial.missed(bowler)]

    def _holds(self, rules: LeagueRules, missed: list[Stated]) -> Iterator[LeagueRules]:
        """How long an entering average holds, and how long a bowler is new."""
        games = rules.games
        for key in ("entering_games", "new_games"):
            now = getattr(rules.average, key)
            counts = {3, -(-now // games) * games}
            for night in missed:
                history = self.evidence.averages.history(night.line.bowler or 0, rules.average)
                has_entering = self.evidence.versions[night.line.bowler or 0][-1].entering is not None
                if has_entering == (key == "entering_games") or len(self.evidence.versions[night.line.bowler or 0]) > 1:
                    bowled = history.games(history.before(night.night))
                    counts |= {bowled, bowled + 1, (bowled // games + 1) * games} if bowled <= 60 else {ALL_SEASON}
            for count in sorted(counts - {0, now}, key=lambda each: (each % games != 0, each)):
                if count <= ALL_SEASON:
                    yield rules.changed("average", **{key: count})

    def _roundings(self, rules: LeagueRules, missed: list[Stated]) -> Iterator[LeagueRules]:
        for rounding in Rounding:
            for formula in (Rounding.DOWN, Rounding.NEAREST):
                yield rules.changed("average", rounding=rounding).changed("handicap", rounding=formula)
        yield from (rules.changed("average", early=early) for early in Early)

    def _formula(self, rules: LeagueRules, missed: list[Stated]) -> Iterator[LeagueRules]:
        yield replace(rules, handicap=self.formulas(_samples(Trial(self.evidence, rules), self.bowlers))[0])

    def _rare(self, rules: LeagueRules, missed: list[Stated]) -> Iterator[LeagueRules]:
        """Each value is tried first on a few of the missed nights, and only the most promising on all."""
        probes = missed[:: len(missed) // _PROBES + 1]
        versions = {night.line.bowler: self.evidence.versions[night.line.bowler or 0] for night in probes}

        def still_missed(candidate: LeagueRules, nights: list[Stated]) -> int:
            own = Trial(self.evidence, candidate)
            return sum(min(len(own.missed_by(each, [x])) for each in versions[x.line.bowler]) for x in nights)

        for key, values in _RARE.items():
            if getattr(rules.average, key) is not None:
                yield rules.changed("average", **{key: None})
            nights = [x for x in probes if key != "new_average" or versions[x.line.bowler][-1].entering is None]
            if len(missed) > 1 and nights:
                candidates = [rules.changed("average", **{key: value}) for value in values]
                scored = sorted((still_missed(each, nights), at) for at, each in enumerate(candidates))
                yield from (candidates[at] for left, at in scored[:_FINALISTS] if left < len(nights))


def _doubts_of_entering(evidence: Evidence, rules: LeagueRules) -> Iterator[str]:
    """The other numbers of games that an entering average may hold for."""
    trial, now = Trial(evidence, rules), rules.average.entering_games
    by_games: dict[int, list[tuple[int, Stated]]] = {}
    versions = {bowler: trial.version(bowler) for bowler in evidence.nights}
    for bowler in (bowler for bowler, version in versions.items() if version.entering is not None):
        history = evidence.averages.history(bowler, rules.average)
        for night in evidence.nights[bowler]:
            by_games.setdefault(history.games(history.before(night.night)), []).append((bowler, night))
    if not by_games:
        return

    def fits_as_well(count: int) -> bool:
        other = Trial(evidence, rules.changed("average", entering_games=count))
        nights = [each for games in range(min(count, now), max(count, now)) for each in by_games.get(games, ())]
        return (
            sum(len(other.missed_by(versions[x], [y])) - len(trial.missed_by(versions[x], [y])) for x, y in nights) <= 0
        )

    lowest = highest = min(now, max(by_games) + 1)
    while lowest > 1 and fits_as_well(lowest - 1):
        lowest -= 1
    while highest <= max(by_games) and fits_as_well(highest + 1):
        highest += 1
    if highest > max(by_games):
        yield f"The figures cannot tell how long an entering average holds: any number of games from {lowest} up fits."
    elif others := [count for count in range(lowest, highest + 1) if count != now]:
        yield f"The figures cannot tell an entering average that holds for {now} games from {listed(others, 'or')}."
