"""What a league prints: standings, a match's recap, and blank sheets."""

from collections.abc import Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.results.figures import AwardKind, Result
from parlour_core.league.results.records import BowlerRecord
from parlour_core.league.results.season import Season
from parlour_core.report import Block, Heading, Lines, Report, Row, Table, Value

STANDINGS_HEADER = ("Place", "Team", "Won", "Lost", "Pins", "Scratch")
RECORDS_HEADER = ("Bowler", "Games", "Pins", "Average", "Handicap", "High game", "High series")


def standings_table(season: Season, first: int, last: int) -> Table:
    rows = [(x.place, x.team.name, x.won, x.lost, x.pins, x.scratch) for x in season.standings(first, last)]
    return Table(STANDINGS_HEADER, rows)


def records_table(league: League, records: list[BowlerRecord]) -> Table:
    rows = [
        (league.labels[x.bowler.id], x.games, x.pins, x.average, x.next_handicap.value, x.high_game, x.high_series)
        for x in records
    ]
    return Table(RECORDS_HEADER, rows)


def standings_title(first: int, last: int) -> str:
    if first > 1:
        return f"Standings for weeks {first} to {last}"
    return f"Standings after week {last}" if last else "Standings before week 1"


def standings_report(season: Season, first: int, last: int) -> Report:
    report = Report(season.league.name)
    report.add(Heading(standings_title(first, last)))
    report.add(standings_table(season, first, last))
    report.add(records_table(season.league, season.records(last)))
    if notes := list(_notes(season, first, last)):
        report.add(Heading("Notes and rulings"), Lines(notes))
    return report


def recap_report(season: Season, result: Result) -> Report:
    report = Report(season.league.name)
    report.add(*_sheet(season, result, blank=False))
    return report


def blank_sheets_report(season: Season, week: int) -> Report:
    report = Report(f"{season.league.name}: sheets for week {week}")
    for index, match in enumerate(season.week(week).matches):
        report.add(*_sheet(season, season.result(week, match), blank=True), new_page=index > 0)
    return report


def occasion(league: League, result: Result) -> str:
    date = result.match.date or league.weeks[result.week - 1].date
    lanes = result.match.lanes
    return ", ".join(filter(None, [f"Week {result.week}", str(date or ""), lanes and f"lanes {lanes}"]))


def game_titles(rules: LeagueRules) -> list[str]:
    return [f"Game {game + 1}" for game in range(rules.games)]


def total_rows(result: Result, side: int) -> list[tuple[str, list[Value]]]:
    """The rows under a team's bowlers, with a figure for each game and one for the series."""
    own = result.sides[side]
    totals = [*own.games, own.series]
    awards = [*(own.award(AwardKind.GAME, game) for game in range(result.rules.games)), own.award(AwardKind.SERIES)]
    return [
        ("Scratch", [total.scratch if total.begun else None for total in totals]),
        ("Handicap", [total.handicap if total.begun else None for total in totals]),
        ("Total", [total.pins if total.begun else None for total in totals]),
        ("Points", [award.won if award else None for award in awards]),
    ]


def _sheet(season: Season, result: Result, *, blank: bool) -> Iterator[Block]:
    league = season.league
    yield Heading(league.title_of(result.match))
    yield Lines([occasion(league, result)])
    for at, side in enumerate(result.match.sides):
        name, won = league.team[side.team].name, result.sides[at].won
        yield Lines([""])
        if side.forfeit:
            yield Heading(f"{name}: forfeit")
            continue
        yield Heading(name if blank else f"{name}: {won} of {plain(result.points_on_offer)} points")
        header = ("Bowler", "Average", "Handicap", *game_titles(result.rules), "Series")
        yield Table(header, list(_rows(league, result, at, blank=blank)), form=blank)
        yield Lines(["", f"Captain's signature: {'_' * 45}"])
    if notes := [*_match_notes(league, result), *_average_notes(season, result)]:
        yield Lines(["", *notes])


def _rows(league: League, result: Result, side: int, *, blank: bool) -> Iterator[Row]:
    lines = result.sides[side].lines
    handicaps = [line.handicap.value for line in lines]
    empty = [""] * (result.rules.games + 1)
    for line in lines:
        scores: list[Value] = []
        for game, counted in enumerate(line.games):
            score = line.line.score(game)
            missing = score and counted and counted.missing and f"{score.mark.name.lower()} {counted.scratch}"
            scores.append(missing or (counted.scratch if counted else None))
        figures = empty if blank else [*scores, line.series]
        yield (league.name_of(line.line), line.average.value, line.handicap.value, *figures)
    for label, totals in total_rows(result, side):
        yield (label, "", sum(handicaps) if blank and label == "Handicap" else "", *(empty if blank else totals))


def _match_notes(league: League, result: Result) -> Iterator[str]:
    match = result.match
    given = [f"{league.team[s.team].name} {plain(s.ruling)}" for s in match.sides if s.ruling is not None]
    if given or match.note:
        ruling = f"Points by ruling: {', '.join(given)}. " if given else ""
        yield f"Week {result.week}, {league.title_of(match)}. {ruling}{match.note}".strip()


def _average_notes(season: Season, result: Result) -> Iterator[str]:
    for side in result.match.sides:
        for line in side.lines:
            for ruling in season.averages.rulings(line.bowler, result.week) if line.bowler is not None else ():
                yield _ruled(season.league, ruling)


def _notes(season: Season, first: int, last: int) -> Iterator[str]:
    league = season.league
    for result in season.results:
        if first <= result.week <= last:
            yield from _match_notes(league, result)
    for ruling in league.rulings:
        if ruling.first_week <= last + 1 and ruling.last_week >= first:
            yield f"Weeks {ruling.first_week} to {ruling.last_week}: {_ruled(league, ruling)}"


def _ruled(league: League, ruling: Ruling) -> str:
    return f"{league.bowler[ruling.bowler].name} has an average of {ruling.average} by ruling. {ruling.note}".strip()
