"""One case of an exercise: what the program is given, beside what it must print."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from parlour_core.checking.teachers.folder.cases import WrittenCase, normalise_if_text
from parlour_core.checking.teachers.model import ModelRun
from parlour_core.errors import InputError
from parlour_core.files import read_bytes
from parlour_core.text import clean_name, listed
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, button, column, label, name_box, row, text_box

Change = Callable[[str, WrittenCase, bool], object]
"""Given the edit's description, the case as it is to be, and whether the edit is more of the same typing."""

_ARGUMENT = re.compile(r'"([^"]+)"(?!\S)|(\S+)')


class CaseEditor(QWidget):
    def __init__(self, host: Host, change: Change) -> None:
        super().__init__()
        self._host, self._change = host, change
        self._case = WrittenCase(name="none")
        self._run: ModelRun | None = None
        self._name, self._arguments = name_box("Case name"), QLineEdit(placeholderText="none")
        self._arguments.setAccessibleName("Arguments")
        self.typed, self._output = text_box("What is typed", fixed_pitch=True), text_box("Output", fixed_pitch=True)
        self.typed.setPlaceholderText("What a user would type into the program")
        self._files, self._output_title = ShortLabel(), label(bold=True)
        self._is_written = QCheckBox("Write it myself")
        self._is_kept_back = QCheckBox("Keep back from students")
        self._remarks = label("", "muted", wrap=True)
        self._remove_files = action(self, "Clear", lambda: self._edit_case("removing files", files={}))
        for box in (self._name, self._arguments, self.typed, self._output):
            box.setAcceptDrops(False)  # a dropped file is for the window
        for box in (self.typed, self._output):
            box.viewport().setAcceptDrops(False)

        add_files = button(action(self, "Add a file…", self._add_files))
        naming = row(label("Case", "muted"), (self._name, 2), label("Arguments", "muted"), (self._arguments, 2))
        naming.addWidget(self._is_kept_back)
        files = row(label("Files to open:", "muted"), (self._files, 1), add_files, button(self._remove_files))
        titles = (row(label("What is typed", bold=True)), row(self._output_title, STRETCH, self._is_written))
        for title in titles:
            title.addStrut(self._is_written.sizeHint().height())
        given = column(titles[0], (self.typed, 1), files, gap=4)
        printed = column(titles[1], (self._output, 1), self._remarks, gap=4)
        self.setLayout(column(naming, (row((given, 1), (printed, 1), gap=12), 1)))

        on_entry(self._name, lambda text: self._edit_case("renaming a case", name=clean_name(text, "A case's name")))
        on_entry(self._arguments, lambda text: self._edit_case("the arguments", arguments=_arguments_in(text)))
        self.typed.textChanged.connect(lambda: self._record_typing("input", typed=_text_with_final_newline(self.typed)))
        self._output.textChanged.connect(
            lambda: self._record_typing("output", expected=_text_with_final_newline(self._output))
        )
        self._is_written.clicked.connect(self._set_output_written_by_hand)
        self._is_kept_back.clicked.connect(lambda is_kept: self._edit_case("keeping a case back", is_kept_back=is_kept))

    def show_case(self, case: WrittenCase, run: ModelRun | None, *, has_model: bool) -> None:
        """Show a case for editing. `run` is the model's, once there is one."""
        self._case, self._run = case, run
        arguments = " ".join(f'"{each}"' if len(each.split()) > 1 else each for each in case.arguments)
        for box, text in ((self._name, case.name), (self._arguments, arguments)):
            if not box.isModified() and box.text() != text:
                box.setText(text)
        self._is_kept_back.setChecked(case.is_kept_back)
        _set_text_without_signals(self.typed, case.typed)
        self._files.setText(", ".join(case.files) or "none")
        self._remove_files.setEnabled(bool(case.files))
        is_written = case.expected is not None or not has_model
        self._is_written.setVisible(has_model)
        self._is_written.setChecked(is_written)
        self._output_title.setText("The expected output" if is_written else "What the model prints")
        self._output.setReadOnly(not is_written)
        self._output.setPlaceholderText("" if has_model else "Choose a model solution, or type the right output here")
        _set_text_without_signals(self._output, (case.expected or "") if is_written else run.output if run else "")
        self._remarks.setText(" ".join(_remarks_on(run)) if run else "")
        self._remarks.setVisible(bool(self._remarks.text()))

    def _edit_case(self, description: str, **changes: Any) -> None:
        self._change(description, replace(self._case, **changes), False)

    def _record_typing(self, what: str, **changes: Any) -> None:
        self._change(f"typing the {what} of {self._case.name}", replace(self._case, **changes), True)

    def _set_output_written_by_hand(self, is_written: bool) -> None:
        start = self._run.output if self._run else ""
        self._edit_case("who writes the output", expected=start if is_written else None, status=None)

    def _add_files(self) -> None:
        paths = self._host.filing.choose("Choose files for the program to open", several=True)
        added = {path.name: normalise_if_text(read_bytes(path)) for path in paths}
        self._edit_case("adding files", files={**self._case.files, **added})


def _arguments_in(text: str) -> tuple[str, ...]:
    """Split text into arguments at its spaces, except within quotation marks."""
    if text.count('"') % 2:
        raise InputError("There is a quotation mark that is not closed")
    return tuple(filter(None, ((quoted or plain).strip() for quoted, plain in _ARGUMENT.findall(text))))


def _text_with_final_newline(box: QPlainTextEdit) -> str:
    """A box's text, ending in a line end: whoever types a line also presses Enter."""
    text = box.toPlainText()
    return f"{text}\n" if text and not text.endswith("\n") else text


def _set_text_without_signals(box: QPlainTextEdit, text: str) -> None:
    if text not in (box.toPlainText(), _text_with_final_newline(box)):
        with QSignalBlocker(box):
            box.setPlainText(text)


def _remarks_on(run: ModelRun) -> list[str]:
    remarks = [] if run.output.strip() else ["The model prints nothing."]
    if run.missing_files:
        remarks.append(f"It tries to open {listed(run.missing_files)}, which this case does not have.")
    if run.status:
        remarks.append(f"It exits with status {run.status}, and so must a student's program.")
    return remarks
