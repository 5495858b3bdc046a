"""Who stood in each place of a sheet's matches."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.matches import SheetMatch, SheetSide
from parlour_core.league.importing.questions import lineups as questions
from parlour_core.league.model.match import NO_PLACE, Line
from parlour_core.league.model.names import name_key
from parlour_core.league.model.rotation import with_places_assigned
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score


def with_lineups(matches: list[SheetMatch], league_size: int, interview: Interview) -> tuple[list[SheetMatch], int]:
    """The matches with a place for every entry, and without those who have none; and the usual size of a team."""
    plain = list(map(_is_full_match_without_places, matches))
    matches = [
        x if is_plain else _tidied_match(questions.settle_zeros(x, interview))
        for x, is_plain in zip(matches, plain, strict=True)
    ]
    sizes = Counter(
        len(side.entries) if is_plain else _lineup_size(side)
        for x, is_plain in zip(matches, plain, strict=True)
        for side in x.sides
    )
    del sizes[0]
    sizes = sizes or Counter(len(side.entries) for match in matches for side in match.sides if side.entries)
    usual = max(sizes, key=lambda size: (sizes[size], size), default=1)
    regulars: dict[int, Counter[str]] = defaultdict(Counter)
    for side in (side for match in matches for side in match.sides) if not all(plain) else ():
        regulars[side.team].update(entry.name for entry in side.entries if entry.name and entry.has_bowled)
    placed = []
    for match, is_plain in zip(matches, plain, strict=True):
        if is_plain:
            sides = (x._replace(entries=_with_places_in_order(x.entries)) for x in match.sides)
            placed.append(match._replace(sides=tuple(sides)))
            continue
        match = match._replace(
            sides=tuple(_with_places_given(side, max(usual, league_size), match) for side in match.sides)
        )
        if len(match.sides) == 2 and any(entry.has_bowled for entry in match.entries):
            match = questions.settle_blank_nights(questions.settle_short_side(match, regulars, interview), interview)
        placed.append(match)
    return placed, min(usual, TEAM_LIMIT)


def _is_full_match_without_places(match: SheetMatch) -> bool:
    """Whether two sides of one size each bowled every game, and state no places. Most of a season is so."""
    if len(match.sides) < 2 or not 0 < len(match.sides[0].entries) == len(match.sides[1].entries) <= TEAM_LIMIT:
        return False
    scores = [score for entry in match.entries for score in entry.scores]
    is_whole = all(scores) and not any([score.mark for score in scores if score])  # noqa: C419
    return is_whole and all([x.place is None and not x.forfeit for x in match.entries])  # noqa: C419


def _with_places_in_order(entries: Sequence[SheetEntry]) -> tuple[SheetEntry, ...]:
    return tuple([entry._replace(place=place) for place, entry in enumerate(entries, 1)])


def _tidied_match(match: SheetMatch) -> SheetMatch:
    return match._replace(
        sides=tuple(
            _with_rotation_rows_joined(_with_absence_in_every_game(_with_forfeit_recognised(x))) for x in match.sides
        )
    )


def _with_forfeit_recognised(side: SheetSide) -> SheetSide:
    if not any(entry.forfeit for entry in side.entries):
        return side
    for entry in (entry for entry in side.entries if entry.has_bowled):
        raise entry.source.error(f"{entry.team} forfeits this match, so it has no scores", GAMES[0])
    return SheetSide(side.team, (), forfeit=True)


def _with_absence_in_every_game(side: SheetSide) -> SheetSide:
    """The side with each such word in all its games.

    `absent` or `vacant` is often written once, in cells merged across the games.
    """
    partial = [entry for entry in side.entries if any(entry.scores) and not all(entry.scores)]
    words = [x for x in partial if x.scores[0] in (ABSENT, VACANT) and not any(x.scores[1:]) and not x.code]
    if not words or len(words) < len(partial) or not any(x.has_bowled and all(x.scores) for x in side.entries):
        return side
    spread = [x for x in words if x.name or not x.source.has_column(Role.BOWLER_ID)]
    entries = (x._replace(scores=x.scores[:1] * len(x.scores)) if x in spread else x for x in side.entries)
    return side._replace(entries=tuple(entries))


def _with_rotation_rows_joined(side: SheetSide) -> SheetSide:
    """A bowler who rotates may have a row for each place that they took. Those become one entry."""
    joined: dict[object, SheetEntry] = {}
    for entry in side.entries:
        key: object = (name_key(entry.name), entry.code)
        first = joined.get(key)
        if not entry.name or (first and any(a and b for a, b in zip(first.scores, entry.scores, strict=True))):
            joined[entry.source] = entry
        elif first:
            by_game = zip(entry.scores, first.scores, first.places or [first.place] * len(first.scores), strict=False)
            turns = [(new, entry.place) if new else (old, place if old else None) for new, old, place in by_game]
            places = tuple(place or NO_PLACE for _, place in turns)
            source = first.source.with_values({Role.SERIES: "", Role.HANDICAP_SERIES: ""})
            source = replace(source, borrowed=source.borrowed._replace(totals=entry.source.borrowed.totals))
            joined[key] = first._replace(source=source, scores=tuple(score for score, _ in turns), places=places)
        else:
            joined[key] = entry
    return side._replace(entries=tuple(joined.values()))


def _games_counted_for_team(entry: SheetEntry) -> set[int]:
    return {game for game, score in enumerate(entry.scores) if score and not score.is_extra}


def _lineup_size(side: SheetSide) -> int:
    """The most scores that any one game has."""
    games = zip_longest(*(entry.scores for entry in side.entries if entry.place != NO_PLACE or entry.places))
    return max((sum(1 for score in game if score and not score.is_extra) for game in games), default=0)


def _with_places_given(side: SheetSide, size: int, match: SheetMatch) -> SheetSide:
    entries = [_as_extra(x) if _is_extra(x) else x for x in side.entries]
    if len(entries) > 2 * TEAM_LIMIT:
        raise entries[-1].source.error(f"a line-up has at most {TEAM_LIMIT:,} bowlers", Role.BOWLER)
    extras = [entry for entry in entries if _is_extra(entry)]
    entries = [entry for entry in entries if not _is_extra(entry)]
    size = max(size, *map(_lineup_size, match.sides))
    if placed := next((entry for entry in entries if entry.place or entry.places), None):
        for loose in (entry for entry in entries if entry.place is None and any(entry.scores)):
            raise loose.source.error(f"{placed.source} has a place in this line-up; give this one too", Role.PLACE)
        entries = [entry for entry in entries if entry.place is not None]
        # Where the rows are numbered beyond the places, the numbers are only the roster's order.
        is_a_roster = len({x.place for x in entries if _games_counted_for_team(x)}) > size and not any(
            x.places for x in entries
        )
        if is_a_roster:
            entries = _placed_by_row_order(
                [x._replace(place=None) for x in sorted(entries, key=lambda x: x.place or 0)], size, match
            )
        elif any(entry.places for entry in entries):
            entries = _placed_in_rotation(entries, size)
    else:
        entries = _placed_by_row_order(
            [x for x in entries if any(x.scores) or not (x.source.strip.is_across and _lineup_size(side))], size, match
        )
    _check_no_place_scored_twice(entries)
    return side._replace(entries=(*entries, *extras))


def _is_extra(entry: SheetEntry) -> bool:
    if entry.place is None:
        return any(entry.scores) and not _games_counted_for_team(entry)
    return entry.place == NO_PLACE and not entry.places


def _as_extra(entry: SheetEntry) -> SheetEntry:
    if any(score and score.missing for score in entry.scores):
        raise entry.source.error("an extra bowler has no place to be absent from", Role.PLACE)
    return entry._replace(place=NO_PLACE, scores=tuple(x and Score(x.pins, Mark.EXTRA) for x in entry.scores))


def _placed_by_row_order(entries: list[SheetEntry], size: int, match: SheetMatch) -> list[SheetEntry]:
    """Beyond a team's size, a row is somebody who sat out, a substitute who took over, or one who takes turns."""
    blank = [entry for entry in entries if not any(entry.scores)]
    if len(entries) > size and len(blank) == len(entries) and any(any(x.scores) for x in match.entries if x.name):
        return list(_with_places_in_order(entries[:size]))
    zeros = [entry for entry in entries if entry.zeros and not entry.has_bowled]
    idle = [*reversed(blank), *reversed(zeros)][: max(0, len(entries) - size)]
    entries = [entry for entry in entries if entry not in idle]
    places = [[entry] for entry in entries]
    for place in sorted(places, key=lambda each: min(_games_counted_for_team(each[0]), default=0), reverse=True):
        own = set().union(*map(_games_counted_for_team, place))
        hosts = [
            x for x in places if x is not place and all(own.isdisjoint(_games_counted_for_team(entry)) for entry in x)
        ]
        if hosts and len(places) > size:
            hosts[-1].extend(place)
            places.remove(place)
    if len(places) > size:
        return _placed_in_rotation(entries, size)
    return [entry._replace(place=number) for number, sharing in enumerate(places, 1) for entry in sharing]


def _placed_in_rotation(entries: list[SheetEntry], size: int) -> list[SheetEntry]:
    def stated(entry: SheetEntry) -> tuple[int, ...]:
        return entry.places or (entry.place or NO_PLACE,) * len(entry.scores)

    # Each line has its entry's index for a bowler, to be found again by.
    try:
        lines = with_places_assigned(
            [Line(NO_PLACE, at, x.scores, places=stated(x)) for at, x in enumerate(entries)], size
        )
    except InputError as error:
        raise entries[-1].source.error(error.cause, Role.PLACE) from None
    return [entries[line.bowler or 0]._replace(place=line.place, places=line.places) for line in lines]


def _check_no_place_scored_twice(entries: list[SheetEntry]) -> None:
    taken: dict[tuple[int | None, int], SheetEntry] = {}
    for entry in entries:
        for game in _games_counted_for_team(entry):
            place = entry.places[game] if game < len(entry.places) else entry.place
            if (other := taken.setdefault((place, game), entry)) is not entry:
                cause = f"place {place} of {entry.team} already has a score for game {game + 1}, in {other.source}"
                raise entry.source.error(cause, Role.PLACE)
