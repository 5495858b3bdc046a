"""A line-up for each game."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.errors import InputError
from parlour_core.league.edits.scores import entry
from parlour_core.league.edits.scores.lineups import lineup_in, may_bowl, with_game_lineups
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match, Side
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.model.rotation import with_places_assigned
from parlour_core.league.model.score import ABSENT, Score
from parlour_core.league.model.week import Week
from parlour_core.league.results.scoring.figures import AwardKind
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league, write_league
from parlour_core.league.storage.rulesfile import read_rules

ANN, BO, CY, DI, ED, FAY = range(1, 7)
RULES = "team_size = 2\nrotation = true\nhandicap = {percent = 100, base = 200}\npoints.bowler_series = 1"
# Ann gets 10 a game, Bo 20, Cy 30, and the others 0.
AVERAGES = {"Ann": 190, "Bo": 180, "Cy": 170, "Di": 200, "Ed": 200, "Fay": 200}
LEAGUE = League(
    first_rules=read_rules(RULES),
    bowlers=tuple(Bowler(at, *each) for at, each in enumerate(AVERAGES.items(), 1)),
    teams=(Team(1, "A", (Roster(1, (ANN, BO, CY)),)), Team(2, "B", (Roster(1, (DI, ED)),))),
    weeks=(Week(matches=(Match((Side(1), Side(2))),)),),
)
BLANK = LEAGUE.lined_up(1, LEAGUE.weeks[0].matches[0])
# Cy stands in for Ann in game 2, and for Bo in game 3.
NIGHT = [(0, 0, 101), (0, 2, 103), (1, 0, 111), (1, 1, 112), (2, 1, 122), (2, 2, 123)]


def typed(scores, match=BLANK):
    for line, game, pins in scores:
        match = entry.with_score(match, 0, line, game, Score(pins))
    return match


def lineups(match):
    return [lineup_in(match.sides[0], game) for game in range(3)]


@given(st.permutations(NIGHT))
def test_scores_typed_in_any_order_find_their_places(scores):
    assert lineups(typed(scores)) == [[ANN, BO], [CY, BO], [ANN, CY]]


def test_each_game_has_the_handicaps_of_those_who_bowl_it_and_a_places_series_is_theirs_together():
    match = typed(NIGHT)
    for line in (0, 1):
        for game in range(3):
            match = entry.with_score(match, 1, line, game, Score(130))
    league = entry.with_match(Season(LEAGUE), 1, 0, match)
    season = Season(read_league(write_league(league)))
    side = season.results[0].sides[0]
    assert [(game.scratch, game.handicap) for game in side.games] == [(212, 30), (234, 50), (226, 40)]
    assert [award.why() for award in side.awards if award.kind is AwardKind.BOWLER_SERIES] == [
        "With handicap, 376 loses to 390: 0 points.",  # 111 + 152 + 113
        "With handicap, 416 beats 390: 1 point.",  # 131 + 132 + 153
    ]
    assert [season.record(league.bowler[each], 1).pins for each in (ANN, BO, CY)] == [204, 223, 245]


def test_a_game_takes_no_more_scores_than_it_has_places():
    match = typed(NIGHT)
    assert [may_bowl(match.sides[0], 2, game) for game in range(3)] == [False, True, True]
    with pytest.raises(InputError, match="Every place already has a score for game 1"):
        typed([(2, 0, 150)], match)


def test_one_off_the_bench_takes_the_place_of_an_absence_and_gives_it_back():
    match = typed([(1, 0, 111), (2, 0, 150)], entry.with_score(BLANK, 0, 0, 0, ABSENT))
    assert (lineups(match)[0], match.sides[0].lines[0].scores) == ([CY, BO], ())
    assert lineups(entry.with_score(match, 0, 2, 0, None))[0] == [ANN, BO]


def test_a_bowler_sits_out_and_comes_back_in_another_place():
    wanted = [[ANN, BO], [FAY, CY], [BO, ANN]]
    match = with_game_lineups(LEAGUE, BLANK, 0, wanted)
    assert lineups(match) == wanted
    match = typed([(0, 0, 100), (1, 0, 100)], match)
    assert [[may_bowl(match.sides[0], line, game) for game in range(3)] for line in (0, 3)] == [
        [True, False, True],
        [False, True, False],
    ]
    assert lineups(entry.with_place_moved(match, 0, 0, 1)) == [each[::-1] for each in wanted]
    assert lineups(entry.with_bowler(LEAGUE, 1, match, 0, 3, None))[1] == [ANN, CY]


@pytest.mark.parametrize(
    ("first_game", "cause"),
    [
        ([ANN, ANN], "Ann has two places"),
        ([ANN, CY], "Bo has a score in game 1"),
        ([ANN, DI], "Di is already in this match"),
        ([ANN, None], "Place 2 needs a name"),
    ],
)
def test_a_line_up_that_cannot_be_is_refused(first_game, cause):
    match = typed(NIGHT)
    with pytest.raises(InputError, match=cause):
        with_game_lineups(LEAGUE, match, 0, [first_game, *lineups(match)[1:]])


def test_two_team_mates_swap_scores_and_keep_their_places():
    plain = BLANK.with_side(0, replace(BLANK.sides[0], lines=BLANK.sides[0].lines[:2]))
    swapped = entry.with_scores_swapped(typed([(0, 0, 101), (0, 1, 102), (1, 0, 111)], plain), 0, 0, 1)
    assert [(x.place, x.bowler, x.recorded) for x in swapped.sides[0].lines] == [(1, ANN, (111,)), (2, BO, (101, 102))]
    assert lineups(entry.with_scores_swapped(typed(NIGHT), 0, 0, 2)) == [[CY, BO], [ANN, BO], [CY, ANN]]


@given(st.randoms(use_true_random=True), st.integers(1, 4), st.integers(0, 3), st.booleans())
def test_any_rotation_is_seated_with_its_scores_and_its_stated_places(random, size, spare, stated):
    bowlers = range(size + spare)
    games = [random.sample(bowlers, size)[: random.choice([size, size, size - 1])] for _ in range(4)]

    def line(bowler):
        scores = tuple(Score(100 + bowler) if bowler in game else None for game in games)
        places = tuple(game.index(bowler) + 1 if bowler in game else NO_PLACE for game in games)
        return Line(NO_PLACE, bowler, scores, places=places if stated else ())

    side = Side(1, with_places_assigned([line(bowler) for bowler in bowlers], size))
    assert side.size == size
    for number, game in enumerate(games):
        found = [score.pins - 100 for score in side.team_scores(number) if score]
        assert found == game if stated else sorted(found) == sorted(game)


@given(st.randoms(use_true_random=True))
def test_no_run_of_edits_loses_a_game_or_leaves_a_match_that_cannot_be_scored(random):
    match = BLANK
    for _ in range(25):
        lines, game = match.sides[0].lines, random.randrange(3)
        at, pins = random.randrange(len(lines)), random.choice([Score(150), Score(160), ABSENT, None])
        others = [line.recorded for line in lines if line is not lines[at]]
        with suppress(InputError):
            if (kind := random.randrange(6)) < 4:
                match = entry.with_score(match, 0, at, game, pins)
                assert [x.recorded for n, x in enumerate(match.sides[0].lines) if n != at] == others
            elif kind == 4:
                match = with_game_lineups(LEAGUE, match, 0, [random.sample([ANN, BO, CY, FAY], 2) for _ in range(3)])
            else:
                match = entry.with_bowler(LEAGUE, 1, match, 0, at, random.choice([None, ANN, CY, FAY]))
        assert len(Season(LEAGUE).result(1, match).sides[0].games) == 3
