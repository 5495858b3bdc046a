"""One bowler's page: their nights, their highs and their earlier seasons."""

from collections.abc import Sequence

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, PastSeason
from parlour_core.league.reports.columns import ReportColumn, game_columns, in_two_halves_if_long, table_of
from parlour_core.league.reports.standings.honours import worded_achievements
from parlour_core.league.reports.wording import after_week, score_letter_legend
from parlour_core.league.results.honours.achievements import achievements
from parlour_core.league.results.honours.highs import game_count_in_week
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.records import BowlerRecord
from parlour_core.league.results.scoring.figures import Basis
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Lines, Report, Table, Trend
from parlour_core.text import alphabetical, counted, listed, quoted


def bowler_report(season: Season, bowler: Bowler, last: int) -> Report:
    league, name = season.league, season.league.labels[bowler.id]
    report = Report(f"{league.name}: {name}", compact=True)
    about = " · ".join(filter(None, [team_and_number_text(league, bowler, last), league.name]))
    report.add(Heading(name, 1), Lines([about, after_week(league, last).capitalize()]))
    report.add(_record_table(league, season.record(bowler, last), last))
    if bowler.carried_games:
        carried = f"{counted(bowler.carried_games, 'game')} and {counted(bowler.carried_pins, 'pin')}"
        report.add(Lines([f"{carried} were carried in. They are in the average, but not in the highs."]))
    nights = nights_of(season, bowler, last)
    if dots := [(night.week, pins) for night in nights for pins in night.games]:
        averages = list(season.weekly_averages(bowler, last).items())
        report.add(Trend(league.format.period.capitalize(), "Game", dots, "Average so far", averages))
    if nights:
        table = in_two_halves_if_long(nights_table(league, nights))
        key = " · ".join(["Avg is the average that the night was bowled with", *score_letter_legend(nights)])
        report.add(Heading("Nights"), table, Lines([key]))
    if (earned := achievements_table(season, bowler, last)).rows:
        report.add(Heading("Achievements"), earned)
    if bowler.past_seasons:
        report.add(Heading("Earlier seasons"), past_seasons_table(bowler))
    return report


def bowlers_matching(league: League, text: str) -> list[Bowler]:
    """The bowlers whose name has each word that is typed, whatever its accents and capitals."""
    words = [name_key(alphabetical(word)) for word in text.replace(",", " ").split()]
    names = {bowler: name_key(alphabetical(label)) for bowler, label in league.labels.items()}
    return [bowler for bowler in league.bowlers if all(word in names[bowler.id] for word in words)]


def find_bowler(league: League, text: str) -> Bowler:
    """The bowler with a name, or with a part of one that nobody else has."""
    found = bowlers_matching(league, text)
    exact = [bowler for bowler in found if name_key(league.labels[bowler.id]) == name_key(text)]
    if len(exact or found) == 1:
        return (exact or found)[0]
    if not found:
        raise InputError(f"No bowler's name has {quoted(text)} in it")
    raise InputError(f"{quoted(text)} may be {listed([league.labels[each.id] for each in found], 'or')}")


def team_and_number_text(league: League, bowler: Bowler, last: int) -> str:
    """Their team, and their association number."""
    team = league.teams_of(last + 1).get(bowler.id)
    without_team = "Substitute" if league.format.has_regulars else ""
    return " · ".join(filter(None, [team.name if team else without_team, bowler.number and f"No. {bowler.number}"]))


def nights_of(season: Season, bowler: Bowler, last: int) -> list[BowlerNight]:
    return [night for night in season.nights_between(1, last) if night.bowler == bowler.id and night.result.line.scores]


def nights_table(league: League, nights: Sequence[BowlerNight], *, brief: bool = False) -> Table:
    weeks = {night.week for night in nights}
    bowled = max((len(night.result.line.scores) for night in nights), default=0)
    games = (
        max((game_count_in_week(league, week) for week in weeks), default=0) if league.format.has_matches else bowled
    )
    has_dates = not brief and any(night.date for night in nights)
    has_handicap = any(night.result.handicap.value for night in nights)
    columns: list[ReportColumn[BowlerNight]] = [
        ReportColumn(league.format.period.capitalize(), 5, lambda night: night.week),
        ReportColumn("Date", 11, lambda night: night.date or "", shown=has_dates, minor=True),
        *game_columns([str(game + 1) for game in range(games)], lambda night: night.result),
        ReportColumn("Series", 6, lambda night: sum(night.games) if night.games else None, bold=True),
        ReportColumn("Avg", 4, _known_average),
        ReportColumn("Hcp", 4, lambda night: night.result.handicap.value, shown=has_handicap),
    ]
    return table_of(columns, nights)


def achievements_table(season: Season, bowler: Bowler, last: int) -> Table:
    own = [each for each in achievements(season, last) if each.night.bowler == bowler.id]
    rows = [(each.night.week, each.pins, words) for each, words in worded_achievements(own)]
    header = season.league.format.period.capitalize(), "Pins", "Achievement"
    return Table(header, rows, widths=(5, 4, 30), bold_columns=["Pins"], folds=2 if len(rows) > 1 else 1)


def past_seasons_table(bowler: Bowler, *, brief: bool = False) -> Table:
    """A table of a bowler's earlier seasons, the latest first."""
    has_teams = not brief and any(past.team for past in bowler.past_seasons)
    columns: list[ReportColumn[PastSeason]] = [
        ReportColumn("Season", 30, lambda past: past.name),
        ReportColumn("Team", 20, lambda past: past.team, shown=has_teams, minor=True),
        ReportColumn("Games", 5, lambda past: past.games),
        ReportColumn("Pins", 6, lambda past: past.pins, shown=not brief, minor=True),
        ReportColumn("Average", 7, lambda past: past.pins // past.games if past.games else None, bold=True),
        ReportColumn("High game", 9, lambda past: past.high_game),
        ReportColumn("High series", 11, lambda past: past.high_series),
    ]
    return table_of(columns, reversed(bowler.past_seasons))


def _known_average(night: BowlerNight) -> int | None:
    return None if night.result.average.basis is Basis.VACANCY else night.result.average.value


def _record_table(league: League, record: BowlerRecord, last: int) -> Table:
    entering = record.bowler.entering
    has_handicap = bool(league.rules_in(last + 1).handicap.percent and (record.games or entering))
    columns: list[ReportColumn[BowlerRecord]] = [
        ReportColumn("Average", 7, lambda each: each.average, bold=True),
        ReportColumn("Entering average", 16, lambda _: entering, shown=entering is not None),
        ReportColumn("Handicap", 8, lambda each: each.next_handicap.value, shown=has_handicap),
        ReportColumn("Games", 5, lambda each: each.games),
        ReportColumn("Pins", 6, lambda each: each.pins),
        ReportColumn("High game", 9, lambda each: each.high_game, bold=True),
        ReportColumn("High series", 11, lambda each: each.high_series, bold=True),
    ]
    return table_of(columns, [record])
