"""The plain standings: the teams, the bowlers, and any notes."""

from collections.abc import Sequence
from fractions import Fraction

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import counted_points
from parlour_core.league.model.people import Team
from parlour_core.league.model.rulebook.money import Settled
from parlour_core.league.model.rulebook.rules import Order
from parlour_core.league.reports.columns import ReportColumn, table_of
from parlour_core.league.reports.notes import add_notes, warn_of_missing_scores
from parlour_core.league.reports.standings.group import placings_table, team_placings_table
from parlour_core.league.reports.wording import after_week, cut_to_decimals, titled_report
from parlour_core.league.results.honours.highs import team_figures
from parlour_core.league.results.honours.winners import (
    FirstPlaceTie,
    PartWinner,
    has_withdrawn,
    part_winners,
    place_of,
    roll_off_winner,
    tie_for_first,
    with_withdrawn_teams_last,
)
from parlour_core.league.results.records import BowlerRecord
from parlour_core.league.results.season import Season
from parlour_core.league.results.standings import Standing
from parlour_core.report import Heading, Lines, Report, Table, Value
from parlour_core.text import alphabetical, listed


def standings_report(season: Season, first: int, last: int) -> Report:
    league = season.league
    report = Report(league.name, compact=True)
    warn_of_missing_scores(report, season, last)
    if league.format.places_bowlers:
        report.add(Heading(standings_title(league, first, last)))
        if teams := season.team_placings(first, last):
            report.add(team_placings_table(teams))
        report.add(placings_table(season, first, last))
        add_notes(report, season, first, last)
        return report
    report.add(Heading(standings_title(league, first, last)))
    for division, rows in standings_by_division(season, first, last).items():
        table = standings_table(league, rows, last)
        report.add(*([Heading(division, 3), table] if division else [table]))
    if winners := winners_lines(season, last):
        report.add(Lines(winners))
    report.add(records_table(league, season.records(last)))
    add_notes(report, season, first, last)
    return report


def bowlers_report(season: Season, last: int) -> Report:
    report = titled_report(season.league, f"Bowlers {after_week(season.league, last)}")
    warn_of_missing_scores(report, season, last)
    report.add(records_table(season.league, season.records(last)))
    return report


def standings_title(league: League, first: int, last: int) -> str:
    if first > 1:
        return f"Standings for {league.format.period}s {first} to {last}"
    return f"Standings {after_week(league, last)}"


def standings_by_division(season: Season, first: int, last: int) -> dict[str, list[Standing]]:
    """The standings under each division's title, which is empty in a league that has none."""
    divisions = sorted({team.division for team in season.league.teams}, key=lambda name: (not name, alphabetical(name)))
    if not any(divisions):
        return {"": with_withdrawn_teams_last(season.standings(first, last), last)}
    each = {name or "Other teams": season.standings(first, last, name) for name in divisions}
    return {name: with_withdrawn_teams_last(rows, last) for name, rows in each.items() if rows}


def percent_won(row: Standing) -> Value:
    """The percentage of points that a team won, to the nearest tenth."""
    return None if row.percent is None else cut_to_decimals(row.percent + Fraction(1, 20), 1)


def _scratch_pins_of(row: Standing) -> int | None:
    """A team's scratch pins, or nothing if its pins were carried in without their scratch total."""
    return None if row.team.carried_pins and not row.team.carried_scratch and row.scratch < row.pins else row.scratch


def standings_table(league: League, rows: Sequence[Standing], last: int) -> Table:
    columns: list[ReportColumn[Standing]] = [
        ReportColumn("Place", 5, lambda row: place_of(row, last)),
        ReportColumn("Team", 18, lambda row: row.team.name, names_rows=True),
        ReportColumn("Won", 4, lambda row: row.won),
        ReportColumn("Lost", 4, lambda row: row.lost),
        ReportColumn("Unearned", 8, lambda row: row.unearned, shown=any(row.unearned for row in rows)),
        ReportColumn("Percent", 7, percent_won, shown=league.rules_in(last).standings.by is Order.PERCENT),
        ReportColumn("Pins", 5, lambda row: row.pins),
        ReportColumn("Scratch", 7, _scratch_pins_of, minor=True),
    ]
    return table_of(columns, rows)


def full_standings_table(rows: Sequence[Standing], last: int, *, unearned: bool, divisions: bool = False) -> Table:
    figures = {row.team.id: team_figures(row.sides) for row in rows}
    handicapped = any(row.pins != row.scratch for row in rows)

    def name(row: Standing) -> str:
        return f"{row.team.name} (withdrew)" if has_withdrawn(row.team, last) else row.team.name

    columns: list[ReportColumn[Standing]] = [
        ReportColumn("Place", 6, lambda row: place_of(row, last)),
        ReportColumn("No.", 4, lambda row: row.team.number, minor=True),
        ReportColumn("Team", 26, name, bold=True, names_rows=True),
        ReportColumn("Division", 12, lambda row: row.team.division, shown=divisions),
        ReportColumn("Won", 6, lambda row: row.won, bold=True),
        ReportColumn("Lost", 6, lambda row: row.lost),
        ReportColumn("Unearned", 9, lambda row: row.unearned, shown=unearned),
        ReportColumn("Percent", 8, percent_won),
        ReportColumn("Average", 8, lambda row: figures[row.team.id].average, minor=True),
        ReportColumn("Pins", 7, lambda row: row.pins),
        ReportColumn("Scratch", 8, _scratch_pins_of, minor=True, shown=handicapped),
        ReportColumn("High game", 10, lambda row: figures[row.team.id].high_game, minor=True),
        ReportColumn("High series", 11, lambda row: figures[row.team.id].high_series, minor=True),
    ]
    return table_of(columns, rows)


def uneven_byes_warning(league: League, rows: Sequence[Standing], last: int) -> str:
    """A warning for the secretary, where the lead comes from having had more matches."""
    playing = [row for row in rows if row.percent is not None and not has_withdrawn(row.team, last)]
    if len(playing) < 2 or league.rules_in(last).standings.by is not Order.POINTS:
        return ""
    first, best = playing[0], max(playing, key=lambda row: row.percent or 0)
    if best.place == first.place or best.on_offer >= first.on_offer:
        return ""
    return (
        f"{best.team.name} has had fewer points to play for than {first.team.name}, and would lead by percentage. "
        "The rules can place the teams by that."
    )


def winners_lines(season: Season, last: int) -> list[str]:
    """Who won each half that is over, and the roll-off."""
    league, lines = season.league, []
    for winner in part_winners(season, last):
        lines.append(f"{winner.contest}: won by {names_of(winner.teams)}.")
        if winner.beaten_on_pins:
            lines.append(won_on_pins_sentence(winner))
    if (champion := roll_off_winner(season, last)) is not None:
        lines.append(f"Roll-off: won by {league.team[champion].name}.")
    if league.tie_break.by is Settled.ROLL_OFF and last == league.latest_week:
        stayed = [row for row in season.standings(1, last) if not has_withdrawn(row.team, last)]
        if (tie := tie_for_first(league, stayed, last)) and tie.settled is Settled.ROLL_OFF:
            lines.append(tie_sentence(tie))
    return lines


def won_on_pins_sentence(winner: PartWinner) -> str:
    level = names_of([*winner.teams, *winner.beaten_on_pins])
    return f"{level} were level on points, and pins placed them."


def tie_sentence(tie: FirstPlaceTie) -> str:
    first, teams = tie.teams[0], [row.team for row in tie.teams]
    points = f", with {counted_points(first.won)}" if all(row.won == first.won for row in tie.teams) else ""
    pins = listed([f"{row.team.name} {row.pins}" for row in tie.teams], most=len(teams))
    outcomes = {
        Settled.SHARED: "They share their places’ money.",
        Settled.PINS: f"Pins settle it: {pins}.",
        Settled.ROLL_OFF: f"{first.team.name} won the roll-off.",
    }
    return f"{names_of(teams)} are level for first place{points}. {outcomes[tie.settled]}"


def names_of(teams: Sequence[Team]) -> str:
    return listed([team.name for team in teams], most=len(teams))


def records_table(league: League, records: Sequence[BowlerRecord]) -> Table:
    has_handicap = league.format.has_matches or any(record.next_handicap.value for record in records)
    columns: list[ReportColumn[BowlerRecord]] = [
        ReportColumn("Bowler", 18, lambda record: league.labels[record.bowler.id]),
        ReportColumn("Games", 5, lambda record: record.games),
        ReportColumn("Pins", 5, lambda record: record.pins, minor=True),
        ReportColumn("Average", 7, lambda record: record.average),
        ReportColumn("Handicap", 8, lambda record: record.next_handicap.value, shown=has_handicap),
        ReportColumn("High game", 9, lambda record: record.high_game, minor=True),
        ReportColumn("High series", 11, lambda record: record.high_series, minor=True),
    ]
    return table_of(columns, records)
