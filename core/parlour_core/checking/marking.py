"""Marking a class: a verdict for each student, their table, and what they got wrong most."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from parlour_core.checking.building.toolchain import Toolchain
from parlour_core.checking.checker import CourseFilesNeeded, check_with, steps_of
from parlour_core.checking.exercise import Case
from parlour_core.checking.faults import Cause, Fault, Group
from parlour_core.checking.judging.summing_up import verdict_without_a_run
from parlour_core.checking.plan import Plan
from parlour_core.checking.reports import printable, shown
from parlour_core.checking.running.program import CannotStart
from parlour_core.checking.running.runner import Runner
from parlour_core.checking.submission import Submission
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.errors import Progress
from parlour_core.report import Report, Row, Table

_FIRST_FEW = 3
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f\\/:*?"<>|\ud800-\udfff]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def mark(
    submissions: Sequence[Submission],
    plan: Plan[Case],
    progress: Progress = lambda *_: None,
    each: Callable[[Verdict[Case]], object] = lambda _: None,
) -> list[Verdict[Case]]:
    """`each` gets the verdicts as they come, in order."""
    runner = Runner(progress)
    runner.total = len(submissions) * steps_of(plan)
    without_main: dict[str, CourseFilesNeeded] = {}

    def mark_one(submission: Submission) -> Verdict[Case]:
        try:
            return check_with(toolchain, submission, plan, lambda _: None)
        except CourseFilesNeeded as error:
            without_main[submission.name] = error
            fault = Fault(Cause.NOT_BUILT, "there is no main function", frozenset(Group))
        except (CannotStart, OSError) as error:
            why = error.cause if isinstance(error, CannotStart) else f"The program cannot be checked: {error.strerror}"
            fault = Fault(Cause.NOT_STARTED, why[0].lower() + why[1:], frozenset(Group))
        return verdict_without_a_run(submission.name, plan, Finding(fault))

    verdicts: list[Verdict[Case]] = []
    with Toolchain(runner) as toolchain:
        if any(submission.parts for submission in submissions):
            toolchain.prepare()  # a missing checker is told at once
        with runner.in_parallel(mark_one, submissions) as results:
            for submission, verdict in zip(submissions, results, strict=True):
                verdicts.append(replace(verdict, site_entry=submission.site_entry))
                # One student with no main has made a mistake. If the first few have none, the driver is missing.
                is_all_so_far = all(verdict.name in without_main for verdict in verdicts[:_FIRST_FEW])
                if len(verdicts) == min(_FIRST_FEW, len(submissions)) and is_all_so_far:
                    raise without_main[submission.name]
                each(verdicts[-1])
    return verdicts


def marks_table(verdicts: Sequence[Verdict[Case]], plan: Plan[Case]) -> Table:
    exercise = plan.exercise
    cases = exercise.case_nouns[1].capitalize()

    def row(verdict: Verdict[Case]) -> Row:
        first = verdict.findings[0] if verdict.findings else None
        case = exercise.describe(first.case) if first and first.case is not None else [""] * len(exercise.case_columns)
        counts = (verdict.passed, verdict.tried) if verdict.tried else (None, None)
        shares = map(verdict.percent, Group)
        return printable(verdict.name), verdict.score, *shares, *counts, shown(str(first.fault)) if first else "", *case

    groups = (f"{group.title()} %" for group in Group)
    header = ("Program", "Score", *groups, f"{cases} passed", f"{cases} tried", "First cause", *exercise.case_columns)
    if any(verdict.site_entry for verdict in verdicts):
        return Table((*header, "ID", "Late"), [(*row(verdict), *_site_cells(verdict)) for verdict in verdicts])
    return Table(header, [row(verdict) for verdict in verdicts])


def _site_cells(verdict: Verdict[Any]) -> Row:
    if (entry := verdict.site_entry) is None:
        return "", ""
    # As a number, an ID matches the gradebook's in a spreadsheet, which holds fifteen digits.
    is_number = re.fullmatch("[1-9][0-9]{0,14}", entry.id)
    return int(entry.id) if is_number else printable(entry.id), "Late" if entry.is_late else ""


def marks_report(verdicts: Sequence[Verdict[Case]], plan: Plan[Case]) -> Report:
    """The table alone, so that it can be sorted, or sent to a course site."""
    report = Report("Marks")
    report.add(marks_table(verdicts, plan))
    return report


def faults_report(verdicts: Sequence[Verdict[Any]]) -> Report:
    """The commonest faults, with who made each."""
    made = [(printable(verdict.name), causes_of(verdict)) for verdict in verdicts]
    table = commonest_faults(verdicts)
    rows = [(cause, count, ", ".join(name for name, own in made if cause in own)) for cause, count in table.rows]
    report = Report("Commonest faults")
    report.add(Table((*table.header, "Who"), rows))
    return report


def causes_of(verdict: Verdict[Any]) -> list[str]:
    faults = [*(finding.fault for finding in verdict.findings), *verdict.remarks]
    return list(dict.fromkeys(str(fault.cause) for fault in faults))


def commonest_faults(verdicts: Sequence[Verdict[Any]]) -> Table:
    students = Counter(cause for verdict in verdicts for cause in causes_of(verdict))
    return Table(("Commonest faults", "Students"), students.most_common())


def short_names(names: Sequence[str]) -> list[str]:
    """A different one for each student, fit to name a file, and with no folder that all of them share."""
    paths = [PurePath(name).parts or (name,) for name in names]
    uses = Counter(parts[-1] for parts in paths)
    taken: Counter[str] = Counter()
    short = []
    for parts in paths:
        namesakes = [other for other in paths if other[-1] == parts[-1]] if uses[parts[-1]] > 1 else []
        own = [part for part in parts[:-1] if not all(part in other for other in namesakes)]
        name = _NOT_IN_FILE_NAMES.sub("_", "-".join([*own, parts[-1]])).strip(". ")[-100:] or "_"
        name = f"_{name}" if _DEVICES.fullmatch(name) else name
        taken[name.casefold()] += 1
        short.append(name if taken[name.casefold()] == 1 else f"{name} ({taken[name.casefold()]})")
    return short
