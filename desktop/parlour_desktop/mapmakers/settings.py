"""The race's settings, changed in place and remembered for the next start."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSizePolicy, QWidget

from parlour_core.errors import InputError
from parlour_core.generator import LARGEST_SEED, Library
from parlour_core.mapmakers.region import SIDE_LIMIT
from parlour_core.mapmakers.settings import ROUND_LIMIT, RaceRules, Settings
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, column, framed, label, name_box, row

_NAMES = {"first": "First mapmaker's name", "second": "Second mapmaker's name", "region_name": "Region's name"}
_NUMBERS = {
    "rows": ("Rows", 1, SIDE_LIMIT),
    "columns": ("Columns", 1, SIDE_LIMIT),
    "seed": ("Seed", 0, LARGEST_SEED),
    "max_rounds": ("Round limit", 1, ROUND_LIMIT),
}
_OF_THE_REGION = ("region_name", "rows", "columns")
_FROM_FILE = "The region file sets the size. File, New goes back to a drawn region."
_RULES = {
    RaceRules.REDRAW: "A mapmaker draws cells until one is new.",
    RaceRules.RACE: "A mapmaker draws one cell, new or not.",
}


def load_race_settings(preferences: Preferences) -> Settings:
    stored = {name: preferences.get(f"mapmakers/{name}", getattr(Settings, name)) for name in (*_NAMES, *_NUMBERS)}
    try:
        rules = RaceRules(preferences.get("mapmakers/rules", str(Settings.rules)))
        generator = Library(preferences.get("mapmakers/generator", str(Settings.generator)))
        return Settings(**stored, rules=rules, generator=generator)
    except (InputError, ValueError):
        return Settings()


def save_race_settings(preferences: Preferences, settings: Settings) -> None:
    """A region from a file is not a preference."""
    for name, value in asdict(settings).items():
        if name != "grid" and not (settings.grid and name in _OF_THE_REGION):
            preferences.set(f"mapmakers/{name}", value)


class SettingsPanel(QFrame):
    changed = Signal(Settings)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._settings = Settings()
        self.names = {name: name_box(title) for name, title in _NAMES.items()}
        self.numbers = {name: NumberBox(*details) for name, details in _NUMBERS.items()}
        self.rules = choice_box("Rules", (rules.title() for rules in RaceRules))
        self.generator = choice_box("Generator", (library.system for library in Library))
        self.generator.setToolTip("Each system's rand() gives other numbers. Choose the one that your program runs on.")
        self._meaning = label("", "muted", scale=0.9, wrap=True)
        for name, box in self.names.items():
            on_entry(box, partial(self._emit_changed_setting, name))
        for name, number in self.numbers.items():
            number.on_entry(partial(self._emit_changed_setting, name))
        self.rules.activated.connect(lambda at: self._emit_changed_setting("rules", list(RaceRules)[at]))
        self.generator.activated.connect(lambda at: self._emit_changed_setting("generator", list(Library)[at]))
        size = row(_with_label_above(self.numbers["rows"]), _with_label_above(self.numbers["columns"]))
        rest = map(_with_label_above, (self.numbers["seed"], self.generator, self.numbers["max_rounds"], self.rules))
        fields = column(
            *map(_with_label_above, self.names.values()), size, *rest, self._meaning, STRETCH, margin=GAP - 2, gap=6
        )
        self._fields = framed(fields, "")
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._fields)
        self._scroll.viewport().setAutoFillBackground(False)
        self._fields.setAutoFillBackground(False)
        self.setLayout(column(self._scroll, margin=4))

    def sizeHint(self) -> QSize:
        """As wide as its fields are in this system's font, with room for the scroll bar."""
        names = self.fontMetrics().horizontalAdvance(Settings.region_name) + 4 * GAP
        fields = max(self._fields.minimumSizeHint().width(), names)
        return QSize(
            fields + self._scroll.verticalScrollBar().sizeHint().width() + GAP + 2, super().sizeHint().height()
        )

    def show_settings(self, settings: Settings) -> None:
        self._settings = settings
        for name, box in self.names.items():
            box.setText(getattr(settings, name))
            box.setCursorPosition(0)
        for name, number in self.numbers.items():
            number.setValue(getattr(settings, name))
            from_file = bool(settings.grid) and name in _OF_THE_REGION
            number.setEnabled(not from_file)
            number.setToolTip(_FROM_FILE if from_file else "")
        self.rules.setCurrentIndex(list(RaceRules).index(settings.rules))
        self.generator.setCurrentIndex(list(Library).index(settings.generator))
        self._meaning.setText(_RULES[settings.rules])

    def _emit_changed_setting(self, name: str, value: Any) -> None:
        settings = replace(self._settings, **{name: value})
        if settings != self._settings:
            self.changed.emit(settings)


def _with_label_above(field: QWidget) -> QLayout:
    return column(label(field.accessibleName(), "muted"), field, gap=1)
