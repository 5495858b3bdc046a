"""Reading the cells beside the scores."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.match import TEAM_LIMIT
from parlour_core.errors import InputError, check_range
from parlour_core.league.model.match import LANE_LIMIT, NO_PLACE, WEEK_LIMIT
from parlour_core.league.model.numbers import read_money, read_points
from parlour_core.league.model.people import Sex
from parlour_core.league.results.figures import Exact
from parlour_core.league.sheets.columns import Role
from parlour_core.text import quoted

EXTRA = "extra"
"""The place of a bowler outside the line-up."""
NO_FIGURE = re.compile(r"|[-–—?]+|n/?a|nan|null|none|new|#(?!ref|name)[a-z/0]+[!?]?", re.IGNORECASE)
"""What stands where there is no average or handicap yet. #REF! is a broken formula, not one that waits for games."""
ABSENCE = re.compile(r"\b(?:absent(?:ee)?|abs|blind|vacant|vacancy)\b(?: scores?)?", re.IGNORECASE)
"""The word in a remark."""

_WHOLE = re.compile(r"(?:week|wk|w|game|gm|g|team|no|#)?[.\s#-]*([0-9]{1,9})(?:[.,]0+)?", re.IGNORECASE)
_FIGURE = re.compile(r"(?:bk ?)?([-+−]?[0-9]{1,4})(?:[.,]([0-9]{1,20}))? ?\*?", re.IGNORECASE)
_LANES = re.compile(r"(?:lanes? ?)?([0-9]{1,4})(?:\.0)?(?: ?(?:[-–—/&+,]|and|to) ?([0-9]{1,4}))?", re.IGNORECASE)
_YES = {"yes", "y", "1", "1.0", "x", "true", "t", "✓", "✔", "a", "b", "v", "absent", "blind", "vacant"}
_NO = {"no", "n", "0", "0.0", "false", "f", "-", "–", ""}
_SEXES = dict.fromkeys(("m", "male", "man", "men", "boy"), Sex.MAN)
_SEXES |= dict.fromkeys(("f", "w", "female", "woman", "women", "girl", "lady", "ladies"), Sex.WOMAN)


@lru_cache(maxsize=4096)
def read_whole(text: str) -> int:
    if not (found := _WHOLE.fullmatch(re.sub(r"(?<=\d)[,. ](?=\d{3}$)", "", text))):
        raise InputError(f"{quoted(text)} is not a whole number" if text else "the cell is empty")
    return int(found[1])


def read_week(text: str) -> int:
    check_range("a week", week := read_whole(text), 1, WEEK_LIMIT)
    return week


def read_place(text: str) -> int:
    if text.casefold() == EXTRA:
        return NO_PLACE
    check_range("a place", place := read_whole(text), 1, 2 * TEAM_LIMIT)
    return place


def read_yes(text: str) -> bool:
    if (word := text.casefold()) not in _YES and word not in _NO:
        raise InputError(f"{quoted(text)} is neither yes nor no")
    return word in _YES


def read_sex(text: str) -> Sex | None:
    if text.casefold() not in _SEXES and text.casefold() not in ("x", "u", "other", "unknown"):
        raise InputError(f"{quoted(text)} is not M or F; leave the cell empty for neither")
    return _SEXES.get(text.casefold())


def read_lane(text: str) -> int:
    """The left lane of the pair."""
    if date := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)", text):
        text = f"{date[1]}-{date[2]}"  # a spreadsheet took 11-12 for a date
    found = _LANES.fullmatch(text)
    if not found or (found[2] and abs(int(found[1]) - int(found[2])) != 1):
        raise InputError(f"{quoted(text)} is not a lane, or a pair such as 11-12")
    lane = int(found[1])
    check_range("a lane", left := min(lane, int(found[2])) if found[2] else lane - 1 + lane % 2, 1, LANE_LIMIT)
    return left


@lru_cache(maxsize=4096)
def read_average(text: str) -> Exact | None:
    """0 means that there is none."""
    return _figure(text, "an average", 0, PERFECT) or None


@lru_cache(maxsize=4096)
def read_handicap(text: str) -> Exact:
    return _figure(text, "a handicap", -PERFECT, 2 * PERFECT)


def read_paid(text: str) -> Decimal | bool:
    """An amount, or whether the usual fee was paid."""
    with suppress(InputError):
        return read_money(text)
    with suppress(InputError):
        return text.casefold() == "paid" or read_yes(text)
    raise InputError(f"{quoted(text)} is not an amount of money")


def _figure(text: str, what: str, lowest: int, highest: int) -> Exact:
    found = _FIGURE.fullmatch(text)
    figure = Fraction(f"{found[1].replace('−', '-')}.{found[2] or 0}") if found else None
    if figure is None or not lowest <= figure <= highest:
        raise InputError(f"{quoted(text)} is not {what} from {lowest} to {highest}")
    return int(figure) if figure.denominator == 1 else figure


# A column of one of these whose cells are mostly something else only happens to have the title.
_OPTIONAL: dict[Role, Callable[[str], object]] = {
    **dict.fromkeys((Role.SERIES, Role.HANDICAP_SERIES, Role.TEAM_NUMBER), read_whole),
    **dict.fromkeys((Role.POINTS, Role.TEAM_POINTS), read_points),
    Role.AHEAD: read_yes,
    Role.HANDICAP: read_handicap,
    Role.LANES: read_lane,
    Role.PAID: read_paid,
    Role.PLACE: read_place,
    Role.SEX: read_sex,
}


def suits(role: Role, text: str) -> bool:
    try:
        _OPTIONAL.get(role, str)(text)
    except InputError:
        return False
    return True
