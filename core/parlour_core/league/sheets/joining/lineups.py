"""Who stood in each place of a sheet's matches, and what its zeros mean."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import zip_longest

from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.league.model.match import NO_PLACE
from parlour_core.league.model.names import name_key
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.joining.matches import SheetMatch, SheetSide
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.text import listed

_ABSENT, _BOWLED, _NOT_BOWLED, _VACANT = "absent", "bowled", "not bowled", "vacant"


def settle_lineups(matches: list[SheetMatch], games: int, league_size: int | None, asker: Asker) -> int:
    """Give every entry its scores and its place, and drop those that have none. Returns the size of a team."""
    for match in matches:
        _read_zeros(match, asker)
        for side in match.sides:
            _read_forfeit(side)
            _spread_words(side)
    sizes = Counter(size for match in matches for side in match.sides if (size := _size(side)))
    waiting = Counter(len(side.entries) for match in matches for side in match.sides if side.entries)
    usual = max(sizes or waiting, key=lambda size: ((sizes or waiting)[size], size), default=1)
    regulars: dict[int, Counter[str]] = defaultdict(Counter)
    for entry in (entry for match in matches for entry in match.entries if entry.name and entry.has_bowled):
        regulars[entry.team_id][entry.name] += 1
    for match in matches:
        is_log = match.unpaired and Role.TEAM not in match.entries[0].source.columns if match.entries else False
        for side in match.sides:
            _give_places(side, None if is_log else max(usual, league_size or 0), match, games)
        if len(match.sides) == 2 and any(entry.has_bowled for entry in match.entries):
            _even_up(match, regulars, games, asker)
            _read_blanks(match, games, asker)
    return min(usual, TEAM_LIMIT)


def _read_zeros(match: SheetMatch, asker: Asker) -> None:
    entries = [entry for entry in match.entries if entry.name]
    if not any(entry.zeros for entry in entries):
        return
    bowled = {game for x in entries for game, score in enumerate(x.scores) if score and not score.missing}
    for entry in entries:
        if entry.zeros and not entry.has_bowled and entry.handicap == 0:
            entry.handicap = None  # a formula's, for a night of zeros
        for game in entry.zeros:
            others_have_it = sum(game in each.zeros for each in entries) > 1
            if not bowled or (game not in bowled and others_have_it):
                continue
            entry.scores[game] = _lone_zero(entry, game, asker) if entry.has_bowled else ABSENT
    for entry in entries:
        entry.zeros = entry.zeros if any(entry.scores) else []


def _lone_zero(entry: SheetEntry, game: int, asker: Asker) -> Score | None:
    cause = 'a 0 beside real games may be an absence; write "absent", or "0 pins" if it was bowled'
    text = f"{entry.name} has 0 in game {game + 1} of week {entry.week}, beside real games. What was it?"
    answers = {_ABSENT: "Absent", _BOWLED: "A game of 0 pins", _NOT_BOWLED: "Not bowled"}
    answer = asker.ask(
        SheetQuestion(f"zero {entry.key}|{game + 1}", text, answers, entry.source.error(cause, GAMES[game]))
    )
    return {_ABSENT: ABSENT, _BOWLED: Score(0)}.get(answer)


def _read_blanks(match: SheetMatch, games: int, asker: Asker) -> None:
    """A name without scores, in a match that is otherwise over, would hold up all its points."""
    if not (blank := [entry for entry in match.entries if entry.name and entry.place and entry.is_blank]):
        return
    whole_nights = [sum(all(entry.scores) for entry in side.entries) for side in match.sides]
    if all(whole_nights) and len(blank) + sum(whole_nights) == len(match.entries):
        for entry in blank:
            facts = f"{entry.name} has no scores in week {match.week}, though the others have"
            cause = f'{facts}, so the match\'s points wait; for an absence, write "absent"'
            answers = {_NOT_BOWLED: "Scores still to come", _ABSENT: "Absent"}
            refusal = entry.source.error(cause, GAMES[0])
            question = SheetQuestion(f"blank {entry.key}", f"{facts}.", answers, refusal, True, "blank nights")
            if asker.ask(question) == _ABSENT:
                entry.scores = [ABSENT] * games


def _read_forfeit(side: SheetSide) -> None:
    if any(entry.forfeit for entry in side.entries):
        for entry in side.entries:
            if entry.has_bowled:
                raise entry.source.error(f"{entry.team} forfeits this match, so it has no scores", GAMES[0])
        side.forfeit = True


def _spread_words(side: SheetSide) -> None:
    """`absent` or `vacant` is often written once, in cells merged across the games."""
    full = [entry for entry in side.entries if entry.scores and all(entry.scores)]
    partial = [entry for entry in side.entries if any(entry.scores) and not all(entry.scores)]
    words = [x for x in partial if x.scores[0] in (ABSENT, VACANT) and not any(x.scores[1:]) and not x.code]
    if any(entry.has_bowled for entry in full) and len(words) == len(partial):
        for entry in (entry for entry in words if entry.name or Role.BOWLER_ID not in entry.source.columns):
            entry.scores = entry.scores[:1] * len(entry.scores)


def _team_games(entry: SheetEntry) -> set[int]:
    return {game for game, score in enumerate(entry.scores) if score and not score.is_extra}


def _size(side: SheetSide) -> int:
    """The most scores that any one game has."""
    games = zip_longest(*(entry.scores for entry in side.entries))
    return max((sum(1 for score in game if score and not score.is_extra) for game in games), default=0)


def _give_places(side: SheetSide, size: int | None, match: SheetMatch, games: int) -> None:
    """`size` is None in a log, which has no line-ups."""
    if side.forfeit:
        return
    for entry in side.entries:
        if entry.place is None and any(entry.scores) and not _team_games(entry):
            entry.place = NO_PLACE
    placeless = [entry for entry in side.entries if entry.place is None]
    if placeless and (placed := next((entry for entry in side.entries if entry.place), None)):
        if loose := next((entry for entry in placeless if any(entry.scores)), None):
            raise loose.source.error(f"{placed.source} has a place in this line-up; give this one too", Role.PLACE)
        side.entries = [entry for entry in side.entries if entry.place is not None]
    elif placeless:
        has_begun = any(any(entry.scores) for entry in match.entries if entry.name)
        spare = [x for x in placeless if not any(x.scores) and (size is None or (x.source.is_across and _size(side)))]
        opposite = max((_size(other) for other in match.sides if other is not side), default=0)
        places = _places([x for x in placeless if x not in spare], size and max(size, opposite), has_begun)
        for number, sharing in enumerate(places, 1):
            for entry in sharing:
                entry.place = number
        side.entries = [entry for entry in side.entries if entry.place is not None]
    if len(side.entries) > 2 * TEAM_LIMIT:
        raise side.entries[-1].source.error(f"a line-up has at most {TEAM_LIMIT:,} bowlers", Role.BOWLER)
    _check_places(side)


def _places(entries: list[SheetEntry], size: int | None, has_begun: bool) -> list[list[SheetEntry]]:
    """Beyond a team's size, a row is somebody who sat out, or a substitute who took over in mid-match."""
    places = [[entry] for entry in entries]
    if size is None or len(places) <= size:
        return places
    blank = [place for place in places if not any(place[0].scores)]
    if has_begun and len(blank) == len(places):
        return places[:size]
    zeros = [place for place in places if place[0].zeros and not place[0].has_bowled]
    for place in [*reversed(blank), *reversed(zeros)][: max(0, len(places) - size)]:
        places.remove(place)
    for place in sorted(places, key=lambda each: min(_team_games(each[0]), default=0), reverse=True):
        if len(places) <= size:
            break
        own = set().union(*map(_team_games, place))
        hosts = [x for x in places if x is not place and all(own.isdisjoint(_team_games(entry)) for entry in x)]
        if hosts:
            hosts[-1].extend(place)
            places.remove(place)
    return places


def _check_places(side: SheetSide) -> None:
    taken: dict[tuple[int | None, int], SheetEntry] = {}
    for entry in side.entries:
        if entry.place == NO_PLACE:
            if any(score and score.missing for score in entry.scores):
                raise entry.source.error("an extra bowler has no place to be absent from", Role.PLACE)
            entry.scores = [score and Score(score.pins, Mark.EXTRA) for score in entry.scores]
        for game in _team_games(entry):
            if (other := taken.setdefault((entry.place, game), entry)) is not entry:
                cause = (
                    f"place {entry.place} of {entry.team} already has a score for game {game + 1}, in {other.source}"
                )
                raise entry.source.error(cause, Role.PLACE)


def _even_up(match: SheetMatch, regulars: dict[int, Counter[str]], games: int, asker: Asker) -> None:
    """Ask who was in the places that one side has no rows for."""
    if any(side.forfeit or not side.entries for side in match.sides):
        return
    places = {side: {entry.place for entry in side.entries if entry.place} for side in match.sides}
    short, full = sorted(match.sides, key=lambda side: len(places[side]))
    if not (count := len(places[full]) - len(places[short])):
        return
    last, there = short.entries[-1], {name_key(entry.name) for entry in match.entries}
    usual = [name for name, _ in regulars[short.team].most_common(len(places[full])) if name_key(name) not in there]
    sizes = " and ".join(f"{side.entries[0].team} has {len(places[side])}" for side in match.sides)
    cause = (
        f"the line-ups must be the same size, but in week {match.week} {sizes}. Give a vacant place or an absent "
        "bowler a row, and write an extra bowler's games as x173"
    )
    answers = {_VACANT: "A vacant place" if count == 1 else "Vacant places"}
    if len(usual) == count:
        answers[_ABSENT] = f"{listed(usual, most=2)} absent"
    answers[_NOT_BOWLED] = "Scores still to come"
    text = f"In week {match.week}, {sizes} in the line-up. What does {last.team} lack?"
    refusal = full.entries[-1].source.error(cause, Role.TEAM)
    answer = asker.ask(SheetQuestion(f"short {match.week}|{name_key(last.team)}", text, answers, refusal))
    empty = [place for place in range(1, len(places[full]) + 1) if place not in places[short]]
    for at, place in enumerate(empty[:count]):
        score = {_VACANT: VACANT, _ABSENT: ABSENT}.get(answer)
        name = usual[at] if answer != _VACANT and len(usual) == count else ""
        source = replace(last.source, values={}, games={})
        short.entries.append(
            SheetEntry(
                source, match.week, last.team, name=name, place=place, scores=[score] * games, team_id=short.team
            )
        )
