"""parlour-cli league. The league is imported only when it runs, so that other commands start without it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from parlour_core.cli.console import Commands, Options, add_command, check_output, deliver
from parlour_core.errors import check_range, located
from parlour_core.files import read_file, refuse_input, write_file
from parlour_core.report import Lines, Report

if TYPE_CHECKING:
    from parlour_core.league.model.rules import LeagueRules

REPORT_NAMES = ("standings", "recaps", "blank", "nights", "rules")

_RULE_OPTIONS = {
    "percent": ("handicap", "percent", "the handicap percentage"),
    "base": ("handicap", "base", "the handicap base"),
    "game_points": ("points", "game", "the points for a game"),
    "series_points": ("points", "series", "the points for the series"),
}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "league", _league, "print a league's standings, or another of its reports")
    parser.add_argument("file", type=Path, metavar="FILE", help="a league file, or a score sheet")
    parser.add_argument("--week", type=int, metavar="N", help="as of this week; by default the latest")
    parser.add_argument(
        "--report", choices=REPORT_NAMES, default="standings", metavar="NAME", help=", ".join(REPORT_NAMES)
    )
    parser.add_argument("--rules", type=Path, metavar="RULES.toml", help="a rules file, for the whole season")
    for name, (_, _, meaning) in _RULE_OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar="N", help=meaning)


def _league(options: Options) -> None:
    from parlour_core.league.edits.rules import with_rules_changed
    from parlour_core.league.reports.catalogue import REPORTS
    from parlour_core.league.results.season import Season
    from parlour_core.league.sheets.importing import open_league
    from parlour_core.league.storage.rulesfile import SUFFIX, write_rules

    inputs = [path for path in (options.file, options.rules) if path]
    to_rules_file = options.report == "rules" and options.output and options.output.suffix.lower() == SUFFIX
    if to_rules_file:
        refuse_input(options.output, inputs)
    else:
        check_output(options, *inputs)
    league, _ = open_league(options.file)
    league = with_rules_changed(league, _given_rules(options))
    if options.week is not None:
        with located(file=options.file):
            check_range("The week", options.week, 0, len(league.weeks))
    if options.report != "rules":
        deliver(REPORTS[options.report].as_of(Season(league), options.week), options.output)
        return
    text = write_rules(league.rules_in(league.next_week if options.week is None else options.week))
    if to_rules_file:
        write_file(options.output, text.encode())
    else:
        report = Report(f"{league.name}: rules")
        report.add(Lines(text.splitlines()))
        deliver(report, options.output)


def _given_rules(options: Options) -> "Callable[[LeagueRules], LeagueRules]":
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
