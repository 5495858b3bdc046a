"""The Programs tab, which hands the window's commands on to the page in view."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from parlour_core.report import Report
from parlour_desktop.documents.document import Document
from parlour_desktop.programs import CHECK, MARK, Options
from parlour_desktop.programs.checking.page import CheckPage
from parlour_desktop.programs.choosing import ExerciseChooser
from parlour_desktop.programs.opening import Opener
from parlour_desktop.programs.pages import Page, ProgramPages
from parlour_desktop.programs.remembering import remembered_settings
from parlour_desktop.tabs.tab import Host, Tab
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import column


class ProgramsTab(Tab[Any]):
    most_files = sys.maxsize
    menu_title = "&Programs"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        checking = CheckPage(
            host, partial(self.open, ordered=False), lambda paths: self._chooser.choose_exercise_for(paths)
        )
        self._chooser: ExerciseChooser = ExerciseChooser(host, checking)
        self.pages = pages = ProgramPages(host, checking, self._chooser.settings_for_class)
        self.checking, self.marking, self.writing = pages.checking, pages.marking, pages.writing
        self.document, self._opener = self.marking.document, Opener(host, pages, self._chooser)
        self.setLayout(column(pages, margin=GAP // 2))
        self.commands = [
            action(self, CHECK[0], self.show_check_page, CHECK[1]),
            action(self, MARK[0], self.mark_class, MARK[1]),
            action(self, "Write an e&xercise", partial(pages.turn_to, self.writing)),
        ]
        for page in pages.all:
            self.commands += [None, *page.commands]
        self.writing.class_wanted.connect(action(self, "Mark a class", self._turn_to_marking_with_exercise).trigger)
        self.marking.state_changed.connect(self.state_changed)
        pages.currentChanged.connect(self.state_changed)

    @property
    def page(self) -> Page:
        return self.pages.shown

    @property
    def documents(self) -> list[Document[Any]]:
        return [page.document for page in self.pages.all]

    @property
    def shown_document(self) -> Document[Any]:
        return self.page.document

    def show_document(self, document: Document[Any]) -> None:
        self.pages.turn_to(next(page for page in self.pages.all if page.document is document))

    def choose_game(self, game: str, options: Options) -> None:
        """Turn to one of Parlour's exercises, with those of its options that its own tab has set."""
        is_chosen = self.checking.form.exercise == game
        settings = self.checking.form.settings() if is_chosen else remembered_settings(self.host.preferences, game)
        self.checking.use_settings(replace(settings, options={**settings.options, **options}))
        self.show_check_page()

    def show_check_page(self) -> None:
        self.pages.turn_to(self.checking)

    def mark_class(self) -> None:
        self._opener.save_and_use_written_exercise(for_class=True)
        self.pages.turn_to(self.marking)
        if not self.marking.has_students:
            self.marking.choose_work()

    def takes_drop(self, paths: Sequence[Path]) -> bool:
        return self._opener.takes_drop(paths)

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        self._opener.open([path.absolute() for path in paths])

    def manual_page(self) -> str:
        return ("programs", "marking", "exercises")[self.pages.currentIndex()]

    def new(self) -> None:
        self.page.new()
        self.page.take_focus()

    def open_sample(self) -> None:
        self.page.open_sample()

    def results(self) -> Callable[[], Report]:
        return self.page.results()

    def can_paste(self) -> bool:
        return self.page.can_paste()

    def paste(self, text: str) -> None:
        self.page.paste(text)

    def take_focus(self) -> None:
        self.page.take_focus()

    def stop(self) -> None:
        for page in self.pages.all:
            page.stop()

    def _turn_to_marking_with_exercise(self) -> None:
        self._opener.save_and_use_written_exercise(for_class=True)
        self.pages.turn_to(self.marking)
        if self.marking.has_students:
            self.host.say("For another class, choose File ▸ New. For this one, choose the exercise in Mark again")


TAB = ProgramsTab
