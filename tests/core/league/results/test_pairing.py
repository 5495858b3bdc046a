from dataclasses import replace

from parlour_core.league.edits.schedule.plan import SeasonPlan, with_plan
from parlour_core.league.results.pairing import champion, is_paired_yet
from parlour_core.league.results.season import Season
from support.schedules import bowled, pairs_league, scheduled


def pairs(league, week):
    return [match.teams for match in Season(league).week(week).matches]


def best(winner):
    return lambda team: 250 if team == winner else 200 - team


def test_a_position_round_pairs_neighbours_in_the_standings_on_the_leagues_lanes():
    league = scheduled(6, 6, first_lane=13, position_rounds=(6,))
    assert not is_paired_yet(league, 6)
    league = bowled(league, 1, 2, 3, 4, 5, pins=lambda team: 100 + team)
    assert is_paired_yet(league, 6)
    assert [(x.teams, x.lane) for x in Season(league).week(6).matches] == [((6, 5), 13), ((4, 3), 15), ((2, 1), 17)]


def test_a_position_round_goes_by_the_half_being_played():
    league = bowled(scheduled(4, 10, part_starts=(7,), position_rounds=(10,)), *range(1, 7))
    assert pairs(bowled(league, 7, 8, 9, pins=lambda team: 100 + team), 10) == [(4, 3), (2, 1)]


def test_a_position_round_stays_within_divisions_but_for_the_odd_ones_out():
    league = pairs_league(6)
    league = replace(league, teams=tuple(replace(x, division="East" if x.id % 2 else "West") for x in league.teams))
    league = bowled(with_plan(league, SeasonPlan(6, position_rounds=(6,))), *range(1, 6))
    assert pairs(league, 6) == [(1, 3), (2, 4), (5, 6)]


def test_the_winners_of_the_halves_roll_off_for_no_points():
    league = bowled(bowled(scheduled(4, 6, part_starts=(4,), roll_off=True), 1, 2, 3), 4, 5, 6, pins=best(4))
    assert (len(league.weeks), pairs(league, 7)) == (7, [(1, 4)])
    assert champion(league, Season(league).results_in) is None
    season = Season(bowled(league, 7, pins=best(4)))
    assert champion(season.league, season.results_in) == 4
    assert [row.won for row in season.standings(1, 7)] == [35, 21, 21, 7]


def test_a_team_that_wins_both_halves_meets_the_next_best():
    assert pairs(bowled(scheduled(4, 6, part_starts=(4,), roll_off=True), *range(1, 7)), 7) == [(1, 2)]


def test_thirds_end_in_semi_finals_and_a_final():
    league = scheduled(6, 15, part_starts=(6, 11), roll_off=True)
    for first, winner in ((1, 1), (6, 5), (11, 6)):
        league = bowled(league, *range(first, first + 5), pins=best(winner))
    # Of 15 matches T1 won 13, T2 10, T5 7 and T6 5.
    assert pairs(league, 16) == [(1, 6), (2, 5)]
    league = bowled(league, 16, pins=best(6))
    assert (len(league.weeks), pairs(league, 17)) == (17, [(2, 6)])
