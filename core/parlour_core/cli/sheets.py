"""The options of parlour-cli league that are about a score sheet."""

import argparse
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.cli.console import Options

if TYPE_CHECKING:
    from parlour_core.league.model.league import League
    from parlour_core.league.model.rules import LeagueRules


class Opened(NamedTuple):
    league: "League"
    comments: list[str]
    """How well the rules fit the sheet."""
    notices: list[str]


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(schedule=None)


def open_league_or_sheet(options: Options, amend: "Callable[[LeagueRules], LeagueRules]", *, whole: bool) -> Opened:
    from parlour_core.league.edits.rules import with_rules_changed
    from parlour_core.league.sheets.importing import open_league

    return Opened(with_rules_changed(open_league(options.file)[0], amend), [], [])
