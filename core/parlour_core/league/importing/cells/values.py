"""Readers of the cells beside the scores."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError, check_range
from parlour_core.league.importing.cells.dates import MONTH_FIRST, is_date, parse
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.model.match import LANE_LIMIT, WEEK_LIMIT
from parlour_core.league.model.numbers import read_money, read_points
from parlour_core.league.model.people import Sex
from parlour_core.league.results.scoring.figures import Exact
from parlour_core.text import clean_name, quoted

EXTRA, FORFEIT, BYE = "extra", "forfeit", "bye"
NO_FIGURE = re.compile(r"|[$£€]? ?[-–—?]+ ?€?|n/?a|nan|null|none|new|#(?!ref|name)[a-z/0]+[!?]?", re.IGNORECASE)
"""What stands where there is no figure yet. #REF! is a broken formula, not one that waits for games."""
ABSENCE = re.compile(r"\b(?:absent(?:ee)?|abs|blind|vacant|vacancy)\b(?: scores?)?", re.IGNORECASE)
"""The word in a remark."""
_WHOLE = re.compile(r"(?:week|wk|w|round|game|gm|g|team|no|#)?[.\s#-]*([0-9]{1,9})(?:[.,]0*|[:)])?", re.IGNORECASE)
_FIGURE = re.compile(r"(?:bk ?)?([-+−]?[0-9]{1,7})(?:[.,]([0-9]{1,20}))? ?\*?", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}$)")
_LANES = re.compile(
    r"(?:lanes?|lns?|pair)?\.? ?([0-9]{1,5})(?:\.0)?(?: ?(?:[-‐‑–—−&/,+_ ]|and|to) ?([0-9]{1,5}))?", re.IGNORECASE
)
_YES = {"yes", "y", "1", "1.0", "x", "true", "t", "✓", "✔", "a", "b", "v", "absent", "blind", "vacant"}
_NO = {"no", "n", "0", "0.0", "false", "f", "-", "–", ""}
_SEXES = dict.fromkeys(("m", "male", "man", "men", "boy"), Sex.MAN)
_SEXES |= dict.fromkeys(("f", "w", "female", "woman", "women", "girl", "lady", "ladies"), Sex.WOMAN)


@lru_cache(maxsize=4096)
def read_name(text: str) -> str:
    return clean_name(text, "the name")


@lru_cache(maxsize=4096)
def read_whole_number(text: str) -> int:
    if not (found := _WHOLE.fullmatch(_THOUSANDS.sub("", text))):
        raise InputError(f"{quoted(text)} is not a whole number" if text else "the cell is empty")
    return int(found[1])


@lru_cache(maxsize=8192)
def number_in(text: str) -> Exact | None:
    """The number that a cell holds, if it holds one. 2,479 is in thousands, and 165.333 is not."""
    text = text.replace("½", ".5")
    if re.fullmatch(r"\d{1,3}[, ]\d{3}|\d\d?\.\d{3}", text):
        text = _THOUSANDS.sub("", text)
    if not (found := _FIGURE.fullmatch(f"0{text}" if text.startswith(".") else text)):
        return None
    figure = Fraction(f"{found[1].replace('−', '-')}.{found[2] or 0}")
    return int(figure) if figure.denominator == 1 else figure


@lru_cache(maxsize=1024)
def read_week(text: str) -> int:
    check_range("a week", week := read_whole_number(text), 1, WEEK_LIMIT)
    return week


def read_place(text: str) -> int | None:
    """Read a place as the sheet counts it, which may be from 0. None is an extra bowler, outside the line-up."""
    if text.casefold() == EXTRA:
        return None
    check_range("a place", place := read_whole_number(text), 0, 2 * TEAM_LIMIT)
    return place


def read_yes_or_no(text: str) -> bool:
    if (word := text.casefold()) not in _YES and word not in _NO:
        raise InputError(f"{quoted(text)} is neither yes nor no")
    return word in _YES


def read_sex(text: str) -> Sex | None:
    if text.casefold() not in _SEXES and text.casefold() not in ("x", "u", "other", "unknown"):
        raise InputError(f"{quoted(text)} is not M or F; leave the cell empty for neither")
    return _SEXES.get(text.casefold())


@lru_cache(maxsize=1024)
def read_lanes(text: str) -> tuple[int, ...]:
    """Read the lanes in a cell.

    One lane, or a pair with the left one first. A spreadsheet may have taken 1-2 for the 2nd of January.
    """
    if found := _LANES.fullmatch(text):
        lanes = sorted(int(lane) for lane in found.groups() if lane)
    elif is_date(text) and (written := parse(text, MONTH_FIRST)):
        lanes = sorted((written.date.month, written.date.day))
    else:
        lanes = []
    if not lanes or lanes != list(range(lanes[0], lanes[0] + len(lanes))):
        raise InputError(f"{quoted(text)} is not a pair of lanes; write it as 11-12")
    check_range("a lane", lanes[0], 1, LANE_LIMIT)
    return tuple(lanes)


def read_average(text: str) -> Exact | None:
    """Read an average. 0 means that there is none."""
    return _read_figure_in_range(text, "an average", 0, PERFECT) or None


def read_handicap(text: str) -> Exact:
    return _read_figure_in_range(text, "a handicap", -PERFECT, 2 * PERFECT)


def read_paid(text: str) -> Decimal | bool:
    """An amount, or whether the usual fee was paid."""
    with suppress(InputError):
        return read_money(text)
    with suppress(InputError):
        return text.casefold() == "paid" or read_yes_or_no(text)
    raise InputError(f"{quoted(text)} is not an amount of money")


def _read_figure_in_range(text: str, what: str, lowest: int, highest: int) -> Exact:
    if (figure := number_in(text)) is None or not lowest <= figure <= highest:
        raise InputError(f"{quoted(text)} is not {what} from {lowest} to {highest}")
    return figure


# A column of one of these whose cells are mostly something else only happens to have the title.
_READERS: dict[Role, Callable[[str], object]] = {
    **dict.fromkeys((Role.SERIES, Role.HANDICAP_SERIES, Role.TEAM_NUMBER, Role.PINS_SO_FAR), read_whole_number),
    **dict.fromkeys((Role.POINTS, Role.TEAM_POINTS, Role.LOST), read_points),
    Role.GAMES_SO_FAR: read_whole_number,
    Role.AHEAD: read_yes_or_no,
    Role.HANDICAP: read_handicap,
    Role.LANES: read_lanes,
    Role.PAID: read_paid,
    Role.PLACE: read_place,
    Role.SEX: read_sex,
}


def suits_role(role: Role, text: str) -> bool:
    try:
        _READERS.get(role, str)(text)
    except InputError:
        return False
    return True
