"""The Scores page, where a night is entered."""

from parlour_desktop.league.scores.page import ScoresPage

__all__ = ["ScoresPage"]
