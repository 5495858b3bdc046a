"""The race: played once from its settings, then viewed as of any turn."""

from array import array
from typing import NamedTuple

from parlour_core.generator import Generator, RecordingGenerator
from parlour_core.mapmakers.mapmaker import Cell, Mapmaker, Throw, rock_paper_scissors
from parlour_core.mapmakers.region import UNKNOWN
from parlour_core.mapmakers.settings import Settings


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
        generator = RecordingGenerator(Generator(settings.seed, settings.generator))
        self.draws = generator.draws
        self.region = settings.region(generator)
        self._calls_before = array("I", [0, len(self.draws)])
        self.mapmakers = [Mapmaker(name, settings.rows, settings.columns) for name in settings.names]
        self.turns: list[Turn] = []
        self.finisher: int | None = None
        self._mapped: tuple[list[int], list[int]] = [], []
        """Each mapmaker's cells in the order found, numbered row by row."""
        while self.finisher is None and len(self.turns) < 2 * settings.max_rounds:
            self._take_turn(generator)
            self._calls_before.append(len(self.draws))

    @property
    def rounds(self) -> int:
        return self.turns[-1].round

    def rand_calls_in_turn(self, turn: int) -> range:
        """Which of the draws a turn made. Turn 0 draws the region."""
        return range(self._calls_before[turn], self._calls_before[turn + 1])

    def map_letters_after_turn(self, mapmaker: int, turn: int) -> str:
        """A map's letters, row after row, as they stood after a turn."""
        region = "".join(self.region.grid).encode()
        letters = bytearray(UNKNOWN.encode() * len(region))
        explored = self.turns[turn - 1].explored[mapmaker] if turn else 0
        for cell in self._mapped[mapmaker][:explored]:
            letters[cell] = region[cell]
        return letters.decode()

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
            self._mapped[explorer].append(row * self.region.columns + column)
        if mapmaker.map_is_complete:
            self.finisher = explorer
        else:
            throw = rock_paper_scissors(first, second, generator)
        counts = (first.explored, second.explored), (first.wins, second.wins)
        self.turns.append(Turn(rounds_done + 1, explorer, tries, found, throw, *counts))
