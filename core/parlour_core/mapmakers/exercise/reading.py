"""Finding the maps at the end of a program's output, however it draws them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import methodcaller
from typing import NamedTuple

Map = tuple[str, ...]
"""A string of letters for each row."""

_NOT_LETTER = r"[^a-zA-Z0-9]"
_ROW = re.compile(
    rf"{_NOT_LETTER}*+(?:(?:row|r)?{_NOT_LETTER}*+[0-9]++)?((?:{_NOT_LETTER}|[adpu])++)[0-9]*+{_NOT_LETTER}*+", re.I
)
_LETTERS = re.compile("[a-zA-Z]")
_COLUMN_HEADS = re.compile(rf"(?:{_NOT_LETTER}|[0-9]|col(?:umn)?s?|rows?|c)*+", re.I)
_ROW_LETTER = re.compile(r"^\s*[a-z] ?[|:)]", re.I)
_CELL_WORDS = {"dander": "A", "dust": "D", "pollen": "P", "unknown": "U"}
_CELL_WORD = re.compile("|".join(_CELL_WORDS))
_SIGNS_FOR_UNKNOWN = "?*.-_#"


class PrintedMap(NamedTuple):
    rows: Map
    first_line: int
    last_line: int


def map_cells_in_line(line: str) -> str:
    """The cells on a line, if it holds only cells, with any bars, brackets and a number beside them."""
    found = _ROW.fullmatch(line)
    return "".join(_LETTERS.findall(found[1])).upper() if found else ""


def grids_in(lines: Sequence[str], rows: int, columns: int) -> list[PrintedMap]:
    """The grids in some lines, in order. Those of the right size are given the right way round."""
    grids: list[PrintedMap] = []
    for block in _runs_of_map_rows(lines):
        for width, same in groupby(block, key=lambda pair: len(pair[1])):
            grids += _split_into_grids(list(same), width, lines, rows, columns)
    return grids


def alternative_map_readings(lines: Sequence[str]) -> Iterator[tuple[list[str], str]]:
    """Other ways to read lines that show no maps, each with what is then wrong in the layout, if anything is."""

    def redrawn(change: Callable[[str], str]) -> list[str]:
        return [new if map_cells_in_line(new := change(line)) else line for line in lines]

    yield redrawn(lambda line: _ROW_LETTER.sub("", line)), ""
    in_letters = redrawn(lambda line: _CELL_WORD.sub(lambda word: _CELL_WORDS[word[0]], line.lower()).upper())
    yield in_letters, "a cell of a map should be one letter: A, D, P or U"
    for sign in _SIGNS_FOR_UNKNOWN:
        yield redrawn(methodcaller("replace", sign, "U")), f'an unknown cell should be written "U", not "{sign}"'


def orientations(grid: Map) -> list[Map]:
    """The ways up that a program may print a map."""
    return [grid, grid[::-1], _transposed(grid), _transposed(grid)[::-1], tuple(row[::-1] for row in grid)]


def _runs_of_map_rows(lines: Sequence[str]) -> Iterator[list[tuple[int, str]]]:
    """Runs of rows that no words interrupt. Blank lines, rules and numbered heads do not."""
    block: list[tuple[int, str]] = []
    for number, line in enumerate(lines):
        if cells := map_cells_in_line(line):
            block.append((number, cells))
        elif block and not _COLUMN_HEADS.fullmatch(line):
            yield block
            block = []
    if block:
        yield block


def _split_into_grids(
    run: list[tuple[int, str]], width: int, lines: Sequence[str], rows: int, columns: int
) -> Iterator[PrintedMap]:
    """Split rows of one width into grids: one above another, or side by side."""
    shapes = [(height, wide, across) for across in (1, 2, 3) for height, wide in ((rows, columns), (columns, rows))]
    for height, wide, across in shapes:
        if width == across * wide and len(run) % height == 0:
            for top in range(0, len(run), height):
                part = run[top : top + height]
                for left in range(0, width, wide):
                    cells = tuple(row[left : left + wide] for _, row in part)
                    yield PrintedMap(cells if height == rows else _transposed(cells), part[0][0], part[-1][0])
            return
    gaps = [at for at in range(1, len(run)) if not all(map(str.strip, lines[run[at - 1][0] : run[at][0]]))]
    if gaps and len(gaps) < len(run) - 1:
        for start, end in zip([0, *gaps], [*gaps, len(run)], strict=True):
            yield from _split_into_grids(run[start:end], width, lines, rows, columns)
    else:
        yield PrintedMap(tuple(row for _, row in run), run[0][0], run[-1][0])


def _transposed(grid: Map) -> Map:
    return tuple(map("".join, zip(*grid, strict=True)))
