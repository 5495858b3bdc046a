"""Telling the average that a bowler came with from one that the night's own games went into."""

from collections import defaultdict

from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import Role
from parlour_core.league.sheets.reading.entries import SheetEntry

_FEWEST_NIGHTS = 6


def include_the_night(entries: list[SheetEntry]) -> bool:
    """Whether the averages beside the handicaps are those after each night, or of that night alone.

    A bowler's first night tells nothing, as a new bowler's average is that night's in any case.
    """
    records: dict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    judged = before = after = alone = 0
    for entry in entries:
        if not (games := [pins for score in entry.scores if score and (pins := score.recorded) is not None]):
            continue
        pins, count = records[key := entry.code or name_key(entry.name)]
        records[key] = pins + sum(games), count + len(games)
        if count and entry.average and entry.handicap is not None:
            judged += 1
            before += abs(entry.average - pins / count) < 1
            after += abs(entry.average - (pins + sum(games)) / (count + len(games))) < 1
            alone += abs(entry.average - sum(games) / len(games)) < 1
    return judged >= _FEWEST_NIGHTS and max(after, alone) > max(before, 0.8 * judged)


def drop_averages(entries: list[SheetEntry]) -> None:
    for entry in entries:
        entry.average = None
        entry.source.values.pop(Role.AVERAGE, None)
