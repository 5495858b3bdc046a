"""One request at a time, in the order of asking.

A dialog and slow work both wait in an event loop of their own, where timers go on firing. So whatever a timer, a drop
or the system asks for is queued here, and is carried out only once the request before it is over.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

Request = Callable[[], object]

_queue: deque[tuple[QObject, Request]] = deque()
_depth = 0
"""How many commands, dialogs and pieces of slow work are under way, each inside the one before."""
_slow_work = 0


def is_busy() -> bool:
    """Whether a request is under way."""
    return _depth > 0


def is_waiting_for_work() -> bool:
    """Whether a request is held up by slow work. Any code that runs meanwhile is not that request's."""
    return _slow_work > 0


@contextmanager
def busy() -> Iterator[None]:
    """Hold queued requests back until this is over."""
    global _depth
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1
        if _queue and not _depth:
            QTimer.singleShot(0, _carry_out_queue)


@contextmanager
def waiting_for_work() -> Iterator[None]:
    """Hold queued requests back, and forbid any change to a document, until this is over."""
    global _slow_work
    _slow_work += 1
    try:
        with busy():
            yield
    finally:
        _slow_work -= 1


def when_free(owner: QObject, request: Request) -> None:
    """Queue a request. It is dropped if its owner is deleted first."""
    _queue.append((owner, request))
    QTimer.singleShot(0, _carry_out_queue)


def carry_out(owner: QObject, command: Request) -> None:
    """Run a user's command at once, after whatever was asked for earlier. One inside a dialog is part of the dialog."""
    if is_busy():
        command()
    else:
        _queue.append((owner, command))
        _carry_out_queue()


def _carry_out_queue() -> None:
    while _queue and not is_busy():
        owner, request = _queue.popleft()
        if isValid(owner):
            with busy():
                request()
