"""A real window to measure, and the clocks to measure it by."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from parlour_desktop.__main__ import load_qt_without_import_hook, tune_interpreter
from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.look.theme import QT_ARGUMENTS

BEAT_MS = 5


class Span(NamedTuple):
    """Milliseconds. A busy machine stretches the clock's far more than the processor's."""

    clock: float
    processor: float

    @classmethod
    def now(cls) -> "Span":
        return cls(1000 * time.perf_counter(), 1000 * time.process_time())

    def since(self, earlier: "Span") -> "Span":
        return Span(self.clock - earlier.clock, self.processor - earlier.processor)

    def __str__(self) -> str:
        return f"{self.clock:.0f} ms ({self.processor:.0f} of processor time)"


def longest(spans: Iterable[Span]) -> Span:
    return Span(*map(max, zip(*spans, strict=True)))


def typical(spans: Iterable[Span]) -> Span:
    return Span(*map(median, zip(*spans, strict=True)))


def idle(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


@contextmanager
def main_window(home: Path) -> Iterator[MainWindow]:
    tune_interpreter()
    load_qt_without_import_hook()
    app = QApplication(QT_ARGUMENTS)
    window = MainWindow(home)
    window.show()
    idle(500)
    yield window
    window.recovery.close()
    app.shutdown()


def with_repaint(step: Callable[[], object]) -> Span:
    start = Span.now()
    step()
    QApplication.processEvents()
    return Span.now().since(start)


def summary(spans: list[Span]) -> str:
    return f"median {typical(spans)}, slowest {longest(spans)}"


@contextmanager
def pauses() -> Iterator[list[Span]]:
    """Afterwards, the gaps between the beats of a timer on the window's thread."""
    beats, gaps = [Span.now()], []
    timer = QTimer(interval=BEAT_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: beats.append(Span.now()))
    timer.start()
    yield gaps
    timer.stop()
    gaps += (later.since(earlier) for earlier, later in pairwise([*beats, Span.now()]))
