"""A hand as a linked list."""

from collections.abc import Iterable, Iterator

from parlour_core.cards.card import Card


class _Node:
    __slots__ = ("card", "next", "next_copy", "previous")

    def __init__(self, card: Card, previous: "_Node | None") -> None:
        self.card = card
        self.previous = previous
        self.next: _Node | None = None
        self.next_copy: _Node | None = None


class Bookmark:
    """A place in a list. If its card is removed, it moves on to the next."""

    def __init__(self, node: _Node | None) -> None:
        self._node = node

    @property
    def card(self) -> Card | None:
        """The card at this place, or None past the tail."""
        return self._node.card if self._node else None

    def advance(self) -> None:
        self._node = self._node.next if self._node else None


class CardList:
    """Cards from head to tail.

    Each node also links to the next copy of its card, and the list knows the first copy of each,
    so that inserting, searching and removing take constant time.
    """

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self._head: _Node | None = None
        self._tail: _Node | None = None
        self._first_copy: dict[Card, _Node] = {}
        self._last_copy: dict[Card, _Node] = {}
        self._bookmarks: list[Bookmark] = []
        self._length = 0
        for card in cards:
            self.insert(card)

    def insert(self, card: Card) -> None:
        """Add a card at the tail."""
        node = _Node(card, self._tail)
        if self._tail:
            self._tail.next = node
        else:
            self._head = node
        self._tail = node
        if last := self._last_copy.get(card):
            last.next_copy = node
        else:
            self._first_copy[card] = node
        self._last_copy[card] = node
        self._length += 1

    def remove(self, card: Card) -> None:
        """Remove the first copy of a card."""
        node = self._first_copy.pop(card, None)
        if node is None:
            raise ValueError(f"{card} is not in the list")
        if node.next_copy:
            self._first_copy[card] = node.next_copy
        else:
            del self._last_copy[card]
        if node.previous:
            node.previous.next = node.next
        else:
            self._head = node.next
        if node.next:
            node.next.previous = node.previous
        else:
            self._tail = node.previous
        for bookmark in self._bookmarks:
            if bookmark._node is node:
                bookmark.advance()
        self._length -= 1

    def bookmark(self) -> Bookmark:
        """A new bookmark at the head."""
        self._bookmarks.append(Bookmark(self._head))
        return self._bookmarks[-1]

    def __contains__(self, card: object) -> bool:
        return card in self._first_copy

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Card]:
        node = self._head
        while node:
            yield node.card
            node = node.next

    def __del__(self) -> None:
        # Neighbours hold each other. Unlinking them in a loop frees them at once and without recursion.
        node = self._head
        while node:
            following = node.next
            node.previous = node.next = node.next_copy = None
            node = following
