"""The rows of a sheet that add up others."""

import re
from dataclasses import replace
from functools import lru_cache

from parlour_core.bowling.game import PERFECT
from parlour_core.league.importing.cells.roles import GAMES, SCORES, Role
from parlour_core.league.importing.cells.sources import Row, Source
from parlour_core.league.importing.cells.values import number_in
from parlour_core.league.importing.interview import Interview

POINTS_LABEL = re.compile(
    r"(?:team |total |match |game )?(?:points|pts)(?: won)?:?|won:?|w ?[/-] ?l:?|results?:?", re.IGNORECASE
)
HANDICAP_LABEL = re.compile(r"(?:team |total |\+ ?|plus )?(?:handicap|hdcp|hcp|h'?cap):?", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:.* )?(?:sub ?)?totals?(?:[ (+].*|:)?|(?:team )?(?:scratch(?: pins)?|average|avg|sum|pins):?"
    rf"|(?:with|w/|incl\.?) ?{HANDICAP_LABEL.pattern}|{HANDICAP_LABEL.pattern}|{POINTS_LABEL.pattern}",
    re.IGNORECASE,
)
_OF_A_TOTAL = re.compile(r"\b(?:pins?|pinfall|scratch|handicap|hdcp|hcp|points|pts|series|games?|score|for)\b", re.I)
_HONOUR = re.compile(r"(?:\S+ ){0,2}high(?:est)? (?:\S+ )?(?:game|series|average|avg)\b.{0,12}", re.IGNORECASE)
_LONGEST_TEAM = 12


def with_totals_attached(rows: list[Source], interview: Interview) -> list[Source]:
    """The rows without totals and honours. Each row of totals goes with the last bowler of its team."""
    kept: list[Source] = []
    for source in rows:
        first = source.row.cells[0] or next(filter(None, source.row.cells), "")
        # A team called High Game has all its games.
        if _is_high_score_label(first) and len(source.values.keys() & GAMES) < 2 and not source[Role.GAME]:
            interview.note("Lines such as High game are left out.")
        elif not _is_totals_row(source, kept):
            kept.append(source)
        elif (at := _index_of_teams_last_bowler(source, kept)) is not None:
            totals = (*kept[at].borrowed.totals, source)
            kept[at] = replace(kept[at], borrowed=kept[at].borrowed._replace(totals=totals))
    return kept


def label_of(total: Source) -> str:
    """What a row of totals is called, without the name of its team."""
    label = (
        total[Role.BOWLER]
        if _is_totals_label(total[Role.BOWLER])
        else next(filter(_is_totals_label, total.row.cells), "")
    )
    return label.casefold().replace(total[Role.TEAM].casefold(), "").strip() or label.casefold()


def has_a_totals_label(row: Row) -> bool:
    return any(map(_is_surely_a_totals_label, row.cells))


@lru_cache(maxsize=8192)
def _is_totals_label(text: str) -> bool:
    return bool(_LABEL.fullmatch(text[:200]))


@lru_cache(maxsize=8192)
def _is_high_score_label(text: str) -> bool:
    return bool(_HONOUR.fullmatch(text[:200]))


def _is_surely_a_totals_label(text: str) -> bool:
    """Whether a cell is surely a label, where it may as well hold a team's name such as Total Chaos."""
    if not _is_totals_label(text):
        return False
    first, _, rest = text.partition(" ")
    return not (first.casefold() == "total" and rest and not _OF_A_TOTAL.search(rest))


def _index_of_teams_last_bowler(total: Source, above: list[Source]) -> int | None:
    bowlers = (at for at in range(len(above) - 1, -1, -1) if above[at][Role.BOWLER] or above[at].has_scores)
    if (last := next(bowlers, None)) is None or above[last][Role.TEAM] in ("", team := total[Role.TEAM]) or not team:
        return last
    return next((at for at in bowlers if above[at][Role.TEAM] == team), last)


def _is_totals_row(source: Source, above: list[Source]) -> bool:
    name = source.values.get(Role.BOWLER)
    is_named = name is not None and name != source.values.get(Role.TEAM)
    if is_named and not _is_totals_label(name or ""):
        return False
    has_id = source[Role.BOWLER_ID] not in ("", "0")
    if not has_id and (is_named or (not name and not source[Role.PLACE] and has_a_totals_label(source.row))):
        return True
    # Without a label that is beyond doubt, a total is known by being the sum of the rows above it, or beyond a game.
    games = {role: number_in(text) for role, text in source.values.items() if role in SCORES}
    left = {role: pins for role, pins in games.items() if pins}
    if not left or len(left) < len(games) or (not is_named and (has_id or source[Role.PLACE])):
        return False
    if min(left.values()) > PERFECT and (len(left) > 1 or source.has_column(Role.BOWLER)):
        return True
    for count, row in enumerate(reversed(above[-_LONGEST_TEAM:]), 1):
        left = {role: pins - int(re.sub(r"\D", "", row[role])[:9] or 0) for role, pins in left.items()}
        if count > 1 and 2 * list(left.values()).count(0) > len(left):
            return len(left) > 1 or (source.has_column(Role.BOWLER) and (is_named or not name))
    return False
