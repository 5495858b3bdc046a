"""Maps to make by hand from their draws."""

from parlour_core.generator import Generator, Library, RecordingGenerator
from parlour_core.mapmakers.mapmaker import Mapmaker
from parlour_core.mapmakers.region import Region
from parlour_core.mapmakers.report import map_grid
from parlour_core.mapmakers.settings import RaceRules
from parlour_core.problems import Problem, Topic
from parlour_core.report import Row, Table

# Remainders by 2, 4 and 100 need only a draw's last two digits.
_ROWS, _COLUMNS = 2, 4
_TRIES = _COLUMNS
_LABELS = (*(f"Region, row {row + 1}" for row in range(_ROWS)), "Row of each try", "Column of each try")
_INSTRUCTIONS = (
    f"A region has {_ROWS} rows and {_COLUMNS} columns, and a draw for each cell. Take the draw % 100: below 21 is "
    "animal dander (A), below 58 is dust (D), and the rest is pollen (P).",
    f"A mapmaker then tries {_TRIES} cells, with two draws for each: draw % {_ROWS} for the row, and draw % {_COLUMNS} "
    "for the column. A remainder of 0 means row 1 or column 1. Fill in the map, with U for a cell that is not tried.",
)


def topic(library: Library = Library.LINUX) -> Topic:
    source = f"The draws are those of rand() on {library.system}."
    return Topic("Mapmakers: make the map from these draws", (source, *_INSTRUCTIONS), _random_problem, library)


def _random_problem(number: int, generator: Generator) -> Problem:
    recording = RecordingGenerator(generator)
    region = Region.drawn("The region", _ROWS, _COLUMNS, recording)
    mapmaker = Mapmaker("The mapmaker", _ROWS, _COLUMNS)
    tries = [mapmaker.explore(region, RaceRules.RACE, recording)[-1] for _ in range(_TRIES)]
    draws, cells = recording.draws, _ROWS * _COLUMNS
    of_the_region = [draws[start : start + _COLUMNS] for start in range(0, cells, _COLUMNS)]
    given = [*of_the_region, draws[cells::2], draws[cells + 1 :: 2]]
    worked = [
        [f"{draw % 100}: {letter}" for draw, letter in zip(row, letters, strict=True)]
        for row, letters in zip(of_the_region, region.grid, strict=True)
    ]
    worked.append([f"{row}: row {row + 1}" for row, _ in tries])
    worked.append([f"{column}: column {column + 1}" for _, column in tries])
    numbers = [str(column + 1) for column in range(_COLUMNS)]
    question: list[Row] = [(label, *row) for label, row in zip(_LABELS, given, strict=True)]
    question += [(f"Map, row {row + 1}", *[""] * _COLUMNS) for row in range(_ROWS)]
    answer = [(label, *row) for label, row in zip(_LABELS, worked, strict=True)]
    return Problem(
        [Table((f"Problem {number}", *numbers), question, form=True)],
        [Table((f"Answer {number}", *numbers), answer), map_grid(mapmaker)],
    )
