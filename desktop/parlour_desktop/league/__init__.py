"""The League tab."""

from collections.abc import Sequence

from parlour_core.league import leaguefile, sheet


def likeness(lines: Sequence[str]) -> float:
    return max(leaguefile.likeness(lines), sheet.likeness(lines))
