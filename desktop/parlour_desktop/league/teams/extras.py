"""The columns that most leagues do without. Each shows once it is asked for, or holds something."""

from enum import StrEnum

from parlour_core.league.model.league import League


class ExtraColumns(StrEnum):
    NUMBERS = "Association numbers"
    DIVISIONS = "Divisions"
    WEEKS = "Teams' first and last weeks"
    CARRIED = "Figures carried in at mid-season"
    EARLIER_GAMES = "Games from before the season"


def extras_in_use(league: League) -> set[ExtraColumns]:
    teams, bowlers = league.teams, league.bowlers
    carried_by_teams = any(x.carried_won or x.carried_lost or x.carried_pins or x.carried_scratch for x in teams)
    is_rolling = league.rules_in(league.next_week).average.last_games is not None
    used = {
        ExtraColumns.NUMBERS: any(bowler.number for bowler in bowlers),
        ExtraColumns.DIVISIONS: any(team.division for team in teams),
        ExtraColumns.WEEKS: any(team.first_week > 1 or team.last_week is not None for team in teams),
        ExtraColumns.CARRIED: carried_by_teams or any(bowler.carried_games for bowler in bowlers),
        ExtraColumns.EARLIER_GAMES: is_rolling or any(bowler.earlier_games for bowler in bowlers),
    }
    return {extra for extra in ExtraColumns if used[extra]}
