"""Payments, prizes and the treasurer's transactions."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import Payment, Prizes, Transaction


def with_payments(league: League, amounts: Mapping[tuple[int, int], Decimal]) -> League:
    """The league with these amounts, by bowler and week, in place of what was paid then. 0 is no payment."""
    kept = (each for each in league.payments if (each.bowler, each.week) not in amounts)
    made = (Payment(bowler, week, amount) for (bowler, week), amount in amounts.items() if amount)
    return replace(league, payments=(*kept, *made))


def with_prizes(league: League, prizes: Prizes) -> League:
    return with_rules_changed(league, lambda rules: replace(rules, prizes=prizes))


def with_transaction(league: League, new: Transaction | None, old: Transaction | None = None) -> League:
    """Add a transaction, put one in the place of an old one, or with None take the old one out."""
    transactions = list(league.transactions)
    at = len(transactions) if old is None else transactions.index(old)
    transactions[at : at + 1] = [new] if new else []
    return replace(league, transactions=tuple(transactions))
