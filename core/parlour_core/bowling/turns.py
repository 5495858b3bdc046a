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
        self._totals = [(totals[0], totals[1])]
        for frame in range(FRAMES):
            for seat, turns in self._turns_of.items():
                progress = match[seat].game.progress
                if frame + 1 < len(progress):
                    turns.append(len(self.turns))
                    self.turns.append(Turn(seat, frame))
                    totals[seat.team] += progress[frame + 1] - progress[frame]
                    self._totals.append((totals[0], totals[1]))

    def __len__(self) -> int:
        return len(self.turns)

    def game(self, seat: Seat, turn: int) -> Game:
        return self.match[seat].game.through(bisect_left(self._turns_of[seat], turn))

    def bowler(self, seat: Seat, turn: int) -> Bowler:
        return replace(self.match[seat], game=self.game(seat, turn))

    def totals(self, turn: int) -> tuple[int, int]:
        return self._totals[turn]

    def leads(self, turn: int) -> list[int]:
        """The first team's lead at the start, and after each frame that has begun by this turn."""
        frames = self.turns[turn - 1].frame + 1 if turn else 0
        ends = (
            bisect_left(self.turns, frame, hi=turn, key=lambda each: each.frame)
            for frame in range(frames + 1)
        )
        return [self._totals[end][0] - self._totals[end][1] for end in ends]


def who_is_up(match: BowlingMatch, team: int | None = None) -> Seat | None:
    """The first bowler in lane order, of one team or of either, who has bowled the fewest frames."""
    waiting = [seat for seat in match.seats if team in (None, seat.team) and not match[seat].finished]
    return min(waiting, key=lambda seat: match[seat].game.completed, default=None)


def next_in_team(match: BowlingMatch, seat: Seat) -> Seat | None:
    """Who follows a bowler on their lane. Someone who came late is passed over until they have begun."""
    order = [Seat(seat.team, (seat.place + step) % match.size) for step in range(1, match.size + 1)]
    waiting = [each for each in order if not match[each].finished]
    done = match[seat].game.completed

    def is_due(each: Seat) -> bool:
        frames = match[each].game.completed
        return (frames < done if each.place > seat.place else frames <= done) and (frames > 0 or done == 1)

    return next(filter(is_due, waiting), waiting[0] if waiting else None)
