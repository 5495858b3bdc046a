"""The printed race."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour_core.generator import Library
from parlour_core.mapmakers.mapmaker import Mapmaker, Throw
from parlour_core.mapmakers.race import Race, Turn
from parlour_core.mapmakers.region import ALLERGENS, UNKNOWN
from parlour_core.mapmakers.settings import Settings
from parlour_core.report import Fact, Grid, Heading, Lines, Report, Section


class Key(NamedTuple):
    meaning: str
    colour: str


LEGEND = {
    "A": Key(ALLERGENS["A"], "#e9a08a"),
    "D": Key(ALLERGENS["D"], "#a9c3e0"),
    "P": Key(ALLERGENS["P"], "#f3dc6f"),
    UNKNOWN: Key("unknown", "#ececec"),
}


def race_report(race: Race) -> Report:
    names = race.settings.names
    lines = []
    for turn in race.turns:
        lines.append(f"Round {turn.round}: {names[turn.explorer]} explores {describe_exploration(turn)}.")
        if turn.throw:
            lines.append(f"  Rock Paper Scissors: {throw_text(turn.throw, names)}.")
    report = Report(f"The race to map {race.region.name}")
    report.add(Lines(lines))
    report.sections += summary(race)
    return report


def summary(race: Race) -> Iterator[Section]:
    settings = race.settings
    yield Section([Lines([*settings_lines(settings, f"Seed {settings.seed}"), f"Result: {result(race)}."])])
    for mapmaker in race.mapmakers:
        yield Section(
            [
                Heading(mapmaker.name),
                map_grid(mapmaker),
                Fact("Cells explored", mapmaker.explored),
                Fact("Rock Paper Scissors wins", mapmaker.wins),
            ]
        )


def map_grid(mapmaker: Mapmaker) -> Grid:
    return Grid(["".join(row) for row in mapmaker.map], dict(LEGEND))


def settings_lines(
    settings: Settings, seeds: str, *, rows: str = "", columns: str = "", max_rounds: str = ""
) -> list[str]:
    """The settings in words. A sweep words the setting that it varies."""
    # The course's own output takes Linux for granted.
    generator = "" if settings.generator is Library.LINUX else f" with the {settings.generator.system} generator"
    return [
        f"Region: {settings.region_name}, {rows or settings.rows} by {columns or settings.columns}",
        f"{seeds}{generator}, {settings.rules} rules, at most {max_rounds or settings.max_rounds} rounds",
    ]


def describe_exploration(turn: Turn) -> str:
    row, column = turn.cell
    return f"row {row + 1}, column {column + 1}: {ALLERGENS[turn.found] if turn.found else 'already mapped'}"


def throw_text(throw: Throw, names: tuple[str, str]) -> str:
    outcome = "a tie" if throw.winner is None else f"{names[throw.winner]} wins"
    return f"{throw.first.word} against {throw.second.word}, {outcome}"


def result(race: Race) -> str:
    if race.finisher is None:
        return f"no map was completed by round {race.rounds}"
    return f"{race.settings.names[race.finisher]} completed the map in round {race.rounds}"
