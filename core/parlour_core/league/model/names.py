"""Names and notes, as a league keeps and compares them."""

import re
from functools import lru_cache

from parlour_core.errors import InputError
from parlour_core.text import NAME_LIMIT, clean_name, tidy

NOTE_LIMIT = 1000


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """What is left of a name without its case and spacing."""
    return re.sub("[’‘`´]", "'", tidy(name).casefold().replace(" ", ""))


def optional_name(text: str, what: str) -> str:
    return clean_name(text, what) if tidy(text) else ""


def clean_note(text: str) -> str:
    if len(note := tidy(text)) > NOTE_LIMIT:
        raise InputError(f"A note may have at most {NOTE_LIMIT:,} characters; this one has {len(note):,}")
    for start in range(0, len(note), NAME_LIMIT):
        optional_name(note[start : start + NAME_LIMIT], "A note")
    return note
