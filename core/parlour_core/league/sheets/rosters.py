"""Moved to `importing`."""

from parlour_core.league.importing.people.rosters import (
    NEW_SUBSTITUTE,
    RESERVE,
    SUBSTITUTES,
    VACANT,
    WITHDRAWN,
    is_roster_header,
    with_roster_rows,
    without_remark,
)

__all__ = [
    "NEW_SUBSTITUTE",
    "RESERVE",
    "SUBSTITUTES",
    "VACANT",
    "WITHDRAWN",
    "is_roster_header",
    "with_roster_rows",
    "without_remark",
]
