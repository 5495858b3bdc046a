"""A league's scores as a sheet that imports to the same scores, line-ups and order of play."""

from collections.abc import Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match
from parlour_core.league.model.score import Mark, Score
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.reading.entries import BYE, FORFEIT
from parlour_core.league.sheets.reading.values import EXTRA
from parlour_core.report import Report, Table, Value

Cells = dict[Role, Value]

_ALWAYS = (Role.WEEK, Role.DATE, Role.TEAM, Role.OPPONENT, Role.PLACE, Role.BOWLER, Role.BOWLER_ID, Role.ENTERING)
_IF_NEEDED = (Role.SEX, Role.CARRIED_PINS, Role.CARRIED_GAMES, Role.AHEAD, Role.AFTER_WEEK)


def sheet_report(league: League) -> Report:
    matches = [(week, match) for week, match in league.matches() if match.has_entries]
    is_any_moved = any(match.date or match.after_week is not None for _, match in matches)
    rows = [row for week, match in matches for row in _rows(league, week, match)]
    if is_any_moved:
        # A moved match is placed among all the weeks' dates, those of weeks without scores too.
        bowled = {week for week, _ in matches}
        empty = ((number, week) for number, week in enumerate(league.weeks, 1) if number not in bowled)
        rows += ({Role.WEEK: number, Role.WEEK_DATE: week.date} for number, week in empty if week.date)
    games = max((league.rules_in(week).games for week, _ in matches), default=league.first_rules.games)
    roles = [*_ALWAYS, *GAMES[:games], *(x for x in _IF_NEEDED if any(row.get(x) is not None for row in rows))]
    if is_any_moved:
        roles.append(Role.WEEK_DATE)
    if not league.has_standings:
        roles = [role for role in roles if role not in (Role.TEAM, Role.OPPONENT)]
    report = Report(f"The scores of {league.name}")
    report.add(Table([role.value for role in roles], [[row.get(role) for role in roles] for row in rows]))
    return report


def _rows(league: League, week: int, match: Match) -> Iterator[Cells]:
    names = [*(league.team[team].name for team in match.teams), None if match.unpaired else BYE]
    date = league.weeks[week - 1].date
    night: Cells = {Role.WEEK: week, Role.DATE: match.date or date, Role.WEEK_DATE: date}
    for at, side in enumerate(league.lined_up(week, match).sides):
        start = night | {Role.TEAM: names[at], Role.OPPONENT: names[1 - at], Role.AFTER_WEEK: match.after_week}
        if side.forfeit:
            yield start | dict.fromkeys(GAMES[: league.rules_in(week).games], FORFEIT)
        else:
            yield from (start | _line(league, line) for line in side.lines)


def _line(league: League, line: Line) -> Cells:
    cells: Cells = dict(zip(GAMES, map(_written, line.scores), strict=False))
    cells |= {Role.PLACE: EXTRA if line.place == NO_PLACE else line.place, Role.AHEAD: "yes" if line.ahead else None}
    if line.bowler is not None:
        bowler = league.bowler[line.bowler]
        cells |= {Role.BOWLER: bowler.name, Role.BOWLER_ID: league.sheet_ids[bowler.id]}
        cells |= {Role.ENTERING: bowler.entering, Role.SEX: bowler.sex and bowler.sex.value}
        if bowler.carried_games:
            cells |= {Role.CARRIED_PINS: bowler.carried_pins, Role.CARRIED_GAMES: bowler.carried_games}
    return cells


def _written(score: Score | None) -> Value:
    """A sheet has no way to write a game that is still being bowled."""
    if score is None or (score.pins is None and not score.missing):
        return None
    return "0 pins" if score.written == 0 and score.mark is Mark.BOWLED else score.written
