"""Names that are spelt in more than one way."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from parlour_core.text import alphabetical

_SHORTEST_MISSPELT = 4
_BRACKETED = re.compile(r"\([^()]*\)")


def commonest_spelling(names: Iterable[str]) -> str:
    """The commonest spelling. Ties do not depend on the rows' order."""
    counts = Counter(names)
    return min(counts, key=lambda name: (-counts[name], name.islower() or name.isupper(), -len(name), name))


def is_misspelling(one: str, other: str) -> bool:
    """Whether names differ only by accents, punctuation, a remark in brackets, the order of words, or one letter."""
    if ("(" in one) != ("(" in other):
        one, other = (_BRACKETED.sub("", name) for name in (one, other))
    words, other_words = _plain_words_of_name(one), _plain_words_of_name(other)
    if sorted(words) == sorted(other_words):
        return True
    short, long = sorted(("".join(words), "".join(other_words)), key=len)
    if (
        len(long) < _SHORTEST_MISSPELT
        or len(long) - len(short) > 1
        or _distinguishing_labels(words) != _distinguishing_labels(other_words)
    ):
        return False
    at = next((at for at, (a, b) in enumerate(zip(short, long, strict=False)) if a != b), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    return short[at + 1 :] == long[at + 1 :] or short[at:] == long[at : at + 2][::-1] + long[at + 2 :]


def are_names_alike(one: str, other: str) -> bool:
    """Whether names are alike enough for one id to be one person: Rob and Robert Hall, or a new surname."""
    words, other_words = _plain_words_of_name(one), _plain_words_of_name(other)
    shares_a_word = any(len(word) > 1 and word in other_words for word in words)
    return shares_a_word or SequenceMatcher(None, "".join(words), "".join(other_words)).ratio() >= 0.65


@lru_cache(maxsize=16384)
def _plain_words_of_name(name: str) -> list[str]:
    plain = alphabetical(name)
    return re.findall(r"[^\W_]+", plain) or [plain]


def _distinguishing_labels(words: list[str]) -> tuple[list[str], list[str]]:
    """The numbers and the last letter of a name. Team 1 and Team 2, or Sub A and Sub B, differ on purpose."""
    return re.findall(r"\d+", " ".join(words)), [word for word in words[-1:] if len(word) == 1]
