"""The league file. Its keys are spelled out here, so that renaming a field cannot change the format."""

import datetime
import json
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, TypeVar

from parlour_core.bowling.game import PERFECT
from parlour_core.bowling.marks import read_rolls
from parlour_core.errors import InputError, check_range
from parlour_core.league.model.league import Bowler, League, Ruling, Team, Week
from parlour_core.league.model.match import Line, Match, Missing, Score, Side, write_score
from parlour_core.league.model.rules import Rules, read_points
from parlour_core.text import clean_name

FORMAT = "parlour-league"
VERSION = 1
SUFFIX = ".league"

T = TypeVar("T")
Json = dict[str, Any]

_RULE_NUMBERS = (
    "team_size",
    "games",
    "percent",
    "base",
    "games_for_average",
    "absent_penalty",
    "vacancy",
    "forfeit_margin",
)


def write_league(league: League) -> str:
    rules = league.rules
    stored = {
        "format": FORMAT,
        "version": VERSION,
        "name": league.name,
        "rules": {
            **{name: getattr(rules, name) for name in _RULE_NUMBERS},
            "game_points": rules.game_points,
            "series_points": rules.series_points,
            "bye_as_forfeit": rules.bye_as_forfeit,
        },
        "bowlers": [
            {"id": b.id, "name": b.name, "entering": b.entering, "code": b.code}
            | {"carried_pins": b.carried_pins, "carried_games": b.carried_games}
            for b in league.bowlers
        ],
        "teams": [
            {
                "id": t.id,
                "name": t.name,
                "roster": t.roster,
                "carried_won": t.carried_won,
                "carried_lost": t.carried_lost,
            }
            | {"carried_pins": t.carried_pins, "carried_scratch": t.carried_scratch}
            for t in league.teams
        ],
        "weeks": [
            {"date": w.date, "position_round": w.position_round, "matches": list(map(_stored_match, w.matches))}
            for w in league.weeks
        ],
        "rulings": [
            {
                "bowler": r.bowler,
                "average": r.average,
                "first_week": r.first_week,
                "last_week": r.last_week,
                "note": r.note,
            }
            for r in league.rulings
        ],
    }
    # Points and dates are stored as text, which keeps them exact.
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"), default=str) + "\n"


def _stored_match(match: Match) -> Json:
    def line(each: Line) -> Json:
        return {"place": each.place, "bowler": each.bowler, "scores": list(map(write_score, each.scores))}

    sides = [
        {"team": side.team, "forfeit": side.forfeit, "ruling": side.ruling, "lines": list(map(line, side.lines))}
        for side in match.sides
    ]
    return {"lane": match.lane, "date": match.date, "note": match.note, "sides": sides}


def likeness(lines: Sequence[str]) -> float:
    return float(lines[0].lstrip().startswith("{") and any('"' in line for line in lines))


def read_league(text: str) -> League:
    try:
        stored = json.loads(text)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError("This is not a Parlour league file")
        if (version := _as(int, stored["version"])) > VERSION:
            raise InputError(
                f"This league was saved by a newer Parlour, in format {version}; this one reads up to "
                f"format {VERSION}. Update Parlour to open it"
            )
        league = _league(stored)
        _check(league)
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        cause = f"The league file is damaged: {error.msg}"
        raise InputError(cause, line=error.lineno, column=error.colno, text=line) from None
    except KeyError as error:
        raise InputError(f"The league file is damaged: {error} is missing") from None
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"The league file is damaged: {error}") from None
    return league


def _as(kind: type[T], value: object) -> T:
    if type(value) is not kind:
        raise TypeError(f"{json.dumps(value)[:40]} is the wrong kind of value for its place")
    return value


def _optional(kind: type[T], value: object) -> T | None:
    return None if value is None else _as(kind, value)


def _points(value: object) -> Decimal:
    return read_points(_as(str, value))


def _date(value: object) -> datetime.date | None:
    return None if value is None else datetime.date.fromisoformat(_as(str, value))


def _note(value: object) -> str:
    return _as(str, value) and clean_name(_as(str, value), "A note")


def _numbers(stored: Json, *names: str) -> dict[str, Any]:
    return {name: _as(int, stored[name]) for name in names}


def _league(stored: Json) -> League:
    rules = stored["rules"]
    return League(
        name=_as(str, stored["name"]),
        rules=Rules(
            **_numbers(rules, *_RULE_NUMBERS),
            game_points=_points(rules["game_points"]),
            series_points=_points(rules["series_points"]),
            bye_as_forfeit=_as(bool, rules["bye_as_forfeit"]),
        ),
        bowlers=tuple(
            Bowler(
                name=_as(str, each["name"]),
                entering=_optional(int, each["entering"]),
                code=_note(each["code"]),
                **_numbers(each, "id", "carried_pins", "carried_games"),
            )
            for each in _as(list, stored["bowlers"])
        ),
        teams=tuple(
            Team(
                name=_as(str, each["name"]),
                roster=tuple(_as(int, bowler) for bowler in _as(list, each["roster"])),
                carried_won=_points(each["carried_won"]),
                carried_lost=_points(each["carried_lost"]),
                **_numbers(each, "id", "carried_pins", "carried_scratch"),
            )
            for each in _as(list, stored["teams"])
        ),
        weeks=tuple(
            Week(_date(each["date"]), tuple(map(_match, _as(list, each["matches"]))), _as(bool, each["position_round"]))
            for each in _as(list, stored["weeks"])
        ),
        rulings=tuple(
            Ruling(note=_note(each["note"]), **_numbers(each, "bowler", "average", "first_week", "last_week"))
            for each in _as(list, stored["rulings"])
        ),
    )


def _match(stored: Json) -> Match:
    sides = tuple(
        Side(
            _as(int, side["team"]),
            tuple(map(_line, _as(list, side["lines"]))),
            _as(bool, side["forfeit"]),
            None if side["ruling"] is None else _points(side["ruling"]),
        )
        for side in _as(list, stored["sides"])
    )
    return Match(sides, _optional(int, stored["lane"]), _date(stored["date"]), _note(stored["note"]))


def _line(stored: Json) -> Line:
    scores = tuple(map(_score, _as(list, stored["scores"])))
    return Line(_as(int, stored["place"]), _optional(int, stored["bowler"]), scores)


def _score(value: object) -> Score:
    if isinstance(value, str):
        return Missing(value) if value in ("absent", "vacant") else read_rolls(value, "a bowler")
    if value is not None:
        check_range("A score", _as(int, value), 0, PERFECT)
    return _optional(int, value)


def _check(league: League) -> None:
    """Refuse what Parlour never writes, and the rest of it relies on."""
    if len(league.bowler) < len(league.bowlers) or len(league.team) < len(league.teams):
        raise ValueError("an id is used twice")
    named = {*league.team_of, *(ruling.bowler for ruling in league.rulings)}
    for week, match in league.matches():
        if (
            len(set(match.teams)) != len(match.sides)
            or len(match.sides) not in (1, 2)
            or set(match.teams) - set(league.team)
        ):
            raise ValueError(f"a match of week {week} does not have its teams")
        if len({side.size for side in match.sides if side.lines}) > 1:
            raise ValueError(f"a match of week {week} has line-ups of different sizes")
        named |= match.bowlers
        for side in match.sides:
            if any(len(line.scores) > league.rules.games for line in side.lines):
                raise ValueError(f"a match of week {week} has too many games")
            if side.size < len(side.lines):
                slots = Counter(
                    (line.place, game)
                    for line in side.lines
                    for game, score in enumerate(line.scores)
                    if score is not None
                )
                if max(slots.values(), default=0) > 1:
                    raise ValueError(f"a place in week {week} has two scores for one game")
    if unknown := named - set(league.bowler):
        raise ValueError(f"there is no bowler with the id {unknown.pop()}")
