"""The region to be mapped, and its file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from parlour_core.errors import InputError, check_range, located
from parlour_core.generator import Generator
from parlour_core.text import clean_name, counted, describe, non_blank_lines

SIDE_LIMIT = 200
UNKNOWN = "U"
ALLERGENS = {"A": "animal dander", "D": "dust", "P": "pollen"}

_LETTER = re.compile(r"[^\s,;]")
_ROW = re.compile(r"[ADPadp\s,;]+")


def check_size(rows: int, columns: int) -> None:
    check_range("The number of rows", rows, 1, SIDE_LIMIT)
    check_range("The number of columns", columns, 1, SIDE_LIMIT)


@dataclass(frozen=True)
class Region:
    name: str
    grid: tuple[str, ...]
    """A string of letters for each row."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name, "The region's name"))

    @classmethod
    def drawn(cls, name: str, rows: int, columns: int, generator: Generator) -> "Region":
        def allergen() -> str:
            chance = generator.below(100)
            return "A" if chance < 21 else "D" if chance < 58 else "P"

        return cls(name, tuple("".join(allergen() for _ in range(columns)) for _ in range(rows)))

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def columns(self) -> int:
        return len(self.grid[0])


def write_region(region: Region) -> str:
    return "".join(f"{line}\n" for line in (region.name, *map(" ".join, region.grid)))


def read_region(text: str) -> Region:
    lines = non_blank_lines(text)
    if (first := next(lines, None)) is None:
        raise InputError("The file is empty; a region is its name, then a line of A, D and P for each row")
    with located(line=first.number, text=first.text):
        name = clean_name(first.text.rstrip(",; \t") or first.text, "The region's name")
    grid: list[str] = []
    for line in lines:
        with located(line=line.number, text=line.text):
            if not (row := _read_row(line.text)):
                continue
            if grid and len(row) != len(grid[0]):
                raise InputError(
                    f"Row {len(grid) + 1} has {counted(len(row), 'cell')}, but row 1 has {len(grid[0])}; "
                    "every row must be the same length"
                )
            if len(grid) == SIDE_LIMIT:
                raise InputError(f"The region has more than the limit of {SIDE_LIMIT} rows")
            grid.append(row)
    with located(line=first.number, text=first.text):
        if not grid:
            raise InputError("The region has no rows; after its name, write a line of A, D and P for each")
        if _ROW.fullmatch(name) and len(_read_row(name)) == len(grid[0]) and not name.istitle():
            raise InputError("The first line looks like a row; the region's name must come first")
    return Region(name, tuple(grid))


def resemblance(lines: Sequence[str]) -> float:
    """How much a file's first lines look like a region, from 0 to 1."""

    def resembles_row(line: str) -> bool:
        letters = _LETTER.findall(line.upper())
        return 4 * sum(letter in ALLERGENS for letter in letters) >= 3 * len(letters)

    rows = lines[1:]
    return 0.95 * sum(map(resembles_row, rows)) / len(rows) if rows else 0


def _read_row(text: str) -> str:
    letters: list[str] = []
    for found in _LETTER.finditer(text):
        if found.group().upper() not in ALLERGENS:
            cause = f"{describe(found.group())} is not an allergen; write A (animal dander), D (dust) or P (pollen)"
            raise InputError(cause, column=found.start() + 1)
        if len(letters) == SIDE_LIMIT:
            raise InputError(f"The region has more than the limit of {SIDE_LIMIT} columns")
        letters.append(found.group().upper())
    return "".join(letters)
