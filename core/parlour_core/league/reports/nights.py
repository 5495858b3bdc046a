"""One table of every bowler's night, with the average and handicap that were used."""

from parlour_core.league.reports.columns import game_titles
from parlour_core.league.reports.wording import after_week, game_cell, titled
from parlour_core.league.results.season import Season
from parlour_core.report import Report, Row, Table


def nights_report(season: Season, last: int) -> Report:
    league = season.league
    titles = max((game_titles(league.rules_in(week)) for week in range(1, max(1, last) + 1)), key=len)
    rows: list[Row] = []
    for result in season.results:
        for side in result.sides if result.week <= last else ():
            team = league.team[side.side.team].name
            for at, line in enumerate(side.lines):
                if line.line.bowler is not None and line.line.scores:
                    name, used = league.labels[line.line.bowler], (line.average.value, line.handicap.value)
                    games = (game_cell(line, game) for game in range(len(titles)))
                    rows.append((result.week, team, name, *used, *games, side.points_of(at)))
    report = titled(league, f"Bowlers’ nights {after_week(last)}")
    report.add(Table(("Week", "Team", "Bowler", "Average", "Handicap", *titles, "Points"), rows))
    return report
