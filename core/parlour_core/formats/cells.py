"""Rows and cells, as a spreadsheet numbers and names them."""

from collections.abc import Iterator

from parlour_core.errors import InputError

COLUMN_LIMIT = 1024

Rows = Iterator[tuple[int, list[str]]]
"""Each row's number, as a spreadsheet shows it, and its cells."""


def column_letters(index: int) -> str:
    """A column's letters: A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    before = column_index(letters[:-1]) + 1 if len(letters) > 1 else 0
    return 26 * before + ord(letters[-1]) - ord("A")


def cell_name(row: int, column: int) -> str:
    """A cell's name, such as B3. Rows count from 1, and columns from 0."""
    return f"{column_letters(column)}{row}"


def row_within_column_limit(row: int, cells: list[str]) -> list[str]:
    """A row without the empty cells past the limit. One that has a value there is refused."""
    if len(cells) <= COLUMN_LIMIT:
        return cells
    for at in (at for at in range(COLUMN_LIMIT, len(cells)) if cells[at].strip()):
        raise InputError(f"Cell {cell_name(row, at)} is past the limit of {COLUMN_LIMIT:,} columns", line=row)
    return cells[:COLUMN_LIMIT]
