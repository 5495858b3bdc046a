"""A file's tables as they stand, and which row of each is its header."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.formats.cells import column_letters
from parlour_core.formats.tables import is_workbook, tables_in
from parlour_core.league.sheets.columns import GAMES, Role, claim_of, role_of, split_week, title_key
from parlour_core.league.sheets.dates import is_date
from parlour_core.league.sheets.reading.values import ABSENCE, NO_FIGURE, suits
from parlour_core.text import tidy

_ROWS_ABOVE_HEADER = 50
_ROWS_SAMPLED = 40
_ROWS_OF_TITLES = 4
_OF_THE_BOWLER = {Role.BOWLER, Role.FIRST_NAME, Role.LAST_NAME, Role.BOWLER_ID, Role.SEX, Role.ENTERING, Role.TEAM}
_USERS_CLAIM = -1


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
        return self.claim == _USERS_CLAIM

    @property
    def night(self) -> tuple[int | None, str]:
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


def read_pages(data: bytes) -> list[SheetPage]:
    if is_workbook(data):
        tables = tables_in(data)
    else:
        tables = islice(tables_in(data), (best := _best_separator(data)), best + 1)
    pages = [SheetPage(name, [row for each in rows if any((row := _row(*each)).cells)]) for name, rows in tables]
    if not any(page.rows for page in pages):
        raise InputError("The sheet is empty; it needs a header row with Week, Team, Bowler, Game 1 and so on")
    return [page for page in pages if page.rows]


def layout_of(page: SheetPage, chosen: Mapping[str, Role]) -> Layout:
    """`chosen` has the roles that the user gave, by the key of a title."""
    best = None
    for header in range(min(len(page.rows), _ROWS_ABOVE_HEADER)):
        layout = _settled(page, header, _titled(page, header, chosen))
        if layout.has_scores:
            return _with_remarks(layout)
        if best is None or (layout.merit > best.merit and not best.merit[1] >= layout.merit[1] > 0):
            best = layout
    assert best
    return best


def _row(number: int, cells: list[str]) -> Row:
    return Row(number, [cell if cell.isdigit() else tidy(cell) for cell in cells])


def _best_separator(data: bytes) -> int:
    merits = []
    for _, rows in tables_in(data):
        try:
            top = list(islice((_row(*row) for row in rows if any(row[1])), _ROWS_ABOVE_HEADER))
        except InputError:
            top = []
        merits.append(layout_of(SheetPage("", top), {}).merit if top else (False, 0, 0))
    return merits.index(max(merits))


def _titled(page: SheetPage, header: int, chosen: Mapping[str, Role]) -> list[SheetColumn]:
    """Each column with the role that its title claims."""
    own, above = page.rows[header], page.rows[max(0, header - _ROWS_OF_TITLES) : header]
    width = max(len(row.cells) for row in page.rows[header : header + _ROWS_SAMPLED])
    nights, columns = _nights_above(above, width), []
    seen: Counter[tuple[object, int, str]] = Counter()
    under_games, starts = False, _block_starts(own)
    for at in range(width):
        over = above[-1].cell(at) if above else ""
        under_games = title_key(over) in ("game", "games", "score", "scores") if over else under_games
        week, title = split_week(own.cell(at))
        if not title:
            # A title that is merged with the cell below it stands in the upper row.
            week, title = (
                None,
                own.cell(at) or next((x.cell(at) for x in above[-2:] if role_of(x.cell(at)) != Role.UNUSED), ""),
            )
        night = (week, "") if week else nights[at] if own.cell(at) else EVERY_NIGHT
        if re.fullmatch(r"\d\d?", title) and (under_games or night != EVERY_NIGHT):
            title = f"Game {title}"
        role, claim = role_of(title), claim_of(title)
        if role in _OF_THE_BOWLER and not week:
            night = EVERY_NIGHT
        block = bisect_right(starts, at)
        seen[night, block, title_key(title)] += 1
        if not title or seen[night, block, title_key(title)] > 1:
            title = f"{title} in column {column_letters(at)}" if title else f"Column {column_letters(at)}"
        if title_key(title) in chosen:
            role, claim = chosen[title_key(title)], _USERS_CLAIM
        columns.append(SheetColumn(at, title, role, *night, claim, block))
    return _without_season_totals(columns)


def _block_starts(header: Row) -> list[int]:
    """Where each table starts, if the bowler and the games come more than once."""
    keys, roles = [title_key(cell) for cell in header.cells], Counter(map(role_of, header.cells))
    counts = Counter(keys)
    first = next((key for key in keys if key and counts[key] > 1), None)
    starts = [at for at, key in enumerate(keys) if key == first]
    return starts if len(starts) == roles[Role.BOWLER] == roles[GAMES[0]] else []


def _with_remarks(layout: Layout) -> Layout:
    """An unused column is read after all, whatever its title, if it says that somebody was absent."""
    body = layout.page.rows[layout.header + 1 :]
    taken = {(x.night, x.block) for x in layout.columns if x.role is Role.REMARKS}
    nights = {column.night for column in layout.columns if column.role in (*GAMES, Role.SCORE)}
    spare = [x for x in layout.columns if x.role is Role.UNUSED and not x.is_chosen and x.night in nights]
    places = {column.at for column in spare}
    cells = ((at, cell) for row in body for at, cell in enumerate(row.cells) if at in places) if places else ()
    counts = Counter(at for at, cell in cells if ABSENCE.search(cell))
    for column in sorted(spare, key=lambda each: -counts[each.at]):
        if counts[column.at] and (column.night, column.block) not in taken:
            taken.add((column.night, column.block))
            layout.columns[column.at] = column._replace(role=Role.REMARKS)
    return layout


def _nights_above(above: list[Row], width: int) -> list[tuple[int | None, str]]:
    """The week and the date that stand over each column. One week alone is the heading of the whole page."""
    weeks: list[int | None] = [None] * width
    dates = [""] * width
    for row in above:
        has_weeks = sum(split_week(cell)[0] is not None for cell in row.cells) > 1
        has_dates = sum(map(is_date, row.cells)) > 1
        week, date = None, ""
        for at in range(width if has_weeks or has_dates else 0):
            if row.cell(at):
                week, rest = split_week(row.cell(at))
                date = rest if is_date(rest) else ""
            weeks[at], dates[at] = weeks[at] or week, dates[at] or date
    return list(zip(weeks, dates, strict=True))


def _without_season_totals(columns: list[SheetColumn]) -> list[SheetColumn]:
    """What follows the last week stands under its title too. It belongs to that week only if others have the like."""
    nights = list(dict.fromkeys(column.night for column in columns if column.night != EVERY_NIGHT))
    if len(nights) < 2:
        return columns
    usual = {column.title for column in columns if column.night in nights[:-1]}
    weekly = {column.role for column in columns if column.night in nights[:-1]}

    def is_total(column: SheetColumn) -> bool:
        if column.is_chosen or column.role in GAMES:
            return False
        if column.night == nights[-1]:
            return column.title not in usual
        is_after = column.at > max(each.at for each in columns if each.night == nights[0])
        figures = {Role.SERIES, Role.HANDICAP_SERIES, Role.POINTS, Role.TEAM_POINTS, Role.HANDICAP, Role.PAID}
        return column.night == EVERY_NIGHT and (
            column.role in figures or (column.role is Role.AVERAGE and (is_after or column.role in weekly))
        )

    return [column._replace(role=Role.UNUSED) if is_total(column) else column for column in columns]


def _settled(page: SheetPage, header: int, columns: list[SheetColumn]) -> Layout:
    """Each role goes to one column a night, and only where the other columns and its own cells bear it out."""
    claimed = {column.role for column in columns}
    body = page.rows[header + 1 : header + 1 + _ROWS_SAMPLED]
    holders: dict[tuple[object, int, Role], SheetColumn] = {}
    layout = Layout(page, header, [])
    for column in sorted(columns, key=lambda each: each.claim):
        if not column.is_chosen and column.role is not Role.UNUSED:
            cells = [cell for row in body if not NO_FIGURE.fullmatch(cell := row.cell(column.at))]
            column = column._replace(role=_borne_out(column, claimed, cells))
        if column.role is not Role.UNUSED:
            holder = holders.setdefault((column.night, column.block, column.role), column)
            if holder is not column and holder.claim == column.claim:
                layout.clashes.append(column)
            if holder is not column:
                column = column._replace(role=Role.UNUSED)
        layout.columns.append(column)
    layout.columns.sort()
    return layout


def _borne_out(column: SheetColumn, claimed: set[Role], cells: list[str]) -> Role:
    role, has_game_columns = column.role, not claimed.isdisjoint(GAMES)
    if role is Role.BOWLER and title_key(column.title) == "name" and Role.LAST_NAME in claimed:
        return Role.UNUSED if Role.FIRST_NAME in claimed else Role.FIRST_NAME
    if role is Role.WEEK and cells and is_date(cells[0]):
        return Role.DATE if Role.DATE not in claimed else Role.UNUSED
    if role in (Role.GAME, Role.SCORE) and has_game_columns:
        return Role.UNUSED
    if role in (Role.SERIES, Role.HANDICAP_SERIES) and Role.SCORE in claimed and not has_game_columns:
        return role if "series" in title_key(column.title) else Role.UNUSED
    return role if 2 * sum(suits(role, cell) for cell in cells) >= len(cells) else Role.UNUSED
