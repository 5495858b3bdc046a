"""A rule that a search came up with, and how far the figures prove it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Found(Generic[T]):
    rule: T
    explained: int
    samples: int
    rivals: tuple[T, ...] = ()
    """Other rules that explain as many, the likeliest first."""
    has_usual_rival: bool = False
    """Whether one of those is as likely to be a league's."""

    @property
    def fits(self) -> bool:
        """Whether it explains nine in ten of its figures."""
        return 10 * self.explained >= 9 * self.samples > 0

    @property
    def is_proved(self) -> bool:
        return self.fits and not self.has_usual_rival

    @property
    def is_worth_offering(self) -> bool:
        """Whether it is good enough to offer as a guess. Some formula fits any three figures, so it takes more."""
        return self.fits or (2 * self.explained >= self.samples and self.explained > 4)
