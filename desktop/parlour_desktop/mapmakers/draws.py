"""Beside the maps: the draws of the turn in view, with their arithmetic."""

from functools import lru_cache

from PySide6.QtWidgets import QWidget

from parlour_core.mapmakers.draws import TurnDraws
from parlour_core.mapmakers.race import Race
from parlour_desktop.ui.tables.cells import Cell
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import column, label

_HEADER = ("rand()", "Means")


class Draws(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption = label("", "muted", wrap=True)
        self.table = CellTable("Draws", 1, digits=(20,))
        self.table.horizontalHeader().hide()
        self.setLayout(column(self.caption, self.table, margin=4))

    def show_turn(self, race: Race, turn: int) -> None:
        draws = TurnDraws(race, turn)
        use, rows_a_use = lru_cache(maxsize=2)(draws.use), 1 + draws.draws_a_use

        def cells(at: int) -> list[Cell]:
            number, line = divmod(at, rows_a_use)
            if line == 0:
                return [Cell(use(number).title, bold=True, shaded=True), Cell(shaded=True)]
            draw = use(number).draws[line - 1]
            return [Cell(draw.arithmetic), Cell(draw.meaning)]

        self.caption.setText(draws.caption)
        self.table.cells.show(_HEADER, [False, False], draws.uses * rows_a_use, cells)
        self.table.scrollToTop()
