from decimal import Decimal

import pytest
from PySide6.QtCore import QLocale

from parlour_core.errors import InputError
from parlour_desktop.league.money.currency import read_typed_amounts
from support import needs, pdf_pages
from support.leaguetab import choose, open_league, saving_to, shown, turn_to
from support.treasury import LEVEL_ON_POINTS, PLAIN, league_of
from support.user import words_in


@pytest.fixture
def locale(qapp):
    before = QLocale()
    yield lambda name: QLocale.setDefault(QLocale(name))
    QLocale.setDefault(before)


def view_of(user, league, folder, title):
    open_league(user, league, folder)
    page = turn_to(user, "Money")
    user.click_tab(page.views.tabBar(), title)
    return page


@needs("pdftotext")
def test_a_treasurer_enters_a_voted_list_and_a_sponsor_and_prints_the_statement(locale, user, tmp_path):
    locale("en_US")
    page = view_of(
        user, league_of(PLAIN, ("", ""), rules="[prizes]\nplaces = [100]", paid=[("Ann", 1, 10)]), tmp_path, "Prizes"
    )

    def vote(dialog):
        user.fill("The places' prizes", "500, 300, 200")
        assert "1st $500.00, 2nd $300.00, 3rd $200.00." in words_in(dialog) and "$972.00 short" in words_in(dialog)
        user.press("Return")

    user.will(vote).click("Prize list…")
    assert [row[-1] for row in shown(page.prizes.prizes)] == ["500.00", "300.00", "200.00", "1000.00"]
    assert "as if the season ended now" in page.prizes.remarks.text()
    user.click_tab(page.views.tabBar(), "Statement")
    user.will(lambda _: user.type("Joe's <b>Garage\t$1,000\tP\n")).click("Add income…")
    user.will(*saving_to(user, tmp_path / "meeting.pdf")).click("Print the statement…")
    (printed,) = pdf_pages(tmp_path / "meeting.pdf")
    assert ["Prizes", "3.50", "1,000.00", "1,003.50", "0.00", "1,003.50"] in map(str.split, printed.splitlines())
    assert "Joe's <b>Garage" in printed
    user.click_tab(page.views.tabBar(), "Prizes")
    assert page.prizes.fund.text().endswith("$28.00 left over.")


def test_spending_needs_its_fund_and_can_be_changed_removed_and_undone(user, tmp_path):
    page = view_of(user, league_of(PLAIN), tmp_path, "Statement")

    def spend(dialog):
        user.type("Trophies\t40\n")
        assert "Choose the fund that it comes out of" in words_in(dialog)
        user.type("E\n")

    def in_hand():
        return [row[-1] for row in shown(page.statement.funds)]

    user.will(spend).click("Add spending…")
    assert in_hand() == ["0.00", "0.00", "-40.00", "-40.00"]
    user.will(lambda _: user.fill("Amount", "45.50\n")).click("Change…")
    assert in_hand()[-1] == "-45.50"
    user.click("Remove")
    assert shown(page.statement.transactions) == [] and not user.button("Remove").isEnabled()
    user.press("Ctrl+Z")
    assert in_hand()[-1] == "-45.50"


def test_a_tie_for_first_is_named_and_settled_in_each_way(user, tmp_path):
    view = view_of(user, league_of(*LEVEL_ON_POINTS, rules="[prizes]\namounts = [140, 60]"), tmp_path, "Prizes").prizes

    def paid():
        return {row[1]: Decimal(row[-1]) for row in shown(view.prizes)[:-1]}

    def roll_off(dialog):
        user.click("By a roll-off")
        user.click("Apply")
        assert "Choose the winner of the roll-off" in words_in(dialog)
        choose(user, "Winner of the roll-off", "A")
        user.click("Apply")

    assert view.tie.text().startswith("B and A are level for first place") and paid() == {"A": 100, "B": 100, "C": 0}
    user.will(lambda _: (user.click("By total pins, with handicap"), user.click("Apply"))).click("Settle the tie…")
    assert paid() == {"A": 60, "B": 140, "C": 0}
    user.will(roll_off).click("Settle the tie…")
    assert paid() == {"A": 140, "B": 60, "C": 0}


def test_the_prize_list_comes_back_as_it_was_set(user, tmp_path):
    rules = '[prizes]\nplaces = [62.5, 37.5]\nper_point = 0.5\none_award_each = true\nawards = { "high game" = [2, 1] }'
    league = league_of(PLAIN, rules=rules)
    page = view_of(user, league, tmp_path, "Prizes")
    user.will("Apply").click("Prize list…")
    assert page.league == league


@pytest.mark.parametrize(
    ("name", "text", "amounts"),
    [
        ("en_US", "500,300,200", [500, 300, 200]),
        ("en_US", "$500 $300", [500, 300]),
        ("en_US", "$1,200, $800.50,", [1200, 800.5]),
        ("en_US", "1,200", [1200]),
        ("en_US", "25/15/10", [25, 15, 10]),
        ("en_US", "40%, 60%", [40, 60]),
        ("en_US", "$500, $300 and $200", [500, 300, 200]),
        ("en_US", "500,300, 200", None),
        ("en_US", "1,200,800", None),
        ("en_US", "1 200 800", None),
        ("de_DE", "1.200 €; 7,50 €", [1200, 7.5]),
        ("de_DE", "7,50", [7.5]),
        ("de_DE", "1,200", None),
        ("sv_SE", "1 200 kr, 800 kr", [1200, 800]),
    ],
)
def test_a_list_of_amounts_is_read_as_it_was_meant_or_refused(locale, name, text, amounts):
    locale(name)
    if amounts is None:
        with pytest.raises(InputError, match=r"two ways|thousands"):
            read_typed_amounts(text, "A prize")
    else:
        assert list(read_typed_amounts(text, "A prize")) == amounts


def test_one_who_paid_only_their_arrears_is_still_counted_and_listed(user, tmp_path):
    paid = [("Ann", 2, 10), *((name, 1, 20) for name in ("Al", "Bea", "Bo"))]
    page = view_of(user, league_of(PLAIN, PLAIN, paid=paid), tmp_path, "Payments")
    assert page.payments.night.text().endswith("handed in, 1 paid but still in arrears")
    user.click_tab(page.views.tabBar(), "Arrears and totals")
    assert shown(page.arrears) == [["Ann", "10.00"], ["Total", "10.00"]]
