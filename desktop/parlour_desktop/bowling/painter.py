"""A scorecard's cells as a bowling alley draws them: small ball boxes over the running total."""

from PySide6.QtCore import QLineF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from parlour_core.bowling.game import FRAMES
from parlour_core.bowling.marks import marks_of
from parlour_core.bowling.match import Bowler
from parlour_desktop.bowling.model import NAME, TOTAL, ScorecardModel
from parlour_desktop.models import Index
from parlour_desktop.theme import GAP, colours
from parlour_desktop.widgets import LEFT, draw_text, pixel_font

_FOCUS = QStyle.StateFlag.State_HasFocus


class ScorecardPainter(QStyledItemDelegate):
    def __init__(self, model: ScorecardModel, glow: QVariantAnimation) -> None:
        super().__init__()
        self._model = model
        self._glow = glow
        self.latest: tuple[int, int] | None = None
        """The row and column of the turn just shown."""
        self.up: int | None = None
        """The row of the team's next bowler, while scoring."""
        self.team_is_up = False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, row, column = colours(), index.row(), index.column()
        bowler, area = self._model.bowler(row), QRectF(option.rect)
        is_next = row == self.up and column == bowler.game.completed + 1
        painter.save()
        if (row, column) == self.latest:
            painter.fillRect(area, QColor(theme.highlight).darker(100 + round(25 * self._glow.currentValue())))
        elif column == TOTAL:
            painter.fillRect(area, QColor(theme.window))
        elif is_next or (row == self.up and self.team_is_up and column == NAME):
            painter.fillRect(area, QColor(theme.tint))
        painter.setPen(QColor(theme.line))
        painter.drawLine(QLineF(area.left(), area.bottom() - 1, area.right(), area.bottom() - 1))
        if column == NAME:
            self._name(painter, area, bowler, is_up=row == self.up and self.team_is_up)
        elif column == TOTAL:
            painter.setFont(pixel_font(min(area.height() * 0.5, area.width() * 0.36), bold=True))
            draw_text(painter, area, str(bowler.total), theme.sides[self._model.team])
        elif bowler.given is None:
            self._frame(painter, area, bowler, column - 1)
        if option.state & _FOCUS or (is_next and self.team_is_up):
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))
        painter.restore()

    def _name(self, painter: QPainter, area: QRectF, bowler: Bowler, *, is_up: bool) -> None:
        size = min(area.height() * 0.4, area.width() / 12.5, 20)
        painter.setFont(pixel_font(max(size, 12), bold=is_up))
        area = area.adjusted(GAP, 0, -2, 0)
        notes = [f"{bowler.given} given"] * (bowler.given is not None) + [f"+{bowler.handicap}"] * bool(bowler.handicap)
        third = area.height() / 3 * bool(notes)
        draw_text(painter, area.adjusted(0, 0, 0, -third), "▸ " * is_up + bowler.name, colours().text, LEFT)
        if notes:
            painter.setFont(pixel_font(max(size * 0.75, 10)))
            note = ", ".join(notes) + " handicap" * bool(bowler.handicap)
            draw_text(painter, area.adjusted(0, 1.5 * third, 0, 0), note, colours().muted, LEFT)

    def _frame(self, painter: QPainter, area: QRectF, bowler: Bowler, frame: int) -> None:
        theme, game = colours(), bowler.game
        boxes = 3 if frame == FRAMES - 1 else 2
        height = round(area.height() * 0.45)
        width = round(min(area.width() / (boxes + 0.5), height * 1.15))
        box = QRectF(area.right() - boxes * width, area.top(), width, height)
        edges = [
            QLineF(area.topLeft(), area.bottomLeft()),
            QLineF(box.left(), box.bottom(), area.right(), box.bottom()),
        ]
        edges += (QLineF(box.topLeft(), box.bottomLeft()).translated(at * width, 0) for at in range(boxes))
        painter.drawLines(edges)
        if not (balls := game.frame(frame)):
            return
        size = min(height * 0.8, width * 0.8)
        painter.setFont(pixel_font(size))
        for ball, mark in zip(balls, marks_of(balls), strict=True):
            draw_text(painter, box, mark.replace("0", "–"), theme.danger if ball.split or ball.foul else theme.text)
            if ball.split:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.drawEllipse(box.center(), size * 0.6, size * 0.6)
            box.translate(width, 0)
        if frame < len(game.totals):
            painter.setFont(pixel_font(min(area.height() * 0.42, width * 1.0), bold=True))
            draw_text(painter, area.adjusted(0, height, 0, -1), str(game.totals[frame]), theme.text)
