"""A group's nights: when they were, who came, and what they bowled."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from parlour_core.errors import InputError
from parlour_core.league.edits.roster import (
    new_team,
    with_bowler_moved_to_team,
    with_team,
    without_bowler,
    without_repeated_rosters,
)
from parlour_core.league.model.formats import GROUP
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, WEEK_LIMIT, Line
from parlour_core.league.model.names import name_key
from parlour_core.league.model.people import Roster
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.model.score import Score
from parlour_core.league.model.week import Week

_HIGHEST_BARE_NUMBER = 40
"""A team may go by its lane. A higher number is more likely a score in the wrong column."""


def new_group(name: str) -> League:
    """A group without a handicap, and with no night yet."""
    return League(name, LeagueRules().changed("handicap", percent=Fraction(0)), format=GROUP)


def night_on(league: League, date: datetime.date) -> int | None:
    return next((number for number, week in enumerate(league.weeks, 1) if week.date == date), None)


def likely_next_date(league: League, today: datetime.date) -> datetime.date:
    """Today, or a week after the last night if that is not yet past."""
    last = max((week.date for week in league.weeks if week.date), default=None)
    return today if last is None or last < today else last + datetime.timedelta(weeks=1)


def with_night(league: League, date: datetime.date) -> tuple[League, int]:
    """The group with a night on that date, and the night's number. The nights stay in the order of their dates."""
    if number := night_on(league, date):
        return league, number
    if len(league.weeks) >= WEEK_LIMIT:
        raise InputError(f"A group has at most {WEEK_LIMIT} nights. Start its next season")
    later = (number for number, week in enumerate(league.weeks, 1) if week.date and week.date > date)
    number = next(later, len(league.weeks) + 1)
    weeks = (*league.weeks[: number - 1], Week(date), *league.weeks[number - 1 :])
    if number == len(weeks):
        return replace(league, weeks=weeks), number

    def moved(old: int) -> int:
        return min(old + 1, WEEK_LIMIT) if old >= number else old

    return _with_nights_renumbered(league, weeks, moved, moved), number


def with_night_moved_to_date(league: League, week: int, date: datetime.date) -> tuple[League, int]:
    """The group with a night moved to another date, and the night's new number. Its payments move with it."""
    if (other := night_on(league, date)) not in (None, week):
        raise InputError(f"Night {other} already has this date")
    own = replace(league.weeks[week - 1], date=date)
    earlier = [number for number, each in enumerate(league.weeks, 1) if each.date and each.date < date]
    later = [number for number, each in enumerate(league.weeks, 1) if each.date and each.date > date]
    if max(set(earlier) - {week}, default=0) < week < min(set(later) - {week}, default=WEEK_LIMIT + 1):
        return league.with_week(week, own), week
    payments = [each for each in league.payments if each.week == week]
    others = replace(league, payments=tuple(each for each in league.payments if each.week != week))
    moved, number = with_night(without_night(others, week), date)
    paid = (*moved.payments, *(replace(each, week=number) for each in payments))
    return replace(moved.with_week(number, own), payments=paid), number


def without_night(league: League, week: int) -> League:
    """The group without a night. What was paid on that night stays paid, on the night before."""
    weeks = (*league.weeks[: week - 1], *league.weeks[week:])
    rulings = tuple(each for each in league.rulings if (each.first_week, each.last_week) != (week, week))
    return _with_nights_renumbered(
        replace(league, rulings=rulings),
        weeks,
        starting=lambda old: old - 1 if old > week else old,
        ending=lambda old: max(1, old - 1) if old >= week else old,
    )


def with_night_lines(league: League, week: int, lines: Iterable[Line]) -> League:
    return league.with_week(week, replace(league.weeks[week - 1], lines=tuple(lines)))


def with_bowler_present(league: League, week: int, bowler: int) -> League:
    """The group with one more bowler who came that night."""
    night = league.weeks[week - 1]
    if bowler in night.line_of:
        raise InputError(f"{league.bowler[bowler].name} is already on this night's sheet")
    return with_night_lines(league, week, [*night.lines, Line(NO_PLACE, bowler)])


def with_bowlers_present(league: League, week: int, bowlers: Iterable[int]) -> League:
    """The group with more bowlers who came that night. Those who are ticked already stay as they are."""
    night = league.weeks[week - 1]
    new = [Line(NO_PLACE, bowler) for bowler in bowlers if bowler not in night.line_of]
    return with_night_lines(league, week, [*night.lines, *new]) if new else league


def with_bowler_not_present(league: League, week: int, bowler: int) -> League:
    night = league.weeks[week - 1]
    if night.line_of[bowler].scores:
        raise InputError(f"{league.bowler[bowler].name} has scores on this night; clear those first")
    return with_night_lines(league, week, (line for line in night.lines if line.bowler != bowler))


def with_game(league: League, week: int, bowler: int, game: int, score: Score | None) -> League:
    """The group with a bowler's score in a game. A bowler who has a score has come."""
    if bowler not in league.weeks[week - 1].line_of:
        if score is None:
            return league
        league = with_bowler_present(league, week, bowler)
    lines = league.weeks[week - 1].lines
    return with_night_lines(league, week, (x.with_score(game, score) if x.bowler == bowler else x for x in lines))


def with_games_reassigned(league: League, week: int, typed_for: int, bowler: int) -> League:
    """A night's games go to the bowler whose they really are."""
    night = league.weeks[week - 1]
    if bowler in night.line_of and night.line_of[bowler].scores:
        raise InputError(f"{league.bowler[bowler].name} already has scores on this night")
    others = (line for line in night.lines if line.bowler != bowler)
    return with_night_lines(league, week, (replace(x, bowler=bowler) if x.bowler == typed_for else x for x in others))


def with_bowler_in_team(league: League, bowler: int, name: str) -> League:
    """Put a bowler in a team for every night. A new name makes a team, none means none, and an empty team goes."""
    name = name.strip()
    keys = (name_key(name), name_key(f"Team {name}"))
    team = next((each for each in league.teams if name_key(each.name) in keys), None)
    if team is None and name.isdecimal():
        if len(name) > 2 or int(name) > _HIGHEST_BARE_NUMBER:
            raise InputError(f"{name} looks like a score; this is the place for a team's name, such as Team {name}")
        name = f"Team {name}"
    if team is None and name:
        league = with_team(league, team := new_team(league, name))
    return _without_empty_teams(with_bowler_moved_to_team(league, bowler, team.id if team else None, 1))


def without_group_bowler(league: League, bowler: int) -> League:
    return _without_empty_teams(without_bowler(league, bowler))


def _without_empty_teams(league: League) -> League:
    return replace(league, teams=tuple(each for each in league.teams if any(x.bowlers for x in each.rosters)))


def _with_nights_renumbered(
    league: League, weeks: tuple[Week, ...], starting: Callable[[int], int], ending: Callable[[int], int]
) -> League:
    """The group with other nights. `starting` gives the new number of a night that something holds from, and
    `ending` that of one that it holds until or belongs to."""

    def rosters(old: tuple[Roster, ...]) -> tuple[Roster, ...]:
        moved = {1 if each.week == 1 else starting(each.week): each.bowlers for each in old}
        return without_repeated_rosters([Roster(week, bowlers) for week, bowlers in moved.items()])

    changes = {starting(each.week): replace(each, week=starting(each.week)) for each in league.rule_changes}
    first = changes.pop(1, None)
    return replace(
        league,
        weeks=weeks,
        first_rules=first.rules if first else league.first_rules,
        rule_changes=tuple(changes.values()),
        teams=tuple(replace(team, rosters=rosters(team.rosters)) for team in league.teams),
        rulings=tuple(
            replace(each, first_week=starting(each.first_week), last_week=ending(each.last_week))
            for each in league.rulings
        ),
        corrections=tuple(replace(each, week=ending(each.week)) for each in league.corrections),
        payments=tuple(replace(each, week=ending(each.week)) for each in league.payments),
    )
