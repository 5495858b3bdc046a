"""Reading a file's tables, and finding the header of each and what its titles mean."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import islice

from parlour_core.errors import InputError
from parlour_core.formats.cells import column_letters
from parlour_core.formats.tables import tables_in
from parlour_core.formats.workbooks import is_workbook, sheets_in
from parlour_core.league.sheets.columns import GAMES, Role, claim_of, role_of, split_week, title_key
from parlour_core.league.sheets.dates import is_date
from parlour_core.league.sheets.reading.across import nights_above, without_season_totals
from parlour_core.league.sheets.reading.pages import EVERY_NIGHT, USERS_CLAIM, Layout, Row, SheetColumn, SheetPage
from parlour_core.league.sheets.reading.values import ABSENCE, NO_FIGURE, suits
from parlour_core.text import tidy

_ROWS_ABOVE_HEADER = 50
_ROWS_SAMPLED = 40
_ROWS_OF_TITLES = 4
_MOST_UNTITLED_GAMES = 6
_OF_THE_BOWLER = {Role.BOWLER, Role.FIRST_NAME, Role.LAST_NAME, Role.BOWLER_ID, Role.SEX, Role.ENTERING, Role.TEAM}


def read_pages(data: bytes, on_hidden: Callable[[str], object] = lambda _: None) -> list[SheetPage]:
    if is_workbook(data):
        tables = sheets_in(data, on_hidden)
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
    own, above = _with_games_titled(page.rows[header]), page.rows[max(0, header - _ROWS_OF_TITLES) : header]
    width = max(len(row.cells) for row in page.rows[header : header + _ROWS_SAMPLED])
    nights, columns = nights_above(own, above, width), []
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
            role, claim = chosen[title_key(title)], USERS_CLAIM
        columns.append(SheetColumn(at, title, role, *night, claim, block))
    return without_season_totals(columns)


def _with_games_titled(header: Row) -> Row:
    """On a recap the games are just 1, 2 and 3, between a handicap and a total. Elsewhere those may be weeks."""
    cells, figures = list(header.cells), (Role.HANDICAP, Role.SERIES)
    if any(role_of(cell) in GAMES for cell in cells):
        return header
    for start in (at for at, cell in enumerate(header.cells) if cell == "1" and at):
        count = next(n for n in range(1, len(cells) + 1) if header.cell(start + n) != str(n + 1))
        beside = role_of(cells[start - 1]), role_of(header.cell(start + count))
        if 2 <= count <= _MOST_UNTITLED_GAMES and Role.HANDICAP in beside and beside[1] in figures:
            cells[start : start + count] = GAMES[:count]
    return header._replace(cells=list(map(str, cells)))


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
