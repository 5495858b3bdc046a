"""Checking the projects that a class holds, and keeping each verdict as plain values."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from parlour_core.checking import reports
from parlour_core.checking.classes.model import (
    FeedbackLine,
    KeptRequirement,
    MarkedClass,
    Passage,
    Project,
    ProjectResult,
)
from parlour_core.checking.classes.projects import write_files
from parlour_core.checking.faults import Cause, Fault, Group
from parlour_core.checking.judging.summing_up import verdict_without_a_run
from parlour_core.checking.marking import mark
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import printable, sanitised_line
from parlour_core.checking.requirements.requirement import RequirementResult, Status
from parlour_core.checking.running.runner import scratch_folder
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import Progress
from parlour_core.formats.text import to_text
from parlour_core.report import Fact, Heading, Report, Section, show


def unchecked_projects(marked: MarkedClass) -> list[Project]:
    """The projects of the chosen attempts that have no result yet. Equal ones are listed once."""
    projects = (project for student in marked.students for project in student.attempt.projects)
    return list(dict.fromkeys(project for project in projects if project.result is None and not project.is_program))


def check_projects(
    projects: Sequence[Project], plan: Plan[Any], progress: Progress, each: Callable[[Project, Verdict[Any]], object]
) -> None:
    """Build and run the projects. `each` gets every one with its verdict, as they come."""
    for project in projects:
        if not project.files:
            finding = Finding[Any](Fault(Cause.NO_SOURCE, project.problem, frozenset(Group)))
            each(project, verdict_without_a_run("", plan, finding))
    if not (with_files := [project for project in projects if project.files]):
        return
    with scratch_folder() as scratch:
        submissions = []
        for number, project in enumerate(with_files):
            progress(0, len(with_files))
            write_files(project.files, scratch / str(number))
            submissions.append(Submission(str(number), {"work": scratch / str(number)}))
        in_order = iter(with_files)
        mark(submissions, plan, progress, lambda verdict: each(next(in_order), verdict))


def result_from_verdict(verdict: Verdict[Any]) -> ProjectResult:
    """All of a verdict that a table or feedback needs, with no path of this machine in it."""
    exercise, first = verdict.plan.exercise, next(iter(verdict.findings), None)
    faults = [*(finding.fault for finding in verdict.findings), *verdict.remarks]
    sections = [*reports.findings_report(verdict.findings, exercise).sections, *reports.advice_sections(verdict)]
    return ProjectResult(
        shares=dict(verdict.shares),
        reasons=dict(verdict.reasons),
        requirements=tuple(map(_kept_requirement, verdict.requirements)),
        flags=tuple(map(str, verdict.flags)),
        passed=verdict.passed,
        tried=verdict.tried,
        causes=tuple(dict.fromkeys(str(fault.cause) for fault in faults)),
        first_fault=sanitised_line(str(first.fault)) if first else "",
        first_case=tuple(map(printable, exercise.describe(first.case))) if first and first.case is not None else (),
        places=tuple(dict.fromkeys(_lines_to_point_at(verdict))),
        summary=_passage_from_section(reports.runs_summary_section(verdict)),
        faults=tuple(map(_passage_from_section, sections)),
        not_checked=tuple(map(printable, (*verdict.not_checked, reports.NEVER_CHECKED))),
    )


def _kept_requirement(result: RequirementResult) -> KeptRequirement:
    evidence = ": ".join(filter(None, [result.place.short if result.place else "", result.detail]))
    return KeptRequirement(
        key=result.key,
        wording=result.wording,
        weight=result.weight,
        status=result.status,
        evidence=sanitised_line(evidence),
    )


def _lines_to_point_at(verdict: Verdict[Any]) -> Iterator[FeedbackLine]:
    """The lines worth reading, the gravest first."""
    for finding in verdict.findings:
        for place in (*finding.fault.places, *(excerpt.place for excerpt in finding.excerpts)):
            yield FeedbackLine(
                printable(place.file), place.line, ", ".join(filter(None, [finding.fault.cause, place.role]))
            )
    for result in verdict.requirements:
        if result.place and result.status is not Status.MET:
            yield FeedbackLine(printable(result.place.file), result.place.line, f"{result.status}: {result.wording}")
    for advice in verdict.advice:
        yield FeedbackLine(printable(advice.place.file), advice.place.line, "Advice")


def _passage_from_section(section: Section) -> Passage:
    headings = [block.text for block in section.blocks if isinstance(block, Heading)]
    facts = [(block.label, show(block.value)) for block in section.blocks if isinstance(block, Fact)]
    others = Section([block for block in section.blocks if not isinstance(block, Heading | Fact)])
    lines = to_text(Report("", [others])).rstrip("\n").splitlines()
    return Passage(heading=" ".join(headings), facts=tuple(facts), lines=tuple(lines))
