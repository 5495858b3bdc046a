"""parlour-cli mark."""

from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from parlour_core.checking import classes
from parlour_core.checking.classes import edits, feedback, results, tables
from parlour_core.checking.classes.download import (
    Download,
    holds_many_students,
    read_class,
    read_students_from_paths,
    student_from_files,
)
from parlour_core.checking.classes.gradebooks import filling
from parlour_core.checking.classes.gradebooks.gradebook import Gradebook, read_gradebook
from parlour_core.checking.classes.marksfile import read_marks_file, write_marks
from parlour_core.checking.classes.model import NO_CLASS, Attempt, MarkedClass, Project, ProjectResult, Student
from parlour_core.checking.classes.scores import Marksheet, distinct_names
from parlour_core.checking.classes.setups import restored_settings, setup_with_copied_files, with_exercise_wording
from parlour_core.checking.kinds import is_archive, path_exists
from parlour_core.checking.marking import mark
from parlour_core.checking.plan import Plan
from parlour_core.checking.submission import Submission, submission_for_each
from parlour_core.checking.teachers.planning import open_plan
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.cli.checking import add_plan_options, prepare_library, progress_in_percent, settings_of
from parlour_core.cli.console import Commands, Options, add_command, print_or_save
from parlour_core.cli.waiting import waiting
from parlour_core.errors import InputError, Progress, SaveError, located
from parlour_core.exercises import EXERCISES
from parlour_core.files import refuse_overwriting_input, refuse_windows_reserved_name, same_file, write_file
from parlour_core.formats import WRITERS, writer_for
from parlour_core.home import home_folder
from parlour_core.report import Lines, Report
from parlour_core.text import listed, quoted
from parlour_core.versions import Versions


def add_commands(commands: Commands) -> None:
    add = (
        parser := add_command(commands, "mark", _run_mark_command, "mark a whole class's programs", output=False)
    ).add_argument
    add("submissions", nargs="*", metavar="SUBMISSION", help="a program, source, folder or zip; or CLASS.marks first")
    add("--class", dest="whole_class", type=Path, metavar="FOLDER_OR_ZIP", help="with an entry for each student")
    add("--output", type=Path, metavar="FILE", help=f"write to a file: {', '.join([classes.SUFFIX, *WRITERS])}")
    add("--feedback", type=Path, metavar="FOLDER", help="write NAME.txt here for each student")
    add("--sources", type=Path, metavar="FOLDER", help="write a folder of source here for each student")
    add("--gradebook", type=Path, metavar="FILE", help="the course site's CSV, to be filled in and saved as --output")
    add("--into", metavar="COLUMN", help="the gradebook's column for the marks")
    add("--late", nargs="*", metavar="WORK", help="the work that is added is late; it may be named here")
    add("--id", action="append", default=[], metavar="NAME=ID", help="a student's ID or user name in the gradebook")
    add("--late-penalty", type=int, metavar="PERCENT", help="what late work loses")
    add_plan_options(parser)


def _run_mark_command(options: Options) -> None:
    words = [*options.submissions, *(options.late or ())]
    document = Path(words.pop(0)) if words and _is_marks_file(Path(words[0])) else None
    if (words and options.whole_class) or not (words or options.whole_class or document):
        raise InputError("Name the submissions, or else give --class and a folder or zip of them")
    settings = settings_of(options)
    if document and settings != _default_settings():
        raise InputError("A class is marked with its own settings; leave out those options", file=document)
    output = _Output(options, document, [options.whole_class, *map(Path, words), *_files_named_by(settings)])
    marked = read_marks_file(document) if document else output.read_existing_class()
    if document and not marked.students:
        raise InputError("This class is empty; give its work without it", file=document)
    if options.late_penalty is not None:
        marked = edits.set_late_penalty(marked, options.late_penalty)
    programs = {name: each for name, each in _submissions_by_name(words).items() if each.command and not document}
    with waiting("percent") as wait:
        download = _read_students_work(
            options.whole_class, words, marked, progress_in_percent(wait), is_added=bool(document)
        )
    if (
        not document
        and marked.students
        and all(edits.find_student(marked.students, each) is None for each in download.students)
    ):
        cause = (
            f"The file was not replaced, since it holds another class. To add to that, give {options.output.name} first"
        )
        raise SaveError(cause, file=options.output)
    news = _describe_download_changes(marked, download)
    if settings.solution or any(each.files for student in download.students for each in student.attempt.projects):
        prepare_library()
    with waiting("percent") as wait, ExitStack() as stack:
        progress, plan = progress_in_percent(wait), None
        if not document:
            plan = stack.enter_context(open_plan(settings, EXERCISES, progress))
            marked = _class_with_settings(marked, settings, plan, options.output)
        marked = edits.with_students_and_attempts(marked, download.students, late=options.late is not None)
        for pair in options.id:
            marked = _with_student_id_set(marked, pair)
        output.check(marked)
        if document and marked.setup and results.unchecked_projects(marked):
            settings = stack.enter_context(restored_settings(marked.setup, marked.weights))
            plan = stack.enter_context(open_plan(settings, EXERCISES, progress))
        if plan:
            marked = edits.with_results(marked, _check_class_and_programs(marked, programs, plan, progress))
    output.write(Marksheet(marked), news)


def _is_marks_file(path: Path) -> bool:
    return path.suffix.lower() == classes.SUFFIX


def _default_settings() -> CheckSettings:
    add_plan_options(parser := ArgumentParser())
    return settings_of(parser.parse_args([]))


def _files_named_by(settings: CheckSettings) -> list[Path | None]:
    exercise = settings.exercise if isinstance(settings.exercise, Path) else None
    return [exercise, settings.solution, *settings.course_files, *settings.own_cases]


def _read_students_work(
    whole_class: Path | None, words: Sequence[str], marked: MarkedClass, progress: Progress, *, is_added: bool
) -> Download:
    if path := whole_class or _lone_path_if_class(words):
        return read_class(path, marked.students, progress)
    if is_added:
        return read_students_from_paths([*map(Path, words)], marked.students, progress) if words else Download(())
    students = []
    for name, submission in _submissions_by_name(words).items():
        if submission.command:
            students.append(
                Student(name=name, key=name, attempts=(Attempt(projects=(_project_for_ready_program(name),)),))
            )
        else:
            students.append(student_from_files(name, [*submission.parts.values()]))
    return Download(students)


def _submissions_by_name(words: Sequence[str]) -> dict[str, Submission]:
    """A submission for each word, under a name that shows none of the marker's folders."""
    submissions = submission_for_each(words)
    return dict(zip(feedback.short_unique_file_names([each.name for each in submissions]), submissions, strict=True))


def _lone_path_if_class(words: Sequence[str]) -> Path | None:
    """A class that is given without --class, which must not be marked as one student."""
    if len(words) == 1 and path_exists(path := Path(words[0])) and (path.is_dir() or is_archive(path)):
        with suppress(InputError):  # a damaged zip gets its row
            return path if holds_many_students(path) else None
    return None


def _project_for_ready_program(name: str) -> Project:
    return Project(name=name, is_program=True)


def _describe_download_changes(marked: MarkedClass, download: Download) -> list[str]:
    """What a download changes in a class that has students already, and what of it is left out."""
    added, replaced = [], []
    for student in download.students:
        if (old := edits.find_student(marked.students, student)) is None:
            added.append(student.name)
        elif edits.new_attempts(marked.students[old], student):
            replaced.append(student.name)
    lists = {
        "Added": added if marked.students else [],
        "New work from": replaced,
        "Left out as no student's work": download.left_out,
    }
    return [f"{title} ({len(names):,}): {'; '.join(names)}" for title, names in lists.items() if names]


def _with_student_id_set(marked: MarkedClass, pair: str) -> MarkedClass:
    (name, _, typed), names = pair.rpartition("="), distinct_names(marked.students)
    if name not in names:
        raise InputError(f"--id takes NAME=ID, and the class has no student called {quoted(name)}")
    return edits.set_id(marked, names.index(name), typed)


def _class_with_settings(
    marked: MarkedClass, settings: CheckSettings, plan: Plan[Any], path: Path | None
) -> MarkedClass:
    """A new class, or one that is marked again. That keeps its own weights, but for those that were given."""
    setup = with_exercise_wording(setup_with_copied_files(settings), plan)
    if marked.setup and marked.setup.standard != setup.standard:
        cause = f"The file was not replaced, since its class was marked against {marked.setup.standard}"
        raise SaveError(f"{cause}; choose another name", file=path)
    return edits.with_new_setup_for_marking_again(
        marked, setup, {**marked.weights, **settings.weights} if marked.setup else plan.weights
    )


def _check_class_and_programs(
    marked: MarkedClass, programs: dict[str, Submission], plan: Plan[Any], progress: Progress
) -> dict[Project, ProjectResult]:
    """The results of the class's source, and of the programs that the marker named."""
    found: dict[Project, ProjectResult] = {}
    unchecked = results.unchecked_projects(marked)
    results.check_projects(
        unchecked, plan, progress, lambda each, verdict: found.update({each: results.result_from_verdict(verdict)})
    )
    if programs:
        verdicts = mark([*programs.values()], plan, progress)
        found |= {
            _project_for_ready_program(name): results.result_from_verdict(verdict)
            for name, verdict in zip(programs, verdicts, strict=True)
        }
    return found


class _Output:
    """Where the marks go. Whatever would stop them is refused before any work is done."""

    def __init__(self, options: Options, document: Path | None, inputs: Sequence[Path | None]) -> None:
        self._options, self._path = options, options.output
        self._gradebook: tuple[Gradebook, filling.TargetColumn] | None = None
        if (options.gradebook or options.into) and not (options.gradebook and options.into and self._path):
            raise InputError("To fill in a gradebook, give all of --gradebook FILE, --into COLUMN and --output NEW")
        if options.sources:
            feedback.require_new_or_empty_folder(options.sources)
        if not self._path:
            return
        refuse_windows_reserved_name(self._path)
        refuse_overwriting_input(self._path, filter(None, [*inputs, options.gradebook]))
        if not self._path.parent.is_dir():
            raise SaveError("The file cannot be saved: there is no such folder", file=self._path)
        if options.gradebook:
            self._load_and_check_gradebook(options.gradebook, options.into)
        elif not _is_marks_file(self._path):
            writer_for(self._path)
            tables.refuse_to_overwrite_other_table(self._path)
        elif document and path_exists(self._path) and not same_file(document, self._path):
            raise SaveError(
                "The file was not replaced, since it is another class; choose another name", file=self._path
            )

    def _load_and_check_gradebook(self, path: Path, title: str) -> None:
        if self._path.suffix.lower() not in (".csv", path.suffix.lower()):
            raise InputError(f"The filled gradebook's name must end in {path.suffix or '.csv'}", file=self._path)
        gradebook = read_gradebook(path)
        with located(file=path):
            self._gradebook = gradebook, filling.find_target_column(gradebook, title)
        filling.refuse_to_overwrite_other_file(self._path, *self._gradebook)

    def read_existing_class(self) -> MarkedClass:
        """The class that the output file holds already, whose marker's marks and comments are to be kept."""
        is_taken = self._path and _is_marks_file(self._path) and path_exists(self._path) and self._path.stat().st_size
        return read_marks_file(self._path) if is_taken else NO_CLASS

    def check(self, marked: MarkedClass) -> None:
        if self._options.feedback:
            feedback.check_feedback_folder(self._options.feedback, distinct_names(marked.students))
        if self._gradebook:
            with located(file=self._options.gradebook):
                filling.require_a_student_in_gradebook(self._gradebook[0], marked.students)

    def write(self, sheet: Marksheet, news: Sequence[str]) -> None:
        """Write the marks, and any sources and feedback. The marks come first, so that no other file can lose them."""
        report = Report("Marks")
        if self._gradebook:
            filled = filling.fill(*self._gradebook, sheet)
            write_file(self._path, filled.data)
            report.add(Lines([f"Wrote {filled.summary}.", *filled.notes]))
            if filling.find_unmatched(self._gradebook[0], sheet.marked.students).students:
                report.add(
                    Lines(["To give a student their row, add --id NAME=ID with the gradebook's ID or user name."])
                )
        elif self._path and _is_marks_file(self._path):
            Versions(home_folder() / "versions").save(self._path, write_marks(sheet.marked).encode())
            report.add(Lines([f"Saved {self._path.name}."]))
        elif self._path:
            print_or_save(tables.marks_report(sheet), self._path)
        else:
            report.add(tables.marks_table(sheet))
        if sheet.commonest_faults:
            report.add(tables.faults_table(sheet))
        to_look_at = [name for name, looks in zip(sheet.names, sheet.reasons_to_review, strict=True) if looks]
        looks = [f"To look at ({len(to_look_at):,}): {listed(to_look_at, most=12)}"] if to_look_at else []
        report.add(Lines([tables.summary(sheet), *looks, *news]))
        print_or_save(report)
        if self._options.sources:
            feedback.save_sources(self._options.sources, sheet)
        if self._options.feedback:
            feedback.save_feedback(self._options.feedback, sheet)
