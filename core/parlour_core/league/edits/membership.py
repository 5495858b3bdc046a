"""Teams that join the league and leave it."""

from collections.abc import Container
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.edits.schedule.plan import plan_of, with_plan
from parlour_core.league.model.league import League
from parlour_core.league.model.match import WEEK_LIMIT, Match, Side
from parlour_core.league.model.people import Team
from parlour_core.league.model.week import Week

_MOST_TEAMS_FOLLOWED = 64


def with_team_joined(league: League, team: Team) -> League:
    """A new team, from the next week to be bowled. It takes the place of the bye in each week that has one."""
    first = min(league.next_week, WEEK_LIMIT)
    joined = replace(league, teams=(*league.teams, replace(team, first_week=first)))
    if _has_untouched_schedule(league):
        return _with_fresh_schedule(joined)
    return _with_team_filling_byes(joined, team.id, range(first, len(league.weeks) + 1))


def with_team_weeks(league: League, team: int, first: int, last: int | None) -> League:
    """The weeks that a team bowls in. Outside them its opponents have byes, and its results within them stay."""
    old = league.team[team]
    if last is not None and last < first:
        raise InputError(f"{old.name} starts in week {first}, so it would never bowl. Remove the team instead")
    new, numbers = replace(old, first_week=first, last_week=last), range(1, len(league.weeks) + 1)
    for number, match in league.matches():
        if not new.plays_in(number) and _has_result(match, team):
            raise InputError(f"{old.name} has a result in week {number}; clear it first, or choose another week")
    weeks = tuple(x if new.plays_in(n) else _week_without_team(x, team) for n, x in enumerate(league.weeks, 1))
    league = replace(league, teams=tuple({**league.team, team: new}.values()), weeks=weeks)
    added = [number for number in numbers if new.plays_in(number) and not old.plays_in(number)]
    return _with_team_filling_byes(league, team, added)


def without_team(league: League, team: int) -> League:
    """The league without a team. Its bowlers become substitutes, and its opponents get byes."""
    for week, match in league.matches():
        if _has_result(match, team):
            name = league.team[team].name
            raise InputError(f"{name} has bowled in week {week}, and so stays in the league. Withdraw it instead")
    weeks = tuple(_week_without_team(week, team) for week in league.weeks)
    left = replace(league, teams=tuple(each for each in league.teams if each.id != team), weeks=weeks)
    return _with_fresh_schedule(left) if len(left.teams) > 1 and _has_untouched_schedule(league) else left


def _has_untouched_schedule(league: League) -> bool:
    """Whether the schedule is Parlour's own, neither begun nor edited, and so loses nothing by following the teams."""
    is_quick = 1 < len(league.teams) <= _MOST_TEAMS_FOLLOWED
    if not is_quick or not plan_of(league).weeks or any(week.has_entries for week in league.weeks):
        return False
    return _with_fresh_schedule(league) == league


def _with_fresh_schedule(league: League) -> League:
    return with_plan(league, plan_of(league), pair_again_from=1)


def _has_result(match: Match, team: int) -> bool:
    return any(side.team == team and (match.started or side.has_bowled) for side in match.sides)


def _week_without_team(week: Week, team: int) -> Week:
    def without(matches: tuple[Match, ...]) -> tuple[Match, ...]:
        kept = ((match, tuple(side for side in match.sides if side.team != team)) for match in matches)
        return tuple(match if sides == match.sides else replace(match, sides=sides) for match, sides in kept if sides)

    if team not in week.teams:
        return week
    return replace(week, matches=without(week.matches), set_aside=without(week.set_aside))


def _with_team_filling_byes(league: League, team: int, numbers: Container[int]) -> League:
    def joined(matches: tuple[Match, ...]) -> tuple[Match, ...]:
        if any(team in match.teams for match in matches):
            return matches
        bye = next((match for match in matches if match.is_bye and not match.started), None)
        return tuple(replace(x, sides=(*x.sides, Side(team))) if x is bye else x for x in matches)

    weeks = tuple(
        replace(week, matches=joined(week.matches), set_aside=joined(week.set_aside)) if number in numbers else week
        for number, week in enumerate(league.weeks, 1)
    )
    return replace(league, weeks=weeks)
