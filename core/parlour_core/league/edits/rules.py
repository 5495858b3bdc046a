"""Changing a league's rules from a week on."""

from collections.abc import Callable
from dataclasses import replace

from parlour_core.errors import InputError, check_range
from parlour_core.league.model.league import League, RuleChange
from parlour_core.league.model.match import WEEK_LIMIT, Line, Match
from parlour_core.league.model.rules import GROUPS, LeagueRules
from parlour_core.league.model.score import VACANT
from parlour_core.league.model.week import Week


def with_rules(league: League, rules: LeagueRules, week: int) -> League:
    """Put rules in force from a week. The settings that this changes are changed in all later rules too."""
    old = league.rules_in(week)

    def amended(later: LeagueRules) -> LeagueRules:
        for name in GROUPS:
            was, now = old.group(name), rules.group(name)
            changed = {key: getattr(now, key) for key in now.declared() if getattr(now, key) != getattr(was, key)}
            later = later.changed(name, **changed)
        return later

    return with_rules_changed(league, amended, week)


def with_rules_changed(league: League, change: Callable[[LeagueRules], LeagueRules], week: int = 1) -> League:
    """Apply a change to the rules of a week and of every later one."""
    check_range("The week", week, 1, WEEK_LIMIT + 1)
    periods: list[RuleChange] = []
    for start in sorted({1, week, *(each.week for each in league.rule_changes)}):
        rules = change(league.rules_in(start)) if start >= week else league.rules_in(start)
        if not periods or periods[-1].rules != rules:
            periods.append(RuleChange(start, rules))
    bare = League(first_rules=periods[0].rules, rule_changes=tuple(periods[1:]))
    weeks = (
        _refitted(each, number, league.rules_in(number).games, bare.rules_in(number).games)
        for number, each in enumerate(league.weeks, 1)
    )
    return replace(league, first_rules=bare.first_rules, rule_changes=bare.rule_changes, weeks=tuple(weeks))


def _refitted(week: Week, number: int, old_games: int, games: int) -> Week:
    """A place that is vacant all night stays so when the night has more games, or fewer."""
    if games == old_games:
        return week

    def line(old: Line) -> Line:
        if old.bowler is None and len(old.scores) == old_games:
            return replace(old, scores=(*old.scores, *[VACANT] * games)[:games])
        if len(old.scores) > games:
            raise InputError(f"Week {number} has scores for game {len(old.scores)}; clear those first")
        return old

    def match(old: Match) -> Match:
        return replace(old, sides=tuple(replace(side, lines=tuple(map(line, side.lines))) for side in old.sides))

    return replace(week, matches=tuple(map(match, week.matches)), set_aside=tuple(map(match, week.set_aside)))
