"""The money that has really come into each fund, and gone out of it."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.model.rulebook.money import Fees, Fund
from parlour_core.league.money.dues import NOTHING, split_by_largest_remainder
from parlour_core.league.money.ledger import Ledger


class FundBalance(NamedTuple):
    fees: Decimal
    """Those that were paid."""
    other_income: Decimal
    spent: Decimal

    @property
    def income(self) -> Decimal:
        return self.fees + self.other_income

    @property
    def in_hand(self) -> Decimal:
        return self.income - self.spent


def fund_balances(ledger: Ledger) -> dict[Fund, FundBalance]:
    fees, balances = _fees_paid(ledger), {}
    for fund in Fund:
        amounts = [each.amount for each in ledger.transactions if each.fund is fund]
        income = sum((amount for amount in amounts if amount > 0), NOTHING)
        spent = sum((-amount for amount in amounts if amount < 0), NOTHING)
        balances[fund] = FundBalance(fees[fund], income, spent)
    return balances


def _fees_paid(ledger: Ledger) -> dict[Fund, Decimal]:
    """The fees that have been paid into each fund.

    A bowler's money pays for their oldest weeks first, and is divided as those weeks' fees are.
    """
    left = {bowler: account.paid for bowler, account in ledger.accounts.items()}
    paid_under: dict[Fees, Decimal] = defaultdict(lambda: NOTHING)
    for dues in map(ledger.dues, ledger.weeks):
        for bowler, owed in dues.owed.items():
            covered = min(owed, left[bowler])
            left[bowler] -= covered
            paid_under[dues.fees] += covered
    paid_ahead = sum(left.values(), NOTHING)
    paid_under[ledger.league.rules_in(max(ledger.weeks, default=0) + 1).fees] += paid_ahead
    totals = dict.fromkeys(Fund, NOTHING)
    for fees, amount in paid_under.items():
        # Money that no fee asks for is the league's general money, which is the fund for expenses.
        weights = [fees.fee_for(fund) if fees.nightly else int(fund is Fund.EXPENSES) for fund in Fund]
        for fund, share in zip(Fund, split_by_largest_remainder(amount, weights), strict=True):
            totals[fund] += share
    return totals
