"""A row for each game, or one cell that lists a night's games."""

import re
from collections import defaultdict

from parlour_core.errors import check_range
from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import Borrowed, Source
from parlour_core.league.importing.cells.values import number_in, read_whole_number
from parlour_core.league.importing.interview import Interview
from parlour_core.league.importing.layouts import by_night
from parlour_core.league.importing.tables import SheetTable
from parlour_core.league.model.names import name_key

_OF_ONE_GAME = (Role.ABSENT, Role.VACANT, Role.REMARKS, Role.SCORE, Role.GAME)
_OF_A_NIGHT = (Role.SEASON, Role.TEAM, Role.TEAM_NUMBER, Role.OPPONENT, Role.BOWLER, Role.BOWLER_ID)
_LISTED_GAMES = re.compile(r"\d{2,3}(?:(?: ?[,;/+-] ?| )\d{2,3}){1,11}")


def recognises(table: SheetTable) -> bool:
    return Role.SCORE in table.roles and table.roles.isdisjoint(GAMES)


def sources_of(table: SheetTable, interview: Interview) -> list[Source]:
    return folded_into_nights(by_night.sources_of(table, interview))


def folded_into_nights(rows: list[Source]) -> list[Source]:
    """The rows of a bowler's games, as one. A game that comes again starts another night, as with two vacant places."""
    is_numbered = not _games_numbered_all_season(rows)
    open_nights: dict[tuple[str, ...], list[dict[Role, Source]]] = defaultdict(list)
    nights = []
    above = None
    for row in (each for whole in rows for each in _split_into_game_rows(whole)):
        if above and not row[Role.OPPONENT] and all(above[x] == row[x] for x in (Role.WEEK, Role.DATE, Role.TEAM)):
            row = row.with_values({Role.OPPONENT: above[Role.OPPONENT]})
        above = row
        if not (row.has_scores or row[Role.GAME] or row[Role.BOWLER]):
            continue
        # Bowlers who take turns change their places, but two vacant places have nothing else to tell them apart.
        place = "" if row[Role.BOWLER] else row[Role.PLACE]
        own = open_nights[row[Role.WEEK] or row[Role.DATE], place, *(name_key(row[role]) for role in _OF_A_NIGHT)]
        game = row.read(Role.GAME, _game_role) if is_numbered and row.has_column(Role.GAME) else None
        if (night := next((each for each in own if game not in each), None)) is None:
            own.append(night := {})
            nights.append(night)
        if game is None and len(night) == len(GAMES):
            raise row.error(f"a night has at most {len(GAMES)} games; give a column the role Date or Week", Role.SCORE)
        night[game or GAMES[len(night)]] = row
    return [_merged_game_rows(games) for games in nights]


def _split_into_game_rows(row: Source) -> list[Source]:
    if (
        row.has_column(Role.GAME)
        or not _LISTED_GAMES.fullmatch(row[Role.SCORE])
        or number_in(row[Role.SCORE]) is not None
    ):
        return [row]
    first, *others = re.findall(r"\d+", row[Role.SCORE])
    bare = Source(row.strip, row.row, row.values, Borrowed(row.borrowed.cells))
    return [row.with_values({Role.SCORE: first}), *(bare.with_values({Role.SCORE: pins}) for pins in others)]


def _games_numbered_all_season(rows: list[Source]) -> bool:
    """Whether the games are counted through the season, and so say nothing of their place in a night."""
    firsts: dict[str, float] = {}
    for row in rows:
        if (number := number_in(row[Role.GAME])) is not None and (night := row[Role.WEEK] or row[Role.DATE]):
            firsts[night] = min(float(number), firsts.get(night, float("inf")))
    return sum(first > 1 for first in firsts.values()) * 2 >= len(firsts) > 1 and len(set(firsts.values())) > 1


def _merged_game_rows(games: dict[Role, Source]) -> Source:
    rows = list(games.values())
    values = {role: text for row in reversed(rows) for role, text in row.values.items() if role not in _OF_ONE_GAME}
    values |= {game: row[Role.SCORE] for game, row in games.items() if row[Role.SCORE]}
    cells, totals = dict(rows[0].borrowed.cells), []
    pins = sum(number_in(row[Role.SCORE]) or 0 for row in rows)
    is_together = len(rows) > 1 and rows[-1].row.number - rows[0].row.number == len(rows) - 1
    for game, row in games.items():
        for total in row.borrowed.totals:
            # Below a bowler's own games, a total of about their size is the series. A team's is twice that or more.
            if is_together and pins < 2 * (number_in(total[Role.SCORE]) or 0) < 3 * pins:
                values[Role.SERIES], cells[Role.SERIES] = total[Role.SCORE], (total.row, total.strip.roles[Role.SCORE])
            else:
                own = {**total.values, game: total[Role.SCORE]}
                totals.append(Source(total.strip, total.row, own, Borrowed(games={game: total})))
    return Source(rows[0].strip, rows[0].row, values, Borrowed(cells, games, tuple(totals)))


def _game_role(text: str) -> Role:
    check_range("a game's number", number := read_whole_number(text), 1, len(GAMES))
    return GAMES[number - 1]
