"""Copies of unsaved work, for the next start after a crash or a kill.

Each running Parlour holds a lock named after its session, so that another leaves its copies alone.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from parlour_core.errors import InputError
from parlour_core.files import saving, write_file
from parlour_desktop.documents.document import Document, Origin
from parlour_desktop.documents.locks import make_lock_file

VERSION = 1
_DELAY_MS = 150


class Slot(NamedTuple):
    """A tab, and which of its documents, counted from 0."""

    game: str
    number: int = 0

    @classmethod
    def read(cls, text: str) -> "Slot":
        game, _, number = text.partition("-")
        return cls(game, int(number or 0))

    def __str__(self) -> str:
        return f"{self.game}-{self.number}" if self.number else self.game


class Leftover(NamedTuple):
    path: Path
    slot: Slot
    name: str
    texts: list[str]
    origins: list[Origin | None]
    imported: list[Path]

    @property
    def is_file_saved_since(self) -> bool:
        """Whether a file that it came from has been saved since."""
        return any(origin and origin.path.exists() and not origin.is_current for origin in self.origins)

    def restore(self, document: Document[Any]) -> None:
        assert document.format.read
        document.load(document.format.read(self.texts), self.origins, self.name, saved=False)
        for path in self.imported:
            document.protect_imported_file(path)
        document.state_changed.emit()


class Recovery(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject, folder: Path) -> None:
        super().__init__(parent)
        self._folder = folder
        self._session = os.urandom(6).hex()
        self._lock = self._session_lock_file(self._session)
        self._documents: dict[Slot, Document[Any]] = {}
        self._waiting: set[Slot] = set()
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.flush)

    def watch(self, slot: Slot, document: Document[Any]) -> None:
        def changed() -> None:
            # One edit may wait until it has been painted. A second is written at once, so that at most one is lost.
            overdue = bool(self._waiting)
            self._waiting.add(slot)
            if overdue or not document.modified:
                self.flush()
            else:
                self._timer.start()

        self._documents[slot] = document
        document.state_changed.connect(changed)

    def flush(self) -> bool:
        """Bring the copies up to date, and say whether that worked."""
        try:
            for slot in sorted(self._waiting):
                self._write_or_delete_copy(slot)
                self._waiting.remove(slot)
        except InputError as error:
            self.failed.emit(f"Save soon: no recovery copy could be kept. {error.cause}.")
            return False
        return True

    def close(self) -> None:
        """Delete the copies, now that the user has saved or discarded everything."""
        self._waiting.clear()
        for slot in self._documents:
            with suppress(OSError):
                self._copy_path(slot).unlink()
        self._lock.unlock()

    def leftovers(self) -> Iterator[Leftover]:
        """The copies that ended sessions left, newest first. Each is locked while it is on offer."""
        for path in sorted(
            self._folder.glob("*.json"), key=lambda each: (Origin.now(each).stamp or (0, 0))[1], reverse=True
        ):
            session, _, slot = path.stem.partition("-")
            lock = self._session_lock_file(session)
            if session != self._session and lock.tryLock(0):
                try:
                    if leftover := _read_recovery_copy(path, slot):
                        yield leftover
                finally:
                    lock.unlock()

    def _session_lock_file(self, session: str) -> QLockFile:
        return make_lock_file(self._folder / f"{session}.lock")

    def _copy_path(self, slot: Slot) -> Path:
        return self._folder / f"{self._session}-{slot}.json"

    def _write_or_delete_copy(self, slot: Slot) -> None:
        document, path = self._documents[slot], self._copy_path(slot)
        if not document.modified:
            with suppress(OSError):
                path.unlink()
            return
        with saving(path):
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        copy = {
            "version": VERSION,
            "name": document.name,
            "texts": [document.text(part) for part in document.parts],
            "files": [origin and [str(origin.path), origin.stamp] for origin in document.origins],
            "imported": list(map(str, document.imported)),
        }
        write_file(path, json.dumps(copy).encode())


def _read_recovery_copy(path: Path, slot: str) -> Leftover | None:
    """A recovery copy, or None for one that is damaged or from a newer Parlour, which stays where it is."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        copy = json.loads(path.read_bytes())
        if copy["version"] == VERSION:
            origins = [each and Origin(Path(each[0]), each[1] and tuple(each[1])) for each in copy["files"]]
            texts, imported = list(map(str, copy["texts"])), list(map(Path, copy.get("imported", ())))
            return Leftover(path, Slot.read(slot), str(copy["name"]), texts, origins, imported)
    return None
