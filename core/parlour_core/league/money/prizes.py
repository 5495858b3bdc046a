"""The prize fund, shared out to the cent."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.money import FEAT_AWARDS, Among, Feat, Prizes, Title
from parlour_core.league.model.people import Team
from parlour_core.league.money.dues import CENT, NOTHING, shared_out
from parlour_core.league.money.ledger import Ledger
from parlour_core.league.results.figures import Exact
from parlour_core.league.results.honours import SEXES, Honours, best
from parlour_core.league.results.season import Season
from parlour_core.league.results.standings import Standing
from parlour_core.league.results.winners import has_withdrawn, part_winners, place_of, roll_off_winner, withdrawn_last

_Winner = tuple[int, int | None, Exact | None]
"""A team, its bowler if the award is one bowler's, and any score that won it."""


class Won(NamedTuple):
    """An award, or one's part of it."""

    contest: str
    team: int
    bowler: int | None
    """Who has it alone, or None if the team shares it."""
    amount: Decimal
    score: Exact | None


class BowlerPrize(NamedTuple):
    bowler: int
    team: int
    share: Decimal
    """Of what the team won together."""
    awards: Decimal

    @property
    def total(self) -> Decimal:
        return self.share + self.awards


class TeamPrize(NamedTuple):
    standing: Standing
    place: int | None
    """None for a team that withdrew."""
    for_place: Decimal
    for_points: Decimal
    awards: Decimal
    """Its bowlers' own too."""
    bowlers: list[BowlerPrize]

    @property
    def total(self) -> Decimal:
        return self.for_place + self.for_points + self.awards


class Payout(NamedTuple):
    fund: Decimal
    teams: list[TeamPrize]
    awards: list[Won]
    passed_over: list[int]
    """The bowlers who might have won a men's or women's award, had their sex been given."""


def prizes_of(league: League) -> Prizes:
    """Prizes are for the whole season, so the latest rules hold, even those made after the last night."""
    return (league.rule_changes[-1].rules if league.rule_changes else league.first_rules).prizes


def payout_of(season: Season, last: int) -> Payout:
    """As if the season ended after a week. Raises InputError if the fund does not cover the prizes."""
    ledger, prizes = Ledger(season, last), prizes_of(season.league)
    rows, honours = withdrawn_last(season.standings(1, last), last), Honours.of_season(season, last)
    fund = ledger.funds.prizes
    for_points = [(row.won * prizes.per_point).quantize(CENT, ROUND_DOWN) for row in rows]
    awards = list(_awards(season, last, prizes, honours))
    points_total, awards_total = sum(for_points, NOTHING), sum((each.amount for each in awards), NOTHING)
    if points_total + awards_total > fund:
        raise InputError(
            f"The prizes come to {points_total + awards_total} ({points_total} for points and {awards_total} in "
            f"awards), but the prize fund is only {fund}. Lower them, or raise the fee for prizes"
        )
    for_places = shared_out(fund - points_total - awards_total, _place_weights(rows, prizes, last))
    paid_in: dict[int, dict[int, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for charge in ledger.charges:
        paid_in[charge.team][charge.bowler] += charge.amount
    teams = []
    for row, place, points in zip(rows, for_places, for_points, strict=True):
        own = [each for each in awards if each.team == row.team.id]
        bowlers = _bowler_prizes(place + points, own, paid_in[row.team.id], row.team, last)
        in_awards = sum((each.amount for each in own), NOTHING)
        teams.append(TeamPrize(row, place_of(row, last), place, points, in_awards, bowlers))
    return Payout(fund, teams, awards, _passed_over(season.league, prizes, honours))


def _place_weights(rows: Sequence[Standing], prizes: Prizes, last: int) -> list[Fraction]:
    """Level teams split their places. Those that withdrew take none, and with no list the others share alike."""
    placed = [row for row in rows if not has_withdrawn(row.team, last)] or rows
    percents = (prizes.places or ())[: len(placed)]
    weights: dict[int, Fraction] = {}
    for _, group in groupby(placed, lambda row: row.place):
        level = [row.team.id for row in group]
        together = sum(percents[len(weights) : len(weights) + len(level)]) if any(percents) else len(level)
        weights |= dict.fromkeys(level, Fraction(together) / len(level))
    return [weights.get(row.team.id, Fraction(0)) for row in rows]


def _awards(season: Season, last: int, prizes: Prizes, honours: Honours) -> Iterator[Won]:
    """One that nobody has won stays in the fund, for the places."""
    if not prizes.awards:
        return
    league = season.league
    team_of = {
        bowler: side.team
        for result in season.results
        for side in result.match.sides
        for bowler in side.bowlers
        if result.week <= last
    } | {bowler: team.id for bowler, team in league.teams_of(last).items()}

    def feat_winners(among: Among, feat: Feat) -> list[_Winner]:
        ranked = honours.ranked(among, feat)
        if among is Among.TEAMS:
            stayed = [each for each in ranked if not has_withdrawn(league.team[each.who], last)]
            return [(each.who, None, each.figure) for each in best(stayed, 1)]
        in_teams = [each for each in ranked if each.who in team_of]
        return [(team_of[each.who], each.who, each.figure) for each in best(in_teams, 1)]

    for name, amount in prizes.awards:
        contests: dict[str, list[_Winner]] = {}
        if name in FEAT_AWARDS:
            contests[name.capitalize()] = feat_winners(*FEAT_AWARDS[name])
        else:
            for contest, teams in _title_winners(season, last, Title(name)).items():
                contests[contest] = [(team, None, None) for team in teams]
        for contest, level in contests.items():
            for (team, bowler, score), part in zip(level, shared_out(amount, [1] * len(level)), strict=True):
                yield Won(contest, team, bowler, part, score)


def _passed_over(league: League, prizes: Prizes, honours: Honours) -> list[int]:
    found: list[int] = []
    for among, feat in (FEAT_AWARDS[name] for name, _ in prizes.awards or () if name in FEAT_AWARDS):
        if among in SEXES:
            rivals = honours.ranked(Among.BOWLERS, feat)
            leaders = best([each for each in rivals if league.bowler[each.who].sex in (None, SEXES[among])], 1)
            found += (each.who for each in leaders if league.bowler[each.who].sex is None)
    return list(dict.fromkeys(found))


def _title_winners(season: Season, last: int, title: Title) -> dict[str, list[int]]:
    """For each contest, the teams that are level at its top."""
    if title is Title.ROLL_OFF:
        winner = roll_off_winner(season, last)
        return {} if winner is None else {"Roll-off": [winner]}
    if title is Title.PART:
        return {contest: [team.id for team in teams] for contest, teams in part_winners(season, last)}
    contests = {}
    for division in sorted({team.division for team in season.league.teams} - {""}):
        rows = [row for row in season.standings(1, last, division) if not has_withdrawn(row.team, last)]
        contests[f"Top of {division}"] = [row.team.id for row in rows if row.place == rows[0].place]
    return contests


def _bowler_prizes(
    for_team: Decimal, awards: list[Won], paid_in: dict[int, Decimal], team: Team, last: int
) -> list[BowlerPrize]:
    """A team's money goes by what each bowler owed in it, so that one who joined late has a part."""
    weights = paid_in if any(paid_in.values()) else dict.fromkeys(team.roster_in(max(1, last)), Decimal(1))
    together = for_team + sum(each.amount for each in awards if each.bowler is None)
    shares = dict(zip(weights, shared_out(together, list(weights.values())), strict=True))
    bowlers = dict.fromkeys([*shares, *(each.bowler for each in awards if each.bowler is not None)])
    return [
        BowlerPrize(
            bowler, team.id, shares.get(bowler, NOTHING), sum((x.amount for x in awards if x.bowler == bowler), NOTHING)
        )
        for bowler in bowlers
    ]
