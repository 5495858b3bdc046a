"""Rows of text read from CSV."""

import csv
import io

from parlour_core.errors import InputError
from parlour_core.formats.cells import Rows, row_within_column_limit
from parlour_core.formats.spreadsheet import without_formula_guard

SEPARATORS = ",;\t|"


def parse_csv_rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    has_guards = "'" in text
    try:
        for number, cells in enumerate(reader, 1):
            yield (
                number,
                row_within_column_limit(
                    number, [without_formula_guard(cell) for cell in cells] if has_guards else cells
                ),
            )
    except csv.Error as error:
        raise InputError("A cell is far too long; is a quotation mark left open?", line=reader.line_num) from error
