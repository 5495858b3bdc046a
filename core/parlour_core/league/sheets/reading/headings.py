"""What a sheet writes above its rows: the league's name, a week, a date or a team."""

import re
from typing import NamedTuple

from parlour_core.league.sheets.columns import GAMES, Role, role_of, split_week
from parlour_core.league.sheets.dates import is_date
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading import totals
from parlour_core.league.sheets.reading.pages import Layout, Row
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.text import NAME_LIMIT, quoted

_LANE = re.compile(r"lanes? ?\d{1,4}(?:(?: ?[-–—/&+,] ?| and | to )\d{1,4}(?! ?-\d))?", re.IGNORECASE)
_WITH_A_LANE = re.compile(
    rf"^(?P<before>{_LANE.pattern}) ?[:–—-] ?(?=\S)|(?<=\S)(?: ?[(,–—-] ?)(?P<after>{_LANE.pattern})\)?$", re.IGNORECASE
)
_OF_A_MATCH = re.compile(r" (?:vs?\.?|versus|against) ", re.IGNORECASE)
_NO_NAME = re.compile(r".*:.*|(?:weekly |league )?(?:scores?|score ?sheet|results|recap)|[\W\d]*", re.IGNORECASE)


class TeamHeading(NamedTuple):
    row: Row
    cells: dict[Role, int]
    """Where it has the team's name, and perhaps its lane."""

    def apply_to(self, source: Source) -> None:
        for role, at in self.cells.items():
            source.take(role, self.row, at)
        if found := _WITH_A_LANE.search(name := source[Role.TEAM]):
            source.take(Role.LANES, self.row, self.cells[Role.TEAM])
            source.values[Role.LANES] = found["before"] or found["after"]
            source.values[Role.TEAM] = name[: found.start()] + name[found.end() :]


def night_in(row: Row) -> dict[Role, str]:
    """The week and the date in a row such as `Week 3, 1 Oct 2026`, or `Week:` beside 3."""
    week = split_week(" ".join(row.cells))[0]
    dates = [rest for cell in row.cells if is_date(rest := split_week(cell)[1])]
    found = {Role.WEEK: str(week or ""), Role.DATE: dates[0] if len(dates) == 1 and week else ""}
    if len(filled := list(filter(None, row.cells))) == 1 and dates == filled:
        found[Role.DATE] = dates[0]
    return {role: text for role, text in found.items() if text}


def night_of_page(layout: Layout, asker: Asker) -> dict[Role, str]:
    """The night that a sheet's name gives, or a title above its header."""
    name = layout.page.name
    heading = night_in(Row(0, [f"Week {name}" if re.fullmatch(r"[0-9]{1,3}", name) else name]))
    named = heading.get(Role.WEEK)
    for row in layout.page.rows[: layout.header] if Role.WEEK not in layout.roles else ():
        if Role.WEEK in (found := night_in(row)):
            heading |= found
            if named and named != (titled := found[Role.WEEK]):
                cause = f"the sheet is named for week {named}, but its title says week {titled}"
                refusal = Source(name, row, {}, {}).error(f"{cause}; correct one of them", Role.WEEK)
                text = f"{quoted(name)} has week {titled} in its title. Which week is it?"
                answers = {week: f"Week {week}" for week in (named, titled)}
                heading[Role.WEEK] = asker.ask(SheetQuestion(f"week of {name}", text, answers, refusal))
    return heading


def league_title(layout: Layout) -> str:
    """A line of its own at the top of the sheet, without any week or date in it."""
    top = layout.page.rows[0]
    if not layout.header or len(cells := list(filter(None, top.cells))) > 1 or top.number in team_headings(layout):
        return ""
    parts = [x for x in re.split(r" [-–—] ", cells[0]) if not is_date(x) and split_week(x)[0] is None]
    title = " - ".join(parts)
    return "" if len(title) > NAME_LIMIT or _NO_NAME.fullmatch(title) or role_of(title) != Role.UNUSED else title


def team_headings(layout: Layout) -> dict[int, TeamHeading]:
    """By their rows' numbers. Only in a sheet without a column for the team, whose first bowler has such a heading."""
    if not layout.roles.isdisjoint((Role.TEAM, Role.TEAM_NUMBER)):
        return {}
    rows, games = layout.page.rows, [column.at for column in layout.columns if column.role in (*GAMES, Role.SCORE)]
    headers = {at for at, row in enumerate(rows) if layout.is_header(row)}
    start = layout.header - 1 if layout.header and len(headers) > 1 else layout.header
    runs: dict[int, TeamHeading] = {}
    waiting = None

    def is_an_empty_total(at: int) -> bool:
        """Such a name is a team's only if its bowlers, or their header, come next."""
        below = rows[min(at + 1, len(rows) - 1)]
        has_bowlers = at + 1 in headers or (any(map(below.cell, games)) and not totals.has_a_label(below))
        return totals.has_a_label(rows[at]) and not has_bowlers

    for at in range(start, len(rows)):
        if (cells := _team_cells(rows[at], layout)) and not is_an_empty_total(at):
            # Of two in a row, the second is a bowler without scores, unless the first is a title over the header.
            waiting = waiting if waiting and at - 1 not in headers else (at, TeamHeading(rows[at], cells))
        elif at not in headers and any(map(rows[at].cell, games)):
            if not waiting and not runs:
                return {}
            runs |= dict([waiting] if waiting else [])
            waiting = None
    # Where teams are set apart, a name alone in the midst of one is a bowler without scores.
    apart = {at: each for at, each in runs.items() if at == min(runs) or _is_set_apart(rows, at, headers)}
    # A week's heading sets its first team apart in any case, so says nothing of the others.
    found = apart if any(at != min(runs) and not night_in(rows[at - 1]) for at in apart) else runs
    return {each.row.number: each for each in found.values()} if len(found) > 1 else {}


def _team_cells(row: Row, layout: Layout) -> dict[Role, int]:
    filled = [column.at for column in layout.columns if row.cell(column.at)]
    if len(filled) > 2:
        return {}
    lanes = [at for at in filled if _LANE.fullmatch(row.cell(at))]
    names = [at for at in filled if at not in lanes]
    if len(names) != 1 or night_in(row):
        return {}
    name = row.cell(names[0])
    if not any(map(str.isalpha, name)) or _OF_A_MATCH.search(name):
        return {}
    return {Role.TEAM: names[0]} | ({Role.LANES: lanes[0]} if lanes else {})


def _is_set_apart(rows: list[Row], at: int, headers: set[int]) -> bool:
    above = rows[at - 1]
    is_after_gap = above.number + 1 < rows[at].number
    return is_after_gap or at + 1 in headers or bool(night_in(above)) or totals.has_a_label(above)
