"""glibc's rand(), so that a seed gives on every platform what a g++ program gives on Linux."""

from collections import deque

from parlour_core.errors import check_range

LARGEST_SEED = 2**32 - 1
WORDS = 31
SHORT_LAG = 3
MULTIPLIER = 16807
MODULUS = 2**31 - 1
WARM_UP = 310


class Generator:
    def __init__(self, seed: int) -> None:
        check_range("The seed", seed, 0, LARGEST_SEED)
        words = [seed - 2**32 if seed >= 2**31 else seed or 1]
        while len(words) < WORDS:
            words.append(words[-1] * MULTIPLIER % MODULUS)
        self._words = deque(words + words[:SHORT_LAG], maxlen=WORDS)
        for _ in range(WARM_UP):
            self.rand()

    def rand(self) -> int:
        words = self._words
        word = (words[0] + words[-SHORT_LAG]) & 0xFFFFFFFF
        words.append(word)
        return word >> 1

    def below(self, limit: int) -> int:
        return self.rand() % limit
