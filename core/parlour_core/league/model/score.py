"""What is written for one game."""

import re
from enum import StrEnum
from functools import lru_cache

from parlour_core.bowling.game import PERFECT, Game
from parlour_core.bowling.marks import read_rolls, write_rolls
from parlour_core.errors import InputError
from parlour_core.text import quoted, tidy


class Mark(StrEnum):
    """The letter before a score."""

    BOWLED = ""
    ABSENT = "a"
    VACANT = "v"
    INCOMPLETE = "i"
    EXTRA = "x"


_LETTERS = {**{mark.value: mark for mark in Mark}, "b": Mark.ABSENT, "absent": Mark.ABSENT, "blind": Mark.ABSENT}
_LETTERS["vacant"] = Mark.VACANT
_WRITTEN = re.compile(r"([a-z]*) ?(?:([0-9]{1,3})(?:[.,]00?)?(?: ?pins)? ?([a-z]*))?")


class Score:
    """A total or the balls, or the reason that nobody bowled. It never changes.

    It is no dataclass, so that the league file holds it as it is written rather than field by field.
    """

    __slots__ = ("balls", "is_extra", "mark", "missing", "pins", "recorded")

    def __init__(self, pins: int | None = None, mark: Mark = Mark.BOWLED, balls: Game | None = None) -> None:
        if pins is not None and not 0 <= pins <= PERFECT:
            raise InputError(
                f"{pins} is more than a perfect game of {PERFECT}" if pins > 0 else "A score is not negative"
            )
        self.pins = balls.total if balls and balls.finished else pins
        """None while the balls are still being bowled, and where the rules give an absent or vacant score."""
        self.mark = mark
        self.balls = balls
        self.missing = mark in (Mark.ABSENT, Mark.VACANT)
        self.is_extra = mark is Mark.EXTRA
        self.recorded = self.pins if mark in (Mark.BOWLED, Mark.EXTRA) else None
        """The pins that enter the bowler's record."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Score) and (self.pins, self.mark, self.balls) == (other.pins, other.mark, other.balls)

    def __hash__(self) -> int:
        return hash((self.pins, self.mark))

    def __repr__(self) -> str:
        return f"Score({self.written!r})"

    @property
    def written(self) -> int | str:
        if self.balls:
            return write_rolls(self.balls)
        if self.pins is None:
            return self.mark.name.lower()
        return f"{self.mark}{self.pins}" if self.mark else self.pins


ABSENT, VACANT = Score(mark=Mark.ABSENT), Score(mark=Mark.VACANT)


@lru_cache(maxsize=4096)
def read_score(text: str, bowler: str = "the bowler") -> Score | None:
    """The score that a text gives, or None for a game that is not yet bowled."""
    if not (text := tidy(text)):
        return None
    if found := _WRITTEN.fullmatch(text.lower()):
        mark, pins = _LETTERS.get(found[1] + (found[3] or "")), int(found[2]) if found[2] else None
        if mark is not None and (pins is not None or mark in (Mark.ABSENT, Mark.VACANT)):
            return Score(pins, mark)
    if len(text) > 10 and (balls := read_rolls(text, bowler)).finished:
        return Score(balls=balls)
    raise InputError(
        f"{quoted(text)} is not a score; write a total from 0 to {PERFECT}, the rolls of a finished game, "
        "absent or vacant, or nothing for a game not yet bowled"
    )
