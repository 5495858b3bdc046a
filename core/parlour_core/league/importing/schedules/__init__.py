"""Schedules that others wrote: a row a match, or a bowling centre's grid of weeks by lanes."""
