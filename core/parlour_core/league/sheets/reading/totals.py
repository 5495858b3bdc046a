"""The rows of a sheet that add up others."""

import re

from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import Asker
from parlour_core.league.sheets.reading.sources import Source

_POINTS = re.compile(r"(?:team |total |match )?(?:points|pts)(?: won)?:?", re.IGNORECASE)
LABEL = re.compile(
    rf"(?:.* )?(?:sub ?)?totals?(?: .*|:)?|(?:team )?(?:handicap|hdcp|hcp|scratch|average|sum):?|{_POINTS.pattern}",
    re.IGNORECASE,
)
_HONOUR = re.compile(r"(?:\S+ ){0,2}high(?:est)? (?:\S+ )?(?:game|series|average|avg)\b.{0,12}", re.IGNORECASE)
_LONGEST_TEAM = 12


def without_totals(rows: list[Source], asker: Asker) -> list[Source]:
    """Nor with lines on the week's best. A team's points go from its totals to the row above."""
    kept: list[Source] = []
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
    return kept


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
        return bool(LABEL.fullmatch(name))
    if not name and any(LABEL.fullmatch(cell) for cell in source.row.cells):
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
