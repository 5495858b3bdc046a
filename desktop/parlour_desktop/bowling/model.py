"""One team's scorecard as of a turn: a row for each bowler, and their name, ten frames and total across."""

from typing import Any

from PySide6.QtCore import Qt

from parlour_core.bowling.explanation import arithmetic
from parlour_core.bowling.game import FRAMES
from parlour_core.bowling.marks import write_frame
from parlour_core.bowling.match import Bowler, Seat
from parlour_core.bowling.turns import Turns
from parlour_desktop.ui.look.painting import CENTRE, LEFT
from parlour_desktop.ui.tables.models import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    EDITABLE,
    HORIZONTAL,
    READ_ONLY,
    SPOKEN,
    TOOLTIP,
    Index,
    TableModel,
)
from parlour_desktop.ui.widgets import tooltip

NAME = 0
TOTAL = FRAMES + 1
_FEW = 20


class ScorecardModel(TableModel):
    def __init__(self, team: int) -> None:
        super().__init__()
        self.team = team
        self.names_are_fixed = False
        self._turns: Turns
        self._turn = 0
        self._bowlers: dict[int, Bowler] = {}

    def show(self, turns: Turns, turn: int) -> None:
        self.shrink_to(turns.match.size, TOTAL + 1)
        is_same_match, shown = self.rowCount() and turns is self._turns, self._bowlers
        self._turns, self._turn, self._bowlers = turns, turn, {}
        if is_same_match and len(shown) <= _FEW:
            # A turn changes one row, and repainting only that one is several times quicker.
            for row in (row for row, bowler in shown.items() if bowler != self.bowler(row)):
                self.repaint_row(row)
        else:
            self.grow_to(turns.match.size, TOTAL + 1)
            self.headerDataChanged.emit(HORIZONTAL, NAME, NAME)

    def repaint_row(self, row: int) -> None:
        self.dataChanged.emit(self.index(row, NAME), self.index(row, TOTAL))

    def bowler(self, place: int) -> Bowler:
        if place not in self._bowlers:
            self._bowlers[place] = self._turns.bowler(Seat(self.team, place), self._turn)
        return self._bowlers[place]

    def cell_data(self, row: int, column: int, role: int) -> object:
        if role not in (DISPLAY, EDIT, TOOLTIP, SPOKEN):
            return None
        bowler, frame = self.bowler(row), column - 1
        if column == NAME:
            return tooltip(bowler.name) if role == TOOLTIP else bowler.name
        if column == TOTAL:
            if role == TOOLTIP:
                return f"{bowler.total - bowler.handicap} + {bowler.handicap} handicap" if bowler.handicap else ""
            return f"{bowler.name}, total {bowler.total}" if role == SPOKEN else bowler.total
        if role == EDIT:
            return write_frame(self._turns.match[Seat(self.team, row)].game.frame(frame))
        marks, sums = write_frame(bowler.game.frame(frame)), arithmetic(bowler.game, frame)
        if role == SPOKEN:
            return f"{bowler.name}, frame {column}: {f'{marks}, {sums}' if marks else 'not bowled'}"
        return sums if role == TOOLTIP else marks

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not self.columnCount():
            return None
        if role == ALIGNMENT:
            return LEFT if section == NAME else CENTRE
        titles = {NAME: self._turns.match.teams[self.team].name, TOTAL: "Total"}
        return titles.get(section, str(section)) if role == DISPLAY else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if index.column() == NAME:
            return READ_ONLY if self.names_are_fixed else EDITABLE
        return EDITABLE if index.column() < TOTAL and self.bowler(index.row()).given is None else READ_ONLY
