"""From a match's scores and its bowlers' averages to totals and points."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.model.match import Match, Missing, Score, Side, pins_of
from parlour_core.league.model.rules import Rules


class Totals(NamedTuple):
    """A side's figures, one for each game and then one for the series."""

    scratch: list[int]
    pins: list[int]
    """With handicap."""
    targets: list[int]
    """The scratch pins that earn the points against a forfeit."""
    complete: list[bool]


class Outcome(NamedTuple):
    totals: Totals
    points: list[Decimal | None]
    """For each game and then the series. None while they wait for scores, or if none are on offer."""
    won: Decimal
    lost: Decimal


def counted_as(score: Score, average: int, rules: Rules) -> tuple[int, int] | None:
    """The pins that a score gives its team, and the average whose handicap goes with them."""
    if score is Missing.VACANT:
        return rules.vacancy, rules.vacancy
    pins = rules.absent_score(average) if score is Missing.ABSENT else pins_of(score)
    return None if pins is None else (pins, average)


def is_unopposed(match: Match, rules: Rules) -> bool:
    """Whether points are earned against the bowlers' own averages."""
    return rules.bye_as_forfeit if match.is_bye else any(side.forfeit for side in match.sides)


def score_match(match: Match, averages: Sequence[Sequence[int]], rules: Rules) -> list[Outcome]:
    """`averages` holds an average for each line of each side."""
    begun = _games_begun(match, rules)
    totals = [_totals(side, own, begun, rules) for side, own in zip(match.sides, averages, strict=True)]
    stakes = [rules.game_points] * rules.games + [rules.series_points]
    outcomes = []
    for index, side in enumerate(match.sides):
        own = totals[index]
        shares: list[int | None]  # in halves
        if side.forfeit:
            shares = [None if match.is_bye and not rules.bye_as_forfeit else 0] * len(stakes)
        elif is_unopposed(match, rules):
            shares = [
                2 * (own.scratch[at] >= own.targets[at]) if done else None for at, done in enumerate(own.complete)
            ]
        elif match.is_bye:
            shares = [None] * len(stakes)
        else:
            other = totals[1 - index]
            shares = [
                (mine > theirs) + (mine >= theirs) if done and they_are_done else None
                for mine, theirs, done, they_are_done in zip(
                    own.pins, other.pins, own.complete, other.complete, strict=True
                )
            ]
        points = [None if share is None else stake * share / 2 for stake, share in zip(stakes, shares, strict=True)]
        won = sum(filter(None, points), Decimal(0))
        decided = sum(stake for stake, share in zip(stakes, shares, strict=True) if share is not None)
        if side.ruling is not None:
            won, decided = side.ruling, max(side.ruling, rules.points_on_offer)
        outcomes.append(Outcome(own, points, won, decided - won))
    return outcomes


def _games_begun(match: Match, rules: Rules) -> list[bool]:
    """Absent and vacant scores, entered ahead, do not count before anyone bowls that game."""
    lines = [line for side in match.sides for line in side.lines]
    places = sum(side.size for side in match.sides)
    return [
        any(pins_of(line.score(game)) is not None for line in lines)
        or (match.started and sum(isinstance(line.score(game), Missing) for line in lines) == places)
        for game in range(rules.games)
    ]


def _totals(side: Side, averages: Sequence[int], begun: list[bool], rules: Rules) -> Totals:
    scratch, pins, targets, scores = ([0] * rules.games for _ in range(4))
    for line, average in zip(side.lines, averages, strict=True):
        for game, score in enumerate(line.scores):
            if begun[game] and (counted := counted_as(score, average, rules)):
                scratch[game] += counted[0]
                pins[game] += counted[0] + rules.handicap(counted[1])
                targets[game] += counted[1] - rules.forfeit_margin
                scores[game] += 1
    complete = [0 < count == side.size for count in scores]
    return Totals([*scratch, sum(scratch)], [*pins, sum(pins)], [*targets, sum(targets)], [*complete, all(complete)])
