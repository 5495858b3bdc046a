import datetime

import pytest

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.dates import is_date, likeliest_date_orders, read_written_date
from support.league import league_of


@pytest.mark.parametrize(
    "column",
    [
        ["2026-09-03"],
        ["20260903"],
        ["3.9.2026"],
        ["3 Sep 2026"],
        ["Thursday, 3rd of September 2026"],
        ["Sept 3, 2026 7:30 PM"],
        ["9/3/2026", "9/24/2026"],
        ["3/9/26", "10/9/26"],
        ["9/3/26", "9/10/26"],
    ],
)
def test_the_whole_column_decides_the_order_of_day_and_month(column):
    assert read_written_date(column[0], likeliest_date_orders(column)).date == datetime.date(2026, 9, 3)


def test_a_date_that_could_be_either_is_refused():
    with pytest.raises(InputError, match="day or the month first"):
        read_written_date("3/9/2026", likeliest_date_orders(["3/9/2026"]))


@pytest.mark.parametrize("text", ["1-2", "7.5", "Game 1", "May", "Week 3", "11 & 12"])
def test_a_cell_of_unknown_meaning_is_not_lightly_taken_for_a_date(text):
    assert not is_date(text)


@pytest.mark.parametrize("order", [1, -1])
def test_years_follow_from_the_order_of_play_and_a_title(order):
    rows = ["17-Dec,Ada,100", "7-Jan,Ada,110", "14-Jan,Ada,120"][::order]
    league = league_of("\n".join(["Winter 2024-25", "Date,Name,Score", *rows]))
    assert [str(week.date) for week in league.weeks] == ["2024-12-17", "2025-01-07", "2025-01-14"]
