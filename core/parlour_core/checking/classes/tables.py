"""A class's marks and commonest faults as tables, and the one kind of file that the marks may replace."""

import re
import zipfile
from fractions import Fraction
from pathlib import Path
from statistics import median

from parlour_core.checking.classes.model import MarkedClass
from parlour_core.checking.classes.scores import Marksheet, StudentScore, percent, two_decimals
from parlour_core.checking.faults import Group
from parlour_core.errors import InputError, SaveError
from parlour_core.files import MIB, decode, read_bytes, saving
from parlour_core.report import Report, Row, Table, Value
from parlour_core.text import alphabetical, counted

_MARKS_HEADER = re.compile(r"\W*(Program|Student)\W+Score\W+Builds %")
_HARDLY_ANY = Fraction(1, 4)
_LARGEST_TABLE = 64 * MIB


def group_title(group: Group) -> str:
    return f"{group.title()} %"


def marks_table(sheet: Marksheet) -> Table:
    """Each student's marks, with the first fault and the reasons to look."""
    marked = sheet.marked
    cases, case_columns = (
        (marked.setup.cases_noun.capitalize(), marked.setup.case_columns) if marked.setup else ("", ())
    )
    has_ids = any(student.shown_id or student.attempt.is_late for student in marked.students)

    def row(name: str, score: StudentScore, looks: list[str]) -> Row:
        student, result = score.student, score.result
        case = result.first_case if result else ()
        return (
            *(name, *_mark_cells(score, marked)),
            *((result.passed, result.tried) if result and result.tried else (None, None)),
            "; ".join(looks),
            result.first_fault if result else "",
            *(case if len(case) == len(case_columns) else [""] * len(case_columns)),
            *((_id_cell(student.shown_id), "Late" if student.attempt.is_late else "") if has_ids else ()),
        )

    header = (
        *("Program", *_mark_column_titles(marked)),
        *(f"{cases} passed", f"{cases} tried", "Look", "First cause", *case_columns),
        *(("ID", "Late") if has_ids else ()),
    )
    return Table(header, [*map(row, sheet.names, sheet.scores, sheet.reasons_to_review)])


def printable_marks_report(sheet: Marksheet) -> Report:
    """The marks alone, by name, narrow enough for a page."""
    pairs = sorted(zip(sheet.names, sheet.scores, strict=True), key=lambda pair: alphabetical(pair[0]))
    rows = [(name, *_mark_cells(score, sheet.marked)) for name, score in pairs]
    titles = _mark_column_titles(sheet.marked)
    report = Report("Marks")
    report.add(Table(("Student", *titles), rows, widths=(20, *[8] * len(titles))))
    return report


def _mark_column_titles(marked: MarkedClass) -> list[str]:
    return ["Score", *map(group_title, Group), *(column.name for column in marked.columns)]


def _mark_cells(score: StudentScore, marked: MarkedClass) -> Row:
    own = (score.student.own_marks.get(column.name) for column in marked.columns)
    shares = (percent(score.shares.get(group)) for group in Group)
    return score.total, *shares, *(None if mark is None else two_decimals(mark) for mark in own)


def _id_cell(text: str) -> Value:
    """An ID as a cell: a number if it can be one.

    As a number, an ID matches the gradebook's in a spreadsheet, which holds fifteen digits.
    """
    return int(text) if re.fullmatch("[1-9][0-9]{0,14}", text) else text


def marks_report(sheet: Marksheet) -> Report:
    """A report that holds the table of marks alone, so that it can be sorted."""
    report = Report("Marks")
    report.add(marks_table(sheet))
    return report


def faults_table(sheet: Marksheet) -> Table:
    return Table(("Commonest faults", "Students"), [(cause, len(who)) for cause, who in sheet.commonest_faults])


def faults_report(sheet: Marksheet) -> Report:
    """The commonest faults, with who made each."""
    rows = [(cause, len(who), ", ".join(sheet.names[at] for at in who)) for cause, who in sheet.commonest_faults]
    report = Report("Commonest faults")
    report.add(Table(("Commonest faults", "Students", "Who"), rows))
    return report


def summary(sheet: Marksheet) -> str:
    """How the marking stands, in a line."""
    size, results = len(sheet.scores), [score.result for score in sheet.scores if score.result]
    if len(results) < size or not (results and sheet.marked.setup):
        return f"{counted(size - len(results), 'student')} of {size:,} not marked yet." if size else ""
    setup, totals = sheet.marked.setup, [score.total for score in sheet.scores if score.total is not None]
    game = f"{setup.exercise}, " if isinstance(setup.exercise, str) else ""
    parts = [f"{counted(size, 'student')}, marked against {game}{setup.standard}"]
    if (tried := max(result.tried for result in results)) > 1:
        parts[0] += f", on {tried:,} {setup.cases_noun}"
    if len(totals) < size:
        parts.append(f"{size - len(totals):,} waiting for a mark of yours")
    if totals:
        parts.append(f"the median score is {median(totals):.1f}")
    is_all_wrong = size > 1 and all(result.shares.get(Group.RESULTS, 1) < _HARDLY_ANY for result in results)
    doubt = "Nobody's results are right, so check the exercise and its settings. " if is_all_wrong else ""
    return f"{doubt}{'; '.join(parts)}."


def refuse_to_overwrite_other_table(path: Path) -> None:
    """Refuse to replace anything but an earlier table of Parlour's marks, such as a course site's gradebook."""
    with saving(path):
        is_taken = path.is_file() and path.stat().st_size > 0
    if is_taken and not _MARKS_HEADER.match(_read_text_from_table_start(path)):
        raise SaveError(
            "The file was not replaced, since it is not a table of Parlour's marks; choose another name", file=path
        )


def _read_text_from_table_start(path: Path) -> str:
    """The text of a file from where its table starts, or nothing if it cannot be read."""
    from python_calamine import CalamineError

    try:
        if zipfile.is_zipfile(path):
            return _first_row_as_text(path)
        text = decode(read_bytes(path, _LARGEST_TABLE))
    except (InputError, CalamineError, OSError):
        return ""
    return re.sub("<[^<>]*>", " ", text[text.index("<table") :][:4096]) if "<table" in text[:MIB] else text


def _first_row_as_text(workbook: Path) -> str:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_path(workbook) as book:
        rows = book.get_sheet_by_index(0).to_python(nrows=1) if len(book.sheet_names) == 1 else []
    return " ".join(str(cell) for row in rows for cell in row)
