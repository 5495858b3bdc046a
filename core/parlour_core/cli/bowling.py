"""parlour-cli bowling."""

from pathlib import Path

from parlour_core.bowling.matchfile import read_match
from parlour_core.bowling.report import match_report
from parlour_core.cli.console import Commands, Options, add_command, print_or_save, refuse_bad_output_option
from parlour_core.files import read_file


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "bowling", _run_bowling, "score a bowling match")
    parser.add_argument("match", type=Path, metavar="MATCH", help="the match file")
    parser.add_argument("--stats", action="store_true", help="add each bowler's statistics")


def _run_bowling(options: Options) -> None:
    refuse_bad_output_option(options, options.match)
    print_or_save(match_report(read_file(options.match, read_match), stats=options.stats), options.output)
