"""How a frame's score comes about."""

from enum import Enum, auto
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, PINS, Frame, Game, leaves_pins


class FrameKind(Enum):
    OPEN = auto()
    SPARE = auto()
    STRIKE = auto()


_RULES = {
    FrameKind.OPEN: "an open frame scores its own pins",
    FrameKind.SPARE: "a spare scores ten and the next ball",
    FrameKind.STRIKE: "a strike scores ten and the next two balls",
}


class ScoredBall(NamedTuple):
    """A ball that counts towards some frame. It was bowled as `ball` of `frame`, both from 0."""

    frame: int
    ball: int
    is_bonus: bool


def kind_of(frame: Frame) -> FrameKind:
    """Whether a frame that is over is a strike, a spare or open."""
    if leaves_pins(frame):
        return FrameKind.OPEN
    return FrameKind.STRIKE if frame[0].pins == PINS else FrameKind.SPARE


def balls_counted_in_frame(game: Game, index: int) -> list[ScoredBall]:
    """The balls that a frame scores, as far as they have been bowled."""
    if not (frame := game.frame(index)):
        return []
    kind = kind_of(frame)
    own = 1 if kind is FrameKind.STRIKE else 2
    counted = 2 if kind is FrameKind.OPEN else 3
    onwards = [(later, ball) for later in range(index, FRAMES) for ball in range(len(game.frame(later)))]
    return [ScoredBall(*place, is_bonus=order >= own) for order, place in enumerate(onwards[:counted])]


def arithmetic(game: Game, index: int) -> str:
    """The sum that scores a frame, as in "10 + 7 + 3 = 20"."""
    pins = " + ".join(str(game.frames[each.frame][each.ball].pins) for each in balls_counted_in_frame(game, index))
    if index < len(game.scores):
        return f"{pins} = {game.scores[index]}"
    return f"{pins} + … (waiting for the next ball)" if pins else ""


def explanation(game: Game, index: int) -> str:
    """The rule that scores a frame that is over, and its arithmetic."""
    return f"{_RULES[kind_of(game.frames[index])]}, {arithmetic(game, index)}"
