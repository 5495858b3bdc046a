import pytest

from parlour_core.formats.spreadsheet import to_csv, to_xlsx
from parlour_core.league.sheets.exporting import sheet_report
from parlour_core.league.storage.leaguefile import read_league_file
from support import TESTS
from support.league import league_of


@pytest.mark.parametrize("form", [to_csv, to_xlsx])
def test_a_leagues_own_export_changes_nothing_in_it(form):
    league = read_league_file(TESTS / "frozen" / "version-1.league")
    again = league_of(form(sheet_report(league)), into=league)
    assert (again.weeks[:2], again.bowlers) == (league.weeks[:2], league.bowlers)
