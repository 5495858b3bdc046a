import datetime
from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.errors import InputError
from parlour_core.formats.html import to_html
from parlour_core.formats.text import to_text
from parlour_core.league.edits.money import with_prizes
from parlour_core.league.model.people import Roster, Team
from parlour_core.league.model.rulebook.money import Fund, Prizes, Settled, TieBreak, Transaction
from parlour_core.league.money.prizes import payout_of
from parlour_core.league.reports.payout import payout_report
from parlour_core.league.reports.standings.sheet import standings_sheet
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league, read_league_file, write_league
from parlour_core.league.storage.rulesfile import read_rules, write_rules
from support import TESTS
from support.outing import outings
from support.treasury import LEVEL_ON_POINTS, NAMES, PLAIN, league_of, ledger, prizes

UNBOWLED = ("", "")


def payout(league):
    return payout_of(Season(league), league.latest_week)


def printed(league):
    return to_text(payout_report(Season(league), league.latest_week))


def awards(league):
    return [(won.contest.split(maxsplit=1)[1], NAMES[won.bowler], won.amount) for won in payout(league).awards]


@pytest.mark.parametrize("listed", ["places = [50, 30, 20]", "amounts = [7, 4, 3]", ""])
def test_a_team_without_bowlers_wins_nothing(listed):
    league = league_of(PLAIN, rules=f"[prizes]\n{listed}\nper_point = 0.01")
    league = replace(league, teams=(*league.teams[:2], Team(3, "C", carried_won=Decimal(9))))
    assert prizes(league)["C"] == 0
    assert [each.entrant.place for each in payout(league).prizes] == [1, 2, None]
    assert "C has no bowlers, and wins nothing." in printed(league)


def test_a_team_without_bowlers_wins_no_half():
    league = league_of(PLAIN, PLAIN, rules='[prizes]\nawards = { "half winner" = 5 }')
    league = replace(league, part_starts=(2,), teams=(*league.teams[:2], Team(3, "C", carried_won=Decimal(9))))
    assert [won.team for won in payout(league).awards] == [1, 1]


@pytest.mark.parametrize(
    ("tie_break", "paid", "words"),
    [
        (TieBreak(), (100, 100), "They share their places’ money."),
        (TieBreak(Settled.PINS), (60, 140), "Pins settle it: B 630 and A 500."),
        (TieBreak(Settled.ROLL_OFF, (1, 2)), (140, 60), "A won the roll-off."),
        (TieBreak(Settled.ROLL_OFF, (1, 3)), (100, 100), "They share their places’ money."),
    ],
)
def test_a_tie_for_first_is_named_and_shared_until_it_is_settled(tie_break, paid, words):
    league = replace(league_of(*LEVEL_ON_POINTS, rules="[prizes]\namounts = [140, 60]"), tie_break=tie_break)
    assert prizes(league) == {"A": paid[0], "B": paid[1], "C": 0}
    assert f"are level for first place, with 3 points. {words}" in printed(league)
    assert ("won the roll-off" in to_text(standings_sheet(Season(league), 2))) == ("roll-off" in words)


def test_a_half_that_pins_decided_is_named():
    league = replace(league_of(*LEVEL_ON_POINTS, PLAIN), part_starts=(3,))
    assert "First half" not in printed(league)
    league = with_prizes(league, Prizes(awards=(("half winner", Decimal(1)),)))
    assert "First half: B and A were level on points, and pins placed them." in printed(league)
    assert "First half: won by B. B and A were level on points" in to_text(standings_sheet(Season(league), 3))


def test_a_voted_list_is_held_against_the_fund_of_the_whole_season():
    rules = '[prizes]\namounts = [30, 10]\nper_point = 0.50\nawards = { "high game" = [3, 1] }'
    league = league_of(PLAIN, UNBOWLED, UNBOWLED, UNBOWLED, rules=rules)
    # Four weeks of four fees of 3.50 are 56. The places take 40, four weeks of 3 points 6, and the awards 4.
    assert tuple(payout(league).budget) == (56, 50, True)
    assert prizes(league) == {"A": Decimal("34.50"), "B": 11, "C": 0}
    assert "a fund of about 56.00, and the prizes will come to about 50.00: 6.00 left over." in printed(league)


def test_a_voted_list_beyond_the_fund_says_how_much_is_short():
    league = league_of(PLAIN, rules="[prizes]\namounts = [500, 300, 200, 100]")
    assert prizes(league) == {"A": 500, "B": 300, "C": 200}
    assert "The fund is 14.00 and the prizes come to 1,000.00: 986.00 short." in printed(league)


def test_places_are_percentages_or_amounts_but_not_both():
    with pytest.raises(InputError, match="places and amounts contradict"):
        read_rules("[prizes]\nplaces = [100]\namounts = [5]")


def test_a_sponsor_adds_to_the_prizes_and_trophies_take_from_them_but_paying_out_does_not():
    day = datetime.date(2026, 9, 1)
    entered = (
        Transaction(day, "Sponsor", Fund.PRIZES, Decimal(100)),
        Transaction(day, "Trophies", Fund.PRIZES, Decimal(-30)),
        Transaction(day, "Banquet", Fund.PRIZES, Decimal(-84), to_winners=True),
        Transaction(day, "Raffle", Fund.EXPENSES, Decimal(7)),
    )
    assert prizes(replace(league_of(PLAIN, rules="[prizes]\nplaces = [100]"), transactions=entered))["A"] == 14 + 70


def test_a_list_of_awards_names_each_bowler_once_and_those_who_are_level_share():
    rules = """[prizes]\nawards = { "bowler's high game" = [6, 3, 2] }"""
    league = league_of(("Ann 200, Al 150", "Bea 150, Bo 90"), ("Ann 190, Al 100", "Bea 100, Bo 140"), rules=rules)
    assert awards(league) == [("high game", "Ann", 6), *(("high game", x, Decimal("2.50")) for x in ("Al", "Bea"))]
    assert "high game, 2nd" in printed(league)


def test_with_one_award_each_a_winner_takes_the_largest_and_the_others_pass_down():
    rules = """[prizes]\nawards = { "bowler's high game" = [4, 1], "bowler's high series" = [5, 2] }\n"""
    night = ("Ann 200, Al 180", "Bea 160, Bo 140")
    assert [name for _, name, _ in awards(league_of(night, rules=rules))] == ["Ann", "Al", "Ann", "Al"]
    assert awards(league_of(night, rules=rules + "one_award_each = true")) == [
        ("high game", "Al", 4),
        ("high game", "Bo", 1),
        ("high series", "Ann", 5),
        ("high series", "Bea", 2),
    ]


def test_voted_prizes_come_back_from_the_rules_file_and_the_league_file():
    rules = '[prizes]\namounts = [1200, 7.5]\nawards = { "high game" = [25, 15, 10], "high series" = 25 }'
    league = league_of(PLAIN, rules=rules)
    assert league.first_rules.prizes.award_amounts_by_name == {"high game": [25, 15, 10], "high series": [25]}
    assert read_rules(write_rules(league.first_rules)) == league.first_rules
    assert read_league(write_league(league)) == league


def test_arrears_show_beside_the_prizes_and_are_not_taken_off():
    league = league_of(PLAIN, rules="[prizes]\nplaces = [100]", paid=[("Ann", 1, 25), ("Al", 1, 4)])
    rows = [line.split() for line in printed(league).splitlines()]
    assert ["Ann", "A", "7.00"] in rows and ["Al", "A", "7.00", "6.00"] in rows


GROUP_RULES = "[handicap]\npercent = 0\n[fees]\nprizes = 5\n[prizes]\nplaces = [70, 30]\n"


def test_in_a_group_whoever_came_owes_and_the_places_are_the_bowlers():
    group = outings("Ann 100 100, Bo 150 150, Cy 120", "Ann 100", rules=GROUP_RULES + 'awards = { "high game" = 10 }')
    assert [each.due for each in ledger(group).accounts.values()] == [10, 5, 5]
    assert prizes(group) == {"Bo": 17, "Cy": 3, "Ann": 0}


def test_an_events_prizes_go_to_its_teams_and_an_award_to_one_who_has_none():
    rules = GROUP_RULES + """awards = { "bowler's high game" = 5 }"""
    event = outings("Ann 100, Al 110, Bo 150, Bea 90, Cy 200", rules=rules, teams=["Reds Ann Al", "Blues Bo Bea"])
    assert prizes(event) == {"Blues": 14, "Reds": 6, "Cy": 5}
    assert [each.total for each in payout(event).prizes[0].bowlers] == [7, 7]


def test_a_league_of_an_earlier_version_keeps_its_rule_for_a_tie():
    assert read_league_file(TESTS / "frozen/version-1.league").tie_break == TieBreak(Settled.PINS)


def test_a_lower_tie_that_decides_money_is_explained():
    league = league_of(*LEVEL_ON_POINTS, rules="[prizes]\namounts = [9, 5]")
    league = replace(league, teams=(*league.teams[:2], replace(league.teams[2], carried_won=Decimal(9))))
    assert "Pins place the teams that have 3 points: B 630 and A 500." in printed(league)


def test_a_teams_odd_cent_goes_to_the_bowler_whose_share_is_nearest_to_it():
    league = league_of(PLAIN, *[("Ann 150, Sid 150", PLAIN[1])] * 2, rules="[prizes]\namounts = [500]")
    league = replace(league, teams=(Team(1, "A", (Roster(1, (0, 1)), Roster(2, (0, 7)))), *league.teams[1:]))
    assert [str(each.total) for each in payout(league).prizes[0].bowlers] == ["250.00", "83.33", "166.67"]


def test_the_page_has_totals_and_only_the_winners_shares():
    league = league_of(PLAIN, rules="[prizes]\namounts = [1200]")
    assert to_html(payout_report(Season(league), 1)).count(">Total<") == 2
    assert "Total" not in printed(league) and "Bea" not in printed(league)
    assert "The fund has 14.00 due in fees. These prizes take 1,200.00." in printed(league)
