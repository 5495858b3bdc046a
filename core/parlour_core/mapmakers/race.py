"""The race: played once from its settings, then viewed as of any turn."""

from typing import NamedTuple

from parlour_core.generator import Generator
from parlour_core.mapmakers.mapmaker import Cell, Mapmaker, Throw, rock_paper_scissors
from parlour_core.mapmakers.region import UNKNOWN
from parlour_core.mapmakers.settings import ROUND_LIMIT, Settings

NEVER = 2 * ROUND_LIMIT + 1
"""A turn later than any race's last."""


class Turn(NamedTuple):
    round: int
    explorer: int
    tries: list[Cell]
    found: str | None
    """None if the cell was already mapped."""
    throw: Throw | None
    """None if the turn completed a map."""
    explored: tuple[int, int]
    wins: tuple[int, int]

    @property
    def cell(self) -> Cell:
        return self.tries[-1]


class Race:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        generator = Generator(settings.seed)
        self.region = settings.region(generator)
        self.mapmakers = [Mapmaker(name, settings.rows, settings.columns) for name in settings.names]
        self.turns: list[Turn] = []
        self.finisher: int | None = None
        self.mapped_at = [[[NEVER] * settings.columns for _ in range(settings.rows)] for _ in self.mapmakers]
        """The turn at which each mapmaker maps each cell."""
        while self.finisher is None and len(self.turns) < 2 * settings.max_rounds:
            self._take_turn(generator)

    @property
    def rounds(self) -> int:
        return self.turns[-1].round

    def map_of(self, mapmaker: int, turn: int) -> list[str]:
        """A map's rows as they stood after a turn."""
        return [
            "".join([letter if at <= turn else UNKNOWN for letter, at in zip(row, turns, strict=True)])
            for row, turns in zip(self.region.grid, self.mapped_at[mapmaker], strict=True)
        ]

    def _take_turn(self, generator: Generator) -> None:
        rounds_done, explorer = divmod(len(self.turns), 2)
        first, second = self.mapmakers
        mapmaker = self.mapmakers[explorer]
        before = mapmaker.explored
        tries = mapmaker.explore(self.region, self.settings.rules, generator)
        found = throw = None
        if mapmaker.explored > before:
            row, column = tries[-1]
            found = self.region.grid[row][column]
            self.mapped_at[explorer][row][column] = len(self.turns) + 1
        if mapmaker.map_is_complete:
            self.finisher = explorer
        else:
            throw = rock_paper_scissors(first, second, generator)
        counts = (first.explored, second.explored), (first.wins, second.wins)
        self.turns.append(Turn(rounds_done + 1, explorer, tries, found, throw, *counts))
