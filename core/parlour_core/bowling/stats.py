"""What a game says beyond its score."""

from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from parlour_core.bowling.game import Ball, Game, balls_with_racks, leaves_pins
from parlour_core.bowling.match import BowlingMatch


class Stats(NamedTuple):
    strikes: int
    spares: int
    open_frames: int
    splits: int
    first_ball_average: Decimal | None
    highest_possible: int


def stats_of(game: Game) -> Stats:
    balls = [pair for frame in game.frames for pair in balls_with_racks(frame)]
    firsts = [ball.pins for ball, rack in balls if rack.fresh]
    average = (Decimal(sum(firsts)) / len(firsts)).quantize(Decimal("0.1"), ROUND_HALF_UP) if firsts else None
    return Stats(
        strikes=sum(rack.fresh and ball.pins == rack.standing for ball, rack in balls),
        spares=sum(not rack.fresh and ball.pins == rack.standing for ball, rack in balls),
        open_frames=sum(map(leaves_pins, game.frames[: game.completed])),
        splits=sum(ball.split for ball, _ in balls),
        first_ball_average=average,
        highest_possible=game.highest_possible,
    )


def describe_last_bowlers_target(match: BowlingMatch) -> str:
    """What the only bowler still bowling needs to win, in pins on top of their running total."""
    if len(match.yet_to_finish) != 1:
        return ""
    seat = next(seat for seat in match.seats if not match[seat].finished)
    bowler, team = match[seat], match.teams[seat.team]
    behind = match.teams[1 - seat.team].total - team.total
    game = bowler.game
    # Pins in frames that wait for a bonus are not in the running total, but cannot be lost.
    banked = _lowest_possible_total(game) - game.total
    reach = game.highest_possible - game.total
    if banked > behind:
        return f"{team.name} cannot be caught"
    if reach <= behind:
        return f"{bowler.name} can at best tie" if reach == behind else f"{team.name} can no longer win"
    return f"{bowler.name} needs {behind + 1} to win (a game of {game.total + behind + 1})"


def _lowest_possible_total(game: Game) -> int:
    while not game.finished:
        game = game.roll(Ball(0))
    return game.total
