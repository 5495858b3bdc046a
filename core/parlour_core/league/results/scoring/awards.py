"""The points of a match. A new point system is one more kind of award here, unless it needs the whole week."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from parlour_core.league.model.match import Match
from parlour_core.league.model.numbers import ZERO, counted_points, plain, write_percent
from parlour_core.league.model.rulebook.rules import Bye, ForfeitRules, LeagueRules, Missed
from parlour_core.league.results.scoring.averages import with_note
from parlour_core.league.results.scoring.figures import (
    Award,
    AwardKind,
    Counted,
    Exact,
    PointsSplit,
    SideResult,
    two_decimals_text,
)
from parlour_core.league.results.scoring.totals import PlaceInGame, PlacesByGame


class ContestOutcome(Enum):
    WON = auto()
    TIED = auto()
    LOST = auto()
    MISSED = auto()
    WAITING = auto()


class Decision(NamedTuple):
    """How one contest for points came out, and why."""

    outcome: ContestOutcome
    words: Callable[[], str]
    target: int | None = None


class Competitor(NamedTuple):
    """A side's totals, with who stood in each of its places."""

    side: SideResult
    lineup: PlacesByGame


_WAITING = Decision(ContestOutcome.WAITING, lambda: "The points wait until all their scores are in")
_FORFEITED = Decision(ContestOutcome.LOST, lambda: "The team forfeited, and wins nothing")
_NOT_THERE = Decision(ContestOutcome.LOST, lambda: "An absent or vacant place wins nothing")


def plays_for_points(match: Match, rules: LeagueRules) -> bool:
    return len(match.sides) == 2 or (match.is_bye and rules.forfeit.bye is Bye.EARN)


def awards_of(match: Match, rules: LeagueRules, places: int, own: Competitor, other: Competitor | None) -> list[Award]:
    """A side's awards, all but the bonus by rank, which needs the whole week."""
    for_points = plays_for_points(match, rules)
    if (ruling := own.side.side.ruling) is not None:
        awards = [_award_by_ruling(ruling, rules.points_on_offer(places), match.note)]
    else:
        awards = list(_game_and_series_awards(rules, places, own, other)) if for_points else []
    if for_points and rules.points.pins_per_point:
        awards.append(_pins_bonus(own.side, rules.points.pins_per_point))
    return awards


def _pins_bonus(side: SideResult, each: int) -> Award:
    if not side.series.complete:
        return Award(AwardKind.PINS_BONUS, ZERO, None, lambda: f"{_WAITING.words()}.")
    pins = max(0, side.series.pins)
    won = Decimal(pins // each)
    return Award(
        AwardKind.PINS_BONUS, ZERO, PointsSplit(won), lambda: f"{pins} pins, at {each} a point: {counted_points(won)}."
    )


def _award_by_ruling(points: Decimal, offer: Decimal, note: str) -> Award:
    stake, words = max(points, offer), with_note("By a ruling", note)
    return Award(
        AwardKind.RULING, stake, PointsSplit(points, stake - points), lambda: f"{words}: {counted_points(points)}."
    )


def _game_and_series_awards(
    rules: LeagueRules, places: int, own: Competitor, other: Competitor | None
) -> Iterator[Award]:
    points, games = rules.points, range(rules.games)
    contests: list[tuple[int | None, range, AwardKind, Decimal, AwardKind, Decimal]] = [
        (game, games[game : game + 1], AwardKind.GAME, points.game, AwardKind.BOWLER_GAME, points.bowler_game)
        for game in games
    ]
    contests.append((None, games, AwardKind.SERIES, points.series, AwardKind.BOWLER_SERIES, points.bowler_series))
    for game, over, kind, stake, bowler_kind, bowler_stake in contests:
        team = _team_decision(rules.forfeit, game, over, own, other)
        yield _award_for_decision(kind, stake, team, rules.forfeit, game)
        for place in range(places if bowler_stake else 0):
            decision = _bowler_decision(rules.forfeit, over, place, team, own, other)
            line = own.lineup[over[-1]][place].line if own.side.lines else None
            yield _award_for_decision(bowler_kind, bowler_stake, decision, rules.forfeit, game, line)


def _award_for_decision(
    kind: AwardKind, stake: Decimal, decision: Decision, rules: ForfeitRules, game: int | None, line: int | None = None
) -> Award:
    outcome, share = decision.outcome, None
    if outcome is ContestOutcome.WON:
        share = PointsSplit(stake)
    elif outcome is ContestOutcome.TIED:
        share = PointsSplit(stake / 2, stake / 2)
    elif outcome is ContestOutcome.MISSED and rules.missed is Missed.UNEARNED:
        share = PointsSplit(unearned=stake)
    elif outcome is not ContestOutcome.WAITING:
        share = PointsSplit(lost=stake)

    def why() -> str:
        if share is None:
            return f"{decision.words()}."
        unearned = f", which leaves {plain(share.unearned)} unearned" if share.unearned else ""
        return f"{decision.words()}{unearned}: {counted_points(share.won)}."

    return Award(kind, stake, share, why, game, line, decision.target)


def _team_decision(
    rules: ForfeitRules, game: int | None, over: range, own: Competitor, other: Competitor | None
) -> Decision:
    mine = own.side.series if game is None else own.side.games[game]
    theirs = other and (other.side.series if game is None else other.side.games[game])
    if mine.forfeited:
        return _FORFEITED
    if not mine.complete or (theirs and not theirs.complete):
        return _WAITING
    if theirs and not theirs.forfeited:
        return _decision_by_pins(mine.pins, theirs.pins)
    places = [place for each in over for place in own.lineup[each]]
    return _unopposed_decision(mine.pins - mine.handicap, places, len(own.lineup[0]), rules)


def _bowler_decision(
    rules: ForfeitRules, over: range, place: int, team: Decision, own: Competitor, other: Competitor | None
) -> Decision:
    if team is _FORFEITED:
        return team
    mine = _place_scores(own, over, place)
    theirs = _place_scores(other, over, place) if other else []
    if mine is None or theirs is None:
        return _WAITING
    i_am_missing = all(each.missing for each in mine)
    if theirs and not all(each.missing for each in theirs):
        return _NOT_THERE if i_am_missing else _decision_by_pins(sum(x.pins for x in mine), sum(x.pins for x in theirs))
    if not i_am_missing:
        places = [own.lineup[game][place] for game in over]
        return _unopposed_decision(sum(each.scratch for each in mine), places, len(own.lineup[0]), rules)
    if other and other.side.lines and any(_bowler_came(other.lineup[game][place]) for game in over):
        return Decision(ContestOutcome.MISSED, _NOT_THERE.words)
    return Decision(team.outcome, lambda: f"Both places are empty, so this goes as the teams' does. {team.words()}")


def _bowler_came(place: PlaceInGame) -> bool:
    return place.counted is not None and not place.counted.missing


def _place_scores(competitor: Competitor, over: range, place: int) -> list[Counted] | None:
    """A place's scores in the games that its team did not forfeit, or None until they are all in."""
    scores = []
    for game in over:
        total = competitor.side.games[game]
        if not total.forfeited:
            if not (total.begun and (score := competitor.lineup[game][place].counted)):
                return None
            scores.append(score)
    return scores


def _decision_by_pins(mine: int, theirs: int) -> Decision:
    if mine > theirs:
        return Decision(ContestOutcome.WON, lambda: f"With handicap, {mine} beats {theirs}")
    if mine == theirs:
        return Decision(ContestOutcome.TIED, lambda: f"With handicap, {mine} ties with {theirs}")
    return Decision(ContestOutcome.LOST, lambda: f"With handicap, {mine} loses to {theirs}")


def _unopposed_decision(scratch: int, places: list[PlaceInGame], team_size: int, rules: ForfeitRules) -> Decision:
    """Whether a side without an opponent earns the points, against its places' own averages."""
    averages = sum(place.average.value for place in places)
    margin: Exact
    if rules.margin_percent is not None:
        margin, less = averages * rules.margin_percent / 100, f"{write_percent(rules.margin_percent)}%"
    elif rules.team_margin is not None:
        margin = Fraction(rules.team_margin * len(places), team_size)
        less = two_decimals_text(margin)
    else:
        margin, less = (rules.margin or 0) * len(places), f"{rules.margin} each"
    target = averages - margin
    outcome, verb = (ContestOutcome.WON, "reaches") if scratch >= target else (ContestOutcome.MISSED, "falls short of")
    return Decision(
        outcome,
        lambda: f"{scratch} scratch {verb} {two_decimals_text(target)}, the averages less {less}",
        math.ceil(target),
    )
