"""One game of a league match, or of a group's night, as a bowling match, to be scored ball by ball."""

from collections.abc import Sequence
from dataclasses import replace

from parlour_core.bowling.game import Game
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team
from parlour_core.errors import InputError
from parlour_core.league.edits.group import with_night_lines
from parlour_core.league.edits.scores.entry import with_score
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.model.score import Score
from parlour_core.league.results.scoring.figures import Basis, LineResult, MatchResult
from parlour_core.league.results.scoring.match import team_handicaps
from parlour_core.league.results.season import Season


def live_match_of_game(league: League, result: MatchResult, game: int) -> BowlingMatch:
    if len(result.sides) < 2 or any(side.side.forfeit for side in result.sides):
        raise InputError("Live scoring needs two teams on the lanes; type this match's totals instead")
    teams = []
    for side, handicap in zip(result.sides, team_handicaps(league, result, game), strict=True):
        bowlers = [_live_bowler(league, side.lines[index], game) for index in _lines_bowling_game(side.side, game)]
        # A handicap that is the team's, and not its bowlers', is shared out so that the totals are right.
        share, odd = divmod(handicap - sum(each.handicap for each in bowlers), len(bowlers))
        extras = [share + 1] * odd + [share] * (len(bowlers) - odd)
        bowlers = [replace(each, handicap=each.handicap + extra) for each, extra in zip(bowlers, extras, strict=True)]
        teams.append(Team(league.team[side.side.team].name, tuple(bowlers)))
    return BowlingMatch(tuple(teams), f"Week {result.week}, game {game + 1}")


def with_live_game(match: Match, game: int, bowled: BowlingMatch) -> Match:
    for team, side in enumerate(match.sides):
        for place, index in enumerate(_lines_bowling_game(side, game)):
            bowler = bowled[Seat(team, place)]
            if bowler.game.frames:
                match = with_score(match, team, index, game, Score(balls=bowler.game))
            elif (old := side.lines[index].score(game)) and old.balls:
                match = with_score(match, team, index, game, None)
    return match


def bowlers_due_to_bowl(league: League, week: int, game: int) -> list[int]:
    """The bowlers in the midst of a group's game, or else those who came and have yet to bowl it."""
    scores = {bowler: line.score(game) for bowler, line in league.weeks[week - 1].line_of.items()}
    begun = [bowler for bowler, score in scores.items() if score and score.pins is None]
    return begun or [bowler for bowler, score in scores.items() if not score]


def live_match_of_night(season: Season, week: int, game: int, bowlers: Sequence[int]) -> BowlingMatch:
    """A live match of some of those who came to a group's night, against each other."""
    league, results = season.league, {night.bowler: night.result for night in season.nights_in(week)}
    if not results.keys() >= set(bowlers):
        raise InputError("One of the bowlers is no longer on this night's sheet")

    def on_the_lane(result: LineResult) -> Bowler:
        bowler = _live_bowler(league, result, game)
        # Without an average there is no handicap yet.
        return replace(bowler, handicap=0) if result.average.basis is Basis.VACANCY else bowler

    party = Team(league.name, tuple(on_the_lane(results[bowler]) for bowler in bowlers))
    return BowlingMatch((party,), f"Night {week}, game {game + 1}")


def with_live_night_game(league: League, week: int, game: int, bowlers: Sequence[int], bowled: BowlingMatch) -> League:
    lines = dict(league.weeks[week - 1].line_of)
    for bowler, own in zip(bowlers, bowled.teams[0].bowlers, strict=True):
        if own.game.frames:
            lines[bowler] = lines[bowler].with_score(game, Score(balls=own.game))
        elif (old := lines[bowler].score(game)) and old.balls:
            lines[bowler] = lines[bowler].with_score(game, None)
    return with_night_lines(league, week, lines.values())


def _live_bowler(league: League, line: LineResult, game: int) -> Bowler:
    name, score = league.name_of(line.line), line.line.team_score(game)
    counted = line.games[game] if game < len(line.games) else None
    handicap = counted.handicap if counted else line.handicap.value
    if score and score.balls:
        return Bowler(name, score.balls, handicap)
    return Bowler(name, Game(), handicap, counted.scratch if counted else None)


def _lines_bowling_game(side: Side, game: int) -> list[int]:
    return [side.line_index_for(place, game) for place in side.places]
