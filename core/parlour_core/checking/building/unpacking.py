"""A scratch copy of a submission. The submission itself is only read."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from parlour_core.checking.building.archives import Allowance, unpack
from parlour_core.checking.building.sources import included_names, looks_like_test_or_spare, read_without_comments
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import (
    is_archive,
    is_clutter,
    is_compiled,
    is_makefile,
    is_source,
    is_source_or_header,
    name_without_suffix,
)
from parlour_core.checking.submission import Submission

_STALE = (".o", ".obj", ".gch", ".pch", ".exe", ".pdb", ".ilk", ".d")
DEEPEST_ARCHIVE = 3


def copy_submission(submission: Submission, target: Path) -> Path:
    """Copy a submission, and give the project's own folder in the copy, however many folders it was wrapped in."""
    allowance = Allowance()
    target.mkdir()
    try:
        files = dict(_files_to_copy(submission, allowance))
        for name, source in files.items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / name)
        # An archive beside loose source is a backup of it, unless that source is only tests.
        for _ in range(DEEPEST_ARCHIVE):
            copied = sorted(path for path in target.rglob("*") if path.is_file())
            if any(is_source(path) and not looks_like_test_or_spare(path.name) for path in copied):
                break
            for archive in filter(is_archive, copied):
                unpack(archive, archive.with_name(name_without_suffix(archive)), allowance)
                archive.unlink()
        for path in list(target.rglob("*")):
            if path.is_file() and is_build_leftover(path):
                path.unlink()
    except OSError as error:
        culprit = Path(error.filename).name if error.filename else "a file"
        raise BadSubmission(f"{culprit} cannot be read: {error.strerror}") from error
    while len(entries := list(target.iterdir())) == 1 and entries[0].is_dir():
        target = entries[0]
    return target


def is_build_leftover(path: Path) -> bool:
    """Whether a file is left from a build of the student's own."""
    return path.suffix.lower() in _STALE or is_compiled(path)


def _files_to_copy(submission: Submission, allowance: Allowance) -> Iterator[tuple[Path, Path]]:
    """Each file's name in the copy, and where it is. All are counted before any is copied."""
    for name, part in submission.parts.items():
        if part.is_dir():
            found = (
                (name / path.relative_to(part), path)
                for path in files_without_clutter(part)
                if not is_build_leftover(path)
            )
        elif submission.with_neighbours and is_source_or_header(part):
            found = ((path.relative_to(part.parent), path) for path in with_included_neighbours(part))
        else:
            found = (each for each in [(Path(name), part)])
        for copy, path in found:
            allowance.take(path.stat().st_size)
            yield copy, path


def files_without_clutter(folder: Path) -> Iterator[Path]:
    """Every file below a folder, without what systems and editors leave there."""
    root = folder.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for path in (Path(parent, name) for name in sorted(names) if not is_clutter(name)):
            # A link that leads out of the submission could lead to another student's.
            if path.is_file() and path.resolve().is_relative_to(root):
                yield path


def with_included_neighbours(source: Path) -> list[Path]:
    """A file, the headers beside it that it includes, and their own source files."""
    beside = [path for path in sorted(source.parent.iterdir()) if is_source_or_header(path) and path.is_file()]
    found = [source]
    for path in found:
        stems = {Path(name).stem.lower() for name in included_names(read_without_comments(path), quoted_only=True)}
        found += [other for other in beside if other.stem.lower() in stems and other not in found]
    makefiles = [path for path in source.parent.iterdir() if is_makefile(path) and path.is_file()]
    return found + makefiles
