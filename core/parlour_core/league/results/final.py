"""Final averages: the pins that were really bowled, whatever the league's rules made of them."""

from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.rulebook.rules import AverageRules
from parlour_core.league.results.scoring.history import History, Stint, season_stints


class FinalAverage(NamedTuple):
    bowler: Bowler
    games: int
    pins: int

    @property
    def average(self) -> int:
        return self.pins // self.games


def final_averages(league: League, last: int) -> list[FinalAverage]:
    """The final average of each bowler who has a game."""
    finals = []
    for bowler in league.bowlers:
        history = History(_stints_through_week(league, bowler, last))
        pins, games = history.tally(len(history.stints))
        if games:
            finals.append(FinalAverage(bowler, games, pins))
    return finals


def latest_game_scores(league: League, bowler: Bowler, last: int, most: int) -> tuple[int, ...]:
    """The latest games, oldest first. Those known only by their total are taken as even."""
    games = list(bowler.earlier_games)
    for stint in History(_stints_through_week(league, bowler, last)).stints:
        if stint.scores:
            games += stint.scores
        elif stint.games:
            each, odd = divmod(min(max(0, stint.pins), PERFECT * stint.games), stint.games)
            games += (each + 1 if at < odd else each for at in range(stint.games))
    return tuple(games[-most:])


def _stints_through_week(league: League, bowler: Bowler, last: int) -> list[Stint]:
    return [stint for stint in season_stints(league, bowler.id, AverageRules()) if stint.week <= last]
