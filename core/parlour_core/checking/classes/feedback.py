"""What each student is told, and a folder of everyone's feedback or sources. Feedback names no other student."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from parlour_core.checking.classes.model import TOTAL, KeptRequirement, MarkedClass, Passage, Student
from parlour_core.checking.classes.projects import write_files
from parlour_core.checking.classes.scores import Marksheet, StudentScore, is_met, percent, two_decimals
from parlour_core.checking.faults import Group
from parlour_core.checking.kinds import is_clutter, is_source_or_header
from parlour_core.checking.reports import FEEDBACK_TITLE, printable
from parlour_core.checking.requirements.requirement import Status
from parlour_core.checking.verdict import round_to_tenths
from parlour_core.errors import InputError, SaveError
from parlour_core.files import read_bytes, refuse_file_as_folder, saving, write_file
from parlour_core.formats.text import to_text
from parlour_core.report import Block, Fact, Heading, Lines, Report, Row, Section, Table
from parlour_core.text import counted, listed

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f\\/:*?"<>|\ud800-\udfff]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
_LONGEST_NAME = 200
"""In bytes, which leaves room for a number and a suffix."""


def feedback_report(score: StudentScore, marked: MarkedClass) -> Report:
    student, result = score.student, score.result
    report = Report(f"{FEEDBACK_TITLE} {student.name}")
    report.add(Heading(f"{report.title}, checked against {marked.setup.standard if marked.setup else ''}"))
    report.add(*_score_blocks(score, marked))
    if student.comment:
        report.add(Heading("From the marker"), Lines([*map(printable, student.comment.splitlines())]))
    if notes := [*_notes_on_the_attempt(score)]:
        report.add(Heading("What was marked"), Lines(notes))
    if result:
        report.sections += map(_section_from_passage, (result.summary, *result.faults))
        if result.requirements and marked.weights.get(Group.REQUIREMENTS):
            report.add(
                Heading("Requirements"), Lines([_requirement_line(each, student) for each in result.requirements])
            )
        left_out = ["the exercise's requirements"] if result.requirements else []
        not_checked = [*([] if marked.weights.get(Group.REQUIREMENTS) else left_out), *result.not_checked]
        by_whom = " by Parlour" if marked.columns or student.overrulings else ""
        report.add(Lines([f"Not checked{by_whom}: {'; '.join(not_checked)}."]))
    return report


def _score_blocks(score: StudentScore, marked: MarkedClass) -> Iterator[Block]:
    yield Fact("Score", "not given yet" if score.total is None else f"{score.total} out of 100")
    if score.result:
        rows: list[Row] = [
            (name, None if share is None else round_to_tenths(points * share, points), round_to_tenths(points))
            for name, share, points in score.parts
        ]
        yield Table(("Group", "Marks", "Out of"), rows)
    if lines := [printable(line) for line in _reasons_for_marks(score, marked)]:
        yield Lines(lines)


def _reasons_for_marks(score: StudentScore, marked: MarkedClass) -> Iterator[str]:
    """How each mark came about, for a student who would dispute it."""
    student, reasons = score.student, score.result.reasons if score.result else {}
    for group in filter(marked.weights.get, Group):
        if overruling := student.overrulings.get(group):
            instead = f" in place of {percent(score.found[group])}%" if group in score.found else ""
            given = f"the marker gave {percent(overruling.share)}%{instead}"
            yield f"{group.title()}: {given}. {overruling.comment}".strip()
        elif group in reasons and score.result and score.found.get(group) == score.result.shares.get(group):
            yield f"{group.title()}: {reasons[group]}."
    for column in marked.columns:
        if column.name in student.own_marks:
            mark = two_decimals(student.own_marks[column.name])
            yield f"{column.name}: the marker gave {mark} out of {column.out_of}."
    if overruling := student.overrulings.get(TOTAL):
        yield f"The marker set the score to {score.total}, in place of the marks above. {overruling.comment}".strip()
    elif score.late_loss and score.earned:
        yield f"Late: {marked.late_penalty}% of {round_to_tenths(score.earned, 100)} is taken off."


def _notes_on_the_attempt(score: StudentScore) -> Iterator[str]:
    student, attempt = score.student, score.student.attempt
    if len(student.attempts) > 1:
        when = f", handed in at {attempt.when}" if attempt.when else ""
        yield f"Attempt {student.chosen + 1} of your {len(student.attempts)}{when}."
    if len(attempt.projects) > 1 and score.result:
        names = listed([project.name for project in attempt.projects], most=len(attempt.projects))
        yield f"You handed in {len(attempt.projects)} projects: {names}. The best counts: {score.project.name}."
    yield from (f"Note that {note}." for note in attempt.notes)


def _requirement_line(requirement: KeptRequirement, student: Student) -> str:
    if overruling := student.overrulings.get(requirement.overruling_key):
        status = Status.MET if is_met(requirement, student.overrulings) else Status.NOT_MET
        return printable(f"{status}, says the marker: {requirement.wording}. {overruling.comment}".strip())
    return f"{requirement.status}: {requirement.wording}" + (
        f" ({requirement.evidence})" if requirement.evidence else ""
    )


def _section_from_passage(passage: Passage) -> Section:
    blocks: list[Block] = [Heading(passage.heading)] if passage.heading else []
    blocks += (Fact(*fact) for fact in passage.facts)
    return Section([*blocks, Lines(passage.lines)] if passage.lines else blocks)


def short_unique_file_names(names: Sequence[str]) -> list[str]:
    """A different name for each path, fit to name a file, and with no folder that all of them share."""
    paths = [PurePath(name).parts or (name,) for name in names]
    uses = Counter(parts[-1] for parts in paths)
    short = []
    for parts in paths:
        namesakes = [other for other in paths if other[-1] == parts[-1]] if uses[parts[-1]] > 1 else []
        own = [part for part in parts[:-1] if not all(part in other for other in namesakes)]
        short.append("-".join([*own, parts[-1]]))
    return unique_file_names(short)


def unique_file_names(names: Sequence[str]) -> list[str]:
    """A different name for each student's file or folder, which any system allows."""
    taken: set[str] = set()
    made = []
    for name in names:
        name = _NOT_IN_FILE_NAMES.sub("_", name).encode()[:_LONGEST_NAME].decode(errors="ignore").strip(". ") or "_"
        first = name = f"_{name}" if _DEVICES.fullmatch(name) else name
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{first} ({number})"
        taken.add(name.casefold())
        made.append(name)
    return made


def check_feedback_folder(folder: Path, names: Sequence[str]) -> None:
    """Refuse a folder in which feedback would replace some other file."""
    refuse_file_as_folder(folder)
    for name in unique_file_names(names):
        _refuse_non_feedback_file(folder / f"{name}.txt")


def save_feedback(folder: Path, sheet: Marksheet) -> None:
    """Write NAME.txt for each student. One that cannot be written is reported once all the others are."""
    refuse_file_as_folder(folder)
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
    failures = []
    for name, score in zip(unique_file_names(sheet.names), sheet.scores, strict=True):
        path = folder / f"{name}.txt"
        try:
            _refuse_non_feedback_file(path)
            write_file(path, to_text(feedback_report(score, sheet.marked)).encode())
        except InputError as error:
            failures.append((path, error.cause))
    if failures:
        (path, cause), *others = failures
        also = f". Nor could {listed([path.name for path, _ in others])} be written" if others else ""
        raise SaveError(f"{cause}{also}. {counted(len(sheet.scores) - len(failures), 'other')} got feedback", file=path)


def _refuse_non_feedback_file(path: Path) -> None:
    """Refuse to replace a file that is not feedback. A student called Alice must not cost anyone their alice.txt."""
    if path.is_file() and (held := read_bytes(path)) and not held.startswith(FEEDBACK_TITLE.encode()):
        raise SaveError("The file was not replaced, since it is not feedback; choose another folder", file=path)


def require_new_or_empty_folder(folder: Path) -> None:
    """Refuse a folder that holds anything: a leftover file would be compared as some student's."""
    refuse_file_as_folder(folder)
    with saving(folder):
        if folder.exists() and not all(is_clutter(path.name) for path in folder.iterdir()):
            raise SaveError("The sources were not saved: the folder must be new or empty", file=folder)


def save_sources(folder: Path, sheet: Marksheet) -> int:
    """Write a folder of code for each student who has any, and say how many there are. Partners share the first's."""
    require_new_or_empty_folder(folder)
    teams, saved = set(), 0
    for name, score in zip(unique_file_names(sheet.names), sheet.scores, strict=True):
        code, team = (
            tuple(file for file in score.project.files if is_source_or_header(Path(file.name))),
            score.student.attempt.team,
        )
        if code and not (team and team in teams):
            write_files(code, folder / name)
            teams.add(team)
            saved += 1
    return saved
