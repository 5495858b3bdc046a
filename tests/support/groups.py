"""Groups of friends, for the tests."""

import datetime
from dataclasses import replace

from parlour_core.league.edits import group, roster
from parlour_core.league.model.score import read_score
from parlour_core.league.storage.rulesfile import read_rules

FIRST_NIGHT = datetime.date(2026, 1, 6)


def group_of(*nights, rules=""):
    """Each night is "Ann: 150 160, Bo: 120", a week after the last. _ is a game that was skipped."""
    league = group.new_group("Friends")
    league = replace(league, first_rules=read_rules(rules, league.first_rules))
    for at, text in enumerate(nights):
        league, week = group.with_night(league, FIRST_NIGHT + datetime.timedelta(weeks=at))
        for name, games in (each.split(":") for each in text.split(",") if each):
            if roster.bowler_called(league, name) is None:
                league = roster.with_bowler(league, roster.new_bowler(league, name))
            league = group.with_bowler_present(league, week, bowler := roster.bowler_called(league, name))
            for game, pins in enumerate(games.split()):
                league = group.with_game(league, week, bowler, game, read_score(pins.strip("_")))
    return league


def games_of(league, week):
    """By the names of those who came."""
    return {league.name_of(line): list(line.recorded) for line in league.weeks[week - 1].lines}
