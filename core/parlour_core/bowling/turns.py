"""A match in lane order. A turn is one bowler's frame."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from parlour_core.bowling.game import FRAMES, Game
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat


class Turn(NamedTuple):
    seat: Seat
    frame: int


class Turns:
    """Every frame bowled, in order, and the state of the match after any number of them."""

    def __init__(self, match: BowlingMatch) -> None:
        self.match = match
        self.turns: list[Turn] = []
        self._turns_of: dict[Seat, list[int]] = {seat: [] for seat in match.seats}
        totals = [sum(bowler.total - bowler.game.total for bowler in team.bowlers) for team in match.teams]
        self._totals = [tuple(totals)]
        for frame in range(FRAMES):
            for seat, turns in self._turns_of.items():
                progress = match[seat].game.progress
                if frame + 1 < len(progress):
                    turns.append(len(self.turns))
                    self.turns.append(Turn(seat, frame))
                    totals[seat.team] += progress[frame + 1] - progress[frame]
                    self._totals.append(tuple(totals))

    def __len__(self) -> int:
        return len(self.turns)

    def game(self, seat: Seat, turn: int) -> Game:
        return self.match[seat].game.up_to_frame(bisect_left(self._turns_of[seat], turn))

    def bowler(self, seat: Seat, turn: int) -> Bowler:
        return replace(self.match[seat], game=self.game(seat, turn))

    def totals(self, turn: int) -> tuple[int, ...]:
        """Each team's total after so many turns."""
        return self._totals[turn]

    def bowlers_by_total(self, turn: int) -> list[Bowler]:
        """All the bowlers, by their totals at a turn."""
        return sorted((self.bowler(seat, turn) for seat in self._turns_of), key=lambda each: -each.total)

    def lead_after_each_frame(self, turn: int) -> list[int]:
        """The first team's lead at the start, and after each frame that has begun by this turn."""
        frames = self.turns[turn - 1].frame + 1 if turn else 0
        ends = (bisect_left(self.turns, frame, hi=turn, key=lambda each: each.frame) for frame in range(frames + 1))
        return [self._totals[end][0] - self._totals[end][-1] for end in ends]
