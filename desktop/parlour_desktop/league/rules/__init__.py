"""The Rules page, and the form that starts a new league."""

from parlour_desktop.league.rules.new import ask_new_league
from parlour_desktop.league.rules.page import RulesPage

__all__ = ["RulesPage", "ask_new_league"]
