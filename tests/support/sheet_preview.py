"""Answering the preview of a score sheet."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox


def with_usual_rules(user):
    """What a user does who opens a sheet that shows none of its rules, and takes the usual ones."""

    def answer(_):
        user.click("Use the usual rules")
        user.click("Open")

    return answer


def pick_answer(user, question, start):
    """Choose from the list of the question whose text has these words."""
    boxes = user.front.findChildren(QComboBox)
    box = next(box for box in boxes if question in box.accessibleName() and box.isVisible())
    wanted = next(at for at in range(box.count()) if box.itemText(at).startswith(start))
    box.setFocus()
    user.press("Down")
    for key in (Qt.Key_Home, *[Qt.Key_Down] * wanted, Qt.Key_Return):
        QTest.keyClick(box.view(), key)
    user.settle()
