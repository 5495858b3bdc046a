"""Points, money and percentages, which are exact."""

import re
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from parlour_core.bowling.game import PERFECT
from parlour_core.errors import InputError
from parlour_core.text import quoted, tidy

POINT_LIMIT = 100_000
MONEY_LIMIT = 1_000_000
ZERO = Decimal(0)

_PERCENT = re.compile(r"(\d{1,3}(?:\.\d{1,6})?)|(?:(\d{1,3})[ -])?(\d{1,6})/([1-9]\d{0,5})", re.ASCII)
_VULGAR = str.maketrans({"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4", ",": ".", "%": None})


def plain(number: Decimal) -> Decimal:
    """A number as it is written: 8 and 7.5, never 8.0 or 1E+1."""
    return Decimal(int(number)) if number == int(number) else number.normalize()


def counted_points(points: Decimal) -> str:
    return "1 point" if points == 1 else f"{plain(points)} points"


def check_amount(what: str, amount: Decimal, highest: int = POINT_LIMIT, places: int = 3) -> None:
    if not (amount.is_finite() and 0 <= amount <= highest and amount == round(amount, places)):
        raise InputError(f"{what} must be from 0 to {highest:,}, with at most {places} decimals, not {amount}")


def read_amount(what: str, text: str, highest: int = POINT_LIMIT, places: int = 3) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text.strip()):
        raise InputError(f"{quoted(text)} may be in thousands; write it without a comma")
    try:
        amount = Decimal(text.strip().replace(",", ".").replace("½", ".5"))
    except InvalidOperation:
        raise InputError(f"{what} must be a number, such as 2 or 7.5, not {quoted(text)}") from None
    check_amount(what, amount, highest, places)
    return plain(abs(amount))


def read_points(text: str) -> Decimal:
    return read_amount("Points", text)


def read_money(text: str, what: str = "An amount") -> Decimal:
    return read_amount(what, text.strip(" $£€¥"), MONEY_LIMIT, places=2)


def read_percent(text: str) -> Fraction:
    if not (found := _PERCENT.fullmatch(tidy(text.translate(_VULGAR)))):
        raise InputError(f"{quoted(text)} is not a percentage; write it as 90, 87.5 or 66 2/3")
    decimal, whole, above, below = found.groups()
    return Fraction(decimal) if decimal else int(whole or 0) + Fraction(int(above), int(below))


def write_percent(percent: Fraction) -> str:
    if 10**6 % percent.denominator == 0:
        return f"{plain(Decimal(percent.numerator) / percent.denominator):f}"
    return f"{int(percent)} {percent % 1}"


def read_average(text: str) -> int | None:
    """An entering average. Nothing and 0 both mean that there is none."""
    found = re.fullmatch(r"([0-9]{1,3})(?:[.,][0-9]+)?", text.strip() or "0")
    if not found or int(found[1]) > PERFECT:
        raise InputError(f"{quoted(text)} is not an average from 0 to {PERFECT}")
    return int(found[1]) or None
