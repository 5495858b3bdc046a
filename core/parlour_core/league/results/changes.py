"""What a correction or a change of rules does to results that were already published."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match
from parlour_core.league.results.progress import is_decided, unfinished_match_indexes
from parlour_core.league.results.scoring.figures import MatchResult, SideResult
from parlour_core.league.results.season import Season


class ScorePlace(NamedTuple):
    week: int
    match: int
    side: int
    line: int
    game: int


def first_changed_score(before: Season, after: Season) -> ScorePlace | None:
    """Where the first score is that was typed, changed or cleared, as `after` has its matches."""
    for week, (was, now) in enumerate(zip(before.league.weeks, after.league.weeks, strict=False), 1):
        pairs = () if was is now else zip(before.week(week).matches, after.week(week).matches, strict=False)
        for index, (old, new) in enumerate(pairs):
            if old is not new and old.teams == new.teams:
                matches = before.league.lined_up(week, old), after.league.lined_up(week, new)
                for place in _changed_scores(*matches, after.league.rules_in(week).games):
                    return ScorePlace(week, index, *place)
    return None


def first_changed_game(before: League, after: League) -> tuple[int, int, int] | None:
    """The night, bowler and game of the first score in a group that was typed, changed or cleared."""
    if len(before.weeks) != len(after.weeks):
        return None
    for week, (was, now) in enumerate(zip(before.weeks, after.weeks, strict=True), 1):
        for bowler in was.line_of | now.line_of:
            old, new = (night.line_of.get(bowler, Line(NO_PLACE, bowler)) for night in (was, now))
            for game in range(max(len(old.scores), len(new.scores))):
                if old.score(game) != new.score(game):
                    return week, bowler, game
    return None


def _changed_scores(old: Match, new: Match, games: int) -> Iterator[tuple[int, int, int]]:
    for side, (was, now) in enumerate(zip(old.sides, new.sides, strict=True)):
        earlier: dict[int | None, Line] = {line.bowler: line for line in was.lines if line.bowler is not None}
        for at, line in enumerate(now.lines):
            if same := earlier.get(line.bowler):
                yield from ((side, at, game) for game in range(games) if same.score(game) != line.score(game))


def changes_between(before: Season, after: Season) -> list[str]:
    """The places, points and handicaps that differ, in that order, and the pins where nothing else does.

    A match is published once all its scores are in, so entering a night changes nothing here.
    """
    if not after.league.format.has_matches:
        return list(_group_handicap_changes(before, after))
    points: list[str] = []
    handicaps: list[str] = []
    pins: list[str] = []
    for old, new in _changed_matches(before, after):
        sides, when = {side.side.team: side for side in old.sides}, f"Week {new.week}: "
        for now in new.sides:
            was, team = sides[now.side.team], after.league.team[now.side.team].name
            own_points, own_handicaps = (
                _describe_points_change(team, was, now),
                list(_handicap_changes(after, was, now)),
            )
            if own_points:
                points.append(when + own_points)
            handicaps += (when + change for change in own_handicaps)
            if not (own_points or own_handicaps) and was.series.pins != now.series.pins:
                pins.append(f"{when}the pins of {team} go from {was.series.pins} to {now.series.pins}")
    return [*_standings_place_changes(before, after), *points, *handicaps, *pins]


def _group_handicap_changes(before: Season, after: Season) -> Iterator[str]:
    """The handicaps that differ in a group's finished nights."""
    earlier = {
        (night.date or night.week, night.bowler): night.result.handicap.value
        for night in before.nights_between(1, before.league.latest_week - 1)
        if night.games
    }
    for night in after.nights_between(1, after.league.latest_week):
        old, new = earlier.get((night.date or night.week, night.bowler)), night.result.handicap.value
        if night.games and old not in (None, new):
            yield f"Night {night.week}: the handicap of {after.league.labels[night.bowler]} goes from {old} to {new}"


def _describe_points_change(team: str, was: SideResult, now: SideResult) -> str:
    if was.won != now.won:
        return f"the points of {team} go from {was.won} to {now.won}"
    return f"the points lost by {team} go from {was.lost} to {now.lost}" if was.lost != now.lost else ""


def _changed_matches(before: Season, after: Season) -> Iterator[tuple[MatchResult, MatchResult]]:
    for week in range(1, len(after.league.weeks) + 1):
        earlier = {frozenset(result.match.teams): result for result in before.results_in(week)}
        for result in after.results_in(week):
            old = earlier.get(frozenset(result.match.teams))
            if old is not None and old is not result and is_decided(old):
                yield old, result


def _handicap_changes(season: Season, was: SideResult, now: SideResult) -> Iterator[str]:
    earlier = {line.line.bowler: line.handicap.value for line in was.lines}
    for line in now.lines:
        old, new = earlier.get(line.line.bowler), line.handicap.value
        if line.line.bowler is not None and old not in (None, new):
            yield f"the handicap of {season.league.labels[line.line.bowler]} goes from {old} to {new}"


def _last_published_week(season: Season) -> int:
    """The latest week, unless its scores are still coming in."""
    last = season.league.latest_week
    return last - 1 if last and unfinished_match_indexes(season, last) else last


def _standings_place_changes(before: Season, after: Season) -> Iterator[str]:
    if not (last := _last_published_week(before)):
        return
    earlier = {row.team.id: row.place for row in before.standings(1, last)}
    for row in after.standings(1, last):
        if (old := earlier.get(row.team.id, row.place)) != row.place:
            yield f"After week {last}, {row.team.name} goes from place {old} to place {row.place}"
