"""Errors that are the user's to mend, as opposed to faults in Parlour."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(Exception):
    """Something given to Parlour is wrong. Lines and columns count from 1; `text` is the offending line."""

    def __init__(
        self,
        cause: str,
        *,
        file: Path | None = None,
        line: int | None = None,
        column: int | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column
        self.text = text

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class SaveError(InputError):
    """A file could not be written. Whatever was there before is still whole."""


class Cancelled(Exception):
    """The user stopped a long job."""


Progress = Callable[[int, int], None]
"""Told how much of some long work is done, out of how much. It may raise Cancelled."""


@contextmanager
def located(*, file: Path | None = None, line: int | None = None, text: str | None = None) -> Iterator[None]:
    """Give errors the parts of their place that the code raising them does not know."""
    try:
        yield
    except InputError as error:
        error.file = error.file or file
        error.line = error.line or line
        error.text = error.text or text
        raise


def check_range(what: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise InputError(f"{what} must be from {lowest:,} to {highest:,}, not {value:,}")
