"""A small league with fees, whose money can be worked out by hand."""

from decimal import Decimal

from parlour_core.league.edits.money import with_payments
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.people import Bowler, Roster, Sex, Team
from parlour_core.league.model.score import read_score
from parlour_core.league.model.week import Week
from parlour_core.league.money.ledger import Ledger
from parlour_core.league.money.prizes import payout_of
from parlour_core.league.results.season import Season
from parlour_core.league.storage.rulesfile import read_rules

NAMES = ["Ann", "Al", "Bea", "Bo", "Cat", "Cy", "Sue", "Sid"]
ID = {name: at for at, name in enumerate(NAMES)}
RULES = "team_size = 2\ngames = 1\n[handicap]\npercent = 0\n[fees]\nlanes = 6\nprizes = 3.50\nexpenses = 0.50\n"


def side(team, text):
    """ "Ann 150, Al a", or "forfeit". A dash is a vacant place."""
    if text == "forfeit":
        return Side(team, forfeit=True)
    nights = (night.split() for night in text.split(",") if night)
    return Side(team, tuple(Line(at, ID.get(x), (read_score(y),)) for at, (x, y) in enumerate(nights, 1)))


def league_of(*weeks, rules="", paid=()):
    """Teams A and B meet each week, at 10.00 a night, while C has the bye."""
    league = League(
        first_rules=read_rules(RULES + rules),
        bowlers=tuple(Bowler(at, name, 150, sex=Sex.MAN if at % 2 else Sex.WOMAN) for name, at in ID.items()),
        teams=tuple(Team(at + 1, name, (Roster(1, (2 * at, 2 * at + 1)),)) for at, name in enumerate("ABC")),
        weeks=tuple(Week(matches=(Match((side(1, a), side(2, b))), Match((Side(3),)))) for a, b in weeks),
    )
    return with_payments(league, {(ID[name], week): Decimal(amount) for name, week, amount in paid})


def ledger(league, week=None):
    return Ledger(Season(league), league.latest_week if week is None else week)


def accounts(league, week=None):
    return {NAMES[bowler]: tuple(each) for bowler, each in ledger(league, week).accounts.items() if any(each)}


def prizes(league):
    return {each.entrant.name: each.total for each in payout_of(Season(league), league.latest_week).prizes}


PLAIN = ("Ann 150, Al 150", "Bea 140, Bo 140")
LEVEL_ON_POINTS = (PLAIN, ("Ann 100, Al 100", "Bea 200, Bo 150"))
"""A and B win 3 points each. A has 500 pins, and B 630."""
