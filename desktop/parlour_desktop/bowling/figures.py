"""Beside the scorecards: each bowler's statistics, and the lead frame by frame."""

from PySide6.QtWidgets import QWidget

from parlour_core.bowling.game import FRAMES
from parlour_core.bowling.match import Seat
from parlour_core.bowling.report import STATS_HEADER
from parlour_core.bowling.stats import stats_of
from parlour_core.bowling.turns import Turns
from parlour_desktop.ui.charts import Chart, Series
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.tables.cells import Cell
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import ShortLabel, column, label

_HEADER = ("Bowler", "X", "/", "O", "S", "1st", "Max")
_KEY = "X strikes, / spares, O open frames, S splits, 1st first-ball average, Max highest possible."


class Statistics(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = CellTable("Statistics", 0, digits=(0, 2, 2, 2, 2, 3, 3))
        self.setLayout(column(self.table, label(_KEY, "muted", scale=0.9, wrap=True), margin=4))

    def show_turn(self, turns: Turns, turn: int) -> None:
        def cells(at: int) -> list[Cell]:
            seat = Seat(*divmod(at, turns.match.size))
            bowler = turns.bowler(seat, turn)
            figures = stats_of(bowler.game) if bowler.given is None else [None] * len(_HEADER[1:])
            pairs = zip((bowler.name, *figures), (bowler.name, *STATS_HEADER[1:]), strict=True)
            return [Cell(value, tip=tip, shaded=bool(seat.team)) for value, tip in pairs]

        self.table.cells.show(
            _HEADER, [False] + [True] * len(_HEADER[1:]), len(turns.match.teams) * turns.match.size, cells
        )


class Lead(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart("The first team's lead after each frame", "Frame", "Lead", signed=True)
        self._above, self._below = ShortLabel(bold=True), ShortLabel(bold=True)
        self.setLayout(column(self._above, (self.chart, 1), self._below, margin=GAP))

    def show_turn(self, turns: Turns, turn: int) -> None:
        self._above.setText(f"▲ {turns.match.teams[0].name}")
        self._below.setText(f"▼ {turns.match.teams[1].name}")
        self.chart.show_series(Series(dict(enumerate(turns.lead_after_each_frame(turn)))), (0, FRAMES))
