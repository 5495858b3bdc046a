"""Earlier versions of a user's file, kept in Parlour's own folder whenever the file is replaced.

Each path has a folder, with a `SAVED-REPLACED-DIGEST.gz` for each version and an empty `SAVED-DIGEST.saved` for each
save. A file that was moved or renamed is known by the digest of its bytes, and its versions are then copied to the
folder of its new path. So two copies of one file share their past, and nothing that comes after it.
"""

import gzip
import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.files import decode, write_file

_SECOND = 10**9
_DAY = 24 * 60 * 60 * _SECOND
_ALL_KEPT_FOR = 7 * _DAY
_ONE_A_DAY_KEPT_FOR = 731 * _DAY


class Version(NamedTuple):
    """One earlier version. Its times are in nanoseconds since 1970."""

    saved: int
    replaced: int
    copy: Path

    @property
    def saved_at(self) -> datetime:
        return datetime.fromtimestamp(self.saved // _SECOND)

    def text(self) -> str:
        """What the file held."""
        try:
            return decode(gzip.decompress(self.copy.read_bytes()))
        except (OSError, EOFError, zlib.error) as error:
            raise InputError("The copy of this version is damaged") from error


class Versions:
    """The earlier versions of every file."""

    def __init__(self, folder: Path, clock: Callable[[], int] = time.time_ns) -> None:
        self._folder, self._clock = folder, clock

    def of(self, path: Path) -> list[Version]:
        """The earlier versions of a file, newest first."""
        with suppress(OSError):
            self._adopt_versions_if_moved(path, path.read_bytes())
        return _versions_in(self._versions_folder_of(path))

    def save(self, path: Path, data: bytes, *, was_at: Path | None = None) -> bool:
        """Write a file, and say whether what was there could be kept. `was_at` is its path before a Save as."""
        is_kept = True
        try:
            self._back_up_current_contents(path, data)
        except (OSError, InputError):
            is_kept = False
        write_file(path, data)
        with suppress(OSError):
            folder = self._ensure_versions_folder(path)
            (folder / f"{self._clock()}-{_digest(data)}.saved").touch()
            if was_at:
                _copy_versions(self.of(was_at), folder)
            self._delete_old_versions()
        return is_kept

    def _versions_folder_of(self, path: Path) -> Path:
        return self._folder / _digest(os.fsencode(os.path.normcase(os.path.realpath(path))))

    def _ensure_versions_folder(self, path: Path) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        (folder := self._versions_folder_of(path)).mkdir(exist_ok=True)
        return folder

    def _back_up_current_contents(self, path: Path, new: bytes) -> None:
        """Copy what the file holds, unless the new bytes are the same."""
        if not path.is_file():
            return
        old, saved = path.read_bytes(), path.stat().st_mtime_ns
        self._adopt_versions_if_moved(path, old)
        folder, digest = self._ensure_versions_folder(path), _digest(old)
        # A save that failed has kept it already.
        if old != new and not any(folder.glob(f"{saved}-*-{digest}.gz")):
            write_file(folder / f"{saved}-{self._clock()}-{digest}.gz", gzip.compress(old, compresslevel=6))

    def _adopt_versions_if_moved(self, path: Path, data: bytes) -> None:
        """If these bytes were saved under another path, bring along the versions that came before them."""
        saves = list(self._folder.glob(f"*/*-{_digest(data)}.saved"))
        if any(save.parent == self._versions_folder_of(path) for save in saves):
            return
        for save in saves:
            folder = self._ensure_versions_folder(path)
            _copy_versions(
                [each for each in _versions_in(save.parent) if each.replaced <= _time_of_save_marker(save)], folder
            )
            shutil.copy(save, folder)

    def _delete_old_versions(self) -> None:
        """Delete all but each day's last version after a week, and everything after two years."""
        now = self._clock()
        for folder in self._folder.iterdir():
            days = set()
            for version in _versions_in(folder):
                age, day = now - version.replaced, version.saved_at.date()
                if age > _ONE_A_DAY_KEPT_FOR or (age > _ALL_KEPT_FOR and day in days):
                    version.copy.unlink()
                days.add(day)
            for save in folder.glob("*.saved"):
                if now - _time_of_save_marker(save) > _ONE_A_DAY_KEPT_FOR:
                    save.unlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _time_of_save_marker(save: Path) -> int:
    """When a save was noted. A stray file's name counts as long ago."""
    when = save.name.partition("-")[0]
    return int(when) if when.isdecimal() else 0


def _versions_in(folder: Path) -> list[Version]:
    """The versions kept in a folder, newest first."""
    versions = []
    for copy in folder.glob("*.gz"):
        with suppress(ValueError):
            saved, replaced, _ = copy.stem.split("-")
            versions.append(Version(int(saved), int(replaced), copy))
    return sorted(versions, key=lambda version: version.replaced, reverse=True)


def _copy_versions(versions: list[Version], folder: Path) -> None:
    for version in versions:
        if not (folder / version.copy.name).exists():
            shutil.copy(version.copy, folder)
