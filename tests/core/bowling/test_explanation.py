from itertools import accumulate

import pytest
from hypothesis import given

from parlour_core.bowling.explanation import balls_counted_in_frame, explanation
from parlour_core.bowling.game import Game
from parlour_core.bowling.marks import read_rolls
from support.bowling import flat, games, running_totals


def game_ending(rolls):
    return read_rolls("9- " * 8 + rolls, "Ada")


@pytest.mark.parametrize(
    ("rolls", "frame", "own", "bonus"),
    [
        ("X 7/5", 9, [(9, 1)], [(10, 1), (10, 2)]),
        ("X XX8", 9, [(9, 1)], [(10, 1), (10, 2)]),
        ("X XX8", 10, [(10, 1)], [(10, 2), (10, 3)]),
        ("-/ X7/", 9, [(9, 1), (9, 2)], [(10, 1)]),
        ("X 7/5", 10, [(10, 1), (10, 2)], [(10, 3)]),
        ("X 7/5", 8, [(8, 1), (8, 2)], []),
        ("X 7", 9, [(9, 1)], [(10, 1)]),
        ("X", 10, [], []),
    ],
)
def test_the_balls_that_a_frame_scores(rolls, frame, own, bonus):
    balls = balls_counted_in_frame(game_ending(rolls), frame - 1)
    assert [(each.frame + 1, each.ball + 1) for each in balls if not each.is_bonus] == own
    assert [(each.frame + 1, each.ball + 1) for each in balls if each.is_bonus] == bonus


@given(games)
def test_the_lit_balls_add_up_to_the_running_totals(frames):
    game = Game.of(flat(frames))
    scores = [sum(frames[each.frame][each.ball] for each in balls_counted_in_frame(game, index)) for index in range(10)]
    assert list(accumulate(scores)) == running_totals(flat(frames))


def test_the_rule_in_words():
    assert explanation(game_ending("X 7/5"), 8) == "a strike scores ten and the next two balls, 10 + 7 + 3 = 20"
    assert explanation(game_ending("-/"), 8).startswith("a spare scores ten and the next ball, 0 + 10 + …")
