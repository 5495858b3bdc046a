"""Balls as bowlers write them: X, /, dashes, fouls and splits."""

import re
import unicodedata
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, PINS, Ball, Frame, Game, balls_with_racks
from parlour_core.errors import InputError
from parlour_core.text import describe

NOT_STARTED = "?"

_SEPARATORS = r"\s,;|"
_GROUP = re.compile(rf"[^{_SEPARATORS}]+")
_GROUP_AND_GAP = re.compile(rf"({_GROUP.pattern})([{_SEPARATORS}]*)")
_MARK = re.compile(r"\(([0-9])\)|S([0-9])|.")
# Only a first ball leaves a split, so an S that follows one belongs to it.
_FIRST_BALL = re.compile(rf"([0-9])S|{_MARK.pattern}")
_KNOWN = "0123456789X/-GFS"
_CELL_EDGE = re.compile(r"[\t,;|]")
_DASH_BETWEEN = re.compile(r"(?:10|[0-9])(?:-(?:10|[0-9]))+")
_SPELLINGS = str.maketrans({**dict.fromkeys("‐‑‒–—―−", "-"), **dict.fromkeys("×✕✖", "X"), "⁄": "/"})
_LONGEST_LINE = 10_000

_TEN = "10"


class _Group(NamedTuple):
    """A run of marks between separators."""

    plain: str
    columns: list[int]
    """Where each character of `plain` was typed."""
    edges: int
    """How many commas, tabs or the like follow it. Two enclose an empty cell."""


def marks_of(frame: Frame) -> list[str]:
    """Each ball's mark, with no pins as 0."""
    marks = []
    for ball, rack in balls_with_racks(frame):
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


def ball_from_mark(mark: str, game: Game) -> Ball:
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
        case "S":
            raise InputError("S marks a split, which only a first ball leaves; write it as in 8S1 or (8)1")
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
    groups = _groups_of_marks(text)
    tens = _MeaningOfTens.of(groups)
    for group in groups:
        column = group.columns[0]
        try:
            _refuse_dash_between_digits(group)
            if group.plain == _TEN and tens.means_ten_pins(group, game):
                game = game.roll(Ball(PINS))
                continue
            at = 0
            while found := (_FIRST_BALL if game.rack.fresh else _MARK).match(group.plain, at):
                column, at = group.columns[at], found.end()
                # An unknown character is named as it was typed.
                mark = found[found.lastindex or 0]
                ball = ball_from_mark(mark if mark in _KNOWN else text[column - 1], game)
                game = game.roll(ball._replace(split=len(found[0]) > 1))
        except InputError as error:
            frame = min(game.completed + 1, FRAMES)
            raise InputError(f"Frame {frame} of {bowler}'s game: {error.cause}", column=column) from None
    return game


def correct_frame(game: Game, index: int, text: str, bowler: str) -> Game:
    """The game with one frame replaced by what was typed. Nothing typed clears the last frame."""
    typed = read_rolls(text, bowler, game.up_to_frame(index)) if index <= game.completed else game
    try:
        return game.with_frame(index, tuple(ball for frame in typed.frames[index:] for ball in frame))
    except InputError as error:
        raise InputError(f"Frame {index + 1} of {bowler}'s game: {error.cause}") from None


def resembles_rolls(text: str) -> bool:
    """Whether a line is meant as rolls, typos and all."""
    plain = "".join(_GROUP.findall(_marks_in_upper_ascii(text.strip()[:200])))
    marks = sum(character in "0123456789X/-GFS()" for character in plain)
    return plain == NOT_STARTED or (marks > 0 and 2 * marks >= len(plain))


def _marks_in_upper_ascii(text: str) -> str:
    """Marks in their ASCII spelling. This also undoes Word's habit of turning 1/2 into a fraction."""
    if text.isascii():
        return text.upper()
    circled = (f"({unicodedata.digit(c)})" if "CIRCLED" in unicodedata.name(c, "") and c.isdigit() else c for c in text)
    return unicodedata.normalize("NFKC", "".join(circled)).upper().translate(_SPELLINGS)


def _groups_of_marks(text: str) -> list[_Group]:
    groups = []
    for found in _GROUP_AND_GAP.finditer(text.rstrip()):
        spelled = [_marks_in_upper_ascii(character) for character in found[1]]
        columns = [column for column, plain in enumerate(spelled, found.start() + 1) for _ in plain]
        groups.append(_Group("".join(spelled), columns, len(_CELL_EDGE.findall(found[2]))))
    return groups


def _refuse_dash_between_digits(group: _Group) -> None:
    if _DASH_BETWEEN.fullmatch(group.plain):
        raise InputError(
            f"the dash in {group.plain[:12]} may be a miss or a separator; "
            "write a frame's balls together, as in 72, and a miss as in 7-"
        )


class _MeaningOfTens(NamedTuple):
    """What the rest of a line says about its 10s, which people write both for ten pins and for one and then none."""

    last: _Group | None
    a_ball_a_cell: bool
    has_empty_cells: bool
    """After a 10, and after nothing but strikes."""
    doubtful: bool

    @classmethod
    def of(cls, groups: list[_Group]) -> "_MeaningOfTens":
        texts = [group.plain for group in groups]
        line, others = "".join(texts), [text for text in texts if text != _TEN]
        a_ball_a_cell = all(len(text.strip("S()")) == 1 for text in others) and all(x.edges for x in groups[:-1])
        before_gaps = {group.plain for group in groups[:-1] if group.edges > 1}
        ball_by_ball = any(len(text) == 1 for text in texts[:-1]) or [len(text) for text in others] == [1]
        doubtful = (
            "-" in line
            or "G" in line
            or _TEN in before_gaps
            or ("X" not in line and "/" not in line and (ball_by_ball or texts.count(_TEN) > FRAMES))
        )
        has_empty_cells = _TEN in before_gaps and before_gaps <= {_TEN, "X"}
        return cls(groups[-1] if groups else None, a_ball_a_cell, has_empty_cells, doubtful)

    def means_ten_pins(self, ten: _Group, game: Game) -> bool:
        """Whether this 10 is one ball of ten pins. Raises InputError where the line does not tell."""
        if self.has_empty_cells and (self.a_ball_a_cell or ten.edges > 1):
            return True
        if self.a_ball_a_cell and ten is self.last and ten.edges > 1:
            return True
        # The tenth frame and a spare leave no cell empty.
        if self.a_ball_a_cell and self.doubtful and (game.completed >= FRAMES - 1 or not game.rack.fresh):
            return True
        if self.doubtful or ten.edges > 1:
            raise InputError("10 may be a strike, or one pin and then none; write X or 1-")
        return False
