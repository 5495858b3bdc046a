"""Rows of text read from CSV or a workbook."""

import csv
import io
from collections.abc import Iterator

from parlour_core.errors import InputError
from parlour_core.files import decode
from parlour_core.formats.cells import COLUMN_LIMIT, Rows, cell_name
from parlour_core.formats.spreadsheet import unguard
from parlour_core.formats.workbooks import is_workbook, sheets_in

__all__ = ["Rows", "cell_name", "is_workbook", "split_rows", "tables_in"]

SEPARATORS = ",;\t|"


def tables_in(data: bytes) -> Iterator[tuple[str, Rows]]:
    """The tables that a file may hold: each sheet of a workbook by name, or the text split by each separator."""
    if is_workbook(data):
        yield from sheets_in(data)
    else:
        text = decode(data)
        yield from (("", split_rows(text, separator)) for separator in SEPARATORS)


def split_rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [unguard(cell) for cell in cells[:COLUMN_LIMIT]]
    except csv.Error as error:
        raise InputError("A cell is far too long; is a quotation mark left open?", line=reader.line_num) from error
