"""Telling other running Parlours which league file this one has open. A double click on a file starts another."""

import os
import zlib
from pathlib import Path

from PySide6.QtCore import QLockFile


class Claim:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: QLockFile | None = None

    def is_anothers(self, path: Path) -> bool:
        lock = self._lock_on(path)
        if self._held and self._held.isLocked() and self._held.fileName() == lock.fileName():
            return False
        if lock.tryLock(0):
            lock.unlock()
        return lock.error() == QLockFile.LockError.LockFailedError

    def move_to(self, path: Path | None) -> None:
        lock = self._lock_on(path) if path else None
        if not (lock and self._held and self._held.fileName() == lock.fileName()):
            if self._held:
                self._held.unlock()
            self._held = lock
        if self._held and not self._held.isLocked():
            self._held.tryLock(0)

    def _lock_on(self, path: Path) -> QLockFile:
        name = zlib.crc32(os.fsencode(os.path.normcase(path.resolve())))
        lock = QLockFile(str(self._folder / f"league-{name:08x}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process has gone, however old it is
        return lock
