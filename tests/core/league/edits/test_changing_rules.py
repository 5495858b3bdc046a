import re
from dataclasses import replace

import pytest
from hypothesis import given

from parlour_core.errors import InputError
from parlour_core.league.edits.rules import with_rule_change_backdated, with_rules, without_rule_change
from parlour_core.league.model.bylaws import MONEY_GROUPS, clauses_of, rule_change_sentences
from parlour_core.league.model.formats import FORMATS
from parlour_core.league.model.rulebook.presets import POINT_SYSTEMS
from parlour_core.league.model.rulebook.rules import GROUPS, LeagueRules
from parlour_core.league.results.example import worked_example
from parlour_core.league.storage.rulesfile import read_rules
from support import ROOT
from support.nights import level_league
from support.seasons import random_rules

LEAGUE = level_league(weeks=12)


def voted(league, week, group, **values):
    return with_rules(league, league.rules_in(week).changed(group, **values), week)


def by_week(league, group, key, weeks=(1, 5, 9)):
    return [getattr(league.rules_in(week).group(group), key) for week in weeks]


def test_a_change_holds_until_a_later_vote_on_the_same_setting():
    league = voted(voted(LEAGUE, 9, "handicap", base=230), 1, "handicap", base=210, most=99)
    assert (by_week(league, "handicap", "base"), by_week(league, "handicap", "most")) == ([210, 210, 230], [99] * 3)


def test_a_later_vote_on_an_alternative_holds_too():
    league = voted(voted(LEAGUE, 9, "absent", less=5), 5, "absent", score=140)
    assert [by_week(league, "absent", key) for key in ("less", "score")] == [[10, None, 5], [None, 140, None]]


def test_a_change_is_taken_back_or_backdated_and_the_others_stay():
    league = voted(voted(LEAGUE, 5, "handicap", base=230), 9, "vacant", score=100)
    assert without_rule_change(league, 5) == voted(LEAGUE, 9, "vacant", score=100)
    assert with_rule_change_backdated(league, 9) == voted(
        voted(LEAGUE, 1, "vacant", score=100), 5, "handicap", base=230
    )


def test_fewer_games_are_refused_where_they_were_bowled():
    with pytest.raises(InputError, match="Week 1 has scores for game 3"):
        voted(level_league(bowled=1), 1, "", games=2)


def test_amendments_say_what_is_new_what_changed_and_what_is_dropped():
    before = read_rules("[handicap]\nmost = 90")
    after = read_rules("[absent]\nscore = 140\n[vacant]\nscore = 100\n[handicap]\nnegative = true")
    assert list(rule_change_sentences(before, after)) == [
        "No longer: No handicap is more than 90 pins a game.",
        "A bowler above the base has a negative handicap.",
        "An absent bowler scores 140, with their own handicap.",
        "A vacant place scores 100 (was 120), with the handicap of that average.",
    ]


@pytest.mark.parametrize("group", GROUPS)
def test_every_setting_is_in_exactly_one_sentence(group):
    everywhere = set()
    for league_format in FORMATS.values():
        stated = [key for clause in clauses_of(group, league_format) for key in {clause.key, *clause.keys}]
        assert len(stated) == len(set(stated))
        everywhere.update(stated)
    assert everywhere == set(LeagueRules().group(group).declared())


@given(random_rules())
def test_any_rules_have_an_example_and_sentences_that_read_back(rules):
    assert all(arithmetic.endswith(".") for _, arithmetic in worked_example(rules))
    for clause in (clause for group in filter(None, GROUPS) for clause in clauses_of(group)):
        for key in clause.keys if clause.holds(rules) else ():
            assert clause.with_text(rules, key, clause.declared[key].kind.write(clause.value(rules, key))) == rules


@pytest.mark.parametrize(("size", "games"), [(2, 3), (3, 3), (3, 4), (4, 3), (5, 3)])
def test_match_play_comes_to_thirty_points(size, games):
    (preset,) = (each for name, each in POINT_SYSTEMS.items() if name.startswith("30"))
    assert preset(LeagueRules(team_size=size, games=games)).points_on_offer(size) == 30
    with pytest.raises(InputError, match="more than 30"):
        preset(replace(LeagueRules(team_size=size, games=games), team_size=8))


def test_the_manual_has_every_setting_with_its_default():
    page = (ROOT / "docs/manual/league-files.md").read_text("utf-8")
    (text,) = re.findall(r"```text rules.toml\n(.*?)```", page, re.DOTALL)
    keys = [key for name in GROUPS if name not in MONEY_GROUPS for key in LeagueRules().group(name).declared()]
    assert (read_rules(text), re.findall(r"^(?:# )?(\w+) =", text, re.MULTILINE)) == (LeagueRules(), keys)
