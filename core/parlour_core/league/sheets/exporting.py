"""Moved to `importing`."""

from parlour_core.league.importing.exporting import sheet_report

__all__ = ["sheet_report"]
