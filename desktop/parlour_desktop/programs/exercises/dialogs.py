"""An exercise's requirements and marks, and the choice of cases for students."""

import re
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from parlour_core.checking.plan import WEIGHTS
from parlour_core.checking.teachers.folder.contents import Contents
from parlour_core.checking.teachers.folder.description import MOST_OPERATORS, Demands
from parlour_core.errors import InputError
from parlour_core.files import read_bytes
from parlour_core.text import listed, quoted
from parlour_desktop.programs.more import PathsField, WeightsRow
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.widgets import NumberBox, column, label

_UNTICKED = Qt.CheckState.Unchecked


def ask_for_marking_settings(parent: QWidget, host: Host, contents: Contents) -> Contents:
    """The exercise with other course files, requirements, tolerance or weights. Raises Cancelled."""
    description, demands = contents.description, contents.description.demands
    # A file that the exercise already holds goes by its bare name, and one that is chosen now by its whole path.
    given = PathsField(host, "The course's files", [*map(Path, contents.given)], folders=False)
    given.explain("Such as a header or a test driver. They are added to each program, and students get them too.")
    files = _text_box("Files to hand in", ", ".join(demands.files), "For example: main.cpp, stack.h")
    classes = _text_box("Classes to write", ", ".join(demands.classes), "For example: Stack, Plate")
    forbidden = _text_box("Not to be used", ", ".join(demands.forbidden), "For example: std::stack, <vector>")
    operators = NumberBox("Operators to overload", 0, MOST_OPERATORS, demands.operators)
    tolerance = _text_box("A number may be off by", f"{description.tolerance:f}", "0")
    weights = WeightsRow(WEIGHTS, description.weights)

    def take() -> Contents:
        asked = Demands(
            files=_names_typed_in(files),
            classes=_names_typed_in(classes),
            forbidden=_names_typed_in(forbidden),
            operators=operators.number,
        )
        return replace(
            contents,
            given={x.name: read_bytes(x) if x.is_absolute() else contents.given[x.name] for x in given.paths},
            description=replace(
                description, tolerance=_number_typed_in(tolerance), weights=weights.changed_weights(), demands=asked
            ),
        )

    fields = column(form(files, classes, forbidden, operators, tolerance), weights, given, gap=14)
    return ask_for(parent, "Requirements and marks", fields, "OK", take, 640)


def ask_for_students_cases(parent: QWidget, contents: Contents) -> Contents:
    """The exercise with the cases that the user unticks kept back. Raises Cancelled."""
    ticks = QListWidget()
    ticks.setAccessibleName("Cases for students")
    for case in contents.cases:
        QListWidgetItem(case.name, ticks).setCheckState(_UNTICKED if case.is_kept_back else Qt.CheckState.Checked)

    def take() -> Contents:
        kept = [ticks.item(at).checkState() is _UNTICKED for at in range(ticks.count())]
        if all(kept):
            raise InputError("Tick at least one case")
        cases = (replace(case, is_kept_back=is_kept) for case, is_kept in zip(contents.cases, kept, strict=True))
        return replace(contents, cases=tuple(cases))

    also = f" They also get {listed([*contents.given])}." if contents.given else ""
    text = f"Students get the ticked cases with their expected output, and never the model.{also} "
    text += "Untick those that you keep for marking; feedback will still show one that a student fails."
    return ask_for(parent, "Save for students", column(label(text, wrap=True), (ticks, 1)), "Save…", take)


def _text_box(name: str, text: str, example: str) -> QLineEdit:
    made = QLineEdit(text, placeholderText=example)
    made.setAccessibleName(name)
    return made


def _names_typed_in(box: QLineEdit) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"[^\s,;]+", box.text())))


def _number_typed_in(box: QLineEdit) -> Decimal:
    try:
        return Decimal(re.sub("^0,", "0.", box.text().strip()) or 0)
    except InvalidOperation:
        raise InputError(f"{quoted(box.text())} is not a number; write one such as 0.001") from None
