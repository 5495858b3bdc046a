"""Every report of a league, by its name on the command line. The window's list of reports is the same."""

from collections.abc import Callable
from typing import NamedTuple

from parlour_core.league.reports.nights import nights_report
from parlour_core.league.reports.recap import blank_sheets_report, recaps_report
from parlour_core.league.reports.standings import standings_report
from parlour_core.league.results.season import Season
from parlour_core.report import Report


class Listed(NamedTuple):
    title: str
    make: Callable[[Season, int], Report]
    """As of a week."""
    ahead: bool = False
    """It is for a week to come, by default the next. The others stop at the latest week that was bowled."""

    def as_of(self, season: Season, week: int | None = None) -> Report:
        league = season.league
        if self.ahead:
            return self.make(season, min(league.next_week, len(league.weeks)) if week is None else week)
        return self.make(season, league.latest_week if week is None else min(week, league.latest_week))


REPORTS = {
    "standings": Listed("Plain standings", lambda season, week: standings_report(season, 1, week)),
    "recaps": Listed("Recaps", recaps_report),
    "blank": Listed("Blank score sheets", blank_sheets_report, ahead=True),
    "nights": Listed("Every bowler’s nights", nights_report),
}
