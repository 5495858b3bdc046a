"""A file's cells, and the corrections that the user makes to them in the preview."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from parlour_core.errors import InputError, located
from parlour_core.files import decode, read_bytes
from parlour_core.formats.tables import SEPARATORS, parse_csv_rows
from parlour_core.formats.workbooks import is_workbook, sheets_in
from parlour_core.league.importing.cells.roles import Role, role_of
from parlour_core.league.importing.cells.sources import Row, SheetPage, Spot
from parlour_core.league.importing.opening import looks_like_a_league_file
from parlour_core.text import NAME_LIMIT, non_blank_lines, tidy

LEFT_OUT = "left out"
_CORRECTION = "correction "
_ROWS_SAMPLED = 50
_FIGURE = re.compile(r"(?<!\S)((?:[abv]|bk)?[0-9][0-9.,]*½?)(?!\S)")


class Sheet(NamedTuple):
    """A file that has been read once, to be understood as often as the user changes a choice."""

    name: str
    pages: tuple[SheetPage, ...]
    hidden: tuple[str, ...] = ()


class Corrected(NamedTuple):
    """A sheet's pages with the user's corrections."""

    pages: tuple[SheetPage, ...]
    """They still hold the rows that are left out, for the preview to show."""
    changes: Mapping[Spot, str]
    """The key of each correction. That of a whole row leaves it out."""

    def page(self, name: str) -> SheetPage:
        return next(page for page in self.pages if page.name == name)

    def text_at(self, spot: Spot) -> str:
        return next((row.cell(spot.column or 0) for row in self.page(spot.page).rows if row.number == spot.row), "")

    @property
    def kept(self) -> list[SheetPage]:
        gone = {spot[:2] for spot in self.changes if spot.column is None}
        if not gone:
            return list(self.pages)
        return [
            SheetPage(name, tuple(row for row in rows if (name, row.number) not in gone)) for name, rows in self.pages
        ]


def read_sheet(path: Path) -> Sheet:
    with located(file=path):
        return sheet_from(read_bytes(path), path.stem)


def sheet_from(data: bytes, name: str) -> Sheet:
    if data.startswith(b"%PDF-"):
        raise InputError(
            "This is a PDF, which holds a picture of a table and not its cells. Export the scores as Excel or CSV "
            "from the program that made it, or copy the table from the PDF and paste it into Parlour"
        )
    if looks_like_a_league_file(data):
        raise InputError("This is a league file, not a score sheet; open it with File ▸ Open")
    hidden: list[str] = []
    if is_workbook(data):
        pages = [page_of(title, rows) for title, rows in sheets_in(data, hidden.append)]
    else:
        text = decode(data)
        merits = {separator: _rate_separator(text, separator) for separator in SEPARATORS}
        best = max(merits, key=merits.__getitem__)
        pages = [page_of("", (merits[best][0] < 2 and _split_at_spaces(text)) or parse_csv_rows(text, best))]
    if not any(page.rows for page in pages):
        raise InputError("The sheet is empty; it needs a header row with Week, Team, Bowler, Game 1 and so on")
    return Sheet(printable_name(name), tuple(page for page in pages if page.rows), tuple(hidden))


def printable_name(name: str) -> str:
    return "".join(filter(str.isprintable, name[:NAME_LIMIT])).strip()


def page_of(name: str, rows: Iterable[tuple[int, list[str]]]) -> SheetPage:
    tidied: dict[str, str] = {}  # a season has the same few texts over and over
    made = []
    for number, cells in rows:
        for cell in cells:
            if cell not in tidied:
                tidied[cell] = tidy(cell)
        if any(own := tuple(map(tidied.__getitem__, cells))):
            made.append(Row(number, own))
    return SheetPage(name, tuple(made))


def _rate_separator(text: str, separator: str) -> tuple[int, int]:
    """The most known titles that a separator gives in one row, and then how many rows it splits alike."""
    with suppress(InputError):
        top = [cells for _, cells in islice(parse_csv_rows(text, separator), _ROWS_SAMPLED) if len(cells) > 1]
        titles = max((len({role_of(tidy(x)) for x in cells} - {Role.UNUSED}) for cells in top), default=0)
        return titles, max(Counter(map(len, top)).values(), default=0)
    return 0, 0


def _split_at_spaces(text: str) -> list[tuple[int, list[str]]]:
    """A table of bowlers as it is copied from a PDF, where only its numbers tell the cells apart. Else nothing."""
    rows, has_header = [], False
    for number, line in non_blank_lines(text):
        words = line[:1000].split()
        cells = [part.strip() for part in _FIGURE.split(line[:1000]) if part.strip()]
        titles = sum(role_of(word) is not Role.UNUSED for word in words)
        if titles >= max(3, len(words) / 2) and len(cells) < len(words):
            cells = []
            for word in words:
                is_second_half = cells and role_of(f"{cells[-1]} {word}") is not Role.UNUSED
                cells.append(f"{cells.pop()} {word}" if is_second_half else word)
            has_header = has_header or Role.BOWLER in map(role_of, cells)
        rows.append((number, cells if len(cells) > 2 else [line]))
    return rows if has_header else []


def correction_key(sheet: Sheet, spot: Spot) -> str:
    """The key of the answer that holds a cell's new text, or LEFT_OUT for a row.

    It goes by the row's contents, so that next week's copy of the sheet is corrected too, until the file is mended.
    """
    page = next(page for page in sheet.pages if page.name == spot.page)
    key = next(key for key, row in _rows_with_keys(page) if row.number == spot.row)
    return f"{key}|{'' if spot.column is None else spot.column}"


def _rows_with_keys(page: SheetPage) -> Iterator[tuple[str, Row]]:
    seen: Counter[int] = Counter()
    for row in page.rows:
        seen[digest := zlib.crc32("\t".join(row.cells).rstrip().encode(errors="replace"))] += 1
        yield f"{_CORRECTION}{page.name}|{digest:08x}|{seen[digest]}", row


def with_corrections(sheet: Sheet, answers: Mapping[str, str]) -> Corrected:
    by_row: dict[str, list[tuple[str, int | None]]] = {}
    for key in answers:
        if found := re.fullmatch(rf"({_CORRECTION}.*)\|([0-9]{{0,4}})", key):
            by_row.setdefault(found[1], []).append((key, int(found[2]) if found[2] else None))
    if not by_row:
        return Corrected(sheet.pages, {})
    pages, changes = [], {}
    for page in sheet.pages:
        rows = []
        for row_key, row in _rows_with_keys(page):
            for key, at in by_row.get(row_key, ()):
                if at is None and answers[key] == LEFT_OUT:
                    changes[Spot(page.name, row.number)] = key
                elif at is not None and tidy(answers[key]) != row.cell(at):
                    changes[Spot(page.name, row.number, at)] = key
                    row = Row(row.number, (*map(row.cell, range(at)), tidy(answers[key]), *row.cells[at + 1 :]))
            rows.append(row)
        pages.append(SheetPage(page.name, tuple(rows)))
    return Corrected(tuple(pages), changes)
