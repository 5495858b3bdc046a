"""Rows and cells, as a spreadsheet numbers and names them."""

from collections.abc import Iterator

COLUMN_LIMIT = 1024
"""Cells further right are not read."""

Rows = Iterator[tuple[int, list[str]]]
"""Each row's number, as a spreadsheet shows it, and its cells."""


def column_letters(index: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    before = column_index(letters[:-1]) + 1 if len(letters) > 1 else 0
    return 26 * before + ord(letters[-1]) - ord("A")


def cell_name(row: int, column: int) -> str:
    """Rows count from 1, and columns from 0."""
    return f"{column_letters(column)}{row}"
