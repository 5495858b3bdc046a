"""The race's settings, changed in place and remembered for the next start."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from parlour_core.errors import InputError
from parlour_core.generator import LARGEST_SEED
from parlour_core.mapmakers.region import SIDE_LIMIT
from parlour_core.mapmakers.settings import ROUND_LIMIT, RaceRules, Settings
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, NumberBox, choice_box, column, label, name_box, row

_NAMES = {"first": "First mapmaker's name", "second": "Second mapmaker's name", "region_name": "Region's name"}
_NUMBERS = {
    "rows": ("Rows", 1, SIDE_LIMIT),
    "columns": ("Columns", 1, SIDE_LIMIT),
    "seed": ("Seed", 0, LARGEST_SEED),
    "max_rounds": ("Round limit", 1, ROUND_LIMIT),
}
_OF_THE_REGION = ("region_name", "rows", "columns")
_RULES = {
    RaceRules.REDRAW: "A mapmaker draws cells until one is new.",
    RaceRules.RACE: "A mapmaker draws one cell, new or not.",
}


def remembered(preferences: Preferences) -> Settings:
    stored = {name: preferences.get(f"mapmakers/{name}", getattr(Settings, name)) for name in (*_NAMES, *_NUMBERS)}
    try:
        return Settings(**stored, rules=RaceRules(preferences.get("mapmakers/rules", str(Settings.rules))))
    except (InputError, ValueError):
        return Settings()


def remember(preferences: Preferences, settings: Settings) -> None:
    """A region from a file is not a preference."""
    for name, value in asdict(settings).items():
        if name != "grid" and not (settings.grid and name in _OF_THE_REGION):
            preferences.set(f"mapmakers/{name}", value)


class SettingsPanel(QFrame):
    changed = Signal(Settings)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(13 * self.fontMetrics().height())
        self._settings = Settings()
        self.names = {name: name_box(title) for name, title in _NAMES.items()}
        self.numbers = {name: NumberBox(*details) for name, details in _NUMBERS.items()}
        self.rules = choice_box("Rules", (rules.title() for rules in RaceRules))
        self._meaning = label("", "muted", scale=0.9, wrap=True)
        for name, box in self.names.items():
            box.editingFinished.connect(partial(self._take, name))
        for name, number in self.numbers.items():
            number.valueChanged.connect(lambda _, name=name: self._take(name))
        self.rules.activated.connect(lambda: self._take("rules"))
        size = row(_titled(self.numbers["rows"]), _titled(self.numbers["columns"]))
        rest = map(_titled, (self.numbers["seed"], self.numbers["max_rounds"], self.rules))
        self.setLayout(column(*map(_titled, self.names.values()), size, *rest, self._meaning, STRETCH, margin=GAP + 2))

    def show_settings(self, settings: Settings) -> None:
        self._settings = settings
        for name, box in self.names.items():
            box.setText(getattr(settings, name))
            box.setCursorPosition(0)
        for name, number in self.numbers.items():
            number.blockSignals(True)
            number.setValue(getattr(settings, name))
            number.blockSignals(False)
            from_file = bool(settings.grid) and name in _OF_THE_REGION
            number.setEnabled(not from_file)
            number.setToolTip("The region file sets the size. File, New goes back to a drawn region." * from_file)
        self.rules.setCurrentIndex(list(RaceRules).index(settings.rules))
        self._meaning.setText(_RULES[settings.rules])

    def _take(self, name: str) -> None:
        values: dict[str, Any] = {
            **{each: box.text() for each, box in self.names.items()},
            **{each: round(number.value()) for each, number in self.numbers.items()},
            "rules": list(RaceRules)[self.rules.currentIndex()],
        }
        try:
            settings = replace(self._settings, **{name: values[name]})
        except InputError as error:
            self.show_settings(self._settings)
            self.refused.emit(error.cause)
        else:
            if settings != self._settings:
                # Playing a long race shows a dialog, which takes the focus and so finishes the typing again.
                self._settings = settings
                self.changed.emit(settings)


def _titled(field: QWidget) -> QLayout:
    return column(label(field.accessibleName(), "muted"), field, gap=1)
