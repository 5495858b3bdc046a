"""The exercise that is being written. It is stored as a folder, so it has its own way of saving."""

import json
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from parlour_core.checking.kinds import is_clutter
from parlour_core.checking.teachers.folder.contents import Contents, contents_from_files, files_of
from parlour_core.checking.teachers.folder.description import Description
from parlour_core.checking.teachers.folder.reading import exercise_folder_or_zip, is_exercise, read_exercise
from parlour_core.checking.teachers.folder.saving import save_exercise
from parlour_core.errors import Cancelled, InputError, SaveError
from parlour_core.files import legal_file_name, same_file, saving
from parlour_desktop.documents.document import Document, Format, Origin
from parlour_desktop.programs.paths import choose_folder
from parlour_desktop.programs.remembering import SAMPLE, add_recent_exercise
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for

NEW = Contents(description=Description(name="New exercise"))


def _exercise_to_json(contents: Contents, _part: int) -> str:
    """The whole exercise as one text, for the recovery copy."""
    return json.dumps({name: b64encode(data).decode() for name, data in files_of(contents).items()})


def _exercise_from_json(texts: Sequence[str]) -> Contents:
    try:
        files = {name: b64decode(data) for name, data in json.loads(texts[0]).items()}
    except (ValueError, TypeError, AttributeError):
        raise InputError("The copy of the exercise is damaged") from None
    return contents_from_files(files, Path())


class ExerciseDocument(Document[Contents]):
    def __init__(self, page: QWidget, host: Host) -> None:
        super().__init__(
            page, Format(("the exercise",), ("exercise",), _exercise_to_json, _exercise_from_json), NEW, "New exercise"
        )
        self._page, self._host = page, host
        self.saver = self._save

    @property
    def saved_path(self) -> Path | None:
        """The folder or zip that holds the exercise as it stands."""
        return None if self.modified else next(iter([*self.paths, *self.imported]), None)

    def open(self, path: Path) -> None:
        """Open an exercise. A zip and the sample are only read, and Save asks for a folder."""
        self._host.filing.ask_to_save_changes(self)
        place = exercise_folder_or_zip(path)
        contents = wait_for(self._page, f"Opening {place.name}", partial(read_exercise, place))
        if place.is_dir() and place != SAMPLE:
            self.load(contents, [Origin.now(place)])
        else:
            description = replace(contents.description, for_students=False)  # what is saved is a teacher's own
            self.load(replace(contents, description=description), name=description.name)
            self.protect_imported_file(place)

    def _save(self, choose: bool) -> None:
        folder = self._choose_folder() if choose or not self.paths else self.paths[0]
        if self._would_lose_something(folder):
            text = f"{folder} holds another exercise, or has changed since it was opened. What it holds would be lost."
            if ask(self._page, f"Replace {folder.name}?", text, CANCEL, "Replace") == CANCEL:
                raise Cancelled
        wait_for(self._page, f"Saving {folder.name}", partial(save_exercise, self.value, folder))
        self.mark_part_saved(0, folder)
        self.mark_saved()
        self._host.preferences.add_recent([folder])
        add_recent_exercise(self._host.preferences, folder)
        self._host.say(f"Saved the exercise in {folder}")

    def _choose_folder(self) -> Path:
        """The folder that is chosen if it is empty or this exercise's, and else a new one in it."""
        folder = choose_folder(self._page, self._host.preferences, "Choose where to save the exercise's folder")
        if not (_is_empty(folder) or (is_exercise(folder) and exercise_folder_or_zip(folder) == folder)):
            folder /= legal_file_name(self.value.description.name).strip(". ") or "exercise"
        if same_file(folder, SAMPLE) or not (_is_empty(folder) or is_exercise(folder)):
            raise SaveError("Something else has this name; rename the exercise, or choose another place", file=folder)
        return folder

    def _would_lose_something(self, folder: Path) -> bool:
        if _is_empty(folder):
            return False
        with suppress(InputError):
            held = wait_for(self._page, f"Saving {folder.name}", partial(read_exercise, folder))
            is_own = any(same_file(folder, path) for path in self.paths)
            return held != self.value and not (is_own and held == self.saved_value)
        return True


def _is_empty(folder: Path) -> bool:
    with saving(folder):
        return not folder.exists() or (folder.is_dir() and all(is_clutter(each.name) for each in folder.iterdir()))
