"""Someone at the window, who clicks, types and answers dialogs."""

from collections import deque

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QProgressBar, QWidget

from parlour_desktop.ui.notes import visible_refusal_in
from support import eventually

LEFT = Qt.MouseButton.LeftButton


def words_in(widget):
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def kill(window):
    """Leave a window as a killed Parlour would: with its last edit copied, and its locks released by the system."""
    window.recovery.flush()
    window.recovery._lock.unlock()
    for tab in window.tabs.values():
        tab.stop()
    window.hide()


class User:
    def __init__(self, window):
        self.window = window
        self.read = []
        """The words of each dialog answered."""
        self._answers = deque()
        self._seen = []
        self._timer = QTimer(interval=5)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def leave(self):
        self._timer.stop()
        assert not self._answers, "a dialog never came"

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def refusal(self):
        """The reason that shows beside a field or cell, if any."""
        note = visible_refusal_in(self.front)
        return note.text() if note else ""

    def will(self, *answers):
        """For each dialog to come: a button's text, files to choose, or a function of the dialog."""
        self._answers += answers
        return self

    def settle(self):
        QApplication.processEvents()
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not self.front:
            self.front.activateWindow()
        QApplication.processEvents()

    def wait_until(self, condition):
        return eventually(condition, QApplication.processEvents)

    def find(self, name, kind=QWidget):
        found = [w for w in self.front.findChildren(kind) if w.isVisible() and w.accessibleName() == name]
        assert found, f"nothing is called {name}"
        return found[0]

    def button(self, text):
        buttons = (each for each in self.front.findChildren(QAbstractButton) if each.isVisible())
        found = [each for each in buttons if text in (each.text().replace("&", "").strip(), each.accessibleName())]
        assert found, f"there is no button {text}"
        return found[0]

    def click(self, text, times=1):
        for _ in range(times):
            button = self.button(text)
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
            self.settle()

    def point_at(self, widget, point=None):
        """Click through the native window, as the mouse does, on whatever is topmost there."""
        window = widget.window()
        QTest.mouseClick(window.windowHandle(), LEFT, pos=widget.mapTo(window, point or widget.rect().center()))
        self.settle()

    def click_cell(self, view, *place):
        index = view.model().index(*place)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self.settle()

    def click_tab(self, bar, title):
        index = next(at for at in range(bar.count()) if bar.tabText(at) == title)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()

    def menu(self, title, *texts):
        holder = self.window.menuBar()
        for text in (title, *texts):
            action = next(each for each in holder.actions() if each.text().replace("&", "").startswith(text))
            assert action.isEnabled(), f"{text} is disabled"
            QTest.mouseClick(holder, LEFT, pos=holder.actionGeometry(action).center())
            if holder := QApplication.activePopupWidget():
                self.wait_until(lambda action=action: action.menu() is QApplication.activePopupWidget())
                holder = action.menu()
        self.settle()

    def press(self, *keys):
        for each in keys:
            self.settle()
            combination = QKeySequence(each)[0]
            QTest.keyClick(self._focus, combination.key(), combination.keyboardModifiers())
        self.settle()

    def type(self, text):
        for character in text:
            if character in "\n\t":
                self.press("Return" if character == "\n" else "Tab")
            elif character.isascii():
                QTest.keyClick(self._focus, character)
            else:
                QApplication.sendEvent(self._focus, QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.NoModifier, character))
            self.settle()

    def hurry(self, text):
        """Type as if the window had stalled: every key is waiting before anything that one of them puts off."""
        self.settle()
        for character in text:
            key = {"\n": Qt.Key_Return, "\t": Qt.Key_Tab}.get(character, ord(character.upper()[0]))
            for kind in (QKeyEvent.Type.KeyPress, QKeyEvent.Type.KeyRelease):
                event = QKeyEvent(kind, key, Qt.NoModifier, character.replace("\n", "\r"))
                QApplication.sendEvent(self.front.windowHandle(), event)
        self.settle()

    def fill(self, name, text):
        self.find(name).setFocus()
        self.press("Ctrl+A", "Delete")
        self.type(str(text))

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def open(self, *paths, then=()):
        self.will(list(paths), *then).press("Ctrl+O")

    @property
    def _focus(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.front

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if (
            dialog
            and dialog not in self._seen
            and not any(bar.parent() is dialog and bar.isVisible() for bar in dialog.findChildren(QProgressBar))
        ):
            self._seen.append(dialog)
            # From a timer of its own, so that this one goes on looking while the answer opens further dialogs.
            QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        try:
            self.read.append(words_in(dialog))
            assert self._answers, f"an unexpected dialog: {self.read[-1]}"
            answer = self._answers.popleft()
            self.settle()
            if isinstance(answer, list):
                assert isinstance(dialog, QFileDialog), self.read[-1]
                names = " ".join(f'"{path.name}"' for path in answer) if len(answer) > 1 else answer[0].name
                dialog.setDirectory(str(answer[0].parent))
                dialog.findChild(QLineEdit, "fileNameEdit").setText(names)
                dialog.accept()
            elif isinstance(answer, str):
                self.click(answer)
            else:
                answer(dialog)
            assert not dialog.isVisible(), f"the dialog stayed open: {words_in(dialog)}"
        except BaseException:
            dialog.reject()
            raise
