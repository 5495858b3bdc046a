"""A league's scores as the sheet that Parlour imports."""

from collections.abc import Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.reports.report import game_titles
from parlour_core.league.sheets import sheet
from parlour_core.report import Report, Row, Table


def sheet_report(league: League) -> Report:
    header = (sheet.WEEK, sheet.DATE, sheet.TEAM, sheet.OPPONENT, sheet.PLACE, sheet.BOWLER, sheet.BOWLER_ID)
    rows = [row for week, match in league.matches() if match.has_entries for row in _rows(league, week, match)]
    report = Report(f"The scores of {league.name}")
    report.add(Table((*header, sheet.AVERAGE, *game_titles(league.first_rules)), rows))
    return report


def _rows(league: League, week: int, match: Match) -> Iterator[Row]:
    games = range(league.first_rules.games)
    names = [*(league.team[team].name for team in match.teams), sheet.BYE]
    for at, side in enumerate(league.lined_up(week, match).sides):
        start = (week, match.date or league.weeks[week - 1].date, names[at], names[1 - at])
        if side.forfeit:
            yield (*start, None, None, None, None, *(sheet.FORFEIT for _ in games))
        for line in side.lines:
            bowler = None if line.bowler is None else league.bowler[line.bowler]
            who = (bowler.name, league.sheet_ids[bowler.id], bowler.entering) if bowler else (None, None, None)
            # A sheet has no way to write a game that is still being bowled.
            scores = (s.written if s and (s.missing or s.pins is not None) else None for s in map(line.score, games))
            yield (*start, line.place, *who, *scores)
