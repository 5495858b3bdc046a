"""A new league from one that has ended."""

import datetime
import re
from dataclasses import replace

from parlour_core.league.edits.schedule.plan import plan_of, with_plan
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, PastSeason, Roster, Team
from parlour_core.league.results.final import final_averages, latest_game_scores
from parlour_core.league.results.honours.highs import qualifying_games
from parlour_core.league.results.honours.winners import has_withdrawn
from parlour_core.league.results.season import Season
from parlour_core.text import NAME_LIMIT

_YEARS = re.compile(r"\b(20\d\d)(?:([-–/])((?:20)?\d\d))?\b")


def next_season(league: League, name: str, start: datetime.date | None) -> League:
    """The teams that stayed, under the latest rules, on a fresh schedule of the same shape."""
    end, rules = len(league.weeks), league.rules_in(len(league.weeks) + 1)
    finals = {final.bowler.id: final for final in final_averages(league, end)}
    needed, teams = max(1, qualifying_games(league, end)), league.teams_of(end)
    season, title = Season(league), _season_title(league)

    def bowler_for_new_season(bowler: Bowler) -> Bowler:
        """A bowler as they enter the new season.

        One with too few games for the season's lists keeps the entering average that they had.
        """
        if (final := finals.get(bowler.id)) is None:
            return bowler
        record, team = season.record(bowler, end), teams[bowler.id].name if bowler.id in teams else ""
        past = PastSeason(title, team, final.games, final.pins, record.high_game, record.high_series)
        new = replace(bowler, carried_pins=0, carried_games=0, past_seasons=(*bowler.past_seasons, past))
        if most := rules.average.last_games:
            latest = latest_game_scores(league, bowler, end, most)
            if len(latest) >= min(needed, most):
                return replace(new, entering=sum(latest) // len(latest) or None, earlier_games=latest)
        elif final.games >= needed:
            return replace(new, entering=final.average or None, earlier_games=())
        return new

    def team_for_new_season(team: Team) -> Team:
        roster = team.roster_in(end + 1)
        return Team(
            team.id, team.name, (Roster(1, roster),) if roster else (), number=team.number, division=team.division
        )

    new = League(
        name=name,
        first_rules=rules,
        format=league.format,
        bowlers=tuple(map(bowler_for_new_season, league.bowlers)),
        teams=tuple(team_for_new_season(team) for team in league.teams if not has_withdrawn(team, end)),
        centre=league.centre,
        officers=league.officers,
        hidden_sections=league.hidden_sections,
        column_roles=league.column_roles,
    )
    if not league.format.has_matches:
        return new
    plan = replace(plan_of(league), start=start, holidays=())
    return with_plan(new, plan) if len(new.teams) > 1 and plan.weeks else new


def next_season_name(league: League) -> str:
    """The league's name with any years in it moved on by one, as from 2026–27 to 2027–28."""

    def later(years: re.Match[str]) -> str:
        first, dash, second = years.groups()
        return f"{int(first) + 1}{dash}{int(second) + 1:02}" if second else str(int(first) + 1)

    return _YEARS.sub(later, league.name)


def next_season_start(league: League) -> datetime.date | None:
    """The same night of the week, a year on."""
    start = plan_of(league).start
    return start + datetime.timedelta(weeks=52) if start and start.year < datetime.MAXYEAR else None


def _season_title(league: League) -> str:
    """The league's name, with the years of its nights if the name has none."""
    years = sorted({week.date.year for week in league.weeks if week.date})
    if not years or _YEARS.search(league.name):
        return league.name
    span = f" {years[0]}–{years[-1] % 100:02}" if len(years) > 1 else f" {years[0]}"
    return league.name[: NAME_LIMIT - len(span)] + span
