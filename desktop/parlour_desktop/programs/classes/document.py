"""A marked class as a document."""

from pathlib import Path

from PySide6.QtCore import QObject

from parlour_core.checking.classes import SUFFIX
from parlour_core.checking.classes.changes import changes_between
from parlour_core.checking.classes.marksfile import read_marks, write_marks
from parlour_core.checking.classes.model import NO_CLASS, MarkedClass
from parlour_core.checking.classes.tables import refuse_to_overwrite_other_table
from parlour_desktop.documents.document import Document, Format

ClassDocument = Document[MarkedClass]


def _refuse_to_overwrite_gradebook(path: Path) -> None:
    if path.suffix.lower() != ".pdf":  # which no gradebook is
        refuse_to_overwrite_other_table(path)


_FORMAT = Format[MarkedClass](
    ("the marks",),
    (f"class{SUFFIX}",),
    lambda marked, _: write_marks(marked),
    lambda texts: read_marks(texts[0]),
    changes_between,
    check_results=_refuse_to_overwrite_gradebook,
)


def class_document(parent: QObject) -> ClassDocument:
    return Document(parent, _FORMAT, NO_CLASS, "No class")
