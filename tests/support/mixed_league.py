"""A made-up mixed league, played for any number of weeks. All its people are invented.

`uv run python tests/support/mixed_league.py` writes the bundled sample from it.
"""

import datetime
import random
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path

from parlour_core.league.edits.membership import with_team_weeks
from parlour_core.league.edits.roster import with_bowler_replaced
from parlour_core.league.edits.schedule.plan import SeasonPlan, with_plan
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line
from parlour_core.league.model.people import Bowler, Roster, Sex, Team
from parlour_core.league.model.rulebook.money import Payment
from parlour_core.league.model.score import ABSENT, Score
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import write_league
from parlour_core.league.storage.rulesfile import read_rules

TEAMS = {
    "Pin Pals": "Rita Okoye, Tom Ashgrove, Noor Haldane, Felix Brandvold",
    "Split Happens": "Mei Linwood, Dev Pallister, Zoë Marchetti, Owen Tarrant",
    "Gutter Gang": "Ana Sorrel, Hugo Wexcombe, Priya Dunmore, Sam Ketteridge",
    "Lane Rangers": "Lena Fairbrook, Kofi Merriden, June Halloway, Ivan Prescot",
    "Spare Parts": "Carla Nystrand, Walt Emberly, Dina Rosewall, Theo Quill",
    "Alley Cats": "Bea Thornquist, Marco Delacey, Iris Vantongeren, Gus Oakhurst",
    "Ten in the Pit": "Nadia Colbeck, Ray Sandoval, Tess Winterby, Emil Draycott",
    "Turkey Hunters": "Gwen Abernook, Luis Farrowby, Opal Renshaw, Ned Castellan",
    "The Back Row": "Hana Birchall, Joel Maddern, Fay Lindqvist, Amir Tolland",
    "Oil Pattern Pending": "Vera Kestrel, Cal Underhay, Mina Ostrander, Pete Jessamy",
    "Pocket Change": "Lucy Garrowby, Otis Penhale, Sara Whitlow, Ben Ilesanmi",
    "Frame and Fortune": "Edie Calloway, Raj Moorcroft, Kit Avonlea, Stan Dubrow",
}
SUBSTITUTES = "Molly Trevane, Art Hollins, Yuki Stroud, Dale Finnemore, Rosa Pemberly, Len Arkwell"
REPLACEMENT = Bowler(55, "Max Everleigh", sex=Sex.MAN, number="700-1055")
FEE = Decimal(21)
RULES = """
[fees]
lanes = 9.75
prizes = 10.75
expenses = 0.50

[prizes]
places = [30, 22, 16, 12, 8, 6, 4, 2]
per_point = 5

[prizes.awards]
"half winner" = 200
"high handicap series" = 60
"men's high game" = 25
"women's high game" = 25
"men's most improved" = 25
"women's most improved" = 25
"""
PLAN = SeasonPlan(
    32,
    datetime.date(2025, 9, 4),
    first_lane=13,
    holidays=(datetime.date(2025, 11, 27), datetime.date(2025, 12, 25)),
    part_starts=(17,),
    position_rounds=(16, 32),
)
NOTE = "Turkey shoot next week: bring a dollar and a strike. Please clear any arrears before the banquet list closes."


@cache
def mixed_league(weeks_bowled, *, withdrawal=False):
    """Bowler 20 is replaced in week 8. With `withdrawal`, the last team drops out in week 11."""
    chance = random.Random(12)
    names = ", ".join([*TEAMS.values(), SUBSTITUTES]).split(", ")
    bowlers = [
        Bowler(
            at,
            name,
            chance.randint(125, 185) + 18 * (1 - at % 2),
            sex=Sex.WOMAN if at % 2 else Sex.MAN,
            number=f"700-{1000 + at}",
        )
        for at, name in enumerate(names, 1)
    ]
    skill = {bowler.id: bowler.entering + chance.randint(-6, 8) for bowler in bowlers} | {REPLACEMENT.id: 158}
    league = League(
        "Sample Thursday Mixed 2025–26",
        read_rules(RULES),
        bowlers=(*bowlers, REPLACEMENT),
        teams=tuple(
            Team(at, name, (Roster(1, tuple(range(4 * at - 3, 4 * at + 1))),)) for at, name in enumerate(TEAMS, 1)
        ),
        centre="Example Lanes",
        officers="President: Walt Emberly · Secretary: Rita Okoye · Treasurer: Hana Birchall",
    )
    league = with_bowler_replaced(with_plan(league, PLAN), 20, REPLACEMENT.id, 8)
    if withdrawal:
        league = with_team_weeks(league, 12, 1, 10)
    behind = dict.fromkeys(skill, 0)
    for number in range(1, weeks_bowled + 1):
        league = _with_night(league, number, chance, skill, behind)
    return (
        league.with_week(weeks_bowled, replace(league.weeks[weeks_bowled - 1], note=NOTE)) if weeks_bowled else league
    )


def _with_night(league, number, chance, skill, behind):
    """Whoever is absent pays for that night when they are back."""
    spare, payments = list(range(49, 55)), []

    def bowled(line):
        bowler, luck = line.bowler, chance.random()
        if luck < 0.04 and line.place > 2:
            behind[bowler] += 1
            return Line(line.place, bowler, (ABSENT,) * 3)
        if luck > 0.95 and spare:
            bowler = spare.pop(chance.randrange(len(spare)))
        payments.append(Payment(bowler, number, FEE * (1 + behind[bowler])))
        behind[bowler] = 0
        games = (min(289, max(80, round(chance.gauss(skill[bowler], 23)))) for _ in range(3))
        return Line(line.place, bowler, tuple(map(Score, games)))

    def played(match):
        sides = league.lined_up(number, match).sides
        return replace(match, sides=tuple(replace(side, lines=tuple(map(bowled, side.lines))) for side in sides))

    week = Season(league).week(number)
    week = replace(week, matches=tuple(match if match.is_bye else played(match) for match in week.matches))
    return replace(league.with_week(number, week), payments=(*league.payments, *payments))


if __name__ == "__main__":
    sample = Path(__file__).parents[2] / "resources/parlour_resources/samples/sample.league"
    sample.write_bytes(write_league(mixed_league(19)).encode())
