"""Finishing a bowler's name in a form."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit


def set_name_completer(box: QLineEdit, names: Iterable[str]) -> None:
    completer = QCompleter(sorted(names), box)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    # A list of suggestions would take the Enter that is meant for the form.
    completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
    box.setCompleter(completer)
