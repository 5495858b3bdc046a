"""The league's accounts: what is due, and whom each payment is credited to."""

import datetime
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from parlour_core.league.model.bylaws import has_money_rules
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import Fund, Transaction
from parlour_core.league.money.dues import CENT, NOTHING, Charge, Dues, dues_in
from parlour_core.league.results.season import Season
from parlour_core.text import alphabetical

_FEWEST_WEEKS = 30
"""A season's length, for a league whose schedule is not all there yet."""
_NOT_IN_DUES = ("payments", "transactions", "tie_break")


class Account(NamedTuple):
    due: Decimal = NOTHING
    paid: Decimal = NOTHING

    @property
    def balance(self) -> Decimal:
        """What was paid less what is due, and so negative for arrears."""
        return self.paid - self.due

    @property
    def arrears(self) -> Decimal:
        return max(NOTHING, self.due - self.paid)


def uses_money(league: League) -> bool:
    return bool(league.payments or league.transactions) or has_money_rules(league)


def total_of(accounts: Iterable[Account]) -> Account:
    listed = list(accounts)
    return Account(sum((each.due for each in listed), NOTHING), sum((each.paid for each in listed), NOTHING))


class Ledger:
    """The accounts after a week. From the latest week on, they also hold what was paid ahead for later ones."""

    def __init__(self, season: Season, last: int, before: "Ledger | None" = None) -> None:
        """A payment changes no dues, so they are taken from the ledger `before` it."""
        self._season, self._last = season, last
        self.league = season.league
        self.weeks = [week for week in range(1, last + 1) if self.league.has_begun(week)]
        """Those that are owed for."""
        self._dues: dict[int, Dues] = before._dues if before and _same_dues(before.league, self.league) else {}

    def dues(self, week: int) -> Dues:
        if week not in self._dues:
            self._dues[week] = dues_in(self._season, week)
        return self._dues[week]

    @cached_property
    def charges(self) -> list[Charge]:
        return [charge for week in self.weeks for charge in self.dues(week).charges]

    @cached_property
    def payments_by_payer(self) -> dict[tuple[int, int], Decimal]:
        """The payments, by the bowler who paid and the week."""
        amounts: dict[tuple[int, int], Decimal] = defaultdict(lambda: NOTHING)
        for payment in self.league.payments:
            if payment.week <= self._last or self._last >= self.league.latest_week:
                amounts[payment.bowler, payment.week] += payment.amount.quantize(CENT)
        return dict(amounts)

    @cached_property
    def credited(self) -> dict[tuple[int, int], Decimal]:
        """The payments, by the bowler whose account they go to and the week."""
        amounts: dict[tuple[int, int], Decimal] = defaultdict(lambda: NOTHING)
        for (bowler, week), amount in self.payments_by_payer.items():
            if passed_on := self._amount_passed_to_regular(bowler, week, amount):
                amounts[self.dues(week).stands_in_for[bowler], week] += passed_on
            if amount > passed_on:
                amounts[bowler, week] += amount - passed_on
        return dict(amounts)

    @cached_property
    def accounts(self) -> dict[int, Account]:
        """The accounts of the teams' bowlers, and of anybody else who owed or has a credit."""
        due: dict[int, Decimal] = defaultdict(lambda: NOTHING)
        paid: dict[int, Decimal] = defaultdict(lambda: NOTHING)
        for charge in self.charges:
            due[charge.bowler] += charge.amount
        for (bowler, _), amount in self.credited.items():
            paid[bowler] += amount
        return {bowler: Account(due[bowler], paid[bowler]) for bowler in [*self.team_of, *due, *paid]}

    @cached_property
    def team_of(self) -> dict[int, int]:
        """The team that an account is counted with: the bowler's own, or else the last that they owed for."""
        own = {bowler: team.id for bowler, team in self.league.teams_of(self._last + 1).items()}
        return {charge.bowler: charge.team for charge in self.charges if charge.team is not None} | own

    @property
    def team_accounts(self) -> dict[int | None, Account]:
        """Each team's account. None stands for the bowlers who are in no team."""
        by_team: dict[int | None, list[Account]] = defaultdict(list)
        for bowler, account in self.accounts.items():
            by_team[self.team_of.get(bowler)].append(account)
        return {team: total_of(accounts) for team, accounts in by_team.items()}

    @property
    def total(self) -> Account:
        return total_of(self.accounts.values())

    @property
    def arrears(self) -> Decimal:
        """One bowler's credit does not make up for another's debt."""
        return sum((each.arrears for each in self.accounts.values()), NOTHING)

    @property
    def bowlers_in_team_order(self) -> list[int]:
        """Every bowler: team by team in the order of the line-up, and then the substitutes by name."""
        league = self.league
        places = {bowler: at for team in league.teams for at, bowler in enumerate(team.roster_in(self._last + 1))}

        def order(bowler: int) -> tuple[float, float, str]:
            team = league.team[self.team_of[bowler]].number if bowler in self.team_of else math.inf
            return team, places.get(bowler, math.inf), alphabetical(league.labels[bowler])

        return sorted(league.bowler, key=order)

    def doubt_about(self, bowler: int, week: int) -> str:
        """Why a payment may be mistyped, such as 2100 for 21.00, or nothing."""
        season = self.league.rules_in(week).fees.nightly * max(len(self.league.weeks), _FEWEST_WEEKS)
        is_too_much = 0 < season < self.payments_by_payer.get((bowler, week), NOTHING)
        return "This is more than the fees of the whole season." if is_too_much else ""

    def takings(self, week: int) -> Decimal:
        return sum((amount for (_, each), amount in self.payments_by_payer.items() if each == week), NOTHING)

    def unpaid(self, week: int) -> dict[int, Decimal]:
        """The fee of each bowler who owes for a week, has nothing entered for it, and has not paid it ahead."""
        begun, unpaid = week in self.weeks, {}
        for bowler, fee in self.dues(week).owed.items():
            balance = self.accounts.get(bowler, Account()).balance
            if (bowler, week) not in self.credited and balance < (NOTHING if begun else fee):
                unpaid[bowler] = fee
        return unpaid

    def paid_but_still_in_arrears(self, week: int) -> list[int]:
        """The bowlers who have a payment for a week, but in all have paid less than they owe up to it."""
        later = [self.dues(each).owed for each in self.weeks if each > week]
        return [
            bowler
            for bowler, account in self.accounts.items()
            if (bowler, week) in self.credited and account.arrears > sum(owed.get(bowler, 0) for owed in later)
        ]

    @property
    def in_arrears(self) -> dict[int, Decimal]:
        """What each bowler who is behind owes, the most first."""
        owing = {bowler: account.arrears for bowler, account in self.accounts.items() if account.arrears}
        return dict(sorted(owing.items(), key=lambda each: (-each[1], alphabetical(self.league.labels[each[0]]))))

    @property
    def cut_off_date(self) -> datetime.date | None:
        """The date from which transactions are left out: for an earlier week, the next week's night."""
        return self.league.weeks[self._last].date if self._last < self.league.latest_week else None

    def due_to(self, fund: Fund) -> Decimal:
        """The fees that are due to a fund, paid or not."""
        return sum((self.dues(week).due_to(fund) for week in self.weeks), NOTHING)

    @cached_property
    def transactions(self) -> list[Transaction]:
        """The transactions so far, by date."""
        so_far = (
            each for each in self.league.transactions if self.cut_off_date is None or each.date < self.cut_off_date
        )
        return sorted(so_far, key=lambda each: each.date)

    @property
    def prize_fund(self) -> Decimal:
        """The fees that are due to it, with its other income, and less what was spent on anything but the winners."""
        others = (each.amount for each in self.transactions if each.fund is Fund.PRIZES and not each.to_winners)
        return sum(others, self.due_to(Fund.PRIZES))

    def usual_fee(self, bowler: int, week: int) -> Decimal:
        """What a bowler would hand in on a night: for their own place, and for any that they stand in at."""
        dues = self.dues(week)
        for_another = dues.fees.nightly if bowler in dues.stands_in_for else NOTHING
        return (dues.owed.get(bowler, NOTHING) + for_another or dues.fees.nightly).quantize(CENT)

    def _amount_passed_to_regular(self, bowler: int, week: int, amount: Decimal) -> Decimal:
        """How much of a substitute's payment goes to the regular's account.

        All that a substitute pays is the regular's. One who has an account too passes on no more than the fee.
        """
        dues = self.dues(week)
        if bowler not in dues.stands_in_for:
            return NOTHING
        if bowler not in self._charged_bowlers:
            return amount
        return min(max(NOTHING, amount - dues.owed.get(bowler, NOTHING)), dues.fees.nightly.quantize(CENT))

    @cached_property
    def _charged_bowlers(self) -> set[int]:
        return {charge.bowler for charge in self.charges}


def _same_dues(old: League, new: League) -> bool:
    def facts(league: League) -> tuple[object, ...]:
        return tuple(getattr(league, each.name) for each in fields(league) if each.name not in _NOT_IN_DUES)

    return facts(old) == facts(new)
