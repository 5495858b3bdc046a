"""Charts. pyqtgraph is slow to import, so it is loaded when the first one is shown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QWidget

from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.widgets import column


class Series(NamedTuple):
    points: dict[int, float]
    side: int | None = None
    """Whose colour it takes, if anybody's."""


class Chart(QWidget):
    """A chart of series. Its axes' titles are Parlour's own words, since pyqtgraph would read markup in a user's."""

    def __init__(self, name: str, across: str, up: str, *, bars: bool = False, signed: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(120, 110)
        self._titles = {"bottom": across, "left": up}
        self._bars, self._signed = bars, signed
        self._series = Series({})
        self._span: Sequence[int] = ()
        self.plot: Any = None

    def show_series(self, series: Series, span: Sequence[int] = ()) -> None:
        """Draw the series. `span` fixes the first and last values along the bottom."""
        self._series, self._span = series, span
        spoken = (f"{at}: {value:.0f}" for at, value in list(series.points.items())[:40])
        self.setAccessibleDescription(", ".join(spoken))
        if self.isVisible():
            self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._draw()

    def _draw(self) -> None:
        import pyqtgraph

        if self.plot is None:
            self.plot = pyqtgraph.PlotWidget(enableMenu=False)
            self.plot.setMouseEnabled(False, False)
            self.plot.hideButtons()
            self.plot.setAntialiasing(True)
            self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setLayout(column(self.plot))
        theme, (points, side) = colours(), self._series
        colour = QColor(theme.accent if side is None else theme.sides[side])
        self.plot.clear()
        self.plot.setBackground(theme.panel)
        for edge, title in self._titles.items():
            axis = self.plot.getAxis(edge)
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.line)
            axis.setTextPen(theme.muted)
            axis.setLabel(title, color=theme.muted)
            axis.setStyle(maxTickLevel=0, maxTextLevel=0)
        across, up = list(points), list(points.values())
        if points and self._bars:
            self.plot.addItem(pyqtgraph.BarGraphItem(x=across, height=up, width=1, brush=colour, pen=colour))
        elif points:
            if self._signed:
                self.plot.addLine(y=0, pen=pyqtgraph.mkPen(theme.muted, style=Qt.PenStyle.DashLine))
            pen = pyqtgraph.mkPen(colour, width=2)
            self.plot.plot(
                across, up, pen=pen, symbol="o", symbolSize=6, symbolBrush=colour, symbolPen=None, antialias=True
            )
        first, last = self._span or (min(across, default=0) - 1, max(across, default=0) + 1)
        self.plot.setXRange(first, last, padding=0.06)
        step = next(
            step for scale in range(9) for step in (10**scale, 2 * 10**scale, 5 * 10**scale) if 6 * step > last - first
        )
        self.plot.getAxis("bottom").setTickSpacing(levels=[(step, 0)])
        shown = [*up, 0] if self._signed or not up else up
        low, high = min(shown), max(shown)
        self.plot.setYRange(*((0, max(high, 5)) if self._bars else (low - 3, high + 3)))
