"""A file's tables as they stand, and the roles of their columns."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from parlour_core.league.sheets.columns import GAMES, Role

USERS_CLAIM = -1

SheetNight = tuple[int | None, str]
"""A week and a date, as a title gives them."""


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class SheetPage(NamedTuple):
    """A sheet of a workbook, or a CSV file, which has no name. Empty rows are left out."""

    name: str
    rows: list[Row]


class SheetColumn(NamedTuple):
    at: int
    title: str
    """Without its week, so that one role holds for `Wk 1 G1` and `Wk 2 G1`."""
    role: Role
    week: int | None = None
    date: str = ""
    """With the weeks across, either of these says which night the column is for."""
    claim: int = 0
    block: int = 0
    """Where the columns come again further right, as on a recap: which time, from 1. Those before are shared."""

    @property
    def is_chosen(self) -> bool:
        """Whether the user gave it its role."""
        return self.claim == USERS_CLAIM

    @property
    def night(self) -> SheetNight:
        return self.week, self.date


EVERY_NIGHT = None, ""


@dataclass
class Layout:
    page: SheetPage
    header: int
    """An index of the page's rows."""
    columns: list[SheetColumn]
    clashes: list[SheetColumn] = field(default_factory=list)
    """Columns that lost their role to an earlier one with as good a claim."""

    @property
    def roles(self) -> set[Role]:
        return {column.role for column in self.columns} - {Role.UNUSED}

    @property
    def is_across(self) -> bool:
        return any(column.night != EVERY_NIGHT for column in self.columns)

    @property
    def blocks(self) -> list["Layout"]:
        """One for each of the tables that stand side by side."""
        numbers = sorted({column.block for column in self.columns} - {0}) or [0]
        return [replace(self, columns=[x for x in self.columns if x.block in (0, number)]) for number in numbers]

    def is_header(self, row: Row) -> bool:
        """Whether a row is the header, or repeats it."""
        pairs = zip(row.cells, self.page.rows[self.header].cells, strict=False)
        return all(cell.casefold() == title.casefold() for cell, title in pairs)

    @property
    def has_bowlers(self) -> bool:
        return not self.roles.isdisjoint((Role.BOWLER, Role.FIRST_NAME, Role.LAST_NAME))

    @property
    def has_games(self) -> bool:
        return not self.roles.isdisjoint((*GAMES, Role.SCORE))

    @property
    def has_scores(self) -> bool:
        return self.has_bowlers and self.has_games

    @property
    def merit(self) -> tuple[bool, int, int]:
        """Without a title that is known, the header is taken to be the first of the fullest rows."""
        known = len(self.roles)
        return self.has_scores, known if known > 1 else 0, sum(map(bool, self.page.rows[self.header].cells))
