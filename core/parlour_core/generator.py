"""The rand() of three C libraries, so that a seed gives on every platform what a student's program gives on theirs."""

from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from typing import TypeVar

from parlour_core.errors import check_range

T = TypeVar("T")

LARGEST_SEED = 2**32 - 1

# Park and Miller's generator, which macOS uses as it is and glibc uses to spread a seed.
MULTIPLIER = 16807
MODULUS = 2**31 - 1
MACOS_IN_PLACE_OF_ZERO = 123459876

WORDS = 31
SHORT_LAG = 3
WARM_UP = 310

WINDOWS_MULTIPLIER = 214013
WINDOWS_INCREMENT = 2531011


class Library(StrEnum):
    """A C library, named for the system that it comes with."""

    LINUX = "linux"
    WINDOWS = "windows"
    MACOS = "macos"

    @property
    def system(self) -> str:
        return {Library.LINUX: "Linux", Library.WINDOWS: "Windows", Library.MACOS: "macOS"}[self]


class Generator:
    def __init__(self, seed: int, library: Library = Library.LINUX) -> None:
        check_range("The seed", seed, 0, LARGEST_SEED)
        self._values = _STREAMS[library](seed)

    def rand(self) -> int:
        return next(self._values)

    def below(self, limit: int) -> int:
        return next(self._values) % limit

    def skip(self, draws: int) -> None:
        deque(islice(self._values, draws), maxlen=0)

    def shuffled(self, things: Iterable[T]) -> list[T]:
        order = list(things)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


class RecordingGenerator(Generator):
    """Draws from another generator, and keeps what it drew."""

    def __init__(self, source: Generator) -> None:
        self.draws = array("I")
        self._values = self._recording_stream(source._values, self.draws)

    @staticmethod
    def _recording_stream(values: Iterator[int], draws: "array[int]") -> Iterator[int]:
        for value in values:
            draws.append(value)
            yield value


def _linux_rand_stream(seed: int) -> Iterator[int]:
    def values(words: deque[int]) -> Iterator[int]:
        while True:
            word = (words[0] + words[-SHORT_LAG]) & 0xFFFFFFFF
            words.append(word)
            yield word >> 1

    words = [seed - 2**32 if seed >= 2**31 else seed or 1]
    while len(words) < WORDS:
        words.append(words[-1] * MULTIPLIER % MODULUS)
    return islice(values(deque(words + words[:SHORT_LAG], maxlen=WORDS)), WARM_UP, None)


def _windows_rand_stream(state: int) -> Iterator[int]:
    while True:
        state = (state * WINDOWS_MULTIPLIER + WINDOWS_INCREMENT) & 0xFFFFFFFF
        yield (state >> 16) & 0x7FFF


def _macos_rand_stream(state: int) -> Iterator[int]:
    while True:
        state = (state or MACOS_IN_PLACE_OF_ZERO) * MULTIPLIER % MODULUS
        yield state


_STREAMS = {Library.LINUX: _linux_rand_stream, Library.WINDOWS: _windows_rand_stream, Library.MACOS: _macos_rand_stream}
