import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.bowling.cursor import Cursor
from parlour_core.bowling.explanation import arithmetic
from parlour_core.bowling.game import Ball, Game
from parlour_core.bowling.marks import correct_frame, read_rolls, write_rolls
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team
from parlour_core.bowling.report import verdict
from parlour_core.bowling.stats import describe_last_bowlers_target, stats_of
from parlour_core.bowling.turns import Turns
from parlour_core.errors import InputError
from support.bowling import flat, games, running_totals

NINE_EMPTY = "-- " * 9


def rolls(text):
    return read_rolls(text, "Rita")


def match_of(first, second):
    def team(name, lines):
        return Team(name, tuple(Bowler(f"{name}{at}", rolls(line)) for at, line in enumerate(lines, 1)))

    return BowlingMatch((team("A", first), team("B", second)))


@given(games)
def test_totals_equal_an_independent_scorers(game):
    assert list(Game.of(flat(game)).totals) == running_totals(flat(game))


@given(games, st.integers(0, 21))
def test_an_unfinished_game_never_changes_a_total_it_has_shown(game, balls):
    part, whole = Game.of(flat(game)[:balls]), Game.of(flat(game))
    assert part.totals == whole.totals[: len(part.totals)]
    assert part.total <= whole.total <= part.highest_possible
    assert part.finished == (balls >= len(flat(game)))


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("X" * 12, 300),
        ("5/ X 60" + " --" * 7, 42),
        ("-- " * 8 + "X X72", 46),
        (NINE_EMPTY + "XX6", 26),
        (NINE_EMPTY + "X7-", 17),
    ],
)
def test_values_that_other_scorers_got_wrong(text, total):
    assert (rolls(text).total, rolls(text).finished) == (total, True)


def test_splits_and_fouls_score_as_their_pins():
    game = rolls("X X X 72 (8)/ F9 X 7/ 9- XX8")
    assert game.totals == (30, 57, 76, 85, 95, 104, 124, 143, 152, 180)
    # First balls: 10 10 10 7 8 0 10 7 9 10 10 8, which is 99 in 12.
    assert stats_of(game) == (6, 2, 3, 1, Decimal("8.3"), 180)


def test_a_tenth_can_hold_a_strike_and_a_spare():
    assert stats_of(rolls(NINE_EMPTY + "X7/"))[:3] == (1, 1, 9)


def test_a_frame_shows_its_arithmetic():
    assert arithmetic(rolls("X 7/"), 0) == "10 + 7 + 3 = 20"
    assert "waiting" in arithmetic(rolls("X 7/"), 1)


def test_exercisms_cases(outside_data):
    cases = json.loads((outside_data / "bowling/exercism.json").read_text())["cases"]
    assert len(cases) == 31
    for case in cases:
        pins, expected = case["input"]["previousRolls"], case["expected"]
        if case["property"] == "roll":
            game = Game.of(pins)
            with pytest.raises(InputError):
                game.roll(Ball(case["input"]["roll"]))
        else:
            game = Game.of(pins)
            assert (game.total if game.finished else None) == (expected if isinstance(expected, int) else None)


def test_recorded_games(outside_data):
    names = ("code-golf.tsv", "recorded-games.tsv")
    lines = [line for name in names for line in (outside_data / "bowling" / name).read_text("utf-8").splitlines()]
    assert len(lines) == 253
    for text, total in (line.split("\t") for line in lines):
        assert (rolls(text).total, rolls(text).finished) == (int(total), True), text


def test_verdicts():
    nines, perfect = "9- " * 10, "X" * 12
    assert verdict(match_of([nines], [perfect])) == "Winner: B by 210"
    assert verdict(match_of([nines], [nines])) == "Tie at 90"
    unfinished = match_of([perfect, "X X"], [nines, "?"])
    assert (verdict(unfinished), unfinished.winner) == ("Unfinished: A2, B2", None)


@pytest.mark.parametrize(
    ("last", "needs"),
    [
        ("9- " * 8 + "1-", "B1 needs 18 to win (a game of 91)"),
        ("9- " * 6 + "6- -- --", "B1 can at best tie"),
        (NINE_EMPTY, "B can no longer win"),
        ("9- " * 9 + "X", "B cannot be caught"),
    ],
)
def test_what_the_last_bowler_needs(last, needs):
    assert describe_last_bowlers_target(match_of(["9- " * 10], [last])) == needs


def test_a_correction_replaces_one_frame_and_leaves_the_rest():
    game = rolls("X 72 9/ 8")
    assert write_rolls(correct_frame(game, 0, "54", "Rita")) == "54 72 9/ 8"
    assert write_rolls(correct_frame(game, 1, "x", "Rita")) == "X X 9/ 8"
    for wrong in ("5", "X X", "77", ""):
        with pytest.raises(InputError, match="of Rita's game"):
            correct_frame(game, 1, wrong, "Rita")


def test_turns_go_in_lane_order_and_wait_for_bonus_balls():
    turns = Turns(match_of(["X 72", "81"], ["9-", "5/ 3"]))
    assert [(*turn.seat, turn.frame) for turn in turns.turns] == [
        (0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1), (1, 1, 1),
    ]  # fmt: skip
    assert [turns.totals(turn) for turn in range(7)] == [(0, 0), (0, 0), (0, 9), (9, 9), (9, 9), (37, 9), (37, 22)]
    assert turns.lead_after_each_frame(6) == [0, 0, 15]


def bowl(match, cursor, pins):
    after = match.with_game(cursor.seat, match[cursor.seat].game.roll(Ball(pins)))
    return after, cursor.after(match, after)


def test_the_cursor_follows_lane_order_to_the_end():
    match = match_of(["?"] * 3, ["?"] * 3)
    cursor, order = Cursor.start(match), []
    while not match.finished:
        order.append(cursor.seat)
        match, cursor = bowl(match, cursor, 10)
    assert order == match.seats * 9 + [seat for seat in match.seats for _ in range(3)]


def test_a_late_bowler_is_passed_over_until_they_begin():
    match = match_of(["X", "?", "X"], ["X X", "X X", "X X"])
    match, cursor = bowl(match, Cursor.start(match).at(Seat(0, 0)), 10)
    assert cursor.seat == Seat(0, 2)
