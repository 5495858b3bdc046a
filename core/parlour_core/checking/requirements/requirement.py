"""A requirement, what the source says to it, and the share of marks that follows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from parlour_core.checking.faults import SourcePlace
from parlour_core.checking.requirements.code import ParsedSource


class Status(StrEnum):
    MET = "Met"
    NOT_MET = "Not met"
    CANNOT_BE_TOLD = "Cannot be told"


class Evidence(NamedTuple):
    """What the source shows of one requirement."""

    status: Status
    detail: str
    place: SourcePlace | None = None


def met(detail: str, place: SourcePlace | None = None) -> Evidence:
    return Evidence(Status.MET, detail, place)


def not_met(detail: str, place: SourcePlace | None = None) -> Evidence:
    return Evidence(Status.NOT_MET, detail, place)


def cannot_be_told(detail: str, place: SourcePlace | None = None) -> Evidence:
    return Evidence(Status.CANNOT_BE_TOLD, detail, place)


def most_favourable_evidence(readings: Iterable[Evidence]) -> Evidence:
    """The reading that is best for the student, of several ways to read one program."""
    order = (Status.MET, Status.CANNOT_BE_TOLD, Status.NOT_MET)
    return min(readings, key=lambda evidence: order.index(evidence.status))


@dataclass(frozen=True)
class Requirement:
    key: str
    """Never changes, since a marker's overruling is stored under it."""
    wording: str
    read: Callable[[ParsedSource], Evidence]
    weight: int = 1
    """Against the exercise's other requirements."""
    needs_declarations: bool = True
    """False if source that Parlour cannot follow changes nothing, as when it goes by the files' names."""


@dataclass(frozen=True)
class RequirementResult:
    """One requirement for one program, in plain values."""

    key: str
    wording: str
    weight: int
    status: Status
    detail: str = ""
    place: SourcePlace | None = None


def evaluate_requirements(requirements: Sequence[Requirement], code: ParsedSource) -> list[RequirementResult]:
    return [
        RequirementResult(each.key, each.wording, each.weight, *_evidence_with_benefit_of_doubt(each, code))
        for each in requirements
    ]


def _evidence_with_benefit_of_doubt(requirement: Requirement, code: ParsedSource) -> Evidence:
    """What the source shows of a requirement.

    A requirement is not met only if that is the student's doing, and Parlour has followed all of their source.
    """
    evidence = requirement.read(code)
    if evidence.status is not Status.NOT_MET:
        return evidence
    if evidence.place and not code.is_own(evidence.place):
        return cannot_be_told(f"{evidence.detail}, but that is in the course's own file", evidence.place)
    if requirement.needs_declarations and code.parsing_doubt:
        return cannot_be_told(*code.parsing_doubt)
    return evidence


def requirements_share_earned(results: Sequence[RequirementResult]) -> Fraction:
    """The share of the group that is earned. Only a requirement that is plainly not met costs marks."""
    earned = sum(result.weight for result in results if result.status is not Status.NOT_MET)
    return Fraction(earned, sum(result.weight for result in results)) if results else Fraction(1)
