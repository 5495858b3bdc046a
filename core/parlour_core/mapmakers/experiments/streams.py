"""The generators of many seeds at once, with NumPy. Each gives what `generator.py` gives for one seed."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour_core.generator import (
    MACOS_IN_PLACE_OF_ZERO,
    MODULUS,
    MULTIPLIER,
    SHORT_LAG,
    WARM_UP,
    WINDOWS_INCREMENT,
    WINDOWS_MULTIPLIER,
    WORDS,
    Library,
)

Array = NDArray[Any]


class Streams(ABC):
    state: Array
    """Its last axis has a place for each seed."""

    @abstractmethod
    def advance(self) -> Array:
        """Make a draw for each seed, and return the new part of the state."""

    @abstractmethod
    def rand(self) -> Array:
        """The next value for each seed, as 32 unsigned bits."""

    def skip(self, draws: int) -> None:
        for _ in range(draws):
            self.advance()

    def keep(self, places: Array) -> None:
        self.state = self.state.take(places, axis=-1)


class _Linux(Streams):
    """The state is a ring, whose row i % 31 holds word i."""

    def __init__(self, seeds: Array) -> None:
        self.state = np.empty((WORDS, len(seeds)), np.uint32)
        word = np.maximum(seeds, 1).astype(np.int32).astype(np.int64)
        for row in self.state:
            row[:] = word
            word = remainder(word * MULTIPLIER, MODULUS)
        self._at = WORDS + SHORT_LAG
        self.skip(WARM_UP)

    def advance(self) -> Array:
        word: Array = self.state[self._at % WORDS]
        word += self.state[(self._at - SHORT_LAG) % WORDS]
        self._at += 1
        return word

    def rand(self) -> Array:
        return self.advance() >> 1


class _Windows(Streams):
    def __init__(self, seeds: Array) -> None:
        self.state = seeds.astype(np.uint32)

    def advance(self) -> Array:
        self.state *= WINDOWS_MULTIPLIER
        self.state += WINDOWS_INCREMENT
        return self.state

    def rand(self) -> Array:
        return (self.advance() >> 16) & 0x7FFF


class _MacOS(Streams):
    def __init__(self, seeds: Array) -> None:
        self.state = seeds.astype(np.uint64)

    def advance(self) -> Array:
        self.state[self.state == 0] = MACOS_IN_PLACE_OF_ZERO
        self.state = remainder(self.state * MULTIPLIER, MODULUS)
        return self.state

    def rand(self) -> Array:
        return self.advance().astype(np.uint32)


def streams_for(seeds: Array, library: Library) -> Streams:
    if library is Library.WINDOWS:
        return _Windows(seeds)
    return _MacOS(seeds) if library is Library.MACOS else _Linux(seeds)


def remainder(values: Array, divisor: int) -> Array:
    """`values % divisor`, by way of a division, which NumPy does with vector instructions."""
    rest: Array = values // divisor
    rest *= divisor
    np.subtract(values, rest, out=rest)
    return rest
