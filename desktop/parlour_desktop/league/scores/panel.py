"""A team's table, under its name and its points."""

from PySide6.QtWidgets import QFrame

from parlour_core.league.model.numbers import counted_points
from parlour_core.league.results.scoring.figures import SideResult
from parlour_desktop.league.scores.sheet import ScoreSheet
from parlour_desktop.league.scores.table import ScoreTable
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, column, label, row


class TeamPanel(QFrame):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.name, self.points = ShortLabel(scale=1.25, bold=True), label(scale=1.25, bold=True)
        self.table = ScoreTable(side)
        self.setLayout(column(row((self.name, 1), self.points), (self.table, 1), margin=GAP, gap=GAP // 2))

    def show_sheet(self, sheet: ScoreSheet) -> None:
        side = sheet.result.sides[self.table.side]
        name = sheet.league.team[side.side.team].name
        self.name.setText(f"{name} (forfeit)" if side.series.forfeited else name)
        self.points.setText(_points_in_words(side))
        self.table.show_sheet(sheet)


def _points_in_words(side: SideResult) -> str:
    if not side.awards:
        return ""
    if side.side.ruling is not None:
        return f"{counted_points(side.won)} by ruling"
    return f"{counted_points(side.won)}, {side.unearned} unearned" if side.unearned else counted_points(side.won)
