"""Moved to `importing`."""

from parlour_core.league.importing.schedules.rows import NoSchedule, read_lane

__all__ = ["NoSchedule", "read_lane"]
