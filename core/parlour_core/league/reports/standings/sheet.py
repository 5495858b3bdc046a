"""The standings sheet, which is pinned on the wall each week."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.rulebook.rules import Rounding
from parlour_core.league.model.week import Pairing, Week
from parlour_core.league.reports.columns import ReportColumn, table_of
from parlour_core.league.reports.notes import add_notes, new_rule_notes, pending_points_notes, unearned_points_notes
from parlour_core.league.reports.standings.group import (
    add_night_results,
    night_title,
    placings_table,
    ranking_in_words,
    team_placings_table,
)
from parlour_core.league.reports.standings.honours import add_achievements, add_season_honours, add_week_honours
from parlour_core.league.reports.standings.plain import full_standings_table, standings_by_division, winners_lines
from parlour_core.league.reports.standings.rosters import add_rosters
from parlour_core.league.reports.wording import after_week, long_date
from parlour_core.league.results.honours.winners import part_name, part_of
from parlour_core.league.results.scoring.figures import SideResult, Total
from parlour_core.league.results.season import Season
from parlour_core.report import Block, Heading, Lines, Report, Row, Table, Value
from parlour_core.text import counted


class SheetSection(StrEnum):
    """The sections of the standings sheet, by their names in `League.hidden_sections`."""

    STANDINGS = "standings"
    RESULTS = "results"
    NEXT_WEEK = "next week"
    WEEK_HONOURS = "top of the week"
    SEASON_HONOURS = "top of the season"
    ROSTERS = "rosters"
    ACHIEVEMENTS = "achievements"
    NOTES = "rulings"


class SheetPart(NamedTuple):
    title: str
    """In the list that turns it off."""
    add: Callable[[Report, Season, int], None]


def sheet_parts(league: League) -> dict[SheetSection, SheetPart]:
    """The parts that a league's standings sheet can have, in their order."""
    period = league.format.period
    if league.format.has_matches:
        first = {
            SheetSection.STANDINGS: SheetPart("Standings", _add_standings),
            SheetSection.RESULTS: SheetPart("The week’s results", _add_results),
            SheetSection.NEXT_WEEK: SheetPart("Next week’s lanes", _add_next_week),
        }
    else:
        first = {
            SheetSection.RESULTS: SheetPart("The night’s results", add_night_results),
            SheetSection.STANDINGS: SheetPart("Standings", _add_group_standings),
        }
    has_week = SheetSection.WEEK_HONOURS not in league.hidden_sections
    parts = first | {
        SheetSection.WEEK_HONOURS: SheetPart(f"Top of the {period}", add_week_honours),
        SheetSection.SEASON_HONOURS: SheetPart(
            "Top of the season", partial(add_season_honours, below_the_weeks=has_week)
        ),
        SheetSection.ROSTERS: SheetPart("Averages and handicaps", add_rosters),
        SheetSection.ACHIEVEMENTS: SheetPart("Achievements", add_achievements),
        SheetSection.NOTES: SheetPart("Notes and rulings", _add_notes),
    }
    return {section: part for section, part in parts.items() if section not in _needless_sections(league)}


def standings_sheet(season: Season, week: int) -> Report:
    league = season.league
    report = _report_with_masthead(league, week)
    for section, part in sheet_parts(league).items():
        if section not in league.hidden_sections:
            part.add(report, season, week)
    return report


def email_report(season: Season, week: int) -> Report:
    """The head of the sheet, the standings and the week's results, narrow enough for a mail on a phone."""
    report = _report_with_masthead(season.league, week)
    for section, part in sheet_parts(season.league).items():
        if section in (SheetSection.STANDINGS, SheetSection.RESULTS):
            part.add(report, season, week)
    report.sections = [each._replace(blocks=list(map(_without_minor_columns, each.blocks))) for each in report.sections]
    return report


def _without_minor_columns(block: Block) -> Block:
    if not isinstance(block, Table):
        return block
    return block.with_only_columns([at for at, title in enumerate(block.header) if title not in block.minor])._replace(
        widths=()
    )


def _needless_sections(league: League) -> set[SheetSection]:
    """The sections that a league has no use for.

    A group's standings have its averages, and a one-day event has no season.
    """
    if league.format.has_matches:
        return set()
    if league.latest_week > 1 or any(bowler.carried_games for bowler in league.bowlers):
        return {SheetSection.ROSTERS}
    return {SheetSection.ROSTERS, SheetSection.STANDINGS, SheetSection.SEASON_HONOURS, SheetSection.ACHIEVEMENTS}


def _report_with_masthead(league: League, week: int) -> Report:
    report = Report(f"{league.name}: {league.format.period} {week}" if week else league.name, compact=True, linked=True)
    report.add(*_masthead(league, week))
    return report


def _masthead(league: League, week: int) -> Iterator[Block]:
    yield Heading(league.name, 1)
    if not league.format.has_matches:
        when = [night_title(league, week)]
    elif week:
        when = [f"Week {week} of {len(league.weeks)}", long_date(league.weeks[week - 1].date)]
    else:
        when = ["Before week 1"]
    yield Heading(" · ".join(filter(None, [*when, league.centre])), 3)
    if league.officers:
        yield Lines([league.officers])
    if week and (note := league.weeks[week - 1].note):
        yield Lines([note], boxed=True)


def _add_standings(report: Report, season: Season, week: int) -> None:
    league = season.league
    part = part_of(league, week)
    first = league.parts[part][0]
    periods = {part_name(league, part) if len(league.parts) > 1 else "Standings": first}
    if first > 1:
        periods["Season"] = 1
    unearned = any(row.unearned for row in season.standings(1, week))
    for title, start in periods.items():
        for division, rows in standings_by_division(season, start, week).items():
            table = full_standings_table(rows, week, unearned=unearned)
            report.add(Heading(f"{title}: {division}" if division else title), table)
    key = "Won and Lost are points."
    if league.rules_in(week).handicap.percent:
        key += " Pins include the handicap, and the other figures do not."
    report.add(Lines([" ".join([*winners_lines(season, week), *pending_points_notes(season, week), key])]))


def _add_group_standings(report: Report, season: Season, week: int) -> None:
    league = season.league
    if teams := season.team_placings(1, week):
        report.add(Heading(f"Teams {after_week(league, week)}"), team_placings_table(teams))
    title = f"Standings {after_week(league, week)}, {ranking_in_words(league, week)}"
    report.add(Heading(title), placings_table(season, 1, week))
    rules, key = league.rules_in(week), []
    if rules.average.rounding is Rounding.DOWN:
        key.append("Averages are rounded down.")
    if any(night.games > rules.games for night in league.weeks[:week]):
        key.append(f"A series is a bowler's first {counted(rules.games, 'game')} of a night.")
    if key:
        report.add(Lines([" ".join(key)]))


def _add_results(report: Report, season: Season, week: int) -> None:
    league = season.league
    if not week:
        return
    games = league.rules_in(week).games
    rows: list[Row] = []
    winners: list[int] = []
    for match in season.week(week).matches:
        result = season.result(week, match)
        for side in result.sides:
            if side.won > min(each.won for each in result.sides):
                winners.append(len(rows))
            rows.append(_side_row(league, match, side))
        if len(match.sides) == 1:
            rows.append(["", "Bye" if match.is_bye else "Opponent not known", *[""] * (games + 2)])
    header = ("Lanes", "Team", *map(str, range(1, games + 1)), "Series", "Points")
    widths = (7, 21, *[5] * games, 7, 7)
    table = Table(header, rows, widths=widths, band=2, folds=2, bold_columns=["Lanes"], bold_rows=winners)
    counted = "with handicap" if league.rules_in(week).handicap.percent else ""
    title = ", ".join(filter(None, [f"Results of week {week}", _pairing_label(league.weeks[week - 1]), counted]))
    if rows:
        report.add(Heading(title), table)


def _pairing_label(week: Week) -> str:
    return "" if week.pairing is Pairing.LISTED else week.pairing.value


def _side_row(league: League, match: Match, side: SideResult) -> Row:
    def pins(total: Total) -> Value:
        if total.forfeited:
            return "forfeit"
        return total.pins if total.begun else None

    lanes = match.lanes if side.side.team == match.teams[0] else ""
    points = side.won if match.started and side.awards else None
    return lanes, league.team[side.side.team].name, *map(pins, side.games), pins(side.series), points


def _add_next_week(report: Report, season: Season, week: int) -> None:
    league = season.league
    if week >= len(league.weeks):
        return
    coming = season.week(week + 1)

    def team(match: Match, side: int) -> str:
        if side < len(match.teams):
            return league.team[match.teams[side]].name
        return "Bye" if match.is_bye else ""

    columns: list[ReportColumn[Match]] = [
        ReportColumn("Lanes", 7, lambda match: match.lanes, bold=True),
        ReportColumn("Team", 23, lambda match: team(match, 0)),
        ReportColumn("Opponent", 23, lambda match: team(match, 1)),
    ]
    title = ", ".join(filter(None, [f"Next: week {week + 1}", long_date(coming.date), _pairing_label(coming)]))
    if coming.matches:
        report.add(Heading(title), table_of(columns, coming.matches)._replace(folds=2))


def _add_notes(report: Report, season: Season, week: int) -> None:
    add_notes(report, season, week, week, *unearned_points_notes(season, week), *new_rule_notes(season.league, week))
