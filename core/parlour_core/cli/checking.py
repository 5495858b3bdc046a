"""parlour-cli check, and the options that it shares with mark."""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from parlour_core.checking import reports
from parlour_core.checking.box import library
from parlour_core.checking.checker import check
from parlour_core.checking.exercise import Option
from parlour_core.checking.faults import Group
from parlour_core.checking.kinds import path_exists
from parlour_core.checking.plan import DEFAULT_CASES, DEFAULT_TIMEOUT, WEIGHTS, Plan
from parlour_core.checking.submission import Submission
from parlour_core.checking.teachers.failure import ACTUAL_FILE, failure_files, input_files
from parlour_core.checking.teachers.folder.cases import EXPECTED_FILE
from parlour_core.checking.teachers.folder.saving import write_folder
from parlour_core.checking.teachers.planning import open_plan
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.checking.verdict import Finding, Verdict
from parlour_core.cli.console import Commands, Options, add_command, print_or_save
from parlour_core.cli.overwriting import add_replace_option, refuse_replacing_game_files, refuse_unsafe_results_path
from parlour_core.cli.waiting import Wait, waiting
from parlour_core.errors import InputError, Progress
from parlour_core.exercises import EXERCISES
from parlour_core.files import refuse_file_as_folder, write_file
from parlour_core.report import Fact, Heading, Report, Section
from parlour_core.text import quoted

_OUTPUTS = (EXPECTED_FILE, ACTUAL_FILE)


def add_commands(commands: Commands) -> None:
    check = add_command(
        commands, "check", _run_check_command, "find what is wrong with a program, and where", output=False
    )
    add = check.add_argument
    add("submission", nargs="+", metavar="SUBMISSION", help="source, a folder or a zip; or -- PROGRAM [ARG ...]")
    add("--save", type=Path, metavar="FOLDER", help="write the smallest failing case and both outputs here")
    add_replace_option(check)
    add("--gradescope", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add_plan_options(check)


def add_plan_options(parser: ArgumentParser) -> None:
    """Add the options that `check` and `mark` share. `settings_of` reads them."""
    add, default = parser.add_argument, "default: %(default)s"
    exercises = f"{', '.join(EXERCISES)}, or the folder or zip of a teacher's exercise; {default}"
    add("--exercise", default=next(iter(EXERCISES)), metavar="EXERCISE", help=exercises)
    add("--solution", type=Path, metavar="PATH", help="a model solution, whose output is then the right one")
    cases = f"0 tries only those of --add-cases; {default}"
    add("--deals", "--cases", dest="cases", type=int, default=DEFAULT_CASES, metavar="N", help=cases)
    add("--timeout", type=float, default=DEFAULT_TIMEOUT, metavar="SECONDS", help=default)
    add("--with", dest="given", type=Path, action="append", metavar="FILE", help="one of the course's own files")
    add("--add-cases", type=Path, action="append", metavar="PATH", help="your own cases, tried after Parlour's")
    weights = ",".join(f"{group}={weight}" for group, weight in WEIGHTS.items())
    add("--weights", metavar="GROUP=N,...", help=f"default: {weights}")
    for name, uses in _exercise_options_by_name().items():
        choices = [str(choice) for option in uses.values() for choice in option.choices]
        meanings = (f"{exercise}: {' or '.join(option.choices) or option.default}" for exercise, option in uses.items())
        kind: dict[str, Any] = {"choices": choices} if choices else {"type": int, "metavar": "N"}
        add(_command_line_flag(name), help="; ".join(meanings), **kind)


def _exercise_options_by_name() -> dict[str, dict[str, Option]]:
    options: dict[str, dict[str, Option]] = defaultdict(dict)
    for name, exercise in EXERCISES.items():
        for option in exercise.options:
            options[option.name][name] = option
    return options


def _command_line_flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def settings_of(options: Options) -> CheckSettings:
    if options.exercise not in EXERCISES and not path_exists(options.exercise):
        names = ", ".join(EXERCISES)
        raise InputError(f"There is no exercise {quoted(options.exercise)}; give {names}, or a folder or zip")
    chosen = {}
    for name, uses in _exercise_options_by_name().items():
        if (value := getattr(options, name)) is not None:
            fits = [exercise for exercise, option in uses.items() if not option.choices or value in option.choices]
            if options.exercise not in fits:
                raise InputError(f"{_command_line_flag(name)} {value} goes with --exercise {fits[0]}")
            chosen[name] = value
    return CheckSettings(
        exercise=options.exercise if options.exercise in EXERCISES else Path(options.exercise),
        options=chosen,
        solution=options.solution,
        count=options.cases,
        timeout=options.timeout,
        course_files=tuple(options.given or ()),
        own_cases=tuple(options.add_cases or ()),
        weights={} if options.weights is None else _parse_weights(options.weights),
    )


def _parse_weights(text: str) -> dict[Group, int]:
    weights = {}
    for pair in text.split(","):
        name, _, weight = pair.partition("=")
        try:
            weights[Group(name.strip().lower())] = int(weight)
        except ValueError:
            raise InputError(f"{quoted(pair)} is not a weight; write {'=N,'.join(Group)}=N, or some of them") from None
    return weights


def _run_check_command(options: Options) -> int:
    settings, submission = settings_of(options), Submission.of(options.submission)
    if options.gradescope:
        refuse_unsafe_results_path(
            options.gradescope, ".json", [*map(Path, options.submission), *settings.course_files]
        )
    if options.save:
        refuse_file_as_folder(options.save)
    if settings.solution or not submission.command:
        prepare_library()
    with waiting("percent") as wait, open_plan(settings, EXERCISES, progress_in_percent(wait)) as plan:
        if options.save:
            _guard_failure_files(options.save, input_files(plan.cases[0], plan.exercise), replace=options.replace)
        verdict = _check_and_print(submission, plan, wait)
        if options.save and (finding := next((each for each in verdict.findings if each.case is not None), None)):
            files = failure_files(finding, plan.exercise)  # which may have other names than those of the first case
            _guard_failure_files(options.save, files.keys() - _OUTPUTS, replace=options.replace)
            write_folder(options.save, files)
    if options.gradescope:
        write_file(options.gradescope, reports.gradescope_results(verdict).encode())
    return 1 if verdict.findings else 0


def _check_and_print(submission: Submission, plan: Plan[Any], wait: Wait) -> Verdict[Any]:
    told: list[Finding[Any]] = []

    def print_new_findings(verdict: Verdict[Any]) -> None:
        """What has not been told yet. Valgrind takes seconds, so the verdict on the output goes first."""
        wait.hide_bar()
        news = [finding for finding in verdict.findings if finding not in told]
        told.extend(news)
        sections = reports.findings_report(news, plan.exercise).sections
        if verdict.is_final:
            *closing, not_checked = reports.sections_after_faults(verdict)
            score = Fact("Score", f"{verdict.score} out of 100, against {plan.exercise.standard}")
            sections += [*closing, Section([score, *not_checked.blocks])]
        else:
            sections += [Section([Heading(reports.summary(verdict))])] if not news else []
            sections.append(Section([]))
        print_or_save(Report("Check of a program", sections))

    verdict = check(submission, plan, progress_in_percent(wait), print_new_findings)
    print_new_findings(verdict)
    return verdict


def _guard_failure_files(folder: Path, inputs: Iterable[str], *, replace: bool) -> None:
    refuse_replacing_game_files([folder / name for name in inputs], replace=replace)
    if not replace:  # what a program printed last time may look like anything
        for name in _OUTPUTS:
            refuse_unsafe_results_path(folder / name)


def prepare_library() -> None:
    """Build the checker's library if this is its first use, and say why that takes a while."""
    if not library.is_ready():
        if library.is_installed() and sys.stderr and sys.stderr.isatty():
            print(f"{library.PREPARING}…", file=sys.stderr)
        with waiting("percent") as wait:
            library.prepare(progress_in_percent(wait))


def progress_in_percent(wait: Wait) -> Progress:
    return lambda done, total: wait.progress(100 * done // max(total, 1), 100)
