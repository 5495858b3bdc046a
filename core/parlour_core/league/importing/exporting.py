"""A league's scores as a sheet that imports to the same scores, line-ups and order of play."""

from collections.abc import Iterator

from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.values import BYE, EXTRA, FORFEIT
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match
from parlour_core.league.model.score import Mark, Score
from parlour_core.report import Report, Table, Value

Cells = dict[Role, Value]

_OF_A_MATCH = (Role.TEAM, Role.OPPONENT, Role.PLACE)
_OF_THE_BOWLER = (Role.BOWLER, Role.BOWLER_ID, Role.ENTERING)
_IF_NEEDED = (Role.SEX, Role.CARRIED_PINS, Role.CARRIED_GAMES, Role.AHEAD, Role.AFTER_WEEK)


def score_sheet_export(league: League) -> Report:
    matches = [(week, match) for week, match in league.matches() if match.has_entries]
    rows = [*(row for week, match in matches for row in _match_rows(league, week, match)), *_group_rows(league)]
    games = max((league.rules_in(week).games for week, _ in matches), default=league.first_rules.games)
    games = max([games, *(week.games for week in league.weeks)])
    teams = _OF_A_MATCH if league.format.has_matches else _OF_A_MATCH[:1] if league.teams else ()
    roles = [Role.WEEK, Role.DATE, *teams, *_OF_THE_BOWLER, *GAMES[:games]]
    roles += (role for role in _IF_NEEDED if any(row.get(role) is not None for row in rows))
    if any(match.date or match.after_week is not None for _, match in matches):
        # A moved match is placed among all the weeks' dates, those of weeks without scores too.
        bowled = {week for week, _ in matches}
        empty = ((number, week) for number, week in enumerate(league.weeks, 1) if number not in bowled)
        rows += ({Role.WEEK: number, Role.WEEK_DATE: week.date} for number, week in empty if week.date)
        roles.append(Role.WEEK_DATE)
    if not league.format.has_matches and all(week.date for week in league.weeks):
        roles.remove(Role.WEEK)
    report = Report(f"The scores of {league.name}")
    report.add(Table([role.value for role in roles], [[row.get(role) for role in roles] for row in rows]))
    return report


def _group_rows(league: League) -> Iterator[Cells]:
    """The rows of a group's nights. A night of more games than there are columns goes on in another row."""
    for number, week in enumerate(league.weeks, 1):
        teams = league.teams_of(number)
        for bowler, line in week.line_of.items():
            night: Cells = {Role.WEEK: number, Role.DATE: week.date, **_bowler_cells(league, line)}
            night[Role.TEAM] = teams[bowler].name if bowler in teams else None
            for start in range(0, len(line.scores), len(GAMES)):
                yield night | dict(zip(GAMES, map(_score_cell, line.scores[start:]), strict=False))


def _match_rows(league: League, week: int, match: Match) -> Iterator[Cells]:
    names = [*(league.team[team].name for team in match.teams), None if match.unpaired else BYE]
    date = league.weeks[week - 1].date
    night: Cells = {Role.WEEK: week, Role.DATE: match.date or date, Role.WEEK_DATE: date}
    for at, side in enumerate(league.lined_up(week, match).sides):
        start = night | {Role.TEAM: names[at], Role.OPPONENT: names[1 - at], Role.AFTER_WEEK: match.after_week}
        if side.forfeit:
            yield start | dict.fromkeys(GAMES[: league.rules_in(week).games], FORFEIT)
        for line in side.lines if not side.forfeit else ():
            yield from (start | _bowler_cells(league, line) | turn for turn in _game_cells_by_place(line))


def _game_cells_by_place(line: Line) -> Iterator[Cells]:
    """The games of each place that a bowler took."""
    games = [game for game, score in enumerate(line.scores) if score]
    for place in dict.fromkeys(map(line.place_in, games)) or [line.place]:
        if games or not line.places:
            scores: Cells = {
                GAMES[game]: _score_cell(line.scores[game]) for game in games if line.place_in(game) == place
            }
            yield scores | {Role.PLACE: place or EXTRA, Role.AHEAD: "yes" if line.ahead else None}


def _bowler_cells(league: League, line: Line) -> Cells:
    if line.bowler is None:
        return {}
    bowler = league.bowler[line.bowler]
    cells: Cells = {Role.BOWLER: bowler.name, Role.BOWLER_ID: league.sheet_ids[bowler.id]}
    cells |= {Role.ENTERING: bowler.entering, Role.SEX: bowler.sex and bowler.sex.value}
    if bowler.carried_games:
        cells |= {Role.CARRIED_PINS: bowler.carried_pins, Role.CARRIED_GAMES: bowler.carried_games}
    return cells


def _score_cell(score: Score | None) -> Value:
    """A score as a cell holds it. A sheet has no way to write a game that is still being bowled."""
    if score is None or (score.pins is None and not score.missing):
        return None
    return "0 pins" if score.written == 0 and score.mark is Mark.BOWLED else score.written
