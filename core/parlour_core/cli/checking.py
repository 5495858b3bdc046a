"""parlour-cli check and mark."""

from argparse import ArgumentParser
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from parlour_core.checking import marking, reports, saving
from parlour_core.checking.checker import check
from parlour_core.checking.exercise import Option
from parlour_core.checking.faults import Group
from parlour_core.checking.kinds import is_archive, is_there
from parlour_core.checking.plan import DEFAULT_CASES, DEFAULT_TIMEOUT, WEIGHTS, Plan
from parlour_core.checking.roster import is_class, opened_class
from parlour_core.checking.submission import Submission, each_of
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.cli.console import Commands, Options, add_command, check_output, deliver
from parlour_core.cli.overwriting import add_replace_option, guard_inputs, guard_results
from parlour_core.cli.waiting import Wait, waiting
from parlour_core.errors import InputError, Progress
from parlour_core.exercises import EXERCISES
from parlour_core.files import write_file
from parlour_core.report import Heading, Report, Section
from parlour_core.text import quoted


def add_commands(commands: Commands) -> None:
    check = add_command(commands, "check", _check, "find what is wrong with a program, and where", output=False)
    add = check.add_argument
    add("submission", nargs="+", metavar="SUBMISSION", help="source, a folder or a zip; or -- PROGRAM [ARG ...]")
    add("--save", type=Path, metavar="FOLDER", help="write the smallest failing case and both outputs here")
    add_replace_option(check)
    add("--gradescope", type=Path, metavar="FILE", help="write Gradescope's results.json")
    _add_plan(check)

    mark = add_command(commands, "mark", _mark, "mark a whole class's programs")
    add = mark.add_argument
    add("submissions", nargs="*", metavar="SUBMISSION", help="a program, source file, folder or zip")
    add("--class", dest="whole_class", type=Path, metavar="FOLDER_OR_ZIP", help="with an entry for each student")
    add("--feedback", type=Path, metavar="FOLDER", help="write NAME.txt here for each student")
    _add_plan(mark)


def _add_plan(parser: ArgumentParser) -> None:
    add, default = parser.add_argument, "default: %(default)s"
    add("--exercise", choices=EXERCISES, default=next(iter(EXERCISES)), help=default)
    add("--deals", "--cases", dest="cases", type=int, default=DEFAULT_CASES, metavar="N", help=default)
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="SECONDS", help=default)
    add("--with", dest="given", type=Path, action="append", metavar="FILE", help="one of the course's own files")
    add("--add-cases", type=Path, action="append", metavar="PATH", help="your own cases, tried after Parlour's")
    weights = ",".join(f"{group}={weight}" for group, weight in WEIGHTS.items())
    add("--weights", default=weights, metavar="GROUP=N,...", help=default)
    for name, uses in _options_by_name().items():
        choices = [str(choice) for option in uses.values() for choice in option.choices]
        meanings = (f"{exercise}: {' or '.join(option.choices) or option.default}" for exercise, option in uses.items())
        kind: dict[str, Any] = {"choices": choices} if choices else {"type": int, "metavar": "N"}
        add(_flag(name), help="; ".join(meanings), **kind)


def _options_by_name() -> dict[str, dict[str, Option]]:
    options: dict[str, dict[str, Option]] = defaultdict(dict)
    for name, exercise in EXERCISES.items():
        for option in exercise.options:
            options[option.name][name] = option
    return options


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _plan(options: Options) -> Plan[Any]:
    chosen = {}
    for name, uses in _options_by_name().items():
        if (value := getattr(options, name)) is not None:
            fits = [exercise for exercise, option in uses.items() if not option.choices or value in option.choices]
            if options.exercise not in fits:
                raise InputError(f"{_flag(name)} {value} goes with --exercise {fits[0]}")
            chosen[name] = value
    exercise = EXERCISES[options.exercise](**chosen)
    own = [case for path in options.add_cases or () for case in exercise.read_cases(path)]
    return Plan(exercise, options.cases, options.timeout, options.given or (), own, _weights(options.weights))


def _weights(text: str) -> dict[Group, int]:
    weights = dict(WEIGHTS)
    for pair in text.split(","):
        name, _, weight = pair.partition("=")
        try:
            weights[Group(name.strip().lower())] = int(weight)
        except ValueError:
            raise InputError(f"{quoted(pair)} is not a weight; write {'=N,'.join(Group)}=N, or some of them") from None
    return weights


def _check(options: Options) -> int:
    plan, submission = _plan(options), Submission.of(options.submission)
    if options.save:
        _guard_failure_folder(options.save, plan, replace=options.replace)
    if options.gradescope:
        guard_results(options.gradescope, ".json", [*map(Path, options.submission), *plan.course_files])
    told: list[Finding[Any]] = []

    def tell(verdict: Verdict[Any]) -> None:
        """What has not been told yet. Valgrind takes seconds, so the verdict on the output goes first."""
        wait.hide_bar()
        news = [finding for finding in verdict.findings if finding not in told]
        told.extend(news)
        sections = reports.findings_report(news, plan.exercise).sections
        if verdict.is_final:
            sections.append(reports.closing(verdict))
        else:
            sections += [Section([Heading(reports.summary(verdict))])] if not news else []
            sections.append(Section([]))
        deliver(Report("Check of a program", sections))

    with waiting("percent") as wait:
        verdict = check(submission, plan, _in_percent(wait), tell)
        tell(verdict)
    if options.save and (finding := next((each for each in verdict.findings if each.case is not None), None)):
        saving.save_failure(options.save, finding, plan.exercise)
    if options.gradescope:
        write_file(options.gradescope, reports.gradescope_results(verdict).encode())
    return 1 if verdict.findings else 0


def _guard_failure_folder(folder: Path, plan: Plan[Any], *, replace: bool) -> None:
    saving.check_is_folder(folder)
    guard_inputs([folder / name for name in saving.case_files(plan.cases[0], plan.exercise)], replace=replace)
    if not replace:  # what a program printed last time may look like anything
        for name in (saving.EXPECTED_FILE, saving.ACTUAL_FILE):
            guard_results(folder / name)


def _mark(options: Options) -> None:
    if bool(options.submissions) == bool(options.whole_class):
        raise InputError("Name the submissions, or else give --class and a folder or zip of them")
    plan = _plan(options)
    check_output(options, options.whole_class, *map(Path, options.submissions), *plan.course_files)
    with waiting("percent") as wait, ExitStack() as stack:
        submissions = each_of(options.submissions)
        if whole_class := options.whole_class or _lone_class(options.submissions):
            submissions = stack.enter_context(opened_class(whole_class, lambda: wait.progress(0, 100)))
        if options.feedback:
            saving.check_feedback_folder(options.feedback, [each.name for each in submissions])
        verdicts = marking.mark(submissions, plan, _in_percent(wait))
    if options.feedback:
        saving.save_feedback(options.feedback, verdicts)
    report = marking.marks_report(verdicts, plan)
    if options.output:
        deliver(report, options.output)
        report.sections.clear()
    if (commonest := marking.commonest_faults(verdicts)).rows:
        report.add(commonest)
    deliver(report)


def _lone_class(words: list[str]) -> Path | None:
    """A class that is given without --class must not be marked as one student."""
    path = Path(words[0])
    if len(words) == 1 and is_there(path) and (path.is_dir() or is_archive(path)):
        with suppress(InputError):  # a damaged zip gets its row
            return path if is_class(path) else None
    return None


def _in_percent(wait: Wait) -> Progress:
    return lambda done, total: wait.progress(100 * done // total, 100)
