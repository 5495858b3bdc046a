"""What a sheet says of its bowlers beside their scores."""

from dataclasses import replace
from decimal import Decimal

import pytest

from parlour_core.errors import InputError
from parlour_core.league.model.people import Sex
from parlour_core.league.storage.rulesfile import read_rules
from support import example
from support.league import figures, imported, league_of, reading_of, rows_of, sheet
from support.workbooks import xlsx

TEXT = example("league.csv")


def paying(al, bo):
    return sheet(f"1,A,B,Al,170,100,110,120,{al}", f"1,B,A,Bo,150,150,150,150,{bo}", extra=",Paid")


def paid(league):
    return {(league.bowler[each.bowler].name, each.week): each.amount for each in league.payments}


@pytest.mark.parametrize("amount", ["20.50", "$20.50", "20.5", '"20,50 €"'])
def test_payments_come_from_the_column_paid(amount):
    assert paid(league_of(paying(amount, ""))) == {("Al", 1): Decimal("20.50")}


def test_a_payment_that_is_imported_again_counts_once():
    league = league_of(paying("20", "15"))
    found = imported(paying("20", "18"), into=league)
    assert paid(found.league) == {("Al", 1): 20, ("Bo", 1): 18}
    assert len(found.changes) == 1
    assert paid(league_of(paying("", ""), into=league)) == paid(league)


def test_a_tick_is_the_usual_fee_once_there_is_one():
    reading = reading_of(paying("x", "no"))
    league = reading.result.league
    assert (paid(league), "Set the fees" in reading.notes[0]) == ({}, True)
    league = replace(league, first_rules=read_rules("fees = {lanes = 9.75, prizes = 10}", league.first_rules))
    assert paid(league_of(paying("x", "no"), into=league)) == {("Al", 1): Decimal("19.75")}


def test_what_is_no_amount_is_refused_by_its_cell():
    with pytest.raises(InputError, match=r'cell I3\): "owes" is not an amount'):
        league_of(paying("20", "owes"))


def test_a_record_is_carried_in_once():
    extra = ",Carried pins,Carried games,Gender"
    league = league_of(sheet("1,A,B,Al,,100,100,100,1200,6,female", "1,B,A,Bo,,150,150,150,,,", extra=extra))
    league = league_of(
        sheet("2,A,B,Al,,100,100,100,1500,9,F", "2,B,A,Bo,,150,150,150,450,3,", extra=extra), into=league
    )
    assert [record[:3] for record in figures(league)[1]] == [("Al", 12, 1800), ("Bo", 6, 900)]
    assert league.bowlers[0].sex is Sex.WOMAN


def test_a_workbook_may_keep_its_bowlers_and_its_schedule_on_other_sheets():
    rows = rows_of(TEXT)
    book = {
        "Bowlers": list(dict.fromkeys((row[3], row[4]) for row in rows if row[3])),
        "Schedule": rows_of(example("sheets/schedule.csv")),
        "Scores": [[*row[:2], row[3], *row[5:]] for row in rows],
    }
    assert figures(league_of(xlsx(book))) == figures(league_of(TEXT))


def test_scores_are_not_taken_for_a_schedule():
    assert reading_of(xlsx({"Scores": rows_of(TEXT), "Notes": [["Banquet in May"]]})).notes == []


@pytest.mark.parametrize("nothing", ["$-", "-", " $ -   "])
def test_a_dash_under_paid_is_nothing(nothing):
    assert paid(league_of(paying("20", nothing))) == {("Al", 1): 20}
