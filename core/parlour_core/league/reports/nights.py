"""One table of every bowler's night, with the average and handicap that were used."""

from parlour_core.league.reports.columns import ReportColumn, game_columns, table_of
from parlour_core.league.reports.wording import after_week, team_name, titled_report
from parlour_core.league.results.honours.highs import game_count_in_week
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.season import Season
from parlour_core.report import Report


def nights_report(season: Season, last: int) -> Report:
    league = season.league
    nights = [night for night in season.nights_between(1, last) if night.result.line.scores]
    games = max(game_count_in_week(league, week) for week in range(1, max(1, last) + 1))
    columns: list[ReportColumn[BowlerNight]] = [
        ReportColumn(league.format.period.capitalize(), 0, lambda night: night.week),
        ReportColumn("Team", 0, lambda night: team_name(league, night.team), shown=bool(league.teams)),
        ReportColumn("Bowler", 0, lambda night: league.labels[night.bowler], names_rows=True),
        ReportColumn("Average", 0, lambda night: night.result.average.value),
        ReportColumn("Handicap", 0, lambda night: night.result.handicap.value),
        *game_columns([f"Game {game + 1}" for game in range(games)], lambda night: night.result, 0),
        ReportColumn("Points", 0, lambda night: night.points, shown=league.format.has_matches),
    ]
    report = titled_report(league, f"Bowlers’ nights {after_week(league, last)}")
    report.add(table_of(columns, nights)._replace(widths=()))
    return report
