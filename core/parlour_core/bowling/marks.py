"""Balls as bowlers write them: X, /, dashes, fouls and splits."""

import re
import unicodedata
from collections.abc import Iterator

from parlour_core.bowling.game import FRAMES, PINS, Ball, Frame, Game, racked
from parlour_core.errors import InputError
from parlour_core.text import describe

NOT_STARTED = "?"

_SEPARATORS = r"\s,;|"
_GROUP = re.compile(rf"[^{_SEPARATORS}]+")
_MARK = re.compile(r"\(([0-9])\)|S([0-9])|(.)")
_DASH_BETWEEN = re.compile(r"(?:10|[0-9])(?:-(?:10|[0-9]))+")
_SPELLINGS = str.maketrans({**dict.fromkeys("‐‑‒–—―−", "-"), **dict.fromkeys("×✕✖", "X"), "⁄": "/"})
_LONGEST_LINE = 10_000

Group = tuple[int, str]
"""A run of marks between separators, and the column at which it starts."""


def marks_of(frame: Frame) -> list[str]:
    """Each ball's mark, with no pins as 0."""
    marks = []
    for ball, rack in racked(frame):
        if ball.pins == rack.standing:
            marks.append("X" if rack.fresh else "/")
        else:
            marks.append("F" if ball.foul else str(ball.pins))
    return marks


def write_frame(frame: Frame) -> str:
    pairs = zip(frame, marks_of(frame), strict=True)
    return "".join(f"({mark})" if ball.split else mark.replace("0", "-") for ball, mark in pairs)


def write_rolls(game: Game) -> str:
    return " ".join(map(write_frame, game.frames)) or NOT_STARTED


def ball_for(mark: str, game: Game) -> Ball:
    """The ball that one mark means at this point of a game."""
    rack = game.rack
    match mark.upper():
        case "X" if rack.fresh:
            return Ball(PINS)
        case "X":
            raise InputError("a strike needs a fresh rack; write / when a second ball clears the pins")
        case "/" if not rack.fresh or game.finished:
            return Ball(rack.standing)
        case "/":
            raise InputError("a spare cannot come on a first ball; write X for a strike")
        case "-" | "G":
            return Ball(0)
        case "F":
            return Ball(0, foul=True)
        case digit if len(digit) == 1 and digit in "0123456789":
            return Ball(int(digit))
    raise InputError(f"{describe(mark)} is not a ball; write 0 to 9, X, /, - or F")


def read_rolls(text: str, bowler: str, start: Game | None = None) -> Game:
    """Read a line of rolls, as a whole game or as the balls that follow `start`."""
    game = start or Game()
    if text.strip() == NOT_STARTED:
        return game
    if len(text.rstrip()) > _LONGEST_LINE:
        raise InputError(f"The rolls of {bowler} are far longer than any game")
    groups = [(found.start() + 1, found.group()) for found in _GROUP.finditer(text)]
    doubts = _doubts([(column, _plain(group)) for column, group in groups])
    for column, mark, split in _marks(text, groups):
        try:
            if column in doubts:
                raise InputError(doubts[column])
            game = game.roll(ball_for(mark, game)._replace(split=split))
        except InputError as error:
            frame = min(game.completed + 1, FRAMES)
            raise InputError(f"Frame {frame} of {bowler}'s game: {error.cause}", column=column) from None
    return game


def correct_frame(game: Game, index: int, text: str, bowler: str) -> Game:
    """The game with one frame replaced by what was typed. Nothing typed clears the last frame."""
    typed = read_rolls(text, bowler, game.through(index)) if index <= game.completed else game
    try:
        return game.with_frame(index, tuple(ball for frame in typed.frames[index:] for ball in frame))
    except InputError as error:
        raise InputError(f"Frame {index + 1} of {bowler}'s game: {error.cause}") from None


def resembles_rolls(text: str) -> bool:
    """Whether a line is meant as rolls, typos and all."""
    plain = "".join(_GROUP.findall(_plain(text.strip()[:200])))
    marks = sum(character in "0123456789X/-GFS()" for character in plain)
    return plain == NOT_STARTED or (marks > 0 and 2 * marks >= len(plain))


def _plain(text: str) -> str:
    """Marks in their ASCII spelling. This also undoes Word's habit of turning 1/2 into a fraction."""
    if text.isascii():
        return text.upper()
    circled = (f"({unicodedata.digit(c)})" if "CIRCLED" in unicodedata.name(c, "") and c.isdigit() else c for c in text)
    return unicodedata.normalize("NFKC", "".join(circled)).upper().translate(_SPELLINGS)


def _marks(text: str, groups: list[Group]) -> Iterator[tuple[int, str, bool]]:
    """Each mark's column, its character, and whether it is a split."""
    for start, group in groups:
        spelled = [_plain(character) for character in group]
        columns = [start + offset for offset, plain in enumerate(spelled) for _ in plain]
        for found in _MARK.finditer("".join(spelled)):
            column, split = columns[found.start()], found[1] or found[2]
            mark = split or found[3]
            # An unknown character is named as it was typed.
            yield column, mark if mark in "0123456789X/-GF" else text[column - 1], bool(split)


def _doubts(groups: list[Group]) -> dict[int, str]:
    """The groups that people write for two different things, by column."""
    texts = [group for _, group in groups]
    line, others = "".join(texts), [group for group in texts if group != "10"]
    ball_by_ball = any(len(group) == 1 for group in texts[:-1]) or [len(group) for group in others] == [1]
    ten_is_doubtful = (
        "-" in line
        or "G" in line
        or ("X" not in line and "/" not in line and (ball_by_ball or texts.count("10") > FRAMES))
    )
    doubts = {}
    for column, group in groups:
        if group == "10" and ten_is_doubtful:
            doubts[column] = "10 may be a strike, or one pin and then none; write X or 1-"
        elif _DASH_BETWEEN.fullmatch(group):
            doubts[column] = (
                f"the dash in {group[:12]} may be a miss or a separator; "
                "write a frame's balls together, as in 72, and a miss as in 7-"
            )
    return doubts
