"""Who bowled best, in a week or in the season."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.people import Sex
from parlour_core.league.model.rulebook.money import Among, Feat
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.scoring.figures import Exact, SideResult
from parlour_core.league.results.season import Season
from parlour_core.text import alphabetical

USUAL_QUALIFYING_GAMES = 12
SEXES = {Among.MEN: Sex.MAN, Among.WOMEN: Sex.WOMAN}


class Contestant(NamedTuple):
    who: int
    """The id of a team or of a bowler."""
    figure: Exact


class TeamFigures(NamedTuple):
    """A team's average and highs without handicap, over the games that it finished."""

    average: int | None
    high_game: int | None
    high_series: int | None


class Honours:
    """Each team's and each bowler's best, so that nobody is in a list twice."""

    def __init__(self, season: Season, first: int, last: int) -> None:
        self._league = season.league
        self._teams: dict[Feat, dict[int, Exact]] = defaultdict(dict)
        self._bowlers: dict[Feat, dict[int, Exact]] = defaultdict(dict)
        for result in (result for week in range(first, last + 1) for result in season.results_in(week)):
            if result.counts_in_standings:
                for side in result.sides:
                    _keep_best(self._teams, side.side.team, _team_feats(side))
        for night in season.nights_between(first, last):
            _keep_best(self._bowlers, night.bowler, _bowler_feats(night))

    @classmethod
    def of_week(cls, season: Season, week: int) -> "Honours":
        return cls(season, week, week)

    @classmethod
    def of_season(cls, season: Season, last: int) -> "Honours":
        """The season's honours, among the bowlers who have the games to qualify."""
        honours = cls(season, 1, last)
        needed = qualifying_games(season.league, last)
        records = {record.bowler.id: record for record in season.records(last) if record.games >= needed}
        for feat, figures in honours._bowlers.items():
            honours._bowlers[feat] = {bowler: figure for bowler, figure in figures.items() if bowler in records}
        for bowler, record in records.items():
            honours._bowlers[Feat.AVERAGE][bowler] = record.exact
            if record.bowler.entering and record.exact > record.bowler.entering:
                honours._bowlers[Feat.IMPROVED][bowler] = record.exact - record.bowler.entering
        return honours

    def ranked(self, among: Among, feat: Feat) -> list[Contestant]:
        """The contestants for a feat, best first."""
        league = self._league
        if among is Among.TEAMS:
            entries = sorted(self._teams[feat].items(), key=lambda each: alphabetical(league.team[each[0]].name))
        else:
            entries = sorted(self._bowlers[feat].items(), key=lambda each: alphabetical(league.labels[each[0]]))
        if among in SEXES:
            entries = [(bowler, figure) for bowler, figure in entries if league.bowler[bowler].sex is SEXES[among]]
        return sorted((Contestant(*each) for each in entries), key=lambda entry: entry.figure, reverse=True)


def top_with_ties(entries: Sequence[Contestant], count: int) -> list[Contestant]:
    """The first so many, and any who are level with the last of them."""
    return [entry for at, entry in enumerate(entries) if at < count or entry.figure == entries[count - 1].figure]


def qualifying_games(league: League, last: int) -> int:
    # A rule that is changed after a night holds from the next, and should still reach that night's sheet.
    if (given := league.rules_in(last + 1).standings.qualifying_games) is not None:
        return given
    weeks = [week for week in range(1, last + 1) if week <= league.carried_weeks or league.has_begun(week)]
    so_far = sum(game_count_in_week(league, week) for week in weeks)
    return min(USUAL_QUALIFYING_GAMES, math.ceil(Fraction(2 * so_far, 3)))


def game_count_in_week(league: League, week: int) -> int:
    """How many games a week has: those of a match, or the most that anybody bowled on a group's night."""
    if league.format.has_matches or not 1 <= week <= len(league.weeks):
        return league.rules_in(week).games
    return league.weeks[week - 1].games


def team_figures(sides: Iterable[SideResult]) -> TeamFigures:
    feats: dict[Feat, list[int]] = defaultdict(list)
    for side in sides:
        for feat, pins in _team_feats(side):
            feats[feat].append(pins)
    games = feats[Feat.GAME]
    average = sum(games) // len(games) if games else None
    return TeamFigures(average, max(games, default=None), max(feats[Feat.SERIES], default=None))


def _keep_best(lists: dict[Feat, dict[int, Exact]], who: int, feats: Iterable[tuple[Feat, int]]) -> None:
    for feat, pins in feats:
        lists[feat][who] = max(pins, lists[feat].get(who, pins))


def _team_feats(side: SideResult) -> Iterator[tuple[Feat, int]]:
    finished = [game for game in side.games if game.complete and not game.forfeited]
    for game in finished:
        yield Feat.GAME, game.scratch
        yield Feat.HANDICAP_GAME, game.pins
    if len(finished) == len(side.games):
        yield Feat.SERIES, side.series.scratch
        yield Feat.HANDICAP_SERIES, side.series.pins


def _bowler_feats(night: BowlerNight) -> Iterator[tuple[Feat, int]]:
    handicap = night.result.handicap.value
    if night.games:
        yield Feat.GAME, max(night.games)
        yield Feat.HANDICAP_GAME, max(night.games) + handicap
    if night.series is not None:
        yield Feat.SERIES, night.series
        yield Feat.HANDICAP_SERIES, night.series + handicap * night.series_games
