import datetime
import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from parlour_core.errors import InputError
from parlour_core.formats.spreadsheet import to_csv, to_xlsx
from parlour_core.league.edits.schedule import with_schedule
from parlour_core.league.reports.report import standings_report
from parlour_core.league.results.season import Season
from parlour_core.league.sheets.dates import DateReader
from parlour_core.league.sheets.exporting import sheet_report
from parlour_core.league.sheets.importing import merge
from parlour_core.league.sheets.sheet import read_sheet
from parlour_core.league.storage.leaguefile import read_league, write_league
from support import TESTS, cli, example
from support.league import figures, league_of, sheet, table

TEXT = example("league.csv")
ROWS = [line.split(",") for line in TEXT.splitlines()]
EXAMPLE = league_of(TEXT.encode())
FROZEN = TESTS / "frozen" / "version-1.league"


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


def joined(rows, separator=","):
    return "\r\n".join(map(separator.join, rows)).encode()


VARIANTS = {
    "semicolons": joined(ROWS, ";"),
    "tabs in UTF-16": joined(ROWS, "\t").decode().encode("utf-16"),
    "columns reversed": joined(row[::-1] for row in ROWS),
    "header in capitals": joined([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "title and empty rows": joined([["Thursday league"], [], ROWS[0], [""] * 8, *ROWS[1:], [""] * 8]),
    "extra columns": joined([[*ROWS[0], "Game 4", "Series"], *([*row, "", "512"] for row in ROWS[1:])]),
    "other words": TEXT.replace("absent", " Blind").replace("Entering average", "Average").encode(),
    "named vacancy": TEXT.replace(",,,vacant", ",Nobody,,VACANT").encode(),
    "case and spacing": TEXT.replace(
        "2,Pin Pals,Gutter Gang,Rita Okoye,171", "2,pin  pals,GUTTER GANG,rita okoye,99"
    ).encode(),
    "rolls": TEXT.replace("180,244", "X X X 72 (8)/ F9 X 7/ 9- XX8,244").encode(),
    "workbook": workbook(ROWS),
    "a sheet a week": workbook([["Notes"]], ROWS[:9], [ROWS[0], *ROWS[9:]]),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_sheets_as_people_save_them(name):
    assert figures(league_of(VARIANTS[name])) == figures(EXAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "row", "cause"),
    [
        ("167,190", "301,190", 2, "more than a perfect game"),
        ("167,190", "1670,190", 2, '"1670" is not a score'),
        ("167,190", "-,190", 2, '"-" is not a score'),
        ("167,190", "X X X X X X 9-,190", 2, "is not a score"),
        ("Dev Patel,130,135", ",130,135", 5, "no bowler"),
        ("Dev Patel,130,135", "mei lin,225,135", 5, "in this match twice"),
        ("Dev Patel,130,135", "Patel, Dev,130,135", 5, "more cells than the header"),
        (
            "1,Split Happens,Pin Pals,Dev",
            "1,Split Happens,Gutter Gang,Dev",
            5,
            "no row of week 1 has Gutter Gang against",
        ),
        ("1,Split Happens,Pin Pals,Dev Patel,130,135,101,142\n", "", 3, "Pin Pals has 2 and Split Happens has 1"),
        ("1,Pin Pals,Split Happens,Tom", ",Pin Pals,Split Happens,Tom", 3, "Week: the cell is empty"),
        ("Opponent", "Against", 1, "it lacks Opponent"),
        ("Game 2", "Game 1", 1, "two columns"),
    ],
)
def test_a_bad_sheet_names_its_row(old, new, row, cause):
    with pytest.raises(InputError, match=cause) as caught:
        league_of(TEXT.replace(old, new, 1).encode())
    assert caught.value.line == row


def test_rolls_that_a_workbook_took_for_a_number_are_refused():
    with pytest.raises(InputError, match="Game 1"):
        league_of(workbook([ROWS[0], [*ROWS[1][:5], "72727272727272700000"], *ROWS[2:]]))


def test_a_workbook_that_unpacks_too_large_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(129 * 2**20))
    with pytest.raises(InputError, match="128 MiB"):
        read_sheet(data.getvalue())


@pytest.mark.parametrize(
    "column",
    [
        ["2026-09-03"],
        ["3.9.2026"],
        ["3 Sep 2026"],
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


def test_ids_keep_two_bowlers_of_one_name_apart_through_later_imports():
    league = league_of(sheet("1,A,B,Jo,,100,100,100,x1", "1,B,A,Jo,,200,200,200,x2", extra=",Bowler id"))
    league = merge(
        league, read_sheet(sheet("2,B,A,Jo,,200,200,200,x2", "2,A,B,Jo,,100,100,100,x1", extra=",Bowler id"))
    ).league
    assert [record[1:4] for record in figures(league)[1]] == [(6, 1200, 200), (6, 600, 100)]
    with pytest.raises(InputError, match="more than one Jo"):
        merge(league, read_sheet(sheet("3,C,A,Jo,,1,1,1", "3,A,C,Al,,1,1,1")))


def test_an_import_merges_match_by_match_and_says_what_it_replaces():
    league = with_schedule(
        replace(EXAMPLE, first_rules=EXAMPLE.first_rules.changed("handicap", base=200)), 6, datetime.date(2026, 9, 3)
    )
    found = merge(league, read_sheet(joined(ROWS[:5]).replace(b"167", b"168")))
    assert found.changes == ["Week 1: replaces the scores of Pin Pals against Split Happens"]
    assert table(found.league)["Pin Pals"][4] - table(league)["Pin Pals"][4] == 1
    assert (found.league.first_rules, found.league.weeks[1:]) == (league.first_rules, league.weeks[1:])
    assert found.league.weeks[0].matches[1] == league.weeks[0].matches[1]
    assert merge(league, read_sheet(TEXT.encode())) == (league, 4, [])


def test_the_frozen_file_of_version_1_opens_whole():
    league = read_league(FROZEN.read_text("utf-8"))
    assert read_league(write_league(league)) == league
    # Worked out in frozen/README.md.
    assert table(league) == {
        "=Aces=": (1, Decimal("10.5"), Decimal("2.5"), 1892, 1680),
        "7-10": (2, 2, 3, 416, 320),
        "Zoë's": (3, 0, Decimal("2.5"), 372, 260),
    }


@pytest.mark.parametrize("form", [to_csv, to_xlsx])
def test_a_real_seasons_scores_survive_export_and_import(form):
    league = read_league(FROZEN.read_text("utf-8"))
    again = merge(league, read_sheet(form(sheet_report(league))))
    assert (again.league.weeks[:2], again.league.bowlers) == (league.weeks[:2], league.bowlers)


def test_a_newer_file_is_refused_and_left_alone(write):
    text = json.dumps({"format": "parlour-league", "version": 99})
    run = cli("league", path := write("new.league", text))
    assert (run.returncode, path.read_text()) == (2, text)
    assert b"newer Parlour" in run.stderr


@given(st.data())
def test_a_damaged_league_file_is_read_or_refused(data):
    stored = holder = json.loads(FROZEN.read_text("utf-8"))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not isinstance(holder[key], dict | list) or not holder[key] or data.draw(st.integers(0, 9)) == 5:
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, -1, 2, 10**9, 1.5, "", "x", [], [1], {}, True]))
    with suppress(InputError):
        league = read_league(json.dumps(stored))
        assert standings_report(Season(league), 1, league.latest_week).sections
