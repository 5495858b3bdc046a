"""A league that is easy to work out by hand, ready for its scores to be entered."""

from dataclasses import replace

from parlour_core.league.edits.schedule.plan import with_schedule
from parlour_core.league.edits.scores import entry
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, Roster, Team
from parlour_core.league.model.score import read_score
from parlour_core.league.results.season import Season
from parlour_core.league.storage.rulesfile import read_rules


def level_league(teams=2, weeks=3, bowled=0, rules="", start=None):
    """Teams A, B, … of bowlers A1, A2, …, who all enter with 150, and bowl just that in the weeks `bowled`."""
    rules = read_rules(rules)
    size, letters = rules.team_size, "ABCDEFGH"[:teams]
    names = [f"{letter}{place + 1}" for letter in letters for place in range(size)]
    bowlers = tuple(Bowler(at, name, entering=150) for at, name in enumerate(names, 1))
    rosters = ((Roster(1, tuple(range(at * size + 1, (at + 1) * size + 1))),) for at in range(teams))
    sides = tuple(Team(at, letter, roster) for at, (letter, roster) in enumerate(zip(letters, rosters, strict=True), 1))
    league = with_schedule(League("Level", rules, bowlers=bowlers, teams=sides), weeks, start)
    for week in range(1, bowled + 1):
        for index in range(len(league.weeks[week - 1].matches)):
            league = with_all_scores(league, week, index, "150")
    return league


def lined_up(league, week=1, index=0):
    return league.lined_up(week, league.weeks[week - 1].matches[index])


def with_all_scores(league, week, index, text):
    match, scores = lined_up(league, week, index), (read_score(text),) * league.rules_in(week).games
    sides = (replace(side, lines=tuple(replace(x, scores=scores) for x in side.lines)) for side in match.sides)
    return entry.with_match(Season(league), week, index, replace(match, sides=tuple(sides)))
