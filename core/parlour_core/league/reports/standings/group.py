"""A group's results: one night's games, and its standings."""

from collections.abc import Sequence

from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.rules import BowlerOrder
from parlour_core.league.reports.columns import ReportColumn, game_columns, table_of
from parlour_core.league.reports.wording import cut_to_decimals, long_date, team_name
from parlour_core.league.results.placings import Placing, TeamPlacing
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Table, Value


def night_report(season: Season, week: int) -> Report:
    league = season.league
    report = Report(f"{league.name}: {night_title(league, week)}", compact=True)
    report.add(
        Heading(league.name, 1), Heading(" · ".join(filter(None, [night_title(league, week), league.centre])), 3)
    )
    add_night_results(report, season, week)
    return report


def night_title(league: League, week: int) -> str:
    if not 1 <= week <= len(league.weeks):
        return "Before the first night"
    return long_date(league.weeks[week - 1].date) or f"Night {week}"


def add_night_results(report: Report, season: Season, week: int) -> None:
    league, placings = season.league, season.night_placings(week)
    if not placings:
        report.add(Lines(["Nobody has bowled yet."]))
        return
    if teams := season.team_placings(week, week):
        report.add(Heading("Teams, by total pins"), team_placings_table(teams))
    nights = {night.bowler: night for night in season.nights_in(week)}
    titles = [str(game + 1) for game in range(league.weeks[week - 1].games)]
    columns: list[ReportColumn[Placing]] = [
        *_place_and_bowler_columns(league),
        ReportColumn(
            "Team", 18, lambda row: team_name(league, nights[row.bowler.id].team), shown=bool(teams), minor=True
        ),
        *game_columns(titles, lambda row: nights[row.bowler.id].result),
        *_pins_and_average_columns(league, week, placings, "Handicap"),
    ]
    report.add(Heading(f"Results, {ranking_in_words(league, week)}"), table_of(columns, placings))


def ranking_in_words(league: League, week: int) -> str:
    rules = league.rules_in(week)
    if rules.standings.bowlers_by is BowlerOrder.AVERAGE:
        return "by average"
    return "by total pins with handicap" if rules.handicap.percent else "by total pins"


def placings_table(season: Season, first: int, last: int) -> Table:
    """A table of a group's bowlers in order. The column Handicap is the one for the next night."""
    league, placings = season.league, season.placings(first, last)
    has_handicap = bool(league.rules_in(last + 1).handicap.percent)
    columns: list[ReportColumn[Placing]] = [
        *_place_and_bowler_columns(league),
        ReportColumn("Games", 5, lambda row: row.games),
        *_pins_and_average_columns(league, last, placings, "Handicap pins"),
        ReportColumn(
            "Handicap", 8, lambda row: season.record(row.bowler, last).next_handicap.value, shown=has_handicap
        ),
        ReportColumn("High game", 9, lambda row: row.high_game, minor=True),
        ReportColumn(
            "High series", 11, lambda row: row.high_series, minor=True, shown=any(x.high_series for x in placings)
        ),
    ]
    return table_of(columns, placings)


def team_placings_table(rows: Sequence[TeamPlacing]) -> Table:
    has_handicap = any(row.handicap for row in rows)
    columns: list[ReportColumn[TeamPlacing]] = [
        ReportColumn("Place", 5, lambda row: row.place),
        ReportColumn("Team", 22, lambda row: row.team.name, bold=True, names_rows=True),
        ReportColumn("Games", 5, lambda row: row.games),
        ReportColumn("Pins", 6, lambda row: row.pins, bold=not has_handicap),
        ReportColumn("Handicap", 8, lambda row: row.handicap, shown=has_handicap),
        ReportColumn("Total", 6, lambda row: row.total, shown=has_handicap, bold=True),
    ]
    return table_of(columns, rows)


def _place_and_bowler_columns(league: League) -> list[ReportColumn[Placing]]:
    return [
        ReportColumn("Place", 5, lambda row: row.place),
        ReportColumn("Bowler", 20, lambda row: league.labels[row.bowler.id], bold=True, names_rows=True),
    ]


def _pins_and_average_columns(
    league: League, week: int, rows: Sequence[Placing], handicap_title: str
) -> list[ReportColumn[Placing]]:
    """The columns of pins and averages. The figure that gives the places is bold."""
    by_average = league.rules_in(week).standings.bowlers_by is BowlerOrder.AVERAGE
    with_handicap = not by_average and any(row.handicap for row in rows)
    # Two bowlers with one whole average and different places would look like a mistake.
    needs_decimals = by_average and len({row.average for row in rows}) < len({row.exact for row in rows})

    def average(row: Placing) -> Value:
        return cut_to_decimals(row.exact, 2) if needs_decimals else row.average

    return [
        ReportColumn("Pins", 5, lambda row: row.pins, bold=not by_average and not with_handicap),
        ReportColumn(handicap_title, 8, lambda row: row.handicap, shown=with_handicap, minor=True),
        ReportColumn("Total", 5, lambda row: row.total, shown=with_handicap, bold=True),
        ReportColumn("Average", 7, average, bold=by_average),
    ]
