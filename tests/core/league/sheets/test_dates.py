import datetime

import pytest

from parlour_core.errors import InputError
from parlour_core.league.sheets.dates import DateReader


@pytest.mark.parametrize(
    "column",
    [
        ["2026-09-03"],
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
    assert DateReader(column).read(column[0]) == datetime.date(2026, 9, 3)


def test_a_date_that_could_be_either_is_refused():
    with pytest.raises(InputError, match="day or the month first"):
        DateReader(["3/9/2026"]).read("3/9/2026")
