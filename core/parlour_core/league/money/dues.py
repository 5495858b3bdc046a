"""What a week costs each bowler. Amounts are exact to the cent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.match import Line, Side
from parlour_core.league.model.people import Team
from parlour_core.league.model.rulebook.money import Fees, Fund
from parlour_core.league.model.score import Mark
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.season import Season

CENT = Decimal("0.01")
NOTHING = Decimal("0.00")


class Charge(NamedTuple):
    bowler: int
    team: int | None
    amount: Decimal


class Dues(NamedTuple):
    """What one week costs, whether it has begun or not."""

    fees: Fees
    places: int
    """How many places are paid for."""
    charges: list[Charge]
    owed: dict[int, Decimal]
    """By bowler."""
    stands_in_for: dict[int, int]
    """Each substitute's regular."""

    def due_to(self, fund: Fund) -> Decimal:
        return (self.places * self.fees.fee_for(fund)).quantize(CENT)


def split_by_weight(amount: Decimal, weights: Sequence[Decimal | Fraction | int]) -> list[Decimal]:
    """An amount's shares by weight, adding up exactly: the odd cents go one each to the first who have a weight."""
    cents, whole = int(amount / CENT), sum(Fraction(weight) for weight in weights)
    shares = [cents * Fraction(weight) // whole for weight in weights]
    for at in [at for at, weight in enumerate(weights) if weight][: cents - sum(shares)]:
        shares[at] += 1
    return [share * CENT for share in shares]


def split_by_largest_remainder(amount: Decimal, weights: Sequence[Decimal | int]) -> list[Decimal]:
    """An amount's shares by weight, adding up exactly: the odd cents go to the shares nearest to them."""
    whole = sum(Fraction(weight) for weight in weights)
    exact = [int(amount / CENT) * Fraction(weight) / whole for weight in weights]
    shares = [int(each) for each in exact]
    for at in sorted(range(len(exact)), key=lambda at: shares[at] - exact[at])[: int(amount / CENT) - sum(shares)]:
        shares[at] += 1
    return [share * CENT for share in shares]


def dues_in(season: Season, number: int) -> Dues:
    league = season.league
    fees = league.rules_in(number).fees
    fee, places = fees.nightly.quantize(CENT), 0
    charges: list[Charge] = []
    stands_in_for: dict[int, int] = {}
    if not league.format.has_regulars:
        charges = [Charge(night.bowler, night.team, fee) for night in season.nights_in(number)]
        return Dues(fees, len(charges), charges, {charge.bowler: fee for charge in charges}, stands_in_for)
    for side, size in _paying_sides(season, number, fees):
        payers, substitutes = _payers_and_substitutes(
            _regular_bowlers(league.team[side.team], number, size, side), side
        )
        if payers:
            paid_for = size if fees.vacant else len(payers)
            shares = split_by_weight(fee * paid_for, [1] * len(payers))
            charges += (Charge(bowler, side.team, share) for bowler, share in zip(payers, shares, strict=True))
            places += paid_for
            stands_in_for |= substitutes
    owed: dict[int, Decimal] = defaultdict(lambda: NOTHING)
    for charge in charges:
        owed[charge.bowler] += charge.amount
    return Dues(fees, places, charges, dict(owed), stands_in_for)


def _paying_sides(season: Season, number: int, fees: Fees) -> Iterator[tuple[Side, int]]:
    """Each team that owes for a week, once, with its number of places."""
    league = season.league
    if number > len(league.weeks):
        return
    week = season.week(number)
    sides: dict[int, tuple[Side, int]] = {}
    for match in week.matches:
        if fees.bye or not match.is_bye:
            for side in match.sides:
                sides.setdefault(side.team, (side, league.lineup_size_in(number, match)))
    for team in league.teams:
        if team.id in sides:
            yield sides[team.id]
        elif fees.bye and team.plays_in(number) and week.pairing is not Pairing.ROLL_OFF:
            yield Side(team.id), league.rules_in(number).team_size


def _regular_bowlers(team: Team, week: int, size: int, side: Side) -> Sequence[int]:
    """Who held the places on the night. A change of roster that was made after it does not move its fees."""
    now, before = team.roster_in(week)[:size], team.roster_in(week - 1)[:size]
    scored = {line.bowler for line in side.lines if line.scores and not line.is_extra}
    left, joined = set(before).difference(now), set(now).difference(before)
    return before if scored & left and not scored & joined else now


def _payers_and_substitutes(regulars: Sequence[int], side: Side) -> tuple[list[int], dict[int, int]]:
    """Who owes for each place that is not vacant, and whom each substitute stands in for."""
    if not side.lines:
        return list(regulars), {}
    places = [
        [line.bowler for at in lines if (line := side.lines[at]).bowler is not None and not _is_vacant(line)]
        for lines in side.places.values()
    ]
    present = {bowler for place in places for bowler in place}
    away = [bowler for bowler in regulars if bowler not in present]
    payers = {at: own[0] for at, place in enumerate(places) if (own := [each for each in place if each in regulars])}
    open_places = [at for at, place in enumerate(places) if place and at not in payers]
    for at in open_places:
        if at < len(regulars) and regulars[at] in away:
            payers[at] = regulars[at]
            away.remove(regulars[at])
    # With the line-up in another order, substitutes are matched to the regulars who are left. One who fills a
    # vacancy has no regular, and owes the fee.
    for at in open_places:
        if at not in payers:
            payers[at] = away.pop(0) if away else places[at][0]
    substitutes = {bowler: payer for at, payer in payers.items() for bowler in places[at] if bowler != payer}
    for line in side.lines:
        # One who comes off the bench stands in for whoever pays for the first place that they take.
        taken = [at for place in line.places for at, each in enumerate(side.places) if each == place and at in payers]
        if line.bowler is not None and taken and line.bowler not in payers.values():
            substitutes.setdefault(line.bowler, payers[taken[0]])
    return [payers[at] for at in sorted(payers)], substitutes


def _is_vacant(line: Line) -> bool:
    return bool(line.scores) and all(score and score.mark is Mark.VACANT for score in line.scores)
