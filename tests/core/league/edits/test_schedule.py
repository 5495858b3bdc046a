import datetime
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.errors import InputError
from parlour_core.league.edits.membership import with_team_joined, with_team_weeks, without_team
from parlour_core.league.edits.schedule.changes import schedule_changes
from parlour_core.league.edits.schedule.dates import (
    holidays_that_skip_no_night,
    with_date,
    with_weeks_dated,
    with_weeks_postponed_from,
)
from parlour_core.league.edits.schedule.opponents import with_lane, with_pairing, with_team_swapped_into_match
from parlour_core.league.edits.schedule.plan import (
    SeasonPlan,
    even_part_starts,
    plan_of,
    weeks_lacking_matches,
    with_plan,
)
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.people import Team
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.results.season import Season
from support.schedules import bowled, meetings, night, pairs_league, scheduled


def cycle_of(teams):
    return teams - 1 + teams % 2


def seats(*weeks):
    return Counter((team, match.lane) for week in weeks for match in week.matches for team in match.teams)


def dates(league):
    return [week.date for week in league.weeks]


def replanned(league, again=None, **changes):
    return with_plan(league, replace(plan_of(league), **changes), again)


def check_promises(teams, weeks, first_lane):
    cycle, everyone = cycle_of(teams), range(1, teams + 1)
    for week in weeks:
        assert sorted(team for match in week.matches for team in match.teams) == list(everyone)
        assert [match.lane for match in week.matches] == list(range(first_lane, first_lane + teams, 2))
    for start in range(0, len(weeks), cycle):
        own = weeks[start : start + cycle]
        assert len(set(meetings(*own))) == len(meetings(*own))
        if len(own) == cycle:
            assert [pair for pair in meetings(*own) if len(pair) == 2] == list(combinations(everyone, 2))
        assert teams < 6 or max(seats(*own).values()) <= 3
    assert teams < 6 or not any(seats(one) & seats(other) for one, other in pairwise(weeks))


@pytest.mark.parametrize("teams", range(2, 49))
def test_the_promises_hold_for_every_size(teams):
    check_promises(teams, scheduled(teams, max(40, cycle_of(teams) + 5), first_lane=13).weeks, 13)


@settings(max_examples=30)
@given(st.integers(2, 48), st.integers(1, 60), st.integers(1, 99), st.sets(st.integers(1, 60), max_size=4))
def test_the_promises_hold_around_position_rounds(teams, weeks, first_lane, rounds):
    rounds = tuple(week for week in rounds if week <= weeks)
    league = scheduled(teams, weeks, first_lane=first_lane, position_rounds=rounds)
    check_promises(teams, [week for n, week in enumerate(league.weeks, 1) if n not in rounds], first_lane)
    for week in rounds:
        assert [match.lane for match in Season(league).week(week).matches] == [
            *range(first_lane, first_lane + teams, 2)
        ]


@settings(max_examples=30)
@given(st.integers(2, 20), st.integers(1, 25), st.integers(1, 25))
def test_a_longer_season_carries_on_where_it_stopped(teams, weeks, more):
    short = scheduled(teams, weeks)
    longer = replanned(short, weeks=weeks + more)
    assert longer.weeks[:weeks] == short.weeks
    assert dates(longer) == [night(at) for at in range(weeks + more)]
    check_promises(teams, longer.weeks, 1)


def test_a_thousand_teams_get_a_schedule():
    league = with_plan(League(teams=tuple(Team(n, f"T{n}") for n in range(1, 1001))), SeasonPlan(6))
    check_promises(1000, league.weeks, 1)


def test_the_first_night_is_as_leagues_expect_it():
    assert [(x.teams, x.lane) for x in scheduled(6, 1).weeks[0].matches] == [((1, 2), 1), ((3, 4), 3), ((5, 6), 5)]


@settings(max_examples=40)
@given(st.integers(4, 24), st.integers(1, 6), st.randoms(use_true_random=False))
def test_a_schedule_made_in_mid_season_first_pairs_those_yet_to_meet(teams, weeks, random):
    """The first weeks come from a schedule with the teams in another order, so the cycle can be finished."""
    cycle, order = cycle_of(teams), random.sample(range(1, teams + 1), teams)
    weeks = min(weeks, cycle - 1)
    begun = tuple(
        Week(matches=tuple(Match(tuple(Side(order[team - 1]) for team in x.teams)) for x in week.matches))
        for week in scheduled(teams, weeks).weeks
    )
    league = bowled(replace(pairs_league(teams), weeks=begun), *range(1, weeks + 1))
    made = with_plan(league, SeasonPlan(cycle))
    assert made.weeks[:weeks] == league.weeks
    assert [pair for pair in meetings(*made.weeks) if len(pair) == 2] == list(combinations(range(1, teams + 1), 2))


def test_holidays_are_skipped_and_a_lost_night_moves_the_rest():
    league = bowled(scheduled(4, 6, holidays=(night(2),)), 1)
    assert dates(league) == [night(at) for at in (0, 1, 3, 4, 5, 6)]
    snowed = with_weeks_postponed_from(league, 2)
    assert dates(snowed) == [night(at) for at in (0, 3, 4, 5, 6, 7)]
    assert [week.matches for week in snowed.weeks] == [week.matches for week in league.weeks]
    assert with_weeks_dated(snowed, None, [night(2)]) == league == replanned(snowed, holidays=(night(2),))
    assert replanned(snowed) == snowed
    with pytest.raises(InputError, match="Week 1 has been bowled"):
        with_weeks_postponed_from(league, 1)


def test_the_first_night_can_be_lost_and_won_back():
    league = scheduled(4, 3)
    snowed = with_weeks_postponed_from(with_weeks_postponed_from(league, 1), 1)
    assert dates(snowed) == [night(2), night(3), night(4)]
    assert with_weeks_dated(snowed, None, []) == league


def test_a_holiday_on_another_day_is_noticed():
    friday, league = night(2) + datetime.timedelta(days=1), pairs_league(4)
    assert holidays_that_skip_no_night(league, scheduled(4, 6, holidays=(night(1), friday, night(60)))) == [
        friday,
        night(60),
    ]


def test_edited_dates_and_matches_are_kept_or_listed():
    tuesday = night(3) - datetime.timedelta(days=2)
    league = with_date(scheduled(6, 5), 4, tuesday)
    league = league.with_week(1, with_team_swapped_into_match(league.weeks[0], 0, 1, 3))
    longer = replanned(league, weeks=7, part_starts=(4,))
    assert (longer.weeks[:5], schedule_changes(league, longer)) == (league.weeks, [])
    afresh = replanned(league, again=1)
    assert dates(afresh) == dates(league)
    assert schedule_changes(league, afresh) == ["Week 1 no longer has T1 against T3; T2 against T4"]
    assert "Week 4 moves from 2026-09-22 to 2026-10-01" in schedule_changes(league, replanned(league, start=night(1)))
    assert schedule_changes(league, replanned(league, weeks=3)) == ["Weeks 4 to 5 are dropped"]


def test_what_was_entered_ahead_survives_fresh_pairings():
    league = scheduled(8, 7)
    first, *others = league.weeks[4].matches
    noted = replace(first, date=night(9), note="Away")
    league = league.with_week(5, replace(league.weeks[4], matches=(noted, *others), note="Pot luck"))
    afresh = replanned(league, again=1)
    assert (noted in afresh.weeks[4].matches, afresh.weeks[4].note) == (True, "Pot luck")
    assert all(sorted(team for pair in meetings(week) for team in pair) == [*range(1, 9)] for week in afresh.weeks)
    assert sorted(match.lane for match in afresh.weeks[4].matches) == [1, 3, 5, 7]


def test_a_new_first_lane_moves_only_the_weeks_to_come():
    league = bowled(scheduled(4, 3), 1)
    moved = replanned(league, first_lane=11)
    assert [[match.lane for match in week.matches] for week in moved.weeks] == [[1, 3], [11, 13], [11, 13]]
    assert (meetings(*moved.weeks), plan_of(moved).first_lane) == (meetings(*league.weeks), 11)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"weeks": 1}, "Week 2 has scores"),
        ({"position_rounds": (2,)}, "Week 2 has scores"),
        ({"position_rounds": (9,)}, "from 1 to 6, not 9"),
        ({"part_starts": (7,)}, "from 2 to 6, not 7"),
        ({"start": datetime.date(9999, 12, 1)}, "past the year 9999"),
    ],
)
def test_an_impossible_plan_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        replanned(bowled(scheduled(4, 6), 1, 2), **change)


def test_a_date_in_the_wrong_year_is_refused():
    with pytest.raises(InputError, match="check the year"):
        with_date(scheduled(4, 6), 3, night(2).replace(year=2025))


def test_parts_are_even():
    assert [even_part_starts(32, 1), even_part_starts(32, 2), even_part_starts(33, 2), even_part_starts(32, 3)] == [
        (),
        (17,),
        (18,),
        (12, 23),
    ]


def test_turning_a_position_round_off_brings_the_listed_matches_back():
    week = scheduled(6, 3).weeks[2]
    assert with_pairing(with_pairing(week, Pairing.POSITION_ROUND), Pairing.LISTED) == week
    born_so = scheduled(6, 3, position_rounds=(2,))
    assert len(set(meetings(*replanned(born_so, position_rounds=()).weeks))) == 9


def test_teams_and_lanes_change_places():
    week = scheduled(4, 1).weeks[0]
    assert [x.teams for x in with_team_swapped_into_match(week, 0, 1, 3).matches] == [(1, 3), (2, 4)]
    apart = with_team_swapped_into_match(week, 0, 1, None)
    assert [(x.teams, x.lane) for x in apart.matches] == [((1,), 1), ((3, 4), 3), ((2,), 5)]
    assert with_team_swapped_into_match(apart, 0, 1, 2) == week
    assert [x.teams for x in with_team_swapped_into_match(week, 0, 1, 5).matches] == [(1, 5), (3, 4), (2,)]
    assert [x.lane for x in with_lane(week, 0, 3).matches] == [3, 1]
    with pytest.raises(InputError, match="has scores"):
        with_team_swapped_into_match(bowled(scheduled(4, 1), 1).weeks[0], 0, 1, 3)


def test_a_team_that_withdraws_keeps_its_results_and_leaves_byes():
    league = bowled(scheduled(6, 6, position_rounds=(6,)), 1, 2)
    gone = with_team_weeks(league, 4, 1, 2)
    assert gone.weeks[:2] == league.weeks[:2]
    for before, after in zip(league.weeks[2:5], gone.weeks[2:5], strict=True):
        assert meetings(after) == sorted(tuple(team for team in pair if team != 4) for pair in meetings(before))
    assert {team for pair in meetings(Season(gone).week(6)) for team in pair} == {1, 2, 3, 5, 6}
    assert meetings(*with_team_weeks(gone, 4, 1, None).weeks) == meetings(*league.weeks)
    with pytest.raises(InputError, match="has a result in week 2"):
        with_team_weeks(league, 4, 1, 1)
    with pytest.raises(InputError, match="Withdraw it instead"):
        without_team(league, 4)


def test_a_schedule_that_nobody_has_touched_follows_the_teams():
    check_promises(8, with_team_joined(with_team_joined(scheduled(6, 9), Team(7, "A")), Team(8, "B")).weeks, 1)
    check_promises(6, without_team(without_team(scheduled(8, 9), 8), 7).weeks, 1)
    edited = scheduled(6, 9)
    edited = edited.with_week(1, with_team_swapped_into_match(edited.weeks[0], 0, 1, 3))
    assert with_team_joined(edited, Team(7, "A")).weeks == edited.weeks


def test_a_team_that_joins_takes_the_byes_or_waits_for_a_schedule():
    odd = with_team_joined(bowled(scheduled(5, 5), 1, 2), Team(6, "Late"))
    assert (odd.team[6].first_week, weeks_lacking_matches(odd)) == (3, [])
    assert [any(match.is_bye for match in week.matches) for week in odd.weeks] == [True, True, False, False, False]

    even = with_team_joined(bowled(scheduled(6, 9), 1, 2), Team(7, "Late"))
    assert weeks_lacking_matches(even) == [*range(3, 10)]
    made = replanned(even)
    assert (made.weeks[:2], weeks_lacking_matches(made)) == (even.weeks[:2], [])
    assert set(meetings(*made.weeks)) >= set(combinations(range(1, 8), 2))
