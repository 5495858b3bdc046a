"""What is true of one run of every right program."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from parlour_core.checking.difference import LayoutFault, without_colours
from parlour_core.checking.exercise import Judgement, unreadable_output_fault
from parlour_core.checking.faults import LAYOUT, Fault
from parlour_core.mapmakers.exercise.figures import (
    FigureKind,
    Pairs,
    PrintedFigure,
    candidate_pairs,
    figures_in,
    mend_spacing_and_spelling,
)
from parlour_core.mapmakers.exercise.reading import Map, PrintedMap, alternative_map_readings, grids_in
from parlour_core.mapmakers.region import UNKNOWN
from parlour_core.mapmakers.settings import RaceRules, Settings
from parlour_core.text import counted, quoted, tidy

_LINES_ABOVE = 14
"""How far above the first map its figures may stand."""
_LINES_BESIDE = 3
"""The same for figures in unknown words, which further up may be those of the last turn."""
_LAST_LINES = 1500
_REGION = re.compile(r"\b(?:region|real|actual|true|original)\b")


class BrokenLaw(StrEnum):
    SEED = "Seed"
    SIZE = "Size of a map"
    DISAGREEMENT = "Maps disagree"
    COUNT = "Cells explored"
    FINISH = "Finish"
    NAME = "Name"
    ALLERGENS = "Allergens"
    WINS = "Wins"
    EXPLORING = "Exploring"


_COSTS = {
    BrokenLaw.SEED: Fraction(1, 6),
    BrokenLaw.NAME: Fraction(1, 8),
    BrokenLaw.COUNT: Fraction(1, 4),
    BrokenLaw.ALLERGENS: Fraction(1, 4),
    BrokenLaw.WINS: Fraction(1, 4),
    BrokenLaw.EXPLORING: Fraction(1, 3),
    BrokenLaw.DISAGREEMENT: Fraction(1, 2),
    BrokenLaw.FINISH: Fraction(1, 2),
    BrokenLaw.SIZE: Fraction(1, 2),
}
"""The share of a seed's results that breaking each law takes."""


def broken_law_fault(law: BrokenLaw, detail: str, identity: str | None = None, suspect: str = "") -> Fault:
    return Fault(law, detail, identity=identity, suspect=suspect, cost=_COSTS[law])


class PrintedRace(NamedTuple):
    maps: tuple[Map, Map]
    wins: Pairs
    unlabelled: Sequence[FigureKind] = ()
    """The figures that may be printed, but under no word that Parlour knows."""


def count_known_cells(grid: Map) -> int:
    return sum(len(row) - row.count(UNKNOWN) for row in grid)


def final_cell_counts_under_redraw(settings: Settings) -> tuple[int, int]:
    """The cells that each mapmaker ends with."""
    cells, rounds = settings.rows * settings.columns, settings.max_rounds
    return (cells, cells - 1) if rounds >= cells else (rounds, rounds)


def judge_run(settings: Settings, output: str) -> Judgement:
    """Judge the output of one race. Its figures are a PrintedRace, if two maps of the right size are printed."""
    text = without_colours(output)
    lines = text.splitlines()[-_LAST_LINES:]
    judged = _judge_lines(settings, text, lines)
    if judged.figures:
        return judged
    for redrawn, detail in alternative_map_readings(lines):
        if redrawn != lines and (again := _judge_lines(settings, text, redrawn)).figures:
            of_layout = [Fault(LayoutFault.SPELLING, detail, LAYOUT, identity="maps")] if detail else []
            return again._replace(faults=[*again.faults, *of_layout])
    return judged


def _judge_lines(settings: Settings, text: str, lines: Sequence[str]) -> Judgement:
    grids = grids_in(lines, settings.rows, settings.columns)
    # A lone row is more likely a legend than a map.
    grids = [grid for grid in grids if len(grid.rows) > 1 or _has_right_size(grid, settings)]
    if len(grids) < 2:
        found = f"{counted(len(grids), 'grid')}, and the last line {quoted(text.strip().rpartition(chr(10))[2])}"
        fault = unreadable_output_fault(found, "two maps at the end: grids of A, D, P and U, a row to a line")
        return Judgement([fault], got_somewhere=False)
    faults, reading = _judge_maps(settings, lines, grids[-2], grids[-1])
    # The whole region may be shown after the two maps.
    if len(grids) > 2 and not any(UNKNOWN in row for row in grids[-1].rows):
        other_faults, other = _judge_maps(settings, lines, grids[-3], grids[-2])
        if other and ((faults and not other_faults) or _ends_with_the_region(settings, lines, grids)):
            faults, reading = other_faults, other
    if tidy(settings.first).casefold() not in tidy(text).casefold():
        detail = f'"{settings.first}" was typed, but that whole name is never printed'
        why = "cin >> stops at a space, and getline does not"
        faults.append(broken_law_fault(BrokenLaw.NAME, f"{detail}; {why}", suspect=r"\bcin\s*>>|\bscanf\s*\("))
    if reading and not any(map(count_known_cells, reading.maps)):
        return Judgement(
            [Fault(BrokenLaw.EXPLORING, "both maps are still all unknown at the end")], got_somewhere=False
        )
    return Judgement(faults, reading)


def _ends_with_the_region(settings: Settings, lines: Sequence[str], grids: Sequence[PrintedMap]) -> bool:
    """Whether the last grid is the region, and no mapmaker's map.

    Whether the headings say so: a mapmaker's name over each of two grids, and none over the last.
    """
    words = [line.casefold() for line in lines[grids[-2].last_line + 1 : grids[-1].first_line]]
    heading = next((line for line in reversed(words) if re.search("[a-z]{4}", line)), "")
    is_named = any(name.split()[0].casefold() in line for name in settings.names for line in words)
    owners = {_mapmaker_of_grid(settings, lines, grid) for grid in grids[-3:-1]}
    return owners == {0, 1} and not is_named and bool(_REGION.search(heading))


def _has_right_size(grid: PrintedMap, settings: Settings) -> bool:
    return (len(grid.rows), len(grid.rows[0])) == (settings.rows, settings.columns)


def _judge_maps(
    settings: Settings, lines: Sequence[str], first: PrintedMap, second: PrintedMap
) -> tuple[list[Fault], PrintedRace | None]:
    if wrong := next((grid for grid in (first, second) if not _has_right_size(grid, settings)), None):
        size = f"{len(wrong.rows)} by {len(wrong.rows[0])}"
        return [
            broken_law_fault(
                BrokenLaw.SIZE, f"a map is {size}, but the region is {settings.rows} by {settings.columns}"
            )
        ], None
    of_figures, wins, unlabelled, _ = _judge_figures(lines, first, second)
    maps = first.rows, second.rows
    owners = _mapmakers_of_grids(settings, lines, first, second)
    if owners == (1, 0):
        maps, wins = (maps[1], maps[0]), {shape: (pair[1], pair[0]) for shape, pair in wins.items()}
    faults = [*_faults_where_maps_disagree(*maps), *of_figures]
    faults += _faults_in_how_race_ended(
        settings, count_known_cells(maps[0]), count_known_cells(maps[1]), order_is_sure=set(owners) == {0, 1}
    )
    return faults, PrintedRace(maps, wins, unlabelled)


class _JudgedFigures(NamedTuple):
    faults: list[Fault]
    wins: Pairs
    unlabelled: list[FigureKind]
    missing: list[FigureKind]

    @property
    def problem_counts(self) -> tuple[int, int]:
        return len(self.unlabelled) + len(self.missing), len(self.faults)


def _judge_figures(lines: Sequence[str], first: PrintedMap, second: PrintedMap) -> _JudgedFigures:
    """Judge the printed counts of cells and wins.

    A missing space or a misspelt word is a fault of layout, if the figures cannot be read until it is mended.
    """
    judged = _judge_figures_as_written(lines, first, second)
    if not any(judged.problem_counts):
        return judged
    top = max(0, first.first_line - _LINES_ABOVE)
    better = [*lines[:top], *map(mend_spacing_and_spelling, lines[top:])]
    again = _judge_figures_as_written(better, first, second)
    if again.problem_counts >= judged.problem_counts:
        return judged
    old, new = [(old, new) for old, new in zip(lines, better, strict=True) if old != new][-1]
    cause = LayoutFault.SPACING if old.replace(" ", "") == new.replace(" ", "") else LayoutFault.SPELLING
    fault = Fault(cause, f"{quoted(old.strip())} should be written {quoted(new.strip())}", LAYOUT)
    return again._replace(faults=[*again.faults, fault])


def _judge_figures_as_written(lines: Sequence[str], first: PrintedMap, second: PrintedMap) -> _JudgedFigures:
    counts = count_known_cells(first.rows), count_known_cells(second.rows)
    figures = figures_in(lines[max(0, first.first_line - _LINES_ABOVE) :])
    explored, wins = candidate_pairs(figures, FigureKind.EXPLORED), candidate_pairs(figures, FigureKind.WINS)
    faults = [*_miscount_faults(counts, figures, explored)] if explored else []
    if explored and wins:
        return _JudgedFigures(faults, wins, [], [])
    beside = figures_in(lines[max(0, first.first_line - _LINES_BESIDE) :])
    # In "Explored: 40  Tally: 24", both are taken for cells.
    odd = [each for each in beside if each.kind is FigureKind.EXPLORED and each.value not in counts and not faults]
    spare, unlabelled = Counter(each.value for each in beside if each.kind is None or each in odd), []
    if not explored and Counter(counts) <= spare:
        unlabelled.append(FigureKind.EXPLORED)
        spare -= Counter(counts)
    if not wins and spare.total() >= 2:
        unlabelled.append(FigureKind.WINS)
    unfound = [kind for kind, pairs in ((FigureKind.EXPLORED, explored), (FigureKind.WINS, wins)) if not pairs]
    if missing := [kind for kind in unfound if kind not in unlabelled]:
        faults.append(_missing_figures_fault(lines[first.last_line :], missing))
    return _JudgedFigures(faults, wins, unlabelled, missing)


def _missing_figures_fault(lines: Sequence[str], missing: Sequence[FigureKind]) -> Fault:
    last = next((line for line in reversed(lines) if any(map(str.isdigit, line))), lines[-1])
    examples = ['"Wins: 24"' if kind is FigureKind.WINS else '"Cells explored: 40"' for kind in missing]
    looked_for = f"a figure such as {' and one such as '.join(examples)} for each mapmaker"
    return unreadable_output_fault(
        f"the maps and {quoted(last)}", looked_for, cost=len(examples) * _COSTS[BrokenLaw.COUNT]
    )


def _miscount_faults(counts: tuple[int, int], figures: Sequence[PrintedFigure], explored: Pairs) -> Iterator[Fault]:
    # The two that count may be followed by the winner's again, or each by the region's size.
    last_few = [figure.value for figure in figures if figure.kind is FigureKind.EXPLORED][-4:]
    if all(Counter(counts) - Counter(printed) for printed in (last_few, *explored.values())):
        printed = next(iter(explored.values()))
        detail = f"the maps have {counts[0]} and {counts[1]} known cells, but {printed[0]} and {printed[1]} are printed"
        why = "; is a cell counted again when it is visited again?" if sum(printed) > sum(counts) else ""
        yield broken_law_fault(BrokenLaw.COUNT, detail + why)


def _mapmaker_of_grid(settings: Settings, lines: Sequence[str], grid: PrintedMap) -> int | None:
    """Whose map it is, if the nearest line above it with a name holds just one."""
    first_words = [name.split()[0].casefold() for name in settings.names]
    for line in reversed(lines[max(0, grid.first_line - 6) : grid.first_line]):
        if named := [who for who, word in enumerate(first_words) if word in line.casefold()]:
            return named[0] if len(named) == 1 else None
    return None


def _mapmakers_of_grids(
    settings: Settings, lines: Sequence[str], first: PrintedMap, second: PrintedMap
) -> tuple[int | None, ...]:
    owners = _mapmaker_of_grid(settings, lines, first), _mapmaker_of_grid(settings, lines, second)
    # Names below the maps look just like headings in the other order.
    below = " ".join(lines[second.last_line + 1 : second.last_line + 4]).casefold()
    other = settings.names[1 - (owners[1] or 0)].split()[0].casefold()
    return (None, None) if other in below else owners


def _faults_where_maps_disagree(first: Map, second: Map) -> Iterator[Fault]:
    for row, pair in enumerate(zip(first, second, strict=True), 1):
        for column, (one, other) in enumerate(zip(*pair, strict=True), 1):
            if one != other and UNKNOWN not in (one, other):
                where = f"row {row}, column {column} is {one} in one map and {other} in the other"
                yield broken_law_fault(
                    BrokenLaw.DISAGREEMENT, f"{where}; both must copy from one region, not draw allergens afresh"
                )
                return


def _faults_in_how_race_ended(settings: Settings, first: int, second: int, *, order_is_sure: bool) -> Iterator[Fault]:
    cells = settings.rows * settings.columns
    if first == second == cells:
        yield broken_law_fault(
            BrokenLaw.FINISH, "both maps are whole, but play must stop as soon as one is", identity="both"
        )
    elif settings.rules is RaceRules.REDRAW:
        due = final_cell_counts_under_redraw(settings)
        if (first, second) != due and (order_is_sure or (second, first) != due):
            detail = f"under the redraw rules the maps end with {due[0]} and {due[1]} cells, not {first} and {second}"
            yield broken_law_fault(BrokenLaw.FINISH, f"{detail}; is a visited cell drawn again, until one is new?")
