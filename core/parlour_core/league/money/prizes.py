"""The prize fund, shared out to the cent."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import Fund, Prizes
from parlour_core.league.money.awards import Won, awards_won, contenders_without_stated_sex, total_of_awards_on_offer
from parlour_core.league.money.dues import CENT, NOTHING, split_by_largest_remainder, split_by_weight
from parlour_core.league.money.entrants import Entrant, entrants_of
from parlour_core.league.money.estimates import points_to_come, season_prize_fund, weeks_to_come
from parlour_core.league.money.ledger import Ledger
from parlour_core.league.results.honours.highs import Honours
from parlour_core.league.results.honours.winners import FirstPlaceTie
from parlour_core.league.results.season import Season


class BowlerPrize(NamedTuple):
    bowler: int
    team: int | None
    share: Decimal
    """Of what the team won together."""
    awards: Decimal
    arrears: Decimal
    """They are not taken off. One who wins with two teams has them beside the first prize."""

    @property
    def total(self) -> Decimal:
        return self.share + self.awards


class Prize(NamedTuple):
    entrant: Entrant
    for_place: Decimal
    for_points: Decimal
    awards: Decimal
    """A team's are with its bowlers' own."""
    bowlers: list[BowlerPrize]

    @property
    def total(self) -> Decimal:
        return self.for_place + self.for_points + self.awards

    @property
    def bowlers_awards(self) -> Decimal:
        return sum((each.awards for each in self.bowlers), NOTHING)


class Budget(NamedTuple):
    """A voted list, held against the whole season."""

    fund: Decimal
    prizes: Decimal
    is_estimate: bool

    @property
    def left_over(self) -> Decimal:
        """What the prizes leave of the fund, which is negative if it is short."""
        return self.fund - self.prizes


class Payout(NamedTuple):
    fund: Decimal
    """So far."""
    fees: Decimal
    """The part of it that is due in fees."""
    prizes: list[Prize]
    awards: list[Won]
    tie: FirstPlaceTie | None
    budget: Budget | None
    """None where the places share whatever is left."""
    passed_over: list[int]
    """The bowlers who might have won a men's or women's award, had their sex been given."""

    @property
    def total(self) -> Decimal:
        return sum((prize.total for prize in self.prizes), NOTHING)


def prizes_of(league: League) -> Prizes:
    """The prize list. It is for the whole season, so the latest rules hold, even those made after the last night."""
    return (league.rule_changes[-1].rules if league.rule_changes else league.first_rules).prizes


def payout_of(season: Season, last: int, prizes: Prizes | None = None) -> Payout:
    """Who gets what if the season ended after a week, under the league's prizes or others.

    Raises InputError if the fund does not cover them, unless they are a voted list.
    """
    league, ledger, honours = season.league, Ledger(season, last), Honours.of_season(season, last)
    prizes = prizes or prizes_of(league)
    entrants, tie = entrants_of(season, ledger, last)
    awards = awards_won(season, last, prizes, honours, entrants)
    for_points = [_prize_for_points(each.won, prizes) if each.members else NOTHING for each in entrants]
    points_total, awards_total = sum(for_points, NOTHING), sum((each.amount for each in awards), NOTHING)
    budget = None
    if prizes.amounts is None:
        _check_fund_covers_prizes(ledger.prize_fund, points_total, awards_total)
        for_places = _prizes_by_percent(ledger.prize_fund - points_total - awards_total, entrants, prizes.places or ())
    else:
        for_places = _voted_prizes(entrants, prizes.amounts)
        if weeks_to_come(league, last):
            points_total += _prize_for_points(points_to_come(season, last), prizes)
            awards_total = total_of_awards_on_offer(league, prizes)
        total = sum(for_places, points_total + awards_total)
        budget = Budget(season_prize_fund(ledger, last), total, is_estimate=bool(weeks_to_come(league, last)))
    arrears = {bowler: account.arrears for bowler, account in ledger.accounts.items()}
    listed = []
    for entrant, place, points in zip(entrants, for_places, for_points, strict=True):
        own = [won for won in awards if _is_entrants_award(entrant, won)]
        bowlers = list(_bowler_prizes(entrant, place + points, own, arrears))
        listed.append(Prize(entrant, place, points, sum((won.amount for won in own), NOTHING), bowlers))
    return Payout(
        ledger.prize_fund,
        ledger.due_to(Fund.PRIZES),
        listed,
        awards,
        tie,
        budget,
        contenders_without_stated_sex(league, prizes, honours),
    )


def _prize_for_points(points: Decimal, prizes: Prizes) -> Decimal:
    return (points * prizes.per_point).quantize(CENT, ROUND_DOWN)


def _check_fund_covers_prizes(fund: Decimal, for_points: Decimal, in_awards: Decimal) -> None:
    if fund < 0:
        raise InputError(f"The prize fund has spent {-fund} more than is due to it, so there is nothing to share")
    if for_points + in_awards > fund:
        raise InputError(
            f"The prizes come to {for_points + in_awards} ({for_points} for points and {in_awards} in "
            f"awards), but the prize fund is only {fund}. Lower them, or raise the fee for prizes"
        )


def _pooled_prizes_of_tied_places(
    entrants: Sequence[Entrant], listed: Sequence[Decimal]
) -> Iterator[tuple[int, Decimal]]:
    """For each run of level entrants: how many they are, and what the list gives their places together."""
    taken = 0
    for place, level in groupby(entrants, lambda entrant: entrant.place):
        count = len(list(level))
        yield count, sum(listed[taken : taken + count], NOTHING) if place else NOTHING
        taken += count


def _prizes_by_percent(amount: Decimal, entrants: Sequence[Entrant], percents: Sequence[Decimal]) -> list[Decimal]:
    """Each entrant's part of an amount.

    Without a list the places share alike. If every team withdrew, those that had bowlers do.
    """
    weights = [
        Fraction(total) / count
        for count, total in _pooled_prizes_of_tied_places(entrants, percents)
        for _ in range(count)
    ]
    if not any(weights):
        weights = [Fraction(bool(entrant.place)) for entrant in entrants]
    if not any(weights):
        weights = [Fraction(bool(entrant.members)) for entrant in entrants]
    return split_by_weight(amount, weights) if any(weights) else [NOTHING] * len(entrants)


def _voted_prizes(entrants: Sequence[Entrant], amounts: Sequence[Decimal]) -> list[Decimal]:
    return [
        share
        for count, total in _pooled_prizes_of_tied_places(entrants, amounts)
        for share in split_by_weight(total, [1] * count)
    ]


def _is_entrants_award(entrant: Entrant, won: Won) -> bool:
    return won.team == entrant.team and (won.team is not None or won.bowler in entrant.members)


def _bowler_prizes(
    entrant: Entrant, for_team: Decimal, awards: Sequence[Won], arrears: dict[int, Decimal]
) -> Iterator[BowlerPrize]:
    """Each member's part of a prize. Takes each bowler's `arrears` out as it lists them."""
    together = for_team + sum(won.amount for won in awards if won.bowler is None)
    shares = dict(
        zip(entrant.members, split_by_largest_remainder(together, list(entrant.members.values())), strict=True)
    )
    for bowler in dict.fromkeys([*shares, *(won.bowler for won in awards if won.bowler is not None)]):
        own = sum((won.amount for won in awards if won.bowler == bowler), NOTHING)
        share = shares.get(bowler, NOTHING)
        yield BowlerPrize(bowler, entrant.team, share, own, arrears.pop(bowler, NOTHING) if share or own else NOTHING)
