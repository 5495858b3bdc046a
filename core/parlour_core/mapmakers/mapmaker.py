"""A mapmaker, and the game that two of them play between turns."""

from enum import IntEnum
from typing import NamedTuple

from parlour_core.generator import Generator
from parlour_core.mapmakers.region import UNKNOWN, Region
from parlour_core.mapmakers.settings import RaceRules

Cell = tuple[int, int]


class Mapmaker:
    def __init__(self, name: str, rows: int, columns: int) -> None:
        self.name = name
        self.map = [[UNKNOWN] * columns for _ in range(rows)]
        self.explored = 0
        self.wins = 0

    @property
    def map_is_complete(self) -> bool:
        return self.explored == len(self.map) * len(self.map[0])

    def explore(self, region: Region, rules: RaceRules, generator: Generator) -> list[Cell]:
        """Explore one cell, and return every cell tried, that one last."""
        tries = []
        while True:
            row, column = generator.below(region.rows), generator.below(region.columns)
            tries.append((row, column))
            if self.map[row][column] == UNKNOWN:
                self.map[row][column] = region.grid[row][column]
                self.explored += 1
                return tries
            if rules is RaceRules.RACE or self.map_is_complete:
                return tries


class HandShape(IntEnum):
    """Each hand beats the one before it."""

    ROCK = 0
    PAPER = 1
    SCISSORS = 2

    @property
    def word(self) -> str:
        return self.name.lower()


class Throw(NamedTuple):
    first: HandShape
    second: HandShape

    @property
    def winner(self) -> int | None:
        """0 for the first mapmaker, 1 for the second, None for a tie."""
        return (None, 0, 1)[(self.first - self.second) % 3]


_THROWS = [[Throw(first, second) for second in HandShape] for first in HandShape]


def rock_paper_scissors(first: Mapmaker, second: Mapmaker, generator: Generator) -> Throw:
    throw = _THROWS[generator.below(3)][generator.below(3)]
    if (winner := throw.winner) is not None:
        (first, second)[winner].wins += 1
    return throw
