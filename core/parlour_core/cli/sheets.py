"""The options of parlour-cli league that are about a score sheet."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.cli.console import Options
from parlour_core.errors import InputError, located
from parlour_core.text import counted, quoted

if TYPE_CHECKING:
    from parlour_core.league.model.league import League
    from parlour_core.league.model.rules import LeagueRules
    from parlour_core.league.results.season import Season
    from parlour_core.league.sheets.columns import Role
    from parlour_core.league.sheets.importing import Import, Reading

_OPTIONS = ("schedule", "sheet", "season", "column", "recalculate")


class Opened(NamedTuple):
    season: "Season"
    comments: list[str]
    """How well the rules fit the sheet."""
    notices: list[str]


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("for a score sheet")
    group.add_argument("--schedule", type=Path, metavar="FILE", help="who met whom, if the sheet does not say")
    group.add_argument(
        "--sheet", action="append", metavar="NAME", help="read this sheet of a workbook; may be repeated"
    )
    group.add_argument("--season", metavar="NAME", help="read the rows with this in their Season column")
    group.add_argument(
        "--column", action="append", metavar="TITLE=ROLE", help='what a column holds, such as "Kegler=Bowler"'
    )
    group.add_argument("--recalculate", action="store_true", help="go by the rules where the sheet's figures differ")


def open_league_or_sheet(options: Options, amend: "Callable[[LeagueRules], LeagueRules]", *, whole: bool) -> Opened:
    """`amend` makes the given rules of any others. If those are `whole`, none are looked for in a sheet."""
    from parlour_core.league.results.season import Season
    from parlour_core.league.sheets.opening import is_league_file

    if is_league_file(options.file):
        return Opened(Season(_league(options, amend)), [], [])

    from parlour_core.league.sheets.importing import Choices, read_sheet, understand

    roles = dict(map(_title_and_role, options.column or ()))
    choices = Choices(
        roles=roles,
        sheets=options.sheet or (),
        season=options.season,
        schedule=options.schedule,
        amend=amend,
        find_rules=not whole,
        recalculate=options.recalculate,
    )
    with located(file=options.file):
        reading = understand(read_sheet(options.file), choices)
        _check_titles(reading, list(roles))
        if reading.problem and not reading.used and not choices.sheets:
            reading.problem.cause += ". Give a column its role with --column TITLE=ROLE"
        found = reading.unasked()
    notices = [f"{options.file}: {notice}" for notice in _notices(reading, found, options)]
    return Opened(found.season, found.fit, notices)


def _league(options: Options, amend: "Callable[[LeagueRules], LeagueRules]") -> "League":
    from parlour_core.league.edits.rules import with_rules_changed
    from parlour_core.league.storage.leaguefile import read_league_file

    for name in _OPTIONS:
        if getattr(options, name):
            raise InputError(f"--{name} is for a score sheet, but this is a league file", file=options.file)
    return with_rules_changed(read_league_file(options.file), amend)


def _title_and_role(text: str) -> "tuple[str, Role]":
    from parlour_core.league.sheets.columns import read_role

    title, _, role = text.rpartition("=")
    if not title.strip():
        raise InputError(f'--column takes TITLE=ROLE, such as "Kegler=Bowler", not {quoted(text)}')
    return title, read_role(role)


def _check_titles(reading: "Reading", titles: list[str]) -> None:
    from parlour_core.league.sheets.columns import title_key

    known = {title_key(column.title) for layout in reading.layouts for column in layout.columns}
    for title in titles:
        if title_key(title) not in known:
            raise InputError(f"The sheet has no column called {quoted(title)}")


def _notices(reading: "Reading", found: "Import", options: Options) -> Iterator[str]:
    if unused := reading.unused_titles:
        yield f"Columns not used: {', '.join(unused)}"
    if reading.unused_sheets and not options.sheet:
        yield f"No scores were read from the sheets: {', '.join(reading.unused_sheets)}"
    if found.first_week > 1 and found.league.has_standings:
        yield f"The sheet starts in week {found.first_week}, so the standings lack any points won before it"
    yield from (question.refusal.cause for question in reading.asker.unanswered)
    yield from reading.asker.notes
    yield from found.cautions
    if found.waiting:
        yield "The sheet does not say who met whom, so the points wait; give a schedule with --schedule FILE"
    if options.report != "rules":
        yield from found.fit
    if found.slips:
        fate = "dropped" if options.recalculate else "kept, unless you give --recalculate"
        yield f"Not explained by the rules, and {fate}: {counted(len(found.slips), 'figure')}"
        yield from map(str, found.slips)
