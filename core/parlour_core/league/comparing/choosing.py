"""Choosing between two copies' values, one difference at a time.

One walk through a league both lists the differences and takes some of them, so the two cannot disagree.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple, TypeVar

from parlour_core.league.comparing.wording import ValueWording, title_of

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

Headings = tuple[str, ...]


class Difference(NamedTuple):
    """One thing that two copies of a league give differently, in the league's words."""

    headings: Headings
    """What it comes under, such as a week and then a match."""
    what: str
    own: str
    other: str
    is_new_score: bool = False
    """Whether the other copy has scores where our own has none."""


class Chooser:
    """Notes each difference, and gives our own value unless the difference's number is among those `taken`."""

    def __init__(self, own: ValueWording, other: ValueWording, taken: Collection[int]) -> None:
        self.own, self.other, self._taken = own, other, taken
        self.differences: list[Difference] = []

    def value(
        self,
        headings: Headings,
        what: str,
        own: T,
        other: T,
        words: Callable[[ValueWording, T], str] = ValueWording.value,
        *,
        is_new_score: bool = False,
    ) -> T:
        if own == other:
            return own
        is_taken = len(self.differences) in self._taken
        self.differences.append(
            Difference(headings, what, words(self.own, own), words(self.other, other), is_new_score)
        )
        return other if is_taken else own

    def details(self, headings: Headings, own: Any, other: Any, *, besides: Collection[str]) -> dict[str, Any]:
        """The chosen value of each field of a stored class. Fields that share a title are chosen together."""
        names_by_title: dict[str, list[str]] = {}
        for field in fields(own):
            if field.name not in besides:
                names_by_title.setdefault(title_of(field.name), []).append(field.name)
        chosen: dict[str, Any] = {}
        for title, names in names_by_title.items():
            ours, theirs = ({name: getattr(each, name) for name in names} for each in (own, other))
            chosen |= self.value(headings, title, ours, theirs, ValueWording.details)
        return chosen

    def record(self, headings: Headings, own: T, other: T) -> T:
        """A bowler or a team, chosen detail by detail."""
        stored: Any = own
        return own if own == other else replace(stored, **self.details(headings, own, other, besides=["id"]))

    def items(
        self, own: Sequence[T], other: Sequence[T], key: Callable[[T], K], named: Callable[[K], tuple[Headings, str]]
    ) -> tuple[T, ...]:
        """Payments and the like. Those with one key are chosen together."""
        if own == other:
            return tuple(own)
        ours, theirs = _grouped_by_key(own, key), _grouped_by_key(other, key)
        taken = []
        for each in ours | theirs:
            kept, offered = ours.get(each, ()), theirs.get(each, ())
            if kept != offered and self.value(*named(each), kept, offered) is offered:
                taken.append(each)
        replaced = set(taken)
        return (*(item for item in own if key(item) not in replaced), *(x for at in taken for x in theirs.get(at, ())))


def paired_by_key(
    own: Iterable[T], other: Iterable[T], key: Callable[[T], Hashable]
) -> list[tuple[T | None, T | None]]:
    """Each of ours with its counterpart, and then those that only the other has. Those with one key pair in order."""

    def numbered(items: Iterable[T]) -> dict[Hashable, T]:
        seen: Counter[Hashable] = Counter()
        found: dict[Hashable, T] = {}
        for item in items:
            found[key(item), seen[key(item)]] = item
            seen[key(item)] += 1
        return found

    ours, theirs = numbered(own), numbered(other)
    return [(ours.get(each), theirs.get(each)) for each in ours | theirs]


def _grouped_by_key(items: Iterable[T], key: Callable[[T], K]) -> dict[K, tuple[T, ...]]:
    groups: dict[K, tuple[T, ...]] = {}
    for item in items:
        groups[key(item)] = (*groups.get(key(item), ()), item)
    return groups
