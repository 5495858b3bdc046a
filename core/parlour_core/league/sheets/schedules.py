"""Moved to `importing`."""

from parlour_core.league.importing.schedules.listing import ListedWeek, read_schedule, with_listed_schedule

__all__ = ["ListedWeek", "read_schedule", "with_listed_schedule"]
