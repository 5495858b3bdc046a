from dataclasses import replace

import pytest

from parlour_core.errors import InputError
from parlour_core.formats.html import to_html
from parlour_core.formats.text import to_text
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.people import PastSeason
from parlour_core.league.model.score import Score
from parlour_core.league.model.week import Week
from parlour_core.league.reports.catalogue import named_report
from parlour_core.league.results.season import Season
from support.outing import outings
from support.seasons import league_of_nights, with_bowlers

LEAGUE = league_of_nights(
    "team_size = 2",
    "Zoë 150: 200 160 150, Ann 150: 90 90 90 | Anna 200: a a a, Bo 100: 90 90 90",
    "Zoë: a 100 110, Ann: 90 90 90 | Anna: a a a, Bo: 90 90 90",
)


def lines(league, name="bowler", week=None, bowler=None):
    report = named_report(Season(league), name, week, bowler)
    return [" ".join(line.split()) for line in to_text(report).splitlines()]


def test_a_bowlers_page_has_their_record_nights_achievements_and_earlier_seasons():
    league = with_bowlers(LEAGUE, {"Zoë": {"past_seasons": (PastSeason("2025", "Owls", 90, 13589, 231, 600),)}})
    page = lines(league, bowler="zoe")
    assert page[0] == "Zoë"
    # The handicap is 90% of 220 less the average: 63 at 150, 45 at 170, and 68 at 144.
    assert {
        "144 150 68 5 720 200 510",
        "1 200 160 150 510 150 63",
        "2 a160 100 110 210 170 45",
        "1 200 First 200 game of the season",
        "2025 Owls 90 13589 150 231 600",
    } <= set(page)
    assert "170 150 45 3 510 200 510" in lines(league, week=1, bowler="zoe")


def test_the_chart_is_on_the_page_of_one_who_has_bowled():
    assert ["<img" in to_html(named_report(Season(LEAGUE), "bowler", None, x)) for x in ("Bo", "Anna")] == [True, False]


def test_in_a_group_a_night_has_any_number_of_games():
    assert "2 2026-09-11 90 91 92 93 366 91" in lines(outings("Ann 100, Bo 100", "Ann 90, Cy 90 91 92 93"), bowler="cy")


def test_a_whole_name_is_not_mistaken_for_part_of_another():
    assert lines(LEAGUE, bowler="ann")[0] == "Ann"


@pytest.mark.parametrize(
    ("typed", "message"), [("an", "may be Ann or Anna"), ("Cy", "No bowler's name has"), (None, "--bowler NAME")]
)
def test_a_name_that_finds_no_one_bowler_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        lines(LEAGUE, bowler=typed)


def test_a_recap_says_who_bowled_each_game_of_a_team_that_rotates():
    game = Score(100)
    rotating = (
        Line(1, 1, (game, None, game), places=(1, 0, 2)),
        Line(2, 2, (game, game), places=(2, 2, 0)),
        Line(0, 5, (None, game, game), places=(0, 1, 1)),
    )
    match = Match((Side(1, rotating), LEAGUE.weeks[0].matches[0].sides[1]))
    league = replace(with_bowlers(LEAGUE, {"Sue": {"entering": 220}}), weeks=(Week(matches=(match,)),))
    assert {
        "Sue 220 0 - 100 100 200",
        "Handicap 126 63 63 252",
        "Game 1: Zoë, Ann.",
        "Game 2: Sue, Ann.",
        "Game 3: Sue, Zoë.",
    } <= set(lines(league, "recaps"))
