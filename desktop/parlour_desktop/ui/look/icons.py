"""Line icons, drawn in the theme's colours."""

from functools import cache
from math import ceil

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

import parlour_resources
from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.look.zoom import zoomed

_LARGEST = 20


@cache
def drawing(name: str, colour: str = "") -> QSvgRenderer:
    return QSvgRenderer(parlour_resources.icon(name).replace("currentColor", colour).encode())


def pixmap(name: str, size: int, colour: str = "", opacity: float = 1) -> QPixmap:
    image = QPixmap(size, size)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setOpacity(opacity)
        drawing(name, colour).render(painter)
    return image


def app_icon() -> QIcon:
    return QIcon(pixmap("parlour", 128))


def icon(name: str, colour: str = "") -> QIcon:
    size = ceil(zoomed(_LARGEST) * max(2, *(screen.devicePixelRatio() for screen in QGuiApplication.screens())))
    return _cached_icon(name, size, colour or colours().text, colours().text)


@cache
def _cached_icon(name: str, size: int, colour: str, disabled_colour: str) -> QIcon:
    made = QIcon(pixmap(name, size, colour))
    made.addPixmap(pixmap(name, size, disabled_colour, 0.3), QIcon.Mode.Disabled)
    return made


def cell_icon(name: str) -> QIcon:
    """An icon that can still be seen once its cell is selected."""
    made = QIcon(icon(name))
    light = icon(name, colours().on_accent)
    made.addPixmap(light.pixmap(light.availableSizes()[0]), QIcon.Mode.Selected)
    return made


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    target.setProperty("icon_name", name)
    target.setIcon(icon(name, colours().on_accent if target.property("primary") else ""))


def recolour_icons(root: QObject) -> None:
    for target in root.findChildren(QObject):
        if isinstance(target, QAction | QAbstractButton) and (name := target.property("icon_name")):
            set_icon(target, name)
