"""Amounts, as the user's system writes money."""

from dataclasses import replace
from decimal import Decimal

from PySide6.QtCore import QLocale

from parlour_core.league.model.numbers import read_money
from parlour_core.league.money.dues import NOTHING
from parlour_core.report import Lines, Report, Section


def in_currency(amount: Decimal) -> str:
    return QLocale().toCurrencyString(float(amount), QLocale().currencySymbol(), 2)


def naming_currency(report: Report) -> Report:
    """Its tables hold plain figures, and only the window knows the currency."""
    code = QLocale().currencySymbol(QLocale.CurrencySymbolFormat.CurrencyIsoCode)
    line = Section([Lines([f"Amounts are in {code}."])])
    return replace(report, preface=[*report.preface, line]) if code else report


def typed_money(text: str, what: str) -> Decimal:
    """With or without the currency's sign. Nothing typed is 0."""
    text = text.replace(QLocale().currencySymbol(), "")
    return read_money(text, what) if text.strip() else NOTHING
