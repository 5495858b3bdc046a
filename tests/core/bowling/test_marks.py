"""Rolls as recorded games write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.bowling.game import Ball, Game, balls_with_racks
from parlour_core.bowling.marks import read_rolls, write_rolls
from parlour_core.errors import InputError

NINE_CELLS = "7,2," * 9


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("8S1", "(8)1"),
        ("8s/ 7S", "(8)/ (7)"),
        ("72S81", "72 (8)1"),
        ("8S17S2", "(8)1 (7)2"),
        ("XS81", "X (8)1"),
        ("8S,1", "(8)1"),
        ("X" * 9 + "X8S/", "X " * 9 + "X(8)/"),
        ("X" * 9 + "XX8S", "X " * 9 + "XX(8)"),
        ("10,,7,2", "X 72"),
        ("10, ,7,-", "X 7-"),
        ("10\t\t10\t\t0\t10", "X X -/"),
        ("10;;72", "X 72"),
        ("7,2,10,,", "72 X"),
        ("10,," * 9 + "10,10,10", "X " * 9 + "XXX"),
        (NINE_CELLS + "10,10,8", "72 " * 9 + "XX8"),
        (NINE_CELLS + "7,3,10", "72 " * 9 + "7/X"),
        ("10,72,10,54", "1- 72 1- 54"),
        ("72,10,", "72 1-"),
    ],
)
def test_splits_and_tens(text, rolls):
    assert write_rolls(read_rolls(text, "Ada")) == rolls


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("81S", 3, "only a first ball"),
        ("XS", 2, "only a first ball"),
        ("S8S1", 3, "a split is a first ball"),
        ("10,7,2", 1, "write X or 1-"),
        ("10,,72,10,54", 8, "write X or 1-"),
        ("72\t\t10\t\t54", 5, "write X or 1-"),
        ("72,10,,", 4, "write X or 1-"),
        ("10,,7,10", 7, "7 and 10 is more than ten pins"),
    ],
)
def test_what_stays_doubtful_or_wrong(text, column, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_rolls(text, "Ada")
    assert caught.value.column == column


@st.composite
def whole_games(draw):
    game = Game()
    while not game.finished:
        pins = draw(st.integers(0, game.rack.standing) | st.just(game.rack.standing))
        game = game.roll(Ball(pins, split=game.rack.fresh and 1 <= pins <= 8 and draw(st.booleans())))
    return game


@given(whole_games(), st.sampled_from(",;\t|"))
def test_any_game_reads_back_from_a_cell_for_each_ball(game, separator):
    cells = []
    for number, frame in enumerate(game.frames, 1):
        cells += [f"{ball.pins}S" if ball.split else str(ball.pins) for ball in frame]
        cells += [""] * ((3 if number == 10 else 2) - len(frame))
    assert read_rolls(separator.join(cells), "Ada") == game


@given(whole_games(), st.sampled_from(["{}S", "S{}"]), st.sampled_from(["", " "]))
def test_any_game_reads_back_with_its_splits_marked_either_way(game, form, gap):
    def mark(ball, rack):
        if ball.pins == rack.standing:
            return "X" if rack.fresh else "/"
        return form.format(ball.pins) if ball.split else str(ball.pins)

    assert (
        read_rolls(gap.join("".join(mark(*each) for each in balls_with_racks(frame)) for frame in game.frames), "Ada")
        == game
    )
