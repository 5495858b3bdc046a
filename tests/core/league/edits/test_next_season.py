import datetime
from dataclasses import astuple, replace

import pytest

from parlour_core.league.edits.next_season import next_season, next_season_name, next_season_start
from parlour_core.league.model.formats import GROUP
from parlour_core.league.model.league import League
from parlour_core.league.model.week import Pairing
from parlour_core.league.results.final import final_averages
from parlour_core.league.results.season import Season
from support.mixed_league import mixed_league
from support.outing import outings
from support.seasons import league_of_nights, with_bowlers

NIGHTS = ("Ann 150: 100 101 103 | Bo 200: a a a", "Ann: 200 201 i50 | Bo: a a a")


def test_final_averages_are_of_the_pins_really_bowled():
    league = league_of_nights("team_size = 1\n[average]\nlowest_game = 140\nlast_games = 3", *NIGHTS)
    assert [(x.bowler.name, x.games, x.pins, x.average) for x in final_averages(league, 2)] == [("Ann", 5, 705, 141)]


def test_bowlers_enter_with_their_final_average_or_keep_the_old_one():
    league = with_bowlers(
        league_of_nights("team_size = 1", *NIGHTS), {"Ann": {"carried_pins": 195, "carried_games": 1}}
    )
    new = next_season(league, "Next", None)
    assert [(x.name, x.entering, x.carried_games) for x in new.bowlers] == [("Ann", 150, 0), ("Bo", 200, 0)]
    assert next_season(league_of_nights("team_size = 1", *NIGHTS), "Next", None).bowlers[0].entering == 141


@pytest.mark.parametrize("rules", ["", "[average]\nlast_games = 27"])
@pytest.mark.parametrize(("book", "entering"), [("207", 207), ("", None)])
def test_one_with_too_few_games_for_the_lists_keeps_the_average_that_they_had(rules, book, entering):
    usual = "Ann 150: 160 160 160 | Bo 200: 190 190 190"
    league = league_of_nights(f"team_size = 1\n{rules}", usual, usual, f"Ann: 160 160 160 | Sub {book}: 243 243 243")
    new = next_season(league, "Next", None)
    assert [bowler.entering for bowler in new.bowlers] == [160, 190, entering]
    assert new.bowlers[2].earlier_games == ()


def test_each_season_that_a_bowler_bowled_in_is_remembered():
    league = replace(league_of_nights("team_size = 1", *NIGHTS), name="Trios 2026")
    second = next_season(league, "Trios 2027", None)
    third = next_season(replace(second, weeks=league.weeks[:1]), "Trios 2028", None)
    ann, bo = third.bowlers
    assert [astuple(past) for past in ann.past_seasons] == [
        ("Trios 2026", "", 5, 705, 201, 304),
        ("Trios 2027", "", 3, 304, 103, 304),
    ]
    assert bo.past_seasons == ()


def test_a_group_stays_a_group():
    new = next_season(outings("Ann 100 110, Bo 150"), "Next", None)
    assert (new.format, new.weeks, [bowler.entering for bowler in new.bowlers]) == (GROUP, (), [105, None])


def test_a_rolling_average_goes_on_from_the_latest_games():
    new = next_season(league_of_nights("team_size = 1\n[average]\nlast_games = 3", *NIGHTS), "Next", None)
    assert new.bowlers[0].earlier_games == (103, 200, 201)
    assert Season(new).record(new.bowlers[0], 0).next_average.value == 168


def test_the_teams_that_stayed_start_afresh_on_a_schedule_of_the_same_shape():
    old = mixed_league(12, withdrawal=True)
    new = next_season(old, next_season_name(old), next_season_start(old))
    assert (new.name, new.weeks[0].date) == ("Sample Thursday Mixed 2026–27", datetime.date(2026, 9, 3))
    assert [team.name for team in new.teams] == [team.name for team in old.teams[:11]]
    assert new.team[5].roster_in(1) == (17, 18, 19, 55)
    assert (new.latest_week, new.payments, new.holidays, new.parts) == (0, (), (), [(1, 16), (17, 32)])
    assert new.weeks[15].pairing is Pairing.POSITION_ROUND
    assert min(match.lane for match in new.weeks[0].matches if match.lane) == 13
    assert new.first_rules == old.first_rules


@pytest.mark.parametrize(
    ("old", "new"), [("Trios 2026", "Trios 2027"), ("2029/2030 Mixed", "2030/2031 Mixed"), ("The 300 Club",) * 2]
)
def test_years_in_the_name_move_on(old, new):
    assert next_season_name(replace(League(), name=old)) == new
