"""The rules file: a league's rules as TOML, a table for each group of settings."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from typing import Any

from parlour_core.errors import InputError
from parlour_core.league.model.bylaws import clauses_of
from parlour_core.league.model.formats import TEAMS, LeagueFormat
from parlour_core.league.model.rulebook.rules import GROUPS, LeagueRules, groups_of
from parlour_core.league.model.rulebook.settings import NamedAmounts, RuleTable, Setting, amounts_by_name
from parlour_core.text import quoted, tidy

SUFFIX = ".toml"


def write_rules(rules: LeagueRules, comments: Sequence[str] = (), league_format: LeagueFormat = TEAMS) -> str:
    """The text of a rules file, with every setting of the format that is in force."""
    import tomli_w

    tables = {name: _toml_table(rules, name, league_format) for name in groups_of(league_format)}
    heading = "".join(f"# {tidy(comment)}\n" for comment in comments)
    return heading + tomli_w.dumps(tables.pop("") | tables)


def read_rules(text: str, onto: LeagueRules | None = None) -> LeagueRules:
    """The rules that a rules file gives.

    A table in the file is whole, with defaults for the keys that it leaves out. All else comes from `onto`.
    """
    stored = _parse_toml(text)
    rules = onto or LeagueRules()
    for name in filter(None, GROUPS):
        if (table := stored.pop(name, None)) is not None:
            if not isinstance(table, dict):
                raise InputError(f"{name} is a table of settings; write [{name}] on a line above them")
            group: Any = _with_settings_from_table(type(rules.group(name))(), name, table)
            rules = replace(rules, **{name: group})
    whole = _with_settings_from_table(rules, "", stored)
    assert isinstance(whole, LeagueRules)
    return whole


def _parse_toml(text: str) -> dict[str, Any]:
    # A word processor curls the quotation marks, and a web page leaves no-break spaces.
    lines = text.translate(str.maketrans("“”\u00a0", '"" ')).splitlines()
    try:
        return tomllib.loads("\n".join(lines) + "\n", parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        advice = 'Write each rule as key = value, with words in quotation marks, such as rounding = "down"'
        if not (found := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error))):
            raise InputError(f"This is not a rules file. {advice}") from None
        line, column = int(found[2]), int(found[3])
        raise InputError(f"{found[1]}. {advice}", line=line, column=column, text=lines[line - 1]) from None


def _with_settings_from_table(group: RuleTable, name: str, table: dict[str, Any]) -> RuleTable:
    declared, values = group.declared(), {}
    for key, value in table.items():
        full = f"{name}.{key}" if name else key
        if key not in declared:
            raise InputError(f"There is no rule called {quoted(full)}{_advice_on_unknown_key(key)}")
        try:
            values[key] = declared[key].kind.read(declared[key].title, _value_as_text(value))
            declared[key].kind.check(declared[key].title, values[key])
        except InputError as error:
            raise InputError(f"{full}: {error.cause}") from None
    try:
        return group.with_values(**values)
    except InputError as error:
        raise InputError(f"[{name}]: {error.cause}" if name else error.cause) from None


def _advice_on_unknown_key(key: str) -> str:
    homes = {each: name for name in reversed(GROUPS) for each in LeagueRules().group(name).declared()}
    for like in get_close_matches(key.lower(), [*homes, *GROUPS], 1):
        if like in GROUPS:
            return f"; there is a table [{like}]"
        return f"; there is {like} under [{homes[like]}]" if homes[like] else f"; {like} goes above the first table"
    return ""


def _value_as_text(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_value_as_text(each)}" for name, each in value.items())
    return str(value)


def _toml_table(rules: LeagueRules, name: str, league_format: LeagueFormat) -> dict[str, Any]:
    group = rules.group(name)
    stated = {key for clause in clauses_of(name, league_format) for key in (clause.key, *clause.keys)}
    values = ((key, declared, getattr(group, key)) for key, declared in group.declared().items() if key in stated)
    return {key: _toml_value(declared, value) for key, declared, value in values if value is not None}


def _toml_value(declared: Setting, value: Any) -> Any:
    if isinstance(declared.kind, NamedAmounts):
        named = {name: list(map(_toml_number, amounts)) for name, amounts in amounts_by_name(value).items()}
        return {name: amounts if len(amounts) > 1 else amounts[0] for name, amounts in named.items()}
    if isinstance(value, tuple):
        return list(map(_toml_number, value))
    if isinstance(value, Fraction):
        text = declared.kind.write(value)
        return text if "/" in text else _toml_number(Decimal(text))
    if isinstance(value, Decimal):
        return _toml_number(value)
    return value if isinstance(value, int) else declared.kind.write(value)


def _toml_number(value: Decimal) -> int | Decimal:
    return int(value) if value == int(value) else value
