"""The league file. The model's classes are its definition: renaming one of their fields needs an upgrade."""

import json
from collections.abc import Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

from parlour_core.bowling.marks import read_rolls
from parlour_core.errors import InputError, SaveError, located
from parlour_core.files import MIB, decode, read_bytes
from parlour_core.league.model.formats import FORMATS, LeagueFormat
from parlour_core.league.model.league import League
from parlour_core.league.model.numbers import read_percent, write_percent
from parlour_core.league.model.score import Score, read_score
from parlour_core.league.storage.upgrades import UPGRADES

FORMAT = "parlour-league"
VERSION = len(UPGRADES) + 1
SUFFIX = ".league"
SIZE_LIMIT = 128 * MIB


def write_league(league: League) -> str:
    import msgspec

    data = msgspec.json.encode({"format": FORMAT, "version": VERSION, "league": league}, enc_hook=_encode_value) + b"\n"
    if len(data) > SIZE_LIMIT:
        raise SaveError(f"The league would be larger than the limit of {SIZE_LIMIT // MIB} MiB; remove some weeks")
    return data.decode()


def read_league_file(path: Path) -> League:
    with located(file=path):
        return read_league(decode(read_bytes(path, SIZE_LIMIT)))


def read_league(text: str) -> League:
    import msgspec

    try:
        # Without a hook in Python, the parser keeps the window's thread waiting until it has read the whole file.
        stored = json.loads(text, object_hook=lambda fields: fields)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        raise _damaged_file_error(error.msg, line=error.lineno, column=error.colno, text=line) from None
    except (ValueError, RecursionError) as error:
        raise _damaged_file_error(str(error)) from None
    upgrades = UPGRADES[_pop_and_check_version(stored) - 1 :]
    try:
        for upgrade in upgrades:
            upgrade(stored)
        fields = stored.pop("league")
        league = msgspec.convert(fields, League, dec_hook=_decode_value)
        _refuse_unknown_keys(fields, league)
        if stored:
            raise _unknown_key_error(min(stored))
    except KeyError as error:
        raise _damaged_file_error(f"{error} is missing") from None
    except (TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise _damaged_file_error(str(error)) from None
    except InputError as error:
        raise _damaged_file_error(error.cause) from None
    return league


def resemblance(lines: Sequence[str]) -> float:
    """1 if the first lines look like a league file's, and else 0."""
    return float(lines[0].lstrip().startswith("{") and any('"' in line for line in lines))


def _damaged_file_error(cause: str, **place: Any) -> InputError:
    return InputError(f"The league file is damaged. {cause}", **place)


def _pop_and_check_version(stored: Any) -> int:
    """Take the format and version out of what was stored, which leaves what that version holds."""
    if not isinstance(stored, dict) or stored.pop("format", None) != FORMAT:
        raise InputError("This is not a Parlour league file")
    version = stored.pop("version", None)
    if type(version) is not int or version < 1:
        raise _damaged_file_error(f"There is no version {json.dumps(version)[:40]} of its format")
    if version > VERSION:
        raise InputError(
            f"This league was saved by a newer Parlour, in format {version}; this one reads up to "
            f"format {VERSION}. Update Parlour to open it"
        )
    return version


def _refuse_unknown_keys(stored: Any, value: Any) -> None:
    """Refuse a key that nothing reads, since it would be lost at the next save."""
    if isinstance(stored, dict) and is_dataclass(value):
        for key, part in stored.items():
            if key not in value.__dataclass_fields__:
                raise _unknown_key_error(key)
            if part and isinstance(part, dict | list):
                _refuse_unknown_keys(part, getattr(value, key))
    elif isinstance(stored, list) and isinstance(stored[0], dict):
        for part, made in zip(stored, value, strict=True):
            _refuse_unknown_keys(part, made)


def _unknown_key_error(key: str) -> InputError:
    return InputError(f"Parlour knows no {key[:40]!r}")


def _encode_value(value: Score | Fraction | LeagueFormat) -> int | str:
    if isinstance(value, LeagueFormat):
        return value.name
    return value.written if isinstance(value, Score) else write_percent(value)


def _decode_value(kind: type, stored: object) -> Score | Fraction | LeagueFormat | None:
    if kind is LeagueFormat and isinstance(stored, str) and stored in FORMATS:
        return FORMATS[stored]
    if kind is Fraction and isinstance(stored, str):
        return read_percent(stored)
    if kind is Score and type(stored) in (int, str):
        return _decode_score(stored)
    raise TypeError(f"{json.dumps(stored)[:40]} is the wrong kind of value")


@lru_cache(maxsize=4096)
def _decode_score(stored: int | str) -> Score | None:
    if isinstance(stored, int):
        return Score(stored)
    # Balls are written with capitals, so that an unfinished X 7 is not an extra bowler's x7.
    return read_score(stored) if stored[:1].islower() else Score(balls=read_rolls(stored, "a bowler"))
