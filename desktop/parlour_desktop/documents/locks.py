"""Telling other running Parlours what this one is using."""

import os
import zlib
from pathlib import Path

from PySide6.QtCore import QLockFile

from parlour_core.errors import Cancelled


class LeftToOtherWindow(Cancelled):
    """The user chose not to open a file that another Parlour has open."""


def make_lock_file(path: Path) -> QLockFile:
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)  # stale only once its process has gone, however old it is
    return lock


class Claim:
    """A lock on the file that a tab has open, since a double click on that file starts another Parlour."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None
        self._held: QLockFile | None = None

    def is_held_by_another_window(self, path: Path) -> bool:
        lock = self._lock_file_for(path)
        if self._held and self._held.isLocked() and self._held.fileName() == lock.fileName():
            return False
        if lock.tryLock(0):
            lock.unlock()
        return lock.error() == QLockFile.LockError.LockFailedError

    def hold_lock_on(self, path: Path | None) -> None:
        if path != self._path:
            if self._held:
                self._held.unlock()
            self._path, self._held = path, self._lock_file_for(path) if path else None
        if self._held and not self._held.isLocked():
            self._held.tryLock(0)

    def _lock_file_for(self, path: Path) -> QLockFile:
        name = zlib.crc32(os.fsencode(os.path.normcase(path.resolve())))
        return make_lock_file(self._folder / f"open-{name:08x}.lock")
