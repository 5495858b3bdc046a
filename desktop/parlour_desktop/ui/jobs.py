"""Long work, kept off the window's thread. The worker touches no widget; the window looks in on it."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from parlour_core.errors import Cancelled, Progress
from parlour_desktop.ui.dialogs import CANCEL, Dialog
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.requests import is_waiting_for_work, waiting_for_work
from parlour_desktop.ui.widgets import ShortLabel, column

T = TypeVar("T")

_MOMENT = 0.02
"""How many seconds the window may stand still for."""
_PATIENCE = 0.15
"""How many seconds pass before progress is shown."""
_SHORTEST_TURN = 5e-6
_LOOK_EVERY_MS = 20
_MANY_OBJECTS = 20_000
_WIDTH = 360


def progress_bar() -> QProgressBar:
    bar = QProgressBar()
    bar.setAccessibleName("Progress")
    bar.setTextVisible(False)
    return bar


class Job(QObject, Generic[T]):
    """Work on a thread of its own. To change a document when it has finished, use `requests.when_free`."""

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
        self._timer.timeout.connect(self._poll)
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
            self._outcome.append(work(self._note_progress_or_cancel))
        except Exception as error:
            self._error = error

    def _note_progress_or_cancel(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self._progress = done, total

    def _poll(self) -> None:
        if self.bar:
            done, total = self._progress
            self.bar.setMaximum(total)
            self.bar.setValue(done)
        if not is_waiting_for_work() and self.wait(0):
            self.finished.emit()


class _ProgressNotice(QFrame):
    def __init__(self, window: QWidget, heading: str) -> None:
        super().__init__(window)
        self.setObjectName("waiting")
        title, bar = ShortLabel(scale=1.2, bold=True), progress_bar()
        title.setText(heading)
        bar.setMaximum(0)
        self.setLayout(column(title, bar, margin=2 * GAP, gap=12))
        self.resize(zoomed(_WIDTH), self.sizeHint().height())
        self.move(window.rect().center() - self.rect().center())


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Turn the collector off. A large game is a million objects with no cycles, and each search is a pause."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY_OBJECTS:
            gc.freeze()
            gc.unfreeze()  # which leaves them all in the oldest generation, unsearched
        if was_enabled:
            gc.enable()


@contextmanager
def _giving_way_to_the_window() -> Iterator[None]:
    """Make the worker hand Python's lock over at once. Painting a table asks for it a thousand times.

    Only for a lone worker: several would spend their time handing over to each other.
    """
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SHORTEST_TURN)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def wait_for(parent: QWidget, heading: str, work: Callable[[], T]) -> T:
    """Do work that cannot be stopped, showing progress if it takes a noticeable time.

    Keys and clicks wait meanwhile, and then land where they would have. A dialog would swallow them.
    """
    with waiting_for_work(), _without_garbage_collection(), _giving_way_to_the_window():
        job = Job(lambda _: work())
        if not job.wait(_MOMENT):
            loop, patience, notice = QEventLoop(), QTimer(singleShot=True), _ProgressNotice(parent.window(), heading)
            patience.timeout.connect(notice.show)
            patience.start(round(1000 * _PATIENCE))
            watch = QTimer(interval=_LOOK_EVERY_MS)
            watch.timeout.connect(lambda: loop.quit() if job.wait(0) else None)
            watch.start()
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            watch.stop()
            patience.stop()
            notice.hide()
            notice.deleteLater()
            job.wait()
    return job.result()


def paint_now() -> None:
    """Paint what is due. It takes many times longer once a worker competes for Python's lock."""
    with waiting_for_work():
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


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
