"""The League tab."""

from collections.abc import Sequence

from parlour_core.league.sheets import sheet
from parlour_core.league.storage import leaguefile


def likeness(lines: Sequence[str]) -> float:
    return max(leaguefile.resemblance(lines), sheet.likeness(lines))
