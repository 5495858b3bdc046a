"""The Schedule page and its forms."""

from parlour_desktop.league.schedule.page import SchedulePage

__all__ = ["SchedulePage"]
