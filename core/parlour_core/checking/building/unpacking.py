"""A scratch copy of a submission. The submission itself is only read."""

import lzma
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from parlour_core.checking.building.sources import included_names, is_aside, read_source
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import is_clutter, is_code, is_compiled, is_makefile, is_source, is_zip
from parlour_core.checking.submission import Submission
from parlour_core.files import MIB

SIZE_LIMIT = 128 * MIB
FILE_LIMIT = 10_000

_STALE = (".o", ".obj", ".gch", ".pch", ".exe", ".pdb", ".ilk", ".d")
_DEEPEST_ZIP = 3
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_ZIP_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError)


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


def copy_submission(submission: Submission, target: Path) -> Path:
    """The project's own folder in the copy, however many folders it was wrapped in."""
    allowance = Allowance()
    target.mkdir()
    try:
        files = dict(_files(submission, allowance))
        for name, source in files.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / name)
        # A zip beside loose source is a backup of it, unless that source is only tests.
        for _ in range(_DEEPEST_ZIP):
            copied = sorted(path for path in target.rglob("*") if path.is_file())
            if any(is_source(path) and not is_aside(path.name) for path in copied):
                break
            for archive in filter(is_zip, copied):
                unzip(archive, archive.with_suffix(""), allowance)
                archive.unlink()
        for path in list(target.rglob("*")):
            if path.is_file() and _is_stale(path):
                path.unlink()
    except OSError as error:
        culprit = Path(error.filename).name if error.filename else "a file"
        raise BadSubmission(f"{culprit} cannot be read: {error.strerror}") from error
    while len(entries := list(target.iterdir())) == 1 and entries[0].is_dir():
        target = entries[0]
    return target


def unzip(archive: Path, target: Path, allowance: Allowance, heartbeat: Callable[[], None] = lambda: None) -> None:
    try:
        with ZipFile(archive) as opened:
            entries = [entry for entry in opened.infolist() if _is_wanted(entry)]
            # ZipFile reads no more than an entry declares, and `extract` keeps every name inside the target.
            allowance.take(sum(entry.file_size for entry in entries), len(entries))
            if any(entry.flag_bits & _ENCRYPTED for entry in entries):
                raise BadSubmission(f"{archive.name} needs a password")
            target.mkdir(exist_ok=True)
            for entry in entries:
                heartbeat()
                opened.extract(entry, target)
    except _ZIP_ERRORS as error:
        raise BadSubmission(f"{archive.name} cannot be unpacked: it is damaged, or is not a plain zip") from error


def _is_wanted(entry: ZipInfo) -> bool:
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            entry.filename = entry.filename.encode("cp437").decode()
    entry.filename = entry.filename.replace("\\", "/")  # as Windows PowerShell writes them
    parts = PurePosixPath(entry.filename).parts
    return bool(set(parts) - {"/", ".."}) and not any(map(is_clutter, parts))


def _is_stale(path: Path) -> bool:
    return path.suffix.lower() in _STALE or is_compiled(path)


def _files(submission: Submission, allowance: Allowance) -> Iterator[tuple[Path, Path]]:
    """Each file's name in the copy, and where it is. All are counted before any is copied."""
    for name, part in submission.parts.items():
        if part.is_dir():
            found = ((name / path.relative_to(part), path) for path in _walk(part))
        elif submission.with_neighbours and is_code(part):
            found = ((path.relative_to(part.parent), path) for path in _with_neighbours(part))
        else:
            found = (each for each in [(Path(name), part)])
        for copy, path in found:
            allowance.take(path.stat().st_size)
            yield copy, path


def _walk(folder: Path) -> Iterator[Path]:
    root = folder.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for path in (Path(parent, name) for name in sorted(names) if not is_clutter(name)):
            # A link that leads out of the submission could lead to another student's.
            if path.is_file() and path.resolve().is_relative_to(root) and not _is_stale(path):
                yield path


def _with_neighbours(source: Path) -> list[Path]:
    """A file, the headers beside it that it includes, and their own source files."""
    beside = [path for path in sorted(source.parent.iterdir()) if is_code(path) and path.is_file()]
    found = [source]
    for path in found:
        stems = {Path(name).stem.lower() for name in included_names(read_source(path), quoted_only=True)}
        found += [other for other in beside if other.stem.lower() in stems and other not in found]
    makefiles = [path for path in source.parent.iterdir() if is_makefile(path) and path.is_file()]
    return found + makefiles
