"""A bowler's night: their average and handicap, and what each score gives the team."""

import math
from dataclasses import fields
from functools import lru_cache

from parlour_core.bowling.game import Game
from parlour_core.bowling.marks import write_rolls
from parlour_core.league.model.calendar import Night
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Line
from parlour_core.league.model.numbers import write_percent
from parlour_core.league.model.rulebook.rules import AbsentRules, LeagueRules
from parlour_core.league.model.score import Mark, Score
from parlour_core.league.results.scoring.averages import Averages, average_of, vacant_average
from parlour_core.league.results.scoring.figures import WITHOUT_A_RECORD, Counted, LineResult
from parlour_core.league.results.scoring.handicaps import handicap_of, vacant_handicap
from parlour_core.text import counted


def line_result(league: League, averages: Averages, week: int, night: Night, line: Line) -> LineResult:
    rules = league.rules_in(week)
    if line.bowler is None:
        games = [
            _counted_vacant_score(score, rules) if score else None for score in map(line.score, range(rules.games))
        ]
        return LineResult(line, vacant_average(rules), vacant_handicap(rules), games)
    bowler, rulings = league.bowler[line.bowler], averages.rulings(line.bowler, week)
    history = averages.history(line.bowler, rules.average)
    average = average_of(bowler, rules, rulings, history, history.before(night), history.through(night))
    handicap = handicap_of(bowler, average.exact, rules.handicap, rulings)
    is_new = average.basis in WITHOUT_A_RECORD and not handicap.given
    flat = rules.average.new_score if is_new and league.format.has_matches and not line.was_absent else None

    def count(score: Score | None) -> Counted | None:
        if score is None:
            return None
        if score.missing:
            if score.mark is Mark.VACANT:
                return _counted_vacant_score(score, rules)
            return _counted_absent_score(
                score, average.value, handicap.value, rules.absent, history.nights_absent(night)
            )
        if score.pins is None:
            return None
        if flat is not None:
            return _counted_flat_score(score.pins, flat)
        return _counted_bowled_game(score.pins, handicap.value, score.mark, score.balls)

    games = [count(line.team_score(game)) for game in range(max(rules.games, len(line.scores)))]
    return LineResult(line, average, handicap, games, flat is not None)


def rules_give_same_line_results(one: LeagueRules, other: LeagueRules) -> bool:
    """Whether they differ only in what `line_result` never reads."""
    unread = ("points", "forfeit", "legal_lineup", "standings")
    return all(getattr(one, each.name) == getattr(other, each.name) for each in fields(one) if each.name not in unread)


def explain_game(line: LineResult, game: int) -> str:
    """The reason for any cell of a line, whether it counts for the team or not."""
    if figure := line.games[game]:
        return figure.why()
    if not (score := line.line.score(game)):
        return "Not yet bowled."
    if score.balls:
        return f"Still being bowled: {write_rolls(score.balls)}"
    return f"Outside the line-up, so only the bowler's record counts {score.pins}."


def _sum_in_words(scratch: int, handicap: int) -> str:
    return f"{scratch} {'−' if handicap < 0 else '+'} {abs(handicap)} handicap = {scratch + handicap}."


@lru_cache(maxsize=32768)  # a season has the same few scores and handicaps over and over
def _counted_bowled_game(pins: int, handicap: int, mark: Mark, balls: Game | None) -> Counted:
    def why() -> str:
        if mark is Mark.INCOMPLETE:
            return f"Not a whole game, so it counts for the team alone: {_sum_in_words(pins, handicap)}"
        return f"{write_rolls(balls)} makes {_sum_in_words(pins, handicap)}" if balls else _sum_in_words(pins, handicap)

    return Counted(pins, handicap, False, why)


def _counted_flat_score(pins: int, flat: int) -> Counted:
    return Counted(pins, flat - pins, False, lambda: f"{pins} was bowled, but a new bowler counts {flat}.")


def _counted_vacant_score(score: Score, rules: LeagueRules) -> Counted:
    pins, handicap = rules.vacant.score if score.pins is None else score.pins, vacant_handicap(rules).value
    return Counted(pins, handicap, True, lambda: f"Vacant: {_sum_in_words(pins, handicap)}")


def _counted_absent_score(score: Score, average: int, handicap: int, rules: AbsentRules, nights_missed: int) -> Counted:
    if score.pins is not None:
        pins, words = score.pins, "as written"
    elif nights_missed < rules.free_nights:
        pins, words = average, f"the full average, for the first {counted(rules.free_nights, 'night')} missed"
    else:
        pins, words = absent_score(average, rules)
    return Counted(pins, handicap, True, lambda: f"Absent: {words}. {_sum_in_words(pins, handicap)}")


def absent_score(average: int, rules: AbsentRules) -> tuple[int, str]:
    """The pins, and how they come about."""
    if rules.score is not None:
        return rules.score, "the league's absent score"
    if rules.less_percent is not None:
        pins = math.floor(average * (100 - rules.less_percent) / 100)
        return pins, f"average {average} − {write_percent(rules.less_percent)}% = {pins}"
    pins = max(0, average - (rules.less or 0))
    return pins, f"average {average} − {rules.less} = {pins}"
