"""Which exercise some work is for. Its source shows it or the user says it; the last one used is never assumed."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from parlour_core.checking.teachers.folder.reading import read_exercise
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import Cancelled, InputError
from parlour_core.exercises import EXERCISES
from parlour_core.text import counted
from parlour_desktop.programs.checking.page import CheckPage
from parlour_desktop.programs.form import ANOTHER, choose_exercise, title_of
from parlour_desktop.programs.remembering import SAMPLE, recent_exercises, remember_settings, remembered_settings
from parlour_desktop.programs.sorting import DroppedWork, classify_dropped_work
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import menu_text

Choice = str | Path


class ExerciseChooser:
    def __init__(self, host: Host, page: CheckPage) -> None:
        self._host, self._page = host, page
        self._named: Choice | None = None
        """What the user has chosen or opened since Parlour started."""
        self._for_classes: Choice | None = None
        """What was chosen for a class while the check page held a check against another exercise."""
        self._settled: tuple[Choice, list[Path]] | None = None
        """The last work, with its exercise, so that checking it again asks nothing."""
        page.form.chosen.connect(lambda: self.select_exercise(page.form.exercise))

    def select_exercise(self, exercise: Choice) -> None:
        """Turn to an exercise that the user has chosen or opened."""
        self._switch_to_exercise(exercise)
        self._named = exercise

    def select_for_class(self, exercise: Choice) -> None:
        """Choose the exercise of the next class. The check page turns to it too, unless that would clear a check."""
        if self._would_clear_check(exercise):
            self._for_classes = exercise
            remember_settings(self._host.preferences, remembered_settings(self._host.preferences, exercise))
        else:
            self.select_exercise(exercise)

    def choose_exercise_for(self, paths: Sequence[Path], work: DroppedWork | None = None) -> None:
        """Turn to the exercise that some work is for. Raises Cancelled."""
        if self._settled != (self._page.form.exercise, list(paths)):
            self._switch_to_exercise(self._infer_or_ask_exercise(work or self._classify(paths)))
            self._settled = self._page.form.exercise, list(paths)

    def settings_for_class(self, paths: Sequence[Path], work: DroppedWork | None = None) -> CheckSettings:
        """The settings to offer for a new class. Raises Cancelled."""
        exercise = self._infer_or_ask_exercise(work or self._classify(paths), self._for_classes)
        while isinstance(exercise, Path) and (own := self._ask_to_replace_students_copy(exercise)):
            self.select_for_class(exercise := own)
        if self._would_clear_check(exercise):
            return remembered_settings(self._host.preferences, exercise)
        self._switch_to_exercise(exercise)
        return self._page.form.settings()

    def _classify(self, paths: Sequence[Path]) -> DroppedWork:
        return wait_for(self._page, f"Looking at {paths[0].name}", partial(classify_dropped_work, paths))

    def _would_clear_check(self, exercise: Choice) -> bool:
        has_check = self._page.verdict is not None or self._page.work.is_running
        return has_check and exercise != self._page.form.exercise

    def _switch_to_exercise(self, exercise: Choice) -> None:
        self._for_classes = None
        if exercise != self._page.form.exercise:
            self._page.use_settings(remembered_settings(self._host.preferences, exercise))
        remember_settings(self._host.preferences, self._page.form.settings())

    def _infer_or_ask_exercise(self, work: DroppedWork, chosen: Choice | None = None) -> Choice:
        shown, name = chosen or self._page.form.exercise, work.paths[0].name
        is_named = shown in (chosen, self._named)
        if shown == SAMPLE and work.paths[0].is_relative_to(SAMPLE.parent):
            return shown
        if work.game == shown or (is_named and not work.game):
            return shown
        if work.game and not is_named and (isinstance(shown, str) or shown == SAMPLE):
            return work.game
        likeliest = [shown] if is_named or not work.game else [work.game, shown]
        hint = f" Its source looks like {title_of(work.game)}." if work.game else ""
        heading = "Mark a class" if work.is_class else "Check a program"
        return self._ask_which_exercise(heading, f"Which exercise is {name} for?{hint}", [*likeliest, *EXERCISES])

    def _ask_to_replace_students_copy(self, place: Path) -> Choice | None:
        """The exercise that the user wants to mark by instead, if this one is the copy for students."""
        contents = wait_for(self._page, f"Opening {place.name}", partial(read_exercise, place))
        if not contents.description.for_students:
            return None
        others = recent_exercises(self._host.preferences)
        own = wait_for(
            self._page, "Looking for the exercise", partial(_find_teachers_originals, contents.description.name, others)
        )
        text = (
            f"{place.name} is the copy for students. It has {counted(len(contents.cases), 'case')}, and lacks any that "
            "were kept back for marking. Which exercise should the class be marked by?"
        )
        answer = self._ask_which_exercise("Mark by the students' copy?", text, [*own[:2], None, place])
        return None if answer == place else answer

    def _ask_which_exercise(self, heading: str, text: str, exercises: Sequence[Choice | None]) -> Choice:
        """Ask the user to choose one of some exercises.

        The first is the default. None stands for one that is yet to be found, which is always offered.
        """
        answers: dict[str, Choice | None] = {}
        for each in dict.fromkeys([*exercises, None]):
            title = ANOTHER if each is None else menu_text(title_of(each))
            answers[menu_text(str(each)) if title in answers else title] = each
        if (answer := ask(self._page, heading, text, *answers, CANCEL)) == CANCEL:
            raise Cancelled
        return answers[answer] or choose_exercise(self._page, self._host)


def _find_teachers_originals(name: str, places: Sequence[Path]) -> list[Path]:
    """Those of some folders and zips that hold the teacher's own exercise of this name."""
    found = []
    for place in places:
        with suppress(InputError):
            description = read_exercise(place).description
            if description.name == name and not description.for_students:
                found.append(place)
    return found
