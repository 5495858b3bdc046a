"""Widgets, tables, charts, theme and jobs. Nothing here knows Parlour's subjects."""
