"""What must be known of a workbook before calamine reads it.

calamine gives an empty cell both for an error such as #REF! and for a formula that was never calculated, and a stray
far value makes it ask for gigabytes, which ends the process.
"""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from parlour_core.files import MIB
from parlour_core.formats.cells import column_index


@dataclass
class Survey:
    """Of one sheet. Rows count from 1, and columns from 0."""

    rows: int = 0
    columns: int = 0
    uncalculated: tuple[int, int] | None = None
    errors: dict[int, dict[int, str]] = field(default_factory=dict)
    other_cells: int = 0
    """Of the other sheets that it stands for."""

    @property
    def cells(self) -> int:
        return self.rows * self.columns + self.other_cells

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column + 1)


_FILLED_CELL = re.compile(rb"<(?:\w+:)?c( [^<>]*)(?<!/)>((?:[^<]++|<(?!/?(?:\w+:)?c[ >]))*+)")
_ADDRESS = re.compile(rb""" r=["']([A-Z]{1,3})([0-9]{1,9})""")
_FILLED_ADDRESS = re.compile(_ADDRESS.pattern + rb"[^<>]*+(?<!/)>")
_FORMULA_OR_ERROR = re.compile(rb"""<f[ />]|:f[ />]| t=["']e["']""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")
_VALUE = re.compile(rb"<(?:\w+:)?[vt](?: [^<>]*)?(?<!/)>([^<]+)")
_EMPTY_VALUE = re.compile(rb"<(?:\w+:)?v[ />]")
_KIND = re.compile(rb""" t=["'](\w+)""")


def survey_xlsx(archive: ZipFile) -> dict[str, Survey]:
    parts = {name.lower(): name for name in archive.namelist()}
    links = _elements(archive.read(parts["xl/_rels/workbook.xml.rels"]), "Relationship")
    targets = {link["Id"]: link["Target"].lower().removeprefix("/").removeprefix("xl/") for link in links}
    surveys = {}
    for sheet in _elements(archive.read(parts["xl/workbook.xml"]), "sheet"):
        if part := parts.get(f"xl/{targets.get(sheet['id'])}"):
            with archive.open(part) as stream:
                surveys[sheet["name"]] = _survey_sheet(stream)
    return surveys


def _elements(xml: bytes, wanted: str) -> list[dict[str, str]]:
    """The attributes of each element of a name, without their prefixes."""
    found = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if name.rpartition(":")[2] == wanted:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
    return found


def _survey_sheet(stream: IO[bytes]) -> Survey:
    # An XML parser would call back for each of a million styled empty rows; a pattern passes over them.
    survey = Survey()
    for chunk in _whole_cells(stream):
        addresses = _FILLED_ADDRESS.findall(chunk)
        for letters in {letters for letters, _ in addresses}:
            survey.reach(0, column_index(letters.decode()))
        survey.reach(max((int(row) for _, row in addresses), default=0), 0)
        if _FORMULA_OR_ERROR.search(chunk):
            for attributes, content in _FILLED_CELL.findall(chunk):
                if _FORMULA_OR_ERROR.search(attributes + content):
                    _survey_cell(survey, attributes, content)
    return survey


def _survey_cell(survey: Survey, attributes: bytes, content: bytes) -> None:
    address = _ADDRESS.search(attributes)
    letters, row = (address[1], int(address[2])) if address else (b"A", 1)
    kind = found[1] if (found := _KIND.search(attributes)) else b""
    if kind == b"e" and (value := _VALUE.search(content)):
        survey.errors.setdefault(row, {})[column_index(letters.decode())] = value[1].decode()
    elif not survey.uncalculated and _FORMULA.search(content) and not _VALUE.search(content):
        gives_empty_text = kind == b"str" and _EMPTY_VALUE.search(content)
        if not gives_empty_text:
            survey.uncalculated = row, column_index(letters.decode())


def _whole_cells(stream: IO[bytes]) -> Iterator[bytes]:
    """Pieces that end between cells, small enough for the window's thread to get its turn."""
    pending: list[bytes] = []
    while chunk := stream.read(MIB // 4):
        whole, end, rest = chunk.rpartition(b"</c>") if b"</c>" in chunk else chunk.rpartition(b"<row ")
        if end:
            yield b"".join([*pending, whole, end])
            pending.clear()
        pending.append(rest)
    yield b"".join(pending)


def survey_ods(archive: ZipFile) -> dict[str, Survey]:
    surveys: dict[str, Survey] = {}
    survey, row, next_row, column = Survey(), 0, 1, 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal survey, row, next_row, column
        if name in ("table:table-cell", "table:covered-table-cell"):
            first, column = column, column + int(attributes.get("table:number-columns-repeated", 1))
            if attributes.get("calcext:value-type") == "error":
                survey.errors.setdefault(row, {})[first] = "#ERROR"
            if "office:value-type" in attributes:
                survey.reach(next_row - 1, column - 1)
            elif "table:formula" in attributes:
                unsure.append((survey, row, first))
        elif name == "text:p" and unsure and unsure[-1] == (survey, row, column - 1):
            unsure.pop()  # LibreOffice stores a formula that gives "" as an empty paragraph, with no type
        elif name == "table:table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif name == "table:table":
            survey, next_row = surveys.setdefault(attributes.get("table:name", ""), Survey()), 1

    unsure: list[tuple[Survey, int, int]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open("content.xml") as stream:
        parser.ParseFile(stream)
    for each, *place in reversed(unsure):
        each.uncalculated = place[0], place[1]
    return surveys


_XLS_SIZE = re.compile(rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00).\x00(.[\x00\x01])\x00\x00", re.DOTALL)
_XLS_BLANK_FORMULA = re.compile(rb"\x06\x00..(...\x00)..\x03\x00{5}\xff\xff", re.DOTALL)
_XLS_SUMMARY = "SummaryInformation".encode("utf-16-le")


def survey_xls(data: bytes) -> dict[str, Survey]:
    """The sheets' names are not at hand, so one nameless survey stands for them all."""
    sizes = [struct.unpack("<IH", rows + columns) for rows, columns in _XLS_SIZE.findall(data)]
    survey = Survey(*max(sizes, key=lambda size: size[0] * size[1], default=(0, 0)))
    # A library stores every formula as giving "". Spreadsheets, whose formulas may really do so, also write a summary.
    if _XLS_SUMMARY not in data and (blank := _XLS_BLANK_FORMULA.search(data)):
        row, column = struct.unpack("<HH", blank[1])
        survey.uncalculated = row + 1, column
    survey.other_cells = sum(rows * columns for rows, columns in sizes) - survey.cells
    return {"": survey}
