"""The Programs tab: its pages, and which of them gets a file."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QTabWidget

from parlour_core.checking import classes
from parlour_core.checking.teachers.folder.gathering import CASE_SUFFIXES, holds_source
from parlour_core.checking.teachers.folder.reading import is_exercise, place_of, read_exercise
from parlour_core.errors import Cancelled, InputError
from parlour_core.exercises import EXERCISES
from parlour_core.report import Report
from parlour_core.text import counted, listed
from parlour_desktop.documents.document import Document
from parlour_desktop.programs import CHECK, MARK, Options
from parlour_desktop.programs.checking.page import CheckPage
from parlour_desktop.programs.classes.document import class_document
from parlour_desktop.programs.classes.page import ClassPage
from parlour_desktop.programs.exercises.page import ExercisePage
from parlour_desktop.programs.form import ANOTHER, choose_exercise, title_of
from parlour_desktop.programs.remembering import SAMPLE, remember, remembered
from parlour_desktop.programs.sorting import Work, work_in
from parlour_desktop.tabs.tab import Host, Tab
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import column, menu_text

Page = CheckPage | ClassPage | ExercisePage

_AS_MODEL, _AS_WORK = "Make it the model", "Check it"


class ProgramsTab(Tab[Any]):
    """The exercise that is chosen on the first page is the one that a new class is marked by."""

    most_files = sys.maxsize
    menu_title = "&Programs"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.checking, self.writing = CheckPage(host), ExercisePage(host)
        self.marking = ClassPage(host, class_document(self), self.checking.form.settings)
        self.document = self.checking.document
        self._pages: dict[Page, str] = {
            self.checking: "Check a program",
            self.marking: "Mark a class",
            self.writing: "Write an exercise",
        }
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName("The pages of Programs")
        for page, title in self._pages.items():
            self.pages.addTab(page, title)
        self.setLayout(column(self.pages, margin=GAP // 2))
        self._is_exercise_settled = False
        """Whether the user has named the exercise since Parlour started, rather than left it as it was last time."""
        mark = action(self, MARK[0], self.mark_class, MARK[1])
        self.commands = [action(self, CHECK[0], self.show_check, CHECK[1]), mark]
        self.commands.append(action(self, "&Write an exercise", partial(self._show, self.writing)))
        for page in self._pages:
            self.commands += [None, *page.commands]
        self.checking.form.chosen.connect(self._settle_exercise)
        self.writing.class_wanted.connect(mark.trigger)
        self.pages.currentChanged.connect(self._turn_page)
        self._turn_page()

    @property
    def page(self) -> Page:
        return list(self._pages)[self.pages.currentIndex()]

    @property
    def documents(self) -> list[Document[Any]]:
        return [page.document for page in self._pages]

    @property
    def shown_document(self) -> Document[Any]:
        return self.page.document

    def show_document(self, document: Document[Any]) -> None:
        self._show(next(page for page in self._pages if page.document is document))

    def choose_game(self, game: str, options: Options) -> None:
        """Turn to one of Parlour's exercises, with those of its options that its own tab has set."""
        is_chosen = self.checking.form.exercise == game
        settings = self.checking.form.settings() if is_chosen else remembered(self.host.preferences, game)
        self.checking.use(replace(settings, options={**settings.options, **options}))
        if self.page is self.writing:
            self._show(self.checking)

    def show_check(self) -> None:
        self._show(self.checking)

    def mark_class(self) -> None:
        self._take_written_exercise()
        self._show(self.marking)
        if not self.marking.has_students:
            self.marking.choose_work(self.checking.form.settings())

    def takes_drop(self, paths: Sequence[Path]) -> bool:
        return self._is_gradebook(paths) or (
            self.page is self.writing and all(path.suffix.lower() in CASE_SUFFIXES for path in paths)
        )

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        paths = [path.absolute() for path in paths]
        if documents := [path for path in paths if path.suffix.lower() == classes.SUFFIX]:
            if len(paths) > 1:
                raise InputError(f"Open {documents[0].name} by itself first")
            self._show(self.marking)
            self.marking.open(documents[0])
            return
        if self._is_gradebook(paths):
            self.marking.fill_gradebook(paths[0])
            return
        exercises = wait_for(self, f"Looking at {paths[0].name}", lambda: [*filter(is_exercise, paths)])
        rest = [path for path in paths if path not in exercises]
        if len(exercises) > 1:
            raise InputError(f"Open one exercise at a time, not {listed([path.name for path in exercises])}")
        if exercises:
            self._open_exercise(exercises[0], with_work=bool(rest))
        if rest:
            self._open_work(rest)

    def new(self) -> None:
        self.page.new()
        self.page.first_focus()

    def open_sample(self) -> None:
        self.page.open_sample()

    def results(self) -> Callable[[], Report]:
        return self.page.results()

    def can_paste(self) -> bool:
        return self.page.can_paste()

    def paste(self, text: str) -> None:
        self.page.paste(text)

    def first_focus(self) -> None:
        self.page.first_focus()

    def stop(self) -> None:
        for page in self._pages:
            page.stop()

    def _show(self, page: Page) -> None:
        self.pages.setCurrentWidget(page)
        page.first_focus()

    def _turn_page(self) -> None:
        for page in self._pages:
            for command in filter(None, page.commands):
                command.setVisible(page is self.page)
        self.state_changed.emit()

    def _is_gradebook(self, paths: Sequence[Path]) -> bool:
        is_table = len(paths) == 1 and paths[0].suffix.lower() in (".csv", ".xls")
        return is_table and self.page is self.marking and self.marking.has_students

    def _settle_exercise(self) -> None:
        self._is_exercise_settled = True

    def _use(self, exercise: str | Path) -> None:
        if exercise != self.checking.form.exercise:
            self.checking.use(remembered(self.host.preferences, exercise))
        remember(self.host.preferences, self.checking.form.settings())
        self._settle_exercise()

    def _take_written_exercise(self) -> None:
        """Work that arrives while an exercise is being written is for that exercise."""
        if self.page is self.writing and self.writing.is_begun:
            self._use(self.writing.saved_place())

    def _open_exercise(self, path: Path, *, with_work: bool) -> None:
        """One with a model is a teacher's own, to be edited. One without has been handed out, to be checked against."""
        contents = wait_for(self, f"Opening {path.name}", partial(read_exercise, path))
        is_edited = not with_work and bool(contents.solution or self.page is self.writing)
        if is_edited:
            self._show(self.writing)
            self.writing.document.open(path)
        self._use(place_of(path))
        self._show(self.writing if is_edited else self.checking)
        if not (is_edited or with_work):
            cases = counted(len(contents.cases), "case")
            self.checking.work.status.setText(f"{contents.description.name} has {cases}. Now drop your program here.")

    def _open_work(self, paths: list[Path]) -> None:
        if self.page is self.marking and self.marking.has_students:
            self.marking.take_work(paths, self.checking.form.settings())
            return
        heading = f"Looking at {paths[0].name}"
        if self.page is self.writing and not wait_for(self, heading, lambda: any(map(holds_source, paths))):
            self.writing.take_cases(paths)
            return
        work = wait_for(self, heading, partial(work_in, paths))
        if self.page is self.writing and not work.is_class and self._is_the_model(work):
            self.writing.take_model(work.paths)
            return
        self._take_written_exercise()
        self._use(self._exercise_for(work))
        if work.is_class or self.page is self.marking:
            self._show(self.marking)
            self.marking.take_work(paths, self.checking.form.settings())
        else:
            self._show(self.checking)
            self.checking.check_paths(work.paths)

    def _is_the_model(self, work: Work) -> bool:
        if not self.writing.contents.solution:
            return True
        text = "The exercise has a model solution already."
        answer = ask(self, f"What is {work.paths[0].name}?", text, _AS_WORK, _AS_MODEL, CANCEL)
        if answer == CANCEL:
            raise Cancelled
        return answer == _AS_MODEL

    def _exercise_for(self, work: Work) -> str | Path:
        """The exercise that the user has named, or that the source is plainly for. Otherwise they are asked."""
        chosen = self.checking.form.exercise
        teachers = chosen if isinstance(chosen, Path) and (chosen != SAMPLE or self.page is self.writing) else None
        if teachers and (self._is_exercise_settled or not work.game):
            return teachers
        if work.game and not teachers:
            return work.game
        if self.checking.has_checked(work.paths):
            return chosen
        exercises: list[str | Path] = [teachers, *EXERCISES] if teachers else [*EXERCISES]
        choices = {menu_text(title_of(each)): each for each in exercises}
        heading = "Mark a class" if work.is_class else "Check a program"
        answer = ask(self, heading, f"Which exercise is {work.paths[0].name} for?", *choices, ANOTHER, CANCEL)
        if answer == CANCEL:
            raise Cancelled
        return choose_exercise(self, self.host) if answer == ANOTHER else choices[answer]


TAB = ProgramsTab
