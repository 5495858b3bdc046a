"""What the commands share: their options, and where results go."""

import argparse
import errno
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from parlour_core.cli.overwriting import refuse_unsafe_results_path
from parlour_core.files import ON_WINDOWS, saving
from parlour_core.formats import WRITERS, save_report, writer_for
from parlour_core.formats.text import to_text
from parlour_core.report import Report

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Options = argparse.Namespace


def add_command(
    commands: Commands, name: str, run: Callable[[Options], int | None], summary: str, *, output: bool = True
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    parser.set_defaults(run=run)
    if output:
        parser.add_argument("--output", type=Path, metavar="FILE", help=f"write to a file: {', '.join(WRITERS)}")
    return parser


def refuse_bad_output_option(options: Options, *inputs: Path | None) -> None:
    """Refuse a bad --output before any work is done."""
    if options.output:
        writer_for(options.output)
        refuse_unsafe_results_path(options.output, inputs=inputs)


def print_or_save(report: Report, output: Path | None = None) -> None:
    if output:
        save_report(report, output)
    else:
        write_to_stdout(to_text(report))


def write_to_stdout(text: str) -> None:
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
