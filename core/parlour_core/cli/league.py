"""parlour-cli league."""

from pathlib import Path

from parlour_core.cli.console import Commands, Options, add_command, check_output, deliver
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.rules import LeagueRules
from parlour_core.league.reports.report import standings_report
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.importing import open_league

_RULES = {
    "percent": ("handicap", "percent"),
    "base": ("handicap", "base"),
    "game_points": ("points", "game"),
    "series_points": ("points", "series"),
}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "league", _league, "print a league's standings")
    parser.add_argument("file", type=Path, metavar="FILE", help="a league file, or a score sheet as CSV or XLSX")
    for name, (group, key) in _RULES.items():
        meaning = LeagueRules().group(group).declared()[key].title.lower()
        parser.add_argument(f"--{name.replace('_', '-')}", metavar="N", help=meaning)


def _league(options: Options) -> None:
    check_output(options, options.file)
    league, _ = open_league(options.file)

    def overridden(rules: LeagueRules) -> LeagueRules:
        for name, (group, key) in _RULES.items():
            if (text := getattr(options, name)) is not None:
                declared = rules.group(group).declared()[key]
                rules = rules.changed(group, **{key: declared.kind.read(declared.title, text)})
        return rules

    league = with_rules_changed(league, overridden)
    deliver(standings_report(Season(league), 1, league.latest_week), options.output)
