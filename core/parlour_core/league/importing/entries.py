"""A bowler's night, as a sheet has it."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError
from parlour_core.league.importing.cells import values
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import Source
from parlour_core.league.importing.cells.values import FORFEIT, number_in, read_name
from parlour_core.league.importing.interview import Interview, SheetQuestion
from parlour_core.league.model.match import NO_PLACE
from parlour_core.league.model.names import name_key
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score, read_score
from parlour_core.league.results.scoring.figures import Exact
from parlour_core.text import quoted

NO_TEAM = "Bowlers"
"""Stands for the team in the keys of a group's questions."""
_NOBODY = re.compile(r"\(?(?:vacant|vacancy|blind|absent|absentee)(?: ?(?:bowler|player))?[ #-]*[0-9]*\)?", re.I)
_TAG = r"(absent|absentee|abs|blind|vacant)|sub|substitute|spare|sub for [^()\[\]]+|capt|captain"
_TAGGED = re.compile(rf"(?: ?[(\[]| [-–] )(?:{_TAG})\.?[)\]]?$|^[(\[]?(?:{_TAG})(?:[)\]:]| [-–]) ", re.IGNORECASE)
_MARKED = re.compile(r"([^\d#.,-]{0,6})([0-9]{2,3})([^\d.,]{0,6})")
_PLAIN_SCORES = {str(pins): Score(pins) for pins in range(1, PERFECT + 1)}
_FLAGS = frozenset((Role.ABSENT, Role.VACANT, Role.REMARKS))
_OPTIONAL = frozenset((Role.PLACE, Role.BOWLER_ID, Role.AVERAGE, Role.HANDICAP))


class When(NamedTuple):
    week: int
    date: datetime.date | None


class SheetEntry(NamedTuple):
    """One bowler's night, as it is read from a sheet.

    Later stages give new entries, with what a single row cannot tell: the place, the bowler, what a 0 means.
    """

    source: Source
    week: int
    date: datetime.date | None
    team: str
    """Empty where the sheet names none."""
    name: str
    """Empty for a vacant place."""
    scores: tuple[Score | None, ...]
    zeros: tuple[int, ...] = ()
    """The games that have a bare 0, which `scores` leaves empty."""
    forfeit: bool = False
    code: str = ""
    place: int | None = None
    places: tuple[int, ...] = ()
    """In each game, for a bowler who rotates."""
    average: Exact | None = None
    handicap: Exact | None = None
    bowler: int | None = None
    tie_break: int | None = None
    """The pins of a game after the match."""
    unless_absent: SheetQuestion | None = None
    """Its series leaves games out, which are marked absent. This is asked if they are not the absent score."""

    @property
    def is_blank(self) -> bool:
        return not (self.forfeit or self.zeros or any(self.scores))

    @property
    def has_bowled(self) -> bool:
        for score in self.scores:  # noqa: SIM110  (a generator takes three times as long, on every row of a season)
            if score and not score.missing:
                return True
        return False

    @property
    def pins(self) -> list[int]:
        """The pins of each game that has them written."""
        return [score.pins for score in self.scores if score and score.pins is not None]

    @property
    def recorded(self) -> list[int]:
        """The games that count for the bowler's record."""
        return [score.recorded for score in self.scores if score and score.recorded is not None]

    @property
    def key(self) -> str:
        """Tells the night from every other, in this sheet and the next."""
        return f"{self.week}|{name_key(self.team or NO_TEAM)}|{name_key(self.name)}"


def games_per_night(sources: Sequence[Source], at_least: int) -> int:
    """How many games a night has. Empty columns beyond the usual number of games are spare."""
    titled = {
        role for source in (*sources[:1], *sources[-1:]) for role in (*source.strip.roles, *source.borrowed.games)
    }
    present = set().union(*(source.values for source in sources))
    for number, role in reversed(list(enumerate(GAMES, 1))):
        if (role in titled and number <= at_least) or (role in present and any(x[role] not in "0" for x in sources)):
            return number
    return at_least


def is_a_bowlers_row(source: Source) -> bool:
    """Whether a row has scores or waits for them, as opposed to a heading or a footnote."""
    if source.has_scores or source[Role.ABSENT] or source[Role.VACANT] or source.borrowed.games:
        return True
    has_night = source[Role.WEEK] or source[Role.DATE] or not source.has_column(Role.DATE)
    is_whole = all(source[role] for role in (Role.WEEK, Role.TEAM) if source.has_column(role))
    return bool((source[Role.BOWLER] or source[Role.PLACE]) and has_night and is_whole)


def entries_of(nights: Mapping[Source, When], games: int, interview: Interview) -> Iterator[SheetEntry]:
    roles = GAMES[:games]
    first_place = 0 if any(source.values.get(Role.PLACE) == "0" for source in nights) else 1
    for source, (week, date) in nights.items():
        texts = source.values
        name, tag, is_nobody = _split_name_and_tag(texts.get(Role.BOWLER, ""), Role.BOWLER_ID in texts)
        scores = tuple([_PLAIN_SCORES.get(texts.get(role, "")) for role in roles])
        entry = SheetEntry(source, week, date, team_of(source), name, scores)
        if not (name and all(scores) and _FLAGS.isdisjoint(texts)) or tag or is_nobody or source.borrowed.games:
            entry = _with_scores_read(entry, tag, is_nobody, interview)
        if len(name) > 50 or not name.isprintable():
            source.read(Role.BOWLER, read_name)
        if not _OPTIONAL.isdisjoint(texts):
            entry = _with_place_and_figures_read(entry, first_place, interview)
        if entry.name or entry.place or not entry.is_blank:
            yield entry


def team_of(source: Source) -> str:
    if Role.TEAM in source.values or source.has_column(Role.TEAM):
        return source.read(Role.TEAM, read_name)
    return str(source.read(Role.TEAM_NUMBER, values.read_whole_number)) if source.has_column(Role.TEAM_NUMBER) else ""


@lru_cache(maxsize=8192)
def _split_name_and_tag(text: str, has_id: bool) -> tuple[str, str, bool]:
    """The bare name of `Jo Day (sub)` or `Jo Day (blind)`, any word of absence, and whether the name is nobody's."""
    tag = ""
    if (found := _TAGGED.search(text[:300])) and (bare := text[: found.start()] + text[found.end() :]):
        tag = found[1] or found[2] or ""
        text = bare if tag or not has_id else text
    return text, tag, bool(_NOBODY.fullmatch(text))


def _with_place_and_figures_read(entry: SheetEntry, first_place: int, interview: Interview) -> SheetEntry:
    def place_of(row: Source) -> int | None:
        if row[Role.PLACE].casefold() == values.EXTRA:
            return NO_PLACE
        place = interview.read_cell_or_ask(row, Role.PLACE, values.read_place)
        return None if place is None else place + 1 - first_place

    source, games = entry.source, entry.source.borrowed.games
    places = [place_of(games[role]) or NO_PLACE if role in games else NO_PLACE for role in GAMES[: len(games) and 12]]
    has_code = entry.name and Role.BOWLER_ID in source.values
    return entry._replace(
        code=source.read(Role.BOWLER_ID, read_name).removesuffix(".0") if has_code else "",
        place=place_of(source) if Role.PLACE in source.values else None,
        places=tuple(places[: len(entry.scores)]) if len(set(places) - {NO_PLACE}) > 1 else (),
        average=interview.read_cell_or_ask(source, Role.AVERAGE, values.read_average),
        handicap=interview.read_cell_or_ask(source, Role.HANDICAP, values.read_handicap),
    )


def _with_scores_read(entry: SheetEntry, tag: str, is_nobody: bool, interview: Interview) -> SheetEntry:
    """The entry with its scores, for a night that is more than a name and plain totals."""
    source, roles = entry.source, GAMES[: len(entry.scores)]
    if any(source[role].casefold() == FORFEIT for role in roles):
        for role in (role for role in roles if source[role].casefold() not in (FORFEIT, "")):
            raise source.error("a team that forfeits has no scores", role)
        return entry._replace(name="", scores=(), forfeit=True)
    mark = Mark.VACANT if is_nobody else _read_absence_mark(source, entry.name, tag, interview)
    is_unwritten = not source.has_scores and not (source.strip.is_across and is_nobody)
    scores, zeros = [], []
    for game, role in enumerate(roles):
        own_row = source.borrowed.games.get(role)
        own_mark = mark or (_read_absence_mark(own_row, entry.name, "", interview) if own_row else Mark.BOWLED)
        score = _read_game_score(entry, role, interview)
        if own_mark and (score or is_unwritten or own_row):
            score = Score((score.pins or None) if score else None, own_mark)
        elif score and score.pins == 0 and number_in(source[role]) == 0:
            score = None
            zeros.append(game)
        scores.append(score)
    written = [score for score in scores if score]
    is_vacant = is_nobody or (written and all(score.mark is Mark.VACANT for score in written) and not zeros)
    if not entry.name and written and not is_vacant:
        raise source.error("these scores have no bowler; give the name, or write vacant in each game", Role.BOWLER)
    if not entry.name and zeros:
        return entry._replace(scores=(VACANT,) * len(roles))
    # Beside vacant scores a name is only a label, unless it has an id.
    name = "" if is_nobody or (is_vacant and not source[Role.BOWLER_ID]) else entry.name
    return entry._replace(name=name, scores=tuple(scores), zeros=tuple(zeros))


def _read_game_score(entry: SheetEntry, role: Role, interview: Interview) -> Score | None:
    source, text = entry.source, entry.source[role]
    if text.casefold() in ("abs", "abs."):
        return ABSENT
    try:
        return read_score(text) if len(text) <= 10 else read_score(text, entry.name)
    except InputError as error:
        refusal = source.error(error.cause, role)
    if isinstance(pins := number_in(text), Fraction) and 0 < pins < PERFECT:
        refusal = source.error(f"{text} is not a whole number of pins; round it as the league does", role)
        answers = {"down": "Down", "nearest": "To the nearest", "up": "Up"}
        words = f"Scores such as {text} have a fraction of a pin. How does the league round them?"
        answer = interview.ask(SheetQuestion("rounding of scores", words, answers, refusal))
        return Score(int(pins + Fraction({"down": 0, "nearest": 1, "up": 2}[answer], 2)))
    if (found := _MARKED.fullmatch(text)) and int(found[2]) <= PERFECT:
        answers = {"bowled": "A real game", "absent": "An absent score", "vacant": "A vacant score"}
        words = f"What is a score that is written like {quoted(text)}?"
        answer = interview.ask(SheetQuestion(f"mark {found[1]}#{found[3]}".casefold(), words, answers, refusal))
        return Score(int(found[2]), Mark[answer.upper()])
    answers = {"not bowled": "Not bowled", "absent": "Absent"}
    if len(text) > 10 or text.startswith("#") or any(map(str.isdigit, text)):
        words = (
            f"{entry.name or 'A place'} has {quoted(text)} in {role.lower()} of week {entry.week}, which is no score."
        )
        question = SheetQuestion(
            f"score {entry.key}|{role}|{text[:40]}", words, answers, refusal, is_about_one_cell=True
        )
    else:
        question = SheetQuestion(
            f"word {text.casefold()}", f"What does {quoted(text)} mean in a game?", answers, refusal
        )
    return ABSENT if interview.ask(question) == "absent" else None


def _read_absence_mark(source: Source, name: str, tag: str, interview: Interview) -> Mark:
    """What the cells beside a row's scores say that they are."""
    absent = Mark.ABSENT if name else Mark.VACANT
    for role, mark in ((Role.VACANT, Mark.VACANT), (Role.ABSENT, absent)):
        if source[role] and _read_or_ask_yes(source, role, interview):
            return mark
    if not (found := values.ABSENCE.search(remark := tag or source[Role.REMARKS])):
        return Mark.BOWLED
    mark = Mark.VACANT if found[0].casefold().startswith("vacan") else absent
    games = {source[role] for role in (*GAMES, Role.SCORE)} - {""}
    if any(number_in(game) is None for game in games):
        return Mark.BOWLED  # its games have their own letters
    # A remark may be about another week or another bowler, but an absent score is the same in every game.
    if len(games) <= 1 and found[0] == remark.strip("()[]*.!"):
        return mark
    if not games:
        return Mark.BOWLED
    cause = f"{quoted(remark)} stands beside scores; write {mark.name.lower()} scores as {mark}135, or leave it out"
    question = SheetQuestion(
        f"remark {source[Role.WEEK] or source[Role.DATE]}|{name_key(name)}|{remark.casefold()}",
        f"{name or 'A place'} has scores in {source}, and the remark {quoted(remark)}. What are they?",
        {"bowled": "Real games", "missed": f"{mark.name.capitalize()} scores"},
        source.error(cause, Role.BOWLER if tag else Role.REMARKS),
    )
    return mark if interview.ask(question) == "missed" else Mark.BOWLED


def _read_or_ask_yes(source: Source, role: Role, interview: Interview) -> bool:
    try:
        return values.read_yes_or_no(source[role])
    except InputError as error:
        refusal, text = source.error(error.cause, role), f"Does {quoted(source[role])} mean {role.lower()}?"
    key = f"{role} {source[role]}".casefold()
    return interview.ask(SheetQuestion(key, text, {"no": "No", "yes": "Yes"}, refusal)) == "yes"
