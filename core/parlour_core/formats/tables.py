"""Rows of text read from CSV or a workbook."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from parlour_core.errors import InputError
from parlour_core.files import MIB, decode
from parlour_core.formats.spreadsheet import unguard

UNPACKED_LIMIT = 128 * MIB
COLUMN_LIMIT = 256
SEPARATORS = ",;\t|"

Rows = Iterator[tuple[int, list[str]]]
"""Each row's number, as a spreadsheet shows it, and its cells."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def tables_in(data: bytes) -> Iterator[tuple[str, Rows]]:
    """The tables that a file may hold: each sheet of a workbook by name, or the text split by each separator."""
    if is_workbook(data):
        yield from _sheets(data)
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


def _sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook

    # It warns of styles and extensions that it cannot keep, which matter only when saving.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

    def rows(name: str) -> Rows:
        sheet = book[name]
        sheet.reset_dimensions()  # some programs record a size that leaves rows out
        with _workbook_errors():
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                yield number, [_text(value) for value in values[:COLUMN_LIMIT]]

    with _workbook_errors():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
                raise InputError(f"The workbook unpacks to more than the limit of {UNPACKED_LIMIT // MIB} MiB")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    yield from ((sheet.title, rows(sheet.title)) for sheet in book.worksheets)


@contextmanager
def _workbook_errors() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError("This is not an XLSX workbook, or it is damaged; save it again as XLSX or CSV") from error


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and abs(value) >= 1e15:
        return f"{value:e}"  # rolls typed as one number have lost their last digits
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
