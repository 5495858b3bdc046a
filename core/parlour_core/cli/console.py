"""What the commands share: where results go, and a progress bar."""

import argparse
import errno
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from parlour_core.cli.overwriting import guard_results
from parlour_core.errors import Progress
from parlour_core.files import ON_WINDOWS, saving
from parlour_core.formats import WRITERS, save_report, writer_for
from parlour_core.formats.text import to_text
from parlour_core.report import Report

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Options = argparse.Namespace

BAR_WIDTH = 30


def add_command(
    commands: Commands, name: str, run: Callable[[Options], int | None], summary: str, *, output: bool = True
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    if output:
        parser.add_argument("--output", type=Path, metavar="FILE", help=f"write to a file: {', '.join(WRITERS)}")
    return parser


def check_output(options: Options, *inputs: Path | None) -> None:
    """Refuse a bad --output before any work is done."""
    if options.output:
        writer_for(options.output)
        guard_results(options.output, inputs=inputs)


def deliver(report: Report, output: Path | None = None) -> None:
    if output:
        save_report(report, output)
    else:
        write_out(to_text(report))


def write_out(text: str) -> None:
    """Print in UTF-8 with LF line ends. Raises BrokenPipeError once nobody reads, on any system."""
    if not sys.stdout:
        return
    with saving(Path("standard output")):
        try:
            sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
            sys.stdout.buffer.flush()
        except OSError as error:
            if ON_WINDOWS and error.errno == errno.EINVAL:
                raise BrokenPipeError from error
            raise


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal."""
    terminal = sys.stderr and sys.stderr.isatty()
    due = 0.0

    def show(done: int, total: int) -> None:
        nonlocal due
        if terminal and time.monotonic() >= due:
            due = time.monotonic() + 0.1
            bar = "#" * (BAR_WIDTH * done // total)
            print(f"\r[{bar:{BAR_WIDTH}}] {done:,} of {total:,} {unit}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if due:
            print(f"\r{' ' * (BAR_WIDTH + 40)}\r", end="", file=sys.stderr, flush=True)
