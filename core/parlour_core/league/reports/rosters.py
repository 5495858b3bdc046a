"""The standings sheet's rosters: each team's bowlers, and then the substitutes."""

from collections.abc import Sequence

from parlour_core.league.model.score import Mark
from parlour_core.league.reports.wording import game_cell
from parlour_core.league.results.figures import LineResult
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Row, Table
from parlour_core.text import alphabetical

_FIGURES = {"Avg": 4, "Hcp": 4, "Pins": 7, "Gms": 5, "HG": 5, "HS": 4}
_LETTERS = {Mark.ABSENT: "absent", Mark.VACANT: "vacant", Mark.INCOMPLETE: "not a whole game", Mark.EXTRA: "extra"}
_MOST_GAMES_SIDE_BY_SIDE = 4


def add_rosters(report: Report, season: Season, week: int) -> None:
    league, rules = season.league, season.league.rules_in(week)
    games = range(rules.games if week else 0)
    across = 2 if len(games) <= _MOST_GAMES_SIDE_BY_SIDE else 1
    records = {bowler.id: season.record(bowler, week) for bowler in league.bowlers}
    nights: dict[int, LineResult] = {}
    for line in (line for result in season.results_in(week) for side in result.sides for line in side.lines):
        if line.line.bowler is not None and (line.line.has_bowled or line.line.bowler not in nights):
            nights[line.line.bowler] = line

    marks = {score.mark for night in nights.values() for score in night.line.scores if score}
    letters = [f"{mark} {meaning}" for mark, meaning in _LETTERS.items() if mark in marks]

    def row(bowler: int) -> Row:
        record, night = records[bowler], nights.get(bowler)
        # The average beside the handicap is the one that gives it: an entering average, while that holds.
        has_average = record.games or record.bowler.entering is not None
        coming = (record.next_average.value, record.next_handicap.value) if has_average else (None, None)
        bowled = (game_cell(night, game) if night else None for game in games)
        return league.labels[bowler], *coming, record.pins, record.games, record.high_game, record.high_series, *bowled

    def table(title: str, bowlers: Sequence[int]) -> Table:
        header = (title, *_FIGURES, *(f"G{game + 1}" for game in games))
        widths = (18, *_FIGURES.values(), *(5 if letters or not game else 4 for game in games))
        rows, ruled = [row(bowler) for bowler in bowlers], ["Pins", "HG", "G1"]
        return Table(header, rows, widths=widths, minor=["Pins", "Gms"], bold_columns=["Avg"], ruled=ruled)

    teams = [team for team in league.teams if team.plays_in(week) or team.plays_in(week + 1)]
    rosters = {team: team.roster_in(week + 1) for team in sorted(teams, key=lambda team: team.number)}
    regulars = [bowler for roster in rosters.values() for bowler in roster]
    others = sorted(
        {bowler for bowler, record in records.items() if record.games}.difference(regulars),
        key=lambda bowler: alphabetical(league.labels[bowler]),
    )
    if not regulars and not others:
        return
    report.add(Heading("Averages and handicaps" + (f", with the games of week {week}" if week else "")))
    if rules.team_size == 1 or not league.has_standings:
        report.add(table("Bowler", regulars)._replace(folds=across))
    else:
        for team, roster in rosters.items():
            report.add(table(f"{team.number}. {team.name}", roster), across=across)
    were_regulars = {
        bowler for team in league.teams for each in team.rosters if each.week <= week for bowler in each.bowlers
    }
    for title, bowlers in (
        ("Substitutes", [bowler for bowler in others if bowler not in were_regulars]),
        ("Former regulars", [bowler for bowler in others if bowler in were_regulars]),
    ):
        if bowlers:
            report.add(table(title, bowlers)._replace(folds=across))
    report.add(Lines([" · ".join(["Avg and Hcp are for the next night", "HG high game", "HS high series", *letters])]))
