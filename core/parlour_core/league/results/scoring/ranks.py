"""The bonus for the rank of a team's series among all of that week's."""

from collections.abc import Sequence
from decimal import Decimal

from parlour_core.league.model.match import Match
from parlour_core.league.model.numbers import ZERO, counted_points
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.results.scoring.awards import plays_for_points
from parlour_core.league.results.scoring.figures import Award, AwardKind, MatchResult, PointsSplit, SideResult

_WAITING = Award(AwardKind.RANK_BONUS, ZERO, None, lambda: "The bonus waits until all the week's scores are in.")


def with_rank_bonuses(results: list[MatchResult], matches: Sequence[Match], rules: LeagueRules) -> list[MatchResult]:
    """The results, with each team's bonus for the rank of its series.

    `results` are of those of the week's `matches` that have started.
    """
    if not (bonuses := rules.points.rank):
        return results
    playing = [result for result in results if plays_for_points(result.match, rules)]
    all_in = sum(result.complete for result in playing) == sum(plays_for_points(match, rules) for match in matches)
    series = [side.series.pins for result in playing for side in result.sides if not side.series.forfeited]
    awards: dict[int, Award] = {}
    for rank, pins in enumerate(sorted(series, reverse=True), 1):
        if pins not in awards:
            awards[pins] = _rank_bonus(rank, len(series), bonuses) if all_in else _WAITING

    def ranked(side: SideResult) -> SideResult:
        return side if side.series.forfeited else side.with_awards([awards[side.series.pins]])

    return [
        result._replace(sides=list(map(ranked, result.sides))) if plays_for_points(result.match, rules) else result
        for result in results
    ]


def _rank_bonus(rank: int, teams: int, bonuses: tuple[Decimal, ...]) -> Award:
    won = bonuses[rank - 1] if rank <= len(bonuses) else ZERO
    return Award(
        AwardKind.RANK_BONUS,
        ZERO,
        PointsSplit(won),
        lambda: f"The series ranks {rank} of {teams}: {counted_points(won)}.",
    )
