"""Whose ball is next in live scoring. Lanes do not alternate strictly, so each team keeps its own place."""

from typing import NamedTuple

from parlour_core.bowling.match import BowlingMatch, Seat


class Cursor(NamedTuple):
    team: int
    places: tuple[int, ...]

    @classmethod
    def start(cls, match: BowlingMatch) -> "Cursor":
        """On each team, the first bowler who has bowled the fewest frames."""
        teams = len(match.teams)
        firsts = (
            min(match.seats[team::teams], key=lambda seat: _bowling_order_key(match, seat)) for team in range(teams)
        )
        return cls(0, tuple(seat.place for seat in firsts))._on_team_that_is_up(match)

    @property
    def seat(self) -> Seat:
        return Seat(self.team, self.places[self.team])

    def at(self, seat: Seat) -> "Cursor":
        return Cursor(seat.team, (*self.places[: seat.team], seat.place, *self.places[seat.team + 1 :]))

    def after(self, old: BowlingMatch, new: BowlingMatch) -> "Cursor":
        """Where an edit, or the undoing of one, leaves the cursor."""
        if old.size != new.size:
            return Cursor.start(new)
        changed = [seat for seat in new.seats if old[seat].game != new[seat].game]
        if len(changed) > 1:
            return Cursor.start(new)
        if not changed:
            return self
        seat = changed[0]
        before, game = old[seat].game, new[seat].game
        if game.completed > before.completed:
            return self.at(_next_bowler_in_team(new, seat))._on_team_that_is_up(new)
        is_correction = game.completed == before.completed and game.rack == before.rack
        return self if is_correction else self.at(seat)

    def _on_team_that_is_up(self, match: BowlingMatch) -> "Cursor":
        return self.at(
            min((Seat(*each) for each in enumerate(self.places)), key=lambda seat: _bowling_order_key(match, seat))
        )


def _bowling_order_key(match: BowlingMatch, seat: Seat) -> tuple[bool, int, int]:
    return match[seat].finished, match[seat].game.completed, seat.place


def _next_bowler_in_team(match: BowlingMatch, seat: Seat) -> Seat:
    """Who follows a bowler on their lane. Someone who came late is passed over until they have begun."""
    order = [Seat(seat.team, (seat.place + step) % match.size) for step in range(1, match.size + 1)]
    waiting = [each for each in order if not match[each].finished]
    done = match[seat].game.completed

    def is_due_to_bowl(each: Seat) -> bool:
        frames = match[each].game.completed
        return (frames < done if each.place > seat.place else frames <= done) and (frames > 0 or done == 1)

    return next(filter(is_due_to_bowl, waiting), waiting[0] if waiting else seat)
