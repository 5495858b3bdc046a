"""Games to score by hand."""

from parlour_core.bowling.explanation import FrameKind, arithmetic, kind_of
from parlour_core.bowling.game import PINS, Ball, Game
from parlour_core.bowling.report import scorecard_frames
from parlour_core.generator import Generator
from parlour_core.problems import Problem, Topic
from parlour_core.report import Lines, Scorecard

_NAME_WIDTH = len("Problem 100")
_INSTRUCTIONS = (
    "Write the running total under each frame. An open frame scores its pins. A spare (/) scores ten and the next "
    "ball, and a strike (X) ten and the next two. The tenth frame holds its own bonus balls.",
)


def topic() -> Topic:
    return Topic("Bowling: score these frames", _INSTRUCTIONS, _random_problem)


def _random_problem(number: int, generator: Generator) -> Problem:
    game = _random_game(generator)
    while {kind_of(frame) for frame in game.frames} != set(FrameKind):
        game = _random_game(generator)
    frames = scorecard_frames(game)
    blank = [frame._replace(score=None, total=None) for frame in frames]
    bonuses = (
        f"frame {index + 1}: {arithmetic(game, index)}".replace(" ", "\N{NO-BREAK SPACE}")
        for index, frame in enumerate(game.frames)
        if kind_of(frame) is not FrameKind.OPEN
    )
    return Problem(
        [Scorecard(f"Problem {number}", blank, _NAME_WIDTH)],
        [Scorecard(f"Answer {number}", frames, _NAME_WIDTH), Lines([";  ".join(bonuses).capitalize(), ""])],
    )


def _random_game(generator: Generator) -> Game:
    """A game by a fair bowler, who strikes three times in ten and makes nearly half of the spares."""
    game = Game()
    while not game.finished:
        rack = game.rack
        if rack.fresh:
            pins = PINS if generator.below(10) < 3 else max(generator.below(PINS), generator.below(PINS))
        else:
            pins = rack.standing if generator.below(9) < 4 else generator.below(rack.standing)
        game = game.roll(Ball(pins))
    return game
