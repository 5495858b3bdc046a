"""The Standings and Bowlers pages, and the league's reports."""

from parlour_desktop.league.standings.bowlers import BowlersPage
from parlour_desktop.league.standings.page import StandingsPage
from parlour_desktop.league.standings.period import Period
from parlour_desktop.league.standings.reports import ReportsButton

__all__ = ["BowlersPage", "Period", "ReportsButton", "StandingsPage"]
