"""From any layout to one source for each bowler's night."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from parlour_core.errors import InputError, check_range
from parlour_core.formats.cells import cell_name
from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import GAMES, Role, game_number, split_week
from parlour_core.league.sheets.dates import is_date
from parlour_core.league.sheets.pages import EVERY_NIGHT, Layout, Row
from parlour_core.league.sheets.questions import Asker, Question, SheetError, Spot, listed
from parlour_core.league.sheets.values import NO_FIGURE, read_whole
from parlour_core.text import quoted

T = TypeVar("T")

_SCORES = frozenset((*GAMES, Role.SCORE))
_FLAGS = (Role.ABSENT, Role.VACANT)
_NAMES = (Role.BOWLER, Role.FIRST_NAME, Role.LAST_NAME)
_OF_A_NIGHT = (Role.SEASON, Role.WEEK, Role.DATE, Role.TEAM, Role.TEAM_NUMBER, Role.OPPONENT, Role.BOWLER, Role.PLACE)
_TOTAL = re.compile(
    r"(?:.* )?(?:sub ?)?totals?(?: .*|:)?|(?:team )?(?:handicap|hdcp|hcp|scratch|points|points won|average|sum):?",
    re.IGNORECASE,
)
_CANNOT_BE_SHARED = (Role.SERIES, Role.HANDICAP_SERIES, Role.AVERAGE, Role.HANDICAP, Role.POINTS, Role.TEAM_POINTS)


@dataclass(slots=True)
class Source:
    """A night's cells by their roles, and where they stand in the file."""

    page: str
    row: Row
    columns: dict[Role, int]
    values: dict[Role, str]
    """Those that are not empty."""
    games: dict[Role, "Source"] = field(default_factory=dict)
    """In a sheet with a row for each game, those rows."""
    is_across: bool = False
    """One of several weeks of its row."""

    def __getitem__(self, role: Role) -> str:
        return self.values.get(role, "")

    def __str__(self) -> str:
        return f"row {self.row.number}" + (f" of {quoted(self.page)}" if self.page else "")

    @property
    def has_scores(self) -> bool:
        return not _SCORES.isdisjoint(self.values)

    def read(self, role: Role, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.values.get(role, ""))
        except InputError as error:
            raise self.error(error.cause, role) from None

    def optional(self, role: Role, reader: Callable[[str], T]) -> T | None:
        text = self.values.get(role)
        return self.read(role, reader) if text and (text.isdigit() or not NO_FIGURE.fullmatch(text)) else None

    def error(self, cause: str, role: Role) -> SheetError:
        if role in self.games:
            return self.games[role].error(cause, Role.SCORE)
        at, cells = self.columns.get(role), self.row.cells
        cell = "" if at is None else f" (cell {cell_name(self.row.number, at)})"
        column = None if at is None else sum(len(each) + 1 for each in cells[:at]) + 1
        error = SheetError(
            f"In {self}, {role}{cell}: {cause}", line=self.row.number, column=column, text=",".join(cells)
        )
        error.spot = Spot(self.page, self.row.number, at)
        return error


def check_header(layout: Layout) -> None:
    def error(cause: str, role: Role, at: int) -> SheetError:
        return Source(layout.page.name, layout.page.rows[layout.header], {role: at}, {}).error(cause, role)

    for column in layout.clashes:
        if column.role not in _CANNOT_BE_SHARED:
            raise error("two columns have this title; give one of them another role", column.role, column.at)
    roles = {(column.night, column.role) for column in layout.columns}
    for column in layout.columns:
        follows_gap = column.role in GAMES[1:] and (column.night, GAMES[GAMES.index(column.role) - 1]) not in roles
        if follows_gap or (game_number(column.title) or 0) > len(GAMES) or game_number(column.title) == 0:
            raise error(f"games must be numbered from 1 without a gap, up to {len(GAMES)}", column.role, column.at)


def sources_of(layout: Layout, asker: Asker) -> list[Source]:
    rows = _without_totals(list(_body(layout, asker)), asker)
    _fill_down(rows, layout)
    sources = [each for row in rows for each in _nights_of(row, layout)] if _is_wide(layout) else rows
    return _folded(sources) if Role.SCORE in layout.roles and layout.roles.isdisjoint(GAMES) else sources


def _is_wide(layout: Layout) -> bool:
    return any(column.night != EVERY_NIGHT for column in layout.columns)


def _body(layout: Layout, asker: Asker) -> Iterator[Source]:
    """The rows below the header. With the weeks across, they hold only what all the weeks share."""
    page, header = layout.page, layout.page.rows[layout.header]
    columns = {column.role: column.at for column in layout.columns if column.night == EVERY_NIGHT}
    columns.setdefault(Role.BOWLER, columns.get(Role.LAST_NAME, columns.get(Role.FIRST_NAME, 0)))
    used = [(role, columns[role]) for role in layout.roles & columns.keys()]
    is_wide, titles = _is_wide(layout), [cell.casefold() for cell in header.cells]
    has_no_week = not is_wide and Role.WEEK not in columns
    heading = {} if is_wide else _heading_of_page(layout, asker)
    for row in page.rows[layout.header + 1 :]:
        cells, width = row.cells, len(row.cells)
        if cells[0].casefold() == titles[0] and all(a.casefold() == b for a, b in zip(cells, titles, strict=False)):
            continue
        if has_no_week and sum(map(bool, cells)) <= 2 and sum(map(bool, cells)) <= len(found := _heading(row)):
            heading = found
            continue
        source = Source(page.name, row, columns, {role: cells[at] for role, at in used if at < width and cells[at]})
        # An unquoted separator in a name pushes the scores into the wrong columns.
        if not page.name and row.cell(len(titles)).isdigit() and not is_wide:
            raise source.error("the row has more cells than the header; does a name hold a separator?", Role.BOWLER)
        if not source[Role.BOWLER] and (name := f"{source[Role.FIRST_NAME]} {source[Role.LAST_NAME]}".strip()):
            source.values[Role.BOWLER] = name
        if source.values or is_wide:
            source.values |= {role: text for role, text in heading.items() if role not in columns}
            yield source


def _heading(row: Row) -> dict[Role, str]:
    """The week and the date in a row such as `Week 3, 1 Oct 2026`, or `Week:` beside 3."""
    week = split_week(" ".join(row.cells))[0]
    dates = [rest for cell in row.cells if is_date(rest := split_week(cell)[1])]
    found = {Role.WEEK: str(week or ""), Role.DATE: dates[0] if len(dates) == 1 and week else ""}
    if len(filled := list(filter(None, row.cells))) == 1 and dates == filled:
        found[Role.DATE] = dates[0]
    return {role: text for role, text in found.items() if text}


def _heading_of_page(layout: Layout, asker: Asker) -> dict[Role, str]:
    """The night that a sheet's name gives, or a title above its header."""
    name = layout.page.name
    heading = _heading(Row(0, [f"Week {name}" if re.fullmatch(r"[0-9]{1,3}", name) else name]))
    named = heading.get(Role.WEEK)
    for row in layout.page.rows[: layout.header] if Role.WEEK not in layout.roles else ():
        if Role.WEEK in (found := _heading(row)):
            heading |= found
            if named and named != (titled := found[Role.WEEK]):
                cause = f"the sheet is named for week {named}, but its title says week {titled}"
                refusal = Source(name, row, {}, {}).error(f"{cause}; correct one of them", Role.WEEK)
                text = f"{quoted(name)} has week {titled} in its title. Which week is it?"
                answers = {week: f"Week {week}" for week in (named, titled)}
                heading[Role.WEEK] = asker.ask(Question(f"week of {name}", text, answers, refusal))
    return heading


def _without_totals(rows: list[Source], asker: Asker) -> list[Source]:
    kept: list[Source] = []
    totals: list[Source] = []
    for source in rows:
        if not _is_total(source, kept):
            kept.append(source)
            continue
        totals.append(source)
        if kept and (points := source[Role.TEAM_POINTS] or source[Role.POINTS]):
            kept[-1].values.setdefault(Role.TEAM_POINTS, points)
    if totals:
        page = f" of {quoted(totals[0].page)}" if totals[0].page else ""
        asker.notes.append(f"Totals are left out: row {listed([x.row.number for x in totals], most=4)}{page}.")
    return kept


def _is_total(source: Source, above: list[Source]) -> bool:
    name = source[Role.BOWLER]
    if source[Role.BOWLER_ID] or (source[Role.PLACE] and not name):
        return False
    if name and name != source[Role.TEAM]:
        return bool(_TOTAL.fullmatch(name))
    if not name and any(_TOTAL.fullmatch(cell) for cell in source.row.cells):
        return True
    games = [role for role in GAMES if source[role]]
    if not games or not all(source[role].isdecimal() for role in games):
        return False
    # Unlabelled, a total is known by being the sum of the rows above it.
    left = [int(source[role][:9]) for role in games]
    for count, row in enumerate(reversed(above[-12:]), 1):
        left = [pins - int(re.sub(r"\D", "", row[role])[:9] or 0) for pins, role in zip(left, games, strict=True)]
        if count > 1 and not any(left):
            return not name or len(games) > 1
    return False


def _fill_down(rows: list[Source], layout: Layout) -> None:
    """Fill the columns that are written once for the rows below. In any other, an empty cell is not guessed at."""
    night = Role.WEEK if Role.WEEK in layout.roles else Role.DATE
    roles = [Role.SEASON, night, Role.TEAM, Role.TEAM_NUMBER, Role.MATCH, Role.LANES]
    roles += [Role.BOWLER] if Role.GAME in layout.roles else []
    for role in (role for role in roles if role in layout.roles or role is Role.BOWLER):
        repeats = sum(a[role] == b[role] != "" for a, b in pairwise(rows))
        if sum(not row[role] for row in rows) < 2 * repeats:
            continue
        for above, row in pairwise(rows):
            if above[role] and not row[role] and _goes_on(role, above, row, night):
                row.values[role] = above[role]
                for other in (Role.BOWLER_ID, Role.PLACE) if role is Role.BOWLER else ():
                    row.values |= {other: above[other]} if above[other] and not row[other] else {}


def _goes_on(role: Role, above: Source, row: Source, night: Role) -> bool:
    if role is Role.BOWLER:
        games = [int(re.sub(r"\D", "", each[Role.GAME])[:9] or 0) for each in (above, row)]
        return games[1] == games[0] + 1
    if role in (Role.MATCH, Role.LANES):
        return above[night] == row[night]
    return role is not Role.TEAM_NUMBER or above[Role.TEAM] == row[Role.TEAM]


def _nights_of(shared: Source, layout: Layout) -> Iterator[Source]:
    nights: dict[tuple[int | None, str], dict[Role, int]] = defaultdict(dict)
    for column in layout.columns:
        if column.night != EVERY_NIGHT and column.role is not Role.UNUSED:
            nights[column.night][column.role] = column.at
    for (week, date), columns in nights.items():
        own = {role: text for role, at in columns.items() if (text := shared.row.cell(at))}
        night = {role: text for role, text in ((Role.WEEK, str(week or "")), (Role.DATE, date)) if text}
        yield Source(shared.page, shared.row, shared.columns | columns, shared.values | night | own, is_across=True)


def _folded(rows: list[Source]) -> list[Source]:
    """The rows of a bowler's games, as one. A game that comes again starts another night, as with two vacant places."""
    nights: dict[tuple[str, ...], list[Source]] = defaultdict(list)
    folded = []
    for above, row in zip([None, *rows], rows, strict=False):
        if above and above[Role.OPPONENT] and all(above[x] == row[x] for x in (Role.WEEK, Role.DATE, Role.TEAM)):
            row.values.setdefault(Role.OPPONENT, above[Role.OPPONENT])
        if not row.has_scores and not row[Role.GAME] and not row[Role.BOWLER]:
            continue
        roles = (role for role in _OF_A_NIGHT if role is not Role.DATE or not row[Role.WEEK])
        own = nights[(*(name_key(row[role]) for role in roles), row[Role.BOWLER_ID])]
        game = row.read(Role.GAME, _game) if Role.GAME in row.columns else None
        night = next((each for each in own if game not in each.games), None)
        if night is None:
            own.append(night := Source(row.page, row.row, row.columns, {}))
            folded.append(night)
        if game is None and len(night.games) == len(GAMES):
            raise row.error(f"a night has at most {len(GAMES)} games; add a column Game", Role.SCORE)
        night.games[game := game or GAMES[len(night.games)]] = row
        night.values = {role: text for role, text in row.values.items() if role not in _FLAGS} | night.values
        night.values.pop(Role.SCORE, None)
        night.values |= {game: row[Role.SCORE]} if row[Role.SCORE] else {}
    return folded


def _game(text: str) -> Role:
    check_range("a game's number", number := read_whole(text), 1, len(GAMES))
    return GAMES[number - 1]
