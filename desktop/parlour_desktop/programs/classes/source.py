"""A student's source, opened at the line that the feedback points at."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QTextCursor, QTextFormat
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QTextEdit, QWidget

from parlour_core.checking.classes.model import KeptFile, Project
from parlour_core.checking.classes.projects import numbered_lines
from parlour_core.checking.classes.scores import StudentScore
from parlour_core.checking.kinds import HEADER_SUFFIXES, SOURCE_SUFFIXES
from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.widgets import choice_box, column, text_box


class _Choice(NamedTuple):
    title: str
    file: KeptFile
    line: int = 0


class SourceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._choices: list[_Choice] = []
        self._projects: object = None
        self._box = choice_box("File or line")
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._box.setMaxVisibleItems(20)
        self._box.currentIndexChanged.connect(self._show_file_at_line)
        self._text = text_box("Source", fixed_pitch=True)
        self._text.setReadOnly(True)
        self._text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self._text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._text.setPlaceholderText("There is no source to show.")
        self.setLayout(column(self._box, (self._text, 1), gap=4))

    def show_work(self, score: StudentScore | None) -> None:
        """Offer a student's files for reading. The reader keeps their place while the work is the same."""
        projects = score and (score.project, score.student.attempts)
        if projects != self._projects:
            self._projects = projects
            self._box.clear()
            self._choices = [*_files_and_lines_to_offer(score)] if score else []
            self._box.addItems([choice.title for choice in self._choices])
            self._box.setEnabled(bool(self._choices))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._choices:
            self._show_file_at_line(self._box.currentIndex())

    def _show_file_at_line(self, index: int) -> None:
        self._text.setExtraSelections([])
        if index < 0:
            self._text.clear()
            return
        _, file, line = self._choices[index]
        self._text.setPlainText("\n".join(numbered_lines(file, line)))
        if (block := self._text.document().findBlockByNumber(line - 1)).isValid():
            marked = QTextEdit.ExtraSelection()
            marked.cursor = QTextCursor(block)
            marked.format.setBackground(QColor(colours().highlight))
            marked.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            self._text.setExtraSelections([marked])
            self._text.setTextCursor(QTextCursor(block))
            self._text.centerCursor()


def _files_and_lines_to_offer(score: StudentScore) -> Iterator[_Choice]:
    """The lines that the feedback points at, the files that count, and those of other projects and attempts."""
    files = {file.name: file for file in score.project.files}
    for place in score.result.places if score.result else ():
        if place.file in files:
            yield _Choice(f"{place.file}:{place.line}   {place.note}", files[place.file], place.line)
    yield from (_Choice(file.name, file) for file in _files_with_code_first(score.project))
    for project in score.student.attempt.projects:
        if project is not score.project:
            yield from (_Choice(f"{file.name}   in {project.name}", file) for file in _files_with_code_first(project))
    for number, attempt in enumerate(score.student.attempts, 1):
        if attempt is not score.student.attempt:
            others = (file for project in attempt.projects for file in _files_with_code_first(project))
            yield from (_Choice(f"{file.name}   in attempt {number}", file) for file in others)


def _files_with_code_first(project: Project) -> list[KeptFile]:
    def rank(file: KeptFile) -> tuple[bool, bool]:
        return not file.name.lower().endswith(SOURCE_SUFFIXES), not file.name.lower().endswith(HEADER_SUFFIXES)

    return sorted(project.files, key=rank)
