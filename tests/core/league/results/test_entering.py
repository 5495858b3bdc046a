"""What is said about scores as they come in."""

import pytest

from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.rulebook.rules import Missed
from parlour_core.league.results.changes import changes_between
from parlour_core.league.results.doubts import doubt_about
from parlour_core.league.results.progress import next_undecided_week, next_week_and_match_to_enter
from parlour_core.league.results.season import Season
from support.nights import level_league, with_all_scores
from support.seasons import league_of_nights


@pytest.mark.parametrize(
    ("night", "doubted"),
    [
        ("Ann 150: 70 71 230", [True, False, True]),
        ("Ann 150: i20 a20 x20", [False, False, True]),
        ("Ann: 17 100 290", [True, False, False]),
    ],
)
def test_a_score_far_from_the_average_is_doubted(night, doubted):
    line = Season(league_of_nights("", night)).results[0].sides[0].lines[0]
    assert [bool(doubt_about(line, game)) for game in range(3)] == doubted


def test_entering_goes_on_at_the_first_match_that_lacks_scores():
    league = level_league(teams=5, bowled=1)
    first, last = (at for at, match in enumerate(league.weeks[1].matches) if not match.is_bye)
    halfway = with_all_scores(league, 2, first, "150")
    assert [next_week_and_match_to_enter(Season(each)) for each in (league, halfway)] == [(2, first), (2, last)]
    assert next_week_and_match_to_enter(Season(with_all_scores(halfway, 2, last, "150")))[0] == 3


def test_a_week_is_published_once_one_of_its_matches_is_decided():
    begun, decided = (league_of_nights("", f"Ann: 1 1 1 | Bo: 1 1 {last}") for last in ("_", "1"))
    assert [next_undecided_week(Season(each)) for each in (level_league(), begun, decided)] == [1, 1, 2]


def changes(league, group, **values):
    return changes_between(Season(league), Season(with_rules_changed(league, lambda x: x.changed(group, **values))))


def test_changed_pins_are_listed_where_nothing_else_changes():
    league = league_of_nights("legal_lineup = 0", "Ann 220: a 1 1 | Bo 220: 300 300 300")
    assert changes(league, "absent", less=20) == ["Week 1: the pins of A go from 212 to 202"]


def test_points_that_go_from_unearned_to_lost_are_listed():
    league = league_of_nights("", "Ann 220: a a a | Bo 220: 1 1 1")
    assert changes(league, "forfeit", missed=Missed.LOST) == ["Week 1: the points lost by B go from 0 to 7"]
