"""Words and figures that several reports share."""

import datetime
import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from parlour_core.league.model.league import League
from parlour_core.league.model.score import Mark
from parlour_core.league.results.nights import BowlerNight
from parlour_core.league.results.scoring.figures import Exact, LineResult
from parlour_core.report import Heading, Lines, Report, Section, Value
from parlour_core.text import alphabetical

_AFTER_SURNAMES = {"jr", "sr", "ii", "iii", "iv"}
_LETTERS = {Mark.ABSENT: "absent", Mark.VACANT: "vacant", Mark.INCOMPLETE: "not a whole game", Mark.EXTRA: "extra"}


def titled_report(league: League, heading: str, *lines: str) -> Report:
    """A report whose heading is on pages alone, so that a spreadsheet starts with its table."""
    preface = Section([Heading(league.name, 1), Heading(heading), Lines(list(filter(None, lines)))])
    return Report(f"{league.name}: {heading[0].lower()}{heading[1:]}", preface=[preface], compact=True)


def after_week(league: League, week: int) -> str:
    return f"after {league.format.period} {week}" if week else f"before {league.format.period} 1"


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def long_date(date: datetime.date | None) -> str:
    return f"{date:%A} {date.day} {date:%B %Y}" if date else ""


def cut_to_decimals(exact: Fraction, places: int) -> Decimal:
    """A number cut short to so many decimal places, as averages are."""
    return Decimal(math.trunc(exact * 10**places)).scaleb(-places)


def feat_figure_as_shown(figure: Exact) -> Value:
    """A feat's figure as it is shown. Pins are whole, and an average or a gain on one is a fraction."""
    return figure if isinstance(figure, int) else cut_to_decimals(figure, 2)


def surname_sort_key(name: str) -> tuple[str, str]:
    """A key to sort by: the last word, or the last before a comma, as in both Ann Lee and Lee, Ann."""
    words = [word for word in alphabetical(name).partition(",")[0].split() if word.rstrip(".") not in _AFTER_SURNAMES]
    return words[-1] if words else "", alphabetical(name)


def game_cell(line: LineResult, game: int) -> Value:
    """A game's score as it would be typed: 173, or with its letter, as a135."""
    score, counted = line.line.score(game), line.games[game] if game < len(line.games) else None
    if score is None:
        return None
    pins = counted.scratch if counted else score.pins
    return pins if pins is None or score.mark is Mark.BOWLED else f"{score.mark}{pins}"


def score_letter_legend(nights: Iterable[BowlerNight]) -> list[str]:
    """What each letter before their scores means."""
    marks = {score.mark for night in nights for score in night.result.line.scores if score}
    return [f"{mark} {meaning}" for mark, meaning in _LETTERS.items() if mark in marks]


def team_name(league: League, team: int | None) -> str:
    return "" if team is None else league.team[team].name
