"""Print, and Print preview."""

import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewWidget
from PySide6.QtWidgets import QCheckBox, QWidget

from parlour_core.errors import Cancelled
from parlour_core.files import legal_file_name
from parlour_core.report import Report
from parlour_desktop.documents.filing import RESULT_FORMS, Filing
from parlour_desktop.printing.paper import PAPERS, page_layout_for_paper, paint_report
from parlour_desktop.ui.dialogs import CANCEL, Dialog, ask, explaining_errors
from parlour_desktop.ui.jobs import wait_or_cancel
from parlour_desktop.ui.widgets import ShortLabel, choice_box, label, row

PREVIEW_PAGES = 40
# With no printer, Linux's dialog still offers a file. That of Windows or macOS does not open, and says nothing.
DIALOG_NEEDS_A_PRINTER = sys.platform != "linux"
# What Windows gives for "Print to file", leaving the real name to be asked for.
_UNNAMED_FILE = "FILE:"


def _make_printer(filing: Filing) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageLayout(page_layout_for_paper(filing.paper))
    return printer


def print_report(parent: QWidget, filing: Filing, report: Report, printer: QPrinter | None = None) -> None:
    printer, report = printer or _make_printer(filing), replace(report, large_print=filing.large_print)
    printer.setDocName(legal_file_name(report.title))  # which "Print to file" suggests
    if DIALOG_NEEDS_A_PRINTER and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        advice = "Add one in the computer's settings, or save a PDF to print somewhere else."
        if ask(parent, "This computer has no printer", advice, "Save as PDF…", CANCEL) == CANCEL:
            raise Cancelled
        _save_pdf(filing, report, printer)
        return
    _choose_printer(parent, printer)
    name = printer.outputFileName()
    if name == _UNNAMED_FILE:
        _save_pdf(filing, report, printer)
    elif name:
        filing.save_pdf(lambda: report, Path(name), printer.pageLayout())
    else:
        wait_or_cancel(parent, "Printing", lambda progress: paint_report(report, printer, progress))


def _choose_printer(parent: QWidget, printer: QPrinter) -> None:
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled


def _save_pdf(filing: Filing, report: Report, printer: QPrinter) -> None:
    filing.save_results(lambda: report, report.title, "Save as PDF", forms=[".pdf"], layout=printer.pageLayout())


def preview_report(parent: QWidget, filing: Filing, report: Report) -> None:
    printer = _make_printer(filing)
    pages, count = QPrintPreviewWidget(printer), label("", "muted")
    pages.setAccessibleName("The pages")
    saved = ShortLabel(bold=True)
    paper = choice_box("Paper", PAPERS)
    paper.setCurrentText(printer.pageLayout().pageSize().key())
    large = QCheckBox("&Large print")
    large.setChecked(filing.large_print)

    def paint(device: QPrinter) -> None:
        shown = replace(report, large_print=filing.large_print)
        whole = paint_report(shown, device, lambda *_: None, PREVIEW_PAGES)
        count.setText("" if whole else f"The first {PREVIEW_PAGES} pages are shown. Printing gives them all.")

    def change_paper(name: str) -> None:
        filing.paper = name
        printer.setPageLayout(page_layout_for_paper(name))
        pages.updatePreview()

    def set_large_print(is_large: bool) -> None:
        filing.large_print = is_large
        pages.updatePreview()

    def print_and_close() -> None:
        with explaining_errors(dialog):
            print_report(dialog, filing, report, printer)
            dialog.accept()

    def save() -> None:
        with explaining_errors(dialog):
            forms = sorted(RESULT_FORMS, key=lambda form: form != ".pdf")
            path = filing.save_results(lambda: report, report.title, forms=forms, layout=printer.pageLayout())
            saved.setText(f"✓ Saved {path}")

    pages.paintRequested.connect(paint)
    pages.setZoomMode(QPrintPreviewWidget.ZoomMode.FitToWidth)
    paper.currentTextChanged.connect(change_paper)
    large.toggled.connect(set_large_print)
    dialog = Dialog(parent, "Print preview", row(label("Paper"), paper, large, count, (saved, 1)), (pages, 1))
    large.setVisible(report.compact)
    dialog.add_button("Print…", print_and_close, primary=True)
    dialog.add_button("Save as PDF…", save)
    dialog.add_button("Close", dialog.reject)
    dialog.run(800, min(900, parent.window().height() - 40))
