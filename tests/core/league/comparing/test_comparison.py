"""A secretary and a deputy each change their own copy of one league."""

import datetime
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.errors import InputError
from parlour_core.league.comparing.comparison import LeagueComparison, changes_between
from parlour_core.league.edits import group, roster
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.match import Side
from parlour_core.league.model.people import Bowler
from parlour_core.league.model.rulebook.money import Fund, Payment, Transaction
from parlour_core.league.model.rulings import Ruling
from parlour_core.league.model.score import Score
from parlour_core.league.model.week import Week
from support.nights import level_league, lined_up, with_all_scores

SHARED = level_league(teams=2, weeks=3, bowled=1, rules="team_size = 2")
MATCH = SHARED.title_of(SHARED.weeks[0].matches[0])


def with_side(league, week, team, change):
    match = lined_up(league, week)
    at = match.teams.index(team)
    matches = (match.with_side(at, change(match.sides[at])),)
    return league.with_week(week, replace(league.weeks[week - 1], matches=matches))


def with_line(league, week, team, place, change):
    def changed(side):
        return replace(side, lines=tuple(change(x) if x.place == place else x for x in side.lines))

    return with_side(league, week, team, changed)


def with_game(league, week, team, place, pins):
    return with_line(league, week, team, place, lambda line: line.with_score(1, Score(pins)))


def with_substitute(league, week, team, name):
    newcomer = max(league.bowler) + 1
    league = roster.with_bowler(league, Bowler(newcomer, name))
    return with_line(league, week, team, 1, lambda line: replace(line, bowler=newcomer, scores=(Score(100 + week),)))


def renamed(league, bowler, name):
    return roster.with_bowler(league, replace(league.bowler[bowler], name=name))


def listed(own, other):
    return [each[:4] for each in LeagueComparison(own, other).differences]


def taking(own, other, heading=""):
    comparison = LeagueComparison(own, other)
    return comparison.with_differences_taken(
        [at for at, x in enumerate(comparison.differences) if x.headings[0].startswith(heading)]
    )


def names_in(league, week):
    return sorted(league.bowler[each].name for each in league.weeks[week - 1].bowlers)


def test_a_score_is_listed_under_its_week_and_match_with_both_values():
    assert listed(with_game(SHARED, 1, 2, 1, 171), SHARED) == [
        (("Week 1", MATCH), "B1", "150, 171, 150", "150, 150, 150")
    ]


def test_a_deputys_week_comes_back_and_the_secretarys_correction_stays():
    secretary, deputy = with_game(SHARED, 1, 2, 1, 171), with_all_scores(SHARED, 2, 0, "160")
    assert taking(secretary, deputy, "Week 2") == with_all_scores(secretary, 2, 0, "160")


def test_newcomers_to_whom_each_copy_gave_one_id_stay_two_people():
    secretary, deputy = with_substitute(SHARED, 1, 1, "Sue"), with_substitute(SHARED, 2, 2, "Ravi")
    league = taking(secretary, deputy, "Week 2")
    assert (names_in(league, 1), names_in(league, 2)) == (["A2", "B1", "B2", "Sue"], ["B2", "Ravi"])


def test_a_newcomer_with_another_id_in_each_copy_stays_one_person():
    secretary = with_substitute(with_substitute(SHARED, 1, 1, "Sue"), 1, 2, "Ravi")
    league = taking(secretary, with_substitute(SHARED, 2, 2, "ravi"), "Week 2")
    assert (league.bowlers, names_in(league, 2)) == (secretary.bowlers, ["B2", "Ravi"])


def test_a_corrected_name_is_one_difference():
    assert listed(renamed(SHARED, 1, "Ada"), SHARED) == [(("Bowlers", "Ada"), "Name", "Ada", "A1")]


def test_rules_are_given_as_the_sentences_that_differ():
    changed = with_rules_changed(SHARED, lambda rules: rules.changed("handicap", base=200), 2)
    ((_, what, own, other),) = listed(changed, SHARED)
    assert (what, own.startswith("From week 2"), "200" in own, "220" in other) == ("Rules", True, True, True)


def test_half_of_a_swap_is_refused_with_the_way_on():
    def swapped(side):
        return replace(side, lines=tuple(replace(x, place=3 - x.place) for x in reversed(side.lines)))

    with pytest.raises(InputError, match=r"twice\. Tick the differences that go with"):
        LeagueComparison(SHARED, with_side(SHARED, 1, 1, swapped)).with_differences_taken([0])


def test_a_groups_nights_are_matched_by_date():
    def with_night(league, day, pins):
        league, night = group.with_night(league, datetime.date(2026, 5, day))
        league = group.with_game(league, night, 1, 0, Score(pins))
        return replace(league, payments=(*league.payments, Payment(1, night, Decimal(day))))

    shared = with_night(roster.with_bowler(group.new_group("Friends"), Bowler(1, "Ada")), 1, 101)
    own, other = with_night(shared, 15, 115), with_night(shared, 8, 108)
    league = taking(own, other, "Night 2 (8 May")
    assert [(week.date.day, week.lines[0].recorded) for week in league.weeks] == [
        (1, (101,)),
        (8, (108,)),
        (15, (115,)),
    ]
    assert sorted((each.week, each.amount) for each in league.payments) == [(1, 1), (2, 8), (3, 15)]
    assert (LeagueComparison(own, other).with_differences_taken([]), taking(own, other)) == (own, other)


def test_a_group_is_no_copy_of_a_league():
    with pytest.raises(InputError, match="That is a group and this is a league"):
        LeagueComparison(SHARED, group.new_group("Friends"))


def test_changes_lead_with_corrections_and_count_new_scores():
    newer = with_all_scores(with_game(SHARED, 1, 2, 1, 171), 2, 0, "160")
    assert changes_between(SHARED, replace(newer, payments=(Payment(1, 2, Decimal(5)),))) == [
        f"Week 1, {MATCH}, B1: 150, 150, 150 → 150, 171, 150",
        "Week 2: scores entered for 1 match",
        "Week 2: payment entered for A1",
    ]


EDITS = [
    lambda x, week, team: with_game(x, week, team, team, 100 * team + week),
    lambda x, week, team: with_all_scores(x, week, 0, str(140 + team)),
    lambda x, week, team: with_substitute(
        x, week, team, ("Quentin", "Ravi", "Sue")[week - 1] + " " + "xy"[team - 1] * 9
    ),
    lambda x, week, team: with_side(x, week, team, lambda _: Side(team, forfeit=True)),
    lambda x, week, team: with_side(x, week, team, lambda side: replace(side, ruling=Decimal(week))),
    lambda x, week, team: renamed(x, team, f"Bowler {week}{team}"),
    lambda x, week, team: replace(x, weeks=(*x.weeks, Week(note=f"Added {week}")), centre=f"Centre {team}"),
    lambda x, week, team: replace(x, payments=(*x.payments, Payment(team, week, Decimal(5)))),
    lambda x, week, team: replace(x, rulings=(*x.rulings, Ruling(team, week, week, average=170))),
    lambda x, week, team: with_rules_changed(x, lambda rules: rules.changed("handicap", base=200 + team), week),
    lambda x, week, team: replace(
        x,
        transactions=(*x.transactions, Transaction(datetime.date(2026, 9, week), "Raffle", Fund.PRIZES, Decimal(team))),
    ),
]


@st.composite
def copies(draw):
    league = SHARED
    for edit in draw(st.lists(st.sampled_from(EDITS), max_size=6)):
        with suppress(InputError):
            league = edit(league, draw(st.integers(1, 3)), draw(st.integers(1, 2)))
    return league


def content(league):
    """What a league holds, whatever its ids and the order of its lists."""
    sides = [side for week in range(1, 4) for side in lined_up(league, week).sides]
    return (
        [(side.forfeit, side.ruling, [(league.name_of(x), x.scores) for x in side.lines]) for side in sides],
        sorted(bowler.name for bowler in league.bowlers),
        [sorted(map(repr, each)) for each in (league.payments, league.rulings, league.transactions)],
        (league.weeks[3:], league.centre, league.rule_changes, league.first_rules),
    )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(copies(), copies())
def test_taking_nothing_keeps_our_own_and_taking_everything_gives_the_other(own, other):
    assert LeagueComparison(own, other).with_differences_taken([]) == own
    assert content(taking(own, other)) == content(other)
    assert all(each.own != each.other for each in LeagueComparison(own, other).differences)
