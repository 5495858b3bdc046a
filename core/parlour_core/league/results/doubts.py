"""Entries that deserve a second look. They count like any other."""

from collections.abc import Iterator

from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.results.scoring.figures import WITHOUT_A_RECORD, LineResult, MatchResult

FAR_FROM_AVERAGE = 80
"""A bowler's games scatter by some 25 to 30 pins, so few lie further out, while a mistyped first digit does."""
SELDOM_BOWLED = 30
"""A game that has lost a digit is no higher."""


def doubt_about(line: LineResult, game: int) -> str:
    """Why a score may be mistyped, or nothing."""
    score = line.line.score(game)
    if score is None or score.balls or (pins := score.recorded) is None:
        return ""
    if pins <= SELDOM_BOWLED:
        return f"{pins} is very low. Is a digit missing?"
    # A new bowler's average is a guess, or comes from this very score.
    if line.average.basis in WITHOUT_A_RECORD or abs(gap := pins - line.average.value) < FAR_FROM_AVERAGE:
        return ""
    return f"{pins} is {abs(gap)} pins {'above' if gap > 0 else 'below'} the average of {line.average.value}."


def double_booking_warnings(league: League, week: int, match: Match) -> Iterator[str]:
    """Who is in this match, and has also bowled for another team that night."""
    night = league.calendar.of_match(week, match.date, match.after_week)
    for other in league.weeks[week - 1].matches:
        if league.calendar.of_match(week, other.date, other.after_week) == night:
            for side in (side for side in other.sides if side.team not in match.teams):
                for line in side.lines:
                    if line.bowler in match.bowlers and line.has_bowled:
                        yield f"{league.name_of(line)} also has scores for {league.team[side.team].name} this night."


def too_many_games_warnings(league: League, week: int) -> Iterator[str]:
    """Who has so many of a group's games in one night that some may be other bowlers'."""
    lines = sorted(league.weeks[week - 1].lines, key=lambda line: len(line.scores), reverse=True)
    usual = max([league.rules_in(week).games, *(len(line.scores) for line in lines[1:2])])
    if lines and len(league.bowlers) > 1 and len(lines[0].scores) >= 2 * usual:
        yield f"{league.name_of(lines[0])} has {len(lines[0].scores)} games. Are some of them another bowler's?"


def mistyped_score_warnings(league: League, result: MatchResult) -> list[str]:
    """The doubts about a match's scores, each with its bowler's name."""
    return [
        f"{league.name_of(line.line)}, game {game + 1}: {doubt}"
        for side in result.sides
        for line in side.lines
        for game in range(result.rules.games)
        if (doubt := doubt_about(line, game))
    ]
