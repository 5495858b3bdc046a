"""Who bowls whom, when and on which lanes."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from parlour_core.errors import InputError, check_range
from parlour_core.league.model.league import League
from parlour_core.league.model.match import LANE_LIMIT, WEEK_LIMIT, Match, Side
from parlour_core.league.model.week import Pairing, Week


def paired(teams: Sequence[int | None], first_lane: int = 1) -> tuple[Match, ...]:
    """First against second, third against fourth, and so on. Whoever has no opponent has a bye, and comes last."""
    pairs = ([team for team in pair if team is not None] for pair in zip_longest(teams[::2], teams[1::2]))
    return tuple(
        Match(tuple(map(Side, pair)), first_lane + 2 * at)
        for at, pair in enumerate(sorted(pairs, key=len, reverse=True))
    )


def round_robin(teams: Sequence[int], week: int, first_lane: int = 1) -> tuple[Match, ...]:
    """A week's matches by the circle method: one team stays put while the others move round."""
    fixed, circle = teams[0], [*teams[1:], None] if len(teams) % 2 else [*teams[1:]]
    cycle, turn = divmod(week - 1, len(circle))
    circle = circle[turn:] + circle[:turn]
    pairs = [(fixed, circle[0]), *((circle[-at], circle[at]) for at in range(1, len(circle) // 2 + 1))]
    # Turning the pairs and their sides moves every team about the house.
    shift = (week - 1) % len(pairs)
    pairs = pairs[shift:] + pairs[:shift]
    return paired([team for pair in pairs for team in pair[:: -1 if (cycle + turn) % 2 else 1]], first_lane)


def with_schedule(league: League, weeks: int, start: datetime.date | None, first_lane: int = 1) -> League:
    """Fill the season with a round robin, a week apart from `start`. Weeks that have scores keep their matches."""
    if len(league.teams) < 2:
        raise InputError("A schedule needs at least two teams")
    check_range("The number of weeks", weeks, max(1, league.latest_week), WEEK_LIMIT)
    check_range("The first lane", first_lane, 1, LANE_LIMIT - len(league.teams))
    teams, season = [team.id for team in league.teams], []
    for number in range(1, weeks + 1):
        old = league.weeks[number - 1] if number <= len(league.weeks) else Week()
        date = start and start + datetime.timedelta(weeks=number - 1)
        if old.has_entries:
            season.append(replace(old, date=old.date or date))
        elif old.pairing is not Pairing.LISTED:
            season.append(Week(date, pairing=old.pairing))
        else:
            season.append(Week(date, round_robin(teams, number, first_lane)))
    return replace(league, weeks=tuple(season))


def with_position_round(week: Week, wanted: bool) -> Week:
    if week.has_entries:
        raise InputError("This week has scores, so its pairings cannot change")
    if wanted:
        return replace(week, matches=(), pairing=Pairing.POSITION_ROUND, set_aside=week.set_aside or week.matches)
    return replace(week, matches=week.set_aside or week.matches, pairing=Pairing.LISTED, set_aside=())


def with_team_placed(week: Week, index: int, side: int, team: int) -> Week:
    """Put a team into a match. It changes places with the team that was there."""
    slots: list[list[int | None]] = [[*match.teams, None][:2] for match in week.matches]
    displaced = slots[index][side]
    slots = [[displaced if each == team else each for each in pair] for pair in slots]
    slots[index][side] = team
    matches = []
    for match, pair in zip(week.matches, slots, strict=True):
        teams = tuple(each for each in pair if each is not None)
        if teams == match.teams:
            matches.append(match)
        elif match.has_entries:
            raise InputError("A match that has scores cannot change its teams")
        elif teams:
            matches.append(replace(match, sides=tuple(map(Side, teams))))
    return replace(week, matches=tuple(matches))
