"""Finding a schedule's matches in a table, whichever way it is laid out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour_core.errors import InputError, located
from parlour_core.files import decode
from parlour_core.formats.workbooks import is_workbook
from parlour_core.league.importing.cells.dates import is_date
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Row, SheetPage
from parlour_core.league.importing.cells.titles import lane_in_title
from parlour_core.league.importing.cells.values import read_lanes, suits_role
from parlour_core.league.importing.pages import page_of, sheet_from
from parlour_core.league.importing.tables import SheetTable, tables_of
from parlour_core.league.model.week import Pairing
from parlour_core.text import TextLine, non_blank_lines, quoted, tidy


class NoSchedule(InputError):
    """The file is something else, as opposed to a schedule with a mistake."""


_BETWEEN = r" ?(?:[-‐‑–—−]|vs?\.?|x) ?"
_NUMBERED_PAIR = re.compile(rf"#?(\d{{1,4}}|bye){_BETWEEN}#?(\d{{1,4}}|bye)", re.IGNORECASE)
_NAMED_PAIR = re.compile(r"(.+?) (?:vs?\.?|versus|against) (.+)", re.IGNORECASE)
_WEEK = re.compile(r"(?:week|wk|w|round|#)?\.? ?(\d{1,9})(?:[.,]0*|[:)])?", re.IGNORECASE)
_FROM_STANDINGS = {
    Pairing.POSITION_ROUND: re.compile(r"pos(ition|\.)?( ?(round|rd|night|week)\.?)?|(p1|1st) ?(-|vs?\.?) ?(p2|2nd)"),
    Pairing.ROLL_OFF: re.compile(r"(roll|play)[- ]?offs?"),
}
_GAP = re.compile(r"\s{2,}")
_DASH = re.compile("[-–—]*")
_WIDEST_LINE = 400


class ScheduleRow(NamedTuple):
    """A match as it is written, or the mark of a week that is paired from the standings."""

    line: int
    text: str
    week: int | None
    date: str
    lane: int | None = None
    teams: tuple[str, str] = ("", "")
    pairing: Pairing = Pairing.LISTED


class _Layout(NamedTuple):
    roles: dict[Role, int]
    lanes: dict[int, int | None]
    """In a grid, each column of matches with its left lane."""


def possible_tables(data: bytes) -> Iterator[list[SheetTable]]:
    """The tables of each way to read a file."""
    yield from map(tables_of, sheet_from(data, "").pages)
    if not is_workbook(data):
        yield from map(tables_of, _pages_of_spaced_text(decode(data)))


def schedule_rows(readings: Iterable[Sequence[SheetTable]]) -> list[ScheduleRow]:
    """The rows of the first page that holds a schedule. A grid too wide for the paper goes on below itself."""
    for tables in readings:
        for page in dict.fromkeys(table.page for table in tables):
            parts = filter(None, (_layout_and_rows(table) for table in tables if table.page == page))
            if rows := [row for layout, body in parts for row in _read_schedule_rows(body, layout)]:
                return rows
    raise NoSchedule(
        "No schedule was found. It needs the columns Week, Team and Opponent, "
        "or a row for each week with a match such as 1-2 under each pair of lanes"
    )


def _pages_of_spaced_text(text: str) -> Iterator[SheetPage]:
    """Text that is laid out with spaces: first as columns that line up, then as a grid copied from a page."""
    lines = list(non_blank_lines(text))
    if all(len(line.text) <= _WIDEST_LINE for line in lines):
        tables = tables_of(page_of("", ((line.number, _GAP.split(line.text.strip())) for line in lines)))
        headers = {row.number for table in tables if table.is_schedule for row in (table.header, *table.repeats)}
        starts = [at for at, line in enumerate(lines) if line.number in headers]
        yield page_of(
            "",
            (
                row
                for start, end in pairwise([*starts, len(lines)])
                for row in _split_at_aligned_columns(lines[start:end])
            ),
        )
        yield page_of("", ((line.number, _split_schedule_line(tidy(line.text))) for line in lines))


def _split_at_aligned_columns(lines: Sequence[TextLine]) -> Iterator[tuple[int, list[str]]]:
    rows = [line for line in lines if _GAP.search(line.text.strip())]
    inked = {at for line in rows for at, mark in enumerate(line.text) if not mark.isspace()}
    outline = "".join("#" if at in inked else " " for at in range(_WIDEST_LINE))
    spans = [found.span() for found in re.finditer(r"#+(?: #+)*", outline)]
    for line in lines:
        is_row = bool(_GAP.search(line.text.strip()))
        yield (
            line.number,
            [line.text[start:end] for start, end in spans] if is_row else _split_schedule_line(tidy(line.text)),
        )


def _split_schedule_line(line: str) -> list[str]:
    """A line's week, its date, and then its pairs."""
    first = re.search(rf"(?<!\S){_NUMBERED_PAIR.pattern}(?!\S)|position|roll-off", line, re.IGNORECASE)
    start, rest = (line[: first.start()], line[first.start() :]) if first else (line, "")
    week = re.match(rf"(?:{_WEEK.pattern}|week|wk)(?!\S)", start, re.IGNORECASE)
    cells = [found[0] for found in re.finditer(rf"{_NUMBERED_PAIR.pattern}(?!\S)|\S+", rest, re.IGNORECASE)]
    date = start[week.end() :] if week else start
    return [week[0] if week else "", "Date" if week and not week[1] else date, *cells]


def _layout_and_rows(table: SheetTable) -> tuple[_Layout, Sequence[Row]] | None:
    """A table's layout as a schedule, and its rows of matches."""
    roles = table.places
    if table.is_schedule:
        if Role.TEAM_NUMBER in roles:
            roles.setdefault(Role.TEAM, roles[Role.TEAM_NUMBER])
        # Where Match only numbers the matches, the teams are the names beside it, whatever stands over them.
        spare = [x.at for x in table.columns if x.role is Role.UNUSED and all(row.cell(x.at) for row in table.rows)]
        if Role.MATCH in roles and len(spare) == 2 and all(row.cell(roles[Role.MATCH]).isdigit() for row in table.rows):
            roles = dict(zip((Role.TEAM, Role.OPPONENT), spare, strict=True)) | roles
        is_list = Role.TEAM in roles and Role.OPPONENT in roles
        is_grid = not is_list and (Role.MATCH not in roles or any(table.match_columns.values()))
        return _Layout(roles, table.match_columns if is_grid else {}), table.rows
    if table.has_bowlers or (Role.WEEK in roles and roles.keys() & {Role.TEAM, Role.OPPONENT}):
        return None  # a list that lacks a column has lanes that would pass for matches
    rows = [*table.above, table.header, *table.rows]
    for at, (row, below) in enumerate(pairwise([*rows, Row(0, ())])):
        if found := _layout_of_untitled_grid(row.cells, below.cells):
            return found[0], rows[at + 1 if found[1] else at :]
    return None


def _layout_of_untitled_grid(cells: Sequence[str], below: Sequence[str]) -> tuple[_Layout, bool] | None:
    """A grid without titles, if it starts at this row, and whether the row holds lanes rather than matches."""
    forms = (_NUMBERED_PAIR, _NAMED_PAIR) if len(cells) > 1 else (_NUMBERED_PAIR,)
    pairs = [column for column, cell in enumerate(cells) if any(form.fullmatch(cell) for form in forms)]
    if not pairs or pairs[0] > 2 or any(cell and at not in pairs for at, cell in enumerate(cells) if at > pairs[0]):
        return None
    has_week, week_below = (bool(row and _WEEK.fullmatch(row[0])) for row in (cells, below))
    lanes = {column: lane_in_title(cells[column]) for column in pairs}
    # Week 1 is mostly 1-2, 3-4 and so on, just as lanes are. A week that is so too cannot follow it.
    first_week_below = len(below) > pairs[-1] and all(lane_in_title(below[column]) for column in pairs)
    is_header = all(lanes.values()) and not has_week and (week_below or first_week_below)
    roles = {Role.WEEK: 0} if has_week or week_below else {}
    if pairs[0] > len(roles):
        roles[Role.DATE] = pairs[0] - 1
    return _Layout(roles, lanes if is_header else dict.fromkeys(pairs)), is_header


def _read_schedule_rows(rows: Iterable[Row], layout: _Layout) -> Iterator[ScheduleRow]:
    above = ScheduleRow(0, "", None, "")
    for line, written in rows:
        cells = ["" if _DASH.fullmatch(cell) else cell for cell in written]
        own = {role: cells[column] if column < len(cells) else "" for role, column in layout.roles.items()}
        text = "  ".join(filter(None, cells))
        with located(line=line, text=text):
            row = ScheduleRow(line, text, None, own.get(Role.DATE, ""))
            matches = list(_matches_in_grid_row(row, cells, layout) if layout.lanes else _matches_in_list_row(row, own))
            if matches:
                above = _with_week_and_date(row, own.get(Role.WEEK, ""), above, layout)
                yield from (match._replace(week=above.week, date=above.date) for match in matches)


def _with_week_and_date(row: ScheduleRow, week: str, above: ScheduleRow, layout: _Layout) -> ScheduleRow:
    """The row with its week and date. A week or a date may be written once for the rows below it."""
    if week:
        if not (found := _WEEK.fullmatch(week)):
            raise InputError(f"{quoted(week)} is not the number of a week")
        return row._replace(week=int(found[1]), date=row.date or (above.date if int(found[1]) == above.week else ""))
    if layout.lanes and Role.WEEK not in layout.roles and not row.date:
        return row._replace(week=(above.week or 0) + 1)
    if Role.WEEK in layout.roles and (above.week is None or (layout.lanes and row.date not in ("", above.date))):
        raise InputError("This row has matches, but no week")
    return row._replace(week=above.week, date=row.date or above.date)


def _special_round_named_in(cells: Iterable[str]) -> Pairing | None:
    texts = [cell.casefold().strip("*-() ") for cell in cells]
    return next((pairing for pairing, words in _FROM_STANDINGS.items() if any(map(words.fullmatch, texts))), None)


def _matches_in_list_row(row: ScheduleRow, own: dict[Role, str]) -> Iterator[ScheduleRow]:
    teams = own.get(Role.TEAM, ""), own.get(Role.OPPONENT, "")
    both = "" if Role.OPPONENT in own and Role.TEAM in own else own[Role.MATCH]
    if pairing := _special_round_named_in([*teams, both, own.get(Role.LANES, "")]):
        yield row._replace(pairing=pairing)
    elif not teams[1] and re.fullmatch(r"no (bowling|league).*|holiday|off", teams[0] or both, re.IGNORECASE):
        return
    elif both or any(teams):
        yield row._replace(lane=read_lane(own.get(Role.LANES, "")), teams=_read_team_pair(both) if both else teams)
    elif _WEEK.fullmatch(own.get(Role.WEEK, "")) or suits_role(Role.LANES, own.get(Role.LANES, "")):
        yield row._replace(pairing=Pairing.POSITION_ROUND)


def _matches_in_grid_row(row: ScheduleRow, cells: list[str], layout: _Layout) -> Iterator[ScheduleRow]:
    """The matches in a row of a grid. A row without a figure under the lanes is a holiday or a remark."""
    written = {column: cells[column] for column in layout.lanes if column < len(cells) and cells[column]}
    if pairing := _special_round_named_in(cells):
        yield row._replace(pairing=pairing)
    elif any(cell[0].isdigit() or _NAMED_PAIR.fullmatch(cell) or is_date(cell) for cell in written.values()):
        for column, cell in enumerate(cells):
            if column > max(layout.lanes) and _NUMBERED_PAIR.fullmatch(cell):
                raise InputError(f"{quoted(cell)} is under no pair of lanes")
        yield from (
            row._replace(lane=layout.lanes[column], teams=_read_team_pair(cell)) for column, cell in written.items()
        )


def _read_team_pair(cell: str) -> tuple[str, str]:
    if found := _NUMBERED_PAIR.fullmatch(cell) or _NAMED_PAIR.fullmatch(cell):
        return found[1].lstrip("0") or "0", found[2].lstrip("0") or "0"
    if cell.isdigit() and len(cell) < 5:
        return cell, ""
    if is_date(cell):
        raise InputError(f"A spreadsheet has turned a match into the date {quoted(cell)}; write matches as 1 v 2")
    raise InputError(f"{quoted(cell)} is not a match; write the two teams' numbers as 1-2 or 1 v 2")


def read_lane(cell: str) -> int | None:
    """The left lane of a pair."""
    return read_lanes(cell)[0] if cell else None
