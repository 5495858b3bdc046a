"""Plain cells, and the model that holds them."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from parlour_core.errors import InputError
from parlour_core.report import Table, Value, is_figure, show
from parlour_core.text import alphabetical, quoted
from parlour_desktop.ui.look.icons import cell_icon
from parlour_desktop.ui.look.painting import LEFT, RIGHT, font
from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.tables.models import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    EDITABLE,
    HORIZONTAL,
    READ_ONLY,
    SPOKEN,
    TOOLTIP,
    Index,
    TableModel,
)
from parlour_desktop.ui.tables.offers import folded
from parlour_desktop.ui.widgets import tooltip

_FONT = Qt.ItemDataRole.FontRole
_INK = Qt.ItemDataRole.ForegroundRole
_PAPER = Qt.ItemDataRole.BackgroundRole
_SIGN = Qt.ItemDataRole.DecorationRole
_CHOICES_NAMED = 5
_MOST_ROWS_COMPARED = 24


class Cell(NamedTuple):
    value: Value = ""
    change: Callable[[str], object] | None = None
    """Takes what was typed, and may raise InputError."""
    typed: str | None = None
    """What the editor starts with, if not the value."""
    choices: Sequence[str] = ()
    """If there are any, `change` gets exactly one of them."""
    suggestions: Collection[str] = ()
    tip: str = ""
    bold: bool = False
    muted: bool = False
    shaded: bool = False
    doubt: str = ""
    """Why the value deserves a second look."""
    locked: str = "This cell cannot be changed"
    """What someone is told who types here, if there is no `change`."""

    @property
    def text(self) -> str:
        return show(self.value) if self.typed is None else self.typed

    @property
    def looks(self) -> object:
        return show(self.value), self.bold, self.muted, self.shaded, bool(self.doubt)

    def enter(self, text: str) -> None:
        if self.change is None:
            raise InputError(self.locked)
        if self.choices:
            text = self._matching_choice(text)
        if text != self.text:
            self.change(text)

    def paste(self, text: str) -> None:
        """Take a pasted text. A copied block may hold locked cells, and values as they are shown rather than typed."""
        shown = show(self.value)
        if text != shown and (self.change or folded(text) not in ("", folded(shown))):
            self.enter(text)

    def _matching_choice(self, text: str) -> str:
        matches = [text] if text in self.choices else [each for each in self.choices if folded(each) == folded(text)]
        if len(matches) == 1:
            return matches[0]
        named = ", ".join(self.choices[:_CHOICES_NAMED]) + (", …" if len(self.choices) > _CHOICES_NAMED else "")
        problem = f"{quoted(text)} is not one of the choices" if text.strip() else "This needs one of the choices"
        raise InputError(f"{problem}: {named}")


class CellModel(TableModel):
    def __init__(self) -> None:
        super().__init__()
        self.header: Sequence[str] = ()
        self.order: Sequence[int] = ()
        """Which of the rows given to `show` stands in each row of the table."""
        self._right: Sequence[bool] = ()
        self._make: Callable[[int], Sequence[Cell]] = lambda _: ()
        self._made: dict[int, Sequence[Cell]] = {}
        self._sorting = -1, Qt.SortOrder.AscendingOrder

    def show(
        self, header: Sequence[str], right: Sequence[bool], rows: int, row: Callable[[int], Sequence[Cell]]
    ) -> None:
        """Show new rows. Each is made when a view first asks for it, so `row` must not read what may change."""
        before, seen = (self.header, self._right, self.order), self._made
        self.shrink_to(rows, len(header))
        self.header, self._right, self._make, self._made = header, right, row, {}
        self.order = self._sorted_row_order(rows)
        if before == (header, right, self.order) and len(seen) <= _MOST_ROWS_COMPARED:
            self._repaint_what_differs(seen)
        else:
            self.grow_to(rows, len(header))
            self.headerDataChanged.emit(HORIZONTAL, 0, len(header) - 1)

    def _cached_row_cells(self, source_row: int) -> Sequence[Cell]:
        if source_row not in self._made:
            self._made[source_row] = self._make(source_row)
        return self._made[source_row]

    def _repaint_what_differs(self, seen: dict[int, Sequence[Cell]]) -> None:
        """Repaint only the changed cells, since painting is most of the time that a typed score takes."""
        for source_row, cells in seen.items():
            at = self.order.index(source_row)
            for column, (old, new) in enumerate(
                zip_longest(cells, self._cached_row_cells(source_row), fillvalue=Cell())
            ):
                if old.looks != new.looks:
                    self.dataChanged.emit(self.index(at, column), self.index(at, column))

    def show_table(self, table: Table) -> None:
        self.show(
            table.header, table.on_the_right, len(table.rows), lambda at: [Cell(value) for value in table.rows[at]]
        )

    @property
    def is_editable(self) -> bool:
        return any(cell.change for row in self.order for cell in self._cached_row_cells(row))

    def cell(self, row: int, column: int) -> Cell:
        return self._cached_row_cells(self.order[row])[column]

    def source_row(self, row: int) -> int:
        return self.order[row]

    def source_cells(self, source_row: int) -> Sequence[Cell]:
        return self._cached_row_cells(source_row) if source_row < len(self.order) else ()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorting = column, order
        self.order = self._sorted_row_order(self.rowCount())
        self.endResetModel()

    def _sorted_row_order(self, rows: int) -> Sequence[int]:
        column, order = self._sorting

        def key(row: int) -> tuple[bool, Any]:
            value = self._cached_row_cells(row)[column].value
            return (False, value or 0) if is_figure(value) else (True, alphabetical(str(value)))

        descending = order == Qt.SortOrder.DescendingOrder
        return sorted(range(rows), key=key, reverse=descending) if 0 <= column < len(self.header) else range(rows)

    def cell_data(self, row: int, column: int, role: int) -> object:
        cell = self.cell(row, column)
        if role == DISPLAY:
            return show(cell.value)
        if role == ALIGNMENT:
            return RIGHT if self._right[column] else LEFT
        if role == _FONT:
            return font(bold=True) if cell.bold else None
        if role == _INK:
            return QColor(colours().muted) if cell.muted and not cell.doubt else None
        if role == _PAPER:
            return QColor(colours().highlight) if cell.doubt else QColor(colours().window) if cell.shaded else None
        if role == _SIGN:
            return cell_icon("doubt") if cell.doubt else None
        if role == EDIT:
            return cell.text
        if role == TOOLTIP:
            long_text = cell.value if isinstance(cell.value, str) and len(cell.value) > 12 else ""
            return tooltip("\n".join(filter(None, [cell.doubt, cell.tip])) or long_text)
        if role == SPOKEN:
            return ". ".join(filter(None, [f"{self.header[column]}: {show(cell.value) or 'empty'}", cell.doubt]))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL or not 0 <= section < len(self.header):
            return None
        if role == ALIGNMENT:
            return RIGHT if self._right[section] else LEFT
        return self.header[section] if role == DISPLAY else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return EDITABLE if self.cell(index.row(), index.column()).change else READ_ONLY
