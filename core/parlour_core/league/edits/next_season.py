"""A new league from one that has ended."""

import datetime
import re
from dataclasses import replace

from parlour_core.league.edits.schedule import plan_of, with_plan
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.results.final import final_averages, games_in_order
from parlour_core.league.results.winners import has_withdrawn

_YEARS = re.compile(r"\b(20\d\d)(?:([-–/])((?:20)?\d\d))?\b")


def next_season(league: League, name: str, start: datetime.date | None) -> League:
    """The teams that stayed, under the latest rules, on a fresh schedule of the same shape."""
    end, rules = len(league.weeks), league.rules_in(len(league.weeks) + 1)
    finals = {final.bowler.id: final.average for final in final_averages(league, end)}

    def entered(bowler: Bowler) -> Bowler:
        rolling = games_in_order(league, bowler, end, most) if (most := rules.average.last_games) else ()
        entering = sum(rolling) // len(rolling) if rolling else finals.get(bowler.id, bowler.entering)
        return replace(bowler, entering=entering or None, carried_pins=0, carried_games=0, earlier_games=rolling)

    def afresh(team: Team) -> Team:
        roster = team.roster_in(end + 1)
        return Team(
            team.id, team.name, (Roster(1, roster),) if roster else (), number=team.number, division=team.division
        )

    new = League(
        name,
        rules,
        bowlers=tuple(map(entered, league.bowlers)),
        teams=tuple(afresh(team) for team in league.teams if not has_withdrawn(team, end)),
        centre=league.centre,
        officers=league.officers,
        hidden_sections=league.hidden_sections,
        column_roles=league.column_roles,
    )
    plan = replace(plan_of(league), start=start, holidays=())
    return with_plan(new, plan) if len(new.teams) > 1 and plan.weeks else new


def next_name(league: League) -> str:
    """With any years in it moved on by one, as from 2026–27 to 2027–28."""

    def later(years: re.Match[str]) -> str:
        first, dash, second = years.groups()
        return f"{int(first) + 1}{dash}{int(second) + 1:02}" if second else str(int(first) + 1)

    return _YEARS.sub(later, league.name)


def next_start(league: League) -> datetime.date | None:
    """The same night of the week, a year on."""
    start = plan_of(league).start
    return start + datetime.timedelta(weeks=52) if start and start.year < datetime.MAXYEAR else None
