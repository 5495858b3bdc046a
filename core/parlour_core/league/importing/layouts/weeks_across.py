"""A row for each bowler, with each week's columns after the last week's."""

from dataclasses import replace

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.cells.titles import EVERY_NIGHT
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.layouts import by_game, by_night
from parlour_core.league.importing.layouts.headings import team_headings
from parlour_core.league.importing.tables import SheetTable


def recognises(table: SheetTable) -> bool:
    return any(column.night != EVERY_NIGHT for column in table.columns)


def sources_of(table: SheetTable, interview: Interview) -> list[Source]:
    teams, sources = team_headings(table), []
    for night in dict.fromkeys(column.night for column in table.columns if column.night != EVERY_NIGHT):
        own = replace(table, columns=tuple(x for x in table.columns if x.night in (night, EVERY_NIGHT)))
        facts = {role: text for role, text in ((Role.WEEK, str(night.week or "")), (Role.DATE, night.date)) if text}
        rows = by_night.rows_of(own, teams, facts, interview, across=True)
        sources += by_game.folded_into_nights(rows) if by_game.recognises(own) else rows
    return sources
