"""Entries that wait in a cell behind a refused one, each after a mark for the key that ended the one before."""

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from parlour_desktop.ui.entry import TAB_KEYS

_KEYS = {"»": Qt.Key.Key_Return, "›": Qt.Key.Key_Tab}
_MARK = re.compile(" ?([»›]) ?")


def separator_for_key(key: Qt.Key) -> str:
    return " › " if key in TAB_KEYS else " » "


def split_first(text: str) -> tuple[str, str]:
    """The first entry, and any that wait, with their marks."""
    found = _MARK.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def entries_in(waiting: str) -> list[str]:
    """The entries that wait, without their marks."""
    return [entry for entry in _MARK.split(waiting)[::2] if entry.strip()]


def could_be_two_scores(text: str, at: int) -> bool:
    """Whether an Enter may have been missed there, as in 161162. In 1610 a key was more likely hit twice."""
    return at > 1 and len(text) > 4 and bool(re.fullmatch("[0-9]{2,3}", text[at:]))


def key_presses_to_replay(waiting: str, last: Qt.Key) -> list[QKeyEvent]:
    """What to press for the entries that wait, from the key that ends the first entry."""
    keys = [(_KEYS.get(each, Qt.Key.Key_unknown), each) for each in _MARK.sub(r"\1", waiting)]
    return [
        QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, "" if text in _KEYS else text)
        for key, text in [*keys, (last, "")]
    ]
