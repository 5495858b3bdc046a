"""From any layout to one source for each bowler's night."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from parlour_core.errors import check_range
from parlour_core.formats.cells import column_letters
from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import GAMES, Role, game_number
from parlour_core.league.sheets.questions import Asker, SheetError, SheetQuestion
from parlour_core.league.sheets.reading.absences import take_tag
from parlour_core.league.sheets.reading.headings import night_in, night_of_page, team_headings
from parlour_core.league.sheets.reading.pages import EVERY_NIGHT, Layout
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.league.sheets.reading.totals import without_totals
from parlour_core.league.sheets.reading.values import read_whole

_FLAGS = (Role.ABSENT, Role.VACANT, Role.REMARKS)
_OF_A_NIGHT = (Role.SEASON, Role.WEEK, Role.DATE, Role.TEAM, Role.TEAM_NUMBER, Role.OPPONENT, Role.BOWLER, Role.PLACE)
_MAY_COME_TWICE = (Role.SERIES, Role.HANDICAP_SERIES, Role.AVERAGE, Role.HANDICAP, Role.POINTS, Role.TEAM_POINTS)


def check_header(layout: Layout) -> None:
    def error(cause: str, role: Role, at: int) -> SheetError:
        return Source(layout.page.name, layout.page.rows[layout.header], {role: at}, {}).error(cause, role)

    for column in layout.clashes:
        if column.role not in _MAY_COME_TWICE:
            first = column_letters(next(x.at for x in layout.columns if x.role is column.role))
            cause = f"two columns claim this role, {first} and this one; say what this one holds, even if it is Unused"
            raise error(cause, column.role, column.at)
    roles = {(column.night, column.role) for column in layout.columns}
    for column in layout.columns if layout.is_across else ():
        if column.role in GAMES and column.night == EVERY_NIGHT:
            cause = "this game is under no week; put each week's title above the first of its columns"
            raise error(cause, column.role, column.at)
    for column in layout.columns:
        follows_gap = column.role in GAMES[1:] and (column.night, GAMES[GAMES.index(column.role) - 1]) not in roles
        if follows_gap or (game_number(column.title) or 0) > len(GAMES) or game_number(column.title) == 0:
            raise error(f"games must be numbered from 1 without a gap, up to {len(GAMES)}", column.role, column.at)


def sources_of(layout: Layout, asker: Asker) -> list[Source]:
    blocks = [_sources_of_block(block, asker) for block in layout.blocks]
    if len(blocks) == 2 and not layout.is_across:
        _face_each_other(blocks[0], blocks[1], asker)
    return sorted((source for block in blocks for source in block), key=lambda source: source.row.number)


def _sources_of_block(layout: Layout, asker: Asker) -> list[Source]:
    rows = without_totals(list(_body(layout, asker)), asker)
    _fill_down(rows, layout)
    sources = [each for row in rows for each in _nights_of(row, layout)] if layout.is_across else rows
    return _folded(sources) if Role.SCORE in layout.roles and layout.roles.isdisjoint(GAMES) else sources


def _face_each_other(left: list[Source], right: list[Source], asker: Asker) -> None:
    """Teams side by side are opponents on a recap, but may only be saving paper."""
    if any(source[role] for source in (*left, *right) for role in (Role.OPPONENT, Role.MATCH, Role.LANES)):
        return
    beside = {source.row.number: source for source in right if source[Role.TEAM]}
    pairs = [(x, beside[x.row.number]) for x in left if x[Role.TEAM] and x.row.number in beside]
    for one, other in pairs[:1]:
        teams = f"{one[Role.TEAM]} and {other[Role.TEAM]} stand side by side"
        refusal = other.error(f"{teams}; if such teams met, add a column Match or Lanes", Role.TEAM)
        answers = {"no": "No", "yes": "Yes, they are opponents"}
        if asker.ask(SheetQuestion("side by side", f"{teams}. Did such teams meet?", answers, refusal, True)) == "no":
            return
    for one, other in pairs:
        one.values[Role.OPPONENT], other.values[Role.OPPONENT] = other[Role.TEAM], one[Role.TEAM]


def _body(layout: Layout, asker: Asker) -> Iterator[Source]:
    """The rows below the header. With the weeks across, they hold only what all the weeks share."""
    page, width, is_across = layout.page, len(layout.page.rows[layout.header].cells), layout.is_across
    columns = {column.role: column.at for column in layout.columns if column.night == EVERY_NIGHT}
    columns.setdefault(Role.BOWLER, columns.get(Role.LAST_NAME, columns.get(Role.FIRST_NAME, 0)))
    used = [(role, columns[role]) for role in layout.roles & columns.keys()]
    has_no_week = not is_across and Role.WEEK not in columns
    night = {} if is_across else night_of_page(layout, asker)
    teams = team_headings(layout)
    if team := next(iter(teams.values()), None):
        columns[Role.TEAM] = team.cells[Role.TEAM]
        asker.note("The teams are those named above their bowlers.")
    for row in page.rows[layout.header + 1 :]:
        cells = row.cells
        team = teams.get(row.number, team)
        if layout.is_header(row) or row.number in teams:
            continue
        if has_no_week and sum(map(bool, cells)) <= 2 and sum(map(bool, cells)) <= len(found := night_in(row)):
            night = found
            continue
        source = Source(
            page.name, row, columns, {role: cells[at] for role, at in used if at < len(cells) and cells[at]}
        )
        # An unquoted separator in a name pushes the scores into the wrong columns.
        if not page.name and row.cell(width).isdigit() and not is_across:
            raise source.error("the row has more cells than the header; does a name hold a separator?", Role.BOWLER)
        if not source[Role.BOWLER] and (name := f"{source[Role.FIRST_NAME]} {source[Role.LAST_NAME]}".strip()):
            source.values[Role.BOWLER] = name
        if source.values or is_across:
            take_tag(source)
            source.values |= {role: text for role, text in night.items() if role not in columns}
            if team:
                team.apply_to(source)
            yield source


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
        yield replace(shared, columns=shared.columns | columns, values=shared.values | night | own, is_across=True)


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
            own.append(night := Source(row.page, row.row, row.columns, {}, origins=row.origins))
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
