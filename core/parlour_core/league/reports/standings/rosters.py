"""The standings sheet's rosters: each team's bowlers, and then the substitutes."""

from collections.abc import Sequence

from parlour_core.league.reports.wording import after_week, game_cell, score_letter_legend, titled_report
from parlour_core.league.results.honours.highs import game_count_in_week
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.records import BowlerRecord
from parlour_core.league.results.scoring.figures import Basis
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Row, Table, Value
from parlour_core.text import alphabetical

_FIGURES = {"Avg": 4, "Hcp": 4, "Pins": 7, "Gms": 5, "HG": 5, "HS": 4}


def rosters_report(season: Season, week: int) -> Report:
    """The teams' rosters after a week, and so for the next."""
    report = titled_report(
        season.league, f"{'Teams' if season.league.teams else 'Bowlers'} {after_week(season.league, week)}"
    )
    add_rosters(report, season, week)
    if not report.sections:
        report.add(Lines(["There are no bowlers yet."]))
    return report


def add_rosters(report: Report, season: Season, week: int) -> None:
    league, rules = season.league, season.league.rules_in(week)
    records = {bowler.id: season.record(bowler, week) for bowler in league.bowlers}
    nights: dict[int, BowlerNight] = {}
    for night in season.nights_in(week):
        if night.result.line.has_bowled or night.bowler not in nights:
            nights[night.bowler] = night
    games = [f"G{game + 1}" for game in range(game_count_in_week(league, week) if nights else 0)]
    titles = [*_FIGURES, *games, *(["Series"] if len(games) > 1 else [])]
    letters = score_letter_legend(nights.values())
    if any(record.next_average.basis is Basis.ENTERING for record in records.values()):
        letters.insert(0, "e entering average")

    def row(bowler: int) -> Row:
        record, night = records[bowler], nights.get(bowler)
        bowled = [game_cell(night.result, game) if night else None for game in range(len(games))]
        series = [sum(night.games) if night and night.games else None] if len(games) > 1 else []
        season_figures = record.pins, record.games, record.high_game, record.high_series
        return league.labels[bowler], *_next_average_and_handicap(record), *season_figures, *bowled, *series

    def table(title: str, bowlers: Sequence[int]) -> Table:
        return Table(
            (title, *titles),
            [row(bowler) for bowler in bowlers],
            widths=(22, *(_FIGURES.get(each, 5) for each in titles)),
            minor=["Pins", "Gms", "Series"],
            bold_columns=["Avg", "Series"],
            ruled=["Pins", "HG", "G1"],
            figures=titles,
        )

    teams = [team for team in league.teams if team.plays_in(week) or team.plays_in(week + 1)]
    rosters = {team: team.roster_in(week + 1) for team in sorted(teams, key=lambda team: team.number)}
    regulars = [bowler for roster in rosters.values() for bowler in roster]
    listed = (bowler for bowler, record in records.items() if record.games or not week or not teams)
    others = sorted(set(listed).difference(regulars), key=lambda bowler: alphabetical(league.labels[bowler]))
    if not regulars and not others:
        return
    with_games = f", with the games of {league.format.period} {week}" if games else ""
    report.add(Heading(f"Averages and handicaps{with_games}"))
    if league.format.has_matches and rules.team_size == 1:
        report.add(table("Bowler", regulars))
    else:
        for team, roster in rosters.items():
            report.add(table(f"{team.number}. {team.name}", roster))
    were_regulars = {
        bowler for team in league.teams for each in team.rosters if each.week <= week for bowler in each.bowlers
    }
    for title, bowlers in (
        (
            "Substitutes" if league.format.has_regulars else "Bowler",
            [bowler for bowler in others if bowler not in were_regulars],
        ),
        ("Former regulars", [bowler for bowler in others if bowler in were_regulars]),
    ):
        if bowlers:
            report.add(table(title, bowlers))
    report.add(Lines([" · ".join(["Avg and Hcp are for the next night", "HG high game", "HS high series", *letters])]))


def _next_average_and_handicap(record: BowlerRecord) -> tuple[Value, Value]:
    """The average that gives the handicap, which is marked while it is the entering one, and that handicap."""
    if not record.games and record.bowler.entering is None:
        return None, None
    average = record.next_average
    return f"e{average.value}" if average.basis is Basis.ENTERING else average.value, record.next_handicap.value
