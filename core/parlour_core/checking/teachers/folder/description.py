"""exercise.toml: an exercise's name, tolerance, weights and requirements."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from parlour_core.checking.faults import Group
from parlour_core.checking.plan import HEAVIEST, WEIGHTS
from parlour_core.errors import InputError, check_range
from parlour_core.text import clean_name, listed, quoted, tidy

MOST_OPERATORS = 50

_CLASS_NAME = re.compile(r"[A-Za-z_]\w*")
_FORBIDDEN_NAME = re.compile(r"<[\w./+]+>|[A-Za-z_]\w*(::[A-Za-z_]\w*)*")
_TOML_PLACE = re.compile(r"(.*) \(at line (\d+), column (\d+)\)")


@dataclass(frozen=True, kw_only=True)
class Demands:
    """What the source must have, and must not."""

    files: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    operators: int = 0

    def __post_init__(self) -> None:
        check_range("The number of operators", self.operators, 0, MOST_OPERATORS)
        for name in self.classes:
            if not _CLASS_NAME.fullmatch(name):
                raise InputError(f"{quoted(name)} is not the name of a class; write one such as Stack")
        for name in self.forbidden:
            if not _FORBIDDEN_NAME.fullmatch(name):
                raise InputError(f"{quoted(name)} cannot be looked for; write a name such as std::stack, or <vector>")


@dataclass(frozen=True, kw_only=True)
class Description:
    name: str = ""
    tolerance: Decimal = Decimal()
    """The most that a number may be off by."""
    weights: Mapping[Group, int] = field(default_factory=dict)
    """Those that differ from Parlour's."""
    demands: Demands = Demands()
    for_students: bool = False
    """Whether this is the copy that is handed out, which may lack cases."""

    def __post_init__(self) -> None:
        if self.name:
            clean_name(self.name, "The exercise's name")
        if not (self.tolerance.is_finite() and 0 <= self.tolerance <= 10**12):
            raise InputError("The tolerance must be a number that is 0 or more, such as 0.001")
        for group, weight in self.weights.items():
            check_range(f"The weight of {group}", weight, 0, HEAVIEST)
        if not any({**WEIGHTS, **self.weights}.values()):
            raise InputError("At least one weight must be above 0")


def description_from_toml(text: str) -> Description:
    table = _parse_toml(text)
    _refuse_unknown_keys(table, ("name", "for_students", "tolerance", "weights", "requirements"), "The file")
    weights = _value_of_type(table, "weights", dict, "a section, [weights]", {})
    _refuse_unknown_keys(weights, tuple(Group), "[weights]")
    demands = _value_of_type(table, "requirements", dict, "a section, [requirements]", {})
    _refuse_unknown_keys(demands, ("files", "classes", "forbidden", "operators"), "[requirements]")
    return Description(
        name=tidy(_value_of_type(table, "name", str, "text in quotation marks", "")),
        for_students=_value_of_type(table, "for_students", bool, "true or false", False),
        tolerance=Decimal(_value_of_type(table, "tolerance", Decimal | int, "a number, such as 0.001", 0)),
        weights={Group(key): _value_of_type(weights, key, int, "a whole number", 0) for key in weights},
        demands=Demands(
            files=_list_of_names(demands, "files"),
            classes=_list_of_names(demands, "classes"),
            forbidden=_list_of_names(demands, "forbidden"),
            operators=_value_of_type(demands, "operators", int, "a whole number", 0),
        ),
    )


def description_to_toml(description: Description) -> str:
    import tomli_w

    table = {
        "name": description.name,
        "for_students": description.for_students,
        "tolerance": description.tolerance,
        "weights": {str(group): weight for group, weight in description.weights.items()},
        "requirements": {key: value for key, value in vars(description.demands).items() if value},
    }
    return tomli_w.dumps({key: value for key, value in table.items() if value or key == "name"})


def _parse_toml(text: str) -> dict[str, Any]:
    lines = text.replace("\u00a0", " ").splitlines()
    try:
        return tomllib.loads("\n".join([*lines, ""]), parse_float=Decimal)
    except (tomllib.TOMLDecodeError, ValueError, RecursionError) as error:
        advice = 'Write each setting as name = "text" or name = 3, with straight quotation marks'
        if place := _TOML_PLACE.fullmatch(str(error)):
            line = int(place[2])
            cause, shown = f"This line cannot be read ({place[1].lower()}). {advice}", "".join(lines[line - 1 : line])
            raise InputError(cause, line=line, column=int(place[3]), text=shown) from None
        raise InputError(f"The file is damaged or cut short. {advice}") from None


def _refuse_unknown_keys(table: Mapping[str, Any], known: Sequence[str], where: str) -> None:
    for key in table:
        if key not in known:
            close = get_close_matches(key.lower(), known, 1)
            others = f"it takes {listed(known)}, unless the exercise is for a newer Parlour"
            raise InputError(f"{where} has no setting {quoted(key)}; {f'write {close[0]}' if close else others}")


def _value_of_type(table: Mapping[str, Any], key: str, kind: Any, wording: str, default: Any) -> Any:
    value = table.get(key, default)
    if isinstance(value, bool) != (kind is bool) or not isinstance(value, kind):
        raise InputError(f"{key} must be {wording}")
    return value


def _list_of_names(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    wording = 'a list of names, such as ["one", "two"]'
    names = _value_of_type(table, key, list, wording, [])
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"{key} must be {wording}")
    return tuple(dict.fromkeys(map(tidy, names)))
