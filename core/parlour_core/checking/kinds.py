"""Telling source, archives and programs from other files."""

import os
import re
from contextlib import suppress
from pathlib import Path

SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".c")
HEADER_SUFFIXES = (".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".inl")
OTHER_ARCHIVES = (".7z", ".rar", ".gz")
"""Those that Parlour cannot unpack."""

_DOCUMENTS = (".txt", ".rtf", ".doc", ".docx", ".odt", ".pdf")
_ELF = b"\x7fELF"
_COMPILED = (_ELF, b"MZ\x90", b"MZx", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_ARCHIVE = re.compile(r"(?<=.)\.(zip|tgz|tar|tar\.(gz|bz2|xz))$", re.I)
_CLUTTER = re.compile(r"\..*|__MACOSX|CMakeFiles|.*\.dSYM|Thumbs\.db|desktop\.ini", re.I)


def path_exists(path: Path | str) -> bool:
    return os.path.exists(path)  # noqa: PTH110 - Path.exists raises on a word that is too long for a name


def is_source(path: Path) -> bool:
    return path.suffix.lower() in SOURCE_SUFFIXES


def is_source_or_header(path: Path) -> bool:
    return path.suffix.lower() in SOURCE_SUFFIXES + HEADER_SUFFIXES


def is_source_misnamed(path: Path) -> bool:
    """Whether an editor has added a suffix to the name of some code, as in main.cpp.txt."""
    return path.suffix.lower() in _DOCUMENTS and is_source_or_header(Path(path.stem))


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE.search(path.name))


def name_without_suffix(path: Path) -> str:
    """A file's name without its suffix, which in work.tar.gz has two parts."""
    return _ARCHIVE.sub("", path.name) if is_archive(path) else path.stem


def is_makefile(path: Path) -> bool:
    """Whether a file is a Makefile, even a misnamed one."""
    return "makefile" in path.name.lower() or path.name.lower() in ("make", "make.txt")


def is_clutter(name: str) -> bool:
    """Whether a name is of something that systems and editors leave in a folder."""
    return bool(_CLUTTER.fullmatch(name)) and name not in (".", "..")


def is_compiled(path: Path) -> bool:
    return _first_bytes(path).startswith(_COMPILED)


def is_program(path: Path) -> bool:
    return is_compiled(path) or _first_bytes(path).startswith(b"#!")


def can_run_under_valgrind(path: Path) -> bool:
    """Whether a file is a dynamically linked Linux program.

    In a static program, valgrind sees no heap and blames the C library for faults that are none.
    """
    start = _first_bytes(path, 4096)
    return start.startswith(_ELF) and b"/ld" in start


def is_built_with_sanitizer(path: Path) -> bool:
    return is_compiled(path) and b"__asan_init" in _first_bytes(path, 2**26)


def is_submission_path(path: Path) -> bool:
    """Whether something that the user opens is a program's, rather than a game's."""
    return path.is_dir() or is_archive(path) or is_source_or_header(path) or is_makefile(path) or is_program(path)


def _first_bytes(path: Path, size: int = 4) -> bytes:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(size)
    return b""
