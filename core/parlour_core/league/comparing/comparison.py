"""A league beside another copy of it: an earlier version, or a deputy's."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from parlour_core.errors import InputError
from parlour_core.league.comparing.aligning import with_bowler_ids_aligned, with_weeks_of, without_unused_weeks
from parlour_core.league.comparing.choosing import Chooser, Difference, Headings, paired_by_key
from parlour_core.league.comparing.weeks import chosen_week, week_heading
from parlour_core.league.comparing.wording import NONE, ValueWording
from parlour_core.league.model.league import League
from parlour_core.league.model.people import Bowler, Team
from parlour_core.text import counted, listed

Member = TypeVar("Member", Bowler, Team)

_PAYMENTS = "Payments"
_CHOSEN_APART = [
    "format",
    "first_rules",
    "rule_changes",
    "bowlers",
    "teams",
    "weeks",
    "rulings",
    "corrections",
    "payments",
    "transactions",
]


class LeagueComparison:
    """The differences between our own league and another copy, any of which can be taken."""

    def __init__(self, own: League, other: League) -> None:
        if own.format is not other.format:
            raise InputError(f"That is a {other.format.noun} and this is a {own.format.noun}, so neither is a copy")
        other = with_bowler_ids_aligned(own, other)
        self._own, own_lacks = with_weeks_of(own, other)
        self._other, other_lacks = with_weeks_of(other, own)
        self._added_weeks = own_lacks | other_lacks
        self._chosen_league(choose := self._chooser(()))
        self.differences: Sequence[Difference] = choose.differences

    def with_differences_taken(self, numbers: Collection[int]) -> League:
        """Our league with the other copy's value for those of `differences`. Whoever they name comes along."""
        try:
            return without_unused_weeks(self._chosen_league(self._chooser(set(numbers))), self._added_weeks)
        except InputError as error:
            raise InputError(f"{error.cause}. Tick the differences that go with those you ticked") from None

    def _chooser(self, taken: Collection[int]) -> Chooser:
        return Chooser(ValueWording(self._own), ValueWording(self._other), taken)

    def _chosen_league(self, choose: Chooser) -> League:
        own, other = self._own, self._other
        names = other.labels | own.labels

        def payment_title(key: tuple[int, int]) -> tuple[Headings, str]:
            return (week_heading(own, other, key[0]), _PAYMENTS), names[key[1]]

        weeks = tuple(chosen_week(choose, number) for number in range(1, len(own.weeks) + 1))
        payments = choose.items(own.payments, other.payments, lambda x: (x.week, x.bowler), payment_title)
        teams = _chosen_members(choose, "Teams", own.teams, other.teams, (x for week in weeks for x in week.teams))
        rulings = choose.items(
            own.rulings, other.rulings, lambda x: x.bowler, lambda x: (("Bowlers", names[x]), "Rulings")
        )
        corrections = choose.items(
            own.corrections, other.corrections, lambda x: x.bowler, lambda x: (("Bowlers", names[x]), "Corrections")
        )
        named = (
            *(bowler for week in weeks for bowler in week.bowlers),
            *(bowler for team in teams for roster in team.rosters for bowler in roster.bowlers),
            *(each.bowler for each in payments),
            *(each.bowler for each in rulings),
            *(each.bowler for each in corrections),
        )
        bowlers = _chosen_members(choose, "Bowlers", own.bowlers, other.bowlers, named)
        transactions = choose.items(
            own.transactions,
            other.transactions,
            lambda x: (x.date, x.note),
            lambda key: (("Income and spending",), f"{choose.own.value(key[0])} {key[1]}"),
        )
        whole = (f"The {own.format.noun}",)
        first_rules, rule_changes = choose.value(
            whole,
            "Rules",
            (own.first_rules, own.rule_changes),
            (other.first_rules, other.rule_changes),
            lambda words, _: words.differing_rules_text(other if words is choose.own else own),
        )
        return replace(
            own,
            **choose.details(whole, own, other, besides=_CHOSEN_APART),
            first_rules=first_rules,
            rule_changes=rule_changes,
            bowlers=bowlers,
            teams=teams,
            weeks=weeks,
            rulings=rulings,
            corrections=corrections,
            payments=payments,
            transactions=transactions,
        )


def changes_between(older: League, newer: League) -> list[str]:
    """What was changed, a line each. Corrections come first, and new scores and payments are only counted."""
    if older.format is not newer.format:
        return [f"A {newer.format.noun} was saved in its place"]
    lines, entered, paid = [], defaultdict[str, set[str]](set), defaultdict[str, list[str]](list)
    for each in LeagueComparison(older, newer).differences:
        top, *below = (*each.headings, each.what)
        if each.is_new_score:
            entered[top].add(below[0])
        elif each.headings[1:] == (_PAYMENTS,) and each.own == NONE:
            paid[top].append(each.what)
        else:
            change = each.other if each.own == NONE else f"{each.own} → {each.other}"
            lines.append(f"{', '.join((top, *below))}: {change}".replace(".\n", ". ").replace("\n", "; "))
    nouns = ("match", "matches") if newer.format.has_matches else ("bowler", "bowlers")
    lines += (f"{week}: scores entered for {counted(len(names), *nouns)}" for week, names in entered.items())
    return lines + [f"{week}: payment entered for {listed(names, most=3)}" for week, names in paid.items()]


def _chosen_members(
    choose: Chooser, heading: str, own: Sequence[Member], other: Sequence[Member], named: Iterable[int]
) -> tuple[Member, ...]:
    """The bowlers or the teams. Those who are `named` elsewhere in the league are in it, ticked or not."""
    needed, chosen = set(named), []
    for ours, theirs in paired_by_key(own, other, lambda member: member.id):
        if ours and theirs:
            chosen.append(choose.record((heading, ours.name), ours, theirs))
        elif member := ours or theirs:
            is_chosen = choose.value((heading,), member.name, ours, theirs, ValueWording.membership_text) is not None
            if is_chosen or member.id in needed:
                chosen.append(member)
    return tuple(chosen)
