"""A group's nights and places, on figures small enough to work out by hand."""

import datetime
from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.bowling.cursor import Cursor
from parlour_core.bowling.marks import read_rolls
from parlour_core.bowling.match import Seat
from parlour_core.bowling.report import verdict
from parlour_core.errors import InputError
from parlour_core.league.edits import group, live
from parlour_core.league.edits.merging import merge_candidates, with_bowlers_merged
from parlour_core.league.edits.roster import with_bowler
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.bylaws import clauses_of
from parlour_core.league.model.formats import GROUP, TEAMS
from parlour_core.league.model.rulebook.money import Payment
from parlour_core.league.model.rulebook.rules import GROUPS
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.league.model.score import Score
from parlour_core.league.results.changes import changes_between
from parlour_core.league.results.example import worked_example
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league, write_league
from support.groups import FIRST_NIGHT, games_of, group_of
from support.seasons import league_of_nights

BY_PINS = 'standings.bowlers_by = "pins"\n'
HANDICAP = BY_PINS + "handicap = {percent = 50, base = 200}"
DAY = datetime.timedelta(days=1)


def places(rows):
    return [(row.place, row.bowler.name, row.total) for row in rows]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("", [(1, "Bo", 200), (2, "Ann", 450), (2, "Cy", 600), (4, "Di", 299)]),
        (BY_PINS, [(1, "Cy", 600), (2, "Ann", 450), (3, "Di", 299), (4, "Bo", 200)]),
    ],
)
def test_places_go_by_exact_average_or_by_total_pins(rules, expected):
    season = Season(group_of("Cy: 150 150 150 150, Ann: 140 150 160, Bo: _ 200, Di: 150 149, Ed:", rules=rules))
    assert places(season.night_placings(1)) == places(season.placings(1, 1)) == expected


def test_a_handicap_comes_from_earlier_nights_or_else_from_the_nights_own_games():
    season = Season(group_of("Ann: 100 100 100, Bo: 180 180 180", "Ann: 170 170, Bo: 190 190, Cy: 160", rules=HANDICAP))
    # Half of 200 less the average: 50 a game for Ann, 10 for Bo, and 20 for Cy.
    assert places(season.night_placings(2)) == [(1, "Ann", 440), (2, "Bo", 400), (3, "Cy", 180)]
    assert places(season.placings(1, 2)) == [(1, "Bo", 970), (2, "Ann", 890), (3, "Cy", 180)]
    assert places(season.placings(2, 2)) == places(season.night_placings(2))


def test_what_was_carried_in_counts_in_the_season_but_in_no_night():
    league = group_of("Ann: 100, Bo: 150")
    season = Season(with_bowler(league, replace(league.bowler[1], carried_games=3, carried_pins=700)))
    assert (places(season.placings(1, 1))[0], places(season.night_placings(1))[0]) == ((1, "Ann", 800), (1, "Bo", 150))


def test_a_series_is_the_first_games_of_a_night():
    season = Season(group_of("Ann: 100 110 120 300", "Ann: 290 290"))
    ((placing,), (record,)) = season.placings(1, 2), season.records(2)
    assert (placing.games, placing.high_game, placing.high_series, record.high_series) == (6, 300, 330, 330)


def test_an_events_teams_are_placed_by_their_pins():
    league = group_of("Ann: 100 100, Bo: 150 150, Cy: 240 250, Di: 90", rules=HANDICAP)
    for bowler, team in {1: "Sales", 2: "sales ", 3: "7", 4: "Typo"}.items():
        league = group.with_bowler_in_team(league, bowler, team)
    league = group.with_bowler_in_team(league, 4, "")
    assert [team.name for team in league.teams] == ["Sales", "Team 7"]
    teams = Season(league).team_placings(1, 1)
    assert [(x.place, x.team.name, x.pins, x.total) for x in teams] == [(1, "Sales", 500, 650), (2, "Team 7", 490, 490)]
    assert Season(league).standings(1, 1) == []
    with pytest.raises(InputError, match="looks like a score"):
        group.with_bowler_in_team(league, 4, "150")


def facts(league):
    """What hangs on a night's number, by the night's day of the month."""
    day = {number: week.date.day for number, week in enumerate(league.weeks, 1)}
    return (
        [day[each.week] for each in (*league.payments, *league.corrections, *league.rule_changes)],
        [(day[each.first_week], day[each.last_week]) for each in league.rulings],
    )


@pytest.fixture
def three_nights():
    league = with_rules_changed(group_of("Ann: 100", "Ann: 110", "Ann: 120"), lambda rules: replace(rules, games=2), 3)
    paid = (Payment(1, 1, Decimal(5)), Payment(1, 2, Decimal(6)))
    return replace(league, payments=paid, corrections=(Correction(1, 3, 4),), rulings=(Ruling(1, 2, 3, 150),))


def test_a_forgotten_night_goes_in_by_its_date_and_moves_nothing_else(three_nights):
    league, number = group.with_night(three_nights, FIRST_NIGHT + DAY)
    assert (number, [week.date.day for week in league.weeks]) == (2, [6, 7, 13, 20])
    assert facts(league) == facts(three_nights) == ([6, 13, 20, 20], [(13, 20)])
    assert group.with_night(league, FIRST_NIGHT + DAY) == (league, 2)
    assert group.without_night(league, 2) == three_nights


def test_a_night_moves_to_another_date_with_its_games_and_payments(three_nights):
    league, number = group.with_night_moved_to_date(three_nights, 1, FIRST_NIGHT + 8 * DAY)
    assert (number, games_of(league, 2), sorted(facts(league)[0])) == (2, {"Ann": [100]}, [13, 14, 20, 20])
    with pytest.raises(InputError, match="Night 2 already has this date"):
        group.with_night_moved_to_date(three_nights, 1, FIRST_NIGHT + 7 * DAY)


def test_removing_a_night_loses_no_payment(three_nights):
    assert facts(group.without_night(three_nights, 2)) == ([6, 6, 20, 20], [(20, 20)])


@pytest.mark.parametrize("night", ["Ann: absent", "Ann: v120", "Ann: x150", "Ann: " + "100 " * 51])
def test_what_a_group_cannot_hold_is_refused(night):
    with pytest.raises(InputError, match=r"Nobody in a group|at most 50 games"):
        group_of(night)


def test_neither_format_holds_the_others_scores():
    with pytest.raises(InputError, match="outside its matches"):
        replace(group_of("Ann: 100"), format=TEAMS)
    with pytest.raises(InputError, match="no matches"):
        replace(league_of_nights("", "Ann: 1 | Bo: 2"), format=GROUP)


def test_two_spellings_merge_unless_both_came_on_one_night():
    league = group_of("Ann: 100, Bo: 120", "Anne: 140, Bo: 130")
    assert merge_candidates(league, 1) == [3]
    assert games_of(with_bowlers_merged(league, 1, 3), 2) == {"Ann": [140], "Bo": [130]}
    with pytest.raises(InputError, match="two people"):
        with_bowlers_merged(league, 1, 2)


def test_a_correction_lists_the_handicaps_of_nights_that_are_over():
    league = group_of("Ann: 100 100 100", "Ann: 150", "Ann: 150", rules=HANDICAP)
    assert changes_between(Season(league), Season(group.with_game(league, 1, 1, 0, Score(160)))) == [
        "Night 1: the handicap of Ann goes from 50 to 40",
        "Night 2: the handicap of Ann goes from 50 to 40",
    ]
    assert not changes_between(Season(league), Season(group.with_game(league, 3, 1, 1, Score(300))))


def test_a_groups_rules_speak_of_no_team_or_points():
    rules = group_of().first_rules
    words = [clause.sentence_under(rules) for name in GROUPS for clause in clauses_of(name, GROUP)]
    words += [text for case in worked_example(rules, GROUP) for text in case]
    lacking = ("team", "point", "forfeit", "absent", "vacant", "bye", "match")
    assert [each for each in words if any(word in each.lower() for word in lacking)] == []


@pytest.mark.parametrize(
    ("night", "outcome"), [("Ann:", "Ann bowled 90"), ("Ann:, Bo:, Cy: 80", "Tie at 90: Ann and Bo")]
)
def test_any_number_are_scored_live(night, outcome):
    league = group_of(night)
    lane = list(league.bowler)
    match = live.live_match_of_night(Season(league), 1, 0, lane)
    cursor, order = Cursor.start(match), []
    while not match.finished:
        order.append(cursor.seat)
        game = read_rolls("9-" * (match[cursor.seat].game.completed + 1), "")
        league = live.with_live_night_game(league, 1, 0, lane, match.with_game(cursor.seat, game))
        before, match = match, live.live_match_of_night(Season(read_league(write_league(league))), 1, 0, lane)
        cursor = cursor.after(before, match)
    assert order == [Seat(0, place) for place in range(min(2, match.size))] * 10
    assert (verdict(match), games_of(league, 1)["Ann"]) == (outcome, [90])
