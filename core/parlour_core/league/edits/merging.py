"""Two entries that turn out to be one bowler."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches

from parlour_core.errors import InputError
from parlour_core.league.edits.roster import (
    other_spellings,
    with_bowlers_lines_changed,
    with_singles_team_renamed,
    without_repeated_rosters,
)
from parlour_core.league.model.league import League
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Bowler, Roster, Team


def merge_candidates(league: League, bowler: int) -> list[int]:
    """The bowlers who were never on one score sheet with this one, the likest name first.

    Those who bowled in one of the same weeks come last.
    """
    met = {other for _, together in _bowlers_by_score_sheet(league) if bowler in together for other in together}
    matcher = SequenceMatcher(b=name_key(league.bowler[bowler].name))

    def resemblance(other: Bowler) -> tuple[bool, float]:
        matcher.set_seq1(name_key(other.name))
        return not weeks_both_bowled_in(league, bowler, other.id), matcher.ratio()

    others = (other for other in league.bowlers if other.id != bowler and other.id not in met)
    return [other.id for other in sorted(others, key=resemblance, reverse=True)]


def bowler_with_similar_name(league: League, bowler: Bowler) -> Bowler | None:
    """Another bowler whose name this one's may be a misspelling of, or a part of."""
    others = {name_key(other.name): other for other in league.bowlers if other.id != bowler.id}
    close = get_close_matches(name_key(bowler.name), others, 1, cutoff=0.8)
    words = set(bowler.name.casefold().split())
    longer = (other for other in others.values() if words < set(other.name.casefold().split()))
    return others[close[0]] if close else next(longer, None)


def weeks_both_bowled_in(league: League, one: int, other: int) -> list[int]:
    return [number for number, week in enumerate(league.weeks, 1) if one in week.bowlers and other in week.bowlers]


def with_bowlers_merged(league: League, kept: int, dropped: int) -> League:
    """One bowler with the name of `kept`, and the games, places, rulings and payments of both."""
    one, other = league.bowler[kept], league.bowler[dropped]
    if kept == dropped:
        raise InputError("Choose two different entries to merge")
    for week, together in _bowlers_by_score_sheet(league):
        if {kept, dropped} <= together:
            where = f"in one match in week {week}" if league.format.has_matches else f"both in night {week}"
            raise InputError(f"{one.name} and {other.name} are {where}, so they are two people")
    league = _with_places_merged(league, kept, dropped)
    league = with_bowlers_lines_changed(
        league, dropped, lambda _, __, x: replace(x, bowler=kept) if x.bowler == dropped else x
    )
    league = replace(
        league,
        bowlers=tuple(_merged_bowler(one, other) if x.id == kept else x for x in league.bowlers if x.id != dropped),
        rulings=tuple(replace(x, bowler=kept) if x.bowler == dropped else x for x in league.rulings),
        corrections=tuple(replace(x, bowler=kept) if x.bowler == dropped else x for x in league.corrections),
        payments=tuple(replace(x, bowler=kept) if x.bowler == dropped else x for x in league.payments),
    )
    return with_singles_team_renamed(league, kept, league.next_week)


def _bowlers_by_score_sheet(league: League) -> Iterator[tuple[int, frozenset[int]]]:
    """The bowlers of each match, and of each night of a group, with the week."""
    yield from ((week, match.bowlers) for week, match in league.matches())
    yield from ((number, frozenset(week.line_of)) for number, week in enumerate(league.weeks, 1))


def _merged_bowler(one: Bowler, other: Bowler) -> Bowler:
    # The same figures under both spellings were carried in twice.
    is_repeated = (one.carried_pins, one.carried_games) == (other.carried_pins, other.carried_games)
    return replace(
        one,
        entering=other.entering if one.entering is None else one.entering,
        carried_pins=one.carried_pins if is_repeated else one.carried_pins + other.carried_pins,
        carried_games=one.carried_games if is_repeated else one.carried_games + other.carried_games,
        code=one.code or other.code,
        sex=one.sex or other.sex,
        number=one.number or other.number,
        earlier_games=one.earlier_games or other.earlier_games,
        other_names=other_spellings(one.name, (*one.other_names, other.name, *other.other_names)),
        past_seasons=tuple(dict.fromkeys((*one.past_seasons, *other.past_seasons))),
    )


def _with_places_merged(league: League, kept: int, dropped: int) -> League:
    """The league with one bowler in the roster places of two.

    In a week in which each had a place, that of `kept` stands.
    """
    weeks = sorted({roster.week for team in league.teams for roster in team.rosters})
    has_place = {week: kept in league.teams_of(week) for week in weeks}

    def merged(team: Team) -> Team:
        if not any(dropped in roster.bowlers for roster in team.rosters):
            return team
        rosters = []
        for week in weeks:
            bowlers = (each for each in team.roster_in(week) if each != dropped or not has_place[week])
            rosters.append(Roster(week, tuple(kept if each == dropped else each for each in bowlers)))
        return replace(team, rosters=without_repeated_rosters(rosters))

    return replace(league, teams=tuple(map(merged, league.teams)))
