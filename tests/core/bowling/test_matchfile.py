from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.bowling.game import Game
from parlour_core.bowling.marks import read_rolls, write_rolls
from parlour_core.bowling.match import Bowler, BowlingMatch, Team
from parlour_core.bowling.matchfile import read_match, write_match
from parlour_core.bowling.report import match_report
from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from support import example
from support.bowling import flat, games, marks

NINE = "9- " * 9
names = st.sampled_from(["Rita", "Zoë Müller", "X", "7-10", "300", "?", "日本", "G", "<b>A&B</b>", "=1+1", "X X X"])


@st.composite
def matches(draw, whole=False):
    def bowler():
        pins = flat(draw(games))
        return Bowler(draw(names), Game.of(pins if whole else pins[: draw(st.integers(0, 25))]))

    size = draw(st.integers(1, 3))
    teams = tuple(Team(draw(names), tuple(bowler() for _ in range(size))) for _ in range(2))
    return BowlingMatch(teams, "" if whole else draw(st.just("") | names))


@given(games, st.data())
def test_any_mix_of_spellings_reads_the_same(game, data):
    spellings = {"X": "Xx", "0": "-–—GgF"}
    frames = []
    for frame in game:
        spelled = [data.draw(st.sampled_from(spellings.get(mark, mark))) for mark in marks(frame)]
        if 1 <= frame[0] <= 8:
            spelled[0] = data.draw(
                st.sampled_from([spelled[0], f"({frame[0]})", f"S{frame[0]}", chr(0x245F + frame[0])])
            )
        frames.append(data.draw(st.sampled_from(["", " "])).join(spelled))
    text = "".join(frame + data.draw(st.sampled_from([" ", "\t", ", ", ";", " | ", "\xa0"])) for frame in frames)
    assert [ball.pins for frame in read_rolls(text, "Rita").frames for ball in frame] == flat(game)


@given(games)
def test_plain_digits_are_read_frame_by_frame_or_run_together(game):
    for separator in (" ", ""):
        assert read_rolls(separator.join("".join(marks(frame)) for frame in game), "Rita") == Game.of(flat(game))


@pytest.mark.parametrize(
    ("text", "saved"),
    [("73", "7/"), ("F/", "F/"), ("⑧1 s7/", "(8)1 (7)/"), ("10 72 10 54", "1- 72 1- 54"), ("10 " * 10, "1- " * 10)],
)
def test_save_writes_a_frame_to_a_group(text, saved):
    assert write_rolls(read_rolls(text, "Rita")) == saved.strip()


@pytest.mark.parametrize(
    ("text", "frame", "column", "cause"),
    [
        ("56", 1, 2, "5 and 6 is more than ten pins"),
        ("X7 70", 2, 4, "7 and 7 is more than ten pins"),
        (NINE + "X 6 5", 10, 32, "6 and 5 is more than ten pins"),
        ("/5", 1, 1, "spare cannot come on a first ball"),
        ("0X", 1, 2, "strike needs a fresh rack"),
        (NINE + "X6X", 10, 30, "strike needs a fresh rack"),
        (NINE + "XX/", 10, 30, "spare cannot come on a first ball"),
        (NINE + "7/2 2", 10, 32, "game is over"),
        (NINE + "72 5", 10, 31, "game is over"),
        ("8?", 1, 2, '"?" is not a ball'),
        ("10 7/ 9-", 1, 1, "write X or 1-"),
        ("10 7 2 10 5 4", 1, 1, "write X or 1-"),
        ("7-2 8-1", 1, 1, "may be a miss or a separator"),
    ],
)
def test_wrong_rolls_are_refused_with_their_place(text, frame, column, cause):
    with pytest.raises(InputError) as caught:
        read_match(f"A\nRita\n{text}\n\nB\nTom\nX\n")
    assert caught.value.cause.startswith(f"Frame {frame} of Rita's game: ")
    assert cause in caught.value.cause
    assert (caught.value.line, caught.value.column, caught.value.text) == (3, column, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("A\nRita\nX\n", "1 team"),
        ("A\nRita\nX\n\nB\nTom\nX\n\nC\nMei\nX\n", "3 teams"),
        ("A\nRita\nX\nAna\nX\n\nB\nTom\nX\n", "A has 2 bowlers and B has 1"),
        ("A\nRita\nAna\nX\n\nB\nTom\nX\nMei\nX\n", "Rita has no line of rolls"),
        (f"A\n{'n' * 101}\nX\n\nB\nTom\nX\n", "at most 100 characters"),
        (("A\n" + "Rita\nX\n" * 1001 + "\n") * 2, "1,000 bowlers"),
    ],
    ids=range(7),
)
def test_wrong_files_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_match(text)


@given(matches())
def test_a_saved_match_reads_back_equal(match):
    assert read_match(write_match(match)) == match


def test_invisible_characters_from_a_web_page_change_nothing():
    assert read_match("A\nRita\nX\u200b 7\u00ad2\n\u200e\nB\nTom\n9-\n") == read_match("A\nRita\nX 72\n\nB\nTom\n9-\n")


def test_blank_lines_and_a_title_change_nothing():
    text = example("match.txt")
    for variant in (text.replace("\n\n", "\n"), text.replace("\n", "\n\n"), f"\n\n{text}\n\n", f"Week 3\n\n{text}"):
        assert to_text(match_report(read_match(variant))) == example("match.out")
    assert write_match(read_match(f"Week 3\n\n{text}")).startswith("Week 3\n\n")


@given(matches(whole=True))
def test_a_lost_line_never_gives_a_finished_match(match):
    lines = write_match(match).splitlines()
    for lost in (at for at, line in enumerate(lines) if line):
        with suppress(InputError):
            assert not read_match("\n".join(lines[:lost] + lines[lost + 1 :])).finished


def test_the_first_column_widens_by_display_width():
    lines = to_text(match_report(read_match(f"A\n{'日' * 12}\nX\n\nB\nTom\n9-\n"))).splitlines()
    assert "日" * 12 + "    X" in lines
    assert "Tom" + " " * 21 + "  9 0" in lines
