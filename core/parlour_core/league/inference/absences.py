"""The rule that gives some absent scores from their averages."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from parlour_core.league.inference.found import Found
from parlour_core.league.model.rulebook.rules import AbsentRules
from parlour_core.league.results.scoring.lines import absent_score

_USUAL = [AbsentRules(less=less) for less in (10, 0, 5, 15, 20)]
_RARE = [
    *(AbsentRules(less=less) for less in (25, 30, 40, 50)),
    *(AbsentRules(less=None, less_percent=Fraction(percent)) for percent in (10, 5, 15, 20, 25)),
    *(AbsentRules(less=less) for less in range(1, 50) if less % 5),
]


def find_absent_rule(absences: Sequence[tuple[int, int]]) -> Found[AbsentRules]:
    """The rule that gives each average its absent score. One absence alone proves only a usual rule."""
    fixed = AbsentRules(less=None, score=Counter(pins for _, pins in absences).most_common(1)[0][0])
    hits = {x: sum(absent_score(average, x)[0] == pins for average, pins in absences) for x in (*_USUAL, fixed, *_RARE)}
    best = max(hits, key=hits.__getitem__)
    return Found(best, hits[best], len(absences), has_usual_rival=len(set(absences)) == 1 and best not in _USUAL)
