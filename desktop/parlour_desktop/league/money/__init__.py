"""The Money page."""

from parlour_desktop.league.money.page import MoneyPage

__all__ = ["MoneyPage"]
