"""The rows of a sheet that add up others."""

import re
from contextlib import suppress
from decimal import Decimal

from parlour_core.errors import InputError
from parlour_core.league.model.numbers import ZERO, read_points
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import Asker
from parlour_core.league.sheets.reading.pages import Row
from parlour_core.league.sheets.reading.sources import Source

_POINTS = re.compile(r"(?:team |total |match )?(?:points|pts)(?: won)?:?", re.IGNORECASE)
_LABEL = re.compile(
    rf"(?:.* )?(?:sub ?)?totals?(?: .*|:)?|(?:team )?(?:handicap|hdcp|hcp|scratch|average|sum):?|{_POINTS.pattern}",
    re.IGNORECASE,
)
_OF_A_TOTAL = re.compile(r"\b(?:pins?|pinfall|scratch|handicap|hdcp|hcp|points|pts|series|games?|score|for)\b", re.I)
_HONOUR = re.compile(r"(?:\S+ ){0,2}high(?:est)? (?:\S+ )?(?:game|series|average|avg)\b.{0,12}", re.IGNORECASE)
_LONGEST_TEAM = 12


def without_totals(rows: list[Source], asker: Asker) -> list[Source]:
    """Nor with lines on the week's best. A team's points go from its totals to the row above."""
    kept: list[Source] = []
    by_games: list[tuple[Source, Decimal, Decimal]] = []
    for source in rows:
        if _is_honour(source):
            asker.note("Lines such as High game are left out.")
            continue
        if not _is_total(source, kept):
            kept.append(source)
            continue
        asker.note("Rows of totals are left out.")
        if kept and not kept[-1][Role.TEAM_POINTS] and (role := _holder_of_points(source)):
            kept[-1].take(Role.TEAM_POINTS, source.row, source.columns[role])
            if role in (Role.SERIES, Role.HANDICAP_SERIES):
                with suppress(InputError):  # the games may have W and L
                    for_games = sum((read_points(source[game]) for game in GAMES if source[game]), ZERO)
                    by_games.append((kept[-1], read_points(source[role]), for_games))
    # Under the series may be the night's sum, or only the series' own points. A sum is never less than its parts.
    if any(last < for_games for _, last, for_games in by_games):
        for holder, last, for_games in by_games:
            holder.values[Role.TEAM_POINTS] = str(last + for_games)
    return kept


def has_a_label(row: Row) -> bool:
    return any(map(_is_a_label, row.cells))


def _is_a_label(name: str) -> bool:
    """For a cell that may as well hold a team's name, such as Total Chaos."""
    first, _, rest = name.partition(" ")
    is_a_name = first.casefold() == "total" and rest and not _OF_A_TOTAL.search(rest)
    return bool(_LABEL.fullmatch(name)) and not is_a_name


def _is_honour(source: Source) -> bool:
    """A line under the scores, such as the week's high game. A team of such a name has all its games."""
    first = next(filter(None, source.row.cells), "")
    return bool(_HONOUR.fullmatch(first)) and sum(role in source.values for role in GAMES) < 2 and not source[Role.GAME]


def _holder_of_points(total: Source) -> Role | None:
    """A row that is labelled Points has them under the series."""
    roles = [Role.TEAM_POINTS, Role.POINTS]
    roles += [Role.HANDICAP_SERIES, Role.SERIES] if _POINTS.fullmatch(total[Role.BOWLER]) else []
    return next((role for role in roles if total[role]), None)


def _is_total(source: Source, above: list[Source]) -> bool:
    name = source[Role.BOWLER]
    if source[Role.BOWLER_ID] or (source[Role.PLACE] and not name):
        return False
    if name and name != source[Role.TEAM]:
        return bool(_LABEL.fullmatch(name))
    if not name and has_a_label(source.row):
        return True
    games = [role for role in GAMES if source[role]]
    if not games or not all(source[role].isdecimal() for role in games):
        return False
    # Unlabelled, a total is known by being the sum of the rows above it.
    left = [int(source[role][:9]) for role in games]
    for count, row in enumerate(reversed(above[-_LONGEST_TEAM:]), 1):
        left = [pins - int(re.sub(r"\D", "", row[role])[:9] or 0) for pins, role in zip(left, games, strict=True)]
        if count > 1 and not any(left):
            return not name or len(games) > 1
    return False
