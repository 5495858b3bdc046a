"""The Rules page, and New."""

from dataclasses import dataclass
from fractions import Fraction

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from parlour_core.league.model.bylaws import clauses_of
from parlour_core.league.model.rulebook import rules as declarations
from parlour_core.league.model.rulebook.rules import GROUPS, HandicapBy, LeagueRules
from parlour_core.league.model.rulebook.settings import Whole, setting
from parlour_core.league.storage.leaguefile import read_league_file
from parlour_core.league.storage.rulesfile import read_rules
from parlour_desktop.league.rules.prose import Prose
from parlour_desktop.league.rules.sentences import Sentence
from support.league import table
from support.leaguetab import choose, open_league, turn_to
from support.nights import level_league
from support.user import words_in


@pytest.fixture
def rules_of(user, tmp_path):
    def opened(**details):
        open_league(user, level_league(**details), tmp_path)
        return turn_to(user, "Rules")

    return opened


def sentences(page):
    """Those in view that hold."""
    in_view = (each for each in page.findChildren(Sentence) if each.isVisible() and each.switch.isChecked())
    return [each.switch.accessibleName() for each in in_view]


def unfold_all(user, page):
    for each in page.findChildren(QAbstractButton):
        if each.isVisible() and each.accessibleName().startswith("More rules"):
            each.click()
    user.settle()


def handicaps(page):
    return [result.sides[0].lines[0].handicap.value for result in page.document.season.results]


def test_a_leagues_bylaws_are_typed_in_and_read_back(user, rules_of):
    page = rules_of()
    user.fill("The handicap percentage", "95\t225\t")
    user.click("More rules: Handicap")
    user.fill("The highest handicap", "147\n")
    choose(user, "The rounding of handicaps", "rounded to")
    user.click("Fewer rules: Handicap")
    user.click("More rules: Absent bowlers")
    user.click("An absent bowler scores 140, with their own handicap.")
    user.fill("The points for a game", "1\n")
    expected = '[handicap]\npercent = 95\nbase = 225\nmost = 147\nrounding = "nearest"\n[absent]\nscore = 140\n'
    assert (page.league.first_rules, page.league.rule_changes) == (read_rules(expected + "[points]\ngame = 1"), ())
    assert {
        "No handicap is more than 147 pins a game.",
        "Handicaps are rounded to the nearest pin.",
        "An absent bowler scores 140, with their own handicap.",
        "A team wins 1 point for each game and 1 for the series. A tie splits them.",
    } < set(sentences(page))
    assert not [each for each in sentences(page) if "average less 10" in each or "women" in each]


def test_every_setting_has_a_field_and_only_the_common_ones_show_at_first(user, rules_of):
    page = rules_of()

    def in_view():
        fields = (*page.findChildren(QLineEdit), *page.findChildren(QComboBox))
        switches = (x.clause.setting.title for x in page.findChildren(Sentence) if x.switch.isVisible())
        return {*(each.accessibleName() for each in fields if each.isVisible()), *switches}

    clauses = [clause for name in GROUPS if name != "prizes" for clause in clauses_of(name)]
    stated = [(clause.group, clause.declared[key]) for clause in clauses for key in (clause.key, *clause.keys)]
    titles = {each.title for _, each in stated}
    common = {each.title for group, each in stated if group != "fees" and not each.rare}
    assert in_view() & titles == common
    user.click("Add fees and prizes")
    unfold_all(user, page)
    assert in_view() >= titles


def test_a_new_rule_needs_no_change_in_the_window(user, window, monkeypatch):
    @dataclass(frozen=True)
    class WithMercy(declarations.VacantRules):
        mercy: int | None = setting(None, "The mercy", Whole(0, 50), "Losers get {mercy} pins.", rare=True, usual=5)

    plain = LeagueRules.__post_init__

    def with_the_new_rule(rules):
        if not isinstance(rules.vacant, WithMercy):
            object.__setattr__(rules, "vacant", WithMercy(**vars(rules.vacant)))
        plain(rules)

    monkeypatch.setattr(LeagueRules, "__post_init__", with_the_new_rule)
    user.press("Ctrl+4")
    window.tab.document.load(level_league(bowled=1))
    page = turn_to(user, "Rules")
    user.click("More rules: Vacant places")
    user.fill("The mercy", "7\n")
    assert page.league.rules_in(page.league.next_week).vacant.mercy == 7
    assert "Losers get 7 pins." in sentences(page)
    assert "Losers get 7 pins." in words_in(page.history)


def test_the_example_follows_the_typing_and_a_bad_value_is_held(user, rules_of):
    page = rules_of()
    user.fill("The handicap base", "230")
    assert "90% of (230 − 164) = 59.4" in words_in(page.example)
    user.type("0\n")
    assert ("from 0 to 300" in user.refusal, page.document.modified) == (True, False)
    user.press("Escape")
    assert "90% of (220 − 164)" in words_in(page.example)


def test_a_new_base_in_week_9_leaves_weeks_1_to_8(user, window, rules_of):
    page = rules_of(weeks=10, bowled=8, rules="team_size = 1")
    before = table(page.league)
    user.fill("The handicap base", "230\n")
    assert (table(page.league), page.from_week.currentText()) == (before, "week 9, the next to be bowled")
    assert "a base of 230 (was 220)." in words_in(page.history)
    turn_to(user, "Scores")
    user.hurry("150\n" * 6)
    assert handicaps(page) == [63] * 8 + [72]
    turn_to(user, "Rules")
    assert page.from_week.week == 10
    user.will("Change them").click("Apply from week 1")
    assert (handicaps(page), page.league.rule_changes) == ([72] * 9, ())


def test_an_earlier_week_first_lists_what_would_change(user, window, rules_of):
    page = rules_of(bowled=2, rules="team_size = 1")
    choose(user, "Changes apply from", "week 2")

    def read_and_cancel(_):
        listed = user.find("Results that change").toPlainText().splitlines()
        assert sorted(listed) == [f"Week 2: the handicap of {name} goes from 63 to 72" for name in ("A1", "B1")]
        user.click("Cancel")

    user.will(read_and_cancel).fill("The handicap base", "230\n")
    assert (page.document.modified, user.find("The handicap base").text()) == (False, "220")
    assert "90% of (220 − 164)" in words_in(page.example)
    user.will("Change them").fill("The handicap base", "230\n")
    user.wait_until(lambda: window.tab.changes.is_up_to_date)
    assert (handicaps(page), window.tab.changes.isVisible()) == ([63, 72], False)
    user.will("Change them").click("Take back")
    assert handicaps(page) == [63, 63]


def test_the_legal_line_up_shows_the_number_in_force(user, rules_of):
    page = rules_of()
    user.fill("The number of bowlers a team", "5\n")
    assert (user.find("The legal line-up").text(), page.league.first_rules.legal_lineup) == ("3", None)
    user.click("A legal line-up is 3 bowlers. With fewer, a team forfeits the game.")
    assert page.league.first_rules.legal_lineup == 0
    user.fill("The legal line-up", "4\n")
    assert "A legal line-up is 4 bowlers. With fewer, a team forfeits the game." in sentences(page)


def test_fees_that_come_in_mid_season_apply_from_week_1(user, rules_of):
    page = rules_of(bowled=2)
    assert not [each for each in sentences(page) if "pays" in each]
    user.click("Add fees and prizes")
    user.type("9.75\t10.75\t")
    assert (page.league.first_rules.fees.nightly, page.league.rule_changes) == (20.5, ())
    assert "Each night a bowler pays 9.75 for the lanes, 10.75 for prizes and 0.00 for expenses." in sentences(page)


def test_a_new_fee_starts_next_week_but_prizes_hold_all_season(user, rules_of):
    page = rules_of(bowled=2, rules="[fees]\nlanes = 5\nprizes = 2.5")
    user.fill("The fee for the lanes", "6\n")
    user.will(lambda _: (user.fill("The prize for a point", "1"), user.press("Return"))).click("Prize list…")
    weeks = [page.league.rules_in(week) for week in (2, 3)]
    assert [(rules.fees.lanes, rules.prizes.per_point) for rules in weeks] == [(5, 1), (6, 1)]
    assert "6.00 + 2.50 + 0.00 = 8.50" in words_in(page.example)


def test_a_rules_file_is_saved_and_opened(user, rules_of, write, tmp_path):
    page = rules_of(bowled=1)
    user.will([write("bad.toml", "[handicap]\nbsae = 1")], "OK").menu("League", "Open a rules file")
    assert "there is base under [handicap]" in user.read[-1]
    user.open(write("good.toml", '[handicap]\npercent = "66 2/3"\nby = "team"\n[fees]\nlanes = 5'))
    handicap = page.league.rules_in(2).handicap
    assert (handicap.percent, handicap.by) == (Fraction(200, 3), HandicapBy.TEAM)
    assert page.league.first_rules == read_rules("[fees]\nlanes = 5")
    assert "A team's handicap comes from the sum of its bases less the sum of its averages." in sentences(page)
    user.will([tmp_path / "ours"]).menu("League", "Save a rules file")
    assert read_rules((tmp_path / "ours.toml").read_text("utf-8")) == page.league.rules_in(2)


def test_save_takes_the_rule_that_is_being_typed(user, rules_of, tmp_path):
    rules_of()
    user.fill("The handicap base", "230")
    user.press("Ctrl+S")
    assert read_league_file(tmp_path / "test.league").first_rules.handicap.base == 230
    user.will([tmp_path / "rules.txt"]).press("Ctrl+E")
    printed = (tmp_path / "rules.txt").read_text("utf-8")
    assert "a base of 230" in printed and " 0 " not in printed


def test_a_week_that_is_half_entered_is_pointed_out(user, rules_of):
    page = rules_of(teams=4, rules="team_size = 1")
    turn_to(user, "Scores")
    user.hurry("150\n" * 6)
    turn_to(user, "Rules")
    assert "Week 1 stays as it is. Week 1 still lacks scores." in words_in(page)


def test_the_leagues_name_centre_and_officers(user, rules_of):
    page = rules_of()
    user.fill("League's name", "Owls\n")
    user.fill("Bowling centre", "Moon Lanes\n")
    user.fill("Officers", "Secretary: Ada\n")
    assert (page.league.name, page.league.centre, page.league.officers) == ("Owls", "Moon Lanes", "Secretary: Ada")


def test_sentences_wrap_and_no_field_is_cut_off(user, window, rules_of):
    page = rules_of(rules='[handicap]\nby = "difference"\n[fees]\nlanes = 5')
    unfold_all(user, page)
    assert window.width() == 1024
    for prose in page.findChildren(Prose):
        assert prose.mapTo(page, prose.rect().topRight()).x() < page.example.mapTo(page, page.example.pos()).x()
        assert prose.rect().contains(prose.childrenRect()) or not prose.children()


def test_new_asks_for_the_points_and_the_handicap(user, window):
    def fill(dialog):
        user.click("Create")
        assert "Choose the league's point system" in words_in(dialog)
        user.fill("Bowlers a team", "5")
        choose(user, "Point system", "30-point")
        user.click("Create")
        assert "Choose the league's handicap" in words_in(dialog)
        choose(user, "Handicap", "80% of 210")
        user.click("Create")

    user.press("Ctrl+4")
    user.will(fill).press("Ctrl+N")
    league = window.tab.document.value
    rules = league.first_rules
    assert (rules.points_on_offer(5), rules.handicap.percent, rules.handicap.base) == (30, 80, 210)
    assert (len(league.teams), len(league.weeks), window.tab.page) == (8, 28, window.tab.teams)
    bar = window.tab.pages.tabBar()
    assert "Money" not in [bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)]


def test_a_new_league_that_no_preset_fits_starts_on_its_rules(user, window):
    def fill(_):
        choose(user, "Point system", "Singles")
        choose(user, "Handicap", "Another")
        user.click("Create")

    user.press("Ctrl+4")
    user.will(fill).press("Ctrl+N")
    assert (window.tab.page.title, window.tab.document.value.first_rules.team_size) == ("Rules", 1)
