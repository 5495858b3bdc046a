"""What a sheet writes above its rows: the league's name, a week, a date, a match or a team."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from parlour_core.league.importing.cells.dates import is_date
from parlour_core.league.importing.cells.roles import SCORES, TEAMS, Role, role_of, split_week
from parlour_core.league.importing.cells.sources import Row, Source, error_at
from parlour_core.league.importing.cells.values import number_in
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.layouts.totals import has_a_totals_label
from parlour_core.league.importing.tables import SheetTable
from parlour_core.text import NAME_LIMIT, quoted

_LANE = re.compile(r"lanes? ?\d{1,4}(?:(?: ?[-–—/&+,] ?| and | to )\d{1,4}(?! ?-\d))?", re.IGNORECASE)
_WITH_A_LANE = re.compile(
    rf"^(?P<before>{_LANE.pattern}) ?[:–—-] ?(?=\S)|(?<=\S)(?: ?[(,–—-] ?)(?P<after>{_LANE.pattern})\)?$", re.IGNORECASE
)
_OF_A_MATCH = re.compile(r" (?:vs?\.?|versus|against) ", re.IGNORECASE)
_NO_NAME = re.compile(r".*:.*|(?:weekly |league )?(?:scores?|score ?sheet|results|recap)|[\W\d]*", re.IGNORECASE)
_PARTS = re.compile(r" [-–—|] |\bdate: ?", re.IGNORECASE)


class RowHeading(NamedTuple):
    """A team's name above its bowlers, or a bowler's above their nights."""

    row: Row
    at: int
    lane_at: int | None

    def applied_to(self, source: Source) -> Source:
        name = re.sub(r"(?i)^team ?: ?", "", self.row.cell(self.at))
        if self.lane_at is not None:
            source = source.with_cell(Role.LANES, self.row.cell(self.lane_at), self.row, self.lane_at)
        if found := _WITH_A_LANE.search(name):
            source = source.with_cell(Role.LANES, found["before"] or found["after"], self.row, self.at)
            name = name[: found.start()] + name[found.end() :]
        return source.with_cell(Role.TEAM if source.has_column(Role.TEAM) else Role.BOWLER, name, self.row, self.at)


def heading_values_in(row: Row) -> dict[Role, str]:
    """What a heading such as `Week 3, 1 Oct 2026` or `Owls v Larks` says. Nothing for any other row."""
    cells = [cell for cell in row.cells if cell]
    if any((number_in(cell) or 0) > 60 for cell in cells):
        return {}
    week = split_week(" ".join(cells))[0]
    dates = [rest for cell in cells for part in _PARTS.split(cell) if is_date(rest := split_week(part)[1])]
    found = {
        Role.WEEK: str(week or ""),
        Role.DATE: dates[0] if len(dates) == 1 else "",
        Role.LANES: next(filter(_LANE.fullmatch, cells), ""),
        Role.MATCH: next(filter(_OF_A_MATCH.search, cells), ""),
    }
    found = {role: text for role, text in found.items() if text}
    labels = sum(role_of(cell) in (Role.WEEK, Role.DATE) for cell in cells)
    return found if len(cells) - labels <= len(found) else {}


def night_of_page(table: SheetTable, interview: Interview) -> dict[Role, str]:
    """The week and the date that a sheet's name gives, or a title above its header."""
    name = table.page
    night = _week_and_date_in_title(Row(0, (f"Week {name}" if re.fullmatch(r"[0-9]{1,3}", name) else name,)))
    named = night.get(Role.WEEK)
    for row in table.above:
        if Role.WEEK in table.roles or (Role.DATE in table.roles and not split_week(" ".join(row.cells))[0]):
            continue
        night |= (found := _week_and_date_in_title(row))
        if named and named != (titled := found.get(Role.WEEK, named)):
            cause = f"the sheet is named for week {named}, but its title says week {titled}; correct one of them"
            text = f"{quoted(name)} has week {titled} in its title. Which week is it?"
            answers, refusal = {x: f"Week {x}" for x in (named, titled)}, error_at(name, row, None, Role.WEEK, cause)
            night[Role.WEEK] = interview.ask(SheetQuestion(f"week of {name}", text, answers, refusal))
    return night


def _week_and_date_in_title(row: Row) -> dict[Role, str]:
    """The week and the date in a title. A title may have other words beside its week."""
    found = heading_values_in(row) or {Role.WEEK: str(split_week(" ".join(row.cells))[0] or "")}
    return {role: text for role, text in found.items() if text and role in (Role.WEEK, Role.DATE)}


def league_title(table: SheetTable) -> str:
    """A line of its own at the top of the sheet, without any week or date in it."""
    cells = list(filter(None, table.above[0].cells)) if table.above else []
    if len(cells) != 1 or any(each.row is table.above[0] for each in team_headings(table).values()):
        return ""
    parts = [x for x in re.split(r" [-–—] ", cells[0]) if not is_date(x) and split_week(x)[0] is None]
    title = " - ".join(parts)
    is_no_name = _NO_NAME.fullmatch(title) or _OF_A_MATCH.search(title) or role_of(title) is not Role.UNUSED
    return "" if len(title) > NAME_LIMIT or is_no_name else title


def team_headings(table: SheetTable) -> dict[int, RowHeading]:
    """The headings that name teams.

    By their indexes among the rows, with -1 above the header. Only where the first bowler has such a heading.
    """
    if not table.roles.isdisjoint(TEAMS):
        return {}
    if table.repeats or any(column.block for column in table.columns):
        return _find_team_headings(table, table.above[-1:])
    if below := _find_team_headings(table, ()):
        return below
    # What stands over a lone header is a team only if other teams are set apart below. Else it is the sheet's title.
    found = _find_team_headings(table, table.above[-1:])
    rows = [table.header, *table.rows]
    return found if all(at < 0 or _is_set_apart(rows, at + 1, set()) for at in found) else {}


def _find_team_headings(table: SheetTable, top: Sequence[Row]) -> dict[int, RowHeading]:
    figures = [x.at for x in table.columns if x.role in SCORES or x.role in (Role.PINS_SO_FAR, Role.CARRIED_PINS)]
    rows = [*top, table.header, *table.rows]
    headers = {at for at, row in enumerate(rows) if row is table.header or row in table.repeats}
    runs: dict[int, RowHeading] = {}
    waiting = None

    def is_an_empty_total(at: int) -> bool:
        """Whether a row is only a total's label.

        Such a name is a team's only if its bowlers, or their header, come next.
        """
        below = rows[min(at + 1, len(rows) - 1)]
        has_bowlers = at + 1 in headers or (any(map(below.cell, figures)) and not has_a_totals_label(below))
        return has_a_totals_label(rows[at]) and not has_bowlers

    for at, row in enumerate(rows):
        if at not in headers and (heading := _heading_in_row(row, table)) and not is_an_empty_total(at):
            # Of two in a row, the second is a bowler without scores, unless it is set apart or over a header.
            is_second = waiting and at - 1 not in headers and not _is_set_apart(rows, at, headers)
            waiting = waiting if is_second else (at, heading)
        elif at not in headers and any(map(row.cell, figures)) and not heading_values_in(row):
            if not waiting and not runs:
                return {}
            runs |= dict([waiting] if waiting else [])
            waiting = None
    # Where teams are set apart, a name alone in the midst of one is a bowler without scores.
    apart = {at: each for at, each in runs.items() if at == min(runs) or _is_set_apart(rows, at, headers)}
    # A week's heading sets its first team apart in any case, so says nothing of the others.
    found = apart if any(at != min(runs) and not heading_values_in(rows[at - 1]) for at in apart) else runs
    is_plain = len(found) > 1 or any(column.block for column in table.columns)
    return {max(-1, at - len(top) - 1): each for at, each in found.items()} if is_plain else {}


def _heading_in_row(row: Row, table: SheetTable) -> RowHeading | None:
    filled = [x.at for x in table.columns if row.cell(x.at) and role_of(row.cell(x.at)) is not Role.TEAM]
    lanes = [at for at in filled if _LANE.fullmatch(row.cell(at))] if len(filled) == 2 else []
    names = [at for at in filled if at not in lanes]
    if len(names) != 1 or heading_values_in(row) or not any(map(str.isalpha, row.cell(names[0]))):
        return None
    return RowHeading(row, names[0], next(iter(lanes), None))


def _is_set_apart(rows: Sequence[Row], at: int, headers: set[int]) -> bool:
    above = rows[at - 1]
    return (
        above.number + 1 < rows[at].number
        or at + 1 in headers
        or bool(heading_values_in(above))
        or has_a_totals_label(above)
    )
