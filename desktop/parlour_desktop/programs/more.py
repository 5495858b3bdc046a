"""The settings of a check that few people need."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from parlour_core.checking.faults import Group
from parlour_core.checking.plan import DEFAULT_CASES, DEFAULT_TIMEOUT, HEAVIEST, LONGEST_TIMEOUT, MOST_CASES, WEIGHTS
from parlour_core.checking.teachers.exercise import TeachersExercise
from parlour_core.checking.teachers.folder.reading import read_exercise
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import InputError
from parlour_core.exercises import EXERCISES
from parlour_core.text import counted
from parlour_desktop.programs.paths import choose_folder
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import STRETCH, NumberBox, ShortLabel, button, column, label, row, tooltip


class WeightsRow(QWidget):
    def __init__(self, usual: Mapping[Group, int], changed: Mapping[Group, int]) -> None:
        super().__init__()
        self._usual = usual
        self._boxes = {group: NumberBox(group.title(), 0, HEAVIEST, n) for group, n in {**usual, **changed}.items()}
        fields = (column(label(box.accessibleName(), "muted"), box, gap=1) for box in self._boxes.values())
        self.setLayout(column(label("The weights of the score", bold=True), row(*fields, STRETCH), gap=2))

    def changed_weights(self) -> dict[Group, int]:
        """The weights that differ from the usual ones."""
        if not any(box.number for box in self._boxes.values()):
            raise InputError("At least one weight must be above 0")
        return {group: box.number for group, box in self._boxes.items() if box.number != self._usual[group]}


def describe_unusual_settings(settings: CheckSettings) -> str:
    """Describe the settings that are not as usual, so that none applies unseen."""
    words = [f"model {settings.solution.name}"] if settings.solution else []
    if settings.course_files:
        words.append(f"with {', '.join(path.name for path in settings.course_files)}")
    if settings.count != DEFAULT_CASES and isinstance(settings.exercise, str):
        words.append(counted(settings.count, *EXERCISES[settings.exercise].case_nouns))
    if settings.own_cases:
        words.append(f"your own cases in {', '.join(path.name for path in settings.own_cases)}")
    if settings.timeout != DEFAULT_TIMEOUT:
        words.append(f"{settings.timeout:g} s a run")
    # A class sets every weight, and most of those are the usual ones.
    usual = WEIGHTS if settings.weights.keys() == WEIGHTS.keys() else {}
    words += (f"{group} weighs {weight}" for group, weight in settings.weights.items() if weight != usual.get(group))
    return "; ".join(words)


def ask_for_more_settings(parent: QWidget, host: Host, settings: CheckSettings) -> CheckSettings:
    """Ask for the less usual settings. Raises Cancelled."""
    place, usual = settings.exercise, dict(WEIGHTS)
    kind = EXERCISES[place] if isinstance(place, str) else TeachersExercise
    if isinstance(place, Path):
        usual |= wait_for(parent, f"Opening {place.name}", partial(read_exercise, place)).description.weights
    cases = kind.case_nouns[1]
    course = PathsField(host, "The course's files", settings.course_files, folders=False)
    model = PathsField(host, "A model solution", [settings.solution] if settings.solution else [], several=False)
    own = PathsField(host, f"Your own {cases}", settings.own_cases)
    count = NumberBox(cases.capitalize(), 0, MOST_CASES, settings.count)
    timeout = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=LONGEST_TIMEOUT, value=settings.timeout)
    timeout.setAccessibleName("Seconds a run")
    weights = WeightsRow(usual, settings.weights)

    def take() -> CheckSettings:
        if not (count.number or own.paths):
            raise InputError(f"With 0 of Parlour's {cases}, add some of your own")
        timeout.interpretText()
        return replace(
            settings,
            solution=next(iter(model.paths), None),
            count=count.number,
            timeout=timeout.value(),
            course_files=tuple(course.paths),
            own_cases=tuple(own.paths),
            weights=weights.changed_weights(),
        )

    course.explain("Such as a header or a test driver. Each replaces the student's file of that name.")
    model.explain("For this year's wording: what the model prints is then the right output.")
    own.explain(f"They are tried last. Choose {kind.own_cases_help}.")
    numbers = (count, timeout) if isinstance(place, str) else (timeout,)
    limits = row(*(column(label(box.accessibleName(), "muted"), box, gap=1) for box in numbers), STRETCH)
    lists = (course, model, own) if kind.has_one_right_output else (course, own)
    return ask_for(parent, "More settings", column(*lists, limits, weights, gap=14), "OK", take, 640)


class PathsField(QWidget):
    """A setting that is some files or folders."""

    def __init__(
        self, host: Host, name: str, paths: Sequence[Path], *, several: bool = True, folders: bool = True
    ) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self._several, self._shown, self._advice = several, ShortLabel(), label("", "muted", wrap=True)
        files = "Add files…" if several else "File or zip…"
        commands = {files: lambda: self._add(host.filing.choose(name, several=several))}
        if folders:
            commands["Folder…"] = lambda: self._add([choose_folder(self, host.preferences, name)])
        commands["Clear"] = lambda: self._set_paths([])
        buttons = [button(action(self, text, run)) for text, run in commands.items()]
        for each in buttons:
            each.setAccessibleName(f"{name}: {each.text()}")
        self.setLayout(column(row(label(f"{name}:", bold=True), (self._shown, 1), *buttons), self._advice, gap=2))
        self._set_paths(paths)

    def explain(self, advice: str) -> None:
        self._advice.setText(advice)

    def _add(self, paths: Sequence[Path]) -> None:
        self._set_paths([*self.paths, *paths] if self._several else paths)

    def _set_paths(self, paths: Sequence[Path]) -> None:
        self.paths = list(dict.fromkeys(paths))
        self._shown.setText(", ".join(path.name for path in self.paths) or "none")
        self._shown.setToolTip(tooltip("\n".join(map(str, self.paths))))
