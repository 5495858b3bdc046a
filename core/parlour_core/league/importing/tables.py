"""The one finder of headers: a page's tables of scores, bowlers, standings or matches, and what their titles claim."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from parlour_core.formats.cells import column_letters
from parlour_core.league.importing.cells.dates import is_date
from parlour_core.league.importing.cells.roles import (
    GAMES,
    NAMES,
    SCORES,
    TEAMS,
    Role,
    role_and_rank_of_title,
    role_of,
    title_key,
)
from parlour_core.league.importing.cells.sources import NOTHING, Row, SheetError, SheetPage, error_at
from parlour_core.league.importing.cells.titles import (
    EVERY_NIGHT,
    FIGURES,
    TitleNight,
    column_titles_and_nights,
    is_mostly_titles,
    lane_in_title,
    side_by_side_table_starts,
    titles_without_side_words,
    week_and_date_in,
)
from parlour_core.league.importing.cells.values import NO_FIGURE, suits_role
from parlour_core.league.importing.pages import sheet_from

_TOP_ROWS, _ROWS_OF_TITLES, _ROWS_SAMPLED = 50, 4, 40
_CHOSEN = -1
_OF_A_TEAM = {Role.POINTS, Role.TEAM_POINTS, Role.LOST, Role.PINS_SO_FAR}
_OF_A_NIGHT = {Role.SERIES, Role.HANDICAP_SERIES, Role.HANDICAP, Role.PAID, Role.GAMES_SO_FAR, *_OF_A_TEAM}
_OF_A_MATCH = {Role.WEEK, Role.DATE, Role.OPPONENT, Role.GAME}
_IN_A_SCHEDULE = {
    Role.TEAM: re.compile("team[1a]|home(team)?"),
    Role.OPPONENT: re.compile("team[2b]|(away|visitors?)(team)?|v"),
    Role.MATCH: re.compile("teams"),
}
_NIGHTS_REPORT = ["Week", "Team", "Bowler", "Average", "Handicap", "Points"]


class SheetColumn(NamedTuple):
    at: int
    title: str
    """Without its week, so that one role holds for `Wk 1 G1` and `Wk 2 G1`."""
    role: Role
    night: TitleNight = EVERY_NIGHT
    claim: int = 0
    """Of two columns with one role, the lower claim has it."""
    block: int = 0
    """Where the columns come again further right, as on a recap: which time, from 1. Those before are shared."""

    @property
    def is_chosen(self) -> bool:
        """Whether the user gave it its role."""
        return self.claim == _CHOSEN


@dataclass(frozen=True, eq=False)
class SheetTable:
    page: str
    above: tuple[Row, ...]
    """Titles and headings."""
    header: Row
    """Row 0, without cells, if the table has none."""
    rows: tuple[Row, ...]
    columns: tuple[SheetColumn, ...]
    repeats: frozenset[Row] = frozenset()
    """The rows that are the header again."""
    clashes: tuple[SheetColumn, ...] = ()
    """Columns that lost their role to an earlier one with as good a claim."""

    @cached_property
    def roles(self) -> frozenset[Role]:
        return frozenset(column.role for column in self.columns) - {Role.UNUSED}

    @property
    def places(self) -> dict[Role, int]:
        """The column of each role."""
        return {column.role: column.at for column in self.columns if column.role is not Role.UNUSED}

    @property
    def has_bowlers(self) -> bool:
        return not self.roles.isdisjoint(NAMES)

    @property
    def has_games(self) -> bool:
        return not self.roles.isdisjoint(SCORES)

    @property
    def is_standings(self) -> bool:
        """Whether it has a row for each team, with its points."""
        if self.has_bowlers or self.has_games or self.roles & _OF_A_MATCH or self.roles.isdisjoint(TEAMS):
            return False
        return Role.POINTS in self.roles or Role.TEAM_POINTS in self.roles

    @property
    def is_schedule(self) -> bool:
        if self.has_bowlers or self.roles.isdisjoint((Role.WEEK, Role.DATE)):
            return False
        has_pairs = Role.OPPONENT in self.roles and not self.roles.isdisjoint(TEAMS)
        return has_pairs or Role.MATCH in self.roles or bool(self.match_columns)

    @cached_property
    def match_columns(self) -> dict[int, int | None]:
        """In a schedule's grid, each column of matches, with its left lane."""
        found: dict[int, int | None] = {}
        for at, title in enumerate(self.header.cells):
            if (lane := lane_in_title(title)) or re.fullmatch(r"match\d+", title_key(title)):
                found[at] = lane
        return found

    def error(self, cause: str, column: SheetColumn) -> SheetError:
        what = column.title if column.role is Role.UNUSED else column.role
        return error_at(self.page, self.header if self.header.number else self.rows[0], column.at, what, cause)

    def with_roles(self, roles: Mapping[str, Role]) -> "SheetTable":
        """The table with other roles for the columns of these titles."""
        return replace(self, columns=tuple(x._replace(role=roles.get(x.title, x.role)) for x in self.columns))


def is_score_sheet(data: bytes) -> bool:
    """Whether a file holds somebody's scores, mistakes and all, as opposed to one of Parlour's reports on them."""
    for table in (table for page in sheet_from(data, "").pages for table in tables_of(page)):
        titles = [column.title for column in table.columns if column.role not in GAMES]
        is_across = any(column.night != EVERY_NIGHT for column in table.columns)
        has_context = is_across or table.page not in ("", "Parlour") or table.roles & {Role.WEEK, Role.DATE, Role.TEAM}
        if table.has_bowlers and table.has_games and has_context and titles != _NIGHTS_REPORT:
            return True
    return False


def tables_of(page: SheetPage, chosen: Mapping[str, Role] = NOTHING) -> list[SheetTable]:
    """A page's tables from top to bottom. `chosen` has the roles that the user gave, by the key of a title."""
    rows = _with_teams_out_of_headers(page.rows)
    found = dict(_header_rows(page.name, rows, chosen)) or _likeliest_header(page.name, rows, chosen)
    # The few lines above a header are its titles and headings.
    starts = [0, *(_start_of_headings(rows, earlier, at) for earlier, at in pairwise(found)), len(rows)]
    tables: list[SheetTable] = []
    for (at, table), (start, end) in zip(found.items(), pairwise(starts), strict=True):
        table = replace(table, above=rows[start : max(at, 0)], rows=rows[at + 1 : end])
        scoring = next((each for each in reversed(tables) if each.has_games), None)
        if scoring and _repeats_header(scoring, table):
            more = (*table.above, table.header, *table.rows)
            joined = replace(scoring, rows=scoring.rows + more, repeats=scoring.repeats | {table.header})
            tables[tables.index(scoring)] = joined
        elif scoring and not table.roles & set(GAMES) and (gap := _index_after_first_empty_row(table.rows)):
            # A small table in the midst of the scores ends at an empty row, and the scores go on.
            tables[tables.index(scoring)] = replace(scoring, rows=scoring.rows + table.rows[gap:])
            tables.append(replace(table, rows=table.rows[:gap]))
        else:
            tables.append(table)
    return [part for table in tables for part in _split_off_standings_beside(table, chosen)]


def _header_rows(name: str, rows: Sequence[Row], chosen: Mapping[str, Role]) -> Iterator[tuple[int, SheetTable]]:
    """Each row whose titles make a kind of table that Parlour knows, with that table still empty."""
    waiting: tuple[int, SheetTable] | None = None
    after, has_begun = 0, False
    for at, row in enumerate(rows):
        if not FIGURES.isdisjoint(row.cells):
            after = at + 1
            continue
        is_repeat = waiting is not None and row.cells == waiting[1].header.cells
        # Below the first header, a row of scores that lack figures must not pass for another.
        if (at > _TOP_ROWS or has_begun) and not is_repeat and not is_mostly_titles(row):
            continue
        table = _table_headed_by(name, rows, at, max(after, at - _ROWS_OF_TITLES), chosen)
        known = len(table.roles - {Role.ABSENT, Role.VACANT})
        has_scores = table.has_games and (known > 1 or Role.OWN_SCORES in table.roles)
        is_second_line = waiting is not None and waiting[0] >= max(after, at - 2)
        if has_scores or is_repeat:
            after, has_begun = at + 1, True
        elif is_second_line or not ((table.has_bowlers and known > 1) or table.is_standings or table.is_schedule):
            continue
        if waiting and not is_second_line:
            yield waiting
        waiting = at, table
    if waiting:
        yield waiting


def _likeliest_header(name: str, rows: Sequence[Row], chosen: Mapping[str, Role]) -> dict[int, SheetTable]:
    """The header where few titles are known: the first of the fullest rows of words, or else one that is not there."""
    filled = [sum(map(bool, row.cells)) for row in rows[:_TOP_ROWS]]
    wordy = [at for at, count in enumerate(filled) if FIGURES.isdisjoint(rows[at].cells) and 2 * count > max(filled)]
    first_figure = next((at for at, x in enumerate(filled) if at not in wordy and 2 * x > max(filled)), len(rows))
    at = max((at for at in wordy if at < first_figure), key=filled.__getitem__, default=-1)
    table = _table_headed_by(name, rows, at, max(0, at - _ROWS_OF_TITLES), chosen)
    again = (later for later in range(at + 1, len(rows)) if rows[later].cells == table.header.cells)
    return {at: table} | {later: replace(table, header=rows[later]) for later in again}


def _start_of_headings(rows: Sequence[Row], earlier_header: int, header: int) -> int:
    """Where the headings above a header start.

    A heading has a few words, or weeks. An empty row ends the table before it.
    """
    for start in range(header, max(earlier_header + 1, header - _ROWS_OF_TITLES), -1):
        cells = [cell for cell in rows[start - 1].cells if cell and week_and_date_in(cell) == EVERY_NIGHT]
        is_a_heading = len(cells) <= 4 and sum(map(str.isdigit, cells)) < 2 and FIGURES.isdisjoint(cells)
        if not is_a_heading or (start < header and rows[start - 1].number + 1 < rows[start].number):
            return start
    return max(earlier_header + 1, header - _ROWS_OF_TITLES)


def _index_after_first_empty_row(rows: Sequence[Row]) -> int | None:
    return next((at for at, (a, b) in enumerate(pairwise(rows), 1) if a.number + 1 < b.number), None)


def _repeats_header(table: SheetTable, later: SheetTable) -> bool:
    """Whether a later header is the same again, though it may have lost a title."""
    nights = [[x.night for x in each.columns if x.role in SCORES] for each in (table, later)]
    pairs = ((title_key(a), title_key(table.header.cell(at))) for at, a in enumerate(later.header.cells) if a)
    return all(a == b for a, b in pairs) and (nights[0] == nights[1] or set(nights[1]) == {EVERY_NIGHT})


def _with_teams_out_of_headers(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The rows, with teams' names moved out of the headers.

    A recap may have each team's name where `Bowler` would be. The name then becomes a heading above its header.
    """
    wordy = (row for row in rows if FIGURES.isdisjoint(row.cells))
    headers = [row for row in wordy if {*GAMES[:2]} <= (roles := {*map(role_of, row.cells)}) and not roles & NAMES]
    width = min((len(row.cells) for row in headers), default=0)
    names = {at for at in range(width) if len({row.cells[at] for row in headers} - {""}) > 1}
    if not names or any(role_of(row.cells[at]) is not Role.UNUSED for row in headers for at in names):
        return rows
    made = []
    for row in rows:
        if row in headers:
            made.append(Row(row.number, tuple(x if at in names else "" for at, x in enumerate(row.cells))))
            row = Row(row.number, tuple(Role.BOWLER.value if at in names else x for at, x in enumerate(row.cells)))
        made.append(row)
    return tuple(made)


def _split_off_standings_beside(table: SheetTable, chosen: Mapping[str, Role]) -> list[SheetTable]:
    """A table, and the standings if those stand to its right, past an empty column."""
    last_game = max((x.at for x in table.columns if x.role in SCORES), default=len(table.header.cells))
    for gap in (at for at in range(last_game, len(table.header.cells)) if not table.header.cells[at]):
        right = [Row(x.number, ("",) * gap + x.cells[gap:]) for x in (table.header, *table.rows) if any(x.cells[gap:])]
        if right and (standings := _table_headed_by(table.page, right, 0, 0, chosen)).is_standings:
            left = [Row(x.number, x.cells[:gap]) for x in (*table.above, table.header, *table.rows)]
            scores = _table_headed_by(table.page, left, len(table.above), 0, chosen)
            rows = tuple(row for row in left[len(table.above) + 1 :] if any(row.cells))
            scores = replace(scores, above=table.above, rows=rows, repeats=table.repeats)
            return [scores, replace(standings, rows=tuple(right[1:]))]
    return [table]


def _table_headed_by(name: str, rows: Sequence[Row], at: int, top: int, chosen: Mapping[str, Role]) -> SheetTable:
    """The table that a row would head, without its rows. The rows from `top` down to it may hold titles too."""
    header, body = rows[at] if at >= 0 else Row(0, ()), rows[at + 1 : at + 1 + _ROWS_SAMPLED]
    own = list(takewhile(lambda row: row.cells == header.cells or not is_mostly_titles(row), body))
    width = max(len(row.cells) for row in (header, *own))
    titles, nights = column_titles_and_nights(header, rows[top : max(at, 0)], body, width)
    titles = titles_without_side_words(titles)
    starts, columns = side_by_side_table_starts(titles), []
    seen: Counter[tuple[TitleNight, int, str]] = Counter()
    for place, (title, night) in enumerate(zip(titles, nights, strict=True)):
        (role, claim), block = role_and_rank_of_title(title), bisect_right(starts, place)
        if title_key(title) in ("games", "scores") and titles[place + 1 : place + 2] == [""]:
            role = Role.UNUSED  # it is merged over all the games
        seen[night, block, title_key(title)] += 1
        if not title or seen[night, block, title_key(title)] > 1:
            title = f"{title} in column {column_letters(place)}" if title else f"Column {column_letters(place)}"
        if title_key(title) in chosen:
            role, claim = chosen[title_key(title)], _CHOSEN
        columns.append(SheetColumn(place, title, role, night, claim, block))
    return _with_roles_settled(SheetTable(name, (), header, (), tuple(_without_season_totals(columns))), own)


def _without_season_totals(columns: list[SheetColumn]) -> list[SheetColumn]:
    """The columns, with the season's totals unused.

    With the weeks across, what follows the last week is the season's, unless other weeks have the like.
    """
    nights = list(dict.fromkeys(column.night for column in columns if column.night != EVERY_NIGHT))
    if len(nights) < 2:
        return columns
    weekly = {column.title: column.role for column in columns if column.night in nights[:-1]}
    first_weeks_end = max(column.at for column in columns if column.night == nights[0])

    def is_total(x: SheetColumn) -> bool:
        if x.is_chosen or x.role in GAMES or x.night in nights[:-1]:
            return False
        if x.night == nights[-1]:
            return x.title not in weekly
        is_late_average = x.role is Role.AVERAGE and (x.at > first_weeks_end or x.role in weekly.values())
        return is_late_average or (x.role in _OF_A_NIGHT and (x.role is not Role.HANDICAP or x.at > first_weeks_end))

    return [x._replace(role=Role.UNUSED, night=EVERY_NIGHT) if is_total(x) else x for x in columns]


def _with_roles_settled(table: SheetTable, body: Sequence[Row]) -> SheetTable:
    """Each role goes to one column a night, and only where the other columns and its own cells agree."""
    holders: dict[tuple[TitleNight, int, Role], SheetColumn] = {}
    columns, clashes = [], []
    for column in sorted(table.columns, key=lambda each: each.claim):
        if not column.is_chosen:
            column = column._replace(role=_confirmed_role(column, table, body))
        if column.role not in (Role.UNUSED, Role.OWN_SCORES):
            holder = holders.setdefault((column.night, column.block, column.role), column)
            if holder is not column:
                clashes += [column] if holder.claim == column.claim else []
                column = column._replace(role=Role.UNUSED)
        columns.append(column)
    return replace(table, columns=tuple(sorted(columns)), clashes=tuple(clashes))


def _confirmed_role(column: SheetColumn, table: SheetTable, body: Sequence[Row]) -> Role:
    role, claimed, key = column.role, table.roles, title_key(column.title)
    has_game_columns = not claimed.isdisjoint(GAMES)
    if not table.has_bowlers and not table.has_games and claimed & {Role.WEEK, Role.DATE}:
        if role is Role.TEAM and any(x.role is role for x in table.columns[: column.at]):
            return Role.OPPONENT
        role = next((each for each, titles in _IN_A_SCHEDULE.items() if titles.fullmatch(key)), role)
    if role is Role.UNUSED:
        return role
    cells = [cell for row in body if not NO_FIGURE.fullmatch(cell := row.cell(column.at)) and cell != column.title]
    if role is Role.BOWLER and key == "name" and Role.LAST_NAME in claimed:
        return Role.UNUSED if Role.FIRST_NAME in claimed else Role.FIRST_NAME
    if role is Role.WEEK and cells and is_date(cells[0]):
        return Role.DATE if Role.DATE not in claimed else Role.UNUSED
    if (role in (Role.GAME, Role.SCORE) and has_game_columns) or (role is Role.LOST and table.has_bowlers):
        return Role.UNUSED
    if key in ("pins", "pinfall") and not table.has_games and claimed.isdisjoint((Role.GAMES_SO_FAR, Role.LOST)):
        return Role.SCORE if table.has_bowlers or claimed & _OF_A_MATCH or claimed.isdisjoint(TEAMS) else role
    if role in (Role.SERIES, Role.HANDICAP_SERIES) and Role.SCORE in claimed and not has_game_columns:
        return role if "series" in key else Role.UNUSED
    if role is Role.LANES and not table.has_bowlers:
        return role
    return role if 2 * sum(suits_role(role, cell) for cell in cells) >= len(cells) else Role.UNUSED
