"""A requirement, what the source says to it, and the share of marks that follows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.checking.faults import SourcePlace

if TYPE_CHECKING:
    from parlour_core.checking.requirements.code import Code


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


@dataclass(frozen=True)
class Requirement:
    key: str
    """Never changes, since a marker's overruling is stored under it."""
    wording: str
    read: Callable[["Code"], Evidence]
    weight: int = 1
    """Against the exercise's other requirements."""
    needs_parsing: bool = True
    """False if it goes by files and their names alone."""


@dataclass(frozen=True)
class RequirementResult:
    """One requirement for one program, in plain values."""

    key: str
    wording: str
    weight: int
    status: Status
    detail: str = ""
    place: SourcePlace | None = None


def requirements_share(results: Sequence[RequirementResult]) -> Fraction:
    """The share of the group that is earned. Only a requirement that is plainly not met costs marks."""
    earned = sum(result.weight for result in results if result.status is not Status.NOT_MET)
    return Fraction(earned, sum(result.weight for result in results)) if results else Fraction(1)
