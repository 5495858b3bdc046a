"""Moved to `importing`."""

from parlour_core.league.importing.opening import is_league_file
from parlour_core.league.importing.tables import is_score_sheet

__all__ = ["is_league_file", "is_score_sheet"]
