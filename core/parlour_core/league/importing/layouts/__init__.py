"""The ways in which a table holds bowlers' nights. A layout is a module with `recognises` and `sources_of`."""

from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.layouts import bowlers_across, by_game, by_night, side_by_side, weeks_across
from parlour_core.league.importing.tables import SheetTable

LAYOUTS = (side_by_side, weeks_across, bowlers_across, by_game, by_night)
"""The first that recognises a table reads it."""


def sources_of(table: SheetTable, interview: Interview) -> list[Source]:
    """A source for each bowler's night."""
    layout = next(layout for layout in LAYOUTS if layout.recognises(table))
    sources: list[Source] = layout.sources_of(table, interview)
    return sources
