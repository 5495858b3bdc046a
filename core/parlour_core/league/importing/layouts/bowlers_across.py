"""A row for each game, with a column for each bowler, as friends keep it."""

from dataclasses import replace

from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.layouts import by_game, by_night
from parlour_core.league.importing.layouts.headings import night_of_page
from parlour_core.league.importing.tables import SheetTable


def recognises(table: SheetTable) -> bool:
    return Role.OWN_SCORES in table.roles


def sources_of(table: SheetTable, interview: Interview) -> list[Source]:
    # A total at the end of a row is everybody's, and no bowler's series.
    others = (x for x in table.columns if x.role is not Role.OWN_SCORES)
    shared, sources = [x._replace(role=Role.UNUSED) if x.role is Role.SERIES else x for x in others], []
    for column in (x for x in table.columns if x.role is Role.OWN_SCORES):
        rows = by_night.rows_of(
            replace(table, columns=(*shared, column._replace(role=Role.SCORE))),
            {},
            night_of_page(table, interview),
            interview,
        )
        named = (x.with_cell(Role.BOWLER, column.title, table.header, column.at) for x in rows if x.has_scores)
        sources += by_game.folded_into_nights(list(named))
    return sorted(sources, key=lambda source: source.row.number)
