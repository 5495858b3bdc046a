"""What an edit does to results that are already out."""

from collections.abc import Iterator

from parlour_core.league.results.figures import SideResult
from parlour_core.league.results.season import Season


def changes_between(before: Season, after: Season) -> list[str]:
    """The places, points and handicaps that differ, in that order."""
    points: list[str] = []
    handicaps: list[str] = []
    for week in range(1, len(after.league.weeks) + 1):
        earlier = {result.match.teams: result for result in before.results_in(week)}
        for result in after.results_in(week):
            if (old := earlier.get(result.match.teams)) and old is not result:
                for was, now in zip(old.sides, result.sides, strict=True):
                    if was.won != now.won:
                        name = after.league.team[now.side.team].name
                        points.append(f"Week {week}: the points of {name} go from {was.won} to {now.won}")
                    handicaps += (f"Week {week}: {change}" for change in _handicaps(after, was, now))
    return [*_places(before, after), *points, *handicaps]


def _handicaps(season: Season, was: SideResult, now: SideResult) -> Iterator[str]:
    earlier = {line.line.bowler: line.handicap.value for line in was.lines}
    for line in now.lines:
        old, new = earlier.get(line.line.bowler), line.handicap.value
        if line.line.bowler is not None and old not in (None, new):
            yield f"the handicap of {season.league.labels[line.line.bowler]} goes from {old} to {new}"


def _places(before: Season, after: Season) -> Iterator[str]:
    last = before.league.latest_week
    earlier = {row.team.id: row.place for row in before.standings(1, last)}
    for row in after.standings(1, last):
        if (old := earlier.get(row.team.id, row.place)) != row.place:
            yield f"{row.team.name} goes from place {old} to place {row.place}"
