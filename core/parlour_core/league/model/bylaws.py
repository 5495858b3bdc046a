"""The rules as the sentences of a league's bylaws. Every sentence comes from a setting's declaration."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from parlour_core.league.model.formats import TEAMS, LeagueFormat
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.rules import LeagueRules, groups_of
from parlour_core.league.model.rulebook.settings import Choice, Setting, YesOrNo

MONEY_GROUPS = ("fees", "prizes")
"""Many leagues have no use for these."""

_SLOT = re.compile(r"\{(\w+)\}")
_PERCENT_AFTER_A_CHANGE = re.compile(r" \(was ([^()]*)\)%")
_COUNTED_NOUN = re.compile(r"^( (?:bowler|game|night|pin|point))s\b")


class ValueSlot(NamedTuple):
    """Where a setting's value stands in a sentence."""

    key: str


class Clause(NamedTuple):
    """One sentence. It belongs to the setting `key`, and may hold others of the group too."""

    group: str
    key: str
    declared: dict[str, Setting]
    """All the settings of the group."""

    @property
    def setting(self) -> Setting:
        return self.declared[self.key]

    @property
    def keys(self) -> list[str]:
        """The settings whose values it states."""
        return _SLOT.findall(self.setting.sentence)

    @property
    def is_optional(self) -> bool:
        return self.setting.usual is not None or isinstance(self.setting.kind, YesOrNo)

    @property
    def is_alternative(self) -> bool:
        """Whether it is one of several, of which exactly one always holds."""
        return any(getattr(LeagueRules().group(self.group), key) is not None for key in self.rivals)

    @property
    def rivals(self) -> list[str]:
        """The settings that exclude each other, its own among them. Most have none."""
        return [key for key, each in self.declared.items() if each.one_of and each.one_of == self.setting.one_of]

    def holds(self, rules: LeagueRules) -> bool:
        if self._is_legal_lineup:
            return rules.legal_lineup != 0
        value = getattr(rules.group(self.group), self.key)
        return value is not None and value is not False

    def is_unusual(self, rules: LeagueRules) -> bool:
        """Whether it holds, and says something that the defaults do not."""
        return self.holds(rules) and self._stored_values(rules) != self._stored_values(LeagueRules())

    def is_default_zero(self, rules: LeagueRules) -> bool:
        """Whether it only gives none of something that leagues usually lack, such as bowlers' points."""
        return bool(self.keys) and not self.is_unusual(rules) and all(self.value(rules, x) == 0 for x in self.keys)

    def value(self, rules: LeagueRules, key: str) -> Any:
        """The value in force or, for a sentence that does not hold, the one that it would start with."""
        if self._is_legal_lineup:
            return (rules if self.holds(rules) else self.switched(rules, True)).bowlers_needed(rules.team_size)
        value = getattr(rules.group(self.group), key)
        return self.declared[key].usual if value is None else value

    def switched(self, rules: LeagueRules, on: bool) -> LeagueRules:
        value: Any
        if self._is_legal_lineup:
            value = None if on else 0
        elif isinstance(self.setting.kind, YesOrNo):
            value = on
        else:
            value = self.value(rules, self.key) if on else None
        return self.with_value(rules, self.key, value)

    def with_value(self, rules: LeagueRules, key: str, value: Any) -> LeagueRules:
        return rules.changed(self.group, **{key: value})

    def with_text(self, rules: LeagueRules, key: str, text: str) -> LeagueRules:
        declared = self.declared[key]
        return self.with_value(rules, key, declared.kind.read(declared.title, text))

    def parts(self, rules: LeagueRules) -> list[str | ValueSlot]:
        """Its words and its slots, in order."""
        first, *rest = _SLOT.split(self.setting.sentence)
        parts: list[str | ValueSlot] = [first]
        for key, words in zip(rest[::2], rest[1::2], strict=True):
            parts += ValueSlot(key), _COUNTED_NOUN.sub(r"\1", words) if self.value(rules, key) == 1 else words
        return parts

    def worded_value(self, rules: LeagueRules, key: str) -> str:
        kind, value = self.declared[key].kind, self.value(rules, key)
        return kind.wording[value] if isinstance(kind, Choice) else kind.write(value)

    def sentence_under(self, rules: LeagueRules) -> str:
        parts = (self.worded_value(rules, x.key) if isinstance(x, ValueSlot) else x for x in self.parts(rules))
        return "".join(parts).replace(" %", "%")

    def worded_as_a_change(self, before: LeagueRules, after: LeagueRules) -> str:
        """The new sentence, with each old value beside the one that replaces it."""
        words = ""
        for part in self.parts(after):
            if not isinstance(part, ValueSlot):
                words += part
            elif self.value(before, part.key) == self.value(after, part.key):
                words += self.worded_value(after, part.key)
            else:
                words += f"{self.worded_value(after, part.key)} (was {self.worded_value(before, part.key)})"
        return _PERCENT_AFTER_A_CHANGE.sub(r"% (was \1%)", words.replace(" %", "%"))

    @property
    def _is_legal_lineup(self) -> bool:
        """Whether it is the legal line-up's, which is off at 0 and otherwise follows the size of a team."""
        return (self.group, self.key) == ("", "legal_lineup")

    def _stored_values(self, rules: LeagueRules) -> list[Any]:
        return [getattr(rules.group(self.group), key) for key in (self.key, *self.keys)]


def clauses_of(group: str, league_format: LeagueFormat = TEAMS) -> list[Clause]:
    """A group's sentences, or none if the format has no use for them."""
    if group not in groups_of(league_format):
        return []
    declared = LeagueRules().group(group).declared()
    stated = (key for key, each in declared.items() if each.sentence and each.only in (None, league_format))
    return [Clause(group, key, declared) for key in stated]


def has_fees_or_prizes(rules: LeagueRules) -> bool:
    return any(rules.group(name) != LeagueRules().group(name) for name in MONEY_GROUPS)


def has_money_rules(league: League) -> bool:
    return any(map(has_fees_or_prizes, (league.first_rules, *(change.rules for change in league.rule_changes))))


def rule_change_sentences(
    before: LeagueRules, after: LeagueRules, league_format: LeagueFormat = TEAMS
) -> Iterator[str]:
    """A sentence for each rule that was added, changed or dropped."""
    for clause in (clause for group in groups_of(league_format) for clause in clauses_of(group, league_format)):
        held, holds = clause.holds(before), clause.holds(after)
        if holds and not held:
            yield clause.sentence_under(after)
        elif held and not holds and not clause.is_alternative:
            yield f"No longer: {clause.sentence_under(before)}"
        elif holds and any(clause.value(before, key) != clause.value(after, key) for key in clause.keys):
            yield clause.worded_as_a_change(before, after)
