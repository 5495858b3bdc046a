"""What must be known of a workbook before calamine reads it.

calamine gives an empty cell both for an error such as #REF! and for a formula that was never calculated, and a stray
far value makes it ask for gigabytes, which ends the process.
"""

import io
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from parlour_core.formats.cells import column_index


@dataclass
class Survey:
    """How far a sheet reaches, and its cells without a true value. Rows count from 1, and columns from 0."""

    rows: int = 0
    columns: int = 0
    uncalculated: tuple[int, int] | None = None
    errors: dict[int, dict[int, str]] = field(default_factory=dict)

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def extend_to(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column + 1)


def survey_xlsx(archive: ZipFile) -> dict[str, Survey]:
    parts = {name.lower(): name for name in archive.namelist()}
    links = _element_attributes(archive.read(parts["xl/_rels/workbook.xml.rels"]), "Relationship")
    targets = {link["Id"]: link["Target"].lower().removeprefix("/").removeprefix("xl/") for link in links}
    book, sheets = archive.read(parts["xl/workbook.xml"]), {}
    for sheet in _element_attributes(book, "sheet"):
        if part := parts.get(f"xl/{targets.get(sheet['id'])}"):
            with archive.open(part) as stream:
                sheets[sheet["name"]] = _XlsxSheet(stream)
    # XlsxWriter stores 0 for every formula, and marks the workbook to be calculated on opening.
    is_marked = any(each.get("fullCalcOnLoad") in ("1", "true") for each in _element_attributes(book, "calcPr"))
    if is_marked and not any(sheet.has_a_result for sheet in sheets.values()):
        for each in sheets.values():
            each.survey.uncalculated = each.first_formula
    return {name: sheet.survey for name, sheet in sheets.items()}


def _element_attributes(xml: bytes, wanted: str) -> list[dict[str, str]]:
    """The attributes of each element of a name, without their prefixes."""
    found = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if name.rpartition(":")[2] == wanted:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(xml, True)
    return found


class _XlsxSheet:
    """Follows a sheet's XML. Text is listened for only in formulas and errors, since most cells are neither."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.survey = Survey()
        self.first_formula: tuple[int, int] | None = None
        self.has_a_result = False
        """Whether some formula's stored value is other than 0."""
        self._cell: dict[str, str] = {}
        self._value: str | None = None
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._on_element_start
        self._parser.ParseFile(stream)

    def _current_cell(self) -> tuple[int, int]:
        letters = (address := self._cell.get("r", "A1")).rstrip("0123456789")
        return int(address[len(letters) :]), column_index(letters)

    def _on_element_start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        if name == "c":
            self._cell, self._value = attributes, None
        elif name in ("v", "is", "f"):
            self.survey.extend_to(*self._current_cell())
            if name == "f" or self._cell.get("t") == "e":
                self._parser.EndElementHandler = self._on_element_end
            if name != "f" and self._parser.EndElementHandler:
                self._value, self._parser.CharacterDataHandler = "", self._on_text

    def _on_text(self, text: str) -> None:
        self._value = (self._value or "") + text.strip()

    def _on_element_end(self, name: str) -> None:
        if name.rpartition(":")[2] != "c":
            return
        self._parser.EndElementHandler = self._parser.CharacterDataHandler = None
        row, column = self._current_cell()
        self.first_formula = self.first_formula or (row, column)
        self.has_a_result = self.has_a_result or self._value not in (None, "", "0") or self._cell.get("t") == "str"
        if self._cell.get("t") == "e":
            self.survey.errors.setdefault(row, {})[column] = self._value or "#ERROR"
        elif self._value is None or (not self._value and self._cell.get("t") != "str"):
            self.survey.uncalculated = self.survey.uncalculated or (row, column)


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
                survey.extend_to(next_row - 1, column - 1)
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


def survey_xls(data: bytes) -> dict[str, Survey]:
    import xlrd

    # A library stores every formula as giving "". Spreadsheets, whose formulas may really do so, also write a summary.
    is_from_a_library = "SummaryInformation".encode("utf-16-le") not in data
    surveys = {}
    for sheet in xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO()).sheets():
        surveys[sheet.name] = survey = Survey(sheet.nrows, sheet.ncols)
        for row in range(sheet.nrows):
            for column, (kind, value) in enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True)):
                if kind == xlrd.XL_CELL_ERROR:
                    survey.errors.setdefault(row + 1, {})[column] = xlrd.error_text_from_code.get(value, "#ERROR")
                elif kind == xlrd.XL_CELL_TEXT and not value and is_from_a_library:
                    survey.uncalculated = survey.uncalculated or (row + 1, column)
    return surveys
