"""Payments, fees and prizes."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.league import League
from parlour_core.league.model.money import Payment, Prizes


def with_payments(league: League, amounts: Mapping[tuple[int, int], Decimal]) -> League:
    """With these amounts, by bowler and week, in place of what was paid then. 0 is no payment."""
    kept = (each for each in league.payments if (each.bowler, each.week) not in amounts)
    made = (Payment(bowler, week, amount) for (bowler, week), amount in amounts.items() if amount)
    return replace(league, payments=(*kept, *made))


def with_prizes(league: League, prizes: Prizes) -> League:
    return with_rules_changed(league, lambda rules: replace(rules, prizes=prizes))
