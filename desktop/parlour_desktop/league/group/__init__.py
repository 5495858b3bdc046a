"""The pages of a group: its nights' scores, and its members."""

from parlour_desktop.league.group.members import MembersPage
from parlour_desktop.league.group.page import NightsPage

__all__ = ["MembersPage", "NightsPage"]
