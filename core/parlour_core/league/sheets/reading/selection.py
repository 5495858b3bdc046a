"""Which of a workbook's sheets, and which season of them, are to be read."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.match import WEEK_LIMIT
from parlour_core.league.model.names import name_key
from parlour_core.league.sheets.columns import GAMES, Role, split_week
from parlour_core.league.sheets.dates import DateReader
from parlour_core.league.sheets.questions import Asker, SheetError, SheetQuestion, Spot
from parlour_core.league.sheets.reading.pages import Layout
from parlour_core.league.sheets.reading.sources import Source
from parlour_core.league.sheets.reading.values import read_week
from parlour_core.text import counted, listed, quoted

_DAYS_BETWEEN_SEASONS = 60
_ALL, _NOT_WEEKS = "*", "?"  # no sheet can have these in its name


class _Contents(NamedTuple):
    first: Source
    nights: set[object]
    teams: set[str]
    opponents: set[str]
    days: list[int]


def score_layouts(layouts: list[Layout], names: Sequence[str]) -> list[Layout]:
    """Those that hold scores: all of them, or the ones that are named."""
    for name in names:
        if all(name_key(name) != name_key(layout.page.name) for layout in layouts):
            known = listed([quoted(layout.page.name) for layout in layouts if layout.page.name], most=12)
            raise InputError(
                f"There is no sheet called {quoted(name)}; "
                + (f"there are {known}" if known else "the file is no workbook")
            )
    wanted = [x for x in layouts if not names or name_key(x.page.name) in map(name_key, names)]
    if found := [layout for layout in wanted if layout.has_scores]:
        return found
    nearest = max(wanted, key=lambda layout: layout.merit)
    needs = {Role.BOWLER: nearest.has_bowlers, GAMES[0]: nearest.has_games}
    header = nearest.page.rows[nearest.header]
    error = SheetError(
        "The sheet needs a header row with the columns Week, Team, Opponent, Bowler, Game 1 and so on; "
        f"it lacks {listed([role for role, is_there in needs.items() if not is_there])}",
        line=header.number,
        text=",".join(header.cells),
    )
    error.spot = Spot(nearest.page.name, header.number)
    raise error


def is_named_for_a_week(layout: Layout) -> bool:
    week, rest = split_week(layout.page.name)
    return week is not None and not rest


def ask_about_weeks_without_games(layouts: list[Layout], asker: Asker) -> None:
    """A sheet with bowlers but no games is a list of people, unless it is named for a week."""
    for layout in filter(is_named_for_a_week, layouts):
        name, header = layout.page.name, layout.page.rows[layout.header]
        facts = f"{quoted(name)} has no column that is known for {GAMES[0]}"
        refusal = Source(name, header, {GAMES[0]: 0}, {}).error(f"{facts}, so that week is left out", GAMES[0])
        text = f"{facts}. Give its columns their roles, or else:"
        asker.ask(SheetQuestion(f"no games in {name}", text, {"skip": "Leave that week out"}, refusal, can_wait=True))


def of_one_season(sources: list[Source], wanted: str | None, asker: Asker) -> list[Source]:
    seasons: dict[str, Source] = {}
    for source in sources:
        if source[Role.SEASON]:
            seasons.setdefault(name_key(source[Role.SEASON]), source)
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
        refusal = list(seasons.values())[1].error(cause, Role.SEASON)
        text = f"The sheet holds {counted(len(names), 'season')}. Which one is this league's?"
        wanted = asker.ask(
            SheetQuestion(f"season of {'|'.join(sorted(seasons))}", text, {x: x for x in reversed(names)}, refusal)
        )
    return [source for source in sources if name_key(source[Role.SEASON]) == name_key(wanted)]


def without_repeats(sources: list[Source], asker: Asker) -> list[Source]:
    """Where sheets repeat a week, those that the user chooses."""
    by_page: dict[str, list[Source]] = {}
    for source in sources:
        by_page.setdefault(source.page, []).append(source)
    if len(by_page) < 2:
        return sources
    pages = {name: _contents(own) for name, own in by_page.items()}
    if all(page.nights == {""} for page in pages.values()) and _are_weeks(by_page, pages, asker):
        return sources
    rivals = {name: {other for other in pages if _clash(pages[name], pages[other])} for name in pages}
    left_out: set[str] = set()
    for group in _groups(rivals):
        left_out |= set(group) - _chosen(group, rivals, pages, asker)
    return [source for source in sources if source.page not in left_out]


def _are_weeks(by_page: dict[str, list[Source]], pages: dict[str, _Contents], asker: Asker) -> bool:
    """Sheets of the same teams that name no week, such as Sep 8 and Sep 15, may be a week each. If so, they get it."""
    names = list(by_page)
    if len(names) > WEEK_LIMIT or any(pages[name].teams.isdisjoint(pages[names[0]].teams) for name in names):
        return False
    facts = f"sheets {listed([quoted(name) for name in names], most=3)} do not say which week they are"
    cause = f"the {facts}; name each for its week, such as Week 1, or choose one with --sheet NAME"
    answers = {name: f"Week 1 is {name}" for name in (names[0], names[-1])}
    refusal = pages[names[1]].first.error(cause, Role.WEEK)
    question = SheetQuestion(
        "first sheet", f"The {facts}. Are they a week each, in order?", answers | {_NOT_WEEKS: "No: read one"}, refusal
    )
    if (first := asker.ask(question)) == _NOT_WEEKS:
        return False
    for week, name in enumerate(names if first == names[0] else reversed(names), 1):
        for source in by_page[name]:
            source.values[Role.WEEK] = str(week)
    return True


def _contents(sources: list[Source]) -> _Contents:
    bowled = [source for source in sources if source.has_scores]
    nights: set[object] = set()
    for week, date in {(source[Role.WEEK], source[Role.DATE]) for source in bowled}:
        with suppress(InputError):
            nights.add(read_week(week) if week else date)
    dates, days = {source[Role.DATE] for source in bowled if not source[Role.WEEK]}, []
    with suppress(InputError):
        days = sorted(date.toordinal() for date in map(DateReader(dates).read, dates))
    teams = {name_key(source[Role.TEAM] or source[Role.TEAM_NUMBER] or source[Role.BOWLER]) for source in bowled}
    opponents = {name_key(source[Role.OPPONENT]) for source in bowled}
    return _Contents((bowled or sources)[0], nights, teams, opponents, days)


def _clash(one: _Contents, other: _Contents) -> bool:
    if one is other:
        return False
    are_spans = len(one.days) > 1 and len(other.days) > 1
    if are_spans and max(one.days[0] - other.days[-1], other.days[0] - one.days[-1]) > _DAYS_BETWEEN_SEASONS:
        return True
    # With a sheet for each team, the weeks repeat but the opponents are on other sheets.
    is_one_team_each = len(one.teams) == len(other.teams) == 1 and one.teams != other.teams
    is_one_league = one.teams.isdisjoint(other.teams) and not one.opponents.isdisjoint(other.teams)
    return not (one.nights.isdisjoint(other.nights) or is_one_team_each or is_one_league)


def _groups(rivals: dict[str, set[str]]) -> list[list[str]]:
    """Sheets that clash with each other, or with one that does, in the workbook's order."""
    groups: list[set[str]] = []
    for name, own in rivals.items():
        if own:
            joined = [group for group in groups if not group.isdisjoint({name, *own})]
            groups = [*(group for group in groups if group not in joined), own.union([name], *joined)]
    return [[name for name in rivals if name in group] for group in groups]


def _chosen(group: list[str], rivals: dict[str, set[str]], pages: dict[str, _Contents], asker: Asker) -> set[str]:
    options: dict[str, list[str]] = {}
    for name in group:
        if not any(name in option for option in options.values()):
            options[name] = [name]
            for other in group:
                if other != name and rivals[other].isdisjoint(options[name]):
                    options[name].append(other)
    answers = {name: listed(option, most=2) for name, option in options.items()}
    key = f"sheet of {'|'.join(options)}"
    if all(pages[name].teams.isdisjoint(pages[other].teams) for name in group for other in rivals[name]):
        options[_ALL], answers[_ALL] = group, "All, as one league"
    names = listed([quoted(name) for name in group], most=4)
    cause = f"the sheets {names} repeat a week, or are different seasons; choose with --sheet NAME"
    refusal = pages[group[1]].first.error(cause, Role.WEEK)
    text = f"The sheets {names} repeat a week, or are different seasons. Which is to be read?"
    return set(options[asker.ask(SheetQuestion(key, text, answers, refusal))])
