"""A check's settings as a class keeps them: with the files that they name, and with none of the marker's paths."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec.structs import replace

from parlour_core.checking.building.unpacking import files_without_clutter, is_build_leftover, with_included_neighbours
from parlour_core.checking.classes.model import LARGEST_FILE, Content, KeptFile, KeptPath, Setup
from parlour_core.checking.classes.projects import safe_relative_path, write_files
from parlour_core.checking.faults import Group
from parlour_core.checking.kinds import is_source_or_header
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.teachers.folder.reading import exercise_folder_or_zip
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import InputError
from parlour_core.files import MIB, read_bytes

_LARGEST_FOLDER = 64 * MIB
_MODEL = "solution"


def setup_with_copied_files(settings: CheckSettings) -> Setup:
    """The settings, with a copy of every file that they name."""
    return Setup(
        exercise=_copy_to_keep(exercise_folder_or_zip(settings.exercise))
        if isinstance(settings.exercise, Path)
        else settings.exercise,
        options={name: str(value) if isinstance(value, str) else value for name, value in settings.options.items()},
        count=settings.count,
        timeout=settings.timeout,
        solution=_copy_model_to_keep(settings.solution) if settings.solution else None,
        course_files=tuple(map(_copy_to_keep, settings.course_files)),
        own_cases=tuple(map(_copy_to_keep, settings.own_cases)),
    )


def with_exercise_wording(setup: Setup, plan: Plan[Any]) -> Setup:
    """The setup with its exercise's own words, which tables and feedback use."""
    exercise = plan.exercise
    columns = tuple(exercise.case_columns)
    return replace(setup, standard=exercise.standard, cases_noun=exercise.case_nouns[1], case_columns=columns)


@contextmanager
def restored_settings(setup: Setup, weights: Mapping[Group, int]) -> Iterator[CheckSettings]:
    """The settings that a setup was made of. The files that they name last as long as this is open."""
    with scratch_folder() as scratch:
        numbers = count(1)

        def restored(kept: KeptPath) -> Path:
            folder = scratch / str(next(numbers))
            write_files(kept.files, folder)
            return folder / kept.name

        yield CheckSettings(
            exercise=restored(setup.exercise) if isinstance(setup.exercise, KeptPath) else setup.exercise,
            options=setup.options,
            solution=restored(setup.solution) if setup.solution else None,
            count=setup.count,
            timeout=setup.timeout,
            course_files=tuple(map(restored, setup.course_files)),
            own_cases=tuple(map(restored, setup.own_cases)),
            # A class may rest on the marker's own columns alone, but a check needs some weight.
            weights=weights if any(weights.values()) else {},
        )


def is_copy_of(kept: KeptPath, path: Path) -> bool:
    """Whether a file or folder still holds just what a class has kept of it."""
    return _copy_to_keep(path) == kept


def _copy_to_keep(path: Path) -> KeptPath:
    name = PurePosixPath(path.resolve().name or "files")
    if not path.is_dir():
        return _read_files_to_keep(path, name, {name: path})
    inside = (each for each in files_without_clutter(path) if not is_build_leftover(each))
    return _read_files_to_keep(path, name, {name / each.relative_to(path).as_posix(): each for each in inside})


def _copy_model_to_keep(path: Path) -> KeptPath:
    """A copy of the model's files. A lone source file is kept in a folder, with those beside it that it includes."""
    if not is_source_or_header(path) or path.is_dir():
        return _copy_to_keep(path)
    return _read_files_to_keep(
        path, PurePosixPath(_MODEL), {PurePosixPath(_MODEL, each.name): each for each in with_included_neighbours(path)}
    )


def _read_files_to_keep(path: Path, name: PurePosixPath, sources: dict[PurePosixPath, Path]) -> KeptPath:
    files, size = [], 0
    for each, source in sources.items():
        data = read_bytes(source, LARGEST_FILE)
        if (size := size + len(data)) > _LARGEST_FOLDER:
            raise InputError(f"A class keeps a copy of this, and the limit is {_LARGEST_FOLDER // MIB} MiB", file=path)
        files.append(KeptFile(safe_relative_path(each), Content.of(data)))
    if not files:
        raise InputError("This folder holds no files", file=path)
    return KeptPath(safe_relative_path(name), tuple(files))
