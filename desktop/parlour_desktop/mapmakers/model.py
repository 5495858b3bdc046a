"""A mapmaker's map as of a turn, or the true region."""

from parlour_core.mapmakers.mapmaker import Cell
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.report import LEGEND
from parlour_desktop.ui.tables.models import DISPLAY, SPOKEN, TOOLTIP, TableModel


class MapModel(TableModel):
    def __init__(self, mapmaker: int | None) -> None:
        """None stands for the region itself."""
        super().__init__()
        self.mapmaker = mapmaker
        self.letters = b""
        """Row after row, which lets a view paint a large map as one image."""
        self.explored: Cell | None = None
        self.tried: set[Cell] = set()

    def show(self, race: Race, turn: int) -> None:
        region = race.region
        self.shrink_to(region.rows, region.columns)
        self.letters = (
            "".join(region.grid) if self.mapmaker is None else race.map_letters_after_turn(self.mapmaker, turn)
        ).encode()
        self.explored, self.tried = None, set()
        if turn and self.mapmaker in (None, (latest := race.turns[turn - 1]).explorer):
            self.explored = latest.cell
            self.tried = set() if self.mapmaker is None else set(latest.tries[:-1])
        self.grow_to(region.rows, region.columns)

    def letter(self, row: int, column: int) -> str:
        return chr(self.letters[row * self._columns + column])

    def cell_data(self, row: int, column: int, role: int) -> object:
        if role in (SPOKEN, TOOLTIP):
            note = ""
            if (row, column) == self.explored:
                note = ", just explored"
            elif (row, column) in self.tried:
                note = ", just tried"
            return f"Row {row + 1}, column {column + 1}: {LEGEND[self.letter(row, column)].meaning}{note}"
        return self.letter(row, column) if role == DISPLAY else None
