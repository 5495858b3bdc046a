"""The race on screen: the two maps, the true region, and the hands thrown."""

from PySide6.QtCore import QRectF, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QWidget

from parlour_core.mapmakers.mapmaker import Throw
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.report import result, throw_text
from parlour_core.text import counted
from parlour_desktop.mapmakers.grid import Legend, MapView
from parlour_desktop.ui.look.icons import drawing
from parlour_desktop.ui.look.painting import CENTRE, draw_text, pixel_font
from parlour_desktop.ui.look.theme import GAP, colours
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.widgets import ShortLabel, column, row


class Throws(QWidget):
    """Each hand under its mapmaker's map, and the outcome between them."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Rock Paper Scissors")
        on_zoom(self, lambda: self.setFixedHeight(32 + zoomed(32)))
        self._throw: Throw | None = None
        self.heading = self.outcome = ""

    def show_turn(self, race: Race, turn: int) -> None:
        latest = race.turns[turn - 1] if turn else None
        self._throw = latest and latest.throw
        self.heading, self.outcome = f"{race.settings.first} goes first", ""
        if latest:
            self.heading = f"Result: {result(race)}" if turn == len(race.turns) else f"Round {latest.round}"
            self.outcome = throw_text(latest.throw, race.settings.names) if latest.throw else ""
        self.setAccessibleDescription(f"{self.heading}. {self.outcome}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, side = colours(), self.height() - 2 * GAP
        words = (
            QRectF(side + 2 * GAP, GAP, self.width() - 2 * side - 4 * GAP, side / 2)
            if self._throw
            else QRectF(0, GAP, self.width(), side)
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(pixel_font(zoomed(14), bold=True))
            draw_text(painter, words, self.heading, theme.text)
            painter.setFont(pixel_font(zoomed(13)))
            draw_text(painter, words.translated(0, side / 2), self.outcome, theme.text)
            for who, hand in enumerate(self._throw or ()):
                won = self._throw is not None and self._throw.winner == who
                disc = QRectF(self.width() - side - GAP if who else GAP, GAP, side, side)
                painter.setPen(QPen(QColor(theme.sides[who]), 1.5))
                painter.setBrush(QColor(theme.sides[who] if won else theme.panel))
                painter.drawEllipse(disc)
                inset, ink = side / 5, theme.panel if won else theme.sides[who]
                drawing(hand.word, ink).render(painter, disc.adjusted(inset, inset, -inset, -inset))


class Board(QFrame):
    def __init__(self, glow: QVariantAnimation) -> None:
        super().__init__()
        self.setObjectName("panel")
        names = ("The first mapmaker's map", "The true region", "The second mapmaker's map")
        self.maps = [MapView(name, who, glow) for name, who in zip(names, (0, None, 1), strict=True)]
        self.titles = [ShortLabel(bold=True) for _ in self.maps]
        self.counts = [ShortLabel("muted") for _ in range(2)]
        self.show_region = QCheckBox("Show the region")
        self.show_region.setChecked(True)
        self.show_region.toggled.connect(self.maps[1].setVisible)
        self.throws = Throws()
        self._grid = grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(2 * GAP)
        grid.setRowStretch(2, 1)
        for at, caption in enumerate((self.counts[0], self.show_region, self.counts[1])):
            grid.addWidget(self.titles[at], 0, at)
            grid.addLayout(row(None, caption, None) if at == 1 else row(caption), 1, at)
            grid.addWidget(self.maps[at], 2, at)
            grid.setColumnStretch(at, 1)
        for each in (*self.titles, *self.counts):
            each.setAlignment(CENTRE)
        self.setLayout(column((grid, 1), Legend(), self.throws, margin=GAP, gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A column one pixel wider than the others could give its map larger cells, so the odd pixels go unused."""
        shared = self.contentsRect().width() - 2 * GAP - 2 * self._grid.horizontalSpacing()
        self._grid.setContentsMargins(0, 0, shared % len(self.maps), 0)

    def show_turn(self, race: Race, turn: int) -> None:
        latest = race.turns[turn - 1] if turn else None
        for title, text in zip(self.titles, (race.settings.first, race.region.name, race.settings.second), strict=True):
            title.setText(text)
        for who, count in enumerate(self.counts):
            cells, wins = (latest.explored[who], latest.wins[who]) if latest else (0, 0)
            count.setText(f"{counted(cells, 'cell')}, {counted(wins, 'win')}")
        for view in self.maps:
            view.map.show(race, turn)
        self.throws.show_turn(race, turn)
