"""Many races at once, with NumPy.

A try at a cell and a game of Rock Paper Scissors each take exactly two draws, so the races of many seeds
can walk through their streams in step. Each race is then a small state machine, and an array holds each
part of that state for all of them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour_core.files import MIB
from parlour_core.generator import MODULUS, MULTIPLIER, SHORT_LAG, WARM_UP, WORDS
from parlour_core.mapmakers.settings import Rules, Settings

Array = NDArray[Any]

LARGEST_BATCH = 16_384
MAP_MEMORY = 48 * MIB
STEPS_BETWEEN_SWEEPS = 16


class Outcomes(NamedTuple):
    """A column for each figure, and a row for each seed. The finisher is 1, 2, or 0 for nobody."""

    seed: Array
    finisher: Array
    rounds: Array
    first_cells: Array
    second_cells: Array
    first_wins: Array
    second_wins: Array
    ties: Array


def batch_size(settings: Settings) -> int:
    return min(LARGEST_BATCH, MAP_MEMORY // (settings.rows * settings.columns))


def play_seeds(settings: Settings, seeds: range, heartbeat: Callable[[], None]) -> Outcomes:
    """Play a race for each seed. `heartbeat` is called often, and may raise to stop them."""
    seed = np.arange(seeds.start, seeds.stop, dtype=np.int64)
    races = _Races(settings, seed)
    final: Array = np.zeros(races.counts.shape, np.int64)
    while len(races.number):
        heartbeat()
        for _ in range(STEPS_BETWEEN_SWEEPS):
            races.step()
        races.sweep(final)
    turns, first_cells, second_cells, first_wins, second_wins = final
    finisher = (first_cells == races.size) + 2 * (second_cells == races.size)
    rounds = (turns + (finisher > 0) + 1) // 2
    ties = turns - first_wins - second_wins
    return Outcomes(seed, finisher, rounds, first_cells, second_cells, first_wins, second_wins, ties)


class _Generators:
    """glibc's generator for each seed. Row i % 31 of the ring holds word i."""

    def __init__(self, seeds: Array) -> None:
        self._ring = np.empty((WORDS, len(seeds)), np.uint32)
        word = np.maximum(seeds, 1).astype(np.int32).astype(np.int64)
        for row in self._ring:
            row[:] = word
            word = _remainder(word * MULTIPLIER, MODULUS)
        self._at = WORDS + SHORT_LAG
        self.skip(WARM_UP)

    def skip(self, draws: int) -> None:
        for _ in range(draws):
            self._next_word()

    def rand(self) -> Array:
        return self._next_word() >> 1

    def keep(self, races: Array) -> None:
        self._ring = self._ring.take(races, axis=1)

    def _next_word(self) -> Array:
        word: Array = self._ring[self._at % WORDS]
        word += self._ring[(self._at - SHORT_LAG) % WORDS]
        self._at += 1
        return word


class _Races:
    """The races still running. One that ends stops both exploring and throwing, and waits for a sweep."""

    def __init__(self, settings: Settings, seeds: Array) -> None:
        self.settings = settings
        self.size = settings.rows * settings.columns
        self.generators = _Generators(seeds)
        self.generators.skip(self.size)  # the region's cells make no difference to the outcome
        # A byte a cell: bit 1 once the first mapmaker has mapped it, bit 2 for the second.
        self.maps = np.zeros(len(seeds) * self.size, np.uint8)
        self.number = np.arange(len(seeds))
        self.map_start = (self.number * self.size).astype(np.uint32)
        self.explorer = np.ones(len(seeds), np.uint8)  # the bit of whoever's turn it is
        self.exploring = np.ones(len(seeds), bool)
        self.throwing = np.zeros(len(seeds), bool)
        # Whole turns, each mapmaker's cells, each mapmaker's wins. Narrow numbers add faster.
        self.counts = np.zeros((5, len(seeds)), np.min_scalar_type(max(self.size, 2 * settings.max_rounds)))

    def step(self) -> None:
        """Use the next two draws of every race: as a cell if it is exploring, as two hands if throwing."""
        settings, exploring, throwing = self.settings, self.exploring, self.throwing
        turns, first_cells, second_cells, first_wins, second_wins = self.counts
        one, other = self.generators.rand(), self.generators.rand()

        cell = _remainder(one, settings.rows)
        cell *= settings.columns
        cell += _remainder(other, settings.columns)
        cell += self.map_start
        cell = cell.astype(np.intp)
        mapped = self.maps.take(cell)
        found = self.explorer * exploring.view(np.uint8) & ~mapped
        self.maps[cell] = mapped | found
        first_cells += found & 1
        second_cells += found == 2

        # Twice a hand is minus that hand, modulo 3. Reducing one of them first keeps the sum within 32 bits.
        lead = _remainder(one + 2 * _remainder(other, 3), 3).astype(np.uint8)
        first_wins += throwing & (lead == 1)
        second_wins += throwing & (lead == 2)
        turns += throwing
        self.explorer ^= throwing.view(np.uint8) * np.uint8(3)

        explored = exploring if settings.rules is Rules.RACE else found != 0
        self.exploring = (exploring ^ explored) | (throwing & (turns != 2 * settings.max_rounds))
        self.throwing = explored & (first_cells != self.size) & (second_cells != self.size)

    def sweep(self, final: Array) -> None:
        """Move the counts of ended races into `final`, once there are enough to repay the copying."""
        running = self.exploring | self.throwing
        if np.count_nonzero(running) > 0.8 * len(running):
            return
        ended, kept = np.flatnonzero(~running), np.flatnonzero(running)
        final[:, self.number[ended]] = self.counts[:, ended]
        self.generators.keep(kept)
        self.counts = self.counts.take(kept, axis=1)
        self.number, self.map_start = self.number[kept], self.map_start[kept]
        self.explorer, self.exploring, self.throwing = (self.explorer[kept], self.exploring[kept], self.throwing[kept])


def _remainder(values: Array, divisor: int) -> Array:
    """NumPy divides by a constant with vector instructions, but takes a remainder one at a time."""
    rest: Array = values // divisor
    rest *= divisor
    np.subtract(values, rest, out=rest)
    return rest
