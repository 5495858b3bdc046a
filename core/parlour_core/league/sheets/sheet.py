"""Reading a score sheet's rows: one for each bowler's night."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError, check_range
from parlour_core.formats.tables import Rows, is_workbook, tables_in
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_average
from parlour_core.league.model.rules import GAME_LIMIT, LeagueRules
from parlour_core.league.model.score import VACANT, Score, read_score
from parlour_core.league.sheets.dates import DateReader
from parlour_core.text import clean_name, quoted, tidy

WEEK, TEAM, OPPONENT, BOWLER = "Week", "Team", "Opponent", "Bowler"
AVERAGE, DATE, PLACE, BOWLER_ID = "Entering average", "Date", "Place", "Bowler id"
FORFEIT, BYE = "forfeit", "bye"

_NEEDED = (WEEK, TEAM, OPPONENT, BOWLER, "Game 1")
_TITLES = {name_key(title): title for title in (WEEK, TEAM, OPPONENT, BOWLER, AVERAGE, DATE, PLACE, BOWLER_ID)}
_ALSO = {"average": AVERAGE, "enteringavg": AVERAGE, "avg": AVERAGE}
_WHOLE = re.compile(r"(?:week|wk)?\.? ?([0-9]{1,9})(?:[.,]0+)?", re.IGNORECASE)
_ROWS_ABOVE_HEADER = 50


@dataclass(frozen=True)
class Source:
    """A row as it stands in the file."""

    sheet: str
    number: int
    cells: list[str]
    columns: dict[str, int]

    def __getitem__(self, title: str) -> str:
        at = self.columns.get(title, len(self.cells))
        return self.cells[at] if at < len(self.cells) else ""

    def __str__(self) -> str:
        return f"row {self.number}" + (f" of {quoted(self.sheet)}" if self.sheet else "")

    def error(self, cause: str, title: str) -> InputError:
        at = self.columns.get(title)
        column = None if at is None else sum(len(cell) + 1 for cell in self.cells[:at]) + 1
        return InputError(f"In {self}, {title}: {cause}", line=self.number, column=column, text=",".join(self.cells))


class Entry(NamedTuple):
    source: Source
    week: int
    team: str
    opponent: str
    bowler: str
    """Empty for a vacant place."""
    code: str
    average: int | None
    date: datetime.date | None
    place: int | None
    scores: tuple[Score | None, ...]
    forfeit: bool


class Sheet(NamedTuple):
    entries: list[Entry]
    games: int


def likeness(lines: Sequence[str]) -> float:
    return float(any(sum(name_key(title) in name_key(line) for title in _NEEDED) >= 3 for line in lines))


def read_sheet(data: bytes) -> Sheet:
    """Read CSV or XLSX. Every sheet of a workbook that has the header counts."""
    sources: list[Source] = []
    nearest = Source("", 0, [], {})
    for name, rows in tables_in(data):
        header = _header(name, rows)
        if all(title in header.columns for title in _NEEDED):
            sources += _body(header, rows)
            if not sources:
                raise InputError("The sheet has no rows below its header", line=header.number)
            if not is_workbook(data):
                break
        nearest = max(nearest, header, key=_needed_in)
    if not sources:
        missing = ", ".join(title for title in _NEEDED if title not in nearest.columns)
        cause = f"The sheet needs a header row with the columns {', '.join(_NEEDED)} and so on"
        if not _needed_in(nearest):
            raise InputError(cause)
        raise InputError(f"{cause}; it lacks {missing}", line=nearest.number, text=",".join(nearest.cells))
    titles = [f"Game {game}" for game in range(1, GAME_LIMIT + 1)]
    present = [title for title in titles if any(title in source.columns for source in sources)]
    while len(present) > LeagueRules.games and not any(source[present[-1]] for source in sources):
        present.pop()
    dates = DateReader(source[DATE] for source in sources)
    return Sheet([_entry(source, present, dates) for source in sources], len(present))


def _needed_in(header: Source) -> int:
    return sum(title in header.columns for title in _NEEDED)


def _header(name: str, rows: Rows) -> Source:
    """The header row, or else the row most like one."""
    best = Source(name, 0, [], {})
    for number, cells in islice((row for row in rows if any(row[1])), _ROWS_ABOVE_HEADER):
        header = Source(name, number, [tidy(cell) for cell in cells], {})
        keys = [re.sub(r"[\W_]", "", name_key(cell)) for cell in cells]
        games = [re.fullmatch(r"(?:game|gm|g)([0-9]{1,3})", key) for key in keys]
        titles = [f"Game {int(game[1])}" if game else _TITLES.get(key) for key, game in zip(keys, games, strict=True)]
        for at, key in enumerate(keys):
            header.columns.setdefault(titles[at] or _ALSO.get(key, ""), at)
        header.columns.update({title: at for at, title in enumerate(titles) if title})
        header.columns.pop("", None)
        if _needed_in(header) == len(_NEEDED):
            _check_header(header, [title for title in titles if title])
            return header
        best = max(best, header, key=_needed_in)
    return best


def _check_header(header: Source, titles: list[str]) -> None:
    games = [title for title in titles if title.startswith("Game")]
    for title in titles:
        if titles.count(title) > 1:
            raise header.error("two columns have this title", title)
        if title in games and not 1 <= int(title.split()[1]) <= min(len(games), GAME_LIMIT):
            raise header.error(f"games must be numbered from 1 without a gap, up to {GAME_LIMIT}", title)


def _body(header: Source, rows: Rows) -> Iterator[Source]:
    for number, cells in rows:
        source = Source(header.sheet, number, [tidy(cell) for cell in cells], header.columns)
        if any(source[title] for title in header.columns) and source.cells != header.cells:
            # An unquoted separator in a name pushes the scores into the wrong columns.
            if any(cell.isdigit() for cell in source.cells[len(header.cells) :][:1]) and not source.sheet:
                raise source.error("the row has more cells than the header; does a name hold a separator?", BOWLER)
            yield source


def _whole(text: str, what: str, highest: int) -> int:
    if not (found := _WHOLE.fullmatch(text)):
        raise InputError(f"{quoted(text)} is not a whole number" if text else "the cell is empty")
    check_range(what, int(found[1]), 1, highest)
    return int(found[1])


def _entry(source: Source, games: list[str], dates: DateReader) -> Entry:
    title = WEEK
    try:
        week = _whole(source[title], "a week", WEEK_LIMIT)
        team = clean_name(source[title := TEAM], "the name")
        opponent = clean_name(source[title := OPPONENT], "the name")
        forfeit = any(name_key(source[game]) == FORFEIT for game in games)
        scores = []
        for title in games:
            if forfeit and name_key(source[title]) not in (FORFEIT, ""):
                raise InputError("a team that forfeits has no scores")
            scores.append(None if forfeit else read_score(source[title], source[BOWLER]))
        vacant = forfeit or {*scores} - {None} == {VACANT}
        bowler = "" if vacant else source[title := BOWLER] and clean_name(source[BOWLER], "the name")
        if not bowler and not vacant and any(score is not None for score in scores):
            raise InputError("these scores have no bowler; give the name, or write vacant in each game")
        code = bowler and source[title := BOWLER_ID] and clean_name(source[BOWLER_ID], "the id")
        average = read_average(source[title := AVERAGE]) if bowler else None
        date = dates.read(source[title]) if source[title := DATE] else None
        place = _whole(source[title], "a place", 2 * TEAM_LIMIT) if source[title := PLACE] else None
    except InputError as error:
        raise source.error(error.cause, title) from None
    return Entry(source, week, team, opponent, bowler, code, average, date, place, tuple(scores), forfeit)
