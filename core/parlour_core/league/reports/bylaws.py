"""A league's rules on paper, for its members to read."""

from parlour_core.league.model.bylaws import MONEY_GROUPS, clauses_of, has_fees_or_prizes, rule_change_sentences
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.rules import groups_of
from parlour_core.report import Heading, Lines, Report


def bylaws_report(league: League, week: int) -> Report:
    """The rules in force in a week, and then each change of the season."""
    report, rules = Report(league.name, compact=True), league.rules_in(week)
    report.add(Heading(f"Rules in {league.format.period} {week}" if league.rule_changes else "Rules"))
    for group, title in groups_of(league.format).items():
        if group not in MONEY_GROUPS or has_fees_or_prizes(rules):
            stated = clauses_of(group, league.format)
            clauses = [each for each in stated if each.holds(rules) and not each.is_default_zero(rules)]
            report.add(Heading(title), Lines([each.sentence_under(rules) for each in clauses]))
    for change in league.rule_changes:
        sentences = list(rule_change_sentences(league.rules_in(change.week - 1), change.rules, league.format))
        report.add(Heading(f"Changed from {league.format.period} {change.week}"), Lines(sentences))
    return report
