"""Entering a match: scores, substitutes, forfeits and rulings. Each takes a match with its line-ups filled in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match, Side
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score, read_score
from parlour_core.league.results.season import Season

_NUMBER_PAD = {"-": ABSENT, "/": VACANT}


class Typed(NamedTuple):
    score: Score | None
    all_night: bool = False
    """It goes for the bowler's later games too."""


def read_typed(text: str, bowler: str) -> Typed:
    """A score, or the number pad's - for absent or / for vacant. Twice over, a sign lasts the rest of the night."""
    for sign, score in _NUMBER_PAD.items():
        if text.strip() in (sign, 2 * sign):
            return Typed(score, all_night=text.strip() != sign)
    return Typed(read_score(text, bowler))


def looks_like_a_score(text: str) -> bool:
    try:
        return read_typed(text, "").score is not None
    except InputError:
        return not any(map(str.isalpha, text))


def ends_in_a_score(name: str) -> bool:
    """As when the Enter after a name was missed. A name such as Sub 120 has a space."""
    return bool(re.search(r"[^\W\d][0-9]{2,3}$", name.strip()))


def with_match(season: Season, week: int, index: int, match: Match) -> League:
    """The league with one of a week's matches changed."""
    league = season.league
    if not match.has_entries:
        # Line-ups that nobody has touched go on following the teams' rosters.
        bare = replace(match, sides=tuple(replace(side, lines=()) for side in match.sides))
        match = bare if league.lined_up(week, bare) == match else match
    old = season.week(week)
    return league.with_week(week, replace(old, matches=(*old.matches[:index], match, *old.matches[index + 1 :])))


def with_score(match: Match, side: int, index: int, game: int, score: Score | None) -> Match:
    lines = list(match.sides[side].lines)
    if score and score.mark is Mark.BOWLED and score.pins is not None and lines[index].place == NO_PLACE:
        score = Score(score.pins, Mark.EXTRA)
    lines[index] = lines[index].with_score(game, score)
    for at in match.sides[side].places.get(lines[index].place, ()) if lines[index].team_score(game) else ():
        if at != index and (other := lines[at].team_score(game)):
            if not other.missing:
                raise InputError(f"Place {lines[at].place} already has a score for game {game + 1}; clear that first")
            lines[at] = lines[at].with_score(game, None)
    return _with_lines(match, side, lines)


def with_absence(
    match: Match, side: int, index: int, rules: LeagueRules, score: Score = ABSENT, first: int = 0
) -> Match:
    """Mark a bowler absent, or their place vacant, for every game from `first` that the place has no score for."""
    lines = match.sides[side].lines
    if lines[index].place == NO_PLACE:
        raise InputError("An extra bowler has no place to be absent from; clear the name instead")
    sharing = [line for line in lines if line.place == lines[index].place]
    for game in range(first, rules.games):
        if not any(line.team_score(game) for line in sharing) and not lines[index].score(game):
            match = with_score(match, side, index, game, score)
    return match


def with_ahead(match: Match, side: int, index: int, ahead: bool) -> Match:
    """Mark a bowler's night as bowled ahead, or take the mark off."""
    lines = list(match.sides[side].lines)
    if lines[index].bowler is None:
        raise InputError("A vacant place cannot bowl ahead")
    lines[index] = replace(lines[index], ahead=ahead)
    return _with_lines(match, side, lines)


def with_bowler(league: League, week: int, match: Match, side: int, index: int, bowler: int | None) -> Match:
    """Give a line to another bowler, or to nobody. Pins stay; an absence does not pass to the newcomer.

    Two of a line-up who have yet to bowl change places.
    """
    lines = list(match.sides[side].lines)
    old = lines[index]
    if bowler == old.bowler:
        return match
    other = next((at for at, line in enumerate(lines) if bowler is not None and line.bowler == bowler), None)
    if other is not None and _may_change_places(match.sides[side], old, lines[other]):
        return _with_places_swapped(match, side, old.place, lines[other].place)
    if bowler is not None:
        _check_not_in(league, match, bowler)
        scores = tuple(None if score and score.missing else score for score in old.scores)
        lines[index] = replace(old, bowler=bowler, scores=scores)
    elif old.has_bowled:
        raise InputError(f"{league.name_of(old)} has scores here; clear those first")
    elif old.place == NO_PLACE or len(match.sides[side].places[old.place]) > 1:
        del lines[index]
    else:
        lines[index] = Line(old.place, None, (VACANT,) * league.rules_in(week).games)
    return _with_lines(match, side, lines)


def with_substitute(league: League, match: Match, side: int, index: int, bowler: int) -> Match:
    """Add a line for someone who takes over a place in mid-match."""
    _check_not_in(league, match, bowler)
    lines = match.sides[side].lines
    if lines[index].place == NO_PLACE:
        raise InputError("An extra bowler has no place to take over; choose one of the line-up")
    return _with_lines(match, side, _in_order([*lines, Line(lines[index].place, bowler)]))


def with_extra_bowler(league: League, match: Match, side: int, bowler: int) -> Match:
    """Add a line outside the line-up, whose games count only for the bowler."""
    _check_not_in(league, match, bowler)
    if match.sides[side].forfeit:
        raise InputError("A team that did not come has no bowlers; mark its regulars absent instead")
    return _with_lines(match, side, [*match.sides[side].lines, Line(NO_PLACE, bowler)])


def with_place_moved(match: Match, side: int, index: int, by: int) -> Match:
    """Change a line's place with the one before it (-1) or after it (1). Scores go with their bowlers."""
    own = match.sides[side]
    places, place = list(own.places), own.lines[index].place
    if place == NO_PLACE or not 0 <= (at := places.index(place) + by) < len(places):
        return match
    return _with_places_swapped(match, side, place, places[at])


def with_forfeit(league: League, week: int, match: Match, side: int, forfeit: bool) -> Match:
    own = match.sides[side]
    if forfeit == own.forfeit:
        return match
    if own.has_bowled:
        raise InputError(f"{league.team[own.team].name} has scores in this match; clear those, or make a ruling")
    return league.lined_up(week, match.with_side(side, replace(own, forfeit=forfeit, lines=())))


def with_ruling(league: League, week: int, match: Match, points: Sequence[Decimal] | None, note: str) -> Match:
    offer = league.rules_in(week).points_on_offer(league.places_in(week, match))
    if points and sum(points) > offer:
        raise InputError(f"A match has only {plain(offer)} points to give")
    sides = (replace(side, ruling=points[at] if points else None) for at, side in enumerate(match.sides))
    return replace(match, sides=tuple(sides), note=note)


def with_added_pins(match: Match, side: int, pins: Sequence[int]) -> Match:
    """A ruling on each of a team's games."""
    return match.with_side(side, replace(match.sides[side], added_pins=tuple(pins) if any(pins) else ()))


def _may_change_places(side: Side, *lines: Line) -> bool:
    return all(not line.has_bowled and len(side.places.get(line.place, ())) == 1 for line in lines)


def _with_places_swapped(match: Match, side: int, one: int, other: int) -> Match:
    swap = {one: other, other: one}
    lines = (replace(line, place=swap.get(line.place, line.place)) for line in match.sides[side].lines)
    return _with_lines(match, side, _in_order(lines))


def _in_order(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (line.place == NO_PLACE, line.place))


def _with_lines(match: Match, side: int, lines: Iterable[Line]) -> Match:
    return match.with_side(side, replace(match.sides[side], lines=tuple(lines)))


def _check_not_in(league: League, match: Match, bowler: int) -> None:
    if bowler in match.bowlers:
        raise InputError(f"{league.bowler[bowler].name} is already in this match")
