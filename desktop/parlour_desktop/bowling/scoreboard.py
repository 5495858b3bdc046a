"""The teams' totals and the leader, large enough to read from across a room."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from parlour_core.bowling.match import Bowler, Team
from parlour_core.bowling.report import verdict
from parlour_core.bowling.stats import describe_last_bowlers_target
from parlour_core.bowling.turns import Turns
from parlour_desktop.ui.look.painting import LEFT, RIGHT, draw_text, pixel_font
from parlour_desktop.ui.look.theme import GAP, colours
from parlour_desktop.ui.look.zoom import on_zoom, zoomed

_LOWEST, _HIGHEST = 70, 150


class Scoreboard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Scoreboard")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        on_zoom(self, self._set_height_limits)
        self.names: tuple[str, ...] = ("", "")
        self.notes: tuple[str, ...] = ("", "")
        self.totals: tuple[int, ...] = (0, 0)
        self.news = ""
        self.explanation = ""
        """Takes the place of the news."""

    def sizeHint(self) -> QSize:
        return QSize(400, zoomed(_LOWEST))

    def show_explanation(self, words: str) -> None:
        if words != self.explanation:
            self.explanation = words
            self._describe_and_repaint()

    def show_turn(self, turns: Turns, turn: int) -> None:
        """Show the two teams or, where the bowlers play against each other, the best two of those."""
        match, at_end = turns.match, turn == len(turns)
        shown: Sequence[Team | Bowler] = match.teams if match.is_between_teams else turns.bowlers_by_total(turn)[:2]
        self.names = tuple(each.name for each in shown)
        self.totals = turns.totals(turn) if match.is_between_teams else tuple(each.total for each in shown)
        lead = self.totals[0] - self.totals[-1]
        self.news = (
            f"{self.names[0 if lead > 0 else 1]} ahead by {abs(lead):,}" if lead else match.title or "All square"
        )
        if match.size > len(shown) and not match.is_between_teams:
            self.news = f"The best two of {match.size}: {self.news}"
        self.notes = ("",) * len(shown)
        if at_end and match.finished:
            self.news = verdict(match)
        elif at_end:
            if match.is_between_teams:
                self.news = describe_last_bowlers_target(match) or self.news
            self.notes = tuple(f"Highest possible {each.highest_possible:,}" for each in shown)
        self._describe_and_repaint()

    def _set_height_limits(self) -> None:
        self.setMinimumHeight(zoomed(_LOWEST))
        self.setMaximumHeight(zoomed(_HIGHEST))

    def _describe_and_repaint(self) -> None:
        teams = (
            f"{name} {total}. {note}" for name, total, note in zip(self.names, self.totals, self.notes, strict=True)
        )
        self.setAccessibleDescription(" ".join([*teams, self.explanation or self.news]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole = colours(), QRectF(self.rect())
        top = whole.height() * 0.66
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.line))
            painter.setBrush(QColor(theme.panel))
            painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), GAP, GAP)
            painter.setFont(pixel_font(top * 0.78, bold=True))
            wide = painter.fontMetrics().horizontalAdvance("0" * max(3, len(str(max(self.totals))))) + 3 * GAP
            for team in range(len(self.totals)):
                total = QRectF(whole.center().x() + (GAP / 2 if team else -wide - GAP / 2), 4, wide, top - 2)
                name = QRectF(total.right() + GAP if team else GAP, 4, whole.width() / 2 - wide - 2.5 * GAP, top - 2)
                self._draw_team(painter, team, total, name)
            line = whole.adjusted(GAP, top, -GAP, 0)
            if self.explanation:
                size = min(line.height() * 0.72, 1.7 * line.width() / len(self.explanation))
                painter.setFont(pixel_font(size, bold=True))
                draw_text(painter, line, self.explanation, theme.accent)
            else:
                painter.setFont(pixel_font(max(zoomed(13), whole.height() * 0.17), bold=True))
                draw_text(painter, line, self.news, theme.text)

    def _draw_team(self, painter: QPainter, team: int, total: QRectF, name: QRectF) -> None:
        theme, height = colours(), total.height()
        leads, side = self.totals[team] > min(self.totals), LEFT if team else RIGHT
        # The leader's total is a filled plate, so that it shows without telling colours apart.
        if leads:
            painter.setPen(QColor(theme.sides[team]))
            painter.setBrush(QColor(theme.sides[team]))
            painter.drawRoundedRect(total, 6, 6)
        painter.setFont(pixel_font(height * 0.8, bold=True))
        draw_text(painter, total, str(self.totals[team]), theme.panel if leads else theme.sides[team])
        note = height * 0.38 if self.notes[team] else 0
        longest = max(1, *map(len, self.names))
        painter.setFont(pixel_font(max(13, min(height * 0.45, 1.35 * name.width() / longest)), bold=True))
        draw_text(painter, name.adjusted(0, 0, 0, -note), self.names[team], theme.sides[team], side)
        painter.setFont(pixel_font(max(zoomed(11), height * 0.22)))
        draw_text(painter, name.adjusted(0, height - note, 0, 0), self.notes[team], theme.muted, side)
