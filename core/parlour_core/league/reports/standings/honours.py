"""The standings sheet's top threes, and the week's achievements."""

from collections.abc import Sequence

from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import NIGHT_FEATS, Among, Feat
from parlour_core.league.reports.wording import feat_figure_as_shown
from parlour_core.league.results.honours.achievements import Achievement, Milestone, achievements
from parlour_core.league.results.honours.highs import Honours, qualifying_games, top_with_ties
from parlour_core.league.results.season import Season
from parlour_core.report import Heading, Report, Table, Value
from parlour_core.text import counted

_TOP = 3
_ACROSS = 4
_FEAT_TITLES = {
    Feat.GAME: "game",
    Feat.SERIES: "series",
    Feat.HANDICAP_GAME: "handicap game",
    Feat.HANDICAP_SERIES: "handicap series",
    Feat.AVERAGE: "high average",
    Feat.IMPROVED: "most improved",
}


def add_week_honours(report: Report, season: Season, week: int) -> None:
    tables = _high_game_and_series_tables(season.league, Honours.of_week(season, week), week)
    _add_titled_tables(report, f"Top of {season.league.format.period} {week}", tables)


def add_season_honours(report: Report, season: Season, week: int, *, below_the_weeks: bool) -> None:
    """Add the lists of the season's best. `below_the_weeks` says whether the week's own lists are on the sheet too."""
    league, honours = season.league, Honours.of_season(season, week)
    # After the first night, the season's best games and series are that night's.
    is_repeated = below_the_weeks and not any(league.has_begun(each) for each in range(1, week))
    tables = [] if is_repeated else _high_game_and_series_tables(league, honours, week)
    tables += _top_bowlers_tables(league, honours, (Feat.AVERAGE, Feat.IMPROVED))
    needed = qualifying_games(league, week)
    _add_titled_tables(
        report, f"Top of the season, {counted(needed, 'game')} to qualify" if needed else "Top of the season", tables
    )


def add_achievements(report: Report, season: Season, week: int) -> None:
    league = season.league
    earned = [each for each in achievements(season, week) if each.night.week == week]
    if rows := [(league.labels[x.night.bowler], x.pins, words) for x, words in worded_achievements(earned)]:
        table = Table(("Bowler", "Pins", "Achievement"), rows, widths=(18, 4, 30), bold_columns=["Pins"])
        report.add(Heading(f"Achievements of {league.format.period} {week}"), table._replace(folds=min(2, len(rows))))


def worded_achievements(earned: Sequence[Achievement]) -> list[tuple[Achievement, str]]:
    """Week by week, the highest first. A game that reaches several milestones is there once."""
    words: dict[tuple[int, int, int], dict[str, Achievement]] = {}
    for each in sorted(
        earned, key=lambda each: (each.night.week, each.milestone != Milestone.PERFECT_GAME, -each.pins)
    ):
        over = f"{each.pins - each.night.result.average.value} pins over average"
        text = over if each.milestone is Milestone.OVER_AVERAGE else each.milestone.value
        words.setdefault((each.night.week, each.night.bowler, each.pins), {})[text] = each
    return [(next(iter(own.values())), "; ".join(own).capitalize()) for own in words.values()]


def _add_titled_tables(report: Report, title: str, tables: Sequence[Table]) -> None:
    if tables:
        report.add(Heading(title))
    for table in tables:
        report.add(table, across=max(2, min(len(tables), _ACROSS)))


def _high_game_and_series_tables(league: League, honours: Honours, week: int) -> list[Table]:
    rules = league.rules_in(week)
    feats = NIGHT_FEATS if rules.handicap.percent else (Feat.GAME, Feat.SERIES)
    tables = []
    for feat in feats if rules.team_size > 1 else ():
        if entries := top_with_ties(honours.ranked(Among.TEAMS, feat), _TOP):
            rows = [(league.team[entry.who].name, feat_figure_as_shown(entry.figure)) for entry in entries]
            tables.append(_feat_table("Team", feat, rows))
    return tables + _top_bowlers_tables(league, honours, feats)


def _top_bowlers_tables(league: League, honours: Honours, feats: Sequence[Feat]) -> list[Table]:
    """The lists of the best bowlers.

    Men and women are apart. Where one whose sex is not given is among the best, there are lists of all too.
    """
    sexes = {bowler.sex for bowler in league.bowlers}
    groups = {Among.BOWLERS: "Bowlers’"}
    if len(sexes) > 1:
        groups = {Among.MEN: "Men’s", Among.WOMEN: "Women’s"}
        leaders = (entry for feat in feats for entry in top_with_ties(honours.ranked(Among.BOWLERS, feat), _TOP))
        if any(league.bowler[entry.who].sex is None for entry in leaders):
            groups[Among.BOWLERS] = "Overall"
    return [
        _feat_table(title, feat, [(league.labels[entry.who], feat_figure_as_shown(entry.figure)) for entry in entries])
        for among, title in groups.items()
        for feat in feats
        if (entries := top_with_ties(honours.ranked(among, feat), _TOP))
    ]


def _feat_table(group: str, feat: Feat, rows: Sequence[tuple[str, Value]]) -> Table:
    widths = (19, 5) if feat in NIGHT_FEATS else (18, 6)
    return Table((f"{group} {_FEAT_TITLES[feat]}", ""), rows, widths=widths, bold_columns=[""])
