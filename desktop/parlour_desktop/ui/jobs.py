"""Long work, kept off the window's thread. The worker touches no widget; the window looks in on it."""

from collections.abc import Callable
from threading import Thread
from typing import Generic, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from parlour_core.errors import Cancelled, Progress
from parlour_desktop.ui.dialogs import CANCEL, Dialog
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import ShortLabel, column, framed
from parlour_desktop.ui.zoom import zoomed

T = TypeVar("T")

_PATIENCE = 0.1
_LOOK_EVERY_MS = 40
_WIDTH = 360


def progress_bar() -> QProgressBar:
    bar = QProgressBar()
    bar.setAccessibleName("Progress")
    bar.setTextVisible(False)
    return bar


class Job(QObject, Generic[T]):
    finished = Signal()

    def __init__(self, work: Callable[[Progress], T], bar: QProgressBar | None = None) -> None:
        super().__init__()
        self.bar = bar
        self._progress = (0, 0)
        self._cancelled = False
        self._outcome: list[T] = []
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        self._timer.start(_LOOK_EVERY_MS)

    def cancel(self) -> None:
        self._cancelled = True

    def stop(self) -> None:
        """Cancel the work, and wait until it has ended."""
        self.cancel()
        self.wait()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work ended in time. If so, `finished` is not sent."""
        self._thread.join(seconds)
        if not self._thread.is_alive():
            self._timer.stop()
        return not self._timer.isActive()

    def result(self) -> T:
        """What the work returned, or else what it raised."""
        if self._error:
            raise self._error
        return self._outcome[0]

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._outcome.append(work(self._report))
        except Exception as error:
            self._error = error

    def _report(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self._progress = done, total

    def _look(self) -> None:
        if self.bar:
            done, total = self._progress
            self.bar.setMaximum(total)
            self.bar.setValue(done)
        if self.wait(0):
            self.finished.emit()


def wait_for(parent: QWidget, heading: str, work: Callable[[], T]) -> T:
    """Do work that cannot be stopped, showing progress if it takes a noticeable time.

    Keys and clicks wait meanwhile, and then land where they would have. A dialog would swallow them.
    """
    job = Job(lambda _: work())
    if not job.wait(_PATIENCE):
        window, loop = parent.window(), QEventLoop()
        job.bar = progress_bar()
        title = ShortLabel(scale=1.2, bold=True)
        title.setText(heading)
        notice = framed(column(title, job.bar, margin=2 * GAP, gap=12), "waiting")
        notice.setParent(window)
        notice.resize(zoomed(_WIDTH), notice.sizeHint().height())
        notice.move(window.rect().center() - notice.rect().center())
        notice.show()
        job.finished.connect(loop.quit)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        notice.hide()
        notice.deleteLater()
        job.wait()
    return job.result()


def wait_or_cancel(parent: QWidget, heading: str, work: Callable[[Progress], T]) -> T:
    job = Job(work)
    if not job.wait(_PATIENCE):
        job.bar = progress_bar()
        dialog = Dialog(parent, heading, job.bar)
        dialog.add_button(CANCEL, dialog.reject)
        job.finished.connect(dialog.accept)
        if not dialog.run(_WIDTH):
            job.stop()
    return job.result()
