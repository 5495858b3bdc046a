"""The rules for absent bowlers and vacant places, from the scores that a sheet writes for them."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.rules import AbsentRules, LeagueRules
from parlour_core.league.model.score import Mark
from parlour_core.league.results.handicaps import vacant_handicap
from parlour_core.league.results.lines import absent_score
from parlour_core.league.sheets.finding.evidence import Stated

_CANDIDATES = [
    *(AbsentRules(less) for less in (10, 0, 5, 15, 20, 25, 30, 40, 50)),
    *(AbsentRules(None, Fraction(percent)) for percent in (10, 5, 15, 20, 25)),
    *(AbsentRules(less) for less in range(1, 50) if less % 5),
]


class Absence(NamedTuple):
    average: int
    pins: int
    is_marked: bool
    """By the sheet itself, rather than by being left out of a series."""


def find_absent_rules(absences: list[Absence]) -> AbsentRules | None:
    """A game that is only left out of a series may be a slip, so it takes two of those to make a rule."""
    if not absences:
        return None
    fixed = AbsentRules(None, score=Counter(each.pins for each in absences).most_common(1)[0][0])
    fitting = {
        x: [each for each in absences if absent_score(each.average, x)[0] == each.pins] for x in (*_CANDIDATES, fixed)
    }
    best = max(fitting, key=lambda rules: len(fitting[rules]))
    is_borne_out = len(fitting[best]) > 1 or (fitting[best][0].is_marked and best in _CANDIDATES[:5])
    return best if is_borne_out and 2 * len(fitting[best]) >= len(absences) else None


def with_vacant_rules(rules: LeagueRules, stated: list[Stated]) -> LeagueRules:
    places = [each for each in stated if each.line.bowler is None]
    scores = Counter(x.pins for each in places for x in each.line.scores if x and x.pins and x.mark is Mark.VACANT)
    for score, _ in scores.most_common(1):
        rules = rules.changed("vacant", score=score)
    handicaps = Counter(int(each.entry.handicap) for each in places if each.entry.handicap is not None)
    for handicap, _ in handicaps.most_common(1):
        if 0 <= handicap != vacant_handicap(rules).value:
            rules = replace(rules, vacant=replace(rules.vacant, handicap=handicap))
    return rules
