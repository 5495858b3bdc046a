"""A match on one page: its recap, or the blank sheet that it is scored on."""

from collections.abc import Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.score import Mark
from parlour_core.league.reports.columns import game_titles
from parlour_core.league.reports.notes import match_note, mending_notes, ruling_notes
from parlour_core.league.reports.wording import game_cell, long_date
from parlour_core.league.results.scoring.figures import AwardKind, Earner, LineResult, MatchResult, SideResult, Total
from parlour_core.league.results.scoring.match import team_handicaps
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Row, Table, Value

SPARE_LINES = 2
_SIGNATURE = Lines(["", f"Captain's signature: {'_' * 45}"])


def recap_report(season: Season, result: MatchResult) -> Report:
    report = Report(f"{season.league.name}: recap of week {result.week}", compact=True)
    _add_recap(report, season, result)
    return report


def recaps_report(season: Season, week: int) -> Report:
    report = Report(f"{season.league.name}: recaps of week {week}", compact=True)
    for result in season.results_in(week):
        _add_recap(report, season, result)
    if not report.sections:
        report.add(Lines(["No match of this week has been bowled yet."]))
    return report


def blank_sheets_report(season: Season, week: int) -> Report:
    league = season.league
    report = Report(f"{league.name}: sheets for week {week}", compact=True)
    for match in season.week(week).matches if 1 <= week <= len(league.weeks) else ():
        result = season.result(week, match)
        if result.match.is_bye and not result.sides[0].awards:
            continue
        _add_heading(report, league, result)
        for at, side in enumerate(result.sides):
            rows = list(_blank_rows(league, result, at))
            form = _recap_table(result, rows, *(["Paid"] if result.rules.fees.nightly else []))._replace(form=True)
            report.add(Heading(league.team[side.side.team].name), form, _SIGNATURE)
    if not report.sections:
        report.add(Lines(["The schedule has no match in this week."]))
    return report


def week_date_and_lanes(league: League, result: MatchResult) -> str:
    date = result.match.date or league.weeks[result.week - 1].date
    lanes = result.match.lanes
    return ", ".join(filter(None, [f"Week {result.week}", long_date(date), lanes and f"lanes {lanes}"]))


def _add_heading(report: Report, league: League, result: MatchResult) -> None:
    title = Heading(league.title_of(result.match), 1)
    report.add(title, Lines([f"{league.name}. {week_date_and_lanes(league, result)}"]), new_page=bool(report.sections))


def _add_recap(report: Report, season: Season, result: MatchResult) -> None:
    league = season.league
    _add_heading(report, league, result)
    for side in result.sides:
        heading = Heading(f"{league.team[side.side.team].name}: {_points_in_words(result, side)}")
        if side.side.forfeit:
            report.add(heading)
            continue
        bowlers, totals = list(_bowler_rows(league, result, side)), list(_total_rows(result, side))
        report.add(
            heading,
            _recap_table(result, bowlers + totals)._replace(totals=len(totals)),
            *_lineup_by_game_lines(league, side),
            _SIGNATURE,
        )
    rulings = (each for bowler in sorted(result.match.bowlers) for each in season.averages.rulings(bowler, result.week))
    notes = [
        match_note(league, result.week, result.match),
        *ruling_notes(league, rulings),
        *mending_notes(league, result),
    ]
    if any(notes):
        report.add(Lines(list(filter(None, notes))))


def _points_in_words(result: MatchResult, side: SideResult) -> str:
    if not side.awards:
        return "no points"
    words = ["forfeit"] if side.series.forfeited else []
    words.append(f"{plain(side.won - side.bonus)} of {plain(result.points_on_offer)} points")
    if side.unearned:
        words.append(f"{side.unearned} unearned")
    if side.bonus:
        words.append(f"and a bonus of {side.bonus}")
    return ", ".join(words)


def _recap_table(result: MatchResult, rows: list[Row], *more_titles: str) -> Table:
    """A side's table of games. Rows may stop short of the last columns."""
    header = ["Bowler", "Average", "Handicap", *game_titles(result.rules), "Series"]
    if result.rules.points.bowler_game or result.rules.points.bowler_series:
        header.append("Points")
    header += more_titles
    filled = [[*row, *[""] * len(header)][: len(header)] for row in rows]
    return Table(header, filled, widths=[22, *[10] * (len(header) - 1)], figures=header[1:])


def _bowler_rows(league: League, result: MatchResult, side: SideResult) -> Iterator[Row]:
    for at, line in enumerate(side.lines):
        games = (_game_value(line, game) for game in range(result.rules.games))
        yield (
            league.name_of(line.line),
            line.average.value,
            line.handicap.value,
            *games,
            line.series,
            side.points_of(at),
        )


def _lineup_by_game_lines(league: League, side: SideResult) -> list[Lines]:
    """Who bowled each game, in order, for a team that rotates its bowlers."""
    own, orders = side.side, []
    if not own.rotates:
        return []
    for game, total in enumerate(side.games):
        if total.begun:
            names = (league.name_of(own.lines[own.line_index_for(place, game)]) for place in own.places)
            orders.append(f"Game {game + 1}: {', '.join(names)}.")
    return [Lines(orders)]


def _game_value(line: LineResult, game: int) -> Value:
    score, figure = line.line.score(game), line.games[game]
    if score and figure and score.missing:
        return f"{'absent' if score.mark is Mark.ABSENT else 'vacant'} {figure.scratch}"
    return game_cell(line, game)


def _total_rows(result: MatchResult, side: SideResult) -> Iterator[Row]:
    totals = [*side.games, side.series]
    games = range(result.rules.games)
    awards = [*(side.award(AwardKind.GAME, game) for game in games), side.award(AwardKind.SERIES)]
    yield "Scratch", "", "", *(_pins_if_bowled(total, total.scratch) for total in totals)
    if any(targets := [award and award.target for award in awards]):
        yield "Target", "", "", *targets
    yield "Handicap", "", "", *(_pins_if_bowled(total, total.handicap) for total in totals)
    yield "Total", "", "", *("forfeit" if total.forfeited else _pins_if_bowled(total, total.pins) for total in totals)
    if any(awards):
        yield "Points", "", "", *(award and award.won for award in awards)
    unearned = [plain(award.share.unearned) if award and award.share else None for award in awards]
    if any(unearned):
        yield "Unearned", "", "", *unearned
    for bonus in (award for award in side.awards if award.kind.goes_to is Earner.BONUS):
        yield bonus.kind.title, "", "", *("" for _ in games), bonus.won


def _pins_if_bowled(total: Total, pins: int) -> int | None:
    return pins if total.begun and not total.forfeited else None


def _blank_rows(league: League, result: MatchResult, at: int) -> Iterator[Row]:
    for line in result.sides[at].lines:
        yield league.name_of(line.line), line.average.value, line.handicap.value
    yield from [()] * SPARE_LINES
    yield ("Scratch",)
    yield "Handicap", "", team_handicaps(league, result, 0)[at]
    yield ("Total",)
    yield ("Points",)
