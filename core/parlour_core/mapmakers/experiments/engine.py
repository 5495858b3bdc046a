"""Many races at once, with NumPy.

A try at a cell and a game of Rock Paper Scissors each take exactly two draws, so the races of many seeds
can walk through their streams in step. Each race is then a small state machine, and an array holds each
part of that state for all of them.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from parlour_core.mapmakers.experiments.streams import Array, remainder, streams_for
from parlour_core.mapmakers.settings import RaceRules, Settings

STEPS_BETWEEN_CHECKS = 16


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


def bytes_for_both_maps(settings: Settings) -> int:
    """How many bytes one race's two maps take."""
    return (settings.rows * settings.columns + 3) // 4


def play_seeds(settings: Settings, seeds: range, heartbeat: Callable[[float], None]) -> Outcomes:
    """Play a race for each seed. `heartbeat` is often told how many races' worth is done, and may raise to stop."""
    seed = np.arange(seeds.start, seeds.stop, dtype=np.int64)
    races = _Races(settings, seed)
    final: Array = np.zeros(races.counts.shape, np.int64)
    while len(races.number):
        heartbeat(len(seeds) - races.races_worth_of_work_left())
        for _ in range(STEPS_BETWEEN_CHECKS):
            races.step()
        races.retire_ended_races(final)
    turns, first_cells, second_cells, first_wins, second_wins = final
    finisher = np.select([first_cells == races.size, second_cells == races.size], [1, 2], 0)
    turns_begun = np.where(finisher == 0, turns, turns + 1)
    rounds = (turns_begun + 1) // 2
    ties = turns - first_wins - second_wins
    return Outcomes(seed, finisher, rounds, first_cells, second_cells, first_wins, second_wins, ties)


class _Races:
    """The races still running. One that ends stops both exploring and throwing, and waits to be retired."""

    def __init__(self, settings: Settings, seeds: Array) -> None:
        self.settings = settings
        self.size = settings.rows * settings.columns
        self.streams = streams_for(seeds, settings.generator)
        self.streams.skip(self.size)  # the region's cells make no difference to the outcome
        # Two bits a cell, to stay in the processor's cache: 1 once the first mapmaker has mapped it, 2 the second.
        self.maps = np.zeros(len(seeds) * bytes_for_both_maps(settings), np.uint8)
        self.number = np.arange(len(seeds))
        self.map_start = (self.number * bytes_for_both_maps(settings)).astype(np.uint32)
        self.explorer = np.ones(len(seeds), np.uint8)  # the bit of whoever's turn it is
        self.exploring = np.ones(len(seeds), bool)
        self.throwing = np.zeros(len(seeds), bool)
        # Whole turns, each mapmaker's cells, each mapmaker's wins. Narrow numbers add faster.
        self.counts = np.zeros((5, len(seeds)), np.min_scalar_type(max(self.size, 2 * settings.max_rounds)))

    def step(self) -> None:
        """Use the next two draws of every race: as a cell if it is exploring, as two hands if throwing."""
        settings, exploring, throwing = self.settings, self.exploring, self.throwing
        turns, first_cells, second_cells, first_wins, second_wins = self.counts
        one, other = self.streams.rand(), self.streams.rand()

        cell = remainder(one, settings.rows)
        cell *= settings.columns
        cell += remainder(other, settings.columns)
        byte = ((cell >> 2) + self.map_start).astype(np.intp)
        bit = self.explorer * exploring.view(np.uint8) << (cell.astype(np.uint8) & 3) * 2
        mapped = self.maps.take(byte)
        self.maps[byte] = mapped | bit
        found = bit & ~mapped != 0
        finder = self.explorer * found.view(np.uint8)
        first_cells += finder == 1
        second_cells += finder == 2

        lead = remainder((one - other).view(np.int32), 3).astype(np.uint8)  # 1 if the first hand wins, 2 the second
        first_wins += throwing & (lead == 1)
        second_wins += throwing & (lead == 2)
        turns += throwing
        self.explorer ^= throwing.view(np.uint8) * np.uint8(3)

        explored = exploring if settings.rules is RaceRules.RACE else found
        self.exploring = (exploring ^ explored) | (throwing & (turns != 2 * settings.max_rounds))
        self.throwing = explored & (first_cells != self.size) & (second_cells != self.size)

    def races_worth_of_work_left(self) -> float:
        """Roughly how many whole races' work is left, by the maps or by the round limit."""
        turns, first_cells = self.counts[:2].sum(axis=1).tolist()
        played: float = max(first_cells / self.size, turns / (2 * self.settings.max_rounds))
        return len(self.number) - played

    def retire_ended_races(self, final: Array) -> None:
        """Move the counts of ended races into `final`, once there are enough to repay the copying."""
        running = self.exploring | self.throwing
        if np.count_nonzero(running) > 0.8 * len(running):
            return
        ended, kept = np.flatnonzero(~running), np.flatnonzero(running)
        final[:, self.number[ended]] = self.counts[:, ended]
        self.streams.keep(kept)
        self.counts = self.counts.take(kept, axis=1)
        self.number, self.map_start = self.number[kept], self.map_start[kept]
        self.explorer, self.exploring, self.throwing = (self.explorer[kept], self.exploring[kept], self.throwing[kept])
