"""Cells, and where they stand in the file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from parlour_core.errors import InputError
from parlour_core.formats.cells import cell_name
from parlour_core.league.importing.cells.roles import SCORES, Role
from parlour_core.text import quoted

T = TypeVar("T")
NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class SheetPage(NamedTuple):
    """A sheet of a workbook, or a CSV file, which has no name. Empty rows are left out."""

    name: str
    rows: tuple[Row, ...]


class Spot(NamedTuple):
    """A cell, or a whole row. Rows count from 1, and columns from 0."""

    page: str
    row: int
    column: int | None = None


class SheetError(InputError):
    spot: Spot | None = None


def error_at(page: str, row: Row, at: int | None, what: str, cause: str) -> SheetError:
    """An error that names its row, what the cell should hold, and the cell."""
    cell = "" if at is None else f" (cell {cell_name(row.number, at)})"
    column = None if at is None else sum(len(each) + 1 for each in row.cells[:at]) + 1
    words = f"In {row_words(page, row)}, {what}{cell}: {cause}"
    error = SheetError(words, line=row.number or None, column=column, text=",".join(row.cells))
    error.spot = Spot(page, row.number, at)
    return error


def row_words(page: str, row: Row) -> str:
    return f"row {row.number}" + (f" of {quoted(page)}" if page else "")


class Strip(NamedTuple):
    """The columns that hold one bowler's night: all of a table's, or one week's where the weeks run across."""

    page: str
    roles: Mapping[Role, int]
    spare: Mapping[str, int] = NOTHING
    """The columns without a role, by their titles."""
    is_across: bool = False


class Borrowed(NamedTuple):
    """What other rows add to a bowler's night."""

    cells: Mapping[Role, tuple[Row, int]] = NOTHING
    """Where the values stand that come from a heading."""
    games: Mapping[Role, "Source"] = NOTHING
    """In a sheet with a row for each game, those rows."""
    totals: tuple["Source", ...] = ()
    """The rows of totals below the team that this bowler is the last of."""


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """The text of a bowler's night, by role, whatever the layout."""

    strip: Strip
    row: Row
    values: Mapping[Role, str]
    """Those that are not empty."""
    borrowed: Borrowed = Borrowed()  # noqa: RUF009

    def __getitem__(self, role: Role) -> str:
        return self.values.get(role, "")

    def __str__(self) -> str:
        return row_words(self.strip.page, self.row)

    @property
    def has_scores(self) -> bool:
        return not SCORES.isdisjoint(self.values)

    def has_column(self, role: Role) -> bool:
        return role in self.strip.roles

    def with_values(self, values: Mapping[Role, str]) -> "Source":
        """The source with other values. An empty text takes a value away."""
        merged = {role: text for role, text in {**self.values, **values}.items() if text}
        return Source(self.strip, self.row, merged, self.borrowed)

    def with_cell(self, role: Role, text: str, row: Row, at: int) -> "Source":
        """The source with a value that stands in another cell."""
        borrowed = self.borrowed._replace(cells={**self.borrowed.cells, role: (row, at)})
        return replace(self.with_values({role: text}), borrowed=borrowed)

    def read(self, role: Role, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.values.get(role, ""))
        except InputError as error:
            raise self.error(error.cause, role) from None

    def spot(self, role: Role) -> Spot:
        row, at = self._cell_position(role)
        return Spot(self.strip.page, row.number, at)

    def error(self, cause: str, role: Role) -> SheetError:
        return error_at(self.strip.page, *self._cell_position(role), role, cause)

    def _cell_position(self, role: Role) -> tuple[Row, int | None]:
        if game := self.borrowed.games.get(role):
            return game._cell_position(Role.SCORE)
        return self.borrowed.cells.get(role, (self.row, self.strip.roles.get(role)))
