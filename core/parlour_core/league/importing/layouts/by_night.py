"""A row for each bowler's night. The other layouts are read as one or more tables of this kind."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from parlour_core.league.importing.cells.roles import NAMES, Role
from parlour_core.league.importing.cells.sources import Source, Strip
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.layouts.headings import RowHeading, heading_values_in, night_of_page, team_headings
from parlour_core.league.importing.layouts.totals import with_totals_attached
from parlour_core.league.importing.tables import SheetTable

_WRITTEN_ONCE = (Role.SEASON, Role.WEEK, Role.DATE, Role.TEAM, Role.TEAM_NUMBER, Role.MATCH, Role.LANES, Role.BOWLER)
_MOST_IN_A_HEADING = 6


def recognises(table: SheetTable) -> bool:
    return True


def sources_of(table: SheetTable, interview: Interview) -> list[Source]:
    return rows_of(table, team_headings(table), night_of_page(table, interview), interview)


def rows_of(
    table: SheetTable,
    teams: Mapping[int, RowHeading],
    night: Mapping[Role, str],
    interview: Interview,
    *,
    across: bool = False,
) -> list[Source]:
    """The rows with what their headings say, and with what is written once for them. `night` holds from the top."""
    roles = table.places
    spare = {column.title: column.at for column in table.columns if column.role is Role.UNUSED}
    used = list(roles.items())
    if names := sorted(NAMES & roles.keys()):
        roles.setdefault(Role.BOWLER, roles[names[-1]])
    if teams:
        # Where no column has the bowlers, the headings do.
        roles[Role.TEAM if Role.BOWLER in roles else Role.BOWLER] = next(iter(teams.values())).at
        interview.note(f"The {'teams' if Role.TEAM in roles else 'bowlers'} are those named above their rows.")
    rows = list(_rows_with_heading_values(table, Strip(table.page, roles, spare, across), used, teams, night))
    rows = with_totals_attached(rows, interview)
    for role in _WRITTEN_ONCE:
        is_once = role in table.roles and (role is not Role.DATE or Role.WEEK not in table.roles)
        if Role.GAME in table.roles if role is Role.BOWLER else is_once:
            rows = _filled_down(rows, role, Role.WEEK if Role.WEEK in table.roles else Role.DATE)
    return rows


def _rows_with_heading_values(
    table: SheetTable,
    strip: Strip,
    used: list[tuple[Role, int]],
    teams: Mapping[int, RowHeading],
    night: Mapping[Role, str],
) -> Iterator[Source]:
    facts = {role: text for role, text in night.items() if role not in table.roles}
    for row in table.above:
        facts |= {
            x: text
            for x, text in heading_values_in(row).items()
            if x in (Role.MATCH, Role.LANES) and x not in table.roles
        }
    team, width = teams.get(-1), len(table.header.cells)
    has_two_names = Role.FIRST_NAME in table.roles or Role.LAST_NAME in table.roles
    for at, row in enumerate(table.rows):
        cells = row.cells
        team = teams.get(at, team)
        if at in teams or (table.repeats and row in table.repeats):
            continue
        if len(cells) - cells.count("") <= _MOST_IN_A_HEADING and (found := heading_values_in(row)):
            if own := {role: text for role, text in found.items() if role not in table.roles}:
                facts = own if own.keys() & {Role.WEEK, Role.DATE} and not strip.is_across else facts | own
            if found.keys() == own.keys() or Role.WEEK in own:
                continue
        values = {role: cells[place] for role, place in used if place < len(cells) and cells[place]}
        if has_two_names and (name := f"{values.get(Role.FIRST_NAME, '')} {values.get(Role.LAST_NAME, '')}".strip()):
            values.setdefault(Role.BOWLER, name)
        source = Source(strip, row, facts | values if facts else values)
        # An unquoted separator in a name pushes the scores into the wrong columns.
        if len(cells) > width > 0 and not table.page and not strip.is_across and _has_shifted_cells(source, width):
            raise source.error("the row has more cells than the header; does a name hold a separator?", Role.BOWLER)
        if values:
            yield team.applied_to(source) if team else source


def _has_shifted_cells(source: Source, width: int) -> bool:
    return source.row.cells[width].isdigit() and width not in source.strip.roles.values()


def _filled_down(rows: list[Source], role: Role, night: Role) -> list[Source]:
    """The rows with a column filled, if it is one that is written once for the rows below. Else nothing is guessed."""
    texts = [row.values.get(role) for row in rows]
    if not (empty := texts.count(None)) or empty < 2 * sum(a is not None and a == b for a, b in pairwise(texts)):
        return rows
    filled = rows[:1]
    for row in rows[1:]:
        if not row[role] and (above := filled[-1])[role] and _continues_row_above(role, above, row, night):
            also = (Role.BOWLER_ID, Role.PLACE) if role is Role.BOWLER else ()
            row = row.with_values({each: row[each] or above[each] for each in (role, *also)})
        filled.append(row)
    return filled


def _continues_row_above(role: Role, above: Source, row: Source, night: Role) -> bool:
    if role is Role.BOWLER:
        games = [int(re.sub(r"\D", "", each[Role.GAME])[:9] or 0) for each in (above, row)]
        return games[1] == games[0] + 1
    if role in (Role.MATCH, Role.LANES):
        return above[night] == row[night]
    return role is not Role.TEAM_NUMBER or above[Role.TEAM] == row[Role.TEAM]
