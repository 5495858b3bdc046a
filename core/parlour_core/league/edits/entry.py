"""Entering a match: scores, substitutes, forfeits and rulings. Each takes a match with its line-ups filled in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Missing, Score
from parlour_core.league.model.rules import Rules, plain
from parlour_core.text import clean_name


def with_score(match: Match, side: int, index: int, game: int, score: Score) -> Match:
    lines = list(match.sides[side].lines)
    for at, other in enumerate(lines):
        if score is not None and at != index and other.place == lines[index].place:
            if not isinstance(other.score(game), Missing | None):
                raise InputError(f"Place {other.place} already has a score for game {game + 1}; clear that first")
            lines[at] = other.with_score(game, None)
    lines[index] = lines[index].with_score(game, score)
    return _with_lines(match, side, lines)


def with_absence(match: Match, side: int, index: int, rules: Rules) -> Match:
    """Mark a bowler absent for every game that their place has no score for."""
    lines = match.sides[side].lines
    sharing = [line for line in lines if line.place == lines[index].place]
    for game in range(rules.games):
        if all(line.score(game) is None for line in sharing):
            match = with_score(match, side, index, game, Missing.ABSENT)
    return match


def with_bowler(league: League, match: Match, side: int, index: int, bowler: int | None) -> Match:
    """Give a line to another bowler, or to nobody. Pins stay; an absence does not pass to the newcomer."""
    lines = list(match.sides[side].lines)
    old = lines[index]
    if bowler == old.bowler:
        return match
    if bowler is not None:
        _check_not_in(league, match, bowler)
        scores = tuple(None if isinstance(score, Missing) else score for score in old.scores)
        lines[index] = Line(old.place, bowler, scores)
    elif old.bowled:
        raise InputError(f"{league.name_of(old)} has scores here; clear those first")
    elif sum(line.place == old.place for line in lines) > 1:
        del lines[index]
    else:
        lines[index] = Line(old.place, None, (Missing.VACANT,) * league.rules.games)
    return _with_lines(match, side, lines)


def with_substitute(league: League, match: Match, side: int, index: int, bowler: int) -> Match:
    """Add a line for someone who takes over a place in mid-match."""
    _check_not_in(league, match, bowler)
    lines = match.sides[side].lines
    return _with_lines(match, side, sorted([*lines, Line(lines[index].place, bowler)], key=lambda line: line.place))


def with_forfeit(league: League, match: Match, side: int, forfeit: bool) -> Match:
    own = match.sides[side]
    if forfeit == own.forfeit:
        return match
    if own.has_bowled:
        raise InputError(f"{league.team[own.team].name} has scores in this match; clear those, or make a ruling")
    return league.lined_up(match.with_side(side, replace(own, forfeit=forfeit, lines=())))


def with_ruling(match: Match, points: Sequence[Decimal] | None, note: str, rules: Rules) -> Match:
    if points and sum(points) > rules.points_on_offer:
        raise InputError(f"A match has only {plain(rules.points_on_offer)} points to give")
    sides = (replace(side, ruling=points[at] if points else None) for at, side in enumerate(match.sides))
    return replace(match, sides=tuple(sides), note=note.strip() and clean_name(note, "A note"))


def _with_lines(match: Match, side: int, lines: Iterable[Line]) -> Match:
    return match.with_side(side, replace(match.sides[side], lines=tuple(lines)))


def _check_not_in(league: League, match: Match, bowler: int) -> None:
    if bowler in match.bowlers:
        raise InputError(f"{league.bowler[bowler].name} is already in this match")
