"""How a rule is declared. Its check, its key in the files and its line on the Rules page all follow from that."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Any, Protocol, Self, TypeVar

from parlour_core.errors import InputError, check_range
from parlour_core.league.model.formats import LeagueFormat
from parlour_core.league.model.numbers import (
    MONEY_LIMIT,
    POINT_LIMIT,
    check_amount,
    read_amount,
    read_percent,
    write_percent,
)
from parlour_core.text import quoted

T = TypeVar("T")


class ValueKind(Protocol):
    """A kind of value: how it is typed, shown and checked. `what` names the setting in a message."""

    def read(self, what: str, text: str) -> Any: ...
    def write(self, value: Any) -> str: ...
    def check(self, what: str, value: Any) -> None: ...


@dataclass(frozen=True)
class Whole:
    lowest: int
    highest: int

    def read(self, what: str, text: str) -> int:
        if not (found := re.fullmatch(r"(-?[0-9]{1,9})(?:\.0*)?", text.strip())):
            raise InputError(f"{what} must be a whole number, not {quoted(text)}")
        return int(found[1])

    def write(self, value: int) -> str:
        return str(value)

    def check(self, what: str, value: int) -> None:
        check_range(what, value, self.lowest, self.highest)


@dataclass(frozen=True)
class Amount:
    """Points, or a share."""

    highest: int = POINT_LIMIT
    places: int = 3

    def read(self, what: str, text: str) -> Decimal:
        return read_amount(what, text.strip(" $£€¥%"), self.highest, self.places)

    def write(self, value: Decimal) -> str:
        return str(value)

    def check(self, what: str, value: Decimal) -> None:
        check_amount(what, value, self.highest, self.places)


@dataclass(frozen=True)
class Money(Amount):
    highest: int = MONEY_LIMIT
    places: int = 2

    def write(self, value: Decimal) -> str:
        return f"{value:.2f}"


@dataclass(frozen=True)
class Amounts:
    """A list of amounts, one for each place, such as 3, 2, 1."""

    each: Amount = field(default_factory=Amount)

    def read(self, what: str, text: str) -> tuple[Decimal, ...]:
        # Where spaces or semicolons part the amounts, a comma between digits is a decimal one: 2, 1, 0,5.
        parts = [part.strip(",") for part in re.findall(r"[^\s;]+", text)]
        parts = parts[0].split(",") if len(parts) == 1 else parts
        return tuple(self.each.read(what, part) for part in parts if part)

    def write(self, value: tuple[Decimal, ...]) -> str:
        return ", ".join(map(self.each.write, value))

    def check(self, what: str, value: tuple[Decimal, ...]) -> None:
        for amount in value:
            self.each.check(what, amount)


@dataclass(frozen=True)
class NamedAmounts:
    """Amounts for some of `names`, typed as: high game = 25 / 15 / 10, high series = 25. Each is held with its name."""

    names: tuple[str, ...]
    each: Amount

    def read(self, what: str, text: str) -> tuple[tuple[str, Decimal], ...]:
        parts = [part.partition("=") for part in text.split(",") if part.strip()]
        named = {name.strip().lower(): amounts for name, _, amounts in parts}
        if len(named) < len(parts):
            raise InputError(f"{what} name one thing twice")
        return tuple((name, self.each.read(what, each)) for name in named for each in re.split("[/;]", named[name]))

    def write(self, value: tuple[tuple[str, Decimal], ...]) -> str:
        named = amounts_by_name(value)
        return ", ".join(f"{name} = {' / '.join(map(self.each.write, named[name]))}" for name in named)

    def check(self, what: str, value: tuple[tuple[str, Decimal], ...]) -> None:
        for name, amount in value:
            if name not in self.names:
                raise InputError(f"{what} may be for {', '.join(self.names)}; not for {quoted(name)}")
            self.each.check(what, amount)


def amounts_by_name(named: tuple[tuple[str, Decimal], ...]) -> dict[str, list[Decimal]]:
    found: dict[str, list[Decimal]] = {}
    for name, amount in named:
        found.setdefault(name, []).append(amount)
    return found


@dataclass(frozen=True)
class Percent:
    highest: int = 100

    def read(self, what: str, text: str) -> Fraction:
        return read_percent(text)

    def write(self, value: Fraction) -> str:
        return write_percent(value)

    def check(self, what: str, value: Fraction) -> None:
        if not 0 <= value <= self.highest:
            raise InputError(f"{what} must be from 0 to {self.highest}, not {write_percent(value)}")


@dataclass(frozen=True)
class Choice:
    wording: Mapping[StrEnum, str]
    """Each choice, as it reads in the rule's sentence."""

    def read(self, what: str, text: str) -> StrEnum:
        for choice in self.wording:
            if choice == text.strip().lower():
                return choice
        raise InputError(f"{what} must be {' or '.join(map(quoted, self.wording))}, not {quoted(text)}")

    def write(self, value: StrEnum) -> str:
        return value.value

    def check(self, what: str, value: StrEnum) -> None:
        self.read(what, value)


@dataclass(frozen=True)
class YesOrNo:
    """The whole sentence holds, or it does not."""

    def read(self, what: str, text: str) -> bool:
        if text.lower() not in ("true", "false"):
            raise InputError(f"{what} must be true or false, not {quoted(text)}")
        return text.lower() == "true"

    def write(self, value: bool) -> str:
        return "true" if value else "false"

    def check(self, what: str, value: bool) -> None:
        """Both are allowed."""


@dataclass(frozen=True)
class Setting:
    title: str
    """Names it in a message, and to a screen reader."""
    kind: ValueKind
    sentence: str = ""
    """As in a league's bylaws, with {keys} for the values. Empty if another setting's sentence holds this one."""
    rare: bool = False
    usual: Any = None
    """A setting that has this can be off (None), and takes this value when it is turned on."""
    one_of: str = ""
    """Settings that share this exclude each other."""
    only: LeagueFormat | None = None
    """The one format that has its sentence."""


def setting(default: T, title: str, kind: ValueKind, sentence: str = "", **details: Any) -> T:
    return field(default=default, metadata={Setting: Setting(title, kind, sentence, **details)})


@dataclass(frozen=True, kw_only=True)
class RuleTable:
    """A group of rules, which is a table of the rules file."""

    def __post_init__(self) -> None:
        chosen: dict[str, str] = {}
        for key, declared in self.declared().items():
            if (value := getattr(self, key)) is not None:
                declared.kind.check(declared.title, value)
                if declared.one_of and (other := chosen.setdefault(declared.one_of, key)) != key:
                    raise InputError(f"{other} and {key} contradict each other; give one of them")
        for key, declared in self.declared().items():
            if declared.one_of and declared.one_of not in chosen:
                object.__setattr__(self, key, getattr(type(self), key))

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting]:
        return {each.name: each.metadata[Setting] for each in fields(cls) if Setting in each.metadata}

    def with_values(self, **values: Any) -> Self:
        """With these settings changed, and those that they exclude turned off."""
        declared = self.declared()
        taken = {declared[key].one_of for key, value in values.items() if value is not None} - {""}
        excluded = {key: None for key, each in declared.items() if each.one_of in taken}
        return replace(self, **(excluded | values))
