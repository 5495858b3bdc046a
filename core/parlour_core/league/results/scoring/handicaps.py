"""Handicaps: a bowler's, a vacant place's and a team's."""

from fractions import Fraction

from parlour_core.league.model.numbers import write_percent
from parlour_core.league.model.people import Bowler, Sex
from parlour_core.league.model.rulebook.rules import HandicapRules, LeagueRules
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.results.scoring.averages import with_note
from parlour_core.league.results.scoring.figures import (
    Exact,
    Handicap,
    rounded_quotient,
    rounding_words,
    two_decimals_text,
)


def handicap_base_of(bowler: Bowler | None, rules: HandicapRules) -> int:
    if bowler and bowler.sex is Sex.WOMAN and rules.women_base is not None:
        return rules.women_base
    return rules.base


def handicap_by_formula(average: Exact, base: Exact, rules: HandicapRules, bowlers: int = 1) -> Handicap:
    """The one place where a handicap is worked out. For several bowlers, `average` and `base` are their sums."""
    if not rules.percent:
        return Handicap(0, lambda: "Handicap: a scratch league gives 0.")
    gap = base - average
    if gap <= 0 and not rules.negative:
        return Handicap(
            0, lambda: f"Handicap: {two_decimals_text(average)} is not below {two_decimals_text(base)}, so it is 0."
        )
    above, below = rules.percent.numerator * gap.numerator, 100 * rules.percent.denominator * gap.denominator
    value = rounded_quotient(above, below, rules.rounding)

    def why() -> str:
        sum_ = f"{write_percent(rules.percent)}% of ({two_decimals_text(base)} − {two_decimals_text(average)})"
        return f"Handicap: {sum_} = {rounding_words(Fraction(above, below), rules.rounding)}."

    if rules.most is not None and value > (most := rules.most * bowlers):
        return Handicap(most, lambda: f"{why()} The most allowed is {most}.")
    return Handicap(value, why)


def handicap_of(bowler: Bowler, average: Exact, rules: HandicapRules, rulings: list[Ruling]) -> Handicap:
    for ruling in rulings:
        if ruling.handicap is not None:
            return _fixed_handicap_with_reason(ruling.handicap, with_note("by a ruling", ruling.note))
    return handicap_by_formula(average, handicap_base_of(bowler, rules), rules)


def vacant_handicap(rules: LeagueRules) -> Handicap:
    if rules.vacant.handicap is not None:
        return _fixed_handicap_with_reason(rules.vacant.handicap, "that of a vacant place")
    return handicap_by_formula(rules.vacant.score, rules.handicap.base, rules.handicap)


def _fixed_handicap_with_reason(value: int, words: str) -> Handicap:
    return Handicap(value, lambda: f"Handicap: {words}: {value}.", given=True)
