"""The settings of a check. Those of the exercise are made from its own list of options."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QFileDialog, QListWidget, QSizePolicy, QWidget

from parlour_core.checking.exercise import AnyExercise, Option
from parlour_core.checking.faults import Group
from parlour_core.checking.plan import (
    DEFAULT_CASES,
    DEFAULT_TIMEOUT,
    HEAVIEST,
    LONGEST_TIMEOUT,
    MOST_CASES,
    WEIGHTS,
    Plan,
)
from parlour_core.errors import Cancelled
from parlour_desktop.checking.link import GameLink
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.widgets import STRETCH, NumberBox, ShortLabel, button, choice_box, column, label, row


def choose_folder(parent: QWidget, preferences: Preferences, title: str) -> Path:
    name = QFileDialog.getExistingDirectory(parent, title, preferences.get("folder", str(Path.home())))
    if not name:
        raise Cancelled
    preferences.set("folder", str(Path(name).parent))
    return Path(name)


class PlanForm(QWidget):
    changed = Signal()
    reweighted = Signal()

    def __init__(self, link: GameLink[Any]) -> None:
        super().__init__()
        self._link, self._preferences = link, link.tab.host.preferences
        self._options = {option.name: self._field(option) for option in link.exercise.options}
        self._cases = NumberBox(
            link.exercise.case_nouns[1].capitalize(), 1, MOST_CASES, self._stored("cases", DEFAULT_CASES)
        )
        self._timeout = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=LONGEST_TIMEOUT)
        self._timeout.setValue(self._stored("timeout", DEFAULT_TIMEOUT))
        self._timeout.setAccessibleName("Seconds a run")
        self._extras = ShortLabel("muted")
        more = button(action(self, "More…", self._ask_for_more))
        fields = (
            column(label(each.accessibleName(), "muted"), each, gap=1)
            for each in (*self._options.values(), self._cases, self._timeout)
        )
        self.setLayout(row(*fields, (column(STRETCH, row(more, (self._extras, 1))), 1)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._show_extras()

    def exercise(self) -> AnyExercise:
        return self._link.exercise(**self._values())

    def plan(self) -> Plan[Any]:
        """Also remembers the settings for next time."""
        exercise = self.exercise()
        self._timeout.interpretText()
        for name, value in {**self._values(), "cases": self._cases.number, "timeout": self._timeout.value()}.items():
            self._preferences.set(self._key(name), value)
        own = [case for path in self._link.own_cases for case in exercise.read_cases(path)]
        return Plan(exercise, self._cases.number, self._timeout.value(), (*self._link.course_files,), own, self.weights)

    def gives(self, plan: Plan[Any]) -> bool:
        """Whether the rules and the course's files are still those of a plan."""
        return (plan.exercise.standard, [*plan.course_files]) == (self.exercise().standard, self._link.course_files)

    def _key(self, name: str) -> str:
        return f"checking/{self._link.exercise.name}/{name}"

    def _stored(self, name: str, default: Any) -> Any:
        return self._preferences.get(self._key(name), default)

    @property
    def weights(self) -> dict[Group, int]:
        return {group: min(max(0, self._stored(group, weight)), HEAVIEST) for group, weight in WEIGHTS.items()}

    def _field(self, option: Option) -> QComboBox | NumberBox:
        default = str(option.default) if option.choices else option.default
        value: Any = self._link.options().get(option.name, self._stored(option.name, default))
        if not option.choices:
            number = NumberBox(option.label, option.lowest, option.highest, value)
            number.valueChanged.connect(self.changed)
            return number
        current = option.choices.index(value if value in option.choices else default)
        box = choice_box(option.label, (choice.title() for choice in option.choices), current)
        box.currentIndexChanged.connect(self.changed)
        return box

    def _values(self) -> dict[str, str | int]:
        values: dict[str, str | int] = {}
        for option in self._link.exercise.options:
            field = self._options[option.name]
            values[option.name] = (
                field.number if isinstance(field, NumberBox) else str(option.choices[field.currentIndex()])
            )
        return values

    def _show_extras(self) -> None:
        link, weights = self._link, self.weights
        extras = [f"with {', '.join(path.name for path in link.course_files)}"] if link.course_files else []
        if link.own_cases:
            extras.append(f"your own {link.exercise.case_nouns[1]}")
        if weights != WEIGHTS:
            extras.append(f"weights {', '.join(map(str, weights.values()))}")
        self._extras.setText("; ".join(extras))

    def _ask_for_more(self) -> None:
        link = self._link
        course, own = (
            _PathList("The course's files", link.course_files, link),
            _PathList(f"Your own {link.exercise.case_nouns[1]}", link.own_cases, link, folders=True),
        )
        weights = {group: NumberBox(group.title(), 0, HEAVIEST, weight) for group, weight in self.weights.items()}

        def take() -> None:
            exercise, chosen = self.exercise(), {group: box.number for group, box in weights.items()}
            cases = [case for path in own.paths for case in exercise.read_cases(path)]
            Plan(exercise, course_files=course.paths, own_cases=cases, weights=chosen)  # refuses what is wrong
            link.course_files, link.own_cases = course.paths, own.paths
            for group, weight in chosen.items():
                self._preferences.set(self._key(group), weight)

        fields = column(
            label(
                "The course's files, such as a header or a test driver, replace the student's of the same name.",
                wrap=True,
            ),
            course,
            label(
                f"Your own {link.exercise.case_nouns[1]} are tried after Parlour's: {link.exercise.own_cases_help}.",
                wrap=True,
            ),
            own,
            label("The weights of the score"),
            row(*(part for box in weights.values() for part in (label(box.accessibleName(), "muted"), box)), STRETCH),
        )
        ask_for(self, "More settings", fields, "OK", take, 640)
        self._show_extras()
        self.reweighted.emit()


class _PathList(QWidget):
    def __init__(self, name: str, paths: list[Path], link: GameLink[Any], *, folders: bool = False) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self._list = QListWidget()
        self._list.setAccessibleName(name)
        self._list.setFixedHeight(6 * self.fontMetrics().height())
        host = link.tab.host
        commands = {"Add files…": lambda: self._add(host.filing.choose(name, several=True))}
        if folders:
            commands["Add a folder…"] = lambda: self._add([choose_folder(self, host.preferences, name)])
        commands["Clear"] = self._clear
        buttons = [button(action(self, text, run)) for text, run in commands.items()]
        for each in buttons:
            each.setAccessibleName(f"{name}: {each.text()}")
        self.setLayout(row((self._list, 1), column(*buttons, STRETCH, gap=4)))
        self._add(paths)

    def _add(self, paths: list[Path]) -> None:
        new = [path for path in paths if path not in self.paths]
        self.paths += new
        self._list.addItems(list(map(str, new)))

    def _clear(self) -> None:
        self.paths = []
        self._list.clear()
