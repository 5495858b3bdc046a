from dataclasses import replace
from decimal import Decimal

import pytest
from PySide6.QtCore import QLocale

from parlour_core.formats.text import to_text
from parlour_core.league.results.season import Season
from parlour_desktop.ui.notes import visible_refusal_in
from support import example
from support.league import league_of
from support.leaguetab import open_league, pick, saving_to, shown, turn_to
from support.mixed_league import mixed_league


@pytest.fixture
def page(user, tmp_path):
    """One week bowled, and nothing paid."""
    open_league(user, replace(mixed_league(1), payments=()), tmp_path)
    page = turn_to(user, "Money")
    page.payments.grid.setFocus()
    return page


def balances(page):
    return [row[2] for row in shown(page.payments.names)]


def paid(page):
    return sum(each.amount for each in page.league.payments)


def test_space_pays_enter_skips_and_an_amount_is_typed(user, page):
    user.type(" \n$42\n+10,5\n")
    assert balances(page)[:6] == ["0.00", "-21.00", "21.00", "0.00", "-10.50", "-21.00"]
    user.press("Ctrl+Z", "Up", "Up", "Delete")
    assert balances(page)[:5] == ["0.00", "-21.00", "21.00", "-21.00", "-21.00"]


def test_holding_space_pays_each_place_once_though_a_substitute_paid(user, page):
    substitute = next(bowler for bowler in page.league.weeks[0].bowlers if bowler > 48)
    names = [row[1] for row in shown(page.payments.names)]
    user.click_cell(page.payments.grid, names.index(page.league.bowler[substitute].name), 0)
    assert page.payments.hint.text().startswith("Stood in for")
    user.type(" ")
    user.click_cell(page.payments.grid, 0, 0)
    user.type(" " * 55)
    assert (set(balances(page)[:48]), paid(page)) == ({"0.00"}, 48 * 21)


def test_everybody_pays_in_one_step_that_undoes(user, page):
    user.type("5\n")
    user.click("Everybody paid week 1")
    assert paid(page) == 5 + 47 * 21
    user.press("Ctrl+Z")
    assert paid(page) == 5


def test_several_weeks_are_paid_ahead_or_pasted(user, page):
    user.press("Shift+Right", "Shift+Right", "Space")
    user.click_cell(page.payments.grid, 1, 0)
    user.paste("21\t21\n20.5\t\n")
    assert balances(page)[:3] == ["42.00", "21.00", "-0.50"]


def test_what_is_no_amount_is_refused_in_its_cell(user, page):
    user.type("21.005\n")
    assert "at most 2 decimals" in visible_refusal_in(user.window).text()
    user.press("Escape")
    assert paid(page) == 0


def test_amounts_are_in_the_systems_currency(user, page, tmp_path):
    before = QLocale()
    QLocale.setDefault(QLocale("sv_SE"))
    try:
        user.type("21,50 kr\n")
        user.will([tmp_path / "page.html"]).press("Ctrl+E")
        user.will(*saving_to(user, tmp_path / "listed.html"))
        pick(user, "Reports", "Balances")
    finally:
        QLocale.setDefault(before)
    assert page.summary.text().replace("\xa0", " ").startswith("21,50 kr paid")
    assert all("Amounts are in SEK." in (tmp_path / name).read_text("utf-8") for name in ("page.html", "listed.html"))


def test_prizes_beyond_the_fund_are_explained_and_awards_can_be_lowered(user, page):
    def award(amount):
        return lambda _: (user.fill("High game", amount), user.click("Apply"))

    user.click_tab(page.views.tabBar(), "Prizes")
    user.will(award(900)).click("Prize list…")
    assert "the prize fund is only 516.00" in page.prizes.fund.text()
    user.will(award(9)).click("Prize list…")
    assert ["High game", "9.00"] in [row[::3] for row in shown(page.prizes.awards)]
    assert sum(Decimal(row[-1]) for row in shown(page.prizes.prizes)[:-1]) == 48 * Decimal("10.75")


def test_prizes_name_those_who_lose_an_award_for_want_of_a_sex(user, tmp_path):
    league = mixed_league(2)
    open_league(user, replace(league, bowlers=tuple(replace(each, sex=None) for each in league.bowlers)), tmp_path)
    page = turn_to(user, "Money")
    user.click_tab(page.views.tabBar(), "Prizes")
    best = max(Season(league).records(2), key=lambda record: record.high_game).bowler.name
    assert page.prizes.warnings.isVisible() and best in page.prizes.warnings.text()
    assert page.prizes.warnings.text().removeprefix("⚠ ") in to_text(page.report()())


def test_the_page_appears_once_there_are_fees(user, tmp_path):
    open_league(user, league_of(example("league.csv").encode()), tmp_path)
    user.menu("League", "Fees and prizes")
    user.type("10\n")
    assert set(balances(turn_to(user, "Money"))) == {"-20.00"}


def test_a_payment_that_lacks_its_point_is_marked(user, page):
    user.type("2100\n42\n")
    assert [bool(page.payments.grid.cells.cell(row, 0).doubt) for row in (0, 1)] == [True, False]


def test_the_fees_are_in_view_on_the_first_visit_to_the_rules(user, window):
    user.press("Ctrl+4")
    user.menu("League", "Fees and prizes")
    user.wait_until(lambda: not window.focusWidget().visibleRegion().isEmpty())
    assert window.focusWidget().accessibleName() == "The fee for the lanes"
