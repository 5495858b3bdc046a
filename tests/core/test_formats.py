import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from parlour_core.bowling.matchfile import read_match
from parlour_core.bowling.report import match_report
from parlour_core.formats.html import to_html
from parlour_core.formats.spreadsheet import guard_against_formula, to_csv, to_xlsx, without_formula_guard
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.report import race_report
from parlour_core.mapmakers.settings import Settings

REPORT = match_report(read_match("7-10\n=1+1\n2/ 3- (8)1\n\n<b>A&B</b>\nZoë\nX\n"), stats=True)


def test_csv_is_safe_to_open_in_a_spreadsheet():
    data = to_csv(REPORT)
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert ["'=1+1", "2", "/", "3", "0", "8", "1"] in [row[:7] for row in rows]
    assert any(row[:1] == ["Zoë"] for row in rows)


@pytest.mark.parametrize(
    "text",
    ["TRUE", "false", "May 5", "5 May", "Sept-26", "$100", "100 €", "£5.50", "50%", "1e5", ".5", "(7)", "7-10", "1/2",
     "7:30 PM", "#N/A", "#DIV/0!", " =1+1", "\t@x", "2026-09-03T19:00"],
)  # fmt: skip
def test_text_that_a_spreadsheet_would_convert_gets_an_apostrophe(text):
    assert (guard_against_formula(text), without_formula_guard(f"'{text}")) == (f"'{text}", text)


@pytest.mark.parametrize("text", ["May", "May Lee", "Team 5", "Mark 2", "A1", "True Grit", "#1 Fans", "3 Amigos", "$"])
def test_other_text_is_left_alone(text):
    assert guard_against_formula(text) == text


@given(st.text("'=+-@1/ a", max_size=5))
def test_the_apostrophe_comes_off_again(text):
    assert without_formula_guard(guard_against_formula(text)) == text
    assert not guard_against_formula(text).startswith(tuple("=+-@"))


def test_a_workbook_keeps_numbers_as_numbers_and_names_as_text():
    rows = list(load_workbook(io.BytesIO(to_xlsx(REPORT))).active.iter_rows())
    assert {cell.data_type for row in rows for cell in row} == {"s", "n"}
    assert [cell.value for cell in rows[-2][:7]] == ["=1+1", 0, 1, 2, 1, 4.3, 235]
    assert rows[-2][5].number_format == "0.0"
    assert [cell.alignment.horizontal for cell in rows[-3][:2]] == [None, "right"]


def test_html_escapes_names_and_draws_ball_boxes():
    page = to_html(REPORT)
    assert "<b>A&B</b>" not in page
    assert "&lt;b&gt;A&amp;B&lt;/b&gt;" in page
    assert (page.count("class=ball"), page.count("⑧")) == (42, 1)


def test_html_maps_are_coloured_grids_with_letters():
    assert to_html(race_report(Race(Settings()))).count("bgcolor") == 80
