"""Final averages, for the association."""

from parlour_core.league.reports.columns import Column, folded, table_of
from parlour_core.league.reports.notes import warn_of_missing_scores
from parlour_core.league.reports.wording import after_week, by_surname, long_date, titled
from parlour_core.league.results.final import FinalAverage, final_averages
from parlour_core.league.results.season import Season
from parlour_core.report import Report


def final_report(season: Season, last: int) -> Report:
    league = season.league
    dates = [week.date for week in league.weeks[:last] if week.date]
    span = f"{long_date(dates[0])} to {long_date(dates[-1])}" if len(dates) > 1 else ""
    report = titled(league, f"Final averages {after_week(league, last)}", league.centre, span, league.officers)
    warn_of_missing_scores(report, season, last)
    finals = sorted(final_averages(league, last), key=lambda final: by_surname(final.bowler.name))
    columns: list[Column[FinalAverage]] = [
        Column("Bowler", 22, lambda final: league.labels[final.bowler.id]),
        Column("Number", 12, lambda final: final.bowler.number, shown=any(x.bowler.number for x in finals)),
        Column("Games", 7, lambda final: final.games),
        Column("Pins", 7, lambda final: final.pins),
        Column("Average", 8, lambda final: final.average),
    ]
    report.add(folded(table_of(columns, finals)))
    return report
