"""Final averages, for the association."""

from parlour_core.league.reports.columns import ReportColumn, in_two_halves_if_long, table_of
from parlour_core.league.reports.notes import warn_of_missing_scores
from parlour_core.league.reports.wording import after_week, long_date, surname_sort_key, titled_report
from parlour_core.league.results.final import FinalAverage, final_averages
from parlour_core.league.results.season import Season
from parlour_core.report import Report


def final_averages_report(season: Season, last: int) -> Report:
    league = season.league
    dates = [week.date for week in league.weeks[:last] if week.date]
    span = f"{long_date(dates[0])} to {long_date(dates[-1])}" if len(dates) > 1 else ""
    report = titled_report(league, f"Final averages {after_week(league, last)}", league.centre, span, league.officers)
    warn_of_missing_scores(report, season, last)
    finals = sorted(final_averages(league, last), key=lambda final: surname_sort_key(final.bowler.name))
    columns: list[ReportColumn[FinalAverage]] = [
        ReportColumn("Bowler", 22, lambda final: league.labels[final.bowler.id]),
        ReportColumn("Number", 12, lambda final: final.bowler.number, shown=any(x.bowler.number for x in finals)),
        ReportColumn("Games", 7, lambda final: final.games),
        ReportColumn("Pins", 7, lambda final: final.pins),
        ReportColumn("Average", 8, lambda final: final.average),
    ]
    report.add(in_two_halves_if_long(table_of(columns, finals)))
    return report
