import io
import zipfile

import pytest

from parlour_core.errors import InputError
from support import example
from support.league import figures, league_of, rows_of
from support.workbooks import WORKBOOKS, xlsx

ROWS = rows_of(example("league.csv"))
EXPECTED = figures(league_of(example("league.csv")))


def with_first_game(text):
    return [ROWS[0], [*ROWS[1][:5], text, *ROWS[1][6:]], *ROWS[2:]]


@pytest.mark.parametrize("form", WORKBOOKS)
def test_a_formula_with_no_stored_value_is_never_an_empty_cell(form):
    with pytest.raises(InputError, match="no stored value in cell F2; open the file in a spreadsheet"):
        league_of(form({"Scores": with_first_game("=100+67")}))


@pytest.mark.parametrize("form", WORKBOOKS)
def test_hidden_sheets_are_left_out(form):
    assert figures(league_of(form({"Scores": ROWS, "Old": with_first_game("300")}, hidden=["Old"]))) == EXPECTED


def test_rolls_that_a_workbook_took_for_a_number_are_refused():
    with pytest.raises(InputError, match="Game 1"):
        league_of(xlsx({"Scores": with_first_game("72727272727272700000")}))


def test_a_workbook_that_unpacks_too_large_is_refused():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(129 * 2**20))
    with pytest.raises(InputError, match="128 MiB"):
        league_of(data.getvalue())
