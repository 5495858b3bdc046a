"""Lines and names as people type them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour_core.errors import InputError

NAME_LIMIT = 100

# Word processors and web pages leave these behind. Joiners stay: names in some scripts need them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


class TextLine(NamedTuple):
    number: int
    text: str


def non_blank_lines(text: str) -> Iterator[TextLine]:
    """The lines that are not blank."""
    for number, line in enumerate(_INVISIBLE.sub("", text).splitlines(), 1):
        if line and not line.isspace():
            yield TextLine(number, line)


def tidy(text: str) -> str:
    """Text with single plain spaces and composed accents."""
    if text.isascii():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def clean_name(text: str, what: str = "A name") -> str:
    name = tidy(text)
    if not name:
        raise InputError(f"{what} cannot be empty")
    if len(name) > NAME_LIMIT:
        raise InputError(f"{what} may have at most {NAME_LIMIT} characters; this one has {len(name):,}")
    if not name.isprintable():
        for character in name:
            if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
                raise InputError(f"{what} cannot hold {describe(character)}")
    return name


def describe(character: str) -> str:
    """A character, with its Unicode name where it could be mistaken for another."""
    if character.isascii() and character.isprintable():
        return f'"{character}"'
    name = unicodedata.name(character, "").lower()
    code = f"U+{ord(character):04X}"
    return f'"{character}" ({name}, {code})' if name else f"the character {code}"


def quoted(text: str) -> str:
    """The start of some text, to show in a message."""
    text = tidy(text[:200])
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 game" or "3 games"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], joint: str = "and", most: int = 6) -> str:
    """The items as a phrase, such as "A, B and C"."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def alphabetical(text: str) -> str:
    """A key to sort by, without capitals or accents, so that Ábel comes before Adams."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def display_width(text: str) -> int:
    """How many columns of a terminal the text fills."""
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
