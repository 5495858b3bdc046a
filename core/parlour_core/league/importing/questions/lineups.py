"""Zeros, blanks and missing rows, which only a whole match can explain."""

from collections import Counter
from collections.abc import Mapping

from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.importing.matches import SheetMatch
from parlour_core.league.model.names import name_key
from parlour_core.league.model.score import ABSENT, VACANT, Score
from parlour_core.text import listed

_ABSENT, _BOWLED, _NOT_BOWLED, _VACANT = "absent", "bowled", "not bowled", "vacant"


def settle_zeros(match: SheetMatch, interview: Interview) -> SheetMatch:
    """Settle what a match's zeros mean.

    A night of zeros is an absence, a game of everybody's zeros is not yet bowled, and a lone one is asked about.
    """
    entries = [entry for entry in match.entries if entry.name]
    if not any(entry.zeros for entry in entries):
        return match
    bowled = {game for x in entries for game, score in enumerate(x.scores) if score and not score.missing}

    def settled(entry: SheetEntry) -> SheetEntry:
        scores = list(entry.scores)
        for game in entry.zeros if entry.name else ():
            if bowled and (game in bowled or sum(game in each.zeros for each in entries) == 1):
                scores[game] = _ask_about_lone_zero(entry, game, interview) if entry.has_bowled else ABSENT
        # A formula gives a night of zeros a handicap of 0.
        handicap = None if entry.zeros and not entry.has_bowled and entry.handicap == 0 else entry.handicap
        return entry._replace(scores=tuple(scores), zeros=entry.zeros if any(scores) else (), handicap=handicap)

    return match.with_entries_changed(settled)


def _ask_about_lone_zero(entry: SheetEntry, game: int, interview: Interview) -> Score | None:
    cause = 'a 0 beside real games may be an absence; write "absent", or "0 pins" if it was bowled'
    text = f"{entry.name} has 0 in game {game + 1} of week {entry.week}, beside real games. What was it?"
    answers = {_ABSENT: "Absent", _BOWLED: "A game of 0 pins", _NOT_BOWLED: "Not bowled"}
    question = SheetQuestion(f"zero {entry.key}|{game + 1}", text, answers, entry.source.error(cause, GAMES[game]))
    return {_ABSENT: ABSENT, _BOWLED: Score(0)}.get(interview.ask(question))


def settle_blank_nights(match: SheetMatch, interview: Interview) -> SheetMatch:
    """Settle what names without scores mean.

    A name without scores, in a match that is otherwise over, would hold up all its points.
    """
    blank = [entry for entry in match.entries if entry.name and entry.place and entry.is_blank]
    whole_nights = [sum(all(entry.scores) for entry in side.entries) for side in match.sides] if blank else [0]
    if not all(whole_nights) or len(blank) + sum(whole_nights) < len(match.entries):
        return match

    def settled(entry: SheetEntry) -> SheetEntry:
        facts = f"{entry.name} has no scores in week {match.week}, though the others have"
        refusal = entry.source.error(f'{facts}, so the match\'s points wait; for an absence, write "absent"', GAMES[0])
        answers = {_NOT_BOWLED: "Scores still to come", _ABSENT: "Absent"}
        answer = interview.ask(SheetQuestion(f"blank {entry.key}", f"{facts}.", answers, refusal, True, "blank nights"))
        return entry._replace(scores=(ABSENT,) * len(entry.scores)) if answer == _ABSENT else entry

    return match.with_entries_changed(lambda entry: settled(entry) if entry in blank else entry)


def settle_short_side(match: SheetMatch, regulars: Mapping[int, Counter[str]], interview: Interview) -> SheetMatch:
    """Who was in the places that one side has no rows for. `regulars` counts each team's bowlers' nights."""
    places = [{entry.place for entry in side.entries if entry.place} for side in match.sides]
    count = abs(len(places[0]) - len(places[1]))
    if not count or any(side.forfeit or not side.entries for side in match.sides):
        return match
    at = 0 if len(places[0]) < len(places[1]) else 1
    short, size, last = match.sides[at], len(places[1 - at]), match.sides[at].entries[-1]
    there = {name_key(entry.name) for entry in match.entries}
    usual = [name for name, _ in regulars[short.team].most_common(size) if name_key(name) not in there]
    sizes = " and ".join(f"{x.entries[0].team} has {len(own)}" for x, own in zip(match.sides, places, strict=True))
    cause = (
        f"the line-ups must be the same size, but in week {match.week} {sizes}. Give a vacant place or an absent "
        "bowler a row, and write an extra bowler's games as x173"
    )
    answers = {_VACANT: "A vacant place" if count == 1 else "Vacant places"}
    answers |= {_ABSENT: f"{listed(usual, most=2)} absent"} if len(usual) == count else {}
    question = SheetQuestion(
        f"short {match.week}|{name_key(last.team)}",
        f"In week {match.week}, {sizes} in the line-up. What does {last.team} lack?",
        answers | {_NOT_BOWLED: "Scores still to come"},
        match.sides[1 - at].entries[-1].source.error(cause, Role.TEAM),
    )
    answer = interview.ask(question)
    scores = ({_VACANT: VACANT, _ABSENT: ABSENT}.get(answer),) * len(last.scores)
    names = usual if answer != _VACANT and len(usual) == count else [""] * count
    added = (
        SheetEntry(
            Source(last.source.strip._replace(spare={}), last.source.row, {}),
            last.week,
            None,
            last.team,
            name,
            scores,
            place=x,
        )
        for name, x in zip(names, (x for x in range(1, size + 1) if x not in places[at]), strict=False)
    )
    filled = short._replace(entries=(*short.entries, *added))
    return match._replace(sides=tuple(filled if side is short else side for side in match.sides))
