"""Who bowls in which place in each game, for a team that rotates its bowlers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line, Match, Side
from parlour_core.league.model.score import VACANT

GameLineup = Sequence[int | None]
"""The bowler in each place of one game. None is a vacant place."""


def lineup_in(side: Side, game: int) -> GameLineup:
    return [side.lines[side.line_index_for(place, game)].bowler for place in side.places]


def with_game_lineups(league: League, match: Match, side: int, lineups: Sequence[GameLineup]) -> Match:
    """Put these bowlers in these places, game by game. Scores go with their bowlers."""
    own = match.sides[side]
    lines = list(own.lines)
    for bowler in dict.fromkeys(each for lineup in lineups for each in lineup):
        if bowler is not None and bowler not in own.bowlers:
            check_not_in_match(league, match, bowler)
            lines.append(Line.on_the_bench(bowler))
    for game, lineup in enumerate(lineups):
        places = _places_by_line(league, lines, dict(zip(own.places, lineup, strict=True)), game)
        for at, line in enumerate(lines):
            if at in places or not line.is_extra:
                lines[at] = _line_moved_to_place(league, line, game, places.get(at, NO_PLACE))
    return with_side_lines(match, side, lines)


def lines_with_place_freed(side: Side, index: int, game: int) -> list[Line]:
    """The lines, once one of them has a place that is free for its score in a game.

    An absent or vacant score gives way. Where the team rotates, so does a bowler who is in another's place.
    """
    lines, place = list(side.lines), side.lines[index].place_in(game)
    if place == NO_PLACE:
        mover = index
    else:
        holder = side.line_index_for(place, game)
        if (held := lines[holder].team_score(game)) is None:
            return lines
        if held.missing:
            lines[holder] = lines[holder].with_score(game, None)
            return lines
        if not side.rotates:
            raise InputError(f"Place {place} already has a score for game {game + 1}; clear that first")
        mover = holder if lines[index].place == place != lines[holder].place else index
    free = _find_free_place(side, lines[mover], game)
    displaced = side.line_index_for(free, game)
    if lines[displaced].team_score(game):
        lines[displaced] = lines[displaced].with_score(game, None)
    lines[mover] = lines[mover].with_place_in(game, free)
    return lines


def may_bowl(side: Side, index: int, game: int) -> bool:
    """Whether a line has a game's score, or is the one to expect it from."""
    line = side.lines[index]
    if line.is_extra or (side.rotates and line.score(game)):
        return True
    if (place := line.place_in(game)) != NO_PLACE:
        return side.line_index_for(place, game) == index
    # Whoever is on the bench may stand in for anybody who is in their own place, and has no score.
    expected = ((place, side.lines[side.line_index_for(place, game)]) for place in side.places)
    return line.place == NO_PLACE and any(each.place == place and not each.team_score(game) for place, each in expected)


def without_line(side: Side, index: int) -> list[Line]:
    """The other lines. A place that only this one had in some game goes to somebody who sits that game out."""
    gone, lines = side.lines[index], [*side.lines[:index], *side.lines[index + 1 :]]
    for game in range(max(len(line.places) for line in side.lines)):
        place = gone.place_in(game)
        if place != NO_PLACE and side.line_indexes_at_place(place, game) == [index]:
            spare = [
                at
                for at, line in enumerate(lines)
                if not (line.is_extra or line.team_score(game))
                and (line.place_in(game) == NO_PLACE or len(side.line_indexes_at_place(line.place_in(game), game)) > 1)
            ]
            if spare:
                at = min(spare, key=lambda each: lines[each].place != place)
                lines[at] = lines[at].with_place_in(game, place)
    return lines


def with_side_lines(match: Match, side: int, lines: Iterable[Line]) -> Match:
    return match.with_side(side, replace(match.sides[side], lines=tuple(lines)))


def check_not_in_match(league: League, match: Match, bowler: int) -> None:
    if bowler in match.bowlers:
        raise InputError(f"{league.bowler[bowler].name} is already in this match")


def _find_free_place(side: Side, line: Line, game: int) -> int:
    """A place without a score, or else with an absent or vacant one. The line's own, or its last, comes first."""
    scores = dict(zip(side.places, side.team_scores(game), strict=True))
    free = [place for place, score in scores.items() if not score]
    if not (free := free or [place for place, score in scores.items() if score and score.missing]):
        raise InputError(
            f"Every place already has a score for game {game + 1}. "
            "If this bowler sat it out, leave the cell empty; otherwise clear the score of whoever did"
        )
    return next((place for place in (line.place, line.place_in(max(0, game - 1))) if place in free), free[0])


def _places_by_line(league: League, lines: list[Line], lineup: dict[int, int | None], game: int) -> dict[int, int]:
    places: dict[int, int] = {}
    for place, bowler in lineup.items():
        own = [at for at, line in enumerate(lines) if line.bowler == bowler and at not in places]
        if not own:
            if bowler is None:
                raise InputError(f"Place {place} needs a name in game {game + 1}. For a vacant game, type v")
            raise InputError(f"{league.bowler[bowler].name} has two places in game {game + 1}")
        places[min(own, key=lambda at: lines[at].place != place)] = place
    return places


def _line_moved_to_place(league: League, line: Line, game: int, place: int) -> Line:
    score = line.team_score(game)
    if place == NO_PLACE and score:
        if not score.missing:
            raise InputError(f"{league.name_of(line)} has a score in game {game + 1}, and so needs a place in it")
        line = line.with_score(game, None)
    elif place != NO_PLACE and line.bowler is None and not score:
        line = line.with_score(game, VACANT)
    return line.with_place_in(game, place)
