"""Getting marks out: as feedback, as tables, and as folders of source."""

from PySide6.QtWidgets import QWidget

from parlour_core.checking.classes import feedback, tables
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.errors import Cancelled
from parlour_core.formats import save_report
from parlour_core.text import counted, listed
from parlour_desktop.programs.paths import choose_folder
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for

_TABLE_FORMS = (".xlsx", ".csv", ".html", ".txt")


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
    path = host.filing.choose_save_path("Save the table of marks", "Marks", _TABLE_FORMS)
    tables.refuse_to_overwrite_other_table(path)
    wait_for(parent, f"Saving {path.name}", lambda: save_report(tables.marks_report(sheet), path))
    host.say(f"Saved {path}")


def save_faults(parent: QWidget, host: Host, sheet: Marksheet) -> None:
    host.filing.save_results(lambda: tables.faults_report(sheet), "Faults", "Save the commonest faults", _TABLE_FORMS)
