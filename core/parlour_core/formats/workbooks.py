"""The visible sheets of an XLSX, XLS or ODS workbook."""

import datetime
import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from parlour_core.errors import InputError
from parlour_core.files import MIB
from parlour_core.formats.cells import Rows, cell_name, row_within_column_limit
from parlour_core.formats.surveys import Survey, survey_ods, survey_xls, survey_xlsx
from parlour_core.text import quoted

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

UNPACKED_LIMIT = 128 * MIB
CELL_LIMIT = 10_000_000
"""For the rectangles that hold the sheets' values, which calamine lays out whole at 32 bytes a cell."""

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def sheets_in(data: bytes, on_hidden: Callable[[str], object] = lambda _: None) -> Iterator[tuple[str, Rows]]:
    """Each sheet's name and rows.

    Rows without a value are left out, and so are hidden sheets, whose names go to `on_hidden`.
    """
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _failures_as_input_errors():
        surveys = _survey_sheets(data)
        if sum(survey.cells for survey in surveys.values()) > CELL_LIMIT:
            name, widest = max(surveys.items(), key=lambda each: each[1].cells)
            raise InputError(
                f"The sheet {quoted(name)} reaches to cell {cell_name(widest.rows, widest.columns - 1)}, which is past "
                f"the limit of {CELL_LIMIT:,} cells; delete what has strayed to that row or column"
            )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            on_hidden(sheet.name)
        elif sheet.typ == SheetTypeEnum.WorkSheet:
            survey = surveys.get(name := sheet.name, Survey())
            if survey.uncalculated:
                raise InputError(
                    f"The sheet {quoted(name)} has a formula with no stored value in cell "
                    f"{cell_name(*survey.uncalculated)}; open the file in a spreadsheet and save it first",
                    line=survey.uncalculated[0],
                )
            yield sheet.name, _sheet_rows(book, sheet.name, survey)


def _survey_sheets(data: bytes) -> dict[str, Survey]:
    if data.startswith(_XLS):
        return survey_xls(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_LIMIT:
            raise InputError(f"The workbook unpacks to more than the limit of {UNPACKED_LIMIT // MIB} MiB")
        return survey_ods(archive) if "content.xml" in archive.namelist() else survey_xlsx(archive)


def _sheet_rows(book: "CalamineWorkbook", name: str, survey: Survey) -> Rows:
    with _failures_as_input_errors():
        sheet = book.get_sheet_by_name(name)
        if sheet.start is None:
            return
        # calamine gives the empty rows above the first value, but not the empty columns before it.
        margin = [""] * sheet.start[1]
        for number, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") < len(values) or number in survey.errors:
                cells = margin + [_cell_text(value) for value in values]
                for column, error in survey.errors.get(number, {}).items():
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = error
                while cells and not cells[-1]:
                    cells.pop()
                yield number, row_within_column_limit(number, cells)


@contextmanager
def _failures_as_input_errors() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except (InputError, KeyboardInterrupt, GeneratorExit):
        raise
    except PasswordError:
        raise InputError("The workbook has a password; save a copy without one") from None
    except BaseException as error:  # zip and XML readers raise many kinds, and a panic in calamine is no Exception
        raise InputError("This is not a workbook, or it is damaged; save it again as XLSX or CSV") from error


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, int | float) and abs(value) >= 1e15:
        return f"{value:e}"  # rolls typed as one number have lost their last digits
    return f"{value:.15g}" if isinstance(value, float) else str(value)
