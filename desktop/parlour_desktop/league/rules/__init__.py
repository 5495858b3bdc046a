"""The Rules page."""

from parlour_desktop.league.rules.page import RulesPage

__all__ = ["RulesPage"]
