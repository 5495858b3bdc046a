"""How each figure of a match comes about, in words that a captain can check."""

from decimal import Decimal

from parlour_core.bowling.game import Game
from parlour_core.bowling.marks import write_rolls
from parlour_core.league.model.match import Missing
from parlour_core.league.model.rules import Rules, counted_points, plain
from parlour_core.league.results.averages import Basis
from parlour_core.league.results.scoring import counted_as, is_unopposed
from parlour_core.league.results.season import Result, Season
from parlour_core.text import counted


def of_average(season: Season, result: Result, side: int, index: int) -> str:
    average, line = result.averages[side][index], result.match.sides[side].lines[index]
    pins, games = average.tally
    needed = counted(season.league.rules.games_for_average, "game")
    match average.basis:
        case Basis.EARLIER_GAMES:
            return f"Average: {pins} pins ÷ {counted(games, 'earlier game')} = {_rounded(Decimal(pins) / games)}."
        case Basis.ENTERING:
            return f"Average: the entering average of {average.value}, until there are {needed}."
        case Basis.GAMES_SO_FAR:
            quotient = f"{pins} pins ÷ {counted(games, 'game')} = {_rounded(Decimal(pins) / games)}"
            return f"Average: with no entering average, all games so far, this night's too: {quotient}."
        case Basis.VACANCY:
            return f"Average: the vacancy score of {average.value}{', until a game is bowled' * bool(line.bowler)}."
        case Basis.RULING:
            ruling = season.averages.ruling(line.bowler or 0, result.week)
            return f"Average: {average.value} by a ruling. {ruling.note if ruling else ''}".strip()


def of_handicap(average: int, rules: Rules) -> str:
    if average >= rules.base:
        return f"Handicap: 0, since {average} is not below {rules.base}."
    exact = Decimal(rules.percent * (rules.base - average)) / 100
    return f"Handicap: {rules.percent}% of ({rules.base} − {average}) = {_rounded(exact)}."


def of_score(result: Result, side: int, index: int, game: int, rules: Rules) -> str:
    score, average = result.match.sides[side].lines[index].score(game), result.averages[side][index].value
    if not (figures := counted_as(score, average, rules)):
        return f"Still being bowled: {write_rolls(score)}" if isinstance(score, Game) else "Not yet bowled."
    pins, handicap = figures[0], rules.handicap(figures[1])
    total = f"{pins} + {handicap} handicap = {pins + handicap}."
    if score is Missing.ABSENT:
        return f"Absent: average {average} − {rules.absent_penalty} = {pins}. {total}"
    if score is Missing.VACANT:
        return f"Vacant: {total}"
    return f"{write_rolls(score)} makes {total}" if isinstance(score, Game) else total


def of_total(result: Result, side: int, game: int) -> str:
    """The game after the last is the series, here and below."""
    totals = result.outcomes[side].totals
    scratch, pins = totals.scratch[game], totals.pins[game]
    return f"{scratch} scratch + {pins - scratch} handicap = {pins}."


def of_points(result: Result, side: int, game: int, rules: Rules) -> str:
    match, outcome = result.match, result.outcomes[side]
    if (ruling := match.sides[side].ruling) is not None:
        return f"A ruling gives the team {counted_points(ruling)} for the match. {match.note}".strip()
    if match.sides[side].forfeit:
        return "The team forfeited, and wins nothing."
    if match.is_bye and not rules.bye_as_forfeit:
        return "A bye gives no points."
    if (points := outcome.points[game]) is None:
        return "The points wait until all their scores are in."
    if is_unopposed(match, rules):
        scratch, target = outcome.totals.scratch[game], outcome.totals.targets[game]
        verb = "reaches" if scratch >= target else "falls short of"
        basis = f"the averages less {rules.forfeit_margin} each"
        return f"{scratch} scratch {verb} {target}, {basis}: {counted_points(points)}."
    own, other = outcome.totals.pins[game], result.outcomes[1 - side].totals.pins[game]
    verb = "beats" if own > other else "ties with" if own == other else "loses to"
    return f"With handicap, {own} {verb} {other}: {counted_points(points)}."


def _rounded(exact: Decimal) -> str:
    shown = plain(Decimal(int(exact * 100)) / 100)
    return str(shown) if exact == int(exact) else f"{shown}{'…' * (shown != exact)}, rounded down to {int(exact)}"
