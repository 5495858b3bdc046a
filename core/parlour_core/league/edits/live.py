"""One game of a league match as a bowling match, to be scored ball by ball."""

from parlour_core.bowling.game import Game
from parlour_core.bowling.match import Bowler, BowlingMatch, Seat, Team
from parlour_core.errors import InputError
from parlour_core.league.edits.entry import with_score
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match, Side
from parlour_core.league.results.scoring import counted_as
from parlour_core.league.results.season import Result


def bowling_match(league: League, result: Result, game: int) -> BowlingMatch:
    if result.match.is_bye or any(side.forfeit for side in result.match.sides):
        raise InputError("Live scoring needs two teams on the lanes; type this match's totals instead")
    teams = []
    for side, averages in zip(result.match.sides, result.averages, strict=True):
        bowlers = []
        for index in _lines_of(side, game):
            line, average = side.lines[index], averages[index].value
            score = line.score(game)
            if isinstance(score, Game | None):
                bowlers.append(Bowler(league.name_of(line), score or Game(), league.rules.handicap(average)))
            elif counted := counted_as(score, average, league.rules):
                bowlers.append(Bowler(league.name_of(line), Game(), league.rules.handicap(counted[1]), counted[0]))
        teams.append(Team(league.team[side.team].name, tuple(bowlers)))
    return BowlingMatch((teams[0], teams[1]), f"Week {result.week}, game {game + 1}")


def with_balls(match: Match, game: int, bowled: BowlingMatch) -> Match:
    for team, side in enumerate(match.sides):
        for place, index in enumerate(_lines_of(side, game)):
            bowler = bowled[Seat(team, place)]
            if bowler.given is None:
                match = with_score(match, team, index, game, bowler.game if bowler.game.frames else None)
    return match


def _lines_of(side: Side, game: int) -> list[int]:
    return [side.line_for(place, game) for place in sorted({line.place for line in side.lines})]
