"""Changing a league's rules from a week on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from parlour_core.errors import InputError, check_range
from parlour_core.league.model.league import League, RuleChange
from parlour_core.league.model.match import WEEK_LIMIT, Line, Match
from parlour_core.league.model.rulebook.rules import GROUPS, LeagueRules
from parlour_core.league.model.rulebook.settings import RuleTable
from parlour_core.league.model.score import VACANT
from parlour_core.league.model.week import Week


def with_rules(league: League, rules: LeagueRules, week: int) -> League:
    """Put rules in force from a week. Each setting that this changes holds until a later change to that setting."""
    old = league.rules_in(week)

    def rules_from(start: int) -> LeagueRules:
        later = [change.rules for change in league.rule_changes if week < change.week <= start]
        return _amended_rules(league.rules_in(start), old, rules, unless_changed_in=later)

    return _with_rules_from_week(league, week, rules_from)


def with_rules_changed(league: League, change: Callable[[LeagueRules], LeagueRules], week: int = 1) -> League:
    """Apply a change to the rules of a week and of every later one."""
    return _with_rules_from_week(league, week, lambda start: change(league.rules_in(start)))


def with_rules_and_money_changed(
    league: League, change: Callable[[LeagueRules], LeagueRules], week: int, fees_week: int
) -> League:
    """Apply a change from a week on. Fees have a week of their own, and prizes are for the whole season."""
    league = with_rules_changed(league, lambda old: replace(change(old), fees=old.fees, prizes=old.prizes), week)
    league = with_rules_changed(league, lambda old: replace(old, fees=change(old).fees), fees_week)
    return with_rules_changed(league, lambda old: replace(old, prizes=change(old).prizes))


def without_rule_change(league: League, week: int) -> League:
    """Take back the change of rules that starts in a week."""
    return with_rules(league, league.rules_in(week - 1), week)


def with_rule_change_backdated(league: League, week: int) -> League:
    """Have the change of rules that starts in a week hold from the season's start."""
    old, new = league.rules_in(week - 1), league.rules_in(week)

    def rules_from(start: int) -> LeagueRules:
        return _amended_rules(league.rules_in(start), old, new) if start < week else league.rules_in(start)

    return _with_rules_from_week(league, 1, rules_from)


def _amended_rules(
    rules: LeagueRules, old: LeagueRules, new: LeagueRules, unless_changed_in: Sequence[LeagueRules] = ()
) -> LeagueRules:
    """`rules` with the settings in which `new` differs from `old`."""
    for name in GROUPS:
        was, now = old.group(name), new.group(name)
        kept = {key for later in unless_changed_in for key in _differing_keys(was, later.group(name))}
        rules = rules.changed(name, **{key: getattr(now, key) for key in _differing_keys(was, now) - kept})
    return rules


def _differing_keys(one: RuleTable, other: RuleTable) -> set[str]:
    """The keys whose values differ. Settings that exclude each other change together."""
    declared = one.declared()
    keys = {key for key in declared if getattr(one, key) != getattr(other, key)}
    choices = {declared[key].one_of for key in keys} - {""}
    return keys | {key for key, each in declared.items() if each.one_of in choices}


def _with_rules_from_week(league: League, week: int, rules_from: Callable[[int], LeagueRules]) -> League:
    """The league with new rules from a week on.

    `rules_from` gives the rules for `week`, and for each later week in which they change.
    """
    check_range("The week", week, 1, WEEK_LIMIT + 1)
    periods: list[RuleChange] = []
    for start in sorted({1, week, *(each.week for each in league.rule_changes)}):
        rules = rules_from(start) if start >= week else league.rules_in(start)
        if not periods or periods[-1].rules != rules:
            periods.append(RuleChange(start, rules))
    bare = League(first_rules=periods[0].rules, rule_changes=tuple(periods[1:]))
    weeks = (
        _with_vacancies_resized(each, number, league.rules_in(number).games, bare.rules_in(number).games)
        for number, each in enumerate(league.weeks, 1)
    )
    return replace(league, first_rules=bare.first_rules, rule_changes=bare.rule_changes, weeks=tuple(weeks))


def _with_vacancies_resized(week: Week, number: int, old_games: int, games: int) -> Week:
    """The week, for another number of games.

    A place that is vacant all night stays so when the night has more games, or fewer.
    """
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
