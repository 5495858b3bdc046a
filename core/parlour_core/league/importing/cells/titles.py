"""The title of each column and the night that it is for, from a header and the rows above it."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError
from parlour_core.league.importing.cells.dates import is_date
from parlour_core.league.importing.cells.roles import GAMES, NAMES, Role, role_of, split_week, title_key
from parlour_core.league.importing.cells.sources import Row
from parlour_core.league.importing.cells.values import ABSENCE, number_in, read_lanes

FIGURES = frozenset(map(str, range(61, 301)))
"""No header holds one of these, and nearly every row of scores does."""
_OF_THE_BOWLER = {*NAMES, Role.BOWLER_ID, Role.SEX, Role.ENTERING, Role.TEAM}
_SIDE = re.compile(r"^(?:home|away|visitors?|visiting) |(?:(?<=team)|(?<=player)|(?<=bowler)) ?[12ab]$", re.IGNORECASE)


class TitleNight(NamedTuple):
    """A week and a date, as a title gives them."""

    week: int | None = None
    date: str = ""


EVERY_NIGHT = TitleNight()


def lane_in_title(title: str) -> int | None:
    with suppress(InputError):
        if len(lanes := read_lanes(title)) == 2:
            return lanes[0]
    return None


def _is_a_title(cell: str) -> bool:
    return role_of(split_week(cell)[1]) is not Role.UNUSED


def is_mostly_titles(row: Row) -> bool:
    if not FIGURES.isdisjoint(row.cells):
        return False
    cells = [cell for cell in row.cells if cell and title_key(cell) not in ("1", "2", "3", "4")]
    titles = {title_key(cell) for cell in cells if _is_a_title(cell) and not ABSENCE.search(cell)}
    others = sum(
        not _is_a_title(cell) and week_and_date_in(cell) == EVERY_NIGHT and not lane_in_title(cell) for cell in cells
    )
    return len(titles) > others and len(cells) > 1


def column_titles_and_nights(
    header: Row, above: Sequence[Row], body: Sequence[Row], width: int
) -> tuple[list[str], list[TitleNight]]:
    """Each column's title, from the header or the rows over it, and the night that it is for."""
    titles, nights = [], _nights_above(header, above, width)
    has_nights = sum(week_and_date_in(cell) != EVERY_NIGHT and not lane_in_title(cell) for cell in header.cells) > 1
    # Weeks that stand over more titles are only the upper line of a header.
    below = [row.cells for row in body[:2] if FIGURES.isdisjoint(row.cells)]
    has_nights = has_nights and not any(sum(_is_a_title(x) or x in ("1", "2") for x in cells) > 2 for cells in below)
    under_games, own, games = False, EVERY_NIGHT, Counter[TitleNight]()
    for at in range(width):
        over, title = above[-1].cell(at) if above else "", header.cell(at)
        under_games = title_key(over) in ("game", "games", "score", "scores") if over else under_games
        if (week := split_week(title))[0] and week[1] and not is_date(week[1]):
            title, nights[at] = week[1], TitleNight(week[0])
        elif has_nights and is_date(date := title.rpartition(" ")[0]) and role_of(title[len(date) :]) != Role.UNUSED:
            title, nights[at] = title[len(date) + 1 :], TitleNight(None, date)
        elif (
            has_nights
            and (own := week_and_date_in(title) if title else own) != EVERY_NIGHT
            and nights[at] == EVERY_NIGHT
        ):
            # A title that is only a week or a date stands over that night's games.
            games[own] += 1
            pins = [number for row in body if (number := number_in(row.cell(at)))]
            is_series = 2 * sum(number > PERFECT for number in pins) > len(pins)
            game = Role.SCORE.value if Role.GAME in map(role_of, header.cells) else f"Game {games[own]}"
            title, nights[at] = Role.SERIES.value if is_series else game, own
        elif not title:
            # A title that is merged with the cell below it stands in the upper row.
            title = next((x.cell(at) for x in above[-2:] if role_of(x.cell(at)) is not Role.UNUSED), "")
            nights[at] = EVERY_NIGHT
        elif role_of(title) in _OF_THE_BOWLER:
            nights[at] = EVERY_NIGHT
        elif re.fullmatch(r"\d\d?", title) and (under_games or nights[at] != EVERY_NIGHT):
            title = f"Game {title}"
        titles.append(title)
    return _with_numbered_games(titles), nights


def week_and_date_in(cell: str) -> TitleNight:
    week, rest = split_week(cell)
    return TitleNight(week, rest) if is_date(rest) else TitleNight(None if rest else week)


def _with_numbered_games(titles: list[str]) -> list[str]:
    """The titles, with bare numbers read as games.

    On a recap the games are just 1, 2 and 3, or -1-, beside a handicap and a total. Elsewhere those may be weeks.
    """
    keys, roles = [*map(title_key, titles), ""], [*map(role_of, titles), Role.UNUSED]
    if not set(roles).isdisjoint(GAMES):
        return titles
    titled = list(titles)
    for start in (at for at in range(1, len(titles)) if keys[at] == "1"):
        count = next(n for n in range(1, len(keys)) if keys[start + n] != str(n + 1))
        has_handicap = Role.HANDICAP in roles or titles[start] == "-1-"
        is_on_a_recap = has_handicap and roles[start + count] in (Role.HANDICAP, Role.SERIES)
        if 2 <= count <= 6 and (is_on_a_recap or (NAMES & {*roles} and {Role.WEEK, Role.DATE} & {*roles})):
            titled[start : start + count] = [game.value for game in GAMES[:count]]
    return titled


def _nights_above(header: Row, above: Sequence[Row], width: int) -> list[TitleNight]:
    """The week and the date that stand over each column. One week alone is the heading of the whole page."""
    nights = [EVERY_NIGHT] * width
    for row in above:
        if max(sum(split_week(x)[0] is not None for x in row.cells), sum(map(is_date, row.cells))) > 1:
            night = EVERY_NIGHT
            for at in range(width):
                if cell := row.cell(at):
                    night = TitleNight(split_week(cell)[0], week_and_date_in(cell).date)
                nights[at] = TitleNight(nights[at].week or night.week, nights[at].date or night.date)
    starts = [at for at in range(1, width) if nights[at] not in (EVERY_NIGHT, nights[at - 1])]
    if len(starts) < 2:
        return nights
    span = starts[1] - starts[0]

    # A week's title may stand over its first game, though the week starts further left, with a handicap.
    def is_left_over(by: int) -> bool:
        """Whether the first week has such a column before it, and the last has none after it."""
        title = header.cell(starts[0] - by) if by <= starts[0] else ""
        return bool(title) and title == header.cell(starts[1] - by) != header.cell(starts[-1] + span - by)

    shift = next(by for by in range(span) if by == span - 1 or not is_left_over(by + 1))
    return nights[shift:] + nights[-1:] * shift


def titles_without_side_words(titles: list[str]) -> list[str]:
    """The titles without the words that name a side.

    `Home team` and `Away team`, or `Player 1` and `Player 2`, are the same title for two sides with their games.
    """
    bare = [_SIDE.sub("", title) for title in titles]
    roles = Counter(map(role_of, bare))
    return bare if roles[GAMES[0]] == roles[Role.BOWLER] == 2 else titles


def side_by_side_table_starts(titles: list[str]) -> list[int]:
    """Where each table starts, if the bowler and the games come more than once."""
    keys, roles = list(map(title_key, titles)), Counter(map(role_of, titles))
    counts = Counter(keys)
    first = next((key for key in keys if key and counts[key] > 1), None)
    starts = [at for at, key in enumerate(keys) if key == first]
    return starts if len(starts) == roles[Role.BOWLER] == roles[GAMES[0]] else []
