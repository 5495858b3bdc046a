"""Finding and reading a teacher's exercise, in a folder or a zip."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from parlour_core.checking.building.archives import Allowance, unpack
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.kinds import (
    is_archive,
    is_clutter,
    is_makefile,
    is_source,
    is_source_or_header,
    name_without_suffix,
    path_exists,
)
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.teachers.folder import DESCRIPTION_FILE, is_exercise_toml
from parlour_core.checking.teachers.folder.cases import (
    CASE_FILES,
    TYPED_FILE,
    WrittenCase,
    read_case,
    standard_case_file_name,
)
from parlour_core.checking.teachers.folder.contents import (
    CASES,
    GIVEN,
    SOLUTION,
    Contents,
    cases_from_files,
    contents_from_files,
)
from parlour_core.errors import InputError, located
from parlour_core.files import MIB, read_bytes
from parlour_core.text import NAME_LIMIT, tidy

SIZE_LIMIT = 64 * MIB
FILE_COUNT_LIMIT = 10_000

_DEEPEST_WRAPPING = 3


def is_exercise(path: Path) -> bool:
    """Whether a folder, a zip or an exercise.toml is a teacher's exercise rather than a student's work."""
    if is_exercise_toml(path.name):
        return True
    with suppress(OSError, BadZipFile, InputError):
        if path.is_dir():
            return _has_exercise_layout(_without_wrapping_folders(path))
        if path.suffix.lower() == ".zip":
            with ZipFile(path) as opened:
                return _names_look_like_exercise([name.replace("\\", "/") for name in opened.namelist()])
    return False


def exercise_folder_or_zip(path: Path) -> Path:
    """The exercise's own folder or zip, given that, its exercise.toml or a folder that only wraps it."""
    if is_exercise_toml(path.name):
        return path.parent
    return _without_wrapping_folders(path) if path_exists(path) and path.is_dir() else path


def read_exercise(path: Path) -> Contents:
    """Read an exercise from its folder or zip. One with no name of its own is named after its folder or zip."""
    place = exercise_folder_or_zip(path)
    with _open_as_folder(place) as folder:
        files = {name: read_bytes(file) for name, file in exercise_paths(folder).items()}
        if not files:
            raise InputError(f"This is no exercise: it has neither {DESCRIPTION_FILE} nor {CASES} in it", file=place)
        files |= {f"{CASES}/{name}/{TYPED_FILE}": b"" for name in _names_of_empty_case_folders(folder)}
    contents = contents_from_files(files, place)
    name = contents.description.name or tidy(name_without_suffix(place) if place.is_file() else place.resolve().name)
    with located(file=place):
        return replace(contents, description=replace(contents.description, name=name[:NAME_LIMIT]))


def exercise_paths(folder: Path) -> dict[str, Path]:
    """The files that belong to the exercise in a folder, by their standard names. A handout beside them does not."""
    paths, allowance = {}, Allowance(SIZE_LIMIT, FILE_COUNT_LIMIT)
    with _as_input_errors(folder):
        for entry in sorted(folder.iterdir()):
            part = entry.name.lower()
            if is_exercise_toml(part):
                paths[DESCRIPTION_FILE] = entry
            elif part in (SOLUTION, GIVEN, CASES) and entry.is_dir():
                for name, path in _walk_files_within_limits(entry, allowance):
                    if part != SOLUTION or is_part_of_model(path):
                        paths[f"{part}/{name}"] = path
    return paths


def is_part_of_model(path: Path) -> bool:
    """Whether a file belongs to a model: source and Makefiles do, and what was built from them does not."""
    return is_source_or_header(path) or is_makefile(path)


def read_cases(folder: Path) -> list[WrittenCase]:
    """Read the cases in one case's folder, or in a folder of those."""
    if not (path_exists(folder) and folder.is_dir()):
        raise InputError(f"This is no case; choose a folder with {TYPED_FILE}, or with such folders in it", file=folder)
    with _as_input_errors(folder):
        files = {
            name: read_bytes(path)
            for name, path in _walk_files_within_limits(folder, Allowance(SIZE_LIMIT, FILE_COUNT_LIMIT))
        }
    if any(standard_case_file_name(name) in CASE_FILES for name in files):
        return [read_case(folder.resolve().name, files, folder)]
    if not files:
        raise InputError("There is no case here: the folder is empty", file=folder)
    return list(cases_from_files(files, folder))


@contextmanager
def _open_as_folder(place: Path) -> Iterator[Path]:
    if not path_exists(place):
        raise InputError("There is no such exercise", file=place)
    if place.is_dir():
        yield place
    elif is_archive(place):
        with scratch_folder() as scratch:
            with _as_input_errors(place):
                unpack(place, scratch, Allowance(SIZE_LIMIT, FILE_COUNT_LIMIT))
            try:
                yield _without_wrapping_folders(scratch)
            except InputError as error:
                if error.file and error.file.is_relative_to(scratch):
                    error.file = place / error.file.relative_to(scratch)
                raise
    else:
        raise InputError("This is no exercise; choose its folder, or a zip of that", file=place)


@contextmanager
def _as_input_errors(place: Path) -> Iterator[None]:
    try:
        yield
    except BadSubmission as bad:
        raise InputError(f"The exercise cannot be opened: {bad}", file=place) from bad
    except OSError as error:
        raise InputError(f"The exercise cannot be opened: {error.strerror}", file=place) from error


def _walk_files_within_limits(folder: Path, allowance: Allowance) -> Iterator[tuple[str, Path]]:
    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for path in (Path(parent, name) for name in sorted(names) if not is_clutter(name)):
            if path.is_file():
                allowance.take(path.stat().st_size)
                yield path.relative_to(folder).as_posix(), path


def _entries_without_clutter(folder: Path) -> list[Path]:
    with _as_input_errors(folder):
        return [entry for entry in folder.iterdir() if not is_clutter(entry.name)]


def case_folders(folder: Path) -> list[Path]:
    holders = (entry for entry in _entries_without_clutter(folder) if entry.name.lower() == CASES and entry.is_dir())
    return [case for holder in holders for case in _entries_without_clutter(holder) if case.is_dir()]


def _names_of_empty_case_folders(folder: Path) -> list[str]:
    """The names of the cases whose folders are empty. A program that takes no input has a case with no file."""
    return [case.name for case in case_folders(folder) if not _entries_without_clutter(case)]


def _without_wrapping_folders(folder: Path) -> Path:
    for _ in range(_DEEPEST_WRAPPING):
        entries = _entries_without_clutter(folder)
        if len(entries) != 1 or not entries[0].is_dir() or entries[0].name.lower() in (SOLUTION, GIVEN, CASES):
            break
        folder = entries[0]
    return folder


def _has_exercise_layout(folder: Path) -> bool:
    paths = [
        *_entries_without_clutter(folder),
        *(file for case in case_folders(folder) for file in _entries_without_clutter(case)),
    ]
    return _names_look_like_exercise(
        [path.relative_to(folder).as_posix() + ("/" if path.is_dir() else "") for path in paths]
    )


def _names_look_like_exercise(names: list[str]) -> bool:
    """Whether a zip's names are an exercise's.

    A student's project may keep cases too, but has its source beside them.
    """
    paths = [parts for name in names if (parts := name.lower().split("/")) and not any(map(is_clutter, parts))]
    while len(tops := {parts[0] for parts in paths if parts[0]}) == 1 and not tops & {SOLUTION, GIVEN, CASES}:
        if not any(parts[1:] for parts in paths):
            break
        paths = [parts[1:] for parts in paths if parts[1:]]
    if any(parts[0] == "src" or is_source(Path(parts[0])) for parts in paths):
        return False
    return any(
        is_exercise_toml(parts[0])
        or (parts[0] == CASES and (SOLUTION in tops or standard_case_file_name(parts[-1]) in CASE_FILES))
        for parts in paths
    )
