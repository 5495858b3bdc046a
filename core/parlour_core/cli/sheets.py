"""The options of parlour-cli league that are about a score sheet."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour_core.cli.console import Options
from parlour_core.errors import InputError, located
from parlour_core.text import counted, quoted

if TYPE_CHECKING:
    from parlour_core.league.importing.reading import Import, Reading
    from parlour_core.league.importing.rules.finding import Given
    from parlour_core.league.model.league import League
    from parlour_core.league.model.rulebook.rules import LeagueRules
    from parlour_core.league.results.season import Season

_OPTIONS = ("schedule", "sheet", "season", "column", "set", "recalculate")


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
    group.add_argument(
        "--set", action="append", metavar="ROLE=VALUE", help='what no column holds, such as "Bowler=Ada" or Week=3'
    )
    group.add_argument("--usual-rules", action="store_true", help="take the defaults for rules that it does not show")
    group.add_argument("--recalculate", action="store_true", help="go by the rules where the sheet's figures differ")


def open_league_or_sheet(
    options: Options, amend: "Callable[[LeagueRules], LeagueRules]", *, needs_rules: bool
) -> Opened:
    """`amend` makes the given rules of any others. A report that `needs_rules` is refused while one is unknown."""
    from parlour_core.league.importing.opening import is_league_file
    from parlour_core.league.results.season import Season

    if is_league_file(options.file):
        return Opened(Season(_open_league_file(options, amend)), [], [])
    from parlour_core.league.importing.cells.roles import read_role
    from parlour_core.league.importing.pages import read_sheet
    from parlour_core.league.importing.reading import Choices, understand_sheet

    roles = {title: read_role(role) for title, role in _split_at_equals(options.column, "--column takes TITLE=ROLE")}
    choices = Choices(
        roles=roles,
        values={read_role(role): value for role, value in _split_at_equals(options.set, "--set takes ROLE=VALUE")},
        sheets=options.sheet or (),
        season=options.season,
        schedule=options.schedule,
        rules=_rules_given_by_options(options, amend),
        recalculate=options.recalculate,
    )
    with located(file=options.file):
        reading = understand_sheet(read_sheet(options.file), choices)
        _refuse_unknown_column_titles(reading, list(roles))
        if reading.problem and not reading.used and not choices.sheets:
            reading.problem.cause += ". Give a column its role with --column TITLE=ROLE"
        found = reading.result_without_asking(needs_rules=needs_rules)
    notices = [f"{options.file}: {notice}" for notice in _import_notices(reading, found, options)]
    return Opened(found.season, list(found.fit), notices)


def _rules_given_by_options(options: Options, amend: "Callable[[LeagueRules], LeagueRules]") -> "Given":
    """Only the handicap and the points must be stated. Other rules that a sheet does not show are the defaults."""
    from parlour_core.league.importing.rules.asking import HANDICAP, POINTS, TOPICS
    from parlour_core.league.importing.rules.finding import Given

    unknown = set()
    if options.percent is None and options.base is None and not options.usual_rules:
        unknown.add(HANDICAP.key)
    if options.game_points is None and options.series_points is None and not options.usual_rules:
        unknown.add(POINTS.key)
    return Given(amend, frozenset(TOPICS.keys() - unknown), is_whole=options.rules is not None)


def _open_league_file(options: Options, amend: "Callable[[LeagueRules], LeagueRules]") -> "League":
    from parlour_core.league.edits.rules import with_rules_changed
    from parlour_core.league.storage.leaguefile import read_league_file

    for name in _OPTIONS:
        if getattr(options, name):
            raise InputError(f"--{name} is for a score sheet, but this is a league file", file=options.file)
    return with_rules_changed(read_league_file(options.file), amend)


def _split_at_equals(texts: list[str] | None, usage: str) -> Iterator[tuple[str, str]]:
    for text in texts or ():
        left, _, right = text.rpartition("=")
        if not left.strip():
            raise InputError(f"{usage}, not {quoted(text)}")
        yield left, right.strip()


def _refuse_unknown_column_titles(reading: "Reading", titles: list[str]) -> None:
    from parlour_core.league.importing.cells.roles import title_key

    known = {title_key(column.title) for table in reading.tables for column in table.columns}
    for title in titles:
        if title_key(title) not in known:
            raise InputError(f"The sheet has no column called {quoted(title)}")


def _import_notices(reading: "Reading", found: "Import", options: Options) -> Iterator[str]:
    from parlour_core.league.importing.rules.asking import TOPICS

    if found.tally.stated:
        yield found.agreement_sentence
    if unused := reading.ignored_column_titles:
        yield f"Columns not used: {', '.join(unused)}"
    if reading.unused_sheets and not options.sheet:
        yield f"No scores were read from the sheets: {', '.join(reading.unused_sheets)}"
    if found.first_week > 1 and found.league.format.has_matches:
        yield f"The sheet starts in week {found.first_week}, so the standings lack any points won before it"
    yield from found.cautions
    yield from (question.refusal.cause for question in reading.unanswered if question.key not in TOPICS)
    yield from reading.notes
    if found.unpaired_match_count:
        yield "The sheet does not say who met whom, so the points wait; give a schedule with --schedule FILE"
    if options.report != "rules":
        yield from found.fit
    if found.slips:
        fate = "dropped" if options.recalculate else "kept, unless you give --recalculate"
        yield f"Not explained by the rules, and {fate}: {counted(len(found.slips), 'figure')}"
        yield from map(str, found.slips)
