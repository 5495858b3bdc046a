"""A verdict as the student reads it. All that came from a submission is made harmless here."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from parlour_core.checking.exercise import AnyExercise
from parlour_core.checking.faults import Cause, Excerpt, Group
from parlour_core.checking.requirements.requirement import RequirementResult, Status
from parlour_core.checking.verdict import Finding, Flag, Verdict, round_to_tenths
from parlour_core.formats.text import to_text
from parlour_core.report import Block, Fact, Heading, Lines, Report, Section, Table
from parlour_core.text import counted, listed

FEEDBACK_TITLE = "Feedback for"
NEVER_CHECKED = "style and design"
FAULTY_LINE = ">"
"""Starts the line of an excerpt that a fault is on."""

_LONGEST_LINE = 400
# The folders of a path from the root, or from a drive. They may hold single spaces, as people's names do.
_FOLDERS = re.compile(
    r"""(?<![^\s"'`(=·])(?:[A-Za-z]:[\\/]|/)(?=\w)(?:[^\s·\\/:"']+(?:[ ·][^\s·\\/:"']+){0,3}[\\/])+"""
    r"(?:[^\s\\/]*(?=…))?"  # where a quotation is cut short, the last name may be a folder's
)


def sanitised_line(text: str) -> str:
    """The text as one line, with no escape code for a terminal to obey and no folder of this machine."""
    text = _FOLDERS.sub("", text[: 4 * _LONGEST_LINE])
    return printable(text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…")


def printable(text: str) -> str:
    def picture(character: str) -> str:
        if character < " ":
            return chr(0x2400 + ord(character))
        return "\ufffd" if unicodedata.category(character)[0] == "C" else character

    return text if text.isprintable() else "".join(map(picture, text.replace("\t", " ")))


def summary(verdict: Verdict[Any]) -> str:
    """A verdict in one line, which reads as a plain pass only if no mark was lost and no result is in doubt."""
    count, shortfalls = verdict.plan.exercise.case_count_text, _losses_besides_run_faults(verdict)
    if verdict.findings and not verdict.tried:
        return "Nothing could be run."
    if verdict.findings:
        faults = listed([counted(len(verdict.findings), "fault"), *shortfalls])
        return f"{faults}; {verdict.passed:,} of {count(verdict.tried)} passed."
    cases = f"all {count(verdict.passed)}" if verdict.passed != 1 else f"the one {verdict.plan.exercise.case_nouns[0]}"
    is_doubtful = Flag.DOUBTFUL_RESULTS in verdict.flags
    if is_doubtful:
        runs = f"No fault was proved on {count(verdict.passed)}, but a marker should look at the results."
    elif verdict.plan.exercise.has_one_right_output:
        runs = f"The output is right on {cases}."
    else:
        runs = f"No fault was found on {count(verdict.passed)}."
    if shortfalls:
        return f"Marks were lost for {listed(shortfalls)}. {runs}"
    return f"Passed {cases}." if verdict.is_final and not is_doubtful else runs


def _losses_besides_run_faults(verdict: Verdict[Any]) -> list[str]:
    """What costs marks without being a fault of any run."""
    unmet = sum(result.status is Status.NOT_MET for result in requirements_that_carry_marks(verdict))
    shortfalls = [counted(unmet, "unmet requirement")] if unmet else []
    if verdict.remarks and Group.BUILDS in verdict.points:
        shortfalls.append("a Makefile that does not do its job" if verdict.findings else "the Makefile")
    return shortfalls


def requirements_that_carry_marks(verdict: Verdict[Any]) -> Sequence[RequirementResult]:
    """The results of the requirements, or none if their group has no weight."""
    return verdict.requirements if Group.REQUIREMENTS in verdict.points else ()


def excerpt_blocks(excerpt: Excerpt) -> tuple[Heading, Lines]:
    place = excerpt.place
    marks = {place.line: FAULTY_LINE}
    width = len(str(max(excerpt.lines, default=0)))
    lines = (
        f"{marks.get(number, ' ')} {number:{width}} | {line[:_LONGEST_LINE]}" for number, line in excerpt.lines.items()
    )
    title = f"{place.short}, {place.role}" if place.role else place.short
    return Heading(printable(title)), Lines([printable(line.rstrip()) for line in lines])


def finding_sections(finding: Finding[Any], exercise: AnyExercise) -> Iterator[Section]:
    yield Section([Heading(sanitised_line(str(finding.fault)))])
    if finding.case is not None:
        noun, extent = exercise.case_nouns[0], "found" if finding.is_smallest else "so far"
        title = f"The smallest failing {noun} {extent}" if exercise.shrinks else f"The first failing {noun}"
        yield Section([Heading(title), *exercise.case_facts(finding.case)])
    yield from (Section(excerpt_blocks(excerpt)) for excerpt in finding.excerpts)
    if finding.comparison and finding.comparison.lines:
        yield Section([Heading(finding.comparison.heading), _safe_lines_block(finding.comparison.lines)])
    if finding.messages:
        title = "The compiler's first errors" if finding.case is None else "The end of its standard error"
        yield Section([Heading(title), _safe_lines_block(finding.messages)])


def findings_report(findings: Iterable[Finding[Any]], exercise: AnyExercise) -> Report:
    """A report of some faults. Output that shows several faults is given with the first."""
    report, given = Report("Faults"), []
    for finding in findings:
        is_repeat = (finding.case, finding.comparison) in given
        report.sections += finding_sections(replace(finding, comparison=None) if is_repeat else finding, exercise)
        given.append((finding.case, finding.comparison))
    return report


def compact_finding_report(finding: Finding[Any]) -> Report:
    """What goes beside the game, which itself shows the case. There is little room, so the source is squeezed."""
    report = Report("Fault")
    report.add(Heading(sanitised_line(str(finding.fault))))
    for place, lines in finding.excerpts:
        near = {number: " ".join(line.split()) for number, line in lines.items() if abs(number - place.line) < 2}
        report.add(*excerpt_blocks(Excerpt(place, near)))
    if finding.comparison and finding.comparison.lines:
        report.add(Heading(finding.comparison.heading), _safe_lines_block(finding.comparison.lines))
    return report


def summary_section(verdict: Verdict[Any]) -> Section:
    """The summary and the notes."""
    return Section([Heading(summary(verdict)), _safe_lines_block(verdict_notes(verdict))])


def runs_summary_section(verdict: Verdict[Any]) -> Section:
    """How the runs went, and the notes. It never reads as a plain pass, since marks may be lost in other ways."""
    return summary_section(replace(verdict, requirements=(), remarks=(), is_final=False))


def verdict_notes(verdict: Verdict[Any]) -> list[str]:
    notes, causes = list(verdict.notes), [finding.fault.cause for finding in verdict.findings]
    if Cause.BAD_ACCESS in causes and any(each.comparison for each in verdict.findings):
        notes.insert(0, "Mend the bad access first: it can be the cause of what is wrong in the output.")
    return notes


def sections_after_faults(verdict: Verdict[Any]) -> list[Section]:
    """All of a verdict but its faults and its score."""
    return [
        summary_section(verdict),
        *requirement_sections(requirements_that_carry_marks(verdict)),
        *advice_and_unchecked_sections(verdict),
    ]


def requirement_sections(results: Sequence[RequirementResult]) -> list[Section]:
    """A line for each requirement, or no section if there are none."""
    return [Section([Heading("Requirements"), _safe_lines_block([*map(requirement_line, results)])])] if results else []


def requirement_line(result: RequirementResult) -> str:
    evidence = ": ".join(filter(None, [result.place.short if result.place else "", result.detail]))
    return f"{result.status}: {result.wording}" + (f" ({evidence})" if evidence else "")


def advice_and_unchecked_sections(verdict: Verdict[Any]) -> list[Section]:
    """The advice, and what was not checked, with which every verdict ends."""
    return [*advice_sections(verdict), Section([Lines([printable(not_checked_line(verdict))])])]


def advice_sections(verdict: Verdict[Any]) -> list[Section]:
    advice = [f"{each.place.short}: {each.text}" for each in verdict.advice]
    return [Section([Heading("Advice, which costs nothing"), _safe_lines_block(advice)])] if advice else []


def not_checked_line(verdict: Verdict[Any]) -> str:
    left_out = (
        ["the exercise's requirements"] if verdict.requirements and not requirements_that_carry_marks(verdict) else []
    )
    return f"Not checked: {'; '.join([*left_out, *verdict.not_checked, NEVER_CHECKED])}."


def reason_lines(reasons: Mapping[Group, str]) -> list[str]:
    return [f"{group.title()}: {reason}." for group, reason in reasons.items()]


def score_blocks(verdict: Verdict[Any]) -> list[Block]:
    points = verdict.points
    rows = [
        (
            group.title(),
            round_to_tenths(points[group] * verdict.shares[group], points[group]),
            round_to_tenths(points[group]),
        )
        for group in points
    ]
    blocks: list[Block] = [Fact("Score", f"{verdict.score} out of 100"), Table(("Group", "Marks", "Out of"), rows)]
    reasons = reason_lines({group: reason for group, reason in verdict.reasons.items() if group in points})
    return [*blocks, Lines(reasons)] if reasons else blocks


def feedback_report(verdict: Verdict[Any], name: str) -> Report:
    report = Report(f"{FEEDBACK_TITLE} {printable(name)}")
    report.add(Heading(f"{report.title}, checked against {verdict.plan.exercise.standard}"))
    report.add(*score_blocks(verdict))
    report.sections += [summary_section(verdict), *requirement_sections(requirements_that_carry_marks(verdict))]
    report.sections += [
        *findings_report(verdict.findings, verdict.plan.exercise).sections,
        *advice_and_unchecked_sections(verdict),
    ]
    return report


def gradescope_results(verdict: Verdict[Any]) -> str:
    """The text of Gradescope's results.json, with a test for each group."""

    def test(group: Group) -> dict[str, object]:
        if group not in verdict.points:
            return {
                "name": group.title(),
                "score": 0,
                "max_score": 0,
                "output": "Not checked, so left out of the score.",
            }
        points, share = verdict.points[group], verdict.shares[group]
        findings = [finding for finding in verdict.findings if group in finding.fault.groups]
        remarks = [remark.detail for remark in verdict.remarks if group in remark.groups]
        if group is Group.REQUIREMENTS:
            remarks += map(requirement_line, verdict.requirements)
        faults = to_text(findings_report(findings, verdict.plan.exercise))
        return {
            "name": group.title(),
            "score": round(float(points * share), 2),
            "max_score": round(float(points), 2),
            "status": "passed" if share == 1 else "failed",
            "output": "\n".join([faults, *map(sanitised_line, remarks)]).strip(),
        }

    reasons = Section([Lines(reason_lines(verdict.reasons))])
    output = to_text(Report("", [summary_section(verdict), reasons, *advice_and_unchecked_sections(verdict)]))
    return json.dumps({"score": float(verdict.score), "output": output, "tests": [*map(test, Group)]}, indent=2) + "\n"


def _safe_lines_block(lines: Sequence[str]) -> Lines:
    return Lines([sanitised_line(line) for line in lines])
