"""Leagues with schedules, and quick ways to bowl their weeks."""

import datetime
from dataclasses import replace
from fractions import Fraction

from parlour_core.league.edits.schedule.plan import SeasonPlan, with_plan
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.model.score import Score
from parlour_core.league.results.season import Season

START = datetime.date(2026, 9, 3)


def night(weeks_later):
    return START + datetime.timedelta(weeks=weeks_later)


def pairs_league(teams):
    """Scratch teams of two: T1 has the bowlers 11 and 12, who are called B11 and B12."""
    rosters = {team: (10 * team + 1, 10 * team + 2) for team in range(1, teams + 1)}
    return League(
        "Test",
        LeagueRules(team_size=2).changed("handicap", percent=Fraction(0)),
        bowlers=tuple(Bowler(each, f"B{each}") for roster in rosters.values() for each in roster),
        teams=tuple(Team(team, f"T{team}", (Roster(1, roster),)) for team, roster in rosters.items()),
    )


def scheduled(teams, weeks, **plan):
    return with_plan(pairs_league(teams), SeasonPlan(weeks, **{"start": START, **plan}))


def bowled(league, *weeks, pins=lambda team: 200 - team):
    """Every game of a team's bowlers is `pins`, so that by default the lower number wins."""
    for number in weeks:
        week, matches = Season(league).week(number), []
        for match in (league.lined_up(number, each) for each in week.matches):
            for at, side in enumerate(match.sides):
                lines = (
                    x if x.bowler is None else replace(x, scores=(Score(pins(side.team)),) * 3) for x in side.lines
                )
                match = match.with_side(at, replace(side, lines=tuple(lines)))
            matches.append(match)
        league = league.with_week(number, replace(week, matches=tuple(matches)))
    return league


def meetings(*weeks):
    """Each match's teams, in order of their ids."""
    return sorted(tuple(sorted(match.teams)) for week in weeks for match in week.matches)
