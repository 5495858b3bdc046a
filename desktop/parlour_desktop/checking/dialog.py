"""What the check and class views share: a path, the settings, and a job whose verdicts come in as it runs."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from parlour_core.checking.plan import Plan
from parlour_core.checking.verdict import Verdict
from parlour_core.errors import Progress
from parlour_desktop.checking.form import PlanForm, choose_folder
from parlour_desktop.checking.link import GameLink
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import Dialog, explaining_errors
from parlour_desktop.ui.jobs import Job, progress_bar
from parlour_desktop.ui.widgets import ShortLabel, button, column, label, row

Tell = Callable[[Verdict[Any]], object]
Work = Callable[[Progress, Tell], object]

_LOOK_EVERY_MS = 50
_LARGEST = (1080, 720)


class CheckingDialog(Dialog):
    def __init__(self, link: GameLink[Any], heading: str, *, verb: str, subject: str, results: QWidget) -> None:
        super().__init__(link.tab, heading)
        self.link, self.host = link, link.tab.host
        self._heading, self._key = heading, f"checking/{link.exercise.name}/{subject.lower()}"
        self.path = QLineEdit(self.host.preferences.get(self._key, ""))
        self.path.setAccessibleName(subject)
        self.path.setAcceptDrops(False)
        self.path.selectAll()
        self.form = PlanForm(link)
        self.form.changed.connect(self._show_title)
        self.status, self.bar = ShortLabel(bold=True, scale=1.1), progress_bar()
        self.bar.setFixedWidth(220)
        folder = button(action(self, "Folder…", self._choose_folder))
        file = button(action(self, "File or zip…", self._choose_files))
        self.settings = QWidget()
        self.settings.setLayout(column(row(label(subject), (self.path, 1), folder, file), self.form))
        progress = QWidget()
        progress.setLayout(row((self.status, 1), self.bar))
        for at, part in enumerate((self.settings, progress, results), 1):
            self.body.insertWidget(at, part, stretch=1 if part is results else 0)
        self._job: Job[object] | None = None
        self._news: deque[Verdict[Any]] = deque()
        self._timer = QTimer(self, interval=_LOOK_EVERY_MS)
        self._timer.timeout.connect(self._take_news)
        self._start = self.add_button(verb, self.start, primary=True)
        self._stop = self.add_button("Stop", self.stop)
        self.finished.connect(self.stop)
        self.setAcceptDrops(True)
        self._show_title()

    @property
    def is_running(self) -> bool:
        return self._job is not None

    def prepare(self, text: str, plan: Plan[Any]) -> Work:
        """Clear the last results, and give the work for another thread."""
        raise NotImplementedError

    def take(self, verdict: Verdict[Any]) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the status and the buttons up to date."""
        self.bar.setVisible(self.is_running)
        self._stop.setVisible(self.is_running)
        self._start.setEnabled(not self.is_running)
        self.settings.setEnabled(not self.is_running)

    def focus_after_work(self) -> QWidget:
        """Enter checks again."""
        return self._start

    def set_paths(self, paths: Sequence[Path]) -> None:
        self.path.setText(str(paths[0]) if len(paths) == 1 else " ".join(f'"{path}"' for path in paths))

    def show_and_wait(self, *, start: bool = False) -> None:
        self.add_button("Close", self.reject)
        self.refresh()
        self.path.setFocus()
        if start:
            QTimer.singleShot(0, self, self.start)
        room = self.link.tab.window().size()
        self.run(min(_LARGEST[0], room.width() - 40), min(_LARGEST[1], room.height() - 40))

    def add_command(self, text: str, run: Callable[[], object]) -> QPushButton:
        made = self.add_button(text, action(self, text, run).trigger)
        made.setAutoDefault(False)
        return made

    def start(self) -> None:
        if self.is_running:
            return
        with explaining_errors(self):
            work = self.prepare(self.path.text().strip(), self.form.plan())
            self.host.preferences.set(self._key, self.path.text())
            self._job = Job(lambda progress: work(progress, self._news.append), self.bar)
            self._job.finished.connect(self._finish)
            self._timer.start()
            self.refresh()

    def stop(self) -> None:
        """End the work, and with it every program."""
        if self._job:
            self._job.stop()
            self._finish()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.is_running and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.set_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.acceptProposedAction()
        QTimer.singleShot(0, self, self.start)

    def _choose_folder(self) -> None:
        self.set_paths([choose_folder(self, self.host.preferences, "Choose the folder")])
        self._start.setFocus()

    def _choose_files(self) -> None:
        self.set_paths(self.host.filing.choose("Choose the files", several=True))
        self._start.setFocus()

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self._heading} against {self.form.exercise().standard}")

    def _take_news(self) -> None:
        while self._news:
            self.take(self._news.popleft())
            self.refresh()

    def _finish(self) -> None:
        job, self._job = self._job, None
        self._timer.stop()
        self._take_news()
        self.refresh()
        self.focus_after_work().setFocus()
        with explaining_errors(self):
            if job:
                job.result()
