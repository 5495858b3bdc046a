"""A verdict's report on screen, with its faulty lines and differences picked out."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTextBrowser

from parlour_core.checking.reports import FAULTY_LINE
from parlour_core.formats.text import to_text
from parlour_core.report import Block, Fact, Heading, Lines, Report, Section, Table, Value, show
from parlour_desktop.ui.look.painting import fixed_font
from parlour_desktop.ui.look.theme import GAP, colours

_MARKS = (f"{FAULTY_LINE} ", "- ", "+ ", "  ")


class ReportView(QTextBrowser):
    def __init__(self, name: str, *, narrow: bool = False) -> None:
        super().__init__()
        self._report, self._narrow = Report(""), narrow
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(GAP / 2 if narrow else 1.5 * GAP)

    def show_report(self, report: Report) -> None:
        self._report = report
        self.setHtml("".join(self._section_html(section) for section in report.sections))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._report.sections:
            self.show_report(self._report)

    def _section_html(self, section: Section) -> str:
        match section.blocks:
            case [Heading(text)]:
                size = "medium" if self._narrow else "large"
                return f"<p style='font-size: {size}; font-weight: bold; margin: {GAP}px 0 0 0'>{escape(text)}</p>"
            case [Heading(), *_]:
                return "".join(map(self._block_html, section.blocks))
        return f"<div style='margin-top: {GAP}px'>{''.join(map(self._block_html, section.blocks))}</div>"

    def _block_html(self, block: Block) -> str:
        match block:
            case Heading(text):
                style = f"color: {colours().muted}; font-weight: bold; margin: {1.5 * GAP:.0f}px 0 2px 0"
                return f"<p style='{style}'>{escape(text)}</p>"
            case Fact(label, value):
                return (
                    f"<p style='white-space: pre-wrap; margin: 2px 0'><b>{escape(label)}:</b> {escape(show(value))}</p>"
                )
            case Table() as table:
                return _table_html(table)
            case Lines(lines) if not any(line.startswith(_MARKS) for line in lines):
                return "".join(f"<p style='margin: 2px 0'>{escape(line)}</p>" for line in lines)
        lines = to_text(Report("", [Section([block])])).splitlines()
        return "".join(map(self._monospaced_line_html, lines))

    def _monospaced_line_html(self, line: str) -> str:
        theme = colours()
        look = {
            f"{FAULTY_LINE} ": f"background-color: {theme.highlight}; font-weight: bold",
            "- ": f"color: {theme.accent}",
            "+ ": f"color: {theme.danger}",
        }.get(line[:2], "")
        family = fixed_font().family()
        size = "small" if self._narrow else "medium"
        # What wraps is indented, so that it is not taken for a line of its own.
        style = (
            f"font-family: '{family}'; font-size: {size}; white-space: pre-wrap; margin: 0 0 0 44px; text-indent: -44px"
        )
        return f'<p style="{style}; {look}">{escape(line) or " "}</p>'


def _table_html(table: Table) -> str:
    sides = ["right" if is_figure else "left" for is_figure in table.on_the_right]

    def line(values: Sequence[Value], style: str = "") -> str:
        cells = (
            f"<td align='{side}' style='padding: 1px {2 * GAP}px 1px 0; {style}'>{escape(show(value))}</td>"
            for side, value in zip(sides, values, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    header = line(table.header, f"color: {colours().muted}")
    return f"<table style='margin: {GAP // 2}px 0'>{header}{''.join(map(line, table.rows))}</table>"
