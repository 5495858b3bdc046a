"""What someone does on the Programs tab."""

import shlex

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(9, 9), *rest))
    user.settle()


def status(user):
    return user.window.tab.page.work.status.text()


def finish(user):
    """Wait for the work of the page in view."""
    work = user.window.tab.page.work
    user.wait_until(lambda: not work.is_running)
    user.settle()


def check(user, *command):
    user.press("Ctrl+K")
    user.paste(shlex.join(map(str, command)))
    user.will("Run it").press("Return")
    finish(user)


def text_of(user, name):
    return user.find(name).toPlainText()
