"""The questions about rules that a sheet's figures do not settle."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.sources import SheetError
from parlour_core.league.importing.cells.values import read_whole_number
from parlour_core.league.importing.interview import Interview, SheetQuestion, Typing
from parlour_core.league.importing.rules import wording
from parlour_core.league.inference.handicaps import ALL_SEASON
from parlour_core.league.model.numbers import counted_points
from parlour_core.league.model.rulebook.presets import HANDICAPS, POINT_SYSTEMS, SINGLES, Preset
from parlour_core.league.model.rulebook.rules import LeagueRules
from parlour_core.league.results.season import Season

_MOST_MATCHES_TRIED = 400


class RuleTopic(NamedTuple):
    """A rule that may have to be asked for."""

    key: str
    question: str
    presets: Mapping[str, Preset]
    typed: Callable[[LeagueRules, str], LeagueRules]
    example: str
    usual: str
    """The preset that is the default."""
    options: str = "it in a rules file"
    """Those of the command line that answer it."""


def _whole_number_setter(group: str, key: str) -> Callable[[LeagueRules, str], LeagueRules]:
    return lambda rules, text: rules.changed(group, **{key: read_whole_number(text)})


def _presets_from_texts(
    typed: Callable[[LeagueRules, str], LeagueRules], texts: Mapping[str, object]
) -> dict[str, Preset]:
    def preset(text: str) -> Preset:
        return lambda rules: typed(rules, text)

    return {words: preset(str(text)) for words, text in texts.items()}


_hold, _vacant = _whole_number_setter("average", "entering_games"), _whole_number_setter("vacant", "score")
_ABSENT_SCORES = {f"The average less {less}": f"less {less}" for less in ("10", "5", "15", "20", "10%")}

HANDICAP = RuleTopic(
    "rule of handicap",
    "What is the league's handicap?",
    HANDICAPS,
    wording.with_typed_handicap,
    "85% of 215",
    "90% of 220",
    "--percent N and --base N (--percent 0 for scratch)",
)
POINTS = RuleTopic(
    "rule of points",
    "What is the league's point system?",
    {words: preset for words, preset in POINT_SYSTEMS.items() if words != SINGLES},
    wording.with_typed_points,
    "3 a game, 1 for the series",
    "7 points: 2 a game, 1 for the series",
    "--game-points N and --series-points N",
)
HOLD = RuleTopic(
    "rule of entering averages",
    "For how many games does an entering average hold?",
    _presets_from_texts(_hold, {f"{games} games": games for games in (3, 6, 9, 12, 21)} | {"All season": ALL_SEASON}),
    _hold,
    "15",
    "3 games",
)
ABSENT = RuleTopic(
    "rule of absent scores",
    "What does an absent bowler score?",
    _presets_from_texts(wording.with_typed_absent_score, _ABSENT_SCORES | {"The full average": "less 0"}),
    wording.with_typed_absent_score,
    "140, or less 12",
    "The average less 10",
)
VACANT = RuleTopic(
    "rule of vacant scores",
    "What does a vacant place score, before its handicap?",
    _presets_from_texts(_vacant, {str(pins): pins for pins in (120, 125, 130, 140, 150)}),
    _vacant,
    "135",
    "120",
)
TOPICS = {topic.key: topic for topic in (HANDICAP, POINTS, HOLD, ABSENT, VACANT)}


def rules_by_preset(topic: RuleTopic, rules: LeagueRules) -> dict[str, LeagueRules]:
    """What each preset makes of the rules. 30-point match play does not suit every size of team."""
    made = {}
    for words, preset in topic.presets.items():
        with suppress(InputError):
            made[words] = preset(rules)
    return made


def leaders_by_answer(question: SheetQuestion, season: Season, *, with_points: bool) -> dict[str, str]:
    """The top of the standings that each answer would give. A very large league has none, as they take too long."""
    league, leaders = season.league, {}
    if not 0 < sum(len(match.sides) == 2 and match.started for _, match in league.matches()) <= _MOST_MATCHES_TRIED:
        return {}
    for answer, rules in question.rules.items():
        top = Season(replace(league, first_rules=rules), season).standings(1, league.latest_week)[:3]
        leaders[answer] = ", ".join(f"{row.team.name} {row.won}" if with_points else row.team.name for row in top)
    return leaders


def _with_points_total_updated(words: str, rules: LeagueRules) -> str:
    """Restate a point system's name, which counts three games' points, for the league's own games."""
    return re.sub(r"^\d+ points:", f"{counted_points(rules.points_on_offer(rules.team_size))}:", words)


def ask_for_rule(
    topic: RuleTopic,
    rules: LeagueRules,
    facts: str,
    interview: Interview,
    guess: tuple[str, LeagueRules] | None = None,
    *,
    can_wait: bool = False,
    fits: Callable[[LeagueRules], bool] = lambda _: True,
) -> LeagueRules:
    """The rules with the user's answer. Until there is one they stay as they are. Presets must fit."""
    offered = {f"The guess: {guess[0]}": guess[1]} if guess else {}
    offered |= {
        words: own for words, own in rules_by_preset(topic, rules).items() if own not in offered.values() and fits(own)
    }
    refusal = SheetError(f"{facts} Give {topic.options}")
    typing = Typing(topic.example, partial(topic.typed, rules))
    question = SheetQuestion(
        topic.key,
        f"{facts} {topic.question}",
        {x: _with_points_total_updated(x, own) for x, own in offered.items()},
        refusal,
        can_wait,
        typing=typing,
    )
    answer = interview.ask(question._replace(rules=offered))
    if topic.key not in interview.answered:
        return rules
    return offered[answer] if answer in offered else topic.typed(rules, answer)
