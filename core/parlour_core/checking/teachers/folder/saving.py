"""Writing a teacher's exercise: its folder, and the zip for students."""

import io
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from parlour_core.checking.kinds import is_clutter
from parlour_core.checking.teachers.folder.cases import Files, standard_case_file_name
from parlour_core.checking.teachers.folder.contents import CASES, Contents, contents_from_files, files_of
from parlour_core.checking.teachers.folder.reading import case_folders, exercise_paths, read_exercise
from parlour_core.errors import InputError
from parlour_core.files import refuse_windows_reserved_name, same_file, saving, write_file


def save_exercise(contents: Contents, folder: Path) -> None:
    """Make a folder hold the exercise.

    Files that already say the right thing stay as the teacher wrote them, as does all that is no part of an exercise.
    Nothing is removed until everything has been written.
    """
    wanted, held, paths = files_of(contents), {}, {}
    if folder.is_dir():
        paths = {_with_standard_case_file_name(name): path for name, path in exercise_paths(folder).items()}
        with suppress(InputError):
            held = files_of(read_exercise(folder))
    targets = {name: paths.get(name) or folder / name for name in wanted}
    write_files({targets[name]: data for name, data in wanted.items() if name not in paths or held.get(name) != data})
    for name, path in paths.items():
        # On Windows, a case that was renamed only in its capitals still has the same files.
        twins = (target for other, target in targets.items() if other.casefold() == name.casefold())
        if name not in wanted and not any(same_file(path, twin) for twin in twins):
            with saving(path):
                path.unlink()
    _delete_empty_case_folders(folder)


def exercise_zip_for_students(contents: Contents) -> bytes:
    """A zip of the exercise without its model and the cases kept back. Each case must have its expected output."""
    cases = tuple(case for case in contents.cases if not case.is_kept_back)
    assert all(case.expected is not None for case in cases)
    description = replace(contents.description, for_students=True)
    files, packed = files_of(replace(contents, description=description, solution={}, cases=cases)), io.BytesIO()
    contents_from_files(
        files, Path(contents.description.name)
    )  # refuses an output that no student's Parlour could read
    with ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return packed.getvalue()


def write_folder(folder: Path, files: Files) -> list[Path]:
    """Write files into a folder, and give their paths."""
    paths = {folder / name: data for name, data in files.items()}
    write_files(paths)
    return list(paths)


def write_files(files: dict[Path, bytes]) -> None:
    for path, data in files.items():
        refuse_windows_reserved_name(path.parent)
        with saving(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, data)


def _with_standard_case_file_name(name: str) -> str:
    folder, _, file = name.rpartition("/")
    return (
        f"{folder}/{standard_case_file_name(file)}" if name.startswith(f"{CASES}/") and name.count("/") == 2 else name
    )


def _delete_empty_case_folders(folder: Path) -> None:
    """Delete the folders of cases that hold no file.

    A folder with nothing in it but a system's clutter would be read as a case.
    """
    for case in case_folders(folder):
        if all(path.is_dir() or is_clutter(path.name) for path in case.rglob("*")):
            with saving(case):
                shutil.rmtree(case)
