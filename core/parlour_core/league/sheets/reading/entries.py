"""A bowler's night, as a sheet has it."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from parlour_core.errors import InputError
from parlour_core.league.model.match import Line
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_points
from parlour_core.league.model.score import ABSENT, VACANT, Mark, Score, read_score
from parlour_core.league.results.figures import Exact
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading import values
from parlour_core.league.sheets.reading.absences import mark_of
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.league.sheets.reading.weeks import Nights
from parlour_core.text import clean_name, quoted

FORFEIT, BYE = "forfeit", "bye"

_NOBODY = re.compile(r"\(?(?:vacant|vacancy|blind|absent|absentee)(?: ?(?:bowler|player))?[ #-]*[0-9]*\)?", re.I)
_BARE_ZERO = re.compile(r"0+(?:[.,]0+)?")
_NOT_BOWLED, _ABSENT = "not bowled", "absent"

_name = lru_cache(maxsize=4096)(lambda text: clean_name(text, "the name"))
_points = lru_cache(maxsize=256)(read_points)


@dataclass(slots=True, eq=False)
class SheetEntry:
    """Later steps fill in what a single row cannot tell: the ids, the place, and what its zeros mean."""

    source: Source
    week: int
    team: str
    """Empty in a log of bowlers."""
    opponent: str = ""
    name: str = ""
    """Empty for a vacant place."""
    code: str = ""
    date: datetime.date | None = None
    place: int | None = None
    scores: list[Score | None] = field(default_factory=list)
    zeros: list[int] = field(default_factory=list)
    """The games that have a bare 0, which `scores` leaves empty."""
    forfeit: bool = False
    average: Exact | None = None
    handicap: Exact | None = None
    team_id: int = 0
    bowler: int | None = None
    line: Line | None = None

    @property
    def is_blank(self) -> bool:
        return not (self.forfeit or self.zeros or any(self.scores))

    @property
    def has_bowled(self) -> bool:
        return any(score and not score.missing for score in self.scores)

    @property
    def key(self) -> str:
        """Tells the night from every other, in this sheet and the next."""
        return f"{self.week}|{name_key(self.team)}|{name_key(self.name)}"

    def points(self, role: Role) -> Decimal | None:
        return self.source.optional(role, _points)


def count_games(sources: list[Source], at_least: int) -> int:
    """Empty columns beyond the usual number of games are spare."""
    filled = {role for source in sources for role, text in source.values.items() if text != "0"}
    titled = {role for source in sources[:1] + sources[-1:] for role in (*source.columns, *source.games)}
    numbers = [n for n, role in enumerate(GAMES, 1) if role in filled or (role in titled and n <= at_least)]
    return max(numbers, default=at_least)


def entries_of(sources: list[Source], games: int, nights: Nights, asker: Asker) -> Iterator[SheetEntry]:
    for source in sources:
        if not (source.has_scores or source[Role.ABSENT] or source[Role.VACANT] or source.games or _is_waiting(source)):
            continue
        entry = SheetEntry(source, nights.week(source), _team(source), date=nights.date(source))
        entry.opponent = source[Role.OPPONENT] and source.read(Role.OPPONENT, _name)
        entry.place = source.optional(Role.PLACE, values.read_place)
        _read_scores(entry, games, asker)
        if entry.name:
            entry.code = source[Role.BOWLER_ID] and source.read(Role.BOWLER_ID, _name).removesuffix(".0")
        if source[Role.ENTERING].startswith("#"):
            asker.note(f"An entering average of {quoted(source[Role.ENTERING])} is taken for none.")
        entry.average = source.optional(Role.AVERAGE, values.read_average)
        entry.handicap = source.optional(Role.HANDICAP, values.read_handicap)
        if entry.name or entry.place or not entry.is_blank:
            yield entry


def _is_waiting(source: Source) -> bool:
    """Whether a row without scores is a night still to be bowled, as opposed to a heading or a footnote."""
    needed = (role for role in (Role.WEEK, Role.TEAM) if role in source.columns)
    has_night = source[Role.WEEK] or source[Role.DATE] or Role.DATE not in source.columns
    return bool((source[Role.BOWLER] or source[Role.PLACE]) and has_night and all(source[role] for role in needed))


def _team(source: Source) -> str:
    if Role.TEAM in source.columns:
        return source.read(Role.TEAM, _name)
    if Role.TEAM_NUMBER in source.columns:
        return str(source.read(Role.TEAM_NUMBER, values.read_whole))
    return ""


def _read_scores(entry: SheetEntry, games: int, asker: Asker) -> None:
    source, roles = entry.source, GAMES[:games]
    words = [source[role].casefold() for role in roles]
    if FORFEIT in words:
        for role, word in zip(roles, words, strict=True):
            if word not in (FORFEIT, ""):
                raise source.error("a team that forfeits has no scores", role)
        entry.forfeit = True
        return
    is_nobody = bool(_NOBODY.fullmatch(source[Role.BOWLER]))
    mark = Mark.VACANT if is_nobody else mark_of(source, asker)
    is_unwritten = not source.has_scores and not (source.is_across and is_nobody)
    for game, role in enumerate(roles):
        own_mark = mark or (mark_of(source.games[role], asker) if role in source.games else Mark.BOWLED)
        score = ABSENT if words[game] in ("abs", "abs.") else _score(source, role, asker)
        if own_mark and (score or is_unwritten or role in source.games):
            score = Score((score.pins or None) if score else None, own_mark)
        elif score and score.pins == 0 and _BARE_ZERO.fullmatch(source[role]):
            score = None
            entry.zeros.append(game)
        entry.scores.append(score)
    written = [score for score in entry.scores if score]
    is_vacant = is_nobody or (written and all(score.mark is Mark.VACANT for score in written) and not entry.zeros)
    if source[Role.BOWLER]:
        # Beside vacant scores a name is only a label, unless it has an id.
        if not is_nobody and (source[Role.BOWLER_ID] or not is_vacant):
            entry.name = source.read(Role.BOWLER, _name)
    elif written and not is_vacant:
        raise source.error("these scores have no bowler; give the name, or write vacant in each game", Role.BOWLER)
    elif entry.zeros:
        entry.scores, entry.zeros = [VACANT] * games, []


def _score(source: Source, role: Role, asker: Asker) -> Score | None:
    text = source[role]
    try:
        return read_score(text) if len(text) <= 10 else read_score(text, source[Role.BOWLER])
    except InputError as error:
        refusal = source.error(error.cause, role)
        if len(text) > 10 or text.startswith("#") or any(map(str.isdigit, text)):
            raise refusal from None
    answers = {_NOT_BOWLED: "Not bowled", _ABSENT: "Absent"}
    question = SheetQuestion(f"word {text.casefold()}", f"What does {quoted(text)} mean in a game?", answers, refusal)
    return ABSENT if asker.ask(question) == _ABSENT else None
