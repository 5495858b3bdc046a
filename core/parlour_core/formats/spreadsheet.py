"""A report as rows of cells: CSV, a workbook, or text to paste into one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.report import Block, Fact, Grid, Heading, Lines, Report, Row, Scorecard, Table, Value, is_figure, show
from parlour_core.text import display_width

if TYPE_CHECKING:
    from openpyxl.cell import Cell

_MONTHS = (
    "jan|january|feb|february|mar|march|apr|april|may|jun|june|jul|july|aug|august|"
    "sep|sept|september|oct|october|nov|november|dec|december"
)
_IN_A_FIGURE = rf"[\d\s.,:/%()+\-$¢£¤¥\u20a0-\u20c0]|(?<![a-z])(?:{_MONTHS}|[ap]m?|e|t)(?![a-z])"
# Text that a spreadsheet would run as a formula, or turn into a truth value, an error, a sum, a time or a date.
_RISKY = re.compile(
    rf"'*+\s*+(?:[=+\-@]|(?:true|false|#n/a|#[a-z/0]++[!?])\s*$|(?=\D*+\d)(?![apet](?![a-z]))(?:{_IN_A_FIGURE})++$)",
    re.IGNORECASE,
)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class SheetRow(NamedTuple):
    values: Row
    bold: bool = False
    tabular: bool = False
    """Lines of prose spill over the cells beside them, so only tabular rows set the columns' widths."""
    on_the_right: Sequence[bool] = ()
    grid: Grid | None = None


def guard_against_formula(value: Value) -> str:
    """A cell's text, with an apostrophe in front if a spreadsheet would not leave it as text."""
    if isinstance(value, str) and _RISKY.match(value):
        return f"'{value}"
    return "" if value is None else str(value)


def without_formula_guard(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text


def delimited_text(rows: Iterable[Row], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([guard_against_formula(value) for value in row] for row in rows)
    return text.getvalue()


def to_csv(report: Report) -> bytes:
    # Without the byte order mark Excel garbles accents.
    return delimited_text((row.values for row in sheet_rows(report)), ",").encode("utf-8-sig")


def to_xlsx(report: Report) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.properties import PageSetupProperties

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Parlour")
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0  # one page wide, and as many long as it takes
    rows = list(sheet_rows(report))
    for column, width in _column_widths(rows).items():
        sheet.column_dimensions[get_column_letter(column)].width = width + 2
    bold = Font(name="Calibri", size=11, bold=True)
    sides = [Alignment(horizontal=side, wrap_text=True) for side in ("left", "right")]

    def cell(at: int, value: Value, row: SheetRow) -> "Cell":
        made = WriteOnlyCell(sheet)
        made.value = _NOT_XML.sub("\ufffd", value) or None if isinstance(value, str) else value
        if made.data_type in ("f", "e"):
            made.data_type = "s"  # openpyxl takes =Aces= for a formula and #N/A for an error
        if isinstance(value, Decimal) and (places := str(value).partition(".")[2]):
            made.number_format = "0." + "0" * len(places)
        if row.on_the_right and row.on_the_right[at] != is_figure(value):
            made.alignment = sides[row.on_the_right[at]]
        if row.bold:
            made.font = bold
        if row.grid:
            made.fill = PatternFill("solid", fgColor=row.grid.legend[str(value)][1].removeprefix("#"))
        return made

    data = io.BytesIO()
    try:
        for row in rows:
            sheet.append([cell(at, value, row) for at, value in enumerate(row.values)])
        book.save(data)
    except OSError:
        # The sheet is spooled to a temporary file. Left open on a full disk, it prints a traceback at exit.
        with suppress(Exception):
            sheet.close()
        raise
    return data.getvalue()


def sheet_rows(report: Report) -> Iterator[SheetRow]:
    for index, section in enumerate(report.sections):
        if index:
            yield SheetRow([])
        for block in section.blocks:
            yield from _block_rows(block)


def _block_rows(block: Block) -> Iterator[SheetRow]:
    match block:
        case Heading(text):
            yield SheetRow([text], bold=True)
        case Lines(lines):
            yield from (SheetRow([line]) for line in lines)
        case Fact(label, value):
            yield SheetRow([label, value], tabular=True)
        case Table(header, rows):
            right = block.on_the_right
            yield SheetRow(header, bold=True, tabular=True, on_the_right=right)
            yield from (SheetRow(row, tabular=True, on_the_right=right) for row in rows)
        case Grid(rows):
            yield from (SheetRow(list(row), tabular=True, grid=block) for row in rows)
        case Scorecard():
            yield from _scorecard_rows(block)


def _scorecard_rows(card: Scorecard) -> Iterator[SheetRow]:
    """A cell for each ball, because a spreadsheet would read a frame such as 2/3 as a date."""
    numbers: list[Value] = ["Frame"]
    balls: list[Value] = [card.name]
    scores: list[Value] = ["score"]
    totals: list[Value] = ["total"]
    for number, frame in enumerate(card.frames, 1):
        balls += [int(mark) if mark.isdigit() else mark for mark in frame.marks]
        balls += [None] * (frame.boxes - len(frame.marks))
        for row, value in ((numbers, number), (scores, frame.score), (totals, frame.total)):
            row += [value] + [None] * (frame.boxes - 1)
    yield SheetRow(numbers, bold=True, tabular=True)
    yield SheetRow(balls, tabular=True, on_the_right=[at > 0 for at in range(len(balls))])
    yield from (SheetRow(row, tabular=True) for row in (scores, totals))


def _column_widths(rows: list[SheetRow]) -> dict[int, int]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, value in enumerate(row.values if row.tabular else (), 1):
            parts = show(value).split() if row.bold else [show(value)]  # a header may wrap
            widths[column] = min(40, max([widths.get(column, 3), *map(display_width, parts)]))
    return widths
