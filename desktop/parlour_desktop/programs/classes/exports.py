"""Getting marks out: into a gradebook, as feedback, as tables, and as folders of source."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from parlour_core.checking.classes import feedback, tables
from parlour_core.checking.classes.gradebooks import filling
from parlour_core.checking.classes.gradebooks.gradebook import SUFFIXES, Gradebook, read_gradebook
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.errors import Cancelled, InputError, located
from parlour_core.files import refuse_input, write_file
from parlour_core.formats import save_report
from parlour_core.text import counted, listed
from parlour_desktop.programs.paths import choose_folder
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import CANCEL, ask, ask_for, form
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import choice_box, column, text_box

_TABLE_FORMS = (".xlsx", ".csv", ".html", ".txt")
_NO_COLUMN = "Choose the assignment's column"


def fill_gradebook(parent: QWidget, host: Host, sheet: Marksheet, path: Path | None = None) -> None:
    if path is None:
        (path,) = host.filing.choose("Choose the gradebook that you downloaded from the course site", SUFFIXES)
    gradebook = wait_for(parent, f"Opening {path.name}", lambda: read_gradebook(path))
    with located(file=path):
        filling.check_matches(gradebook, sheet.marked.students)
        target = _ask_for_target(parent, gradebook, sheet)
    suffix = path.suffix.lower() if path.suffix.lower() in SUFFIXES else SUFFIXES[0]
    new = host.filing.choose_target("Save the gradebook to upload", f"{path.stem} with marks{suffix}", [suffix])
    refuse_input(new, [path])
    filling.guard_filled(new, gradebook, target)
    filled = filling.fill(gradebook, target, sheet)
    write_file(new, filled.data)
    host.say(f"Saved {filled.summary}. Upload {new.name} to the course site")


def _ask_for_target(parent: QWidget, gradebook: Gradebook, sheet: Marksheet) -> filling.Target:
    """The column to fill, with what that would do in view."""
    targets = filling.targets_in(gradebook)
    box, preview = choice_box("Column", [each.title for each in targets], -1), text_box("What will be written")
    box.setPlaceholderText(_NO_COLUMN)
    box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    preview.setReadOnly(True)

    def show(index: int) -> None:
        filled = filling.fill(gradebook, targets[index], sheet)
        preview.setPlainText("\n\n".join([f"{filled.summary}. Every other cell stays as it is.", *filled.notes]))

    def chosen() -> filling.Target:
        if box.currentIndex() < 0:
            raise InputError(_NO_COLUMN)
        return targets[box.currentIndex()]

    box.currentIndexChanged.connect(show)
    box.setCurrentIndex(0 if len(targets) == 1 else -1)
    return ask_for(parent, "Fill in the gradebook", column(form(box), (preview, 1)), "Save…", chosen, 680)


def save_feedback(parent: QWidget, host: Host, sheet: Marksheet) -> None:
    if waiting := [name for name, score in zip(sheet.names, sheet.scores, strict=True) if score.total is None]:
        text = f"The feedback of {listed(waiting)} would say that no score has been given yet."
        if ask(parent, f"No score yet for {counted(len(waiting), 'student')}", text, CANCEL, "Save anyway") == CANCEL:
            raise Cancelled
    folder = choose_folder(parent, host.preferences, "Choose a folder for the feedback files")
    wait_for(parent, "Saving the feedback", lambda: feedback.save_feedback(folder, sheet))
    host.say(f"Saved {counted(len(sheet.scores), 'feedback file')} in {folder}")


def save_sources(parent: QWidget, host: Host, sheet: Marksheet) -> None:
    folder = choose_folder(parent, host.preferences, "Choose a new or empty folder for the sources")
    saved = wait_for(parent, "Saving the sources", lambda: feedback.save_sources(folder, sheet))
    host.say(f"Saved {counted(saved, 'folder')} of source in {folder}")


def save_marks_table(parent: QWidget, host: Host, sheet: Marksheet) -> None:
    path = host.filing.choose_target("Save the table of marks", "Marks", _TABLE_FORMS)
    tables.guard_marks_table(path)
    wait_for(parent, f"Saving {path.name}", lambda: save_report(tables.marks_report(sheet), path))
    host.say(f"Saved {path}")


def save_faults(parent: QWidget, host: Host, sheet: Marksheet) -> None:
    host.filing.save_results(lambda: tables.faults_report(sheet), "Faults", "Save the commonest faults", _TABLE_FORMS)
