"""Everything that fixes a race."""

from dataclasses import dataclass, replace
from enum import StrEnum

from parlour_core.errors import InputError, check_range
from parlour_core.generator import LARGEST_SEED, Generator, Library
from parlour_core.mapmakers.region import Region, check_size
from parlour_core.text import clean_name

ROUND_LIMIT = 100_000


class RaceRules(StrEnum):
    REDRAW = "redraw"
    RACE = "race"


@dataclass(frozen=True)
class Settings:
    first: str = "Reimund Ochieng"
    second: str = "Pamelia Angelina"
    region_name: str = "The Hip Hop Garden"
    rows: int = 10
    columns: int = 4
    seed: int = 278
    max_rounds: int = 388
    rules: RaceRules = RaceRules.REDRAW
    generator: Library = Library.LINUX
    grid: tuple[str, ...] | None = None
    """The cells of a region from a file, which take the place of those drawn."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "first", clean_name(self.first, "The first mapmaker's name"))
        object.__setattr__(self, "second", clean_name(self.second, "The second mapmaker's name"))
        object.__setattr__(self, "region_name", clean_name(self.region_name, "The region's name"))
        check_size(self.rows, self.columns)
        check_range("The seed", self.seed, 0, LARGEST_SEED)
        check_range("The round limit", self.max_rounds, 1, ROUND_LIMIT)
        if self.grid and (len(self.grid), len(self.grid[0])) != (self.rows, self.columns):
            raise InputError("A region file sets its own size")

    @property
    def names(self) -> tuple[str, str]:
        return self.first, self.second

    def region(self, generator: Generator | None = None) -> Region:
        # The draws are made even for a region from a file, so that a saved region gives the same race.
        drawn = Region.drawn(
            self.region_name, self.rows, self.columns, generator or Generator(self.seed, self.generator)
        )
        return Region(drawn.name, self.grid or drawn.grid)

    def with_region(self, region: Region) -> "Settings":
        return replace(self, region_name=region.name, rows=region.rows, columns=region.columns, grid=region.grid)
