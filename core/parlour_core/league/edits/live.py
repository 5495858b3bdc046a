"""One game of a league match, or of a group's night, as a bowling match, to be scored ball by ball."""

from dataclasses import replace

from parlour_core.bowling.game import Game
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team
from parlour_core.errors import InputError
from parlour_core.league.edits.entry import with_score
from parlour_core.league.edits.group import with_night_lines
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line, Match, Side
from parlour_core.league.model.score import Score
from parlour_core.league.results.figures import Basis, LineResult, Result
from parlour_core.league.results.scoring import team_handicaps
from parlour_core.league.results.season import Season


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
    return BowlingMatch(tuple(teams), f"Week {result.week}, game {game + 1}")


def with_balls(match: Match, game: int, bowled: BowlingMatch) -> Match:
    for team, side in enumerate(match.sides):
        for place, index in enumerate(_lines_of(side, game)):
            bowler = bowled[Seat(team, place)]
            if bowler.game.frames:
                match = with_score(match, team, index, game, Score(balls=bowler.game))
            elif (old := side.lines[index].score(game)) and old.balls:
                match = with_score(match, team, index, game, None)
    return match


def bowling_night(season: Season, week: int, game: int) -> BowlingMatch:
    """Everybody who came, against each other."""
    league, bowlers = season.league, []
    for night in season.nights_in(week):
        bowler = _bowler(league, night.result, game)
        # Without an average there is no handicap yet.
        bowlers.append(replace(bowler, handicap=0) if night.result.average.basis is Basis.VACANCY else bowler)
    if not bowlers:
        raise InputError("Tick or type who came, and then score live")
    return BowlingMatch((Team(league.name, tuple(bowlers)),), f"Night {week}, game {game + 1}")


def with_night_balls(league: League, week: int, game: int, bowled: BowlingMatch) -> League:
    def scored(line: Line, bowler: Bowler) -> Line:
        if bowler.game.frames:
            return line.with_score(game, Score(balls=bowler.game))
        return line.with_score(game, None) if (old := line.score(game)) and old.balls else line

    return with_night_lines(league, week, map(scored, league.weeks[week - 1].lines, bowled.teams[0].bowlers))


def _bowler(league: League, line: LineResult, game: int) -> Bowler:
    name, score = league.name_of(line.line), line.line.team_score(game)
    counted = line.games[game] if game < len(line.games) else None
    handicap = counted.handicap if counted else line.handicap.value
    if score and score.balls:
        return Bowler(name, score.balls, handicap)
    return Bowler(name, Game(), handicap, counted.scratch if counted else None)


def _lines_of(side: Side, game: int) -> list[int]:
    return [side.line_for(place, game) for place in side.places]
