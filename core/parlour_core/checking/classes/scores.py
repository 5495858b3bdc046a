"""Each student's marks, from what Parlour found and what the marker said, and why a marker should look."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from parlour_core.checking.classes.model import (
    TOTAL,
    KeptRequirement,
    MarkedClass,
    Overruling,
    Project,
    ProjectResult,
    Student,
)
from parlour_core.checking.faults import Group
from parlour_core.checking.kinds import HEADER_SUFFIXES, SOURCE_SUFFIXES
from parlour_core.checking.requirements.requirement import Status
from parlour_core.checking.verdict import Flag, round_to_tenths, weighted_score
from parlour_core.text import listed

_STATUS_BEHIND: dict[str, Status] = {Flag.CANNOT_BE_TOLD: Status.CANNOT_BE_TOLD, Flag.MAIN_REQUIREMENT: Status.NOT_MET}


class ScorePart(NamedTuple):
    """A group or one of the marker's columns, as it counts towards a total."""

    name: str
    share: Fraction | None
    """None while the marker has not given it."""
    points: Fraction
    """What it is worth, of a hundred."""


class StudentScore(NamedTuple):
    """One student's marks, with the marker's overrulings and any late penalty."""

    student: Student
    project: Project
    """The one that counts."""
    found: Mapping[Group, Fraction]
    """Parlour's shares, with overruled requirements counted in."""
    shares: Mapping[Group, Fraction]
    """Those that count."""
    parts: Sequence[ScorePart]
    earned: Fraction | None
    """The sum of the parts. None while the work is unmarked or a part is missing."""
    late_loss: Fraction
    exact_total: Fraction | None

    @property
    def total(self) -> Decimal | None:
        """The total out of a hundred, as it is shown."""
        return None if self.exact_total is None else round_to_tenths(self.exact_total, 100)

    @property
    def result(self) -> ProjectResult | None:
        return self.project.result


def score_student(student: Student, marked: MarkedClass) -> StudentScore:
    project = _best_project(student.attempt.projects, marked.weights)
    found = _shares_with_overruled_requirements(project.result, student.overrulings) if project.result else {}
    shares = found | {group: student.overrulings[group].share for group in Group if group in student.overrulings}
    parts = _score_parts(student, marked, shares)
    earned, late_loss = None, Fraction()
    if project.result and all(part.share is not None for part in parts):
        earned = sum((part.points * (part.share or 0) for part in parts), Fraction())
        if student.attempt.is_late:
            late_loss = earned * marked.late_penalty / 100
    if TOTAL in student.overrulings:
        total: Fraction | None = 100 * student.overrulings[TOTAL].share
    else:
        total = None if earned is None else earned - late_loss
    return StudentScore(student, project, found, shares, parts, earned, late_loss, total)


def percent(share: Fraction | None) -> Decimal | None:
    return None if share is None else round_to_tenths(100 * share, 100)


def two_decimals(value: Fraction) -> Decimal:
    """A number to two decimals at most, with no zeros at its end."""
    return Decimal(f"{Decimal(int(100 * value + Fraction(1, 2))).scaleb(-2).normalize():f}")


def is_met(requirement: KeptRequirement, overrulings: Mapping[str, Overruling]) -> bool:
    """Whether a requirement earns its marks. One that cannot be told does."""
    if overruling := overrulings.get(requirement.overruling_key):
        return bool(overruling.share)
    return requirement.status is not Status.NOT_MET


def _best_project(projects: Sequence[Project], weights: Mapping[Group, int]) -> Project:
    """The project with the highest score. While one is unmarked, no other can be known to be that."""
    if len(projects) == 1:
        return projects[0]
    return max(projects, key=lambda each: weighted_score(each.result.shares, weights) if each.result else 101)


def _shares_with_overruled_requirements(
    result: ProjectResult, overrulings: Mapping[str, Overruling]
) -> dict[Group, Fraction]:
    change = sum(
        each.weight * (is_met(each, overrulings) - is_met(each, {})) for each in result.requirements if overrulings
    )
    if not change or Group.REQUIREMENTS not in result.shares:
        return result.shares
    share = result.shares[Group.REQUIREMENTS] + Fraction(change, sum(each.weight for each in result.requirements))
    return result.shares | {Group.REQUIREMENTS: min(max(share, Fraction(0)), Fraction(1))}


def _score_parts(student: Student, marked: MarkedClass, shares: Mapping[Group, Fraction]) -> list[ScorePart]:
    weighed: list[tuple[str, Fraction | None, int]] = [
        (group.title(), shares[group], marked.weights.get(group, 0)) for group in Group if group in shares
    ]
    for column in marked.columns:
        mark = student.own_marks.get(column.name)
        weighed.append((column.name, None if mark is None else mark / column.out_of, column.weight))
    whole = sum(weight for _, _, weight in weighed)
    return [ScorePart(name, share, Fraction(100 * weight, whole)) for name, share, weight in weighed if weight]


class Marksheet:
    """The scores of a whole class, in the order of its students. It keeps those of `last` that still hold."""

    def __init__(self, marked: MarkedClass, last: "Marksheet | None" = None) -> None:
        self.marked = marked
        kept = last.scores if last and _scoring_settings(last.marked) == _scoring_settings(marked) else ()
        self.scores: Sequence[StudentScore] = [
            kept[at] if at < len(kept) and kept[at].student is student else score_student(student, marked)
            for at, student in enumerate(marked.students)
        ]

    @cached_property
    def names(self) -> list[str]:
        return distinct_names(self.marked.students)

    @cached_property
    def checked_groups(self) -> list[Group]:
        """The groups of marks, without one that the exercise lacks, such as requirements."""
        results = [score.result for score in self.scores if score.result]
        return [group for group in Group if not results or any(group in result.shares for result in results)]

    @property
    def groups_with_weight(self) -> list[Group]:
        return [group for group in self.checked_groups if self.marked.weights.get(group)]

    @cached_property
    def reasons_to_review(self) -> list[list[str]]:
        """For each student, why the marker should read their work."""
        by_source: dict[str, list[int]] = {}
        for at, score in enumerate(self.scores):
            if score.project.fingerprint:
                by_source.setdefault(score.project.fingerprint, []).append(at)
        return [
            [*self._same_source_warning(at, by_source.get(score.project.fingerprint, ())), *_reasons_to_review(score)]
            for at, score in enumerate(self.scores)
        ]

    @cached_property
    def commonest_faults(self) -> list[tuple[str, list[int]]]:
        """Each fault, with the students who made it."""
        makers: dict[str, list[int]] = {}
        for at, score in enumerate(self.scores):
            for cause in score.result.causes if score.result else ():
                makers.setdefault(cause, []).append(at)
        return sorted(makers.items(), key=lambda pair: -len(pair[1]))

    def _same_source_warning(self, at: int, with_same_source: Sequence[int]) -> list[str]:
        if len(with_same_source) < 2:
            return []
        students = self.marked.students
        team = students[at].attempt.team
        others = [
            each for each in with_same_source if each != at and not (team and students[each].attempt.team == team)
        ]
        return [f"Same source as {listed([self.names[each] for each in others], most=3)}"] if others else []


def _scoring_settings(marked: MarkedClass) -> object:
    return marked.weights, marked.columns, marked.late_penalty


def distinct_names(students: Sequence[Student]) -> list[str]:
    """The students' names, with an ID after each that two of them share."""
    uses = Counter(student.name for student in students)
    return [
        f"{student.name}_{student.id or student.site or student.key}" if uses[student.name] > 1 else student.name
        for student in students
    ]


def _reasons_to_review(score: StudentScore) -> Iterator[str]:
    student, attempt, result = score.student, score.student.attempt, score.result
    if result:
        yield from _flags_that_still_apply(result, score)
    if len(student.attempts) > 1:
        is_latest = student.chosen == len(student.attempts) - 1
        yield f"{len(student.attempts)} attempts; {'the latest' if is_latest else 'an earlier one'} counts"
    if len(attempt.projects) > 1:
        yield f"{len(attempt.projects)} projects" + (f"; the best counts ({score.project.name})" if result else "")
    if student.judged not in (None, student.chosen) and (student.overrulings or student.own_marks):
        yield "Your marks were given to another attempt"
    yield from attempt.notes


def _flags_that_still_apply(result: ProjectResult, score: StudentScore) -> Iterator[str]:
    """The checker's flags, without one about a requirement that counts for nothing or has been ruled on."""
    counts = any(part.name == Group.REQUIREMENTS.title() for part in score.parts)
    unruled = {
        each.status for each in result.requirements if counts and each.overruling_key not in score.student.overrulings
    }
    for flag in result.flags:
        if flag == Flag.NO_SOURCE:
            yield f"{flag}: {why_no_source(score.project) or 'nothing could be built'}"
        elif flag not in _STATUS_BEHIND or _STATUS_BEHIND[flag] in unruled:
            yield flag


def why_no_source(project: Project) -> str:
    """What a project holds in place of source, or nothing if it holds some."""
    names = [file.name for file in project.files]
    if project.problem or any(name.lower().endswith(SOURCE_SUFFIXES) for name in names):
        return project.problem
    headers = [name for name in names if name.lower().endswith(HEADER_SUFFIXES)]
    return f"only {'a header' if len(headers) == 1 else 'headers'}, {listed(headers)}" if headers else ""
