"""What a league prints: standings, a match's recap, and blank sheets."""

from collections.abc import Iterator

from parlour_core.league.edits.roster import labels
from parlour_core.league.edits.schedule import lanes_of
from parlour_core.league.model.league import League, Ruling
from parlour_core.league.model.match import Missing
from parlour_core.league.model.rules import plain
from parlour_core.league.results.scoring import counted_as
from parlour_core.league.results.season import Record, Result, Season
from parlour_core.report import Block, Heading, Lines, Report, Row, Table, Value

STANDINGS_HEADER = ("Place", "Team", "Won", "Lost", "Pins", "Scratch")
RECORDS_HEADER = ("Bowler", "Games", "Pins", "Average", "Handicap", "High game", "High series")


def standings_table(season: Season, first: int, last: int) -> Table:
    return Table(STANDINGS_HEADER, [(each.place, each.team.name, *each[2:]) for each in season.standings(first, last)])


def records_table(league: League, records: list[Record]) -> Table:
    names = labels(league)
    return Table(RECORDS_HEADER, [(names[record.bowler.id], *record[1:]) for record in records])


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
    lanes = lanes_of(result.match)
    return ", ".join(filter(None, [f"Week {result.week}", str(date or ""), lanes and f"lanes {lanes}"]))


def game_titles(league: League) -> list[str]:
    return [f"Game {game + 1}" for game in range(league.rules.games)]


def line_series(league: League, result: Result, side: int, index: int) -> int | None:
    line, average = result.match.sides[side].lines[index], result.averages[side][index].value
    counts = [counted[0] for score in line.scores if (counted := counted_as(score, average, league.rules))]
    return sum(counts) if counts else None


def total_rows(result: Result, side: int) -> list[tuple[str, list[Value]]]:
    """The rows under a team's bowlers, with a figure for each game and one for the series."""
    outcome = result.outcomes[side]
    begun = [pins > 0 or done for pins, done in zip(outcome.totals.pins, outcome.totals.complete, strict=True)]
    handicaps = [pins - scratch for pins, scratch in zip(outcome.totals.pins, outcome.totals.scratch, strict=True)]
    rows: list[tuple[str, list[Value]]] = [
        (label, [figure if shown else None for figure, shown in zip(figures, begun, strict=True)])
        for label, figures in (
            ("Scratch", outcome.totals.scratch),
            ("Handicap", handicaps),
            ("Total", outcome.totals.pins),
        )
    ]
    return [*rows, ("Points", [None if points is None else plain(points) for points in outcome.points])]


def _sheet(season: Season, result: Result, *, blank: bool) -> Iterator[Block]:
    league = season.league
    yield Heading(league.title_of(result.match))
    yield Lines([occasion(league, result)])
    for at, side in enumerate(result.match.sides):
        name, won = league.team[side.team].name, plain(result.outcomes[at].won)
        yield Lines([""])
        if side.forfeit:
            yield Heading(f"{name}: forfeit")
            continue
        yield Heading(name if blank else f"{name}: {won} of {plain(league.rules.points_on_offer)} points")
        header = ("Bowler", "Average", "Handicap", *game_titles(league), "Series")
        yield Table(header, list(_rows(league, result, at, blank=blank)), form=blank)
        yield Lines(["", f"Captain's signature: {'_' * 45}"])
    if notes := [*_match_notes(league, result), *_average_notes(season, result)]:
        yield Lines(["", *notes])


def _rows(league: League, result: Result, side: int, *, blank: bool) -> Iterator[Row]:
    rules, lines = league.rules, result.match.sides[side].lines
    handicaps = [rules.handicap(average.value) for average in result.averages[side]]
    empty = [""] * (rules.games + 1)
    for index, (line, average) in enumerate(zip(lines, result.averages[side], strict=True)):
        scores: list[Value] = []
        for game in range(rules.games):
            counted = counted_as(score := line.score(game), average.value, rules)
            scores.append(f"{score} {counted[0]}" if counted and isinstance(score, Missing) else counted and counted[0])
        figures = empty if blank else [*scores, line_series(league, result, side, index)]
        yield (league.name_of(line), average.value, handicaps[index], *figures)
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
            if line.bowler is not None and (ruling := season.averages.ruling(line.bowler, result.week)):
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
