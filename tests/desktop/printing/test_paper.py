import re
import subprocess
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QPageSize
from PySide6.QtWidgets import QLineEdit

from parlour_core.bowling.matchfile import read_match
from parlour_core.bowling.report import match_report
from parlour_core.formats.text import to_text
from parlour_core.league.edits.rules import with_rules_changed
from parlour_core.league.reports.catalogue import REPORTS
from parlour_core.league.reports.recap import blank_sheets_report
from parlour_core.league.reports.standings.sheet import standings_sheet
from parlour_core.league.results.season import Season
from parlour_core.league.storage.leaguefile import read_league
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.report import race_report
from parlour_core.mapmakers.settings import Settings
from parlour_core.report import Heading, Report, Table
from parlour_desktop.printing.paper import page_layout, to_pdf
from parlour_desktop.ui.look import theme
from parlour_resources import sample
from support import linux_only, needs, pdf_pages
from support.mixed_league import mixed_league

pytestmark = needs("pdftotext")


@pytest.fixture
def printed(qapp, write):
    return lambda report, size=QPageSize.A4: write("out.pdf", to_pdf(report, page_layout(size), lambda *_: None))


def type_sizes(path):
    """How many pieces of text have each size in points, as Poppler reads them."""
    command = ["pdftohtml", "-xml", "-stdout", "-i", "-noroundcoord", "-zoom", "2", path]
    pages = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    sizes = dict(re.findall(r'<fontspec id="(\d+)" size="([\d.]+)"', pages))
    return Counter(float(sizes[font]) / 2 for font in re.findall(r'<text [^>]*font="(\d+)"', pages))


def without_commas(text):
    return re.sub(r"(?<=\d),(?=\d)", "", text)


def lost_words(report, path):
    """Those that are missing, or broken over two lines. A page writes dates in its own way."""
    words = re.findall(r"\w{3,}", re.sub(r"\d{4}-\d\d-\d\d", "", without_commas(to_text(report))))
    return Counter(words) - Counter(re.findall(r"\w{3,}", without_commas("".join(pdf_pages(path)))))


@pytest.mark.parametrize(("size", "points"), [(QPageSize.A4, "595"), (QPageSize.Letter, "612")])
def test_dark_on_white_at_a_real_size_with_no_card_split(printed, size, points):
    theme.apply_theme("dark")
    bowlers = "".join(f"<b>N{number}&</b>\n{'X' * 12}\n" for number in range(15))
    path = printed(match_report(read_match(f"A\n{bowlers}\nB\n{bowlers}")), size)
    pages = pdf_pages(path)
    assert len(pages) > 2
    assert sum(page.count("&</b>") for page in pages) == 30
    assert all(page.count("&</b>") == page.count("270") == page.count("+30") / 10 for page in pages)
    boxes = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True).stdout.decode()
    top, bottom = map(float, re.search(r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">Total:', boxes).groups())
    assert f'<page width="{points}' in boxes
    assert 9 < bottom - top < 14
    image = QImage.fromData(subprocess.run(["pdftoppm", "-singlefile", "-r", "60", path], capture_output=True).stdout)
    shades = [image.pixelColor(x, y).lightness() for x in range(image.width()) for y in range(30, 60)]
    assert min(shades) < 60
    assert shades.count(255) > 0.8 * len(shades)


def test_every_line_of_a_long_report_is_printed_once_and_in_order(printed):
    pages = pdf_pages(printed(race_report(Race(Settings(rows=30, columns=30, max_rounds=600)))))
    rounds = [int(number) for page in pages for number in re.findall(r"Round (\d+):", page)]
    assert rounds == [number for number in range(1, 601) for _ in range(2)]
    assert sum(page.count("Rock Paper Scissors:") for page in pages) == 1200


def test_a_long_table_repeats_its_header_and_what_follows_comes_after_it(printed):
    report = Report("Test")
    report.add(Table(["Name", "Pins"], [(f"row{number}", number) for number in range(100)]))
    report.add(Table(["Last"], [["end"]]))
    pages = pdf_pages(printed(report))
    assert all("Pins" in page for page in pages)
    assert re.findall(r"row\d+|end", "".join(pages)) == [*(f"row{number}" for number in range(100)), "end"]


@linux_only
def test_printing_from_the_preview(user, tmp_path):
    def to_file(dialog):
        dialog.findChild(QLineEdit, "filename").setText(str(tmp_path / "printed.pdf"))
        user.click("Print")

    user.will(lambda _: user.click("Print…"), to_file).menu("File", "Print preview")
    assert "Winner: Pin Pals by 8" in "".join(pdf_pages(tmp_path / "printed.pdf"))


@linux_only
@pytest.mark.parametrize("size", [QPageSize.A4, QPageSize.Letter])
def test_two_teams_of_five_fit_on_one_page(printed, size):
    bowlers = f"Maximiliana Wozniack\n{'X' * 12}\n" * 5
    (page,) = pdf_pages(printed(match_report(read_match(f"A\n{bowlers}\nB\n{bowlers}")), size))
    assert "Tie at 1500" in page


@pytest.mark.parametrize("size", [QPageSize.A4, QPageSize.Letter])
def test_the_standings_sheet_of_twelve_teams_fits_three_pages_with_no_word_broken(printed, size):
    league = read_league(sample("sample.league"))
    report = standings_sheet(Season(league), league.latest_week)
    path = printed(report, size)
    assert len(pdf_pages(path)) == 3
    assert not lost_words(report, path)
    assert min(type_sizes(path)) >= 9


@pytest.mark.parametrize(("large_print", "least"), [(False, 9), (True, 14)])
@pytest.mark.parametrize("name", REPORTS)
def test_no_report_has_small_type_or_loses_a_word(printed, name, large_print, least):
    report = replace(REPORTS[name].as_of(Season(mixed_league(1))), large_print=large_print)
    path = printed(report)
    assert min(type_sizes(path)) >= least
    assert not lost_words(report, path)


def test_a_scorecard_has_no_small_type(printed):
    assert min(type_sizes(printed(match_report(read_match(f"A\nAda\n{'X' * 12}\n\nB\nBen\n{'X' * 12}"))))) >= 9


@pytest.mark.parametrize(("rows", "pages", "points"), [(5, 1, 14), (52, 1, 11), (75, 2, 14)])
def test_a_report_takes_its_fewest_pages_and_grows_to_fill_them(printed, rows, pages, points):
    """A4 has room for about 70 rows at 9 points."""
    report = Report("List", compact=True)
    report.add(Table(["Name", "Pins"], [("Ann", 1)] * rows))
    path = printed(report)
    assert (len(pdf_pages(path)), type_sizes(path).most_common(1)[0][0]) == (pages, points)


def test_a_table_too_wide_for_the_page_is_cut_into_parts_that_repeat_the_names(printed):
    report = Report("Wide", compact=True, large_print=True)
    report.add(Table(["Name", *(f"Game{at}" for at in range(20))], [["Ann", *range(1000, 1020)]]))
    (page,) = pdf_pages(printed(report))
    rows = [line.split() for line in page.splitlines() if "Ann" in line]
    assert len(rows) > 1 and [int(figure) for row in rows for figure in row[1:]] == list(range(1000, 1020))


def test_large_print_is_ticked_in_the_preview_and_then_holds_for_any_pdf(user, tmp_path):
    user.press("Ctrl+4")
    user.will(lambda _: (user.click("Large print"), user.click("Close"))).menu("File", "Print preview")
    user.will([tmp_path / "large.pdf"]).press("Ctrl+E")
    assert min(type_sizes(tmp_path / "large.pdf")) >= 14


@pytest.mark.parametrize("size", [QPageSize.A4, QPageSize.Letter])
def test_a_blank_sheet_for_teams_of_five_is_one_page(printed, size):
    league = with_rules_changed(mixed_league(0), lambda rules: rules.changed("", team_size=5))
    pages = pdf_pages(printed(blank_sheets_report(Season(league), 1), size))
    assert [page.count("signature") for page in pages] == [2] * 6


def test_lists_that_run_over_a_page_have_their_heading_again(printed):
    report = Report("Lists", compact=True)
    report.add(Heading("Top of the season, 12 games to qualify"))
    for number in range(100):
        report.add(Table([f"List {number}", ""], [["Ann", 1]] * 3), across=4)
    first, second = pdf_pages(printed(report, QPageSize.A4))
    assert "continued" not in first
    assert second.strip().startswith("Top of the season, continued")
