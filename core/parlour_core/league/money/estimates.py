"""What the rest of the season will bring, if it is bowled as it is scheduled, by the teams as they are."""

from decimal import Decimal

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import ZERO
from parlour_core.league.model.rulebook.money import Fund
from parlour_core.league.model.week import Pairing
from parlour_core.league.money.ledger import Ledger
from parlour_core.league.results.scoring.awards import plays_for_points
from parlour_core.league.results.season import Season


def weeks_to_come(league: League, last: int) -> list[int]:
    """The weeks after one, and any before it that were put off."""
    weeks = enumerate(league.weeks, 1)
    return [number for number, week in weeks if number > last or (week.matches and not league.has_begun(number))]


def season_prize_fund(ledger: Ledger, last: int) -> Decimal:
    fees = (ledger.dues(week).due_to(Fund.PRIZES) for week in weeks_to_come(ledger.league, last))
    return sum(fees, ledger.prize_fund)


def points_to_come(season: Season, last: int) -> Decimal:
    """The points still on offer, and as many bonus points a match as there have been so far."""
    league = season.league
    bonuses = [sum((side.bonus for side in each.sides), ZERO) for each in season.results if each.week <= last]
    bonus, points = sum(bonuses, ZERO) / max(1, len(bonuses)), ZERO
    for number in weeks_to_come(league, last):
        week, rules = season.week(number), league.rules_in(number)
        for match in week.matches:
            if week.pairing is not Pairing.ROLL_OFF and plays_for_points(match, rules):
                points += rules.points_on_offer(league.lineup_size_in(number, match)) + bonus
    return points
