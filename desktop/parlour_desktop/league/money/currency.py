"""Amounts, as the user's system writes money."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from PySide6.QtCore import QLocale

from parlour_core.errors import InputError
from parlour_core.league.model.numbers import read_money
from parlour_core.league.money.dues import NOTHING
from parlour_core.report import Lines, Report, Section
from parlour_core.text import quoted

_BETWEEN_AMOUNTS = re.compile(r",?\s+(?:and|&)\s|,\s|[;/]")
_LACKS_A_SPACE = re.compile(r"\d{3},\d{3}")
_MAY_BE_THOUSANDS = re.compile(r"(?<![\d.])\d{1,2}[,\s]\d{3}(?!\d)|[,\s]0\d\d")


def in_currency(amount: Decimal) -> str:
    return QLocale().toCurrencyString(float(amount), QLocale().currencySymbol(), 2)


def with_currency_named(report: Report) -> Report:
    """The report with a line on its currency, since its tables hold plain figures."""
    code = QLocale().currencySymbol(QLocale.CurrencySymbolFormat.CurrencyIsoCode)
    line = Section([Lines([f"Amounts are in {code}."])])
    return replace(report, preface=[*report.preface, line]) if code else report


def read_typed_money(text: str, what: str) -> Decimal:
    """Read an amount, with or without the currency's sign and the mark for thousands. Nothing typed is 0."""
    locale = QLocale()
    text = text.replace(locale.currencySymbol(), "").strip(" $£€¥\xa0")
    thousands = r"\s" if locale.groupSeparator().isspace() else re.escape(locale.groupSeparator())
    if re.fullmatch(rf"[1-9]\d{{0,2}}({thousands}\d{{3}})+({re.escape(locale.decimalPoint())}\d\d?)?", text):
        text = re.sub(thousands, "", text)
    return read_money(text, what) if text else NOTHING


def read_typed_amounts(text: str, what: str) -> tuple[Decimal, ...]:
    """A list, such as 500, 300, 200 or $1,200; $800."""
    text = text.replace(QLocale().currencySymbol(), "").replace("%", "").strip(" ,;/")
    if _BETWEEN_AMOUNTS.search(text):
        if doubtful := _LACKS_A_SPACE.search(text):
            raise InputError(f"{quoted(doubtful[0])} can be read in two ways; put a space after the comma")
        parts = _BETWEEN_AMOUNTS.split(text)
    elif _MAY_BE_THOUSANDS.search(text) and len(re.split(r"[,\s]+", text)) > 2:
        raise InputError(f"{quoted(text)} can be read in two ways; put a comma and a space between the amounts")
    elif _MAY_BE_THOUSANDS.search(text) or (QLocale().decimalPoint() == "," and re.fullmatch(r"[\d.]+,\d\d?", text)):
        parts = [text]
    else:
        parts = text.split() if " " in text else text.split(",")
    return tuple(read_typed_money(part, what) for part in parts if part.strip())


def format_amounts(amounts: Iterable[Decimal]) -> str:
    return ", ".join(f"{amount:.2f}".removesuffix(".00") for amount in amounts)
