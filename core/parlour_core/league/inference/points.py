"""The point system that gives some teams' or bowlers' points."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from parlour_core.league.inference.found import Found
from parlour_core.league.model.numbers import ZERO, plain
from parlour_core.league.model.rulebook.rules import PointRules

_TEAM_STAKES = [Decimal(x) for x in ("2", "1", "3", "0", "4", "5", "0.5", "1.5", "2.5", "6", "7", "8", "9", "10")]
_BOWLER_STAKES = [Decimal(x) for x in ("0", "1", "2", "0.5", "3")]
_PINS_PER_POINT = (None, 50, 100, 25)
_USUAL = [PointRules(game=Decimal(game), series=Decimal(series)) for game, series in ((1, 1), (2, 1), (2, 2))]


class Wins(NamedTuple):
    """What a team or a bowler won, with a tie as half, and the points that were printed for it."""

    games: float
    series: float
    bowler_games: float
    bowler_series: float
    points: float
    pins: tuple[int, ...] = ()
    """Of each series, with handicap."""
    rank: int = 0
    """How many of that week's series were higher."""

    def points_at_stakes(self, stakes: Sequence[float]) -> float:
        teams = self.games * stakes[0] + self.series * stakes[1]
        return teams + self.bowler_games * stakes[2] + self.bowler_series * stakes[3]


def find_bowlers_points(bowlers: Sequence[Wins]) -> Found[PointRules]:
    """The points that fit between bowlers alone: the teams get nothing more."""
    counts = Counter(bowlers)
    hits = {
        (game, series): sum(
            n for x, n in counts.items() if x.points_at_stakes((0, 0, float(game), float(series))) == x.points
        )
        for series, game in product(_BOWLER_STAKES, repeat=2)
    }
    game, series = best = max(hits, key=hits.__getitem__)
    return Found(PointRules(game=ZERO, series=ZERO, bowler_game=game, bowler_series=series), hits[best], len(bowlers))


def find_teams_points(teams: Sequence[Wins], between_bowlers: PointRules | None) -> Found[PointRules]:
    """The point system that fits the teams' points.

    `between_bowlers` has the stakes that the bowlers' own points have shown, which a team's may leave out.
    """
    fewest, best = len(teams) // 2, list[PointRules]()
    known = between_bowlers and (between_bowlers.bowler_game, between_bowlers.bowler_series)
    for per_point, own in product(
        _PINS_PER_POINT, [known, (ZERO, ZERO)] if known else product(_BOWLER_STAKES, repeat=2)
    ):
        bonuses = (sum(pins // per_point for pins in x.pins) if per_point else 0 for x in teams)
        left = Counter(Wins(*x[:4], x.points - bonus) for x, bonus in zip(teams, bonuses, strict=True)).most_common()
        if any(wins.points < 0 for wins, _ in left[:3]):
            continue
        for game, series in product(_TEAM_STAKES, repeat=2):
            stakes, missed = [float(each) for each in (game, series, *own)], 0
            for wins, count in left:
                if wins.points_at_stakes(stakes) != wins.points and (missed := missed + count) > fewest:
                    break
            else:
                each, whole = known or own
                rules = PointRules(
                    game=game, series=series, bowler_game=each, bowler_series=whole, pins_per_point=per_point
                )
                best, fewest = [*(best if missed == fewest else []), rules], missed
    if not best:
        return _find_points_with_rank_bonus(teams)
    first, *rivals = sorted(dict.fromkeys(best), key=lambda rules: rules not in _USUAL)
    is_open = bool(rivals) and (first not in _USUAL or rivals[0] in _USUAL)
    return Found(first, len(teams) - fewest, len(teams), tuple(rivals), is_open)


def _find_points_with_rank_bonus(teams: Sequence[Wins]) -> Found[PointRules]:
    """A system that leaves each rank of the week's series the same bonus, week after week."""
    best = Found(PointRules(), 0, len(teams))
    for game, series in product(_TEAM_STAKES[:6], repeat=2):
        left: dict[int, Counter[float]] = defaultdict(Counter)
        for wins in teams:
            left[wins.rank][wins.points - wins.points_at_stakes((float(game), float(series), 0, 0))] += 1
        usual = [left[rank].most_common(1)[0] if rank in left else (0.0, 0) for rank in range(max(left, default=0) + 1)]
        bonuses, explained = [bonus for bonus, _ in usual], sum(count for _, count in usual)
        is_likely = bonuses == sorted(bonuses, reverse=True) and 0 <= bonuses[-1] < bonuses[0] < 100
        if is_likely and explained > max(best.explained, 2 * len(bonuses)):
            rank = tuple(plain(Decimal(str(round(bonus, 3)))) for bonus in bonuses if bonus)
            best = Found(PointRules(game=game, series=series, rank=rank), explained, len(teams))
    return best
