"""A scorecard's cells as a bowling alley draws them: small ball boxes over the running total."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from parlour_core.bowling.game import FRAMES, Frame
from parlour_core.bowling.marks import marks_of
from parlour_desktop.bowling.model import NAME, TOTAL, ScorecardModel
from parlour_desktop.ui.models import Index
from parlour_desktop.ui.painting import LEFT, draw_cached, draw_text, pixel_font
from parlour_desktop.ui.theme import GAP, colours


class Marks(NamedTuple):
    """What stands out on a scorecard."""

    latest: tuple[int, int] | None = None
    """The row and column of the turn just shown."""
    up: int | None = None
    """The row of the team's next bowler, while scoring."""
    team_is_up: bool = False

    @property
    def rows(self) -> list[int]:
        return [row for row in (self.latest and self.latest[0], self.up) if row is not None]


class ScorecardPainter(QStyledItemDelegate):
    def __init__(self, model: ScorecardModel, glow: QVariantAnimation) -> None:
        super().__init__()
        self._model = model
        self._glow = glow
        self.marks = Marks()
        self.focus: tuple[int, int] | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, row, column = colours(), index.row(), index.column()
        bowler, area = self._model.bowler(row), QRectF(option.rect)
        is_next = row == self.marks.up and column == bowler.game.completed + 1
        is_up = row == self.marks.up and self.marks.team_is_up
        if (row, column) == self.marks.latest:
            painter.fillRect(area, QColor(theme.highlight).darker(100 + round(25 * self._glow.currentValue())))
        elif is_next or (is_up and column == NAME):
            painter.fillRect(area, QColor(theme.tint))
        if column == NAME:
            draw_cached(painter, area, _name, bowler.name, bowler.given, bowler.handicap, is_up)
        elif column == TOTAL:
            draw_cached(painter, area, _total, bowler.total, self._model.team)
        else:
            game, frame = bowler.game, column - 1
            boxes = (3 if column == FRAMES else 2) * (bowler.given is None)
            total = game.totals[frame] if frame < len(game.totals) else None
            draw_cached(painter, area, _frame, game.frame(frame), total, boxes)
        if (row, column) == self.focus or (is_next and is_up):
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))


def _underline(painter: QPainter, area: QRectF) -> None:
    painter.setPen(QColor(colours().line))
    painter.drawLine(QLineF(area.left(), area.bottom() - 1, area.right(), area.bottom() - 1))


def _name(painter: QPainter, area: QRectF, name: str, given: int | None, handicap: int, is_up: bool) -> None:
    _underline(painter, area)
    size = min(area.height() * 0.4, area.width() / 12.5, 20)
    painter.setFont(pixel_font(max(size, 12), bold=is_up))
    area = area.adjusted(GAP, 0, -2, 0)
    name = "▸ " * is_up + name
    if painter.fontMetrics().horizontalAdvance(name) > area.width():
        painter.setFont(pixel_font(max(size, 12)))
    notes = [f"{given} entered"] * (given is not None)
    notes += [f"+{handicap} handicap"] * bool(handicap)
    third = area.height() / 3 * bool(notes)
    draw_text(painter, area.adjusted(0, 0, 0, -third), name, colours().text, LEFT)
    painter.setFont(pixel_font(max(size * 0.75, 10)))
    draw_text(painter, area.adjusted(0, 1.5 * third, 0, 0), ", ".join(notes), colours().muted, LEFT)


def _total(painter: QPainter, area: QRectF, total: int, team: int) -> None:
    painter.fillRect(area, QColor(colours().window))
    _underline(painter, area)
    painter.setFont(pixel_font(min(area.height() * 0.5, area.width() * 0.36), bold=True))
    draw_text(painter, area, str(total), colours().sides[team])


def _frame(painter: QPainter, area: QRectF, balls: Frame, total: int | None, boxes: int) -> None:
    _underline(painter, area)
    if not boxes:
        return
    theme, height = colours(), round(area.height() * 0.45)
    width = round(min(area.width() / (boxes + 0.5), height * 1.15))
    box = QRectF(area.right() - boxes * width, area.top(), width, height)
    edges = [QLineF(area.topLeft(), area.bottomLeft()), QLineF(box.left(), box.bottom(), area.right(), box.bottom())]
    edges += (QLineF(box.topLeft(), box.bottomLeft()).translated(at * width, 0) for at in range(boxes))
    painter.drawLines(edges)
    size = min(height, width) * 0.8
    painter.setFont(pixel_font(size))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for ball, mark in zip(balls, marks_of(balls), strict=True):
        draw_text(painter, box, mark.replace("0", "–"), theme.danger if ball.split or ball.foul else theme.text)
        if ball.split:
            painter.drawEllipse(box.center(), size * 0.58, size * 0.58)
        box.translate(width, 0)
    if total is not None:
        painter.setFont(pixel_font(min(area.height() * 0.42, width), bold=True))
        draw_text(painter, area.adjusted(0, height, 0, -1), str(total), theme.text)
