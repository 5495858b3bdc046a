"""Classes for the tests, with results that are made up so that nothing has to be compiled."""

from fractions import Fraction

from parlour_core.checking.classes.model import (
    Attempt,
    Content,
    KeptFile,
    KeptRequirement,
    MarkedClass,
    Passage,
    Project,
    ProjectResult,
    Setup,
    Student,
)
from parlour_core.checking.faults import Group
from parlour_core.checking.requirements.requirement import Status

MAIN = "int main() {}"
WEIGHTS = dict(zip(Group, (10, 50, 10, 10, 20), strict=True))
"""They add up to 100, so that a score can be worked out by eye."""
SETUP = Setup(exercise="cards", count=4, timeout=2, standard="the list rules", cases_noun="deals")


def result(statuses=(Status.MET, Status.MET), *, shares=None, **fields):
    """Full marks but for the shares given, with two requirements that weigh 3 and 1."""
    requirements = tuple(
        KeptRequirement(key=key, wording=wording, weight=weight, status=status)
        for key, wording, weight, status in zip(
            ("list", "files"), ("A list", "Four files"), (3, 1), statuses, strict=True
        )
    )
    met = Fraction(sum(each.weight for each in requirements if each.status is not Status.NOT_MET), 4)
    whole = dict.fromkeys(Group, Fraction(1)) | {Group.REQUIREMENTS: met}
    whole |= {Group(group): Fraction(share) for group, share in (shares or {}).items()}
    fields = {"summary": Passage(heading="Passed all 4 deals."), "not_checked": ("style",), **fields}
    return ProjectResult(shares=whole, requirements=requirements, **fields)


def project(source, found=None, name=""):
    files = (KeptFile("main.cpp", Content.of(source.encode())),)
    return Project(name=name, files=files, fingerprint=source, result=found)


def student(name, found=None, *, site="", id="", late=False, source=None, team="", **fields):
    work = project(source or f"// {name}\n{MAIN}", found or result())
    attempt = Attempt(projects=(work,), is_late=late, team=team)
    return Student(name=name, site=site, key=id or name, id=id, **{"attempts": (attempt,), **fields})


def marked_class(*students, **fields):
    return MarkedClass(setup=SETUP, weights=WEIGHTS, students=students, **fields)
