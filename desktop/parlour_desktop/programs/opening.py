"""Which page gets some files."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from parlour_core.checking import classes
from parlour_core.checking.teachers.folder.gathering import CASE_SUFFIXES, holds_source
from parlour_core.checking.teachers.folder.reading import exercise_folder_or_zip, is_exercise, read_exercise
from parlour_core.errors import Cancelled, InputError
from parlour_core.text import counted, listed
from parlour_desktop.programs.choosing import ExerciseChooser
from parlour_desktop.programs.pages import ProgramPages
from parlour_desktop.programs.sorting import DroppedWork, classify_dropped_work
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for

_GRADEBOOKS = (".csv", ".xls")
_AS_MODEL, _AS_WORK = "Make it the model", "Check it"


class Opener:
    def __init__(self, host: Host, pages: ProgramPages, chooser: ExerciseChooser) -> None:
        self._host, self._pages, self._chooser = host, pages, chooser

    def takes_drop(self, paths: Sequence[Path]) -> bool:
        """Whether files that could be a game's or a league's are meant for the page in view."""
        are_cases = self._is_editing_exercise and all(path.suffix.lower() in CASE_SUFFIXES for path in paths)
        return are_cases or self._is_gradebook(paths)

    def open(self, paths: Sequence[Path]) -> None:
        pages = self._pages
        if marks := [path for path in paths if path.suffix.lower() == classes.SUFFIX]:
            if len(paths) > 1:
                raise InputError(f"Open {marks[0].name} by itself first")
            pages.turn_to(pages.marking)
            pages.marking.open(marks[0])
        elif self._is_gradebook(paths):
            pages.marking.fill_gradebook(paths[0])
        else:
            exercises = wait_for(pages, f"Looking at {paths[0].name}", lambda: [*filter(is_exercise, paths)])
            rest = [path for path in paths if path not in exercises]
            if len(exercises) > 1:
                raise InputError(f"Open one exercise at a time, not {listed([path.name for path in exercises])}")
            if exercises:
                self._open_exercise(exercises[0], with_work=bool(rest))
            if rest:
                self._open_work(rest)

    def save_and_use_written_exercise(self, *, for_class: bool) -> None:
        """Choose the exercise that is being written, if one is.

        Work that is asked for while an exercise is being written is for that exercise.
        """
        if self._is_editing_exercise and self._pages.writing.is_begun:
            select = self._chooser.select_for_class if for_class else self._chooser.select_exercise
            select(self._pages.writing.check_and_save())

    @property
    def _is_editing_exercise(self) -> bool:
        return self._pages.shown is self._pages.writing

    @property
    def _is_showing_a_class(self) -> bool:
        return self._pages.shown is self._pages.marking and self._pages.marking.has_students

    def _is_gradebook(self, paths: Sequence[Path]) -> bool:
        return self._is_showing_a_class and len(paths) == 1 and paths[0].suffix.lower() in _GRADEBOOKS

    def _open_exercise(self, path: Path, *, with_work: bool) -> None:
        """Open an exercise on the page that suits it.

        One with a model is a teacher's own, to be edited. One without has been handed out, to be checked against.
        """
        pages = self._pages
        contents = wait_for(pages, f"Opening {path.name}", partial(read_exercise, path))
        name, cases = contents.description.name, counted(len(contents.cases), "case")
        if pages.shown is pages.marking and not pages.marking.has_students:
            self._chooser.select_for_class(exercise_folder_or_zip(path))
            self._host.say(f"{name} has {cases}. Now drop the class's work here")
        elif not with_work and (contents.solution or self._is_editing_exercise):
            pages.turn_to(pages.writing)
            pages.writing.document.open(path)
            pages.writing.take_focus()
            self._chooser.select_exercise(exercise_folder_or_zip(path))
        else:
            self._chooser.select_exercise(exercise_folder_or_zip(path))
            pages.turn_to(pages.checking)
            pages.checking.work.status.setText(f"{name} has {cases}. Now drop your program here.")

    def _open_work(self, paths: list[Path]) -> None:
        pages, heading = self._pages, f"Looking at {paths[0].name}"
        if self._is_showing_a_class:
            pages.marking.add_work_or_start_class(paths)
            return
        if self._is_editing_exercise and not wait_for(pages, heading, lambda: any(map(holds_source, paths))):
            pages.writing.add_cases_from(paths)
            return
        work = wait_for(pages, heading, partial(classify_dropped_work, paths))
        if self._is_editing_exercise and not work.is_class and self._ask_if_work_is_the_model(work):
            pages.writing.load_model(work.paths)
            if cases := [path for path in paths if path not in work.paths and path.suffix.lower() in CASE_SUFFIXES]:
                pages.writing.add_cases_from(cases)
            return
        self.save_and_use_written_exercise(for_class=work.is_class)
        if work.is_class or pages.shown is pages.marking:
            settings = self._chooser.settings_for_class(paths, work)
            pages.turn_to(pages.marking)
            pages.marking.add_work_or_start_class(paths, settings)
        else:
            self._chooser.choose_exercise_for(work.paths, work)
            pages.turn_to(pages.checking)
            pages.checking.check_paths(work.paths)

    def _ask_if_work_is_the_model(self, work: DroppedWork) -> bool:
        if not self._pages.writing.contents.solution:
            return True
        text = "The exercise has a model solution already."
        answer = ask(self._pages, f"What is {work.paths[0].name}?", text, _AS_WORK, _AS_MODEL, CANCEL)
        if answer == CANCEL:
            raise Cancelled
        return answer == _AS_MODEL
