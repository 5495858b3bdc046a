"""A night's cells by their roles, and where they stand in the file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from parlour_core.errors import InputError
from parlour_core.formats.cells import cell_name
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import SheetError, Spot
from parlour_core.league.sheets.reading.pages import Row
from parlour_core.league.sheets.reading.values import NO_FIGURE
from parlour_core.text import quoted

T = TypeVar("T")

_SCORES = frozenset((*GAMES, Role.SCORE))


@dataclass(slots=True)
class Source:
    page: str
    row: Row
    columns: dict[Role, int]
    values: dict[Role, str]
    """Those that are not empty."""
    games: dict[Role, "Source"] = field(default_factory=dict)
    """In a sheet with a row for each game, those rows."""
    is_across: bool = False
    """One of several weeks of its row."""
    origins: dict[Role, tuple[Row, int]] = field(default_factory=dict)
    """The cells of values that come from elsewhere, such as a heading or a row of totals."""

    def __getitem__(self, role: Role) -> str:
        return self.values.get(role, "")

    def __str__(self) -> str:
        return self._row_words(self.row)

    @property
    def has_scores(self) -> bool:
        return not _SCORES.isdisjoint(self.values)

    def take(self, role: Role, row: Row, at: int) -> None:
        self.values[role], self.origins[role] = row.cell(at), (row, at)

    def read(self, role: Role, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.values.get(role, ""))
        except InputError as error:
            raise self.error(error.cause, role) from None

    def optional(self, role: Role, reader: Callable[[str], T]) -> T | None:
        text = self.values.get(role)
        return self.read(role, reader) if text and (text.isdigit() or not NO_FIGURE.fullmatch(text)) else None

    def spot(self, role: Role) -> Spot:
        row, at = self._cell(role)
        return Spot(self.page, row.number, at)

    def error(self, cause: str, role: Role) -> SheetError:
        if role in self.games:
            return self.games[role].error(cause, Role.SCORE)
        row, at = self._cell(role)
        cell = "" if at is None else f" (cell {cell_name(row.number, at)})"
        column = None if at is None else sum(len(each) + 1 for each in row.cells[:at]) + 1
        words = f"In {self._row_words(row)}, {role}{cell}: {cause}"
        error = SheetError(words, line=row.number, column=column, text=",".join(row.cells))
        error.spot = self.spot(role)
        return error

    def _cell(self, role: Role) -> tuple[Row, int | None]:
        return self.origins.get(role, (self.row, self.columns.get(role)))

    def _row_words(self, row: Row) -> str:
        return f"row {row.number}" + (f" of {quoted(self.page)}" if self.page else "")
