"""The Mapmakers tab."""

from parlour_core.mapmakers.region import likeness

__all__ = ["likeness"]
