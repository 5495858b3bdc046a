"""The draws of one turn of a race, with their arithmetic."""

from typing import NamedTuple

from parlour_core.mapmakers.mapmaker import HandShape
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import ALLERGENS


class Draw(NamedTuple):
    value: int
    divisor: int
    meaning: str

    @property
    def arithmetic(self) -> str:
        return f"{self.value} % {self.divisor} = {self.value % self.divisor}"


class Use(NamedTuple):
    """Draws that decide one thing together."""

    title: str
    draws: list[Draw]


class TurnDraws:
    """The draws of one turn, or of the region in turn 0. A turn may have very many, so each is worded on demand."""

    def __init__(self, race: Race, turn: int) -> None:
        self._race = race
        self._turn = race.turns[turn - 1] if turn else None
        self.calls = race.rand_calls_in_turn(turn)
        """Which of the race's calls of rand() these are, from 0."""
        self.draws_a_use = 2 if turn else race.settings.columns
        self.uses = len(self.calls) // self.draws_a_use

    @property
    def caption(self) -> str:
        first, last = self.calls[0] + 1, self.calls[-1] + 1
        calls = f"calls {first:,} to {last:,}" if last > first else f"call {first}"
        if self._turn:
            return f"{self._race.settings.names[self._turn.explorer]}'s turn takes {calls} of rand()."
        unused = " The file's cells stand in their place." if self._race.settings.grid else ""
        return f"The region takes {calls} of rand().{unused}"

    def use(self, number: int) -> Use:
        start = self.calls[number * self.draws_a_use]
        values = self._race.draws[start : start + self.draws_a_use]
        settings, turn = self._race.settings, self._turn
        if turn is None:
            cells = ["not used" if settings.grid else ALLERGENS[letter] for letter in self._race.region.grid[number]]
            return Use(f"Row {number + 1}", [Draw(value, 100, cell) for value, cell in zip(values, cells, strict=True)])
        if number == len(turn.tries):
            return Use("Rock Paper Scissors", [Draw(value, 3, HandShape(value % 3).word) for value in values])
        row, column = turn.tries[number]
        is_new = turn.found and number == len(turn.tries) - 1
        return Use(
            f"Try {number + 1:,}: {'a new cell' if is_new else 'already mapped'}",
            [
                Draw(values[0], settings.rows, f"row {row + 1}"),
                Draw(values[1], settings.columns, f"column {column + 1}"),
            ],
        )
