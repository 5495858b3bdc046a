"""The Bowling tab."""

from parlour_core.bowling.matchfile import likeness

__all__ = ["likeness"]
