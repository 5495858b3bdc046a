"""The colours and spacing that every tab shares."""

import re
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from parlour_desktop.ui.look.zoom import zoomed

CHOICES = ("system", "light", "dark")
GAP = 8
QT_ARGUMENTS = ["parlour", "-style", "Fusion"]
"""Fusion is the one style that follows a palette on every platform."""


class Colours(NamedTuple):
    window: str
    panel: str
    text: str
    muted: str
    line: str
    accent: str
    on_accent: str
    tint: str
    highlight: str
    danger: str
    felt: str
    sides: tuple[str, str]
    """The first and the second team, or mapmaker."""


LIGHT = Colours(
    window="#f3f1ea", panel="#ffffff", text="#1f2723", muted="#5b6761", line="#d5d2c6",
    accent="#1e6b52", on_accent="#ffffff", tint="#dfeee7", highlight="#ffe9a8", danger="#b3261e",
    felt="#1f5c47", sides=("#1f5fa8", "#ad451c"),
)  # fmt: skip
DARK = Colours(
    window="#161a18", panel="#222826", text="#e9ede9", muted="#a3aea8", line="#414b46",
    accent="#5cc39d", on_accent="#0e1f18", tint="#28433a", highlight="#5a4a18", danger="#ff9a90",
    felt="#143d30", sides=("#86b9f3", "#f2a582"),
)  # fmt: skip

# What lies on the felt is the same in both themes, as real cards are.
CHALK = "#f4f7f4"
GOLD = "#ffd24d"
INK = "#1b1f1d"

_STYLE = """
QToolTip {{ color: {text}; background: {panel}; border: 1px solid {line}; padding: 4px; }}
QMenuBar, #header {{ background: {panel}; }}
#header {{ border: 0; border-bottom: 1px solid {line}; }}
QMenuBar::item:selected {{ background: {tint}; }}
QTabWidget::pane {{ border: 0; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ padding: 6px 10px; color: {muted}; border: 0; border-bottom: 2px solid transparent; }}
#header QTabBar::tab {{ padding: 9px 0 8px 8px; font-weight: bold; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar::tab:selected, #header QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:selected:focus {{ background: {tint}; }}
#panel {{ background: {panel}; border: 1px solid {line}; border-radius: 8px; }}
#felt {{ background: {felt}; border-radius: 10px; }}
#felt QLabel {{ color: {chalk}; }}
#felt QListView {{ background: transparent; border: 0; }}
#muted {{ color: {muted}; }}
#danger {{ color: {danger}; font-weight: bold; }}
#refusal {{ color: {text}; background: {panel}; border: 2px solid {danger}; border-radius: 6px; padding: 6px; }}
#offers {{ background: {tint}; border: 1px solid {muted}; }}
#offers::item {{ padding: 3px; }}
#offers::item:selected {{ color: {on_accent}; background: {accent}; }}
#waiting {{ background: {panel}; border: 1px solid {muted}; border-radius: 8px; }}
QPushButton, QToolButton {{ color: {text}; background: {panel}; border: 1px solid {line}; border-radius: 6px; }}
QPushButton {{ padding: 5px 12px; icon-size: 16px; }}
QToolButton {{ padding: 4px; }}
QTabBar QToolButton {{ padding: 0; border-radius: 0; }}
#header QToolButton {{ border-color: transparent; }}
QPushButton:hover, QToolButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton:pressed, QToolButton:pressed {{ background: {line}; }}
QPushButton:focus, QToolButton:focus, #header QToolButton:focus {{ border-color: {accent}; background: {tint}; }}
QPushButton[primary="true"] {{ color: {on_accent}; background: {accent}; border-color: {accent}; }}
QPushButton[primary="true"]:focus, QPushButton[primary="true"]:hover {{ border-color: {text}; }}
#felt QPushButton[primary="true"]:enabled {{ color: {ink}; background: {gold}; border-color: {gold}; }}
QPushButton:disabled, QToolButton:disabled {{ color: {faint}; background: transparent; border-color: {line}; }}
QFileDialog QToolButton {{ background: {faint}; }}
QPushButton#link {{ color: {accent}; background: transparent; border-color: transparent; padding: 1px 4px; }}
QPushButton#link:hover, QPushButton#link:focus {{ background: {tint}; border-color: {accent}; }}
#notice {{ background: {tint}; border-radius: 8px; }}
#changed {{ background: {highlight}; border-radius: 3px; }}
QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 7px; background: {panel};
}}
QPushButton#key {{ padding: 5px 0; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 4px; }}
QCheckBox::indicator:unchecked, QTreeView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; background: {panel};
}}
QTreeView::item {{ padding: 3px; }}
QLineEdit, QComboBox, QAbstractSpinBox {{ min-height: 24px; }}
QTableView QLineEdit, QAbstractSpinBox QLineEdit {{ min-height: 0; }}
QTableView, QTreeView, QListWidget, QPlainTextEdit, QTextBrowser {{ border: 1px solid {line}; border-radius: 4px; }}
#panel QTableView, QScrollArea {{ border: 0; }}
QHeaderView {{ background: {panel}; }}
QHeaderView::section {{
    color: {muted}; background: {panel}; border: 0; border-bottom: 1px solid {line}; padding: 4px;
}}
QListWidget::item {{ padding: 6px; }}
QSlider {{ min-height: 20px; }}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {line}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {accent}; }}
QSlider::handle:horizontal {{ width: 16px; margin: -6px 0; border-radius: 8px; background: {accent}; }}
QSlider::handle:horizontal:focus {{ background: {text}; }}
QProgressBar {{ border: 0; border-radius: 4px; background: {line}; max-height: 8px; }}
QProgressBar::chunk {{ border-radius: 4px; background: {accent}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {faint}; border-radius: 3px; margin: 3px; min-height: 24px; min-width: 6px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QStatusBar::item {{ border: 0; }}
"""
_LENGTH = re.compile(r"(?<= )(?!1px)\d+(?=px)|(?<=-)\d+(?=px)")
"""In pixels, but for a hairline."""
_FAINT = "#8c948f"

_current = LIGHT


def colours() -> Colours:
    return _current


def apply_theme(choice: str, window: QWidget | None = None) -> None:
    """Colour the application. Without a window only the palette is set, since a style sheet slows building."""
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    app.setPalette(_palette(_current))
    if window:
        style = _STYLE.format(**_current._asdict(), chalk=CHALK, gold=GOLD, ink=INK, faint=_FAINT)
        window.setStyleSheet(_LENGTH.sub(lambda length: str(zoomed(int(length[0]))), style))


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.panel), QColor(c.window))
    inks = (role.WindowText, role.Text, role.ButtonText)
    for colour, roles in (
        (c.text, inks),
        (c.panel, (role.Base,)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Link, role.Accent)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(_FAINT))
    return palette
