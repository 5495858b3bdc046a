"""The point system that gives a sheet's points."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import ZERO, counted_points, plain
from parlour_core.league.model.rules import Bye, LeagueRules, PointRules
from parlour_core.league.results.averages import Averages
from parlour_core.league.results.figures import AwardKind, SideResult
from parlour_core.league.results.scoring import score_match, work_out_lines
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.finding.evidence import Stated
from parlour_core.league.sheets.reading.entries import SheetEntry

_ONE = Decimal(1)
_KINDS = (AwardKind.GAME, AwardKind.SERIES, AwardKind.BOWLER_GAME, AwardKind.BOWLER_SERIES)
_TEAM_STAKES = [Decimal(x) for x in ("2", "1", "3", "0", "4", "5", "0.5", "1.5", "2.5", "6", "7", "8", "9", "10")]
_BOWLER_STAKES = [Decimal(x) for x in ("0", "1", "2", "0.5", "3")]
_PINS_PER_POINT = (50, 100, 25)
_SIDES_SAMPLED = 120

SideKey = tuple[int, frozenset[int], int]
"""The week, the match's teams, and the side's team."""


class StatedPoints(NamedTuple):
    teams: dict[SideKey, tuple[Decimal, SheetEntry]]
    bowlers: dict[tuple[SideKey, int], Decimal]
    """By the side and the bowler."""


class _Haul(NamedTuple):
    """What a side won with one point at stake for everything, and the points that the sheet gives it."""

    shares: tuple[float, ...]
    pins: int
    rank: int
    points: float


def stated_points(stated: list[Stated]) -> StatedPoints:
    """A column called Points is the team's where a team's rows agree, and else each bowler's."""
    sides: dict[SideKey, list[Stated]] = defaultdict(list)
    for each in stated:
        if Role.POINTS in each.entry.source.values or Role.TEAM_POINTS in each.entry.source.values:
            sides[each.entry.week, frozenset(each.match.teams), each.match.teams[each.side]].append(each)
    written = {x.entry: x.entry.points(Role.POINTS) for own in sides.values() for x in own}
    varied = sum(len({written[x.entry] for x in own} - {None}) > 1 for own in sides.values())
    are_bowlers = 4 * varied > len(sides)
    found = StatedPoints({}, {})
    for key, own in sides.items():
        for each in own:
            for points in (each.entry.points(Role.TEAM_POINTS), None if are_bowlers else written[each.entry]):
                if points is not None:
                    found.teams.setdefault(key, (points, each.entry))
            if are_bowlers and each.line.bowler is not None and (points := written[each.entry]) is not None:
                found.bowlers[key, each.line.bowler] = points
    return found


def sides_of(season: Season, weeks: list[int]) -> Iterator[tuple[SideKey, SideResult]]:
    """Those whose points are settled."""
    for week in weeks:
        for result in season.results_in(week):
            for side in result.sides if result.complete and not result.match.unpaired else ():
                yield (week, frozenset(result.match.teams), side.side.team), side


def find_point_rules(season: Season, stated: StatedPoints) -> tuple[LeagueRules, list[str]] | None:
    """The rules, and the others that fit as well. None if nothing explains most of the points."""
    league, rules = season.league, season.league.first_rules
    weeks = _sampled_weeks(stated)
    unit = replace(rules, points=PointRules(_ONE, _ONE, _ONE, _ONE), legal_lineup=0)
    sides = [x for x in sides_of(Season(replace(league, first_rules=unit), season), weeks) if len(x[0][1]) == 2]
    own = _bowlers_stakes(sides, stated)
    hauls = list(_hauls(sides, stated))
    if not hauls:
        return own and (rules.changed("points", bowler_game=own[0], bowler_series=own[1]), [])
    systems = _best_systems(hauls, own)
    if not systems:
        return None
    doubts = [f"The figures cannot tell this from {in_words(other)}." for other in systems[1:2]]
    return _with_forfeits(league, replace(rules, points=systems[0]), stated), doubts


def explained_by(league: League, rules: LeagueRules, stated: StatedPoints) -> int:
    """How many of a sample of the teams' points these rules give, with the point system that suits them best."""
    if not (found := find_point_rules(season := Season(replace(league, first_rules=rules)), stated)):
        return 0
    sides = sides_of(Season(replace(league, first_rules=found[0]), season), _sampled_weeks(stated))
    return sum(key in stated.teams and stated.teams[key][0] == side.won for key, side in sides)


def _sampled_weeks(stated: StatedPoints) -> list[int]:
    per_week = Counter(week for week, _, _ in {*stated.teams, *(key for key, _ in stated.bowlers)})
    return sorted(per_week)[: _SIDES_SAMPLED // max(per_week.values()) + 3]


def in_words(points: PointRules) -> str:
    words = f"{counted_points(points.game)} a game and {points.series} for the series"
    if points.bowler_game or points.bowler_series:
        words += f", with {points.bowler_game} and {points.bowler_series} between bowlers"
    if points.pins_per_point:
        words += f", and 1 for each {points.pins_per_point} pins"
    return words + (", and a bonus by the week's rank" if points.rank else "")


def _shares(side: SideResult, line: int | None = None) -> tuple[float, ...]:
    awards = [award for award in side.awards if award.share and line in (None, award.line)]
    return tuple(float(sum(x.won or ZERO for x in awards if x.kind is kind)) for kind in _KINDS)


def _hauls(sides: list[tuple[SideKey, SideResult]], stated: StatedPoints) -> Iterator[_Haul]:
    series = defaultdict(list)
    for (week, _, _), side in sides:
        series[week].append(side.series.pins)
    for key, side in sides:
        if key in stated.teams:
            rank = sum(pins > side.series.pins for pins in series[key[0]])
            yield _Haul(_shares(side), side.series.pins, rank, float(stated.teams[key][0]))


def _bowlers_stakes(sides: list[tuple[SideKey, SideResult]], stated: StatedPoints) -> tuple[Decimal, Decimal] | None:
    nights = Counter(
        (*_shares(side, at)[2:], float(stated.bowlers[key, line.bowler]))
        for key, side in sides
        for at, line in enumerate(side.side.lines)
        if line.bowler is not None and (key, line.bowler) in stated.bowlers
    )

    def explained(stakes: tuple[Decimal, Decimal]) -> int:
        return sum(n for (x, y, won), n in nights.items() if x * float(stakes[0]) + y * float(stakes[1]) == won)

    best = max(product(_BOWLER_STAKES, _BOWLER_STAKES), key=explained)
    return best if 2 * explained(best) > nights.total() else None


def _best_systems(hauls: list[_Haul], own: tuple[Decimal, Decimal] | None) -> list[PointRules]:
    """The simplest first."""
    fewest = (len(hauls) - 1) // 3
    best: list[PointRules] = []
    between_bowlers = [own, (ZERO, ZERO)] if own else list(product(_BOWLER_STAKES, _BOWLER_STAKES))
    for per_point, bowlers in product((None, *_PINS_PER_POINT), between_bowlers):
        left = Counter((x.shares, x.points - (x.pins // per_point if per_point else 0)) for x in hauls).most_common()
        for team in product(_TEAM_STAKES, _TEAM_STAKES) if all(points >= 0 for (_, points), _ in left[:3]) else ():
            stakes, missed = [float(each) for each in (*team, *bowlers)], 0
            for (shares, points), count in left:
                if _worth(shares, stakes) != points and (missed := missed + count) > fewest:
                    break
            else:
                best = [*(best if missed == fewest else []), PointRules(*team, *(own or bowlers), per_point)]
                fewest = missed
    return best or _with_rank(hauls)


def _worth(shares: tuple[float, ...], stakes: list[float]) -> float:
    return shares[0] * stakes[0] + shares[1] * stakes[1] + shares[2] * stakes[2] + shares[3] * stakes[3]


def _with_rank(hauls: list[_Haul]) -> list[PointRules]:
    """A system that leaves each rank of the week's series the same bonus, week after week."""
    most, best = 0, []
    for team in product(_TEAM_STAKES[:6], repeat=2):
        left: dict[int, Counter[float]] = defaultdict(Counter)
        for haul in hauls:
            left[haul.rank][haul.points - _worth(haul.shares, [*map(float, team), 0, 0])] += 1
        usual = [left[rank].most_common(1)[0] if rank in left else (0.0, 0) for rank in range(max(left) + 1)]
        bonuses, explained = [bonus for bonus, _ in usual], sum(count for _, count in usual)
        is_likely = bonuses == sorted(bonuses, reverse=True) and bonuses[-1] >= 0 and explained >= 2 * len(bonuses)
        if is_likely and explained > max(most, 2 * len(hauls) / 3):
            rank = tuple(plain(Decimal(str(round(bonus, 3)))) for bonus in bonuses if bonus)
            most, best = explained, [PointRules(team[0], team[1], rank=rank or None)]
    return best


def _with_forfeits(league: League, rules: LeagueRules, stated: StatedPoints) -> LeagueRules:
    """With the legal line-up and the rule for byes that the points bear out."""
    if any(points and len(teams) == 1 for (_, teams, _), (points, _) in stated.teams.items()):
        byes = {(week, match.teams[0]) for week, match in league.matches() if match.is_bye}
        if any(points and (week, team) in byes for (week, _, team), (points, _) in stated.teams.items()):
            rules = rules.changed("forfeit", bye=Bye.EARN)
    short = [
        (week, match)
        for week, match in league.matches()
        if len(match.sides) == 2
        and any(sum(not line.has_bowled for line in side.lines) > (side.size - 1) // 2 for side in match.sides)
        and match.started
    ][: _SIDES_SAMPLED // 4]

    def explained(candidate: LeagueRules) -> int:
        averages = Averages(trial := replace(league, first_rules=candidate))
        # A match alone does not show the bonus by rank.
        return sum(
            stated.teams[key][0] - side.won in (ZERO, *(rules.points.rank or ()))
            for week, match in short
            for side in score_match(trial, week, work_out_lines(trial, averages, week, match)).sides
            if (key := (week, frozenset(match.teams), side.side.team)) in stated.teams
        )

    # A larger line-up would also forfeit matches that are not among these.
    largest = rules.team_size - (rules.team_size - 1) // 2
    lineups = (None, *range(min(largest, 6), -1, -1)) if short else (None,)
    return max((replace(rules, legal_lineup=each) for each in lineups), key=explained)
