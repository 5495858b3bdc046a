"""Show in the game: a program's failing case, on the tab of the game that it plays."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic

from PySide6.QtCore import QObject

from parlour_core.checking.exercise import AnyExercise, Case
from parlour_core.checking.reports import compact_finding_report
from parlour_core.checking.teachers.rewording import without_rewording
from parlour_core.checking.verdict import Finding
from parlour_desktop.programs.view import ReportView
from parlour_desktop.tabs.tab import GameTab, Host


class GameLink(QObject, Generic[Case]):
    """What puts a case on a game's tab. A game that can has a module `checking`, which sets `LINK` to a subclass."""

    shows_case_at_start: ClassVar[bool] = False
    """Whether a fault with no turn of its own, such as a leak, is best seen at the start rather than the end."""

    def __init__(self, tab: GameTab[Any]) -> None:
        super().__init__(tab)
        self.tab = tab
        self._beside = ReportView("Fault", narrow=True)
        self._beside.setParent(tab)
        self._beside.hide()
        tab.document.loaded.connect(self._hide_fault)
        tab.document.edited.connect(self._hide_fault)

    def load(self, case: Case, exercise: AnyExercise) -> None:
        """Put a case in the game, once unsaved edits are settled."""
        raise NotImplementedError

    def show_fault(self, finding: Finding[Case], exercise: AnyExercise) -> None:
        """The failing case at the first turn that differs, with the faulty lines beside it."""
        assert finding.case is not None
        self.load(finding.case, exercise)
        turn, last = finding.fault.turn, self.tab.transport.turns
        if turn is None:
            turn = 0 if self.shows_case_at_start else last
        elif finding.fault.is_fatal:  # the program never finished that turn, so what it had to work on is shown
            turn = max(turn - 1, 0)
        self.tab.transport.jump(min(turn, last))
        self._beside.show_report(compact_finding_report(finding))
        self.tab.side.setCurrentIndex(self.tab.side.addTab(self._beside, "Fault"))

    def _hide_fault(self) -> None:
        if (index := self.tab.side.indexOf(self._beside)) >= 0:
            self.tab.side.removeTab(index)


def has_game_tab(exercise: AnyExercise) -> bool:
    """Whether the exercise is a game with a tab that shows its cases."""
    package = f"parlour_desktop.{exercise.name}"
    return bool(find_spec(package) and find_spec(f"{package}.checking"))


def show_fault(host: Host, finding: Finding[Any], exercise: AnyExercise) -> None:
    """Show the failing case at the first turn that differs, with the faulty lines beside it."""
    _game_link_for(host, exercise).show_fault(finding, without_rewording(exercise))


def show_case(host: Host, case: Any, exercise: AnyExercise) -> None:
    _game_link_for(host, exercise).load(case, without_rewording(exercise))


def _game_link_for(host: Host, exercise: AnyExercise) -> GameLink[Any]:
    tab = host.show_tab(exercise.name)
    return tab.findChild(GameLink) or import_module(f"parlour_desktop.{exercise.name}.checking").LINK(tab)
