"""Printing as Windows and macOS do it. Their own dialogs cannot be clicked from a test."""

import pytest
from PySide6.QtPrintSupport import QPrinterInfo

from parlour_core.report import Report
from parlour_desktop.documents import preview
from support import needs, pdf_pages
from support.bowling import BEGUN

WINNER = "Winner: Pin Pals by 8"


@pytest.fixture
def no_printer(qapp, monkeypatch):
    if QPrinterInfo.availablePrinterNames():
        pytest.skip("this computer has a printer")
    monkeypatch.setattr(preview, "DIALOG_NEEDS_A_PRINTER", True)


@needs("pdftotext")
def test_with_no_printer_print_says_so_and_offers_a_pdf(no_printer, user, tmp_path):
    user.will("Save as PDF…", [tmp_path / "match"]).press("Ctrl+P")
    assert "This computer has no printer" in user.read[0]
    assert WINNER in "".join(pdf_pages(tmp_path / "match.pdf"))


def test_declining_the_pdf_goes_back_to_the_preview(no_printer, user):
    def print_then_close(dialog):
        user.click("Print…")
        assert dialog.isVisible()
        user.click("Close")

    user.will(print_then_close, "Cancel").menu("File", "Print preview")
    assert "This computer has no printer" in user.read[1]


@needs("pdftotext")
def test_print_to_file_on_windows_asks_for_a_name(user, monkeypatch, tmp_path):
    def print_to_file(_parent, printer):
        printer.setOutputFileName("FILE:")

    monkeypatch.setattr(preview, "DIALOG_NEEDS_A_PRINTER", False)
    monkeypatch.setattr(preview, "_choose_printer", print_to_file)
    monkeypatch.chdir(tmp_path)
    user.will([tmp_path / "match"]).press("Ctrl+P")
    assert [path.name for path in tmp_path.iterdir()] == ["match.pdf"]
    assert WINNER in "".join(pdf_pages(tmp_path / "match.pdf"))


def test_print_to_file_suggests_a_legal_name_says_where_and_spares_an_open_file(user, window, edited, monkeypatch):
    def print_to_file(_parent, printer):
        printer.setOutputFileName(str(edited.with_name(name or f"{printer.docName()}.pdf")))

    monkeypatch.setattr(preview, "DIALOG_NEEDS_A_PRINTER", False)
    monkeypatch.setattr(preview, "_choose_printer", print_to_file)
    name = ""
    preview.print_report(window, window.filing, Report("Bowling: score these frames"))
    path = edited.with_name("Bowling score these frames.pdf")
    assert (window.message.text(), path.read_bytes()[:4]) == (f"Saved {path}", b"%PDF")
    name = edited.name
    user.will("OK").press("Ctrl+P")
    assert ("one of the inputs" in user.read[-1], edited.read_text()) == (True, BEGUN)


def test_the_paper_that_was_chosen_comes_back(user):
    papers = []

    def change_paper(_):
        box = user.find("Paper")
        papers.append(box.currentText())
        box.setFocus()
        user.press("Down" if box.currentIndex() == 0 else "Up")
        user.click("Close")

    for _ in range(2):
        user.will(change_paper).menu("File", "Print preview")
    assert sorted(papers) == ["A4", "Letter"]
