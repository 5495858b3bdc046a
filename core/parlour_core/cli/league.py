"""parlour-cli league. The league is imported only when it runs, so that other commands start without it."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from parlour_core.cli.console import Commands, Options, add_command, print_or_save, refuse_bad_output_option
from parlour_core.cli.overwriting import refuse_unsafe_results_path
from parlour_core.cli.sheets import Opened, add_sheet_options, open_league_or_sheet
from parlour_core.errors import check_range, located
from parlour_core.files import read_file, write_file
from parlour_core.report import Lines, Report

if TYPE_CHECKING:
    from parlour_core.league.model.rulebook.rules import LeagueRules

REPORT_NAMES = (
    "standings", "sheet", "recaps", "blank", "nights", "schedule", "schedule-grid", "money", "payout", "final",
    "bylaws", "rules", "rosters", "statement", "bowler",
)  # fmt: skip

_NEED_NO_RULES = ("schedule", "schedule-grid", "money", "statement", "final")
_RULE_OPTIONS = {
    "percent": ("handicap", "percent", "the handicap percentage"),
    "base": ("handicap", "base", "the handicap base"),
    "game_points": ("points", "game", "the points for a game"),
    "series_points": ("points", "series", "the points for the series"),
}


def add_commands(commands: Commands) -> None:
    parser = add_command(
        commands, "league", _run_league_command, "print a league's standings, or another of its reports"
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="a league file, or a score sheet")
    parser.add_argument("--week", type=int, metavar="N", help="as of this week; by default the latest")
    parser.add_argument("--report", choices=REPORT_NAMES, metavar="NAME", help=", ".join(REPORT_NAMES))
    parser.add_argument("--bowler", metavar="NAME", help="one bowler's page; part of the name is enough")
    parser.add_argument("--rules", type=Path, metavar="RULES.toml", help="a rules file, for the whole season")
    for name, (_, _, meaning) in _RULE_OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar="N", help=meaning)
    add_sheet_options(parser)


def _run_league_command(options: Options) -> None:
    options.report = options.report or ("bowler" if options.bowler else "standings")
    inputs = [path for path in (options.file, options.rules, options.schedule) if path]
    if _output_is_rules_file(options):
        refuse_unsafe_results_path(options.output, options.output.suffix.lower(), inputs)
    else:
        refuse_bad_output_option(options, *inputs)
    opened = open_league_or_sheet(
        options, _rules_changer_from_options(options), needs_rules=options.report not in _NEED_NO_RULES
    )
    with located(file=options.file):
        check_range("The week", options.week or 0, 0, len(opened.season.league.weeks))
    if options.report == "rules":
        _print_or_save_rules(opened, options)
    else:
        _print_or_save_report(opened, options)
    if sys.stderr:
        sys.stderr.buffer.write("".join(f"{notice}\n" for notice in opened.notices).encode(errors="backslashreplace"))


def _output_is_rules_file(options: Options) -> bool:
    from parlour_core.league.storage.rulesfile import SUFFIX

    return options.report == "rules" and options.output is not None and options.output.suffix.lower() == SUFFIX


def _print_or_save_report(opened: Opened, options: Options) -> None:
    from parlour_core.league.reports.catalogue import named_report

    print_or_save(named_report(opened.season, options.report, options.week, options.bowler), options.output)


def _print_or_save_rules(opened: Opened, options: Options) -> None:
    from parlour_core.league.storage.rulesfile import write_rules

    league = opened.season.league
    rules = league.rules_in(league.next_week if options.week is None else options.week)
    text = write_rules(rules, opened.comments, league.format)
    if _output_is_rules_file(options):
        write_file(options.output, text.encode())
    else:
        report = Report(f"{league.name}: rules")
        report.add(Lines(text.splitlines()))
        print_or_save(report, options.output)


def _rules_changer_from_options(options: Options) -> "Callable[[LeagueRules], LeagueRules]":
    """What the rules file, and then the options, make of any week's rules."""
    from parlour_core.league.storage.rulesfile import read_rules

    text = read_file(options.rules, str) if options.rules else ""

    def change(rules: "LeagueRules") -> "LeagueRules":
        with located(file=options.rules):
            rules = read_rules(text, rules)
        for name, (group, key, _) in _RULE_OPTIONS.items():
            if (typed := getattr(options, name)) is not None:
                declared = rules.group(group).declared()[key]
                rules = rules.changed(group, **{key: declared.kind.read(declared.title, typed)})
        return rules

    return change
