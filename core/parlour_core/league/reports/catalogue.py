"""Every report of a league, by its name on the command line. The window's list of reports is the same."""

from collections.abc import Callable
from typing import NamedTuple

from parlour_core.league.reports.bylaws import bylaws_report
from parlour_core.league.reports.final import final_report
from parlour_core.league.reports.money import money_report, payout_report
from parlour_core.league.reports.nights import nights_report
from parlour_core.league.reports.recap import blank_sheets_report, recaps_report
from parlour_core.league.reports.schedule import schedule_report, wall_schedule_report
from parlour_core.league.reports.sheet import standings_sheet
from parlour_core.league.reports.standings import standings_report
from parlour_core.league.results.season import Season
from parlour_core.report import Report


class Listed(NamedTuple):
    title: str
    make: Callable[[Season, int], Report]
    """As of a week."""
    ahead: bool = False
    """It is for a week to come, by default the next. The others stop at the latest week that was bowled."""
    for_money: bool = False

    def as_of(self, season: Season, week: int | None = None) -> Report:
        league = season.league
        if self.ahead:
            return self.make(season, min(league.next_week, len(league.weeks)) if week is None else week)
        return self.make(season, league.latest_week if week is None else min(week, league.latest_week))


REPORTS = {
    "sheet": Listed("Standings sheet", standings_sheet),
    "recaps": Listed("The week’s recaps", recaps_report),
    "blank": Listed("Blank score sheets", blank_sheets_report, ahead=True),
    "standings": Listed("Plain standings", lambda season, week: standings_report(season, 1, week)),
    "nights": Listed("Every bowler’s nights", nights_report),
    "schedule": Listed("Schedule, as a list", lambda season, _: schedule_report(season)),
    "schedule-grid": Listed("Schedule, for the wall", lambda season, _: wall_schedule_report(season)),
    "money": Listed("Balances and funds", money_report, for_money=True),
    "payout": Listed("Prizes", payout_report, for_money=True),
    "final": Listed("Final averages", final_report),
    "bylaws": Listed("Rules, as sentences", lambda season, week: bylaws_report(season.league, week + 1)),
}
