"""What holds for any league under any rules."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.league.edits.rules import with_rules
from parlour_core.league.edits.schedule.dates import with_date
from parlour_core.league.edits.scores import entry
from parlour_core.league.model.rulebook.rules import GROUPS, Bye
from parlour_core.league.model.rulings import Correction, Ruling
from parlour_core.league.model.score import read_score
from parlour_core.league.results.example import worked_example
from parlour_core.league.results.season import Season
from support.nights import level_league, with_all_scores
from support.seasons import all_figures, random_leagues, random_rules


@given(random_leagues())
def test_won_lost_and_unearned_add_up_to_the_points_on_offer(league):
    rules = league.first_rules
    offer = (
        2 * rules.points.game + rules.points.series + 3 * (2 * rules.points.bowler_game + rules.points.bowler_series)
    )
    for result in Season(league).results:
        expected = 0 if result.match.is_bye and rules.forfeit.bye is Bye.NOTHING else offer
        assert all(side.won - side.bonus + side.lost + side.unearned == expected for side in result.sides)
        assert sum(side.won - side.bonus for side in result.sides) <= offer


@given(random_leagues(), random_rules(), st.integers(2, 4))
def test_a_change_from_a_week_leaves_earlier_weeks_alone_and_rules_the_rest(league, rules, week):
    before, after = Season(league), Season(with_rules(league, rules, week))
    throughout = Season(replace(league, first_rules=rules))
    for number in range(1, 5):
        expected = before if number < week else throughout
        assert all_figures(after.results_in(number)) == all_figures(expected.results_in(number))
    assert [row[:8] for row in after.standings(1, week - 1)] == [row[:8] for row in before.standings(1, week - 1)]


@given(random_leagues())
def test_each_explanation_ends_in_the_figure_that_was_used(league):
    for side in (side for result in Season(league).results for side in result.sides):
        figures = [(total, total.pins) for total in (*side.games, side.series)]
        figures += [(award, award.won) for award in side.awards if award.share]
        for line in side.lines:
            figures += [(line.average, line.average.value), (line.handicap, line.handicap.value)]
            figures += [(game, game.pins) for game in line.games if game]
        for figure, value in figures:
            assert Decimal(re.search(r"(-?[\d.]+)( points?)?\.$", figure.why())[1]) == value, figure.why()


def _edited(league, kind, week, bowler):
    season, match = Season(league), league.weeks[week - 1].matches[0]
    if kind == "ruling":
        return replace(league, rulings=(Ruling(bowler, week, 4, average=111, handicap=7),))
    if kind == "correction":
        return replace(league, corrections=(Correction(bowler, week, 90),))
    if kind == "entering":
        return replace(league, bowlers=tuple(replace(x, entering=99) if x.id == bowler else x for x in league.bowlers))
    if kind == "moved":
        return entry.with_match(season, week, 0, replace(match, after_week=4))
    if kind == "points":
        return entry.with_match(season, week, 0, entry.with_ruling(league, week, match, [Decimal(0)] * 2, ""))
    if kind == "rules":
        return with_rules(league, league.first_rules.changed("handicap", base=299), week)
    if not match.sides[0].lines:
        return league
    return entry.with_match(season, week, 0, entry.with_score(match, 0, bowler % 3, 0, read_score(kind)))


@settings(max_examples=20)
@given(random_leagues(), st.integers(1, 4), st.integers(0, 14))
def test_reusing_results_across_an_edit_and_its_undoing_equals_starting_afresh(league, week, bowler):
    season = Season(league)
    expected = all_figures(season.results)
    for kind in ("ruling", "correction", "entering", "moved", "points", "rules", "277", "a", ""):
        edited = Season(_edited(league, kind, week, bowler), season)
        assert all_figures(edited.results) == all_figures(Season(edited.league).results), kind
        assert all_figures(Season(league, edited).results) == expected, kind


@settings(max_examples=20)
@given(random_leagues(), random_rules())
def test_reusing_results_across_a_change_of_any_one_group_of_rules_equals_starting_afresh(league, other):
    season = Season(league)
    assert season.results
    for group in ("legal_lineup", *filter(None, GROUPS)):
        changed = replace(league, first_rules=replace(league.first_rules, **{group: getattr(other, group)}))
        assert all_figures(Season(changed, season).results) == all_figures(Season(changed).results), group


@given(random_rules())
def test_any_rules_have_a_worked_example(rules):
    assert all(title and words for title, words in worked_example(rules))


def test_reusing_results_follows_a_weeks_new_date_past_a_moved_match():
    league = level_league(bowled=3, start=date(2026, 9, 1))
    league = with_all_scores(league, 2, 0, "210")
    moved = replace(league.weeks[0].matches[0], date=date(2026, 9, 10))
    season = Season(entry.with_match(Season(league), 1, 0, moved))
    assert season.results_in(1)[0].sides[0].lines[0].average.value == 210
    later = Season(with_date(season.league, 2, date(2026, 9, 11)), season)
    assert later.results_in(1)[0].sides[0].lines[0].average.value == 150
