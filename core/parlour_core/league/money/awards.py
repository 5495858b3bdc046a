"""Who wins the awards: for high scores, and for winning a half, a division or the roll-off."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import FEAT_AWARDS, Among, Feat, Prizes, Title
from parlour_core.league.money.dues import NOTHING, split_by_weight
from parlour_core.league.money.entrants import Entrant
from parlour_core.league.results.honours.highs import SEXES, Honours, top_with_ties
from parlour_core.league.results.honours.winners import finished_parts, has_withdrawn, roll_off_winner
from parlour_core.league.results.scoring.figures import Exact
from parlour_core.league.results.season import Season
from parlour_core.league.results.standings import Standing


class Rival(NamedTuple):
    """A team, or a bowler with the team that they are counted with."""

    team: int | None
    bowler: int | None = None
    score: Exact | None = None

    @property
    def who(self) -> tuple[int | None, int | None]:
        return self.team, self.bowler


class Won(NamedTuple):
    """An award, or one's part of it."""

    contest: str
    rank: int
    """1 for the first award of the contest."""
    team: int | None
    bowler: int | None
    """Who has it alone, or None if the team shares it."""
    amount: Decimal
    score: Exact | None


@dataclass
class _Contest:
    title: str
    amounts: list[Decimal]
    rivals: list[list[Rival]]
    """Best first, with those who are level together."""
    is_exclusive: bool = False
    """Whether its winners can win no other contest that is."""
    given: int = 0
    """How many of the amounts have been won."""

    @property
    def next_amount(self) -> Decimal:
        """What the next rivals win together."""
        return sum(self.amounts[self.given :][: len(self.rivals[0])], NOTHING)

    def give_next_award(self) -> list[Won]:
        amount, level, rank = self.next_amount, self.rivals.pop(0), self.given + 1
        self.given += len(level)
        shares = zip(level, split_by_weight(amount, [1] * len(level)), strict=True)
        return [Won(self.title, rank, each.team, each.bowler, share, each.score) for each, share in shares]

    def leave_out(self, winners: Sequence[Won]) -> None:
        gone = {(won.team, won.bowler) for won in winners}
        remaining = ([rival for rival in level if rival.who not in gone] for level in self.rivals)
        self.rivals = [level for level in remaining if level]


def awards_won(season: Season, last: int, prizes: Prizes, honours: Honours, entrants: Sequence[Entrant]) -> list[Won]:
    """The awards that have been won.

    The largest is given first, so that with one award each a winner keeps their largest.
    """
    contests = list(_award_contests(season, last, prizes, honours, entrants))
    awards: list[Won] = []
    while still_open := [each for each in contests if each.rivals and each.given < len(each.amounts)]:
        largest = max(still_open, key=lambda each: each.next_amount / len(each.rivals[0]))
        winners = largest.give_next_award()
        awards += winners
        for contest in still_open:
            if largest.is_exclusive and contest.is_exclusive:
                contest.leave_out(winners)
    order = [contest.title for contest in contests]
    return sorted(awards, key=lambda won: order.index(won.contest))


def total_of_awards_on_offer(league: League, prizes: Prizes) -> Decimal:
    """What the awards come to if each finds a winner."""
    divisions = {team.division for team in league.teams}
    times = {
        Title.PART.value: len(league.parts) * len(divisions) if len(league.parts) > 1 else 0,
        Title.DIVISION.value: len(divisions - {""}),
    }
    return sum((amount * times.get(name, 1) for name, amount in prizes.awards or ()), NOTHING)


def contenders_without_stated_sex(league: League, prizes: Prizes, honours: Honours) -> list[int]:
    """The bowlers who might have won a men's or women's award, had their sex been given."""
    found: list[int] = []
    for name, amounts in prizes.award_amounts_by_name.items():
        among, feat = FEAT_AWARDS.get(name, (None, Feat.GAME))
        if among is not None and among in SEXES:
            ranked = honours.ranked(Among.BOWLERS, feat)
            rivals = [each for each in ranked if league.bowler[each.who].sex in (None, SEXES[among])]
            found += (each.who for each in top_with_ties(rivals, len(amounts)) if league.bowler[each.who].sex is None)
    return list(dict.fromkeys(found))


def _award_contests(
    season: Season, last: int, prizes: Prizes, honours: Honours, entrants: Sequence[Entrant]
) -> Iterator[_Contest]:
    league = season.league
    with_bowlers = {each.team for each in entrants if each.members}
    placed = {each.team for each in entrants if each.place}
    team_of = {night.bowler: night.team for night in season.nights_between(1, last)}
    team_of |= {bowler: team.id for bowler, team in league.teams_of(last).items() if team.id in with_bowlers}
    if not league.format.has_matches:
        team_of = {bowler: each.team for each in entrants for bowler in each.members}

    def feat_rivals(among: Among, feat: Feat) -> list[Rival]:
        if among is Among.TEAMS and league.format.has_matches:
            return [Rival(each.who, None, each.figure) for each in honours.ranked(among, feat) if each.who in placed]
        ranked = honours.ranked(Among.BOWLERS if among is Among.TEAMS else among, feat)
        return [Rival(team_of[each.who], each.who, each.figure) for each in ranked if each.who in team_of]

    for name, amounts in prizes.award_amounts_by_name.items():
        if name in FEAT_AWARDS:
            levels = groupby(feat_rivals(*FEAT_AWARDS[name]), lambda rival: rival.score)
            yield _Contest(name.capitalize(), amounts, [list(level) for _, level in levels], prizes.one_award_each)
        elif name == Title.ROLL_OFF:
            yield _Contest("Roll-off", amounts, _roll_off_rivals(season, last))
        else:
            for title, rows in _standings_for(Title(name), season, last):
                yield _Contest(title, amounts, _rivals_by_place(row for row in rows if row.team.id in with_bowlers))


def _standings_for(title: Title, season: Season, last: int) -> Iterator[tuple[str, list[Standing]]]:
    if title is Title.PART:
        yield from finished_parts(season, last)
        return
    for division in sorted({team.division for team in season.league.teams} - {""}):
        rows = season.standings(1, last, division)
        yield f"Top of {division}", [row for row in rows if not has_withdrawn(row.team, last)]


def _roll_off_rivals(season: Season, last: int) -> list[list[Rival]]:
    """The two teams of its last match."""
    if (winner := roll_off_winner(season, last)) is None:
        return []
    finalists = season.league.weeks[-1].matches[0].teams
    return [[Rival(team)] for team in sorted(finalists, key=lambda team: team != winner)]


def _rivals_by_place(rows: Iterable[Standing]) -> list[list[Rival]]:
    return [[Rival(row.team.id) for row in level] for _, level in groupby(rows, lambda row: row.place)]
