"""A gradebook's CSV, read so that it can be written again with every other byte as it was."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from parlour_core.checking.classes.sites.site import Rows
from parlour_core.errors import InputError, located
from parlour_core.files import code_page, decode, read_bytes

SUFFIXES = (".csv", ".tsv", ".txt", ".xls")
"""Blackboard calls its tab-separated text .xls."""
MOST_COLUMNS = 5000

_DELIMITERS = ",;\t"
_QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")
_EXCEL_HINT = re.compile(r"sep=.(\r\n|\r|\n)")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKED_ENCODINGS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass(frozen=True)
class Gradebook:
    rows: Rows
    """The header first. A short row is filled up with empty cells."""
    written: Sequence[Sequence[str]]
    """Each cell as the file has it, quotation marks included."""
    line_ends: Sequence[str]
    delimiter: str
    preamble: str
    """What comes before the header: a byte order mark, blank lines, or Excel's sep= line."""
    encoding: str

    def encode_with_cells_replaced(self, column: int, cells: Mapping[int, str]) -> bytes:
        """The file with some cells of one column replaced, given by their rows."""
        lines = [self.preamble]
        for at, (row, end) in enumerate(zip(self.written, self.line_ends, strict=True)):
            if at in cells:
                row = [*row, *[""] * (column + 1 - len(row))]
                is_quoted = self.delimiter in cells[at] or row[column].startswith('"')
                row[column] = f'"{cells[at]}"' if is_quoted else cells[at]
            lines.append(self.delimiter.join(row) + end)
        return "".join(lines).encode(self.encoding)


def read_gradebook(path: Path) -> Gradebook:
    with located(file=path):
        data = read_bytes(path)
        if data.startswith(_WORKBOOKS):
            raise InputError("This is a workbook; download the gradebook from the course site as CSV")
        encoding = _encoding_of(data)
        return _parse_gradebook(data.decode(encoding), encoding)


def _encoding_of(data: bytes) -> str:
    """The encoding in which the text gives back these very bytes."""
    text = decode(data).removeprefix("\ufeff")
    mark = next((mark for mark in _MARKED_ENCODINGS if data.startswith(mark)), b"")
    for encoding in [_MARKED_ENCODINGS[mark]] if mark else ["utf-8", code_page(), "utf-16-le", "utf-16-be"]:
        if mark + text.encode(encoding, "replace") == data:
            return encoding
    raise InputError("The file's encoding cannot be told; download the gradebook from the course site again")


def _parse_gradebook(text: str, encoding: str) -> Gradebook:
    at = len(text) - len(text.lstrip("\ufeff\r\n"))
    if hint := _EXCEL_HINT.match(text, at):
        at = hint.end()
    preamble = text[:at]
    header = re.split("[\r\n]", re.sub(_QUOTED, "", text[at:]), maxsplit=1)[0]
    delimiter = max(_DELIMITERS, key=header.count)
    cell = re.compile(rf'{_QUOTED}(?= *+(?:[{delimiter}\r\n]|\Z)) *+|(?!")[^{delimiter}\r\n]*+')
    written, line_ends = [], []
    row: list[str] = []
    while at < len(text) or row:
        if not (found := cell.match(text, at)):
            raise InputError("A quotation mark here is not closed", line=len(text[: at + 1].splitlines()))
        row.append(found[0])
        if end := _LINE_END.match(text, found.end()):
            written.append(row)
            line_ends.append(end[0])
            row, at = [], end.end()
        else:
            at = found.end() + 1
    if len(written) < 2 or not 2 <= len(written[0]) <= MOST_COLUMNS or len(written) * len(written[0]) > 4 * len(text):
        raise InputError("This is not a gradebook: it needs a row of titles, and then a row for each student")
    rows = [[*map(_unquoted, row), *[""] * (len(written[0]) - len(row))] for row in written]
    return Gradebook(rows, written, line_ends, delimiter, preamble, encoding)


def _unquoted(cell: str) -> str:
    return cell.rstrip(" ")[1:-1].replace('""', '"') if cell.startswith('"') else cell
