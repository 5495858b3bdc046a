"""Zips and tars, unpacked within limits and never outside their folder."""

import lzma
import shutil
import tarfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from gzip import BadGzipFile
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import is_clutter
from parlour_core.files import MIB, legal_file_name

SIZE_LIMIT = 128 * MIB
FILE_LIMIT = 10_000

_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DAMAGE = (
    *(BadZipFile, tarfile.TarError, BadGzipFile, zlib.error, lzma.LZMAError),
    *(EOFError, NotImplementedError, ValueError),
)


class Allowance:
    """How much may still be copied or unpacked."""

    def __init__(self, size: int = SIZE_LIMIT, files: int = FILE_LIMIT) -> None:
        self._most_size, self._most_files = size, files
        self._size = self._files = 0

    def take(self, size: int, files: int = 1) -> None:
        self._size += size
        self._files += files
        if self._size > self._most_size:
            raise BadSubmission(f"it holds more than the limit of {self._most_size // MIB:,} MiB")
        if self._files > self._most_files:
            raise BadSubmission(f"it holds more than the limit of {self._most_files:,} files")


def unpack(archive: Path, target: Path, allowance: Allowance, heartbeat: Callable[[], None] = lambda: None) -> None:
    kind, read = ("zip", _unzip) if archive.suffix.lower() == ".zip" else ("tar", _untar)
    try:
        read(archive, target, allowance, heartbeat)
    except _DAMAGE as error:
        raise BadSubmission(f"{archive.name} cannot be unpacked: it is damaged, or is not a plain {kind}") from error


def _unzip(archive: Path, target: Path, allowance: Allowance, heartbeat: Callable[[], None]) -> None:
    with ZipFile(archive) as opened:
        entries = [entry for entry in map(_with_repaired_name, opened.infolist()) if _should_extract(entry.filename)]
        # ZipFile reads no more than an entry declares, and `extract` keeps every name inside the target.
        allowance.take(sum(entry.file_size for entry in entries), len(entries))
        if any(entry.flag_bits & _ENCRYPTED for entry in entries):
            raise BadSubmission(f"{archive.name} needs a password")
        target.mkdir(exist_ok=True)
        for entry in entries:
            heartbeat()
            opened.extract(entry, target)


def _untar(archive: Path, target: Path, allowance: Allowance, heartbeat: Callable[[], None]) -> None:
    """Unpack a tar's plain files. tarfile's own `extract` would also make links and devices."""
    with tarfile.open(archive) as opened:
        target.mkdir(exist_ok=True)
        for entry in opened:
            heartbeat()
            allowance.take(entry.size)  # even to pass over an entry, it has to be unpacked
            name = "/".join(map(legal_file_name, entry.name.split("/")))  # on Windows, C: or \\ would lead elsewhere
            if entry.isfile() and _should_extract(name) and (content := opened.extractfile(entry)):
                path = target.joinpath(*_safe_path_parts(name))
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)


def _with_repaired_name(entry: ZipInfo) -> ZipInfo:
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            entry.filename = entry.filename.encode("cp437").decode()
    entry.filename = entry.filename.replace("\\", "/")  # as Windows PowerShell writes them
    return entry


def _safe_path_parts(name: str) -> list[str]:
    """The parts of a path, without those that would lead out of the target."""
    return [part for part in name.split("/") if part.strip(". ")]


def _should_extract(name: str) -> bool:
    return bool(_safe_path_parts(name)) and not any(map(is_clutter, _safe_path_parts(name)))
