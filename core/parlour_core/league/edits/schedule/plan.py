"""Making a season's schedule, and changing its shape, with as little else changed as can be."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from parlour_core.errors import InputError, check_range
from parlour_core.league.edits.schedule.dates import with_weeks_dated
from parlour_core.league.edits.schedule.lanes import LaneRota
from parlour_core.league.edits.schedule.opponents import with_pairing
from parlour_core.league.edits.schedule.round_robin import BYE, Meetings, Pair, draw_rounds
from parlour_core.league.model.league import League
from parlour_core.league.model.match import LANE_LIMIT, WEEK_LIMIT, Match, Side
from parlour_core.league.model.week import Pairing, Week


@dataclass(frozen=True)
class SeasonPlan:
    """The shape of a season."""

    weeks: int
    """Any roll-off comes after them."""
    start: datetime.date | None = None
    first_lane: int = 1
    holidays: tuple[datetime.date, ...] = ()
    part_starts: tuple[int, ...] = ()
    position_rounds: tuple[int, ...] = ()
    roll_off: bool = False


def plan_of(league: League) -> SeasonPlan:
    weeks = len(league.weeks)
    while weeks and league.weeks[weeks - 1].pairing is Pairing.ROLL_OFF:
        weeks -= 1
    return SeasonPlan(
        weeks,
        start=league.weeks[0].date if league.weeks else None,
        first_lane=_first_lane(league.weeks[league.latest_week :]) or _first_lane(league.weeks) or 1,
        holidays=league.holidays,
        part_starts=tuple(week for week in league.part_starts if week <= weeks),
        position_rounds=tuple(n for n, x in enumerate(league.weeks, 1) if x.pairing is Pairing.POSITION_ROUND),
        roll_off=weeks < len(league.weeks),
    )


def even_part_starts(weeks: int, parts: int) -> tuple[int, ...]:
    """The first week of each half or third after the first. The earlier parts have any odd weeks."""
    return tuple(1 + (weeks * part + parts - 1) // parts for part in range(1, parts))


def with_plan(league: League, plan: SeasonPlan, pair_again_from: int | None = None) -> League:
    """The league, scheduled to a plan.

    A week keeps its matches unless it lacks one for a team, or is to be paired again. Scores always stay.
    """
    _check_plan(league, plan)
    old = plan_of(league)
    lanes_moved = plan.first_lane - old.first_lane
    pairings = [
        Pairing.POSITION_ROUND if n in plan.position_rounds else Pairing.LISTED for n in range(1, plan.weeks + 1)
    ]
    pairings += [Pairing.ROLL_OFF] * _roll_off_week_count(league, plan)
    for number, week in enumerate(league.weeks, 1):
        if number > len(pairings) and week.has_entries:
            raise InputError(f"Week {number} has scores, so the season cannot end before it")
    weeks = []
    for number, pairing in enumerate(pairings, 1):
        week = league.weeks[number - 1] if number <= len(league.weeks) else Week()
        if week.pairing is not Pairing.ROLL_OFF or number > old.weeks:
            if week.has_entries and week.pairing is not pairing:
                raise InputError(f"Week {number} has scores, so its pairings cannot change")
            week = with_pairing(week, pairing)
        weeks.append(_with_lanes_moved(week, lanes_moved) if lanes_moved and number > league.latest_week else week)
    league = replace(league, weeks=tuple(weeks), part_starts=plan.part_starts)
    return _with_open_weeks_paired(
        with_weeks_dated(league, plan.start, plan.holidays), plan.first_lane, pair_again_from
    )


def with_schedule(league: League, weeks: int, start: datetime.date | None, first_lane: int = 1) -> League:
    """So many weeks of a round robin, a week apart from `start`."""
    return with_plan(league, replace(plan_of(league), weeks=weeks, start=start, first_lane=first_lane))


def may_add_a_week(league: League) -> bool:
    """Whether a week can be added. A roll-off ends a season."""
    return len(league.teams) > 1 and len(league.weeks) < WEEK_LIMIT and not plan_of(league).roll_off


def with_week_added(league: League) -> League:
    """The league with one more week at the end, in which those meet who have met least."""
    plan = plan_of(league)
    return with_plan(league, replace(plan, weeks=plan.weeks + 1))


def weeks_lacking_matches(league: League) -> list[int]:
    """The listed weeks still to come in which some team has no match."""
    ahead = range(league.next_week, len(league.weeks) + 1)
    return [n for n in ahead if league.weeks[n - 1].pairing is Pairing.LISTED and teams_without_a_match(league, n)]


def teams_without_a_match(league: League, week: int) -> list[int]:
    placed = league.weeks[week - 1].teams
    return [team.id for team in league.teams if team.id not in placed and team.plays_in(week)]


def _check_plan(league: League, plan: SeasonPlan) -> None:
    if len(league.teams) < 2:
        raise InputError("A schedule needs at least two teams")
    check_range("The number of weeks", plan.weeks, 1, WEEK_LIMIT - _roll_off_week_count(league, plan))
    check_range("The first lane", plan.first_lane, 1, LANE_LIMIT - len(league.teams))
    for week in plan.position_rounds:
        check_range("The week of a position round", week, 1, plan.weeks)
    if plan.weeks <= len(plan.part_starts):
        raise InputError("The season is too short to be cut into parts")
    for week in plan.part_starts:
        check_range("The week in which a half or third starts", week, 2, plan.weeks)


def _roll_off_week_count(league: League, plan: SeasonPlan) -> int:
    """How many weeks it takes to get from a winner of each part and division to one champion."""
    winners = (len(plan.part_starts) + 1) * len({team.division for team in league.teams})
    return max(1, (min(winners, len(league.teams)) - 1).bit_length()) if plan.roll_off else 0


def _first_lane(weeks: Sequence[Week]) -> int | None:
    return min((x.lane for week in weeks for x in (*week.matches, *week.set_aside) if x.lane), default=None)


def _with_lanes_moved(week: Week, by: int) -> Week:
    def moved(matches: tuple[Match, ...]) -> tuple[Match, ...]:
        return tuple(replace(x, lane=x.lane + by) if x.lane and not x.started else x for x in matches)

    return replace(week, matches=moved(week.matches), set_aside=moved(week.set_aside))


def _listed_matches(week: Week) -> tuple[Match, ...]:
    return week.matches if week.pairing is Pairing.LISTED else week.set_aside


def _team_pairs(matches: Sequence[Match]) -> list[Pair]:
    return [(match.teams[0], BYE if match.is_bye else match.teams[1]) for match in matches if not match.unpaired]


def _has_own_details(match: Match) -> bool:
    return match.has_entries or match != Match(tuple(map(Side, match.teams)), match.lane)


def _with_open_weeks_paired(league: League, first_lane: int, again_from: int | None) -> League:
    """Pair the open weeks. A position round takes no turn of the round robin, so that no meeting is lost to it."""
    weeks = dict(enumerate(league.weeks, 1))
    in_order = sorted(league.teams, key=lambda team: team.number)
    kept: dict[int, list[Match]] = {}
    fields: dict[int, list[int]] = {}
    for number in range(league.next_week, len(weeks) + 1):
        is_wanted = again_from is not None and number >= again_from
        if weeks[number].pairing is not Pairing.ROLL_OFF and (is_wanted or teams_without_a_match(league, number)):
            kept[number] = [match for match in _listed_matches(weeks[number]) if _has_own_details(match)]
            busy = {team for match in kept[number] for team in match.teams}
            fields[number] = [team.id for team in in_order if team.plays_in(number) and team.id not in busy]
    if not fields:
        return league

    playing = sum(team.plays_in(min(fields)) for team in league.teams)
    cycle = max(1, playing - 1 + playing % 2)
    meetings = Meetings()
    for number, week in weeks.items():
        if week.pairing is Pairing.LISTED and number < min(fields) + cycle:
            meetings.add(_team_pairs(kept.get(number, week.matches)))
    turns = sorted(fields, key=lambda number: weeks[number].pairing is not Pairing.LISTED)
    rounds = dict(zip(turns, draw_rounds([fields[number] for number in turns], meetings), strict=True))

    house = LaneRota(first_lane, cycle)
    for number, week in weeks.items():
        if number in rounds:
            following = weeks[number + 1].matches if number + 1 in weeks and number + 1 not in rounds else ()
            seated = [*kept[number], *house.seat(rounds[number], kept[number], following)]
            matches = tuple(sorted(seated, key=lambda match: match.lane or 0))
            is_listed = week.pairing is Pairing.LISTED
            weeks[number] = replace(week, matches=matches) if is_listed else replace(week, set_aside=matches)
        if week.pairing is Pairing.LISTED:
            house.record_week(weeks[number].matches)
    return replace(league, weeks=tuple(weeks.values()))
