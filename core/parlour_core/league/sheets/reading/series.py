"""Checks of a night's games, against its series and against each other."""

from fractions import Fraction
from typing import NamedTuple

from parlour_core.bowling.game import PERFECT
from parlour_core.league.model.score import Mark, Score
from parlour_core.league.sheets.columns import GAMES, Role
from parlour_core.league.sheets.questions import Asker, SheetQuestion
from parlour_core.league.sheets.reading.entries import SheetEntry
from parlour_core.league.sheets.reading.values import read_whole

_GAMES, _ABSENT, _EMPTY = "games", "absent", "empty"
_MANY = 5
_HIGHEST_ABSENT_SCORE = 230


class LeftOut(NamedTuple):
    """Games that a series leaves out. They are marked absent, which holds if their pins are the absent score."""

    entry: SheetEntry
    pins: int
    question: SheetQuestion


def check_series(entries: list[SheetEntry], asker: Asker) -> list[LeftOut]:
    stated = [(x, series) for x in entries if x.has_bowled and (series := stated_series(x, Role.SERIES)) is not None]
    wrong = [(entry, series) for entry, series in stated if not _adds_up(entry, series)]
    unexplained = [(entry, series) for entry, series in wrong if _left_out(entry, series) is None]
    if len(unexplained) > 1 and 2 * len(unexplained) > len(stated):
        if _includes_handicap(stated):
            asker.note("The series include the handicap.")
            for entry, _ in stated:
                entry.source.values.setdefault(Role.HANDICAP_SERIES, entry.source[Role.SERIES])
            wrong = [(x, n) for x, n in wrong if x.handicap is not None and not _with_handicap(x, n)]
        elif len(unexplained) >= _MANY:
            cause = "most of this column is not the sum of the games; give it another role, such as Unused"
            refusal = unexplained[0][0].source.error(cause, Role.SERIES)
            text = "Most of the series are not the sum of their games."
            asker.ask(SheetQuestion("series column", text, {_GAMES: "Go by the games"}, refusal))
            return []
    left_out = []
    for entry, series in wrong:
        pins, question = _left_out(entry, series), _question(entry, series)
        if pins is not None and question.key not in asker.given:
            left_out.append(LeftOut(entry, pins, question))
            answer = _ABSENT
        else:
            answer = asker.ask(question)
        if answer == _ABSENT:
            entry.scores = [Score(pins, Mark.ABSENT) if score == Score(pins) else score for score in entry.scores]
        elif answer == _EMPTY:
            entry.scores = [None] * len(entry.scores)
    return left_out


def check_equal_games(entries: list[SheetEntry], asker: Asker) -> None:
    """A bowler has three equal games about once in ten thousand nights. An absent score always does."""
    equal = [x for x in entries if len(x.scores) > 2 and x.name and x.scores.count(x.scores[0]) == len(x.scores)]
    doubted = [
        (x, score.pins) for x in equal if (score := x.scores[0]) and score.pins and not (score.mark or score.balls)
    ]
    for entry, pins in doubted if 4 * len(doubted) <= len(entries) else ():
        if pins <= (entry.average or _HIGHEST_ABSENT_SCORE):
            facts = f"{entry.name} has {pins} in every game of week {entry.week}"
            refusal = entry.source.error(f"{facts}, kept as bowled; write an absent score as a{pins}", GAMES[0])
            answers = {_GAMES: "Real games", _ABSENT: "Absent scores"}
            question = SheetQuestion(
                f"equal games {entry.key}|{pins}", f"{facts}. What are they?", answers, refusal, True, "equal games"
            )
            if asker.ask(question) == _ABSENT:
                entry.scores = [Score(pins, Mark.ABSENT)] * len(entry.scores)


def stated_series(entry: SheetEntry, role: Role) -> int | None:
    return entry.source.optional(role, read_whole)


def _pins(entry: SheetEntry) -> list[int]:
    return [score.pins for score in entry.scores if score and score.pins is not None]


def _adds_up(entry: SheetEntry, series: int) -> bool:
    """With or without the games that were not really bowled."""
    bowled = sum(score.pins or 0 for score in entry.scores if score and not score.missing)
    if series == bowled:
        return True
    recorded = sum(score.recorded or 0 for score in entry.scores if score)
    unwritten = sum(1 for score in entry.scores if score and score.pins is None)
    return series == recorded or 0 <= series - sum(_pins(entry)) <= PERFECT * unwritten


def _left_out(entry: SheetEntry, series: int) -> int | None:
    """The pins of the equal games without which the rest add up."""
    bowled = [score.pins for score in entry.scores if score and score.pins and not score.mark and not score.balls]
    return next((x for x in bowled if sum(_pins(entry)) - x * bowled.count(x) == series), None)


def added_to_each_game(entry: SheetEntry, series: int) -> Fraction | None:
    pins = _pins(entry)
    return Fraction(series - sum(pins), len(pins)) if len(pins) == sum(map(bool, entry.scores)) else None


def _with_handicap(entry: SheetEntry, series: int) -> bool:
    pins = added_to_each_game(entry, series)
    return pins is None or entry.handicap in (pins, pins * len(_pins(entry)))


def _includes_handicap(stated: list[tuple[SheetEntry, int]]) -> bool:
    if any(entry.handicap is not None for entry, _ in stated):
        return 2 * sum(_with_handicap(entry, series) for entry, series in stated) > len(stated)
    each = [
        pins
        for entry, series in stated
        if len(_pins(entry)) > 1 and (pins := added_to_each_game(entry, series)) is not None
    ]
    return len(each) >= _MANY and all(pins.denominator == 1 and 0 <= pins <= 200 for pins in each)


def _question(entry: SheetEntry, series: int) -> SheetQuestion:
    pins, left_out = _pins(entry), _left_out(entry, series)
    sum_ = f"{' + '.join(map(str, pins))} = {sum(pins)}"
    answers, advice = {_GAMES: "The games are right"}, "correct one of them"
    if left_out is not None:
        answers[_ABSENT], advice = (
            f"{left_out} is an absent score",
            f"{advice}, or write an absent score as a{left_out}",
        )
    answers[_EMPTY] = "Leave them to type later"
    refusal = entry.source.error(f"the games are {sum_}, but the series is {series}; {advice}", Role.SERIES)
    text = f"In week {entry.week}, {entry.name} has {sum_}, but the series says {series}."
    return SheetQuestion(f"series {entry.key}|{'+'.join(map(str, pins))}|{series}", text, answers, refusal)
