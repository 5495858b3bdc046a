"""A scorecard's cells as a bowling alley draws them: small ball boxes over the running total."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from parlour_core.bowling.explanation import ScoredBall, balls_counted_in_frame
from parlour_core.bowling.game import FRAMES, Frame
from parlour_core.bowling.marks import marks_of
from parlour_desktop.bowling.model import NAME, TOTAL, ScorecardModel
from parlour_desktop.ui.look.painting import LEFT, draw_cached, draw_text, pixel_font
from parlour_desktop.ui.look.theme import GAP, GOLD, INK, colours
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.tables.models import Index


class CardCell(NamedTuple):
    row: int
    column: int


class Highlights(NamedTuple):
    """What stands out on a scorecard."""

    latest: CardCell | None = None
    """The frame of the turn just shown."""
    up: int | None = None
    """The row of the team's next bowler, while scoring."""
    team_is_up: bool = False
    chosen: CardCell | None = None
    """The frame whose balls are lit."""

    @property
    def rows(self) -> list[int]:
        rows = [cell.row for cell in (self.latest, self.chosen) if cell]
        return rows if self.up is None else [*rows, self.up]


class ScorecardPainter(QStyledItemDelegate):
    def __init__(self, model: ScorecardModel, glow: QVariantAnimation) -> None:
        super().__init__()
        self._model = model
        self._repaint_glow = glow
        self.marks = Highlights()
        self.focus: tuple[int, int] | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, row, column = colours(), index.row(), index.column()
        bowler, area = self._model.bowler(row), QRectF(option.rect)
        is_next = row == self.marks.up and column == bowler.game.completed + 1
        is_up = row == self.marks.up and self.marks.team_is_up
        if (row, column) == self.marks.latest:
            painter.fillRect(area, QColor(theme.highlight).darker(100 + round(25 * self._repaint_glow.currentValue())))
        elif is_next or (is_up and column == NAME):
            painter.fillRect(area, QColor(theme.tint))
        if column == NAME:
            draw_cached(painter, area, _draw_name, bowler.name, bowler.given, bowler.handicap, is_up)
        elif column == TOTAL:
            draw_cached(painter, area, _draw_total, bowler.total, self._model.team)
        else:
            game, frame = bowler.game, column - 1
            total = game.totals[frame] if frame < len(game.totals) else None
            chosen = self.marks.chosen
            scored = balls_counted_in_frame(game, chosen.column - 1) if chosen and chosen.row == row else []
            lit = tuple(ball for ball in scored if ball.frame == frame)
            if bowler.given is None:
                draw_cached(painter, area, _draw_frame, game.frame(frame), total, 3 if column == FRAMES else 2, lit)
            else:
                _draw_underline(painter, area)
        if (row, column) in (self.focus, self.marks.chosen) or (is_next and is_up):
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))


def _draw_underline(painter: QPainter, area: QRectF) -> None:
    painter.setPen(QColor(colours().line))
    painter.drawLine(QLineF(area.left(), area.bottom() - 1, area.right(), area.bottom() - 1))


def _draw_name(painter: QPainter, area: QRectF, name: str, given: int | None, handicap: int, is_up: bool) -> None:
    _draw_underline(painter, area)
    size = min(area.height() * 0.4, area.width() / 12.5, zoomed(20))
    size = max(size, min(zoomed(12), area.height() * 0.45))
    painter.setFont(pixel_font(size, bold=is_up))
    area = area.adjusted(GAP, 0, -2, 0)
    name = f"▸ {name}" if is_up else name
    if painter.fontMetrics().horizontalAdvance(name) > area.width():
        painter.setFont(pixel_font(size))
    notes = [] if given is None else [f"{given} entered"]
    if handicap:
        notes.append(f"+{handicap} handicap")
    third = area.height() / 3 if notes else 0
    draw_text(painter, area.adjusted(0, 0, 0, -third), name, colours().text, LEFT)
    painter.setFont(pixel_font(max(size * 0.75, 10)))
    draw_text(painter, area.adjusted(0, 1.5 * third, 0, 0), ", ".join(notes), colours().muted, LEFT)


def _draw_total(painter: QPainter, area: QRectF, total: int, team: int) -> None:
    painter.fillRect(area, QColor(colours().window))
    _draw_underline(painter, area)
    painter.setFont(pixel_font(min(area.height() * 0.5, area.width() * 0.36), bold=True))
    draw_text(painter, area, str(total), colours().sides[team])


def _draw_frame(
    painter: QPainter, area: QRectF, balls: Frame, total: int | None, boxes: int, lit: tuple[ScoredBall, ...]
) -> None:
    _draw_underline(painter, area)
    theme, height = colours(), round(area.height() * 0.45)
    width = round(min(area.width() / (boxes + 0.5), height * 1.15))
    box = QRectF(area.right() - boxes * width, area.top(), width, height)
    edges = [QLineF(area.topLeft(), area.bottomLeft()), QLineF(box.left(), box.bottom(), area.right(), box.bottom())]
    edges += (QLineF(box.topLeft(), box.bottomLeft()).translated(at * width, 0) for at in range(boxes))
    painter.drawLines(edges)
    size = min(height, width) * 0.8
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, (ball, mark) in enumerate(zip(balls, marks_of(balls), strict=True)):
        ink = theme.danger if ball.split or ball.foul else theme.text
        if scored := next((each for each in lit if each.ball == number), None):
            ink = _highlight_ball(painter, box, is_bonus=scored.is_bonus)
        painter.setFont(pixel_font(size, bold=scored is not None))
        draw_text(painter, box, mark.replace("0", "–"), ink)
        if ball.split:
            painter.drawEllipse(box.center(), size * 0.58, size * 0.58)
        box.translate(width, 0)
    if total is not None:
        painter.setFont(pixel_font(min(area.height() * 0.42, width), bold=True))
        draw_text(painter, area.adjusted(0, height, 0, -1), str(total), theme.text)


def _highlight_ball(painter: QPainter, box: QRectF, *, is_bonus: bool) -> str:
    """Highlight a ball's box.

    A frame's own balls are square, and its bonus balls round. Returns the ink that shows on it.
    """
    theme, corner = colours(), box.height() / 2.4 if is_bonus else 0
    painter.setPen(QColor(INK if is_bonus else theme.accent))
    painter.setBrush(QColor(GOLD if is_bonus else theme.accent))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    return INK if is_bonus else theme.on_accent
