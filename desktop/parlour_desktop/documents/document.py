"""What a tab has open: an immutable value, its history, and the files that it came from."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from parlour_core.files import legal_file_name
from parlour_desktop.ui.requests import is_waiting_for_work

T = TypeVar("T")


@dataclass(frozen=True)
class Format(Generic[T]):
    """How a value is stored, in one file for each of its parts."""

    parts: tuple[str, ...]
    """What each file holds, such as "the match"."""
    file_names: tuple[str, ...]
    write: Callable[[T, int], str]
    read: Callable[[Sequence[str]], T] | None
    """None if edits are only settings, which never need saving or recovering."""
    changes: Callable[[T, T], Sequence[str]] | None = None
    """What changed from an older value to a newer, in the user's words. With it, earlier versions are kept."""
    check_results: Callable[[Path], None] | None = None
    """Refuses a file that the document's results must not replace."""


class Origin(NamedTuple):
    """A file, and its size and time when Parlour last read or wrote it."""

    path: Path
    stamp: tuple[int, int] | None

    @classmethod
    def now(cls, path: Path) -> "Origin":
        try:
            status = path.stat()
        except OSError:
            return cls(path, None)
        return cls(path, (status.st_size, status.st_mtime_ns))

    @property
    def is_current(self) -> bool:
        return Origin.now(self.path) == self


class Document(QObject, Generic[T]):
    edited = Signal()
    """By an edit, or by undoing one."""
    loaded = Signal()
    state_changed = Signal()
    """The name, the history or the modified mark."""

    def __init__(self, parent: QObject, stored_as: Format[T], value: T, name: str) -> None:
        super().__init__(parent)
        self.format = stored_as
        self.parts = range(len(stored_as.parts))
        self.value = value
        self.origins: list[Origin | None] = [None for _ in self.parts]
        self.imported: list[Path] = []
        """Files whose content came in, and that must never be saved over."""
        self.saver: Callable[[bool], object] | None = None
        """Saves a document that is no plain file, such as a folder. It is told whether to ask where."""
        self.history = QUndoStack(self)
        self._untitled = self._sample_name = name
        self._gathering = False
        self._saved: list[T | None] = [value for _ in self.parts]

    @property
    def name(self) -> str:
        return " and ".join(origin.path.name for origin in self.origins if origin) or self._untitled

    @property
    def paths(self) -> list[Path]:
        return [origin.path for origin in self.origins if origin]

    @property
    def modified(self) -> bool:
        return self.format.read is not None and not self.history.isClean()

    @property
    def saved_value(self) -> T:
        """The value as it was last opened or saved, or else as it is."""
        return self.value if self._saved[0] is None else self._saved[0]

    def file_name(self, part: int) -> str:
        """What to suggest when it is saved."""
        if origin := self.origins[part]:
            return origin.path.name
        usual = self.format.file_names[part]
        has_own_name = len(self.parts) == 1 and self._untitled != self._sample_name
        return legal_file_name(self._untitled) + Path(usual).suffix if has_own_name else usual

    def text(self, part: int) -> str:
        return self.format.write(self.value, part)

    def is_unsaved(self, part: int) -> bool:
        saved = self._saved[part]
        return saved is None or (saved is not self.value and self.format.write(saved, part) != self.text(part))

    def edit(self, description: str, value: T, *, merge: bool = False) -> None:
        """Replace the value, undoably. With `merge` it joins the last edit, if that is unsaved and has this name."""
        _raise_if_waiting_for_work()
        if self._gathering:
            self.value = value
            self.edited.emit()
        elif merge and self.history.undoText() == description and self.modified and not self.history.canRedo():
            self.value = value
            self.edited.emit()
            self.state_changed.emit()
        elif value != self.value:
            self.history.push(_Edit(self, description, value))
            self.state_changed.emit()

    @contextmanager
    def as_one_edit(self, description: str) -> Iterator[None]:
        """Edits made inside undo together, and an error takes them all back."""
        before, self._gathering = self.value, True
        try:
            yield
            after = self.value
        finally:
            self.value, self._gathering = before, False
            self.edited.emit()
        self.edit(description, after)

    def undo(self) -> None:
        self.history.undo()
        self.state_changed.emit()

    def redo(self) -> None:
        self.history.redo()
        self.state_changed.emit()

    def load(self, value: T, origins: Sequence[Origin | None] = (), name: str = "", *, saved: bool = True) -> None:
        _raise_if_waiting_for_work()
        self.origins = list(origins) or [None for _ in self.parts]
        self._untitled, self.imported = name or "Untitled", []
        self._saved = [value if saved else None for _ in self.parts]
        self._reset_value_and_history(value, clean=saved)

    def load_part(self, value: T, part: int, origin: Origin) -> None:
        """Open one file. The other parts keep their files and their unsaved edits."""
        _raise_if_waiting_for_work()
        self.origins[part], self._saved[part] = origin, value
        clean = not any(self.is_unsaved(other) for other in self.parts if other != part)
        self._reset_value_and_history(value, clean=clean)

    def protect_imported_file(self, path: Path) -> None:
        """Note a file that must never be saved over. Call it after `load`, or before `edit`."""
        self.imported.append(path.absolute())

    def mark_part_saved(self, part: int, path: Path) -> None:
        self.origins[part], self._saved[part] = Origin.now(path), self.value
        self.state_changed.emit()

    def rename(self, name: str) -> None:
        """Name a document that has no file."""
        self._untitled = name
        self.state_changed.emit()

    def mark_saved(self) -> None:
        self.history.setClean()
        self.state_changed.emit()

    def _reset_value_and_history(self, value: T, *, clean: bool) -> None:
        self.value = value
        self.history.clear()
        if not clean:
            self.history.resetClean()
        self.loaded.emit()
        self.state_changed.emit()


def _raise_if_waiting_for_work() -> None:
    if is_waiting_for_work():
        raise RuntimeError("A document was changed in the middle of another request; use requests.when_free")


class _Edit(QUndoCommand):
    def __init__(self, document: Document[T], description: str, value: T) -> None:
        super().__init__(description)
        self._document, self._other = document, value

    def redo(self) -> None:
        self._document.value, self._other = self._other, self._document.value
        self._document.edited.emit()

    undo = redo
