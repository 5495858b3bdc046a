"""parlour-cli league."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from parlour_core.cli.console import Commands, Options, add_command, check_output, deliver
from parlour_core.league.model.rules import read_points
from parlour_core.league.reports.report import standings_report
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.importing import open_league

_RULES: dict[str, tuple[Callable[[str], object], str]] = {
    "percent": (int, "the handicap's percentage"),
    "base": (int, "the handicap's base"),
    "game_points": (read_points, "points for a game"),
    "series_points": (read_points, "points for the series"),
}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "league", _league, "print a league's standings")
    parser.add_argument("file", type=Path, metavar="FILE", help="a league file, or a score sheet as CSV or XLSX")
    for name, (kind, meaning) in _RULES.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=meaning)


def _league(options: Options) -> None:
    check_output(options, options.file)
    league, _ = open_league(options.file)
    given = {name: value for name in _RULES if (value := getattr(options, name)) is not None}
    league = league.with_rules(replace(league.rules, **given))
    deliver(standings_report(Season(league), 1, league.latest_week), options.output)
