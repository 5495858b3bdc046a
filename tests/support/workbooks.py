"""Workbooks in each format, from rows of text. What looks like a number or a date is stored as one."""

import datetime
import io
import re
import zipfile
from xml.sax.saxutils import escape, quoteattr

import xlwt
from openpyxl import Workbook

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text", "style")
)
_HIDDEN = (
    '<office:automatic-styles><style:style style:name="hidden" style:family="table">'
    '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
)


def _typed(text):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return datetime.date.fromisoformat(text)
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text


def saved(book):
    book.save(data := io.BytesIO())
    return data.getvalue()


def xlsx(sheets, hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        page.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            page.append([_typed(cell) if cell else None for cell in row])
    return saved(book)


def xls(sheets, hidden=()):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        page = book.add_sheet(name)
        page.visibility = int(name in hidden)
        for number, row in enumerate(rows):
            for at, value in enumerate(map(_typed, row)):
                if isinstance(value, datetime.date):
                    page.write(number, at, value, dated)
                elif value != "":
                    page.write(number, at, xlwt.Formula(value[1:]) if str(value).startswith("=") else value)
    return saved(book)


def ods(sheets, hidden=()):
    tables = []
    for name, rows in sheets.items():
        style = ' table:style-name="hidden"' if name in hidden else ""
        lines = "".join(f"<table:table-row>{''.join(map(ods_cell, row or ['']))}</table:table-row>" for row in rows)
        tables.append(f"<table:table table:name={quoteattr(name)}{style}>{lines}</table:table>")
    return ods_of_tables("".join(tables))


def ods_cell(text):
    match value := _typed(text):
        case "":
            return "<table:table-cell/>"
        case float():
            kind = f'office:value-type="float" office:value="{value}"'
        case datetime.date():
            kind = f'office:value-type="date" office:date-value="{value}"'
        case _ if text.startswith("="):
            return f"<table:table-cell table:formula={quoteattr('of:' + text)}/>"
        case _:
            kind = 'office:value-type="string"'
    return f"<table:table-cell {kind}><text:p>{escape(text)}</text:p></table:table-cell>"


def ods_of_tables(xml):
    body = f"{_HIDDEN}<office:body><office:spreadsheet>{xml}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {_SPACES}>{body}</office:document-content>")
    return data.getvalue()


WORKBOOKS = [xlsx, xls, ods]
