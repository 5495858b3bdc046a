"""What joins the checker to a game's tab."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic

from PySide6.QtCore import QObject

from parlour_core.checking.exercise import AnyExercise, Case
from parlour_core.checking.reports import beside_report
from parlour_core.checking.verdict import Finding, Verdict
from parlour_desktop.checking.view import ReportView
from parlour_desktop.tabs.tab import GameTab


class GameLink(QObject, Generic[Case]):
    """Each game's `checking` module sets `LINK` to a subclass. It keeps the last results for the tab."""

    exercise: ClassVar[type[AnyExercise]]
    shows_case_at_start: ClassVar[bool] = False
    """Whether a fault with no turn of its own, such as a leak, is best seen at the start rather than the end."""

    def __init__(self, tab: GameTab[Any]) -> None:
        super().__init__(tab)
        self.tab = tab
        self.verdict: Verdict[Case] | None = None
        self.class_verdicts: list[Verdict[Case]] = []
        self.class_size = 0
        self.chosen_student = 0
        self.course_files: list[Path] = []
        self.own_cases: list[Path] = []
        self._beside = ReportView("Fault", narrow=True)
        self._beside.setParent(tab)
        self._beside.hide()
        tab.document.loaded.connect(self.hide_fault)
        tab.document.edited.connect(self.hide_fault)

    def options(self) -> Mapping[str, str | int]:
        """Those of the exercise's options that the tab has a say in."""
        return {}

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
        self._beside.show_report(beside_report(finding))
        self.tab.side.setCurrentIndex(self.tab.side.addTab(self._beside, "Fault"))

    def hide_fault(self) -> None:
        if (index := self.tab.side.indexOf(self._beside)) >= 0:
            self.tab.side.removeTab(index)
