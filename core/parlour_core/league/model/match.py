"""One league match as it was bowled: who stood in each place, and what they scored."""

import datetime
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from parlour_core.bowling.game import PERFECT, Game
from parlour_core.bowling.marks import read_rolls, write_rolls
from parlour_core.errors import InputError
from parlour_core.text import quoted, tidy


class Missing(StrEnum):
    ABSENT = "absent"
    VACANT = "vacant"


Score = int | Game | Missing | None
"""A total, the balls themselves, the reason that nobody bowled, or None for not yet bowled."""

_WORDS = {"absent": Missing.ABSENT, "blind": Missing.ABSENT, "vacant": Missing.VACANT}
_TOTAL = re.compile(r"([0-9]{1,3})(?:[.,]00?)?")


def pins_of(score: Score) -> int | None:
    """The pins of a game that was really bowled, to its end."""
    if isinstance(score, Game):
        return score.total if score.finished else None
    return score if isinstance(score, int) else None


def read_score(text: str, bowler: str) -> Score:
    text = tidy(text)
    if not text:
        return None
    if total := _TOTAL.fullmatch(text):
        if int(total[1]) > PERFECT:
            raise InputError(f"{total[1]} is more than a perfect game of {PERFECT}")
        return int(total[1])
    if word := _WORDS.get(text.replace(" ", "").lower()):
        return word
    if len(text) > 10 and (game := read_rolls(text, bowler)).finished:
        return game
    raise InputError(
        f"{quoted(text)} is not a score; write a total from 0 to {PERFECT}, the rolls of a finished game, "
        "absent or vacant, or nothing for a game not yet bowled"
    )


def write_score(score: Score) -> int | str | None:
    if isinstance(score, Game):
        return write_rolls(score)
    return score.value if isinstance(score, Missing) else score


@dataclass(frozen=True)
class Line:
    """A bowler's night. A substitute who steps in mid-match has a second line with the same place."""

    place: int
    bowler: int | None
    scores: tuple[Score, ...] = ()

    def __post_init__(self) -> None:
        while self.scores and self.scores[-1] is None:
            object.__setattr__(self, "scores", self.scores[:-1])
        if self.bowler is None and any(score not in (None, Missing.VACANT) for score in self.scores):
            raise InputError("A score needs a bowler; name one first, or write vacant")

    def score(self, game: int) -> Score:
        return self.scores[game] if game < len(self.scores) else None

    @cached_property
    def bowled(self) -> tuple[int, ...]:
        """The games that count for the bowler's record."""
        return tuple(pins for pins in map(pins_of, self.scores) if pins is not None)

    def with_score(self, game: int, score: Score) -> "Line":
        scores = [self.score(each) for each in range(max(game + 1, len(self.scores)))]
        scores[game] = score
        return replace(self, scores=tuple(scores))


@dataclass(frozen=True)
class Side:
    """A team in a match. Until it has lines of its own, it bowls with the team's line-up."""

    team: int
    lines: tuple[Line, ...] = ()
    forfeit: bool = False
    ruling: Decimal | None = None
    """The points that the team gets, whatever was bowled."""

    @cached_property
    def size(self) -> int:
        return len({line.place for line in self.lines})

    @property
    def has_bowled(self) -> bool:
        return any(isinstance(score, int | Game) for line in self.lines for score in line.scores)

    def line_for(self, place: int, game: int) -> int:
        """Which line bowls a game: the one with its score, a substitute about to start, or who bowled last."""

        def claim(index: int) -> tuple[bool, bool, int]:
            line = self.lines[index]
            played = [each for each in range(game) if line.score(each) is not None]
            waiting = not line.scores and any(each.scores for each in self.lines if each.place == place)
            return line.score(game) is not None, waiting, max(played, default=-1)

        return max((index for index, line in enumerate(self.lines) if line.place == place), key=claim)


@dataclass(frozen=True)
class Match:
    sides: tuple[Side, ...]
    """Two, or one for a bye."""
    lane: int | None = None
    """The left lane of the pair."""
    date: datetime.date | None = None
    """When it was bowled, if not on its week's date."""
    note: str = ""

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def teams(self) -> tuple[int, ...]:
        return tuple(side.team for side in self.sides)

    @cached_property
    def bowlers(self) -> frozenset[int]:
        return frozenset(line.bowler for side in self.sides for line in side.lines if line.bowler is not None)

    @cached_property
    def tallies(self) -> list[tuple[int, int, int]]:
        """Each bowler who bowled, with their pins and games."""
        lines = (line for side in self.sides for line in side.lines if line.bowled)
        return [(line.bowler, sum(line.bowled), len(line.bowled)) for line in lines if line.bowler is not None]

    @cached_property
    def started(self) -> bool:
        """Whether anything but the line-ups has been entered."""
        return any(
            side.forfeit
            or side.ruling is not None
            or any(line.bowler is not None and line.scores for line in side.lines)
            for side in self.sides
        )

    def with_side(self, index: int, side: Side) -> "Match":
        return replace(self, sides=(*self.sides[:index], side, *self.sides[index + 1 :]))
