"""The settings of a check: which exercise, with the options that it declares, and the rest under More."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from parlour_core.checking.exercise import Option
from parlour_core.checking.teachers.folder.reading import exercise_folder_or_zip, read_exercise
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.exercises import EXERCISES
from parlour_desktop.programs.more import ask_for_more_settings, describe_unusual_settings
from parlour_desktop.programs.remembering import SAMPLE, recent_exercises, remembered_settings
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import STRETCH, NumberBox, ShortLabel, button, choice_box, column, label, row, tooltip

ANOTHER = "A teacher's exercise…"


def title_of(exercise: str | Path) -> str:
    if isinstance(exercise, str):
        return exercise.title()
    return "Sample: a stack of plates" if exercise == SAMPLE else exercise.name


def choose_exercise(parent: QWidget, host: Host) -> Path:
    """Ask for a teacher's exercise. A file dialog takes no folder, so its exercise.toml stands for one."""
    (path,) = host.filing.choose("Choose the exercise's zip, or the exercise.toml in its folder", (".zip", ".toml"))
    wait_for(parent, f"Opening {path.name}", partial(read_exercise, path))
    return exercise_folder_or_zip(path)


class SettingsForm(QWidget):
    chosen = Signal()
    """The user chose another exercise."""

    def __init__(self, host: Host, settings: CheckSettings) -> None:
        super().__init__()
        self._host, self._settings = host, settings
        self._exercises: list[str | Path] = []
        self._box = choice_box("Exercise")
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._box.setMinimumContentsLength(18)
        self._box.activated.connect(self._choose_exercise_at)
        self._fields: dict[str, QComboBox | NumberBox] = {}
        self._options = row()
        self._more, self._extras = button(action(self, "More…", self._edit_more_settings)), ShortLabel("muted")
        more = column(STRETCH, row(self._more, (self._extras, 1)))
        self.setLayout(row(_with_label_above(self._box), self._options, (more, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.show_settings(settings)

    @property
    def exercise(self) -> str | Path:
        return self._settings.exercise

    def settings(self) -> CheckSettings:
        """What the form shows. Raises InputError if a number is out of its range."""
        options = {
            name: field.number if isinstance(field, NumberBox) else field.currentData()
            for name, field in self._fields.items()
        }
        return replace(self._settings, options=options)

    def show_settings(self, settings: CheckSettings) -> None:
        self._settings = settings
        teachers = [*recent_exercises(self._host.preferences), SAMPLE]
        self._exercises = list(dict.fromkeys([*EXERCISES, settings.exercise, *teachers]))
        self._box.clear()
        self._box.addItems([*map(title_of, self._exercises), ANOTHER])
        self._box.setCurrentIndex(self._exercises.index(settings.exercise))
        self._box.setToolTip(tooltip(str(settings.exercise)) if isinstance(settings.exercise, Path) else "")
        self._rebuild_option_fields(settings)
        self._extras.setText(describe_unusual_settings(settings))
        self._extras.setToolTip(tooltip(describe_unusual_settings(settings)))

    def _rebuild_option_fields(self, settings: CheckSettings) -> None:
        while (item := self._options.takeAt(0)) and (earlier := item.widget()):
            earlier.hide()
            earlier.deleteLater()
        options = EXERCISES[settings.exercise].options if isinstance(settings.exercise, str) else ()
        self._fields = {
            each.name: _field_for_option(each, settings.options.get(each.name, each.default)) for each in options
        }
        before: QWidget = self._box
        for field in self._fields.values():
            self._options.addWidget(_with_label_above(field))
            self.setTabOrder(before, field)
            before = field

    def _choose_exercise_at(self, index: int) -> None:
        self._box.setCurrentIndex(self._exercises.index(self.exercise))
        with explaining_errors(self):
            exercise = self._exercises[index] if index < len(self._exercises) else choose_exercise(self, self._host)
            if exercise != self.exercise:
                self.show_settings(remembered_settings(self._host.preferences, exercise))
            self.chosen.emit()

    def _edit_more_settings(self) -> None:
        self.show_settings(ask_for_more_settings(self, self._host, self.settings()))


def _field_for_option(option: Option, value: int | str) -> QComboBox | NumberBox:
    if not option.choices:
        return NumberBox(option.label, option.lowest, option.highest, int(value))
    box = choice_box(option.label)
    for choice in option.choices:
        box.addItem(choice.title(), str(choice))
    box.setCurrentIndex(box.findData(str(value)))
    return box


def _with_label_above(field: QWidget) -> QWidget:
    holder = QWidget()
    holder.setLayout(column(label(field.accessibleName(), "muted"), field, gap=1))
    return holder
