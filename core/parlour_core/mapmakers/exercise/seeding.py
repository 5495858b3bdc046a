"""How a program sets its seed, and draws that Parlour chooses to make a rare fault show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour_core.checking.exercise import RandUse
from parlour_core.checking.faults import Fault
from parlour_core.generator import Generator
from parlour_core.mapmakers.exercise.laws import BrokenLaw, broken_law_fault
from parlour_core.mapmakers.settings import Settings

_SRAND = r"\bsrand\s*\("
_MOST_DRAWS = 4000
_CANDIDATES = 4


class RepeatedDraws(NamedTuple):
    """Draws that come in blocks, each of them several times over.

    If a block is as long as a turn, both mapmakers explore the same cells. The second would then finish straight after
    the first, which under the race rules happens by chance only about once in two hundred races.
    """

    block: int
    times: int

    def draws(self, settings: Settings) -> list[int]:
        """The numbers for rand to give.

        The region's draws come first, and only once. Each block is the best of a few at finding new cells.
        """
        generator, cells = Generator(settings.seed), settings.rows * settings.columns
        draws = [generator.rand() for _ in range(min(cells, _MOST_DRAWS))]
        found: set[tuple[object, ...]] = set()
        for _ in range(min(settings.max_rounds, (_MOST_DRAWS - len(draws)) // (self.block * self.times))):
            blocks = [[generator.rand() for _ in range(self.block)] for _ in range(_CANDIDATES)]
            best = max(blocks, key=lambda block: len(_cells_that_draws_may_mean(block, settings) - found))
            found |= _cells_that_draws_may_mean(best, settings)
            draws += best * self.times
        return draws


def _cells_that_draws_may_mean(block: Sequence[int], settings: Settings) -> set[tuple[object, ...]]:
    """The cell that a turn's draws give, in each of the ways that programs read them."""
    first, second = block[:2]
    return {
        ("row first", first % settings.rows, second % settings.columns),
        ("column first", second % settings.rows, first % settings.columns),
        ("one draw", first % (settings.rows * settings.columns)),
    }


ECHOES = (
    RepeatedDraws(block=4, times=2),  # a row, a column and two hands
    RepeatedDraws(block=3, times=2),  # one draw for the cell, or one for the game
    RepeatedDraws(block=2, times=3),  # both explore, and then they play
)


def is_seeded(use: RandUse | None) -> bool:
    """Whether every draw came from Parlour's seed."""
    return use is not None and use.draws > 0 and bool(use.seeds) and not use.drew_before_seeding


def seed_faults(use: RandUse | None, seed: int) -> list[Fault]:
    if use is None or not use.draws:
        return []
    if not use.seeds:
        return [
            broken_law_fault(
                BrokenLaw.SEED, f"srand is never called; call srand({seed}) once, before the first rand()", "never"
            )
        ]
    return [
        broken_law_fault(BrokenLaw.SEED, detail, identity, _SRAND) for identity, detail in _seeding_mistakes(use, seed)
    ]


def _seeding_mistakes(use: RandUse, seed: int) -> Iterator[tuple[str, str]]:
    if use.seeds[0] != seed:
        yield "value", f"the seed must be {seed}, so that two runs print the same; srand was given another number"
    if use.drew_before_seeding:
        yield "late", "rand() is called before srand; is the region built first, or as a global variable?"
    if len(use.seeds) > 1:
        yield "again", "srand is called more than once, which starts the same numbers over"
