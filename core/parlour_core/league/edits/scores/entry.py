"""Entering a match: scores, substitutes, forfeits and rulings. Each takes a match with its line-ups filled in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.edits.scores.lineups import (
    check_not_in_match,
    lines_with_place_freed,
    with_side_lines,
    without_line,
)
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match, Side
from parlour_core.league.model.numbers import plain
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score, read_score
from parlour_core.league.results.season import Season
from parlour_core.text import quoted

_NUMBER_PAD = {"-": ABSENT, "/": VACANT}
_NOT_BOWLED = ("abs", "dnb", "na", "none")


class Typed(NamedTuple):
    score: Score | None
    all_night: bool = False
    """It goes for the bowler's later games too."""


def read_typed_score(text: str, bowler: str) -> Typed:
    """A score, or the number pad's - for absent or / for vacant. Twice over, a sign lasts the rest of the night."""
    for sign, score in _NUMBER_PAD.items():
        if text.strip() in (sign, 2 * sign):
            return Typed(score, all_night=text.strip() != sign)
    return Typed(read_score(text, bowler))


def looks_like_a_score(text: str) -> bool:
    try:
        return read_typed_score(text, "").score is not None
    except InputError:
        return not any(map(str.isalpha, text))


def looks_like_a_name(text: str) -> bool:
    """Whether what was typed in a game's cell can only be a name, and not a mistyped score or a mark."""
    letters = "".join(filter(str.isalpha, text)).casefold()
    is_a_mark = letters in _NOT_BOWLED or not letters.strip("xfg") or looks_like_a_score(text)
    return len(letters) > 1 and not is_a_mark and not any(map(str.isdigit, text))


def check_is_a_name(name: str) -> None:
    """Refuse a score that was typed in place of a new name, or run into one. A name such as Sub 120 has a space."""
    if name.strip() and looks_like_a_score(name):
        raise InputError(f"{quoted(name)} looks like a score; this is the place for a bowler's name")
    if re.search(r"[^\W\d][0-9]{2,3}$|(\s[0-9]{2,3}){2}$", name.strip()):
        raise InputError(f"{quoted(name)} seems to end in a score; press Enter between them")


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
    own = match.sides[side]
    lines, old = list(own.lines), own.lines[index]
    if score and score.mark is Mark.BOWLED and score.pins is not None and old.is_extra:
        score = Score(score.pins, Mark.EXTRA)
    if score and not score.is_extra:
        if not (old.is_extra or old.team_score(game)):
            lines = lines_with_place_freed(own, index, game)
    elif (
        old.place == NO_PLACE and old.team_score(game) and len(own.line_indexes_at_place(old.place_in(game), game)) > 1
    ):
        lines[index] = old.with_place_in(game, NO_PLACE)
    lines[index] = lines[index].with_score(game, score)
    return with_side_lines(match, side, lines)


def with_absence(
    match: Match, side: int, index: int, rules: LeagueRules, score: Score = ABSENT, first: int = 0
) -> Match:
    """Mark a bowler absent, or their place vacant, for every game from `first` that the place has no score for."""
    own, line = match.sides[side], match.sides[side].lines[index]
    if line.is_extra:
        raise InputError("An extra bowler has no place to be absent from; clear the name instead")
    for game in range(first, rules.games):
        if (place := line.place_in(game)) == NO_PLACE or line.score(game):
            continue
        if not any(own.lines[at].team_score(game) for at in own.line_indexes_at_place(place, game)):
            match = with_score(match, side, index, game, score)
    return match


def with_bowled_ahead(match: Match, side: int, index: int, ahead: bool) -> Match:
    """Mark a bowler's night as bowled ahead, or take the mark off."""
    lines = list(match.sides[side].lines)
    if lines[index].bowler is None:
        raise InputError("A vacant place cannot bowl ahead")
    lines[index] = replace(lines[index], ahead=ahead)
    return with_side_lines(match, side, lines)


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
        lines[index], lines[other] = _with_place_of(lines[other], old), _with_place_of(old, lines[other])
        return with_side_lines(match, side, lines)
    if bowler is not None:
        check_not_in_match(league, match, bowler)
        scores = tuple(None if score and score.missing else score for score in old.scores)
        lines[index] = replace(old, bowler=bowler, scores=scores)
    elif old.has_bowled:
        raise InputError(f"{league.name_of(old)} has scores here; clear those first")
    elif old.place == NO_PLACE or len(match.sides[side].places[old.place]) > 1:
        lines = without_line(match.sides[side], index)
    else:
        lines[index] = replace(old, bowler=None, scores=(), ahead=False)
    emptied = with_side_lines(match, side, lines)
    if bowler is None and len(lines) == len(match.sides[side].lines):
        return with_absence(emptied, side, index, league.rules_in(week), VACANT)
    return emptied


def with_substitute(league: League, match: Match, side: int, index: int, bowler: int) -> Match:
    """Add a line for someone who takes over a place in mid-match."""
    check_not_in_match(league, match, bowler)
    lines = match.sides[side].lines
    if lines[index].place == NO_PLACE:
        raise InputError("This bowler has no place to take over; choose one of the line-up")
    return with_side_lines(match, side, _lines_by_place([*lines, Line(lines[index].place, bowler)]))


def with_extra_bowler(league: League, match: Match, side: int, bowler: int) -> Match:
    """Add a line outside the line-up, whose games count only for the bowler."""
    check_not_in_match(league, match, bowler)
    if match.sides[side].forfeit:
        raise InputError("A team that did not come has no bowlers; mark its regulars absent instead")
    return with_side_lines(match, side, [*match.sides[side].lines, Line(NO_PLACE, bowler)])


def with_place_moved(match: Match, side: int, index: int, by: int) -> Match:
    """Change a line's place with the one before it (-1) or after it (1). Scores go with their bowlers."""
    own = match.sides[side]
    places, place = list(own.places), own.lines[index].place
    if place == NO_PLACE or not 0 <= (at := places.index(place) + by) < len(places):
        return match
    return _with_places_swapped(match, side, place, places[at])


def with_scores_swapped(match: Match, side: int, one: int, other: int) -> Match:
    """Give each of two team-mates the other's games, which were typed on the wrong lines."""
    own = match.sides[side]
    lines, first, second = list(own.lines), own.lines[one], own.lines[other]
    if not own.rotates and all(len(own.places.get(line.place, ())) == 1 for line in (first, second)):
        lines[one] = replace(first, scores=second.scores, ahead=second.ahead)
        lines[other] = replace(second, scores=first.scores, ahead=first.ahead)
    else:  # who sat out which game was mixed up too
        lines[one], lines[other] = replace(first, bowler=second.bowler), replace(second, bowler=first.bowler)
    return with_side_lines(match, side, lines)


def with_forfeit(league: League, week: int, match: Match, side: int, forfeit: bool) -> Match:
    own = match.sides[side]
    if forfeit == own.forfeit:
        return match
    if own.has_bowled:
        raise InputError(f"{league.team[own.team].name} has scores in this match; clear those, or make a ruling")
    return league.lined_up(week, match.with_side(side, replace(own, forfeit=forfeit, lines=())))


def with_ruling(league: League, week: int, match: Match, points: Sequence[Decimal] | None, note: str) -> Match:
    offer = league.rules_in(week).points_on_offer(league.lineup_size_in(week, match))
    if points and sum(points) > offer:
        raise InputError(f"A match has only {plain(offer)} points to give")
    sides = (replace(side, ruling=points[at] if points else None) for at, side in enumerate(match.sides))
    return replace(match, sides=tuple(sides), note=note)


def with_added_pins(match: Match, side: int, pins: Sequence[int]) -> Match:
    """A ruling on each of a team's games."""
    return match.with_side(side, replace(match.sides[side], added_pins=tuple(pins) if any(pins) else ()))


def _may_change_places(side: Side, *lines: Line) -> bool:
    def is_free(line: Line) -> bool:
        if side.rotates:
            return not line.scores and not line.is_extra
        return not line.has_bowled and len(side.places.get(line.place, ())) == 1

    return all(map(is_free, lines))


def _with_place_of(line: Line, other: Line) -> Line:
    return replace(line, place=other.place, places=other.places)


def _with_places_swapped(match: Match, side: int, one: int, other: int) -> Match:
    swap = {one: other, other: one}
    lines = (
        replace(line, place=swap.get(line.place, line.place), places=tuple(swap.get(x, x) for x in line.places))
        for line in match.sides[side].lines
    )
    return with_side_lines(match, side, _lines_by_place(lines))


def _lines_by_place(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (line.place == NO_PLACE, line.place))
