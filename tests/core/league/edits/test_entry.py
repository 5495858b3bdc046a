import datetime
from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.bowling.marks import read_rolls
from parlour_core.bowling.match import Seat
from parlour_core.errors import InputError
from parlour_core.league.edits import live
from parlour_core.league.edits.scores import entry
from parlour_core.league.edits.scores.ahead import AheadMarker
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score
from parlour_core.league.results.season import Season
from support.nights import level_league, lined_up

SAM = 99
TODAY = datetime.date(2026, 9, 10)


def with_sam(league):
    return replace(league, bowlers=(*league.bowlers, Bowler(SAM, "Sam", entering=200)))


LEAGUE = with_sam(level_league())
MATCH = lined_up(LEAGUE)
RULES = LEAGUE.first_rules


def names(match, side=0):
    return [LEAGUE.name_of(line) for line in match.sides[side].lines]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-", (ABSENT, False)),
        (" -- ", (ABSENT, True)),
        ("/", (VACANT, False)),
        ("//", (VACANT, True)),
        ("", (None, False)),
    ],
)
def test_the_number_pads_signs(text, expected):
    assert entry.read_typed_score(text, "Ann") == expected


@pytest.mark.parametrize("text", ["-150", "---", "-/", "150-"])
def test_a_sign_beside_a_total_is_a_slip(text):
    with pytest.raises(InputError):
        entry.read_typed_score(text, "Ann")


def test_an_absence_leaves_what_was_bowled_and_what_a_substitute_bowls():
    match = entry.with_substitute(LEAGUE, entry.with_score(MATCH, 0, 0, 0, Score(150)), 0, 0, SAM)
    match = entry.with_absence(entry.with_score(match, 0, 1, 2, Score(170)), 0, 0, RULES)
    assert [line.scores for line in match.sides[0].lines[:2]] == [(Score(150), ABSENT), (None, None, Score(170))]
    late = entry.with_score(match, 0, 1, 1, Score(160))
    assert late.sides[0].team_scores(1)[0] == Score(160)
    with pytest.raises(InputError, match="already has a score for game 1"):
        entry.with_score(match, 0, 1, 0, Score(160))


def test_a_team_mates_name_changes_places_until_one_of_them_has_bowled():
    third = MATCH.sides[0].lines[2].bowler
    first, second, _, fourth = names(MATCH)
    assert names(entry.with_bowler(LEAGUE, 1, MATCH, 0, 0, third)) == [names(MATCH)[2], second, first, fourth]
    for match, bowler in ((entry.with_score(MATCH, 0, 2, 0, Score(1)), third), (MATCH, MATCH.sides[1].lines[0].bowler)):
        with pytest.raises(InputError, match="already in this match"):
            entry.with_bowler(LEAGUE, 1, match, 0, 0, bowler)


def test_a_place_moves_with_its_scores_and_its_substitute():
    match = entry.with_substitute(LEAGUE, entry.with_score(MATCH, 0, 0, 0, Score(111)), 0, 0, SAM)
    moved = entry.with_place_moved(match, 0, 1, 1)
    assert names(moved)[:3] == [names(MATCH)[1], names(MATCH)[0], "Sam"]
    assert moved.sides[0].team_scores(0)[:2] == [None, Score(111)]
    assert entry.with_place_moved(match, 0, 0, -1) == match


def test_an_extra_bowlers_games_are_theirs_alone():
    match = entry.with_score(entry.with_extra_bowler(LEAGUE, MATCH, 0, SAM), 0, 4, 0, Score(190))
    assert (match.sides[0].lines[4].scores, any(match.sides[0].team_scores(0))) == ((Score(190, Mark.EXTRA),), False)
    with pytest.raises(InputError, match="no place to take over"):
        entry.with_substitute(LEAGUE, entry.with_extra_bowler(LEAGUE, MATCH, 0, SAM), 0, 4, 1000)


def test_taking_back_a_forfeit_puts_nobody_on_both_sides():
    borrowed = MATCH.sides[1].lines[0].bowler
    match = entry.with_bowler(LEAGUE, 1, entry.with_forfeit(LEAGUE, 1, MATCH, 1, True), 0, 0, borrowed)
    assert names(entry.with_forfeit(LEAGUE, 1, match, 1, False), 1) == ["Vacant", *names(MATCH, 1)[1:]]


def test_a_ruling_gives_no_more_than_is_on_offer():
    with pytest.raises(InputError, match="only 7 points"):
        entry.with_ruling(LEAGUE, 1, MATCH, [Decimal(4), Decimal("3.5")], "")


def test_an_untouched_line_up_goes_on_following_the_roster():
    cleared = entry.with_score(entry.with_score(MATCH, 0, 0, 0, Score(150)), 0, 0, 0, None)
    assert entry.with_match(Season(LEAGUE), 1, 0, cleared) == LEAGUE


def test_live_scoring_goes_to_the_substitute_who_has_stepped_in():
    match = entry.with_substitute(LEAGUE, entry.with_score(MATCH, 0, 0, 0, Score(150)), 0, 0, SAM)
    result = Season(LEAGUE).result(1, match)
    first, second = (live.live_match_of_game(LEAGUE, result, game)[Seat(0, 0)] for game in (0, 1))
    assert [(each.name, each.handicap) for each in (first, second)] == [(names(MATCH)[0], 63), ("Sam", 18)]
    bowled = live.live_match_of_game(LEAGUE, result, 1)
    perfect = replace(second, game=read_rolls("X" * 12, "Sam"))
    teams = replace(bowled.teams[0], bowlers=(perfect, *bowled.teams[0].bowlers[1:])), bowled.teams[1]
    stored = live.with_live_game(match, 1, replace(bowled, teams=teams))
    assert [line.recorded for line in stored.sides[0].lines[:3]] == [(150,), (300,), ()]


def typed(league, week, bowlers, sitting=None):
    """The league after a first game is typed for so many bowlers, down one side and then the other."""
    sitting = sitting or AheadMarker(week, TODAY)
    for side, line in [(side, line) for side in (0, 1) for line in range(4)][bowlers]:
        match = sitting.with_score(league, lined_up(league, week), side, line, 0, Score(150))
        league = entry.with_match(Season(league), week, 0, match)
    return league


def marks(league, week):
    return sum(line.ahead for side in lined_up(league, week).sides for line in side.lines)


@pytest.mark.parametrize(("days_to_go", "most"), [(None, 2), (1, 4), (0, 0), (-7, 0)])
def test_so_many_bowlers_are_taken_to_be_ahead_and_one_more_begins_the_week(days_to_go, most):
    league = level_league(start=None if days_to_go is None else TODAY + datetime.timedelta(days=days_to_go))
    ahead, begun = typed(league, 1, slice(most)), typed(league, 1, slice(most + 1))
    assert [(each.latest_week, marks(each, 1)) for each in (ahead, begun)] == [(0, most), (1, 0)]


def test_the_night_leaves_the_marks_of_an_earlier_sitting():
    league = typed(typed(LEAGUE, 1, slice(1)), 1, slice(1, 8))
    assert (league.latest_week, marks(league, 1), lined_up(league).sides[0].lines[0].ahead) == (1, 1, True)


def test_nothing_is_ahead_in_a_week_that_later_ones_have_passed():
    assert marks(typed(typed(LEAGUE, 2, slice(8)), 1, slice(1)), 1) == 0


def test_clearing_a_score_takes_its_mark_off():
    sitting = AheadMarker(1, TODAY)
    assert sitting.with_score(LEAGUE, lined_up(typed(LEAGUE, 1, slice(1), sitting)), 0, 0, 0, None) == MATCH


def test_a_match_with_nobody_left_to_wait_for_was_not_bowled_ahead():
    league, sitting = level_league(rules="team_size = 1"), AheadMarker(1, TODAY)
    match = sitting.with_score(league, entry.with_absence(lined_up(league), 1, 0, RULES), 0, 0, 0, Score(150))
    assert match.on_the_night
