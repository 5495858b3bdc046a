import datetime
from dataclasses import replace
from decimal import Decimal

from parlour_core.formats.text import to_text
from parlour_core.league.edits.money import with_transaction
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.model.league import League
from parlour_core.league.model.rulebook.money import Fund, Transaction
from parlour_core.league.money.ledger import uses_money
from parlour_core.league.reports.money import statement_report
from parlour_core.league.results.season import Season
from support.treasury import PLAIN, league_of

SPONSOR = Transaction(datetime.date(2026, 9, 1), "Sponsor", Fund.PRIZES, Decimal(100))
BILL = Transaction(datetime.date(2026, 9, 10), "The centre", Fund.LANES, Decimal(-24))


def rows(league, week):
    return [" ".join(line.split()) for line in to_text(statement_report(Season(league), week)).splitlines()]


def test_each_fund_has_its_part_of_what_was_paid_with_its_other_money():
    league = league_of(PLAIN, paid=[("Ann", 1, 20), ("Al", 1, 10)])
    assert rows(replace(league, transactions=(BILL, SPONSOR)), 1)[:17] == [
        "Fund Fees paid Other income In Out In hand",
        "Lanes 18.00 0.00 18.00 24.00 -6.00",
        "Prizes 10.50 100.00 110.50 0.00 110.50",
        "Expenses 1.50 0.00 1.50 0.00 1.50",
        "Total 30.00 100.00 130.00 24.00 106.00",
        "",
        "This counts all the money that has been entered, up to Thursday 10 September 2026.",
        "",
        "Still to come in: 20.00 of arrears, from Bea 10.00 and Bo 10.00.",
        "Of the fees, 10.00 was paid ahead.",
        "The fund for lanes has paid out 6.00 more than it has taken in.",
        "",
        "Other income and spending",
        "Date Note Fund In Out",
        "2026-09-01 Sponsor Prizes 100.00",
        "2026-09-10 The centre Lanes 24.00",
        "Total 100.00 24.00",
    ]


def test_arrears_that_are_paid_after_the_fees_changed_go_to_the_funds_of_their_own_week():
    league = league_of(PLAIN, PLAIN, paid=[("Ann", 2, 30)])
    league = with_rules_changed(league, lambda rules: rules.changed("fees", lanes=Decimal(16)), 2)
    assert [row.split()[1] for row in rows(league, 2)[1:4]] == ["22.00", "7.00", "1.00"]


def test_an_earlier_weeks_statement_stops_before_the_next_night():
    league = replace(league_of(PLAIN, PLAIN), transactions=(SPONSOR, BILL))
    weeks = (replace(week, date=datetime.date(2026, 9, day)) for week, day in zip(league.weeks, (3, 10), strict=True))
    league = replace(league, weeks=tuple(weeks))
    assert [rows(league, week)[4].split()[-1] for week in (1, 2)] == ["100.00", "76.00"]
    assert rows(league, 1)[6].endswith(
        "before Thursday 10 September 2026. It leaves out 0 later payments and 1 later entry."
    )


def test_one_of_two_like_transactions_is_changed_or_removed():
    league = with_transaction(with_transaction(League(), SPONSOR), SPONSOR)
    assert uses_money(league)
    assert with_transaction(league, BILL, SPONSOR).transactions == (BILL, SPONSOR)
    assert with_transaction(league, None, SPONSOR).transactions == (SPONSOR,)
