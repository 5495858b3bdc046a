"""Which row of a gradebook is each student's. A student who fits two rows, or shares one, gets none."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from parlour_core.checking.classes.model import Student
from parlour_core.checking.classes.sites import SITES
from parlour_core.checking.classes.sites.site import Rows
from parlour_core.text import alphabetical, tidy

_ID_TITLES = {title for site in SITES.values() for title in site.id_titles} | {"user name", "login", "login id"}
_NAME_TITLES = ("student", "full name", "name", "first name", "firstname", "last name", "lastname", "surname")
_LONG_NUMBER = re.compile(r"(?<!\d)\d{6,}(?!\d)")


class RowMatch(NamedTuple):
    """The row of a gradebook that a student was matched to, or why there is none."""

    row: int | None
    problem: str = ""
    """Why there is no row, as the rest of a sentence that starts with "they"."""
    is_by_name: bool = False


def identifying_columns(rows: Rows) -> set[int]:
    """The columns that say who a student is."""
    titled = {at for at, title in enumerate(rows[0]) if _normalise_title_or_id(title) in (*_ID_TITLES, *_NAME_TITLES)}
    return titled | {at for site in SITES.values() for at in site.id_columns(rows)}


class Matcher:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        titles = [_normalise_title_or_id(title) for title in rows[0]]
        self._name_columns = [at for at, title in enumerate(titles) if title in _NAME_TITLES]
        self._id_columns = sorted(identifying_columns(rows) - set(self._name_columns))
        self.student_rows = [
            at for at, row in enumerate(rows) if at and any(row[each].strip() for each in self._id_columns)
        ]
        self._by_any_id = self._index_rows_by_text(
            [(at, rows[at][each]) for at in self.student_rows for each in self._id_columns]
        )
        self._by_name = self._index_rows_by_text(
            [(at, " ".join(sorted(_words_of_name(self.student_name_in_row(at))))) for at in self.student_rows]
        )
        self._by_site_id = {
            name: self._index_rows_by_text(
                [
                    (at, site.id_in_cell(_normalise_title_or_id(rows[at][each])))
                    for each in site.id_columns(rows)
                    for at in self.student_rows
                ]
            )
            for name, site in SITES.items()
        }

    def student_name_in_row(self, row: int) -> str:
        return ", ".join(filter(None, (tidy(self._rows[row][at]) for at in self._name_columns)))

    def describe(self, row: int) -> str:
        """A row's student, by name or else by ID."""
        return self.student_name_in_row(row) or next(
            filter(None, (tidy(self._rows[row][at]) for at in self._id_columns)), ""
        )

    def unique_id_of_row(self, row: int) -> str:
        """An ID or user name that only this row has, if there is one."""
        cells = (tidy(self._rows[row][at]).removeprefix("#") for at in self._id_columns)
        return next((cell for cell in cells if _look_up_rows(self._by_any_id, [cell]) == {row}), "")

    def row_named(self, name: str) -> int | None:
        """The one row with this whole name, in any order of its words."""
        return _match_if_one_row(self._rows_named(name)).row

    def _rows_named(self, name: str) -> set[int]:
        return _look_up_rows(self._by_name, [" ".join(sorted(_words_of_name(name)))])

    def match(self, students: Sequence[Student]) -> list[RowMatch]:
        matches = [self._find_row_for_student(student) for student in students]
        # With no names to confirm them, numbers that are not the gradebook's own prove nothing unless all of them fit.
        unconfirmed = [at for at, each in enumerate(students) if self._lacks_names_to_confirm(each)]
        if any(matches[at].row is None for at in unconfirmed):
            for at in unconfirmed:
                matches[at] = _match_if_one_row(set())
        claims = Counter(each.row for each in matches)
        shared = RowMatch(None, "share a row with another student")
        return [shared if each.row is not None and claims[each.row] > 1 else each for each in matches]

    def _lacks_names_to_confirm(self, student: Student) -> bool:
        site = SITES.get(student.site)
        return bool(site and site.needs_names and not self._name_columns and not student.typed_id)

    def _find_row_for_student(self, student: Student) -> RowMatch:
        site = SITES.get(student.site)
        if student.typed_id:
            typed = [student.typed_id]
            return _match_if_one_row(
                _look_up_rows(self._by_any_id, typed) or _look_up_rows(self._by_site_id.get(student.site, {}), typed)
            )
        if site is None:
            return _match_if_one_row(
                _look_up_rows(self._by_any_id, [student.key, student.id, *_LONG_NUMBER.findall(student.key)])
            )
        rows = _look_up_rows(self._by_site_id[site.name], [student.id, *student.other_ids])
        if site.shares_numbers:
            rows = {row for row in rows if _names_agree(student.name, self.student_name_in_row(row))}
        if site.needs_names and not rows:
            return _match_if_one_row(self._rows_named(student.name))._replace(is_by_name=True)
        return _match_if_one_row(rows)

    @staticmethod
    def _index_rows_by_text(pairs: Sequence[tuple[int, str]]) -> dict[str, set[int]]:
        index: dict[str, set[int]] = {}
        for row, text in pairs:
            if key := _normalise_title_or_id(text):
                index.setdefault(key, set()).add(row)
        return index


def _look_up_rows(index: dict[str, set[int]], texts: Sequence[str]) -> set[int]:
    return {row for text in texts for row in index.get(_normalise_title_or_id(text), ())}


def _match_if_one_row(rows: set[int]) -> RowMatch:
    if len(rows) == 1:
        return RowMatch(next(iter(rows)))
    return RowMatch(None, "fit several rows" if rows else "are not in the gradebook")


def _normalise_title_or_id(text: str) -> str:
    """A title or an ID without capitals, and without the # that Brightspace puts before an ID."""
    return tidy(text).removeprefix("#").casefold()


def _words_of_name(name: str) -> list[str]:
    """The words of a name, without the marks that a file's name may have lost."""
    return re.sub(r"[^\w\s]", "", alphabetical(name.replace(",", " "))).split()


def _names_agree(in_download: str, in_gradebook: str) -> bool:
    """Whether two names agree. A gradebook for anonymous marking has none."""
    return set(_words_of_name(in_gradebook)) <= set(_words_of_name(in_download))
