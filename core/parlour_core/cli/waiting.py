"""Long work in a terminal: a progress bar, and a safe way to stop."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from parlour_core.errors import Cancelled

BAR_WIDTH = 30
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Wait:
    """Long work's progress, shown as a bar on standard error if that is a terminal."""

    def __init__(self, unit: str) -> None:
        self.ended = False
        self._unit = unit
        self._in_view = bool(sys.stderr and sys.stderr.isatty())
        self._due = 0.0

    def progress(self, done: int, total: int) -> None:
        if self.ended:
            raise Cancelled
        if self._in_view and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            bar = "#" * (BAR_WIDTH * done // total)
            print(f"\r[{bar:{BAR_WIDTH}}] {done:,} of {total:,} {self._unit}", end="", file=sys.stderr, flush=True)

    def hide_bar(self) -> None:
        if self._in_view and self._due:
            print(f"\r{' ' * (BAR_WIDTH + 40)}\r", end="", file=sys.stderr, flush=True)
        self._in_view = False


@contextmanager
def waiting(unit: str) -> Iterator[Wait]:
    """Show progress, and let Ctrl+C or a closed terminal cancel the work at its next report.

    A KeyboardInterrupt would not do: Python drops one that lands in a finalizer, and the work then runs on.
    """
    wait = Wait(unit)

    def end(*_: object) -> None:
        wait.ended = True

    numbers = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]  # as under nohup
    before = {number: signal.signal(number, end) for number in heeded}
    try:
        yield wait
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        wait.hide_bar()
    if wait.ended:
        raise Cancelled
