"""The Cards tab."""

from parlour_core.cards.handfile import likeness

__all__ = ["likeness"]
