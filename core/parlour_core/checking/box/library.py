"""The headers and the code that students' programs are built with, and where they are kept.

A packaged Parlour carries them ready built. Otherwise they are built on first use, in two parts: the standard library,
which takes a minute, and Parlour's runtime, which takes a second. Each part's folder is named for what it was made
from, and gets that name only once it is whole.
"""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from parlour_core.checking.box import standard_library
from parlour_core.checking.box.tools import (
    IS_BUNDLED,
    TARGET,
    run_zig_for_setup,
    system_include_flags,
    zig_folder,
    zig_program,
)
from parlour_core.checking.running.runner import Runner
from parlour_core.errors import InputError, Progress
from parlour_core.home import home_folder

PREPARING = "Setting up the checker, once only"
FOLDER_VARIABLE = "PARLOUR_LIBRARY"

_RUNTIME = Path(__file__).with_name("runtime")
_HEADERS = Path(__file__).with_name("headers")
_RUNTIME_FLAGS = (*TARGET[:2], "-std=gnu23", "-O2", "-fno-builtin", "-fno-strict-aliasing", "-mexception-handling")
_UNFINISHED = "unfinished-"
_RENAMING_TRIES = 20
_ABANDONED_SECONDS = 24 * 3600


class CheckerMissing(InputError):
    """This copy of Parlour came without the compiler."""


@dataclass(frozen=True)
class BuiltLibrary:
    standard: Path
    runtime: Path

    @property
    def headers(self) -> list[Path]:
        """The folders to search, in order."""
        return [self.runtime / "gnu", self.standard / "c++", self.standard / "clang", self.standard / "c"]

    @property
    def objects(self) -> list[Path]:
        """The runtime's object files, in order of name. That puts accesses.o first, as it needs to be."""
        return sorted(self.runtime.glob("*.o"))

    @property
    def archives(self) -> list[Path]:
        return [self.standard / name for name in standard_library.ARCHIVES]

    @property
    def wrapped_functions(self) -> list[str]:
        """The library's functions whose calls must go to the runtime."""
        return (self.runtime / "wrapped.txt").read_text().split()

    @property
    def fingerprint(self) -> str:
        return (self.runtime / "fingerprint.txt").read_text()


def is_installed() -> bool:
    return zig_program() is not None


def require() -> None:
    """Raise CheckerMissing if there is no compiler."""
    if is_installed():
        return
    if not IS_BUNDLED:
        raise CheckerMissing("Checking source needs the ziglang package. Install Parlour again with pip")
    if os.name == "nt":
        how = 'Run Parlour\'s installer, and leave "The checker of C++ programs" ticked'
    else:
        how = "Download the archive that holds Parlour's folder, rather than the single file"
    raise CheckerMissing(f"This copy of Parlour came without the checker of C++ programs. {how}")


def is_ready() -> bool:
    return is_installed() and _library_folders().runtime.is_dir() and _library_folders().standard.is_dir()


def prepare(progress: Progress) -> BuiltLibrary:
    """Build whatever is not yet built."""
    require()
    library, runner = _library_folders(), Runner(progress)
    runner.total = standard_library.STEPS + 1
    source = Path(zig_folder() or "", "lib")
    make_folder_once(library.standard, lambda folder: standard_library.build(source, _HEADERS, folder, runner))
    make_folder_once(library.runtime, lambda folder: _build_runtime(library.standard, folder, runner))
    return library


def cache_folder() -> Path:
    """The folder for the built library. It holds only what can be made again."""
    return Path(os.environ.get(FOLDER_VARIABLE) or home_folder() / "checker").resolve()


def make_folder_once(folder: Path, fill: Callable[[Path], None]) -> None:
    """Make a folder unless it is there. It appears whole or not at all, even with two Parlours at work."""
    if folder.is_dir():
        return
    try:
        with _temporary_build_folder(folder.parent) as unfinished:
            fill(unfinished)
            _rename_with_retries(unfinished, folder)
    except OSError as error:
        raise InputError(f"The checker could not be set up here: {error.strerror}", file=folder.parent) from error


def fingerprint_of(*parts: str | bytes) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _library_folders() -> BuiltLibrary:
    if IS_BUNDLED:
        return BuiltLibrary(Path(zig_folder() or "", "standard"), Path(zig_folder() or "", "runtime"))
    standard, runtime = _fingerprints()
    return BuiltLibrary(cache_folder() / f"standard-{standard}", cache_folder() / f"runtime-{runtime}")


@cache
def _fingerprints() -> tuple[str, str]:
    """The fingerprints of the standard library and of the runtime."""
    from importlib.metadata import version

    standard = fingerprint_of(version("ziglang"), standard_library.RECIPE)
    files = sorted(path for folder in (_RUNTIME, _HEADERS) for path in folder.rglob("*") if path.is_file())
    return standard, fingerprint_of(
        standard, *_RUNTIME_FLAGS, *(part for path in files for part in _name_and_bytes(path))
    )


def _name_and_bytes(path: Path) -> tuple[str, bytes]:
    return path.name, path.read_bytes()


def _rename_with_retries(unfinished: Path, folder: Path) -> None:
    """Rename a finished folder, trying several times.

    Windows refuses to rename a folder while a virus scanner reads its new files.
    """
    for tries_left in reversed(range(_RENAMING_TRIES)):
        try:
            unfinished.rename(folder)
        except OSError:
            if not (tries_left or folder.is_dir()):
                raise
        if folder.is_dir():  # perhaps another Parlour's, which is as good
            return
        time.sleep(0.5)


@contextmanager
def _temporary_build_folder(parent: Path) -> Iterator[Path]:
    parent.mkdir(parents=True, exist_ok=True)
    for left in parent.glob(f"{_UNFINISHED}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left)
    outer = Path(mkdtemp(prefix=_UNFINISHED, dir=parent))
    try:
        (outer / "new").mkdir()  # with the usual permissions, unlike a temporary folder
        yield outer / "new"
    finally:
        shutil.rmtree(outer, ignore_errors=True)


def _build_runtime(standard: Path, target: Path, runner: Runner) -> None:
    shutil.copytree(_HEADERS, target / "gnu")
    sources = sorted(_RUNTIME.glob("*.c"))
    flags = [*_RUNTIME_FLAGS, *system_include_flags(standard / "clang", standard / "c")]
    run_zig_for_setup(runner, ["clang", *flags, "-c", *sources], target)
    wrapped = {name for path in sources for name in re.findall(r"\b__wrap_(\w+)\(", path.read_text("utf-8"))}
    (target / "wrapped.txt").write_text("\n".join(sorted(wrapped)))
    (target / "fingerprint.txt").write_text(_fingerprints()[1])
