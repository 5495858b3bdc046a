"""Amounts, as the user's system writes money."""

from decimal import Decimal

from PySide6.QtCore import QLocale

from parlour_core.league.model.numbers import read_money
from parlour_core.league.results.dues import NOTHING


def in_currency(amount: Decimal) -> str:
    return QLocale().toCurrencyString(float(amount), QLocale().currencySymbol(), 2)


def typed_money(text: str, what: str) -> Decimal:
    """With or without the currency's sign. Nothing typed is 0."""
    text = text.replace(QLocale().currencySymbol(), "")
    return read_money(text, what) if text.strip() else NOTHING
