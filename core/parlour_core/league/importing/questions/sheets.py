"""Which of a file's tables and seasons are to be read, whose they are, and whether they are a league's or a group's."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.dates import MONTH_FIRST, is_date, likeliest_date_orders, parse
from parlour_core.league.importing.cells.roles import GAMES, Role, split_week
from parlour_core.league.importing.cells.sources import SheetError, Source, Spot
from parlour_core.league.importing.cells.values import BYE, number_in, read_name
from parlour_core.league.importing.interview import Interview, SheetQuestion, Typing
from parlour_core.league.importing.tables import SheetTable
from parlour_core.league.model.formats import GROUP, TEAMS, LeagueFormat
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.text import counted, listed, quoted

_DAYS_BETWEEN_SEASONS = 60
_ALL, _NOT_WEEKS = "*", "?"  # no sheet can have these in its name
_PAIRING = frozenset((Role.OPPONENT, Role.MATCH, Role.LANES))


def tables_on_named_sheets(tables: list[SheetTable], names: Sequence[str]) -> list[SheetTable]:
    """The tables of the sheets that are named, or all."""
    for name in names:
        if all(name_key(name) != name_key(table.page) for table in tables):
            known = listed([quoted(page) for page in dict.fromkeys(x.page for x in tables) if page], most=12)
            there = f"there are {known}" if known else "the file is no workbook"
            raise InputError(f"There is no sheet called {quoted(name)}; {there}")
    return [table for table in tables if not names or name_key(table.page) in map(name_key, names)]


def scoring_tables(tables: list[SheetTable]) -> list[SheetTable]:
    """The tables that hold bowlers' games. A list of high games below the scores does not."""
    found = [x for x in tables if x.has_games and (x.has_bowlers or Role.OWN_SCORES in x.roles)]
    with_game_columns = {table.page for table in found if GAMES[0] in table.roles}
    found = [table for table in found if GAMES[0] in table.roles or table.page not in with_game_columns]
    return found or [table for table in tables if table.has_games and Role.TEAM not in table.roles]


def missing_columns_error(table: SheetTable) -> SheetError:
    lacks = [role for role, is_there in ((Role.BOWLER, table.has_bowlers), (GAMES[0], table.has_games)) if not is_there]
    needs = "The sheet needs a header row with the columns Week, Team, Opponent, Bowler, Game 1 and so on"
    if table.has_games and Role.TEAM in table.roles:
        needs = "Parlour scores a match from each bowler's games, and this sheet has only the teams'"
    error = SheetError(
        f"{needs}; it lacks {listed(lacks)}", line=table.header.number or 1, text=",".join(table.header.cells)
    )
    error.spot = Spot(table.page, table.header.number)
    return error


def is_named_for_a_week(table: SheetTable) -> bool:
    week, rest = split_week(table.page)
    return week is not None and not rest


def ask_about_weeks_without_games(tables: list[SheetTable], interview: Interview) -> None:
    """Ask whether to leave out a week whose sheet has no games.

    A sheet with bowlers but no games is a list of people, unless it is named for a week.
    """
    with_games = {table.page for table in tables if table.has_games}
    for table in (x for x in tables if x.has_bowlers and x.page not in with_games and is_named_for_a_week(x)):
        facts = f"{quoted(table.page)} has no column that is known for {GAMES[0]}"
        refusal = table.error(f"{facts}, so that week is left out", table.columns[0])
        text = f"{facts}. Give its columns their roles, or else:"
        interview.ask(SheetQuestion(f"no games in {table.page}", text, {"skip": "Leave that week out"}, refusal, True))


def with_bowler_named(sources: list[Source], interview: Interview) -> list[Source]:
    """The rows, with a bowler's name where they have none.

    A history of one bowler does not name them, unless its sheet does.
    """
    nameless = {x.strip.page: x for x in reversed(sources) if not x.has_column(Role.BOWLER) and not x[Role.BOWLER]}
    names = {}
    for page, first in reversed(nameless.items()):
        refusal = first.error(
            "no column names the bowler; say whose scores these are with --set Bowler=NAME", Role.BOWLER
        )
        if len(nameless) > 1:
            text, key = "No column names the bowlers. Is each sheet named for its bowler?", "a sheet for each bowler"
            if interview.ask(SheetQuestion(key, text, {"yes": "Yes", "no": "No"}, refusal)) == "yes":
                names[page] = page
                continue
        # The key has the first row, so that the answer is not taken for another bowler's sheet of the same name.
        key = f"whose {page}|{zlib.crc32(repr(first.row.cells).encode()):08x}"
        text = f"No column names the bowler. Whose scores are {f'those of {quoted(page)}' if page else 'these'}?"
        names[page] = (
            interview.ask(SheetQuestion(key, text, {}, refusal, typing=Typing("A name", read_name))) or "Somebody"
        )
    return [x.with_values({Role.BOWLER: names[x.strip.page]}) if x.strip.page in names else x for x in sources]


def rows_of_chosen_season(sources: list[Source], wanted: str | None, interview: Interview) -> list[Source]:
    seasons = {name_key(x[Role.SEASON]): x for x in sources if Role.SEASON in x.values}
    names = [source[Role.SEASON] for source in seasons.values()]
    if wanted is not None and name_key(wanted) not in seasons:
        there = f"there are {listed(list(map(quoted, names)), most=12)}" if names else "it has no column Season"
        raise InputError(f"The sheet has no season called {quoted(wanted)}; {there}")
    if len(seasons) < 2:
        return sources
    if nameless := next((x for x in sources if x.has_scores and not x[Role.SEASON]), None):
        raise nameless.error("the cell is empty, but other rows name their season", Role.SEASON)
    if wanted is None:
        cause = f"the sheet has the seasons {listed(list(map(quoted, names)))}; choose one with --season NAME"
        refusal = next(x for x in sources if x[Role.SEASON] == names[1]).error(cause, Role.SEASON)
        text = f"The sheet holds {counted(len(names), 'season')}. Which one is this league's?"
        key = f"season of {'|'.join(sorted(seasons))}"
        wanted = interview.ask(SheetQuestion(key, text, {name: name for name in reversed(names)}, refusal))
    return [source for source in sources if name_key(source[Role.SEASON]) == name_key(wanted)]


class _Contents(NamedTuple):
    first: Source
    nights: set[object]
    teams: set[str]
    """Or the bowlers, where no teams are named."""
    opponents: set[str]
    days: list[int]


def rows_of_chosen_sheets(sources: list[Source], interview: Interview) -> list[Source]:
    """The rows of the sheets that are to be read.

    Sheets may be a week each, a team each, or rivals of which the user chooses.
    """
    by_page: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        by_page[source.strip.page].append(source)
    if len(by_page) < 2:
        return sources
    pages = {name: _sheet_contents(own) for name, own in by_page.items()}
    if weeks := _ask_if_sheets_are_weeks(pages, interview):
        return [source.with_values({Role.WEEK: weeks[source.strip.page]}) for source in sources]
    if _settle_if_sheets_are_teams(sources, pages, interview):
        return [source.with_values({Role.TEAM: source.strip.page}) for source in sources]
    rivals = {name: {other for other in pages if _sheets_clash(pages[name], pages[other])} for name in pages}
    left_out = {
        name
        for group in _clashing_groups(rivals)
        for name in set(group) - _ask_which_clashing_sheets(group, rivals, pages, interview)
    }
    return [source for source in sources if source.strip.page not in left_out]


def _sheet_contents(sources: list[Source]) -> _Contents:
    bowled = [source for source in sources if source.has_scores]
    nights = {number_in(x[Role.WEEK]) or split_week(x[Role.WEEK])[0] or x[Role.DATE] for x in bowled}
    dates = {source[Role.DATE] for source in bowled if not source[Role.WEEK]}
    order = next(iter(likeliest_date_orders(dates)), MONTH_FIRST)
    days = sorted(x.date.toordinal() for date in dates if (x := parse(date, order)) and x.has_year)
    teams = {name_key(source[Role.TEAM] or source[Role.TEAM_NUMBER] or source[Role.BOWLER]) for source in bowled}
    return _Contents((bowled or sources)[0], set(nights), teams, {name_key(x[Role.OPPONENT]) for x in bowled}, days)


def _ask_if_sheets_are_weeks(pages: dict[str, _Contents], interview: Interview) -> dict[str, str]:
    """Each sheet's week, if they are of the same teams, name none, and the user says that they are a week each."""
    names = list(pages)
    if len(names) > WEEK_LIMIT or any(
        x.nights != {""} or x.teams.isdisjoint(pages[names[0]].teams) for x in pages.values()
    ):
        return {}
    facts = f"sheets {listed([quoted(name) for name in names], most=3)} do not say which week they are"
    cause = f"the {facts}; name each for its week, such as Week 1, or choose one with --sheet NAME"
    answers = {name: f"Week 1 is {name}" for name in (names[0], names[-1])} | {_NOT_WEEKS: "No: read one"}
    refusal = pages[names[1]].first.error(cause, Role.WEEK)
    first = interview.ask(
        SheetQuestion("first sheet", f"The {facts}. Are they a week each, in order?", answers, refusal)
    )
    in_order = names if first == names[0] else names[::-1]
    return {} if first == _NOT_WEEKS else {name: str(week) for week, name in enumerate(in_order, 1)}


def _settle_if_sheets_are_teams(sources: list[Source], pages: dict[str, _Contents], interview: Interview) -> bool:
    bowlers = [page.teams for page in pages.values()]
    is_each_its_own = 4 * len(set().union(*bowlers)) > 3 * sum(map(len, bowlers)) and max(map(len, bowlers)) > 1
    if any(x[Role.TEAM] or x[Role.TEAM_NUMBER] for x in sources) or not is_each_its_own:
        return False
    if any(split_week(name)[0] or is_date(name) for name in pages):
        return False
    if all(page.opponents & set(map(name_key, pages)) for page in pages.values()):
        return True
    facts = f"sheets {listed([quoted(name) for name in pages], most=3)} have different bowlers, and name no teams"
    refusal = sources[0].error(f"the {facts}; if each sheet is a team, add a column Team", Role.TEAM)
    text = f"The {facts}. Is each sheet a team?"
    return (
        interview.ask(SheetQuestion("a sheet for each team", text, {"no": "No", "yes": "Yes"}, refusal, True)) == "yes"
    )


def _sheets_clash(one: _Contents, other: _Contents) -> bool:
    if one is other:
        return False
    are_spans = len(one.days) > 1 and len(other.days) > 1
    if are_spans and max(one.days[0] - other.days[-1], other.days[0] - one.days[-1]) > _DAYS_BETWEEN_SEASONS:
        return True
    # With a sheet for each team, the weeks repeat but the opponents are on other sheets.
    is_one_team_each = len(one.teams) == len(other.teams) == 1 and one.teams != other.teams
    is_one_league = one.teams.isdisjoint(other.teams) and not one.opponents.isdisjoint(other.teams)
    return not (one.nights.isdisjoint(other.nights) or is_one_team_each or is_one_league)


def _clashing_groups(rivals: dict[str, set[str]]) -> list[list[str]]:
    """Sheets that clash with each other, or with one that does, in the workbook's order."""
    groups: list[set[str]] = []
    for name, own in rivals.items():
        if own:
            joined = [group for group in groups if not group.isdisjoint({name, *own})]
            groups = [*(group for group in groups if group not in joined), own.union([name], *joined)]
    return [[name for name in rivals if name in group] for group in groups]


def _ask_which_clashing_sheets(
    group: list[str], rivals: dict[str, set[str]], pages: dict[str, _Contents], interview: Interview
) -> set[str]:
    options: dict[str, list[str]] = {}
    for name in group:
        if not any(name in option for option in options.values()):
            options[name] = [name]
            for other in group:
                if other != name and rivals[other].isdisjoint(options[name]):
                    options[name].append(other)
    answers, key = {name: listed(option, most=2) for name, option in options.items()}, f"sheet of {'|'.join(options)}"
    if all(pages[name].teams.isdisjoint(pages[other].teams) for name in group for other in rivals[name]):
        options[_ALL], answers[_ALL] = group, "All, as one league"
    facts = f"sheets {listed([quoted(name) for name in group], most=4)} repeat a week, or are different seasons"
    refusal = pages[group[1]].first.error(f"the {facts}; choose with --sheet NAME", Role.WEEK)
    return set(options[interview.ask(SheetQuestion(key, f"The {facts}. Which is to be read?", answers, refusal))])


def are_singles(sources: Sequence[Source]) -> bool:
    """Whether each bowler's opponent is a bowler, or shares a match or lanes with just one."""
    names = {name_key(source[Role.BOWLER]) for source in sources}
    if "" not in names and all(name_key(source[Role.OPPONENT]) in (*names, BYE) for source in sources):
        return True
    matches: dict[tuple[str, ...], int] = defaultdict(int)
    for source in sources:
        matches[source[Role.WEEK], source[Role.DATE], source[Role.MATCH]] += 1
    return all(match and count == 2 for (_, _, match), count in matches.items())


def league_or_group(sources: list[Source], interview: Interview, *, has_schedule: bool) -> LeagueFormat:
    """The format that a sheet is of.

    Without teams it is a group. Teams that meet nobody, on one night, may be those of a one-day event.
    """
    teams = {name_key(source[Role.TEAM] or source[Role.TEAM_NUMBER]) for source in sources}
    if len(teams) < 2:
        is_bye = any(name_key(source[Role.OPPONENT]) == BYE for source in sources) and teams != {""}
        return TEAMS if is_bye or (teams == {""} and are_singles(sources)) else GROUP
    if (
        has_schedule
        or any(x[Role.WEEK] or x[Role.OPPONENT] for x in sources)
        or len({x[Role.DATE] for x in sources}) > 1
    ):
        return TEAMS
    refusal = sources[0].error("the teams have one night and no opponents, and are kept as a league's", Role.TEAM)
    if any(_PAIRING & source.values.keys() for source in sources):
        return TEAMS
    answers = {TEAMS.name: "A week of a league", GROUP.name: "A one-day event"}
    text = "The teams have one night, and no opponents. What was it? An event's teams are placed by their pins."
    return GROUP if interview.ask(SheetQuestion("format", text, answers, refusal, True)) == GROUP.name else TEAMS
