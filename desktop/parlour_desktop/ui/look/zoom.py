"""How large everything is drawn. Text follows by itself; a length in pixels goes through `zoomed`."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QLayout, QWidget

STEPS = (80, 90, 100, 110, 125, 150, 175, 200, 250)
"""In percent."""
NORMAL = 100

_percent = NORMAL


class _Fit(QObject):
    def __init__(self, widget: QWidget, fit: Callable[[], object]) -> None:
        super().__init__(widget)
        self.fit = fit


def zoom() -> int:
    return _percent


def zoomed(pixels: float) -> int:
    return round(pixels * _percent / NORMAL)


def on_zoom(widget: QWidget, fit: Callable[[], object]) -> None:
    """Have `fit` set a widget's fixed sizes: now, and again after each change of zoom."""
    _Fit(widget, fit).fit()


def scale_fonts(percent: int, window: QWidget) -> None:
    global _percent
    ratio, _percent = percent / _percent, percent

    def scaled(font: QFont) -> QFont:
        if font.pointSizeF() > 0:
            font.setPointSizeF(font.pointSizeF() * ratio)
        return font

    if ratio != 1:
        # Each is told, since a widget under a style sheet does not reliably follow the application's font.
        fonts = [(each, scaled(each.font())) for each in (window, *window.findChildren(QWidget))]
        QApplication.setFont(scaled(QApplication.font()))
        for widget, font in fonts:
            widget.setFont(font)


def refit(window: QWidget) -> None:
    for each in window.findChildren(_Fit):
        each.fit()
    # Qt puts off telling a hidden page's inner layouts, and then forgets to.
    for layout in window.findChildren(QLayout):
        layout.invalidate()
