"""The one way in and the one way out for users' files."""

import codecs
import locale
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from parlour_core.errors import InputError, SaveError, located

T = TypeVar("T")

MIB = 2**20
FILE_LIMIT = 16 * MIB
ON_WINDOWS = sys.platform == "win32"

_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\..*)?", re.IGNORECASE)


def read_bytes(path: Path, limit: int = FILE_LIMIT) -> bytes:
    try:
        if path.is_dir():
            raise InputError("This is a folder; choose a file inside it", file=path)
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}", file=path) from error
    if len(data) > limit:
        raise InputError(f"The file is larger than the limit of {limit // MIB} MiB", file=path)
    return data


def code_page() -> str:
    """What Excel and old Notepads write on this system."""
    own = codecs.lookup(locale.getencoding()).name if ON_WINDOWS else "utf-8"
    return "cp1252" if own == "utf-8" else own


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Rolls look like noise to the library's test for prose, so no reading is rejected as messy,
    # and valid UTF-8 outranks whatever it finds more like a language.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", code_page()], threshold=float("inf"), preemptive_behaviour=False
    )
    reading = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    if reading is None or _BINARY.search(text := str(reading)) or text.startswith(("{\\rtf", "%PDF-")):
        raise InputError("This is not a plain text file; save it as plain text (UTF-8) and try again")
    return text


def read_file(path: Path, parse: Callable[[str], T], limit: int = FILE_LIMIT) -> T:
    with located(file=path):
        return parse(decode(read_bytes(path, limit)))


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def refuse_file_as_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SaveError("This is a file; choose a folder", file=folder)


def refuse_overwriting_input(output: Path, inputs: Iterable[Path]) -> None:
    if any(same_file(output, path) for path in inputs):
        raise SaveError("This file is one of the inputs; save under another name", file=output)


def legal_file_name(title: str) -> str:
    """A name without the characters that some system forbids in a file's name."""
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", title).split())


def refuse_windows_reserved_name(path: Path) -> None:
    """Refuse a name that Windows would seem to save, such as nul.txt (a device) or a:b.txt (a hidden part of a)."""
    if ON_WINDOWS and (_DEVICE.fullmatch(path.name) or ":" in path.name):
        raise SaveError("The file was not saved: Windows does not allow this name for a file", file=path)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Report the system's errors as a failure to save `path`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SaveError(f"The file was not saved: {error.strerror or error}", file=path) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole and on disk."""
    refuse_windows_reserved_name(path)
    with saving(path):
        if path.is_char_device() or path.is_fifo():
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.is_dir():
            raise SaveError("The file was not saved: this is a folder", file=path)
        if target.exists() and not os.access(target, os.W_OK):
            raise SaveError("The file was not saved: it is read-only", file=path)
        draft = target.with_name(f".parlour-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                _copy_permissions(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace_target_with_draft(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def write_file(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def _replace_target_with_draft(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError as error:
        # The folder and the file are known to be writable, and Windows says no more than "Access is denied".
        if ON_WINDOWS:
            raise OSError("another program, such as Excel, has it open. Close it there, and save again") from error
        raise


def _copy_permissions(source: Path, target: Path) -> None:
    # Best effort: a memory stick has no permissions, and only root may give a file away.
    with suppress(OSError):
        shutil.copymode(source, target)
        if hasattr(os, "chown"):
            old = source.stat()
            os.chown(target, -1, old.st_gid)
            os.chown(target, old.st_uid, -1)
