"""The standings sheet's top threes."""

from collections.abc import Iterator, Sequence

from parlour_core.league.model.league import League
from parlour_core.league.model.money import NIGHT_FEATS, Among, Feat
from parlour_core.league.reports.wording import feat_figure
from parlour_core.league.results.honours import Contestant, Honours, best, qualifying_games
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
    tables = _night_tables(season.league, Honours.of_week(season, week), week)
    _add(report, f"Top of week {week}", tables)


def add_season_honours(report: Report, season: Season, week: int) -> None:
    league, honours = season.league, Honours.of_season(season, week)
    tables = _night_tables(league, honours, week) + _bowler_tables(league, honours, (Feat.AVERAGE, Feat.IMPROVED))
    needed = qualifying_games(league, week)
    _add(report, f"Top of the season, {counted(needed, 'game')} to qualify" if needed else "Top of the season", tables)


def _add(report: Report, title: str, tables: Sequence[Table]) -> None:
    if tables:
        report.add(Heading(title))
    for table in tables:
        report.add(table, across=_ACROSS)


def _night_tables(league: League, honours: Honours, week: int) -> list[Table]:
    rules = league.rules_in(week)
    feats = NIGHT_FEATS if rules.handicap.percent else (Feat.GAME, Feat.SERIES)
    tables = []
    for feat in feats if rules.team_size > 1 and league.has_standings else ():
        if entries := best(honours.ranked(Among.TEAMS, feat), _TOP):
            rows = [(league.team[entry.who].name, feat_figure(entry.figure)) for entry in entries]
            tables.append(_table("Team", feat, rows))
    return tables + _bowler_tables(league, honours, feats)


def _bowler_tables(league: League, honours: Honours, feats: Sequence[Feat]) -> list[Table]:
    """Each group's lists together."""
    groups: dict[str, list[Table]] = {"Men’s": [], "Women’s": [], "Others’": [], "Bowlers’": []}
    for feat in feats:
        for group, entries in _lists(league, honours, feat):
            if entries:
                rows = [(league.labels[entry.who], feat_figure(entry.figure)) for entry in entries]
                groups[group].append(_table(group, feat, rows))
    return [table for tables in groups.values() for table in tables]


def _lists(league: League, honours: Honours, feat: Feat) -> Iterator[tuple[str, list[Contestant]]]:
    everybody = honours.ranked(Among.BOWLERS, feat)
    if len({bowler.sex for bowler in league.bowlers}) == 1:
        yield "Bowlers’", best(everybody, _TOP)
        return
    men, women = (best(honours.ranked(among, feat), _TOP) for among in (Among.MEN, Among.WOMEN))
    others = best([entry for entry in everybody if league.bowler[entry.who].sex is None], _TOP)
    # A substitute whose sex was never typed is not left out, but needs no list for a score that would make neither.
    if len(men) >= _TOP and len(women) >= _TOP:
        others = [entry for entry in others if entry.figure >= min(men[-1].figure, women[-1].figure)]
    yield from (("Men’s", men), ("Women’s", women), ("Others’", others))


def _table(group: str, feat: Feat, rows: Sequence[tuple[str, Value]]) -> Table:
    widths = (19, 5) if feat in NIGHT_FEATS else (18, 6)
    return Table((f"{group} {_FEAT_TITLES[feat]}", ""), rows, widths=widths, bold_columns=[""])
