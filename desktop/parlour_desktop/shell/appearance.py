"""The theme and the zoom, which come back on the next start."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QPixmapCache
from PySide6.QtWidgets import QWidget

from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.ui.look import theme, zoom
from parlour_desktop.ui.look.icons import recolour_icons


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        """Sets the palette and the zoom. Call `apply_theme` once the window is built."""
        super().__init__(window)
        self._window, self._preferences = window, preferences
        zoom.scale_fonts(self.zoom, window)
        theme.apply_theme(self.theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle_window)

    @property
    def theme(self) -> str:
        choice = self._preferences.get("theme", theme.CHOICES[0])
        return choice if choice in theme.CHOICES else theme.CHOICES[0]

    @property
    def zoom(self) -> int:
        percent = self._preferences.get("zoom", zoom.NORMAL)
        return percent if percent in zoom.STEPS else zoom.NORMAL

    def apply_theme(self) -> None:
        theme.apply_theme(self.theme, self._window)

    def set_theme(self, choice: str) -> None:
        self._preferences.set("theme", choice)
        self._restyle_window()

    def set_zoom(self, percent: int) -> None:
        self._preferences.set("zoom", percent)
        zoom.scale_fonts(percent, self._window)
        QPixmapCache.clear()
        self._restyle_window()
        zoom.refit(self._window)

    def _restyle_window(self) -> None:
        self.apply_theme()
        recolour_icons(self._window)
        self.changed.emit()
