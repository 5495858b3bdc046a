"""A sheet's handicaps and points, each beside what the league makes of the same night."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.cells.values import number_in, suits_role
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.layouts.totals import HANDICAP_LABEL, POINTS_LABEL, label_of
from parlour_core.league.importing.matches import SheetMatch, SheetSide, match_identity
from parlour_core.league.model.calendar import Night
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line
from parlour_core.league.model.numbers import ZERO, read_points
from parlour_core.league.results.scoring.figures import LineResult, MatchResult, SideResult
from parlour_core.league.results.scoring.history import night_counted_for_averages
from parlour_core.league.results.scoring.lines import line_result
from parlour_core.league.results.season import Season


class StatedSide(NamedTuple):
    """A team's night, with the figures that the sheet states for the team as a whole."""

    match: SheetMatch
    team: int
    entries: tuple[SheetEntry, ...]
    """Those that have scores."""
    night: Night
    is_after_gap: bool
    """An earlier week is missing, so no rule could give the averages."""
    points: tuple[Decimal, Source, Role] | None = None
    handicap: tuple[int, Source, Role] | None = None
    """For a game or for the series, where the bowlers have none of their own."""
    own_points: tuple[Decimal | None, ...] = ()
    """Of each entry."""

    @property
    def week(self) -> int:
        return self.match.week

    @property
    def totals(self) -> list[Source]:
        return [total for entry in self.entries for total in entry.source.borrowed.totals]

    def lines(self, season: Season) -> Iterator[tuple[SheetEntry, LineResult]]:
        league = season.league
        night = night_counted_for_averages(league, league.rules_in(self.week).average, self.week, self.night)
        for entry in self.entries:
            line = Line(entry.place or NO_PLACE, entry.bowler, entry.scores)
            yield entry, line_result(league, season.averages, self.week, night, line)


def missing_weeks(league: League) -> list[int]:
    """The weeks without scores before the latest, unless bowlers' records were carried in for them."""
    bowled = [number for number, week in enumerate(league.weeks, 1) if week.has_entries]
    is_carried = any(bowler.carried_games for bowler in league.bowlers)
    first = bowled[0] if bowled and is_carried else league.carried_weeks + 1
    return sorted(set(range(first, league.latest_week)) - set(bowled))


def stated_sides(league: League, matches: Sequence[SheetMatch]) -> list[StatedSide]:
    gap = min(missing_weeks(league), default=len(league.weeks))
    stored = {(week, match_identity(x, league.weeks[week - 1].date)): x for week, x in league.matches()}
    has_handicaps = any(entry.handicap is not None for match in matches for entry in match.entries)
    sides = []
    for match in (match for match in matches if match.week <= len(league.weeks)):
        own = stored.get((match.week, match_identity(match, league.weeks[match.week - 1].date)))
        if league.format.has_matches and not (own and own.started):
            continue
        night = league.calendar.of_match(match.week, own.date if own else None, own.after_week if own else None)
        for side in match.sides:
            entries = tuple([entry for entry in side.entries if any(entry.scores)])
            handicap = None if has_handicaps or not league.format.has_matches else _stated_team_handicap(side, entries)
            sides.append(StatedSide(match, side.team, entries, night, match.week > gap, handicap=handicap))
    return _with_stated_points(sides) if league.format.has_matches else sides


def sides_with_settled_results(
    season: Season, sides: Sequence[StatedSide]
) -> Iterator[tuple[StatedSide, MatchResult, SideResult]]:
    """Each stated side with its match's result and its own, if its points are settled."""
    weeks = {side.week for side in sides}
    results = {(week, frozenset(x.match.teams)): x for week in weeks for x in season.results_in(week)}
    for side in sides:
        result = results.get((side.week, frozenset(side.match.teams)))
        if result and result.complete and not result.match.unpaired:
            yield side, result, result.sides[result.match.teams.index(side.team)]


def _stated_team_handicap(side: SheetSide, entries: Sequence[SheetEntry]) -> tuple[int, Source, Role] | None:
    """A team's stated handicap. In a row of its own, under Handicap, or as what a row of totals adds to every game."""
    totals = [total for entry in side.entries for total in entry.source.borrowed.totals]
    cells = [(x, GAMES[0]) for x in totals if HANDICAP_LABEL.fullmatch(label_of(x))]
    cells += ((x, Role.HANDICAP) for x in (*totals, *(entry.source for entry in entries)) if Role.HANDICAP in x.values)
    for source, role in cells:
        if (pins := number_in(source[role])) is not None:
            return int(pins), source, role
    if not totals or not entries or any(score and score.pins is None for entry in entries for score in entry.scores):
        return None
    games = list(zip(*(entry.scores for entry in entries), strict=True))
    scratch = [sum(score.pins or 0 for score in game if score and not score.is_extra) for game in games]
    for total in totals:
        gaps = [(number_in(total[role]) or 0) - pins for role, pins in zip(GAMES, scratch, strict=False)]
        if len(gaps) > 1 and (usual := max(gaps, key=gaps.count)) > 0 and 2 * gaps.count(usual) > len(gaps):
            return int(usual), total, GAMES[0]
    return None


def _points_in(source: Source, role: Role) -> Decimal | None:
    return read_points(text) if (text := source.values.get(role)) and suits_role(Role.POINTS, text) else None


def _with_stated_points(sides: list[StatedSide]) -> list[StatedSide]:
    """The sides with their stated points.

    A column called Points is the team's where a team's rows agree, and else each bowler's.
    """
    sources = [entry.source for side in sides for entry in side.entries]
    if not any(x.borrowed.totals or Role.POINTS in x.values or Role.TEAM_POINTS in x.values for x in sources):
        return sides

    def by_game(source: Source) -> list[Decimal]:
        return [x for row in source.borrowed.games.values() if (x := _points_in(row, Role.POINTS)) is not None]

    are_by_game = any(len(set(by_game(source))) > 1 for source in sources)
    written = [
        tuple(sum(by_game(x.source), ZERO) if are_by_game else _points_in(x.source, Role.POINTS) for x in side.entries)
        for side in sides
    ]
    filled = [distinct for points in written if (distinct := set(points) - {None})]
    are_bowlers = 4 * sum(len(own) > 1 for own in filled) > len(filled)
    # Under the series may be the night's sum, or only the series' own points. A sum is never less than its parts.
    rows = {total: _row_of_points(total) for side in sides for total in side.totals}
    is_sum = all(last >= games for games, last, _ in filter(None, rows.values()))
    stated = []
    for side, own in zip(sides, written, strict=True):
        found = [(_points_in(x, role), x, role) for x in side.totals for role in (Role.TEAM_POINTS, Role.POINTS)]
        found += ((row[1] + (0 if is_sum else row[0]), x, row[2]) for x in side.totals if (row := rows[x]))
        found += ((_points_in(x.source, Role.TEAM_POINTS), x.source, Role.TEAM_POINTS) for x in side.entries)
        found += (
            (points, x.source, Role.POINTS) for x, points in zip(side.entries, own, strict=True) if not are_bowlers
        )
        points = next(((points, source, role) for points, source, role in found if points is not None), None)
        stated.append(side._replace(points=points, own_points=own if are_bowlers else ()))
    return stated


def _row_of_points(total: Source) -> tuple[Decimal, Decimal, Role] | None:
    """The points under the games, and those under the series with that column's role."""
    if not POINTS_LABEL.fullmatch(label_of(total)):
        return None
    games = sum((_points_in(total, role) or ZERO for role in GAMES), ZERO)
    lasts = ((_points_in(total, role), role) for role in (Role.HANDICAP_SERIES, Role.SERIES))
    return next(
        ((games, last, role) for last, role in lasts if last is not None),
        (games, games, GAMES[0]) if total.has_scores else None,
    )
