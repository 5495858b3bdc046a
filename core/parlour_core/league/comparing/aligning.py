"""Two copies of a league, made to number their bowlers and their weeks alike.

Each copy numbers its own newcomers, so one id can be two people and one person can have two ids.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count

from parlour_core.league.edits.group import night_on, with_night, without_night
from parlour_core.league.edits.merging import bowler_with_similar_name
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, Team
from parlour_core.league.model.week import Week


def with_bowler_ids_aligned(own: League, other: League) -> League:
    """The other copy, with the id that each bowler has in our own, or else with one that nobody has there."""
    ids = _matching_bowler_ids(own, other)
    unused = count(max((*own.bowler, *other.bowler), default=0) + 1)
    for bowler in other.bowlers:
        if bowler.id not in ids:
            ids[bowler.id] = next(unused) if bowler.id in own.bowler else bowler.id
    return other if all(old == new for old, new in ids.items()) else _with_bowler_ids_replaced(other, ids)


def with_weeks_of(league: League, other: League) -> tuple[League, set[int]]:
    """The league with an empty week for each that only the other has, and the numbers of those weeks."""
    if not league.format.has_matches and all(week.date for week in (*league.weeks, *other.weeks)):
        dates = [week.date for week in other.weeks if week.date and not night_on(league, week.date)]
        for date in dates:
            league, _ = with_night(league, date)
        added = {number for number, week in enumerate(league.weeks, 1) if week.date in dates}
        weeks = tuple(Week() if number in added else week for number, week in enumerate(league.weeks, 1))
    else:
        added = set(range(len(league.weeks) + 1, len(other.weeks) + 1))
        weeks = (*league.weeks, *(Week() for _ in added))
    return replace(league, weeks=weeks) if added else league, added


def without_unused_weeks(league: League, added: Collection[int]) -> League:
    """Drop the weeks that `with_weeks_of` added, if they are still empty and no later week's number rests on them."""
    for number in sorted(added, reverse=True):
        if league.weeks[number - 1] != Week():
            continue
        if number == len(league.weeks):
            league = replace(league, weeks=league.weeks[:-1])
        elif not league.format.has_matches:
            league = without_night(league, number)
    return league


def _matching_bowler_ids(own: League, other: League) -> dict[int, int]:
    """For each of the other copy's bowlers who is in our own, their id in ours."""
    ids = {x.id: x.id for x in other.bowlers if x.id in own.bowler and own.bowler[x.id].name == x.name}
    ours = _ids_by_unique_name(x for x in own.bowlers if x.id not in ids)
    theirs = _ids_by_unique_name(x for x in other.bowlers if x.id not in ids)
    ids |= {theirs[name]: ours[name] for name in theirs if name in ours}
    unmatched = (set(other.bowler) - set(ids)) & (set(own.bowler) - set(ids.values()))
    return ids | {each: each for each in unmatched if _was_renamed(own, other, each)}


def _ids_by_unique_name(bowlers: Iterable[Bowler]) -> dict[str, int]:
    """The ids of those whose name is theirs alone."""
    names = [(name_key(bowler.name), bowler.id) for bowler in bowlers]
    times = Counter(name for name, _ in names)
    return {name: bowler for name, bowler in names if times[name] == 1}


def _was_renamed(own: League, other: League, bowler: int) -> bool:
    """Whether an id that has another name in each copy is one person, by their games, their place or their name."""
    alike = bowler_with_similar_name(own, replace(other.bowler[bowler], id=max(own.bowler) + 1))
    return alike == own.bowler[bowler] or bool(
        set(_identifying_facts(own, bowler)) & set(_identifying_facts(other, bowler))
    )


def _identifying_facts(league: League, bowler: int) -> Iterator[object]:
    """Where a bowler first stood in a team, and what they bowled each week."""
    for team in league.teams:
        yield from ((team.id, x.week, x.bowlers.index(bowler)) for x in team.rosters if bowler in x.bowlers)
    for number, week in enumerate(league.weeks, 1):
        yield from ((number, night.games) for night in week.appearances.get(bowler, ()) if night.games)


def _with_bowler_ids_replaced(league: League, ids: dict[int, int]) -> League:
    def lines(old: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(line if line.bowler is None else replace(line, bowler=ids[line.bowler]) for line in old)

    def matches(old: tuple[Match, ...]) -> tuple[Match, ...]:
        return tuple(replace(x, sides=tuple(replace(side, lines=lines(side.lines)) for side in x.sides)) for x in old)

    def team(old: Team) -> Team:
        rosters = (replace(roster, bowlers=tuple(ids[each] for each in roster.bowlers)) for roster in old.rosters)
        return replace(old, rosters=tuple(rosters))

    def week(old: Week) -> Week:
        return replace(old, matches=matches(old.matches), set_aside=matches(old.set_aside), lines=lines(old.lines))

    return replace(
        league,
        bowlers=tuple(replace(each, id=ids[each.id]) for each in league.bowlers),
        teams=tuple(map(team, league.teams)),
        weeks=tuple(map(week, league.weeks)),
        rulings=tuple(replace(each, bowler=ids[each.bowler]) for each in league.rulings),
        corrections=tuple(replace(each, bowler=ids[each.bowler]) for each in league.corrections),
        payments=tuple(replace(each, bowler=ids[each.bowler]) for each in league.payments),
    )
