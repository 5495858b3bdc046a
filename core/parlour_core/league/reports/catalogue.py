"""Every report of a league, by its name on the command line. The window's list of reports is the same."""

from collections.abc import Callable
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.reports.bowler import bowler_report, find_bowler
from parlour_core.league.reports.bylaws import bylaws_report
from parlour_core.league.reports.final import final_averages_report
from parlour_core.league.reports.money import money_report, statement_report
from parlour_core.league.reports.nights import nights_report
from parlour_core.league.reports.payout import payout_report
from parlour_core.league.reports.recap import blank_sheets_report, recaps_report
from parlour_core.league.reports.schedule import schedule_report, wall_schedule_report
from parlour_core.league.reports.standings.plain import standings_report
from parlour_core.league.reports.standings.rosters import rosters_report
from parlour_core.league.reports.standings.sheet import standings_sheet
from parlour_core.league.results.season import Season
from parlour_core.report import Report


class ListedReport(NamedTuple):
    title: str
    make: Callable[[Season, int], Report]
    """As of a week."""
    ahead: bool = False
    """It is for a week to come, by default the next. The others stop at the latest week that was bowled."""
    for_money: bool = False
    needs_matches: bool = False

    def as_of(self, season: Season, week: int | None = None) -> Report:
        league = season.league
        if self.needs_matches and not league.format.has_matches:
            raise InputError(f"{league.name} is a group, which has no matches; its results are on the standings sheet")
        if self.ahead:
            return self.make(season, min(league.next_week, len(league.weeks)) if week is None else week)
        return self.make(season, league.latest_week if week is None else min(week, league.latest_week))


REPORTS = {
    "sheet": ListedReport("Standings sheet", standings_sheet),
    "recaps": ListedReport("The week’s recaps", recaps_report, needs_matches=True),
    "blank": ListedReport("Blank score sheets", blank_sheets_report, ahead=True, needs_matches=True),
    "standings": ListedReport("Plain standings", lambda season, week: standings_report(season, 1, week)),
    "rosters": ListedReport("Averages and handicaps", rosters_report),
    "nights": ListedReport("Every bowler’s nights", nights_report),
    "schedule": ListedReport("Schedule, as a list", lambda season, _: schedule_report(season), needs_matches=True),
    "schedule-grid": ListedReport(
        "Schedule, for the wall", lambda season, _: wall_schedule_report(season), needs_matches=True
    ),
    "money": ListedReport("Balances and funds", money_report, for_money=True),
    "payout": ListedReport("Prizes", payout_report, for_money=True),
    "statement": ListedReport("Treasurer’s statement", statement_report, for_money=True),
    "final": ListedReport("Final averages", final_averages_report),
    "bylaws": ListedReport("Rules, as sentences", lambda season, week: bylaws_report(season.league, week + 1)),
}
BOWLERS_PAGE = "bowler"
"""It is not in that list, since it needs a name."""


def named_report(season: Season, name: str, week: int | None = None, bowler: str | None = None) -> Report:
    """The report of a name, as the command line asks for it."""
    if name != BOWLERS_PAGE:
        if bowler is not None:
            raise InputError(f"--bowler goes with --report {BOWLERS_PAGE}, not with {name}")
        return REPORTS[name].as_of(season, week)
    if not bowler:
        raise InputError("Say whose page it is, with --bowler NAME")
    latest = season.league.latest_week
    return bowler_report(season, find_bowler(season.league, bowler), latest if week is None else min(week, latest))
