"""What a secretary types about a bowler, besides the name."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_average
from parlour_core.league.model.people import Bowler, Sex
from parlour_core.text import quoted

_SEXES = {
    **dict.fromkeys(["m", "man", "male", "men", "boy"], Sex.MAN),
    **dict.fromkeys(["f", "w", "woman", "female", "women", "lady", "girl"], Sex.WOMAN),
}


class Detail(NamedTuple):
    title: str
    field: str
    """Of `Bowler`."""
    read: Callable[[str], Any]

    def text(self, bowler: Bowler) -> str:
        value = getattr(bowler, self.field)
        return " ".join(map(str, value)) if isinstance(value, tuple) else str(value or "")

    def bowler_with_typed_value(self, bowler: Bowler, text: str) -> Bowler:
        value = self.read(text)
        if self is CARRIED_PINS and value and not bowler.carried_games:
            raise InputError("Type the games that are carried in first, and then their pins")
        if self is CARRIED_GAMES and not value:
            bowler = replace(bowler, carried_pins=0)
        return replace(bowler, **{self.field: value})


def read_count(text: str) -> int:
    """Read a count of pins or games, with or without thousands marked. Nothing is 0."""
    if not re.fullmatch(r"[0-9]{0,9}|[0-9]{1,3}([,.\s][0-9]{3}){1,2}", text.strip()):
        raise InputError(f"{quoted(text)} is not a whole number")
    return int(re.sub(r"\D", "", text) or 0)


def _read_sex(text: str) -> Sex | None:
    if name_key(text) and name_key(text) not in _SEXES:
        raise InputError(f"{quoted(text)} is not M or F; write one of those, or nothing")
    return _SEXES.get(name_key(text))


def _read_games(text: str) -> tuple[int, ...]:
    return tuple(map(read_count, re.findall(r"[^\s,;]+", text)))


ENTERING = Detail("Entering avg", "entering", read_average)
SEX = Detail("Sex", "sex", _read_sex)
NUMBER = Detail("Association no.", "number", str)
CARRIED_GAMES = Detail("Carried games", "carried_games", read_count)
CARRIED_PINS = Detail("Carried pins", "carried_pins", read_count)
EARLIER_GAMES = Detail("Earlier games", "earlier_games", _read_games)

DETAILS = (ENTERING, SEX, NUMBER, CARRIED_GAMES, CARRIED_PINS, EARLIER_GAMES)
