"""A line that says how the checker's work is going, and can stop it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from parlour_core.checking.box import library
from parlour_core.errors import Progress
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import explaining_errors
from parlour_desktop.ui.jobs import Job, progress_bar
from parlour_desktop.ui.requests import when_free
from parlour_desktop.ui.widgets import ShortLabel, button, row

Tell = Callable[[Any], object]
Work = Callable[[Progress, Tell], object]

_LOOK_EVERY_MS = 50


class WorkBar(QWidget):
    """Runs one piece of work at a time. What the work tells reaches the window in order, through `when_free`."""

    changed = Signal()
    """The work started or ended."""

    def __init__(self) -> None:
        super().__init__()
        self.status, self._bar = ShortLabel(bold=True, scale=1.1), progress_bar()
        self._bar.setFixedWidth(180)
        self._stop = button(action(self, "Stop", self.stop))
        self.setLayout(row((self.status, 1), self._bar, self._stop))
        self.setMinimumHeight(self._stop.sizeHint().height())
        self._job: Job[object] | None = None
        self._news: deque[Any] = deque()
        self._take: Tell = lambda _: None
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(lambda: when_free(self, self._deliver_queued_messages) if self._news else None)
        self._set_job(None)

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Work,
        take: Tell,
        done: Callable[[], object] = lambda: None,
        *,
        heading: str = "Building and checking…",
        builds: bool = True,
    ) -> None:
        """End any earlier work, and start this. `done` is called if it ends well, and an error is explained.

        Work that `builds` source waits for the checker's library, which is made at its first use.
        """
        self.stop()
        self._take = take

        def begin() -> None:
            self._start_job(heading, lambda progress: work(progress, self._news.append), done)

        if builds and not library.is_ready():
            self._start_job(f"{library.PREPARING}. This takes a minute or two…", library.prepare, begin)
        else:
            begin()

    def stop(self) -> None:
        """End the work, and with it every program. What it has told so far is still taken."""
        if self._job:
            self._job.stop()
            self.status.setText("Stopped.")
            self._set_job(None)
            self._deliver_queued_messages()

    def _start_job(self, heading: str, work: Callable[[Progress], object], done: Callable[[], object]) -> None:
        job = Job(work, self._bar)
        job.finished.connect(lambda: when_free(self, partial(self._finish_job, job, heading, done)))
        self.status.setText(heading)
        self._set_job(job)

    def _finish_job(self, job: Job[object], heading: str, done: Callable[[], object]) -> None:
        if job is self._job:
            if self.status.text() == heading:
                self.status.clear()
            self._deliver_queued_messages()
            self._set_job(None)
            with explaining_errors(self):
                job.result()
                done()

    def _deliver_queued_messages(self) -> None:
        while self._news:
            self._take(self._news.popleft())

    def _set_job(self, job: Job[object] | None) -> None:
        self._job = job
        self._bar.setMaximum(0)
        for part in (self._bar, self._stop):
            part.setVisible(job is not None)
        if job:
            self._timer.start()
        else:
            self._timer.stop()
        self.changed.emit()
