from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from parlour_core.league.edits.money import with_payments, with_prizes
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.people import Roster, Team
from parlour_core.league.model.rulebook.money import AWARDS, Fees, Fund, Prizes
from parlour_core.league.model.score import read_score
from parlour_core.league.model.week import Week
from parlour_core.league.money.dues import split_by_weight
from parlour_core.league.money.ledger import uses_money
from parlour_core.league.money.prizes import payout_of
from parlour_core.league.money.statement import fund_balances
from parlour_core.league.reports.money import balances_table
from parlour_core.league.reports.payout import payout_report
from parlour_core.league.reports.standings.plain import uneven_byes_warning
from parlour_core.league.results.season import Season
from support.seasons import random_leagues, with_bowlers
from support.treasury import ID, NAMES, PLAIN, accounts, league_of, ledger, prizes, side

CENTS = st.integers(0, 5000).map(lambda cents: Decimal(cents) / 100)


def test_a_regular_owes_when_absent_or_forfeiting_but_not_for_a_bye_or_a_week_to_come():
    league = league_of(("Ann 150, Al a", "forfeit"), PLAIN, ("", ""), paid=[("Ann", 1, "25.50")])
    assert accounts(league) == {"Ann": (20, Decimal("25.50")), "Al": (20, 0), "Bea": (20, 0), "Bo": (20, 0)}
    assert [ledger(league).due_to(fund) for fund in Fund] == [48, 28, 4]
    assert ledger(league).arrears == 60
    assert uses_money(league) and not uses_money(League())


@pytest.mark.parametrize("lineup", ["Ann 150, Sue 150", "Sue 150, Ann 150"])
def test_a_substitutes_money_goes_to_the_regular_wherever_they_stand(lineup):
    league = league_of((lineup, PLAIN[1]), paid=[("Sue", 1, 12)])
    assert accounts(league) == {"Ann": (10, 0), "Al": (10, 12), "Bea": (10, 0), "Bo": (10, 0)}


def test_two_substitutes_stand_in_for_the_regulars_of_their_places():
    found = accounts(league_of(("Sid 150, Sue 150", PLAIN[1]), paid=[("Sid", 1, 3), ("Sue", 1, 4)]))
    assert (found["Ann"], found["Al"]) == ((10, 3), (10, 4))


def test_a_regular_who_stands_in_on_their_bye_passes_on_the_fee_and_keeps_the_rest():
    league = league_of(("Ann 150, Cy 150", PLAIN[1]), rules="bye = true", paid=[("Cy", 1, 50)])
    assert (accounts(league)["Al"], accounts(league)["Cy"]) == ((10, 10), (10, 40))
    assert ledger(league).usual_fee(ID["Cy"], 1) == 20


def test_a_vacant_place_is_free_unless_the_league_says_so():
    week = ("Ann 150, - v", PLAIN[1])
    assert accounts(league_of(week)) == {"Ann": (10, 0), "Bea": (10, 0), "Bo": (10, 0)}
    assert accounts(league_of(week, rules="vacant = true"))["Ann"] == (20, 0)


def test_one_who_fills_a_vacancy_owes_for_it():
    league = league_of(("Ann 150, Sue 150", PLAIN[1]), paid=[("Sue", 1, 10)])
    league = replace(league, teams=(Team(1, "A", (Roster(1, (0,)),)), *league.teams[1:]))
    assert accounts(league)["Sue"] == (10, 10)


def test_a_replacement_owes_from_their_first_week_and_shares_the_prize_by_it():
    league = league_of(PLAIN, PLAIN, PLAIN, ("Ann 150, Sid 150", PLAIN[1]), rules="[prizes]\nplaces = [100]")
    league = replace(league, teams=(Team(1, "A", (Roster(1, (0, 1)), Roster(4, (0, 7)))), *league.teams[1:]))
    assert [accounts(league)[name] for name in ("Ann", "Al", "Sid")] == [(40, 0), (30, 0), (10, 0)]
    winners = payout_of(Season(league), 4).prizes[0]
    assert {NAMES[each.bowler]: each.total for each in winners.bowlers} == {"Ann": 28, "Al": 21, "Sid": 7}


def test_fees_belong_to_weeks_and_an_earlier_week_leaves_out_later_payments():
    league = league_of(PLAIN, PLAIN, ("", ""), paid=[("Ann", 1, 1), ("Ann", 2, 2), ("Ann", 3, 4)])
    league = with_rules_changed(league, lambda rules: rules.changed("fees", lanes=Decimal(7)), 2)
    assert (accounts(league, 1)["Ann"], accounts(league)["Ann"]) == ((10, 1), (21, 7))


def test_nobody_is_asked_for_a_week_that_they_paid_ahead_or_that_a_substitute_paid():
    league = league_of(PLAIN, ("Ann 150, Sue 150", PLAIN[1]), paid=[("Ann", 1, 20), ("Sue", 2, 10), ("Bea", 1, 10)])
    assert ledger(league).unpaid(2) == {ID["Bea"]: 10, ID["Bo"]: 10}


def test_points_and_awards_come_off_the_fund_before_the_places_share_it():
    rules = '[prizes]\nplaces = [70, 30]\nper_point = 0.55\nawards = { "high game" = 2, "women\'s high game" = 1 }'
    league = league_of(PLAIN, ("Ann 100, Al 100", "Bea 200, Bo 150"), PLAIN, rules=rules)
    # 12 places at 3.50 are 42.00. Less 9 points at 0.55 and 3.00 that is 34.05: 23.835 and 10.215.
    assert prizes(league) == {"A": Decimal("23.84") + Decimal("3.30"), "B": Decimal("14.86"), "C": 0}
    bea, bo = payout_of(Season(league), 3).prizes[1].bowlers
    assert (bea.total, bo.total) == (Decimal("7.93"), Decimal("6.93"))


def test_level_teams_split_their_places():
    league = league_of(("Ann 150, Al 150", "Bea 150, Bo 150"), rules="[prizes]\nplaces = [60, 30, 10]")
    assert prizes(league) == {"A": Decimal("6.30"), "B": Decimal("6.30"), "C": Decimal("1.40")}


def test_a_team_that_withdrew_keeps_only_its_point_money():
    league = league_of(PLAIN, rules='[prizes]\nplaces = [75, 25]\nper_point = 1\nawards = { "high game" = 1 }')
    later = Week(matches=(Match((side(2, "Bea 90, Bo 90"), side(3, "Cat 99, Cy 99"))),))
    league = replace(
        league, teams=(replace(league.teams[0], last_week=1), *league.teams[1:]), weeks=(*league.weeks, later)
    )
    assert prizes(league) == {"A": 3, "C": Decimal("18.75"), "B": Decimal("6.25")}
    places = [(each.entrant.name, each.entrant.place) for each in payout_of(Season(league), 2).prizes]
    assert places == [("C", 1), ("B", 2), ("A", None)]


@pytest.mark.parametrize(("pins", "named"), [(149, []), (150, ["Sid"]), (279, ["Sid"])])
def test_one_who_might_win_an_award_but_has_no_sex_given_is_named(pins, named):
    league = league_of((f"Al 150, Sid {pins}", PLAIN[1]), rules='[prizes]\nawards = { "men\'s high game" = 1 }')
    league = replace(league, bowlers=(*league.bowlers[:-1], replace(league.bowlers[-1], sex=None)))
    payout = payout_of(Season(league), 1)
    assert [NAMES[bowler] for bowler in payout.passed_over] == named
    assert [(NAMES[won.bowler], won.score) for won in payout.awards] == [("Al", 150)]


def test_each_halfs_winner_has_its_award():
    rules = '[prizes]\nplaces = [100]\nawards = { "half winner" = 5 }'
    league = replace(league_of(PLAIN, ("Ann 90, Al 90", PLAIN[1]), rules=rules), part_starts=(2,))
    awards = payout_of(Season(league), 2).awards
    assert [(each.contest, each.team, each.amount) for each in awards] == [("First half", 1, 5), ("Second half", 2, 5)]


def test_prizes_beyond_the_fund_are_refused():
    with pytest.raises(InputError, match=r"come to 15\.00.*only 14\.00"):
        prizes(league_of(PLAIN, rules="[prizes]\nper_point = 5"))


def test_prizes_that_are_settled_after_the_last_night_count():
    league = with_rules_changed(league_of(PLAIN), lambda rules: rules.changed("prizes", places=(Decimal(100),)), 2)
    assert prizes(league) == {"A": 14, "B": 0, "C": 0}


@given(CENTS, st.lists(st.integers(0, 9), min_size=1).filter(any))
def test_shares_add_up_and_none_is_off_by_more_than_a_cent(amount, weights):
    shares = split_by_weight(amount, weights)
    assert sum(shares) == amount
    for share, weight in zip(shares, weights, strict=True):
        assert abs(Fraction(share) - Fraction(amount) * weight / sum(weights)) <= Fraction(1, 100)
        assert weight or not share


@st.composite
def paying_leagues(draw):
    league = draw(random_leagues())
    order = draw(st.permutations(range(15)))
    teams = tuple(
        replace(team, rosters=(Roster(1, tuple(order[3 * team.id :][: draw(st.integers(1, 3))])),))
        for team in league.teams
    )
    fees = Fees(
        lanes=draw(CENTS), prizes=draw(CENTS), expenses=draw(CENTS), vacant=draw(st.booleans()), bye=draw(st.booleans())
    )
    league = with_rules_changed(replace(league, teams=teams), lambda rules: replace(rules, fees=fees))
    return with_payments(league, draw(st.dictionaries(st.tuples(st.integers(0, 14), st.integers(1, 5)), CENTS)))


@given(paying_leagues())
def test_balances_add_up_to_payments_less_dues(league):
    books = ledger(league)
    paid, due = sum(each.amount for each in league.payments), sum(map(books.due_to, Fund))
    assert sum(each.balance for each in books.accounts.values()) == paid - due
    assert sum(each.balance for each in books.team_accounts.values()) == paid - due
    assert sum(each.in_hand for each in fund_balances(books).values()) == paid
    assert due <= 5 * 3 * 4 * league.first_rules.fees.nightly


@given(
    paying_leagues(),
    st.lists(st.integers(0, 100), max_size=7),
    st.sampled_from(["0", "0.01", "0.33"]).map(Decimal),
    st.lists(st.tuples(st.sampled_from(AWARDS[:7]), CENTS), max_size=6),
    st.booleans(),
)
def test_prizes_add_up_to_the_fund_exactly(league, cuts, per_point, awards, one_each):
    bounds = [0, *sorted(cuts), 100]
    places = tuple(Decimal(high - low) for low, high in pairwise(bounds))
    listed = Prizes(places=places if cuts else None, per_point=per_point, awards=tuple(awards), one_award_each=one_each)
    league = with_prizes(league, listed)
    season, fund = Season(league), ledger(league).prize_fund
    try:
        payout = payout_of(season, league.latest_week)
    except InputError:
        assert fund < sum(amount for _, amount in awards) + per_point * sum(row.won for row in season.standings(1, 4))
        return
    assert sum(team.total for team in payout.prizes) == fund
    if one_each:
        assert len({(won.team, won.bowler) for won in payout.awards}) == len(payout.awards)
    for team in payout.prizes:
        assert sum(each.total for each in team.bowlers) == team.total
        assert all(each.total >= 0 and each.total == round(each.total, 2) for each in team.bowlers)


def test_the_prize_list_says_where_a_spare_percentage_went():
    league = league_of(("Ann 160, Al 160", "Bea 150, Bo 150"), rules="[prizes]\nplaces = [50, 20, 10, 20]")
    assert prizes(league)["A"] == Decimal("8.75")  # 50 parts in 80 of four fees of 3.50
    assert "With only 3 teams placed, the other 20 percent" in to_text(payout_report(Season(league), 1))


def test_a_lead_that_comes_from_fewer_byes_is_pointed_out():
    league = league_of(("Ann 160, Al 160", "Bea 150, Bo 150"))
    assert uneven_byes_warning(league, Season(league).standings(1, 1), 1) == ""
    carried = replace(league.teams[2], carried_won=Decimal(4), carried_lost=Decimal(2))
    league = replace(league, teams=(*league.teams[:2], carried))
    assert uneven_byes_warning(league, Season(league).standings(1, 1), 1).startswith(
        "A has had fewer points to play for than C"
    )


def test_accents_do_not_send_a_name_to_the_end_of_a_list():
    league = league_of(("Ann 160, Al 160", "Bea 150, Bo 150"))
    league = with_bowlers(league, {"Cy": {"name": "Nina Ábel"}})
    assert balances_table(ledger(league)).rows[0][0] == "Nina Ábel"


@pytest.mark.parametrize("night", ["Ann 150, Al 150", "Ann 150, Al a"])
@pytest.mark.parametrize("roster", [(0, 7), (0,), (0, 7, 1)], ids=["replaced", "moved out", "made a reserve"])
def test_a_change_of_roster_after_the_night_leaves_its_fee_with_whoever_had_the_place(night, roster):
    league = league_of(PLAIN, (night, PLAIN[1]))
    league = replace(league, teams=(Team(1, "A", (Roster(1, (0, 1)), Roster(2, roster))), *league.teams[1:]))
    assert accounts(league) == {"Ann": (20, 0), "Al": (20, 0), "Bea": (20, 0), "Bo": (20, 0)}


def test_one_who_comes_off_the_bench_pays_for_the_regular_whose_place_they_take():
    score = read_score("150")
    lines = (
        Line(1, ID["Ann"], (score, score)),
        Line(2, ID["Al"], (score,)),
        Line(0, ID["Sue"], (None, score), places=(0, 2)),
    )
    league = with_rules_changed(league_of(PLAIN, paid=[("Sue", 1, 5)]), lambda rules: rules.changed("", games=2))
    league = league.with_week(1, Week(matches=(Match((Side(1, lines), side(2, PLAIN[1]))),)))
    assert accounts(league) == {"Ann": (10, 0), "Al": (10, 5), "Bea": (10, 0), "Bo": (10, 0)}
