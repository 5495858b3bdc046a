"""Rules in a few words, as the preview states them and as the user may type them."""

import re
from dataclasses import replace

from parlour_core.errors import InputError
from parlour_core.league.inference.handicaps import ALL_SEASON
from parlour_core.league.model.numbers import counted_points, read_percent, read_points, write_percent
from parlour_core.league.model.rulebook.rules import (
    AbsentRules,
    AverageRules,
    HandicapRules,
    LeagueRules,
    PointRules,
    Rounding,
)
from parlour_core.text import counted


def describe_handicap(rules: HandicapRules) -> str:
    if not rules.percent:
        return "Scratch"
    base = f"{rules.base} for men and {rules.women_base} for women" if rules.women_base is not None else rules.base
    words = [f"{write_percent(rules.percent)}% of {base}"]
    words.append("rounded down" if rules.rounding is Rounding.DOWN else "rounded to the nearest")
    words += [f"at most {rules.most}"] if rules.most is not None else []
    words += ["negative above the base"] if rules.negative else []
    return ", ".join(words)


def describe_points(points: PointRules) -> str:
    words = f"{counted_points(points.game)} a game and {points.series} for the series"
    if points.bowler_game or points.bowler_series:
        words += f", with {points.bowler_game} and {points.bowler_series} between bowlers"
    if points.pins_per_point:
        words += f", and 1 for each {points.pins_per_point} pins"
    return words + (", and a bonus by the week's rank" if points.rank else "")


def describe_absent_score(rules: AbsentRules) -> str:
    if rules.score is not None:
        return f"An absent score of {rules.score}"
    less = rules.less if rules.less_percent is None else f"{write_percent(rules.less_percent)}%"
    return f"The average less {less}" if less else "The full average"


def describe_averages(rules: AverageRules) -> str:
    holds = "all season" if rules.entering_games == ALL_SEASON else f"for {counted(rules.entering_games, 'game')}"
    rounding = {Rounding.NEAREST: ", with averages rounded to the nearest", Rounding.NONE: ", with none rounded"}
    return f"An entering average that holds {holds}{rounding.get(rules.rounding, '')}"


def figures_explained_sentence(words: str, explained: int, stated: int, noun: str, plural: str = "") -> str:
    return f"{words}{',' if ',' in words else ''} explains {explained:,} of {counted(stated, noun, plural)}."


def with_typed_handicap(rules: LeagueRules, text: str) -> LeagueRules:
    if not (found := re.fullmatch(r"(.+?) ?(?:% ?(?:of)?|of|,) ?([0-9]{1,3})", text.strip())):
        raise InputError("Type the percentage and the base, such as 85% of 215")
    return rules.changed("handicap", percent=read_percent(found[1]), base=int(found[2]))


def with_typed_points(rules: LeagueRules, text: str) -> LeagueRules:
    stakes = re.findall(r"[0-9]+(?:\.[0-9]+)?", text)
    if len(stakes) not in (2, 4):
        raise InputError("Type the points for a game and for the series, such as 3 and 1; then any between bowlers")
    names = ("game", "series", "bowler_game", "bowler_series")
    return replace(rules, points=PointRules()).changed(
        "points", **dict(zip(names, map(read_points, stakes), strict=False))
    )


def with_typed_absent_score(rules: LeagueRules, text: str) -> LeagueRules:
    if not (found := re.fullmatch(r"(.*(?:less|minus|-) ?)?([0-9]{1,3}) ?(%)?", text.strip())):
        raise InputError("Type a score such as 140, or less 15, or less 5%")
    if found[3]:
        return rules.changed("absent", less_percent=read_percent(found[2]))
    return rules.changed("absent", **{"less" if found[1] else "score": int(found[2])})
