"""One game of a league match as a bowling match, to be scored ball by ball."""

from dataclasses import replace

from parlour_core.bowling.game import Game
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team
from parlour_core.errors import InputError
from parlour_core.league.edits.entry import with_score
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.score import Score
from parlour_core.league.results.figures import LineResult, Result
from parlour_core.league.results.scoring import team_handicaps


def bowling_match(league: League, result: Result, game: int) -> BowlingMatch:
    if len(result.sides) < 2 or any(side.side.forfeit for side in result.sides):
        raise InputError("Live scoring needs two teams on the lanes; type this match's totals instead")
    teams = []
    for side, handicap in zip(result.sides, team_handicaps(league, result, game), strict=True):
        bowlers = [_bowler(league, side.lines[index], game) for index in _lines_of(side.side, game)]
        # A handicap that is the team's, and not its bowlers', is shared out so that the totals are right.
        share, odd = divmod(handicap - sum(each.handicap for each in bowlers), len(bowlers))
        extras = [share + 1] * odd + [share] * (len(bowlers) - odd)
        bowlers = [replace(each, handicap=each.handicap + extra) for each, extra in zip(bowlers, extras, strict=True)]
        teams.append(Team(league.team[side.side.team].name, tuple(bowlers)))
    return BowlingMatch((teams[0], teams[1]), f"Week {result.week}, game {game + 1}")


def with_balls(match: Match, game: int, bowled: BowlingMatch) -> Match:
    for team, side in enumerate(match.sides):
        for place, index in enumerate(_lines_of(side, game)):
            bowler = bowled[Seat(team, place)]
            if bowler.game.frames:
                match = with_score(match, team, index, game, Score(balls=bowler.game))
            elif (old := side.lines[index].score(game)) and old.balls:
                match = with_score(match, team, index, game, None)
    return match


def _bowler(league: League, line: LineResult, game: int) -> Bowler:
    name, score, counted = league.name_of(line.line), line.line.team_score(game), line.games[game]
    handicap = counted.handicap if counted else line.handicap.value
    if score and score.balls:
        return Bowler(name, score.balls, handicap)
    return Bowler(name, Game(), handicap, counted.scratch if counted else None)


def _lines_of(side: Side, game: int) -> list[int]:
    return [side.line_for(place, game) for place in side.places]
