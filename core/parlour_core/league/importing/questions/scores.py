"""Numbers that may not be a bowler's games."""

import re
from collections import Counter

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import check_range
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.values import read_whole_number
from parlour_core.league.importing.entries import SheetEntry
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.names import name_key
from parlour_core.league.model.score import VACANT, Mark, Score
from parlour_core.text import counted, quoted

_HIGHEST_ABSENT_SCORE = 230
_FOR_NOBODY = re.compile(r"\(?(?:ghost|dummy|phantom|open|empty|nobody|none|bye|tba|tbd)(?: ?bowler)?[ #-]*\d*\)?")


def _has_equal_games(entry: SheetEntry) -> bool:
    first, last = (entry.scores[0], entry.scores[-1]) if entry.scores else (None, None)
    if not (first and last and first.pins == last.pins and first.pins) or first.balls:
        return False
    return all(score and score.pins == first.pins and not score.mark for score in entry.scores)


def settle_names_for_vacancies(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Settle which names mean a vacant place.

    A name such as GHOST, or one that is twice in a line-up with a fixed score, may stand for nobody.
    """
    fixed = [entry for entry in entries if _has_equal_games(entry) and entry.name and not entry.code]
    counts = Counter((entry.key, entry.date, entry.source[Role.OPPONENT]) for entry in fixed)
    names = {x.name for x in fixed if counts[x.key, x.date, x.source[Role.OPPONENT]] > 1 and len(x.scores) > 1}
    names |= {name for name in {entry.name for entry in entries} if _FOR_NOBODY.fullmatch(name.casefold())}
    vacant = set()
    for name in sorted(names):
        if entry := next((x for x in entries if x.name == name and not x.code and len(set(x.scores)) == 1), None):
            refusal = entry.source.error(
                f"{quoted(name)} may stand for a vacant place; if so, write Vacant", Role.BOWLER
            )
            answers = {"vacant": "A vacant place", "bowler": "A bowler"}
            if (
                interview.ask(SheetQuestion(f"vacancy {name_key(name)}", f"What is {quoted(name)}?", answers, refusal))
                == "vacant"
            ):
                vacant.add(name)

    def as_vacant(entry: SheetEntry) -> SheetEntry:
        scores = tuple(Score(x.pins, Mark.VACANT) if x else VACANT for x in entry.scores)
        return entry._replace(name="", scores=scores, zeros=())

    return [as_vacant(entry) if entry.name in vacant else entry for entry in entries]


def settle_equal_games(entries: list[SheetEntry], interview: Interview) -> list[SheetEntry]:
    """Ask whether equal games are an absence.

    A bowler has three equal games about once in ten thousand nights. An absent score always does.
    """
    doubted = [x for x in entries if len(x.scores) > 2 and x.name and _has_equal_games(x)]
    absent = {}
    for entry in doubted if 4 * len(doubted) <= len(entries) else ():
        if (pins := entry.pins[0]) <= (entry.average or _HIGHEST_ABSENT_SCORE):
            facts = f"{entry.name} has {pins} in every game of week {entry.week}"
            refusal = entry.source.error(f"{facts}, kept as bowled; write an absent score as a{pins}", GAMES[0])
            answers, key = {"games": "Real games", "absent": "Absent scores"}, f"equal games {entry.key}|{pins}"
            if (
                interview.ask(SheetQuestion(key, f"{facts}. What are they?", answers, refusal, True, "equal games"))
                == "absent"
            ):
                absent[entry.source] = entry._replace(scores=(Score(pins, Mark.ABSENT),) * len(entry.scores))
    return [absent.get(entry.source, entry) for entry in entries]


def settle_possible_tie_break(
    entries: list[SheetEntry], league_games: int | None, interview: Interview
) -> list[SheetEntry]:
    """The entries without a last game that is a tie-break. `league_games` are those of a match, if that is known."""
    if entries[0].source.has_column(Role.TIE_BREAK):
        entries = [
            x._replace(tie_break=interview.read_cell_or_ask(x.source, Role.TIE_BREAK, _read_pins)) for x in entries
        ]
    last = max(len(entry.scores) for entry in entries) - 1
    begun = [entry for entry in entries if last and entry.name and entry.scores and entry.scores[last - 1]]
    few = [entry for entry in entries if entry.name and entry.scores and entry.scores[last]]
    latest = max(entry.week for entry in entries)
    is_rare = 2 * len(few) < len(begun) or (
        2 * len(few) == len(begun) and any(not x.scores[last] and x.week < latest for x in begun)
    )
    if not few or not (is_rare if league_games is None else last >= league_games):
        return entries
    answers = {"tie-break": "A tie-break", "left out": "Leave it out"}
    answers |= {"game": "A game of every match"} if league_games is None else {}
    facts = f"{counted(len(few), 'row')} of {len(begun):,} {'has' if len(few) == 1 else 'have'} a game {last + 1}"
    facts = facts if league_games is None else f"{facts}, but the league's rules have {counted(league_games, 'game')}"
    refusal = few[0].source.error(f'{facts}; for a tie-break, give --column "{GAMES[last]}=Tie-break"', GAMES[last])
    text = f"{facts}. What is it? A tie-break counts in the bowlers' records, and gives no points."
    if (answer := interview.ask(SheetQuestion(f"rare game {last + 1}", text, answers, refusal))) == "game":
        return entries

    def shortened(entry: SheetEntry) -> SheetEntry:
        score = entry.scores[last] if entry.scores and answer == "tie-break" else None
        zeros = tuple(game for game in entry.zeros if game < last)
        return entry._replace(scores=entry.scores[:last], zeros=zeros, tie_break=score.recorded if score else None)

    return list(map(shortened, entries))


def _read_pins(text: str) -> int | None:
    check_range("a game", pins := read_whole_number(text), 0, PERFECT)
    return pins or None
