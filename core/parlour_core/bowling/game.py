"""One bowler's game: which balls are legal, and what they score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from parlour_core.errors import InputError

PINS = 10
FRAMES = 10
PERFECT = 300


class Ball(NamedTuple):
    pins: int
    foul: bool = False
    split: bool = False


class Rack(NamedTuple):
    """What a ball is bowled at. Ten pins left by a miss are not a fresh rack: they make a spare."""

    standing: int = PINS
    fresh: bool = True

    def after(self, ball: Ball) -> "Rack":
        return Rack(PINS - ball.pins, fresh=False) if self.fresh and ball.pins < PINS else Rack()


Frame = tuple[Ball, ...]


def balls_with_racks(frame: Frame) -> Iterator[tuple[Ball, Rack]]:
    """Each ball of a frame with the rack that it met."""
    rack = Rack()
    for ball in frame:
        yield ball, rack
        rack = rack.after(ball)


def leaves_pins(frame: Frame) -> bool:
    return sum(ball.pins for ball in frame[:2]) < PINS


def is_complete(frame: Frame, index: int) -> bool:
    if leaves_pins(frame):
        return len(frame) == 2
    return index < FRAMES - 1 or len(frame) == 3


@dataclass(frozen=True)
class Game:
    """The frames bowled so far. Build one with `roll` or `of`, which refuse illegal balls."""

    frames: tuple[Frame, ...] = ()

    @classmethod
    def of(cls, pins: Iterable[int]) -> "Game":
        game = cls()
        for count in pins:
            game = game.roll(Ball(count))
        return game

    @cached_property
    def completed(self) -> int:
        """How many frames are over, which is also the index of the frame being bowled."""
        last = len(self.frames) - 1
        return last + 1 if not self.frames or is_complete(self.frames[last], last) else last

    @property
    def finished(self) -> bool:
        return self.completed == FRAMES

    @property
    def rack(self) -> Rack:
        """What the next ball will meet."""
        rack = Rack()
        for ball in self.frame(self.completed):
            rack = rack.after(ball)
        return rack

    def frame(self, index: int) -> Frame:
        return self.frames[index] if index < len(self.frames) else ()

    def up_to_frame(self, frames: int) -> "Game":
        """The game as it stood after so many frames."""
        return self if frames >= len(self.frames) else Game(self.frames[:frames])

    def roll(self, ball: Ball) -> "Game":
        if self.finished:
            raise InputError("the game is over, so no more balls can follow")
        rack = self.rack
        if not 0 <= ball.pins <= PINS:
            raise InputError(f"a ball knocks down from 0 to 10 pins, not {ball.pins}")
        if ball.pins > rack.standing:
            raise InputError(f"{PINS - rack.standing} and {ball.pins} is more than ten pins")
        if ball.foul and ball.pins:
            raise InputError("a foul counts no pins")
        if ball.split and not (rack.fresh and 1 <= ball.pins <= PINS - 2):
            raise InputError("a split is a first ball that knocks down from 1 to 8 pins")
        return Game((*self.frames[: self.completed], (*self.frame(self.completed), ball)))

    def with_frame(self, index: int, frame: Frame) -> "Game":
        """The game with one frame corrected, and the later ones as they were bowled."""
        if index > self.completed:
            raise InputError(f"frame {self.completed + 1} has to be bowled first")
        game = self.up_to_frame(index)
        for ball in frame:
            if index < game.completed < FRAMES:
                raise InputError("that is more than one frame")
            game = game.roll(ball)
        later = self.frames[index + 1 :]
        if later and game.completed == index:
            raise InputError("the frame must be whole, since later frames follow it")
        return Game(game.frames + later)

    def without_last_ball(self) -> "Game":
        if not self.frames or len(self.frames[-1]) == 1:
            return Game(self.frames[:-1])
        return Game((*self.frames[:-1], self.frames[-1][:-1]))

    def with_split_toggled(self, index: int) -> "Game":
        """Mark or unmark as a split the last ball of a frame that was bowled at a fresh rack."""
        balls = list(self.frame(index))
        firsts = [at for at, (_, rack) in enumerate(balls_with_racks(self.frame(index))) if rack.fresh]
        if not firsts:
            raise InputError("enter the ball first, then mark it as a split")
        balls[firsts[-1]] = balls[firsts[-1]]._replace(split=not balls[firsts[-1]].split)
        return self.with_frame(index, tuple(balls))

    @cached_property
    def pins_scored_by_frame(self) -> tuple[tuple[int, ...], ...]:
        """The pins that each frame scores, bonus balls included, as far as frames can be scored."""
        pins = [ball.pins for frame in self.frames for ball in frame]
        pins_scored_by_frame, start = [], 0
        for frame in self.frames:
            needed = 2 if leaves_pins(frame) else 3
            if start + needed > len(pins):
                break
            pins_scored_by_frame.append(tuple(pins[start : start + needed]))
            start += len(frame)
        return tuple(pins_scored_by_frame)

    @cached_property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, self.pins_scored_by_frame))

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(accumulate(self.scores))

    @property
    def total(self) -> int:
        """The last running total."""
        return self.totals[-1] if self.totals else 0

    @cached_property
    def progress(self) -> tuple[int, ...]:
        """The total as it stood after no frames, one frame, and so on."""
        return tuple(self.up_to_frame(frames).total for frames in range(len(self.frames) + 1))

    @cached_property
    def highest_possible(self) -> int:
        game = self
        while not game.finished:
            game = game.roll(Ball(game.rack.standing))
        return game.total
