"""Finding each bowler's place in each game, for a team that has more bowlers than places."""

from collections.abc import Sequence
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.model.match import NO_PLACE, Line
from parlour_core.text import counted


def with_places_assigned(lines: Sequence[Line], size: int) -> tuple[Line, ...]:
    """The lines of a side with so many places, from their scores and from any places that they state.

    Those who bowl the first game have the places in their order. The others fill the places of whoever sits out.
    """
    games = range(max([1, *(len(line.scores) for line in lines)]))
    homes = _home_places(lines, size, games)
    by_game = [_assign_places_in_game(game, lines, homes, size) for game in games]
    placed = [
        replace(line, place=home, places=tuple(places[at] for places in by_game))
        for at, (line, home) in enumerate(zip(lines, homes, strict=True))
    ]
    return tuple(sorted(placed, key=lambda line: (line.place == NO_PLACE, line.place)))


def _stated_place(line: Line, game: int) -> int:
    return line.place_in(game) if line.team_score(game) else NO_PLACE


def _home_places(lines: Sequence[Line], size: int, games: range) -> list[int]:
    homes = [NO_PLACE] * len(lines)
    for game in games:
        for at, line in enumerate(lines):
            if (place := _stated_place(line, game)) > size:
                raise InputError(f"There is no place {place} in a line-up of {size}")
            if not homes[at] and place not in homes:
                homes[at] = place
    free = [place for place in range(1, size + 1) if place not in homes]
    homeless = [at for at, home in enumerate(homes) if not home]
    starters = sorted(homeless, key=lambda at: not lines[at].team_score(0))[: len(free)]
    for at, place in zip(sorted(starters), free, strict=False):
        homes[at] = place
    return homes


def _assign_places_in_game(game: int, lines: Sequence[Line], homes: list[int], size: int) -> list[int]:
    bowling = [at for at, line in enumerate(lines) if line.team_score(game)]
    if len(bowling) > size:
        raise InputError(f"Game {game + 1} has {len(bowling)} scores for {counted(size, 'place')}")
    places = [_stated_place(line, game) for line in lines]
    sitting = [at for at in range(len(lines)) if at not in bowling]
    for turn in (bowling, sitting):
        for at in turn:
            if not places[at] and homes[at] not in places:
                places[at] = homes[at]
        # Somebody who sits out holds each place that has no score yet.
        free = (place for place in filter(None, sorted(homes)) if place not in places)
        for at in turn:
            if not places[at]:
                places[at] = next(free, homes[at])
    return places
