"""A class in, a class out: every change that a marker can make."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from parlour_core.checking.classes.model import (
    MOST_COLUMNS,
    TOTAL,
    Attempt,
    MarkedClass,
    MarkersColumn,
    Overruling,
    Project,
    ProjectResult,
    Setup,
    Student,
)
from parlour_core.checking.classes.scores import distinct_names
from parlour_core.checking.classes.sites import SITES
from parlour_core.checking.faults import Group
from parlour_core.checking.plan import HEAVIEST
from parlour_core.errors import InputError, check_range
from parlour_core.text import clean_name, quoted, tidy

LONGEST_COMMENT = 10_000

_NUMBER = re.compile(r"\d{1,9}([.,]\d{0,2})?|[.,]\d{1,2}", re.ASCII)
_TAKEN_TITLES = ("student", "program", "id", "look", "late", "score", TOTAL, *Group)


def read_mark(text: str, out_of: int) -> Fraction | None:
    """A typed mark, or None for an empty cell. It may end in what it is out of, as 8/10 or 80% does."""
    if not (text := tidy(text)):
        return None
    number = re.sub(rf" ?(/ ?{out_of}|%)$" if out_of == 100 else rf" ?/ ?{out_of}$", "", text)
    if not _NUMBER.fullmatch(number) or (mark := Fraction(number.replace(",", "."))) > out_of:
        raise InputError(f"{quoted(text)} is not a mark; type a number from 0 to {out_of}, with two decimals at most")
    return mark


def find_student(students: Sequence[Student], student: Student) -> int | None:
    """Where someone from a download stands in a class: by the site's key, or by an ID that the marker gave them."""
    for at, each in enumerate(students):
        if each.key == student.key and each.site == student.site:
            return at
    if site := SITES.get(student.site):
        ids = {each.casefold() for each in (student.id, *student.other_ids) if each}
        for at, each in enumerate(students):
            if each.typed_id and not each.site and site.id_in_cell(each.typed_id.casefold()) in ids:
                return at
    return None


def new_attempts(old: Student, new: Student) -> list[Attempt]:
    """The attempts in a download that a student of the class does not have yet."""
    return [attempt for attempt in new.attempts if not any(_is_same_attempt(attempt, each) for each in old.attempts)]


def _is_same_attempt(one: Attempt, other: Attempt) -> bool:
    """Whether two attempts hold the same files, and were not handed in at different times."""
    first, second = ({(project.files, project.problem) for project in each.projects} for each in (one, other))
    return first == second and (one.when == other.when or not (one.when and other.when))


def with_students_and_attempts(marked: MarkedClass, students: Sequence[Student], *, late: bool = False) -> MarkedClass:
    """The class with new students, and with the new attempts of those that it has. Nothing else changes."""
    everyone = list(marked.students)
    for new in students:
        at = find_student(everyone, new)
        attempts = new.attempts if at is None else new_attempts(everyone[at], new)
        added = [replace(each, is_late=each.is_late or late) for each in attempts]
        if at is None:
            everyone.append(replace(new, attempts=tuple(added)))
        elif added:
            everyone[at] = _with_added_attempts(everyone[at], added)
        elif any(project.is_program for project in new.attempt.projects):
            everyone[at] = replace(everyone[at], attempts=new.attempts, chosen=0)
    return replace(marked, students=tuple(everyone))


def _with_added_attempts(student: Student, added: Sequence[Attempt]) -> Student:
    """The student with more attempts.

    The newest attempt is chosen, unless all that were added turn out to be older than one that was there.
    """
    attempts = [*student.attempts, *added]
    order = list(range(len(attempts)))
    if all(attempt.when for attempt in attempts):
        order.sort(key=lambda at: attempts[at].when)
    is_newer = order[-1] >= len(student.attempts)
    return replace(
        student,
        attempts=tuple(attempts[at] for at in order),
        chosen=len(order) - 1 if is_newer else order.index(student.chosen),
        judged=order.index(student.judged) if student.judged in order else None,
    )


def assign_work_to_name(name: str, work: Student, marked: MarkedClass) -> Student:
    """Give work that came under another name to the student who has this one, or to a new student."""
    name = clean_name(name)
    for known, student in zip(distinct_names(marked.students), marked.students, strict=True):
        if known.casefold() == name.casefold():
            return replace(student, attempts=work.attempts, chosen=work.chosen)
    return replace(work, name=name, key=work.key if work.site else name)


def rename(marked: MarkedClass, at: int, name: str) -> MarkedClass:
    return _with_student_fields(marked, at, name=clean_name(name))


def without_student(marked: MarkedClass, at: int) -> MarkedClass:
    return replace(marked, students=(*marked.students[:at], *marked.students[at + 1 :]))


def with_results(marked: MarkedClass, results: Mapping[Project, ProjectResult]) -> MarkedClass:
    """The class with the results of some projects that had none."""

    def with_new_results(student: Student) -> Student:
        old = student.attempt.projects
        new = tuple(each if each.result or each not in results else replace(each, result=results[each]) for each in old)
        return student if new == old else _with_attempt_fields(student, projects=new)

    return replace(marked, students=tuple(map(with_new_results, marked.students)))


def with_new_setup_for_marking_again(marked: MarkedClass, setup: Setup, weights: Mapping[Group, int]) -> MarkedClass:
    """The class ready to be marked again. All that the marker has said stays."""

    def without_results(attempt: Attempt) -> Attempt:
        projects = (each if each.is_program else replace(each, result=None) for each in attempt.projects)
        return replace(attempt, projects=tuple(projects))

    students = (replace(each, attempts=tuple(map(without_results, each.attempts))) for each in marked.students)
    return replace(marked, setup=setup, weights=dict(weights), students=tuple(students))


def choose_attempt(marked: MarkedClass, at: int, attempt: int) -> MarkedClass:
    return _with_student_fields(marked, at, chosen=attempt)


def set_late(marked: MarkedClass, at: int, is_late: bool) -> MarkedClass:
    return _with_student_fields(
        marked, at, attempts=_with_attempt_fields(marked.students[at], is_late=is_late).attempts
    )


def set_id(marked: MarkedClass, at: int, text: str) -> MarkedClass:
    """Set the ID or user name that a gradebook is searched for. No text brings back the site's."""
    typed = clean_name(text, "An ID") if tidy(text) else ""
    for other, student in enumerate(marked.students):
        if typed and other != at and typed.casefold() == student.shown_id.casefold():
            raise InputError(f"{quoted(typed)} is the ID of {student.name}")
    return _with_student_fields(marked, at, typed_id="" if typed == marked.students[at].id else typed)


def overrule(
    marked: MarkedClass, at: int, target: str, share: Fraction | None, comment: str | None = None
) -> MarkedClass:
    """Overrule a group, a requirement or the total, or with no share take that back. None keeps the comment."""
    student = marked.students[at]
    overrulings = dict(student.overrulings)
    if share is None:
        overrulings.pop(target, None)
    else:
        kept = overrulings[target].comment if target in overrulings else ""
        overrulings[target] = Overruling(share, kept if comment is None else _clean_comment(tidy(comment)))
    if overrulings == student.overrulings:
        return marked
    return _with_student_fields(marked, at, overrulings=overrulings, judged=student.chosen)


def set_comment(marked: MarkedClass, at: int, text: str) -> MarkedClass:
    return _with_student_fields(marked, at, comment=_clean_comment(text.strip()))


def set_mark_in_markers_column(marked: MarkedClass, at: int, column: MarkersColumn, text: str) -> MarkedClass:
    student, mark = marked.students[at], read_mark(text, column.out_of)
    others = {name: each for name, each in student.own_marks.items() if name != column.name}
    return _with_student_fields(
        marked, at, own_marks=others if mark is None else others | {column.name: mark}, judged=student.chosen
    )


def add_or_change_column(
    marked: MarkedClass, old: MarkersColumn | None, name: str, out_of: int, weight: int
) -> MarkedClass:
    """Add a column of the marker's, or change one. Its marks stay as they were typed."""
    name, others = clean_name(name, "A column's name"), [each for each in marked.columns if each != old]
    if name.casefold() in (*_TAKEN_TITLES, *(each.name.casefold() for each in others)):
        raise InputError(f"There is already a column called {name}")
    if len(others) >= MOST_COLUMNS:
        raise InputError(f"A class may have at most {MOST_COLUMNS} columns of your own")
    check_range(f"What {name} is out of", out_of, 1, HEAVIEST)
    check_range(f"The weight of {name}", weight, 0, HEAVIEST)
    new = MarkersColumn(name=name, out_of=out_of, weight=weight)
    if old is None:
        return replace(marked, columns=(*others, new))
    for student in marked.students:
        if student.own_marks.get(old.name, 0) > out_of:
            raise InputError(f"{student.name} has more than {out_of} for {old.name}; change that mark first")
    students = (
        replace(each, own_marks={name if key == old.name else key: mark for key, mark in each.own_marks.items()})
        for each in marked.students
    )
    columns = tuple(new if each == old else each for each in marked.columns)
    return _require_some_weight(replace(marked, columns=columns, students=tuple(students)))


def without_column(marked: MarkedClass, column: MarkersColumn) -> MarkedClass:
    students = (
        replace(each, own_marks={name: mark for name, mark in each.own_marks.items() if name != column.name})
        for each in marked.students
    )
    columns = tuple(each for each in marked.columns if each != column)
    return _require_some_weight(replace(marked, columns=columns, students=tuple(students)))


def set_weights(marked: MarkedClass, weights: Mapping[Group, int]) -> MarkedClass:
    for group, weight in weights.items():
        check_range(f"The weight of {group}", weight, 0, HEAVIEST)
    return _require_some_weight(replace(marked, weights=dict(weights)))


def set_late_penalty(marked: MarkedClass, percentage: int) -> MarkedClass:
    check_range("The percentage that late work loses", percentage, 0, 100)
    return replace(marked, late_penalty=percentage)


def _require_some_weight(marked: MarkedClass) -> MarkedClass:
    if not any(marked.weights.values()) and not any(column.weight for column in marked.columns):
        raise InputError("At least one weight must be above 0")
    return marked


def _clean_comment(text: str) -> str:
    if len(text) > LONGEST_COMMENT:
        raise InputError(f"A comment may have at most {LONGEST_COMMENT:,} characters; this one has {len(text):,}")
    return text.encode(errors="replace").decode()


def _with_student_fields(marked: MarkedClass, at: int, **fields: Any) -> MarkedClass:
    students = marked.students
    return replace(marked, students=(*students[:at], replace(students[at], **fields), *students[at + 1 :]))


def _with_attempt_fields(student: Student, **fields: Any) -> Student:
    attempts, at = student.attempts, student.chosen
    return replace(student, attempts=(*attempts[:at], replace(attempts[at], **fields), *attempts[at + 1 :]))
