"""Absent and vacant scores that are written as plain numbers: beside a mark or a remark, or with no sign at all."""

import re

from parlour_core.errors import InputError
from parlour_core.league.model.names import name_key
from parlour_core.league.model.score import Mark
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.league.sheets.reading.values import ABSENCE, read_yes
from parlour_core.text import quoted

_STANDING = r"sub|substitute|spare|sub for [^()\[\]]+|capt|captain"
_TAG = rf"(absent|absentee|abs|blind|vacant)|{_STANDING}"
_TAGGED = re.compile(rf"(?: ?[(\[]| [-–] )(?:{_TAG})\.?[)\]]?$|^[(\[]?(?:{_TAG})(?:[)\]:]| [-–]) ", re.IGNORECASE)
_BOWLED, _MISSED = "bowled", "missed"


def take_tag(source: Source) -> None:
    """Leave the bare name of `Jo Day (sub)` or `Jo Day (blind)`. The second is a remark."""
    name = source[Role.BOWLER]
    if (found := _TAGGED.search(name)) and (bare := name[: found.start()] + name[found.end() :]):
        if word := found[1] or found[2]:
            source.take(Role.REMARKS, source.row, source.columns[Role.BOWLER])
            source.values[Role.REMARKS] = word
        if word or not source[Role.BOWLER_ID]:
            source.values[Role.BOWLER] = bare


def mark_of(source: Source, asker: Asker) -> Mark:
    """What the cells beside a row's scores say that they are."""
    absent = Mark.ABSENT if source[Role.BOWLER] else Mark.VACANT
    for role, mark in ((Role.VACANT, Mark.VACANT), (Role.ABSENT, absent)):
        if source[role] and _says_yes(source, role, asker):
            return mark
    if not (found := ABSENCE.search(remark := source[Role.REMARKS])):
        return Mark.BOWLED
    mark = Mark.VACANT if found[0].casefold().startswith("vacan") else absent
    games = {source[role] for role in (*GAMES, Role.SCORE)} - {""}
    if games and not all(map(str.isdigit, games)):
        return Mark.BOWLED  # its games have their own letters
    # A remark may be about another week or another bowler, but an absent score is the same in every game.
    if len(games) <= 1 and found[0] == remark.strip("()[]*.!"):
        return mark
    if not games:
        return Mark.BOWLED
    who, kind = source[Role.BOWLER], mark.name.lower()
    cause = f"{quoted(remark)} stands beside scores; write {kind} scores as {mark}135, or leave the column unused"
    text = f"{who or 'A place'} has scores in {source}, and the remark {quoted(remark)}. What are they?"
    key = f"remark {source[Role.WEEK] or source[Role.DATE]}|{name_key(who)}|{remark.casefold()}"
    answers = {_BOWLED: "Real games", _MISSED: f"{kind.capitalize()} scores"}
    answer = asker.ask(SheetQuestion(key, text, answers, source.error(cause, Role.REMARKS)))
    return mark if answer == _MISSED else Mark.BOWLED


def _says_yes(source: Source, role: Role, asker: Asker) -> bool:
    try:
        return read_yes(source[role])
    except InputError as error:
        refusal, text = source.error(error.cause, role), f"Does {quoted(source[role])} mean {role.lower()}?"
    return (
        asker.ask(SheetQuestion(f"{role} {source[role]}".casefold(), text, {"no": "No", "yes": "Yes"}, refusal))
        == "yes"
    )
