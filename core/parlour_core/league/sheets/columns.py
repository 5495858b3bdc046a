"""Moved to `importing`."""

from parlour_core.league.importing.cells.roles import Role, resemblance

__all__ = ["Role", "resemblance"]
