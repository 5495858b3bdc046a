"""The box that narrows the table to some of the students, and that counts the class's commonest faults."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from parlour_core.checking.classes.scores import Marksheet

_EVERYONE = "Everyone"


class StudentFilterBox(QComboBox):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._students: dict[str, list[int]] = {_EVERYONE: []}
        self._kind = _EVERYONE
        self.setAccessibleName("Show")
        self.setToolTip("Show everyone, those to look at, or those who made one of the commonest faults")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(18)
        self.setMaxVisibleItems(24)
        self.activated.connect(self._choose_filter)

    @property
    def students(self) -> list[int]:
        """The places in the class of those who are to show."""
        return self._students[self._kind]

    def reset(self) -> None:
        self._kind = _EVERYONE
        self.setCurrentIndex(0)

    def recount(self, sheet: Marksheet) -> None:
        scores = list(enumerate(sheet.scores))
        self._students = {
            _EVERYONE: [at for at, _ in scores],
            "To look at": [at for at, looks in enumerate(sheet.reasons_to_review) if looks],
            "No score yet": [at for at, score in scores if score.total is None],
            "Overruled": [at for at, score in scores if score.student.overrulings],
            "Late": [at for at, score in scores if score.student.attempt.is_late],
            **{f"Fault: {cause}": students for cause, students in sheet.commonest_faults},
        }
        self._students.setdefault(self._kind, [])
        titles = [f"{kind} ({len(students):,})" for kind, students in self._students.items()]
        if titles != [self.itemText(at) for at in range(self.count())]:
            self.clear()
            self.addItems(titles)
        self.setCurrentIndex(list(self._students).index(self._kind))

    def _choose_filter(self, index: int) -> None:
        self._kind = list(self._students)[index]
        self.chosen.emit()
