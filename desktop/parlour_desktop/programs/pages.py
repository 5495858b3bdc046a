"""The three pages of the Programs tab."""

from PySide6.QtWidgets import QSizePolicy, QTabWidget

from parlour_desktop.programs.checking.page import CheckPage
from parlour_desktop.programs.classes.document import class_document
from parlour_desktop.programs.classes.page import ClassPage, SettingsFor
from parlour_desktop.programs.exercises.page import ExercisePage
from parlour_desktop.tabs.tab import Host

Page = CheckPage | ClassPage | ExercisePage


class ProgramPages(QTabWidget):
    def __init__(self, host: Host, checking: CheckPage, settings_for: SettingsFor) -> None:
        super().__init__()
        self.checking, self.writing = checking, ExercisePage(host)
        self.marking = ClassPage(host, class_document(self), settings_for)
        self.all: tuple[Page, ...] = (self.checking, self.marking, self.writing)
        self.tabBar().setAccessibleName("The pages of Programs")
        for page, title in zip(self.all, ("Check a program", "Mark a class", "Write an exercise"), strict=True):
            self.addTab(page, title)
        self.currentChanged.connect(self._update_commands_and_sizes)
        self._update_commands_and_sizes()

    @property
    def shown(self) -> Page:
        return self.all[self.currentIndex()]

    def turn_to(self, page: Page) -> None:
        self.setCurrentWidget(page)
        page.take_focus()

    def _update_commands_and_sizes(self) -> None:
        """Let only the page in view offer its commands and ask for room."""
        for page in self.all:
            policy = QSizePolicy.Policy.Preferred if page is self.shown else QSizePolicy.Policy.Ignored
            page.setSizePolicy(policy, policy)
            for command in filter(None, page.commands):
                command.setVisible(page is self.shown)
