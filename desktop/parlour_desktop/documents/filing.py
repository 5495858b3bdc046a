"""Choosing, reading and saving files, with the questions that keep work from being lost.

Whenever the user backs out, these raise Cancelled.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QPageLayout
from PySide6.QtWidgets import QFileDialog, QWidget

from parlour_core.errors import Cancelled, Progress, SaveError
from parlour_core.files import (
    FILE_LIMIT,
    legal_file_name,
    read_file,
    refuse_overwriting_input,
    refuse_windows_reserved_name,
    same_file,
    write_file,
)
from parlour_core.report import Report
from parlour_desktop.documents.document import Document, Origin
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for, wait_or_cancel
from parlour_desktop.ui.requests import busy

if TYPE_CHECKING:
    from parlour_core.versions import Versions

T = TypeVar("T")

_FORM_NAMES = {".txt": "Text", ".html": "Web page", ".xlsx": "Excel workbook", ".league": "League", ".toml": "Rules"}
RESULT_FORMS = (".txt", ".pdf", ".html", ".csv", ".xlsx")
ANY_FILE = "All files (*)"


class Filing:
    def __init__(
        self,
        window: QWidget,
        preferences: Preferences,
        documents: Callable[[], Iterable[Document[Any]]],
        say: Callable[[str], None],
    ) -> None:
        self._window = window
        self._preferences = preferences
        self._documents = documents
        self.say = say

    @property
    def versions(self) -> "Versions":
        from parlour_core.versions import Versions

        return Versions(self._preferences.folder / "versions")

    @property
    def paper(self) -> str:
        """The size that was last chosen in a preview, if any."""
        return self._preferences.get("paper", "")

    @paper.setter
    def paper(self, name: str) -> None:
        self._preferences.set("paper", name)

    @property
    def large_print(self) -> bool:
        """As it was last ticked in a preview."""
        return self._preferences.get("large print", False)

    @large_print.setter
    def large_print(self, wanted: bool) -> None:
        self._preferences.set("large print", wanted)

    def choose(self, title: str, suffixes: Sequence[str] = (), *, several: bool = False) -> list[Path]:
        patterns = " ".join(f"*{suffix}" for suffix in suffixes)
        dialog = self._make_file_dialog(title, [f"Parlour's files ({patterns})", ANY_FILE] if suffixes else [ANY_FILE])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
        return self._run_file_dialog(dialog)

    def choose_save_path(self, title: str, name: str, suffixes: Sequence[str], own: Path | None = None) -> Path:
        """Where to save. Of the files that are open, only `own` may be chosen."""
        filters = {f"{_FORM_NAMES.get(suffix, suffix[1:].upper())} (*{suffix})": suffix for suffix in suffixes}
        dialog = self._make_file_dialog(title, list(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.selectFile(name)
        path = self._run_file_dialog(dialog)[0]
        # The dialog of Windows adds the chosen type's suffix even to a name that was typed with another.
        if Path(path.stem).suffix.lower() in suffixes and not path.exists():
            path = path.with_suffix("")
        if not (own and same_file(path, own)):
            self.refuse_if_file_is_open(path)
            # The suffix is added here, before asking about a file that is in the way.
            if path.suffix.lower() not in suffixes:
                path = path.with_name(path.name + filters.get(dialog.selectedNameFilter(), suffixes[0]))
        if not (own and same_file(path, own)):
            self.refuse_if_file_is_open(path)
        refuse_windows_reserved_name(path)
        if Origin.now(path).stamp:
            self._confirm_replacing(f"Replace {path.name}?", f"There is already a file of that name in {path.parent}.")
        return path

    def refuse_if_file_is_open(self, path: Path) -> None:
        for document in self._documents():
            refuse_overwriting_input(path, [*document.paths, *document.imported])

    def read(self, path: Path, parse: Callable[[str], T], limit: int = FILE_LIMIT) -> tuple[T, Origin]:
        origin = Origin.now(path)
        return wait_for(self._window, f"Opening {path.name}", lambda: read_file(path, parse, limit)), origin

    def ask_to_save_changes(self, document: Document[Any]) -> None:
        """Have unsaved edits saved, or given up, before they are replaced."""
        if document.modified:
            heading, text = f"Save the changes to {document.name}?", "They are lost unless you save them."
            answer = ask(self._window, heading, text, "Save", "Discard", CANCEL)
            if answer == CANCEL:
                raise Cancelled
            if answer == "Save":
                self.save(document)

    def save(self, document: Document[Any], *, choose: bool = False) -> None:
        if document.saver:
            document.saver(choose)
            return
        targets: dict[int, Path] = {}
        for part, origin in enumerate(document.origins):
            if choose or origin is None:
                usual, own = Path(document.format.file_names[part]), origin.path if origin else None
                title = f"Save {document.format.parts[part]}"
                targets[part] = self.choose_save_path(title, document.file_name(part), [usual.suffix], own)
            elif not origin.is_current:
                if origin.path.exists():
                    text = "The file has changed on disk since it was opened. Replacing it loses those changes."
                    text += " To keep both, cancel and use Save as."
                    self._confirm_replacing(f"Replace {origin.path.name}?", text)
                targets[part] = origin.path
            elif document.is_unsaved(part):
                targets[part] = origin.path
        paths = [targets.get(part) or (origin and origin.path) for part, origin in enumerate(document.origins)]
        for part, path in targets.items():
            if any(other and at != part and same_file(path, other) for at, other in enumerate(paths)):
                raise SaveError(f"{document.format.parts[part]} needs a file of its own; use Save as", file=path)
        kept = [self._save_part(document, part, path) for part, path in targets.items()]
        document.mark_saved()
        self._preferences.add_recent(document.paths)
        self.say(f"Saved {document.name}" + ("" if all(kept) else ", but its earlier version could not be kept"))

    def _save_part(self, document: Document[Any], part: int, path: Path) -> bool:
        """Write one of a document's files. False if an earlier version should have been kept, and could not be."""
        data, origin, is_kept = document.text(part).encode(), document.origins[part], True
        if document.format.changes:
            is_kept = self.versions.save(path, data, was_at=origin and origin.path)
        else:
            write_file(path, data)
        document.mark_part_saved(part, path)
        return is_kept

    def save_results(
        self,
        make: Callable[[], Report],
        name: str,
        title: str = "Save results",
        forms: Sequence[str] = RESULT_FORMS,
        layout: QPageLayout | None = None,
        check: Callable[[Path], None] | None = None,
    ) -> Path:
        """Ask where, and save a report in the form that the name gives. `check` may refuse the file."""
        from parlour_core.formats import save_report

        path = self.choose_save_path(title, legal_file_name(name), forms)
        if check:
            check(path)
        if path.suffix.lower() == ".pdf":
            self.save_pdf(make, path, layout)
        else:
            wait_for(self._window, f"Saving {path.name}", lambda: save_report(make(), path))
            self.say(f"Saved {path}")
        return path

    def save_pdf(self, make: Callable[[], Report], path: Path, layout: QPageLayout | None) -> None:
        from parlour_desktop.printing.paper import page_layout_for_paper, to_pdf

        self.refuse_if_file_is_open(path)
        page, heading = layout or page_layout_for_paper(self.paper), f"Saving {path.name}"
        large = self.large_print

        def write(progress: Progress) -> None:
            write_file(path, to_pdf(replace(make(), large_print=large), page, progress))

        wait_or_cancel(self._window, heading, write)
        self.say(f"Saved {path}")

    def _confirm_replacing(self, heading: str, text: str) -> None:
        if ask(self._window, heading, text, CANCEL, "Replace") == CANCEL:
            raise Cancelled

    def _make_file_dialog(self, title: str, filters: list[str]) -> QFileDialog:
        documents = QStandardPaths.locate(
            QStandardPaths.StandardLocation.DocumentsLocation, "", QStandardPaths.LocateOption.LocateDirectory
        )
        dialog = QFileDialog(self._window, title, self._preferences.get("folder", documents or str(Path.home())))
        dialog.setNameFilters(filters)
        return dialog

    def _run_file_dialog(self, dialog: QFileDialog) -> list[Path]:
        with busy():
            accepted = dialog.exec()
        dialog.deleteLater()
        if not accepted:
            raise Cancelled
        paths = [Path(name) for name in dialog.selectedFiles()]
        self._preferences.set("folder", str(paths[0].parent))
        return paths
