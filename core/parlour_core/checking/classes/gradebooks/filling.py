"""Putting each student's score into one column of a gradebook."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from parlour_core.checking.classes.gradebooks.gradebook import Gradebook, read_gradebook
from parlour_core.checking.classes.gradebooks.matching import Matcher, identifying_columns
from parlour_core.checking.classes.model import Student
from parlour_core.checking.classes.scores import Marksheet, two_decimals
from parlour_core.checking.classes.sites import SITES
from parlour_core.checking.reports import printable
from parlour_core.errors import InputError, SaveError
from parlour_core.files import saving
from parlour_core.text import counted, listed, quoted, tidy

_ADDED_BY_A_SITE = re.compile(r" (\(\d+\)|\[Total Pts: .*|Points Grade( <.*>)?)$")
_POINTS = re.compile(
    r"(?P<whole>\d{1,9}|\d{1,3}(?:(?P<group>[., ])\d{3})+(?=[.,]))(?:(?P<point>[.,])(?P<part>\d{1,9}))?"
)
_DECIMAL_COMMA = re.compile(r"\d+,\d+")
_EXCUSED = "EX"
"""Canvas's word for a student who need not do the assignment."""


class TargetColumn(NamedTuple):
    """A column that can take marks."""

    column: int
    title: str
    points: Fraction | None
    """What it is out of, if the gradebook says."""
    has_decimal_comma: bool


class FilledGradebook(NamedTuple):
    data: bytes
    summary: str
    notes: Sequence[str]
    """Who was left alone and why, and what else the marker should know before uploading."""
    written: Sequence[str]
    """Each name, with the mark that went in."""


class Unmatched(NamedTuple):
    """Who is in only one of the class and the gradebook."""

    students: Sequence[int]
    """Their places in the class."""
    ids: Mapping[str, str]
    """The ID of each row that is nobody's, by the words that name the row."""
    namesakes: Mapping[int, str]
    """For a student whose whole name is that of just one such row, its words."""


def find_unmatched(gradebook: Gradebook, students: Sequence[Student]) -> Unmatched:
    matcher = Matcher(gradebook.rows)
    rows = [match.row for match in matcher.match(students)]
    taken, missing = set(rows), [at for at, row in enumerate(rows) if row is None]
    free = {row: own for row in matcher.student_rows if row not in taken and (own := matcher.unique_id_of_row(row))}
    words = {
        row: printable(f"{name} ({own})" if (name := matcher.student_name_in_row(row)) else own)
        for row, own in free.items()
    }
    by_name = {at: matcher.row_named(students[at].name) for at in missing}
    claims = Counter(by_name.values())
    namesakes = {at: words[row] for at, row in by_name.items() if row in words and claims[row] == 1}
    return Unmatched(missing, {words[row]: own for row, own in free.items()}, namesakes)


def columns_that_take_marks(gradebook: Gradebook) -> list[TargetColumn]:
    """The columns that can take marks: those with points possible, if any has them."""
    targets = []
    for column in range(len(gradebook.rows[0])):
        with suppress(InputError):
            targets.append(_read_target_column(gradebook, column))
    return [each for each in targets if each.points] or targets


def find_target_column(gradebook: Gradebook, title: str) -> TargetColumn:
    """The column of this title. What the site adds to a title, such as its number, may be left out."""
    titles, wanted = [tidy(each).casefold() for each in gradebook.rows[0]], tidy(title).casefold()
    plain = [_ADDED_BY_A_SITE.sub("", tidy(each)).casefold() for each in gradebook.rows[0]]
    columns = [at for at, each in enumerate(titles) if each == wanted] or [
        at for at, each in enumerate(plain) if each == wanted
    ]
    if len(columns) == 1:
        return _read_target_column(gradebook, columns[0])
    if columns:
        names = listed([f'"{printable(gradebook.rows[0][at])}"' for at in columns], "or")
        raise InputError(f"{len(columns)} columns are called {quoted(title)}; choose {names}")
    names = listed([f'"{each.title}"' for each in columns_that_take_marks(gradebook)], "or", most=12)
    raise InputError(f"There is no column called {quoted(title)}" + (f"; choose {names}" if names else ""))


def _read_target_column(gradebook: Gradebook, column: int) -> TargetColumn:
    rows, title = gradebook.rows, printable(tidy(gradebook.rows[0][column]))
    if not title or column in identifying_columns(rows):
        raise InputError(f"The column {quoted(title)} says who the students are, so it cannot take marks")
    stated = next((text for site in SITES.values() if (text := site.points_possible(rows, column)) is not None), None)
    has_comma = any(_DECIMAL_COMMA.fullmatch(text.strip()) for text in (stated or "", *(row[column] for row in rows)))
    if stated is None:
        return TargetColumn(column, title, None, has_comma)
    found = _POINTS.fullmatch(tidy(stated))
    # 1,000 is a thousand in one language and one in another.
    if (
        not found
        or (len(found["part"] or "") == 3 and found["point"] == ",")
        or not (points := _points_from_regex_match(found))
    ):
        given = f"is out of {quoted(stated)}" if stated.strip() else "has no points possible"
        raise InputError(f"The column {quoted(title)} {given}, so marks cannot be scaled to it; choose another")
    return TargetColumn(column, title, points, has_comma or found["point"] == ",")


def _points_from_regex_match(found: re.Match[str]) -> Fraction:
    return Fraction(f"{re.sub('[., ]', '', found['whole'])}.{found['part'] or 0}")


def require_a_student_in_gradebook(gradebook: Gradebook, students: Sequence[Student]) -> None:
    """Refuse a gradebook that has none of the students."""
    if not any(match.row for match in Matcher(gradebook.rows).match(students)):
        raise InputError(
            f"None of the {counted(len(students), 'student')} is in this gradebook. {_matching_advice(students)}"
        )


def _matching_advice(students: Sequence[Student]) -> str:
    if any(student.id.startswith("anon_") for student in students):
        return "Canvas's gradebook lacks the codes of work that was downloaded anonymously; use SpeedGrader"
    return {
        "Moodle": "Use this assignment's own grading worksheet",
        "Brightspace": "Export the grades with first and last names, since the download has no ID that they have",
    }.get(students[0].site if students else "", "Students are matched by ID or user name; type those in the ID column")


def fill(gradebook: Gradebook, target: TargetColumn, sheet: Marksheet) -> FilledGradebook:
    require_a_student_in_gradebook(gradebook, sheet.marked.students)
    matcher = Matcher(gradebook.rows)
    matches = matcher.match(sheet.marked.students)
    cells: dict[int, str] = {}
    notes: dict[str, list[str]] = {}
    written = []
    for name, score, match in zip(sheet.names, sheet.scores, matches, strict=True):
        if match.row is None:
            notes.setdefault(f"Left out, since they {match.problem}", []).append(name)
        elif (held := gradebook.rows[match.row][target.column].strip()).upper() == _EXCUSED:
            notes.setdefault("Left alone, since the gradebook has them excused", []).append(name)
        elif score.exact_total is None:
            notes.setdefault("Left alone, since they have no score yet", []).append(name)
        else:
            mark = two_decimals(score.exact_total * (target.points or 100) / 100)
            cells[match.row] = str(mark).replace(".", ",") if target.has_decimal_comma else str(mark)
            written.append(f"{name}: {mark}")
            if (found := _POINTS.fullmatch(held)) and _points_from_regex_match(found) != Fraction(mark):
                notes.setdefault("Had another mark, which is replaced", []).append(f"{name} ({held})")
    matched = {match.row for match in matches}
    if absent := [printable(matcher.describe(row)) for row in matcher.student_rows if row not in matched]:
        notes["Left alone, since they are only in the gradebook"] = absent
    lines = [f"{why} ({len(who):,}): {'; '.join(who)}" for why, who in notes.items()]
    if any(match.row and match.is_by_name for match in matches):
        lines.append("Students were matched by their whole names, since the download has no ID that the gradebook has.")
    if target.points is None:
        lines.append("The gradebook does not say what this column is out of, so the scores are not scaled.")
    out_of = two_decimals(Fraction(target.points or 100))
    summary = f"the scores of {counted(len(cells), 'student')}, out of {out_of}, in {target.title}"
    return FilledGradebook(gradebook.encode_with_cells_replaced(target.column, cells), summary, lines, written)


def refuse_to_overwrite_other_file(path: Path, gradebook: Gradebook, target: TargetColumn) -> None:
    """Refuse to replace anything but an earlier copy of this gradebook, which differs from it in that column alone."""
    with saving(path):
        if not path.is_file() or not path.stat().st_size:
            return
    with suppress(InputError):
        if _rows_without_column(read_gradebook(path), target.column) == _rows_without_column(gradebook, target.column):
            return
    raise SaveError(
        "The file was not replaced, since it is not a copy of this gradebook; choose another name", file=path
    )


def _rows_without_column(gradebook: Gradebook, column: int) -> list[list[str]]:
    return [[*row[:column], *row[column + 1 :]] for row in gradebook.rows]
