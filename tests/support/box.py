"""Source built for the box, to be run a case at a time."""

from parlour_core.bowling.exercise import BowlingExercise
from parlour_core.checking.plan import Plan
from parlour_core.checking.subject import Subject
from parlour_core.checking.submission import Submission
from support.programs import toolchain, write_files


def prepared(path, scratch, exercise=None, timeout=2, course_files=()):
    scratch.mkdir(exist_ok=True)
    plan = Plan(exercise or BowlingExercise(), 1, timeout, course_files)
    subject = Subject(Submission.of([str(path)]), plan, toolchain(), scratch.resolve())
    subject.prepare()
    return subject


def prepared_from(files, folder, **options):
    return prepared(write_files(folder / "project", files), folder / "scratch", **options)
