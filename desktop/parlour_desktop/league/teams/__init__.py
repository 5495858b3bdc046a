"""The Teams page and its forms."""

from parlour_desktop.league.teams.page import TeamsPage

__all__ = ["TeamsPage"]
