import io
import zipfile
from contextlib import suppress
from random import Random

import pytest
import xlwt
from openpyxl import load_workbook

from parlour_core.errors import InputError
from parlour_core.league.model.score import Score
from support import TESTS, cli, example, linux_only
from support.league import figures, joined, league_of, rows_of
from support.workbooks import WORKBOOKS, ods_cell, ods_of_tables, saved, xlsx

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


def with_xml(rows):
    """The example, with more rows as XML."""
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx({"Scores": ROWS}))) as old, zipfile.ZipFile(data, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode()), 8, 1)
    return data.getvalue()


def under_1_gib(path):
    import resource

    return cli(
        "league", path, "--usual-rules", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    )


def ods_with(rows):
    own = "".join(f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in ROWS)
    return ods_of_tables(f'<table:table table:name="Scores">{own}{rows}</table:table>')


ODS_EMPTY = '<table:table-cell table:style-name="ce1" table:number-columns-repeated="1000"/>'
ODS_GAP = f'<table:table-row table:number-rows-repeated="1000000">{ODS_EMPTY}</table:table-row>'


@linux_only
@pytest.mark.parametrize(
    "book",
    [
        lambda: with_xml("".join(f'<row r="{n}"><c r="H{n}" s="0"/></row>' for n in range(20, 1_000_020))),
        lambda: with_xml('<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
        lambda: with_xml('<row r="1000000"><c r="A1000000" t="inlineStr"><is><t> </t></is></c></row>'),
        lambda: ods_with(ODS_GAP),
    ],
    ids=["styled rows", "a styled far cell", "a space far below", "styled rows in ODS"],
)
def test_a_mostly_empty_workbook_opens(write, book):
    run = under_1_gib(write("s.xlsx", book()))
    assert run.stdout.decode().splitlines() == example("league.out").splitlines()


def far_xls():
    book = xlwt.Workbook()
    page = book.add_sheet("Scores")
    page.write(0, 0, "Week")
    page.write(65535, 255, 1)
    return saved(book)


@linux_only
@pytest.mark.parametrize(
    ("book", "cell"),
    [
        (lambda: with_xml('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "XFD1048576"),
        (lambda: ods_with(f"{ODS_GAP}<table:table-row>{ODS_EMPTY}{ods_cell('1')}</table:table-row>"), "ALM1000018"),
        (far_xls, "IV65536"),
    ],
    ids=["XLSX", "ODS", "XLS"],
)
def test_a_stray_far_value_is_refused_by_its_cell(write, book, cell):
    run = under_1_gib(write("s.xlsx", book()))
    assert (run.returncode, f"reaches to cell {cell}," in run.stderr.decode()) == (2, True)


def game_of_week_3(xml):
    texts = {"A": "3", "B": "Pin Pals", "C": "bye", "D": "Rita Okoye"}
    cells = "".join(f'<c r="{x}18" t="inlineStr"><is><t>{text}</t></is></c>' for x, text in texts.items())
    league = league_of(with_xml(f'<row r="18">{cells}{xml}<c r="G18"><v>150</v></c></row>'))
    return league.weeks[2].matches[0].sides[0].lines[0].score(0)


def test_a_formula_gives_its_stored_value_even_if_that_is_empty():
    assert game_of_week_3('<c r="F18"><f>100+67</f><v>167</v></c>') == Score(167)
    assert game_of_week_3('<c r="F18" t="str"><f>""</f><v></v></c>') is None


def test_an_error_is_never_an_empty_cell():
    with pytest.raises(InputError, match=r'cell F18\): "#REF!" is not a score'):
        game_of_week_3('<c r="F18" t="e"><f>#REF!</f><v>#REF!</v></c>')


def test_merged_cells_hold_for_all_their_rows():
    book = load_workbook(io.BytesIO(xlsx({"Scores": ROWS})))
    for cells in ("A2:A9", "A10:A17", *(f"{x}{row}:{x}{row + 1}" for x in "BC" for row in range(2, 18, 2))):
        book.active.merge_cells(cells)
    assert figures(league_of(saved(book))) == EXPECTED


@pytest.mark.parametrize("form", WORKBOOKS)
def test_a_damaged_workbook_is_read_or_refused(form):
    whole, random = form({"Scores": ROWS}), Random(1)
    for _ in range(40):
        at = random.randrange(len(whole))
        with suppress(InputError):
            assert league_of(whole[:at] + random.choice([b"", b"\x01" + whole[at + 1 :]])).weeks


def test_an_error_in_xls_is_never_an_empty_cell():
    book = xlwt.Workbook()
    page = book.add_sheet("Scores")
    for number, row in enumerate(ROWS):
        for at, text in enumerate(row):
            if (number, at) == (1, 5):
                page.row(number).set_cell_error(at, "#DIV/0!")
            elif text:
                page.write(number, at, text)
    with pytest.raises(InputError, match=r'cell F2\): "#DIV/0!" is not a score'):
        league_of(saved(book))


def test_formulas_that_all_hold_0_until_the_workbook_is_opened_are_refused():
    with pytest.raises(InputError, match="no stored value in cell F18"):
        game_of_week_3('<c r="F18"><f>100+67</f><v>0</v></c>')


@pytest.mark.parametrize("form", [joined, lambda rows: xlsx({"Scores": rows})])
def test_a_value_past_the_last_column_is_refused(form):
    with pytest.raises(InputError, match="Cell AMK2 is past the limit of 1,024 columns"):
        league_of(form([ROWS[0], [*ROWS[1], *[""] * 1016, "7"], *ROWS[2:]]))


def test_a_league_file_is_never_read_as_a_sheet():
    with pytest.raises(InputError, match="This is a league file"):
        league_of((TESTS / "frozen/version-2.league").read_bytes())
