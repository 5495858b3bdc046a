"""Tables of plain cells, which can be sorted, copied, typed into and pasted into."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from parlour_core.errors import InputError
from parlour_core.report import Row
from parlour_core.text import alphabetical
from parlour_desktop.ui.entry import ENTER_KEYS, TAB_KEYS
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.notes import refuse_beside
from parlour_desktop.ui.tables.cells import Cell, CellModel
from parlour_desktop.ui.tables.editing import CellEditor, EditableTable
from parlour_desktop.ui.tables.models import EDITABLE, Index

__all__ = ["ENTER_KEYS", "Cell", "CellTable"]

_NAME_DIGITS = 30
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class CellTable(EditableTable):
    """Enter takes what was typed and moves on, by default down the column. Tab takes it and moves right.

    Once the user has typed or clicked in a cell, Tab stays in the table, so that the keys that follow cannot press a
    button. Esc ends that, and so does coming to the table by Tab.
    """

    entered_cell = Signal()

    def __init__(self, name: str, *stretch: int, sortable: bool = False, digits: Sequence[int] = ()) -> None:
        """Columns in `stretch` share the spare width. The others are at least so many `digits` wide."""
        super().__init__()
        self.cells = CellModel()
        self._stretch, self._digits = stretch, digits
        self._fits_height = False
        self._tabs = 0
        """How far Tab has moved right. As in a spreadsheet, Enter comes back that far."""
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(24)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(sortable)
        self.cells.modelReset.connect(self._fit_columns)
        on_zoom(self, self._fit_sizes_to_zoom)

    def _fit_sizes_to_zoom(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + zoomed(12))
        self.setIconSize(QSize(zoomed(13), zoomed(13)))
        self._fit_columns()
        if self._fits_height:
            self.fit_height()

    def _fit_columns(self) -> None:
        header, padding = self.horizontalHeader(), zoomed(30 if self.isSortingEnabled() else 10)
        measure = self.fontMetrics().horizontalAdvance
        widths = {}
        for column, title in enumerate(self.cells.header[: self.cells.columnCount()]):
            if column in self._stretch:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            else:
                digits = "0" * (self._digits[column] if column < len(self._digits) else 5)
                widths[column] = max(measure(digits) + 10, measure(title) + padding)
        # Once names have room enough, figures spread out, so that they stay near their names.
        spare = self.viewport().width() - sum(widths.values()) - len(self._stretch) * measure("0" * _NAME_DIGITS)
        for column, width in widths.items():
            header.resizeSection(column, width + (max(0, spare) // len(widths) if column else 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def fit_height(self) -> None:
        self._fits_height = True
        rows = self.cells.rowCount() * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())

    @property
    def current_cell(self) -> Cell | None:
        index = self.currentIndex()
        return self.cells.cell(index.row(), index.column()) if index.isValid() else None

    def setCurrentIndex(self, index: Index) -> None:
        """Qt would add to the selection if Ctrl or Shift is still down from a shortcut."""
        super().setCurrentIndex(index)
        if self.selectionBehavior() == QTableView.SelectionBehavior.SelectItems:
            self.selectionModel().select(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def go_to(self, row: int, column: int) -> None:
        self.setCurrentIndex(self.cells.index(row, column))
        self.setFocus()

    def move_on(self) -> None:
        index = self.currentIndex()
        self.go_to(min(index.row() + 1, self.cells.rowCount() - 1), index.column() - self._tabs)

    def copied(self) -> list[Row]:
        """The selected cells, or the whole table unless several are selected."""
        selected = self.selectedIndexes()
        if len(selected) > 1:
            rows, columns = sorted({each.row() for each in selected}), sorted({each.column() for each in selected})
            return [[self.cells.cell(row, column).value for column in columns] for row in rows]
        everything = range(self.cells.columnCount())
        body = ([self.cells.cell(row, column).value for column in everything] for row in range(self.cells.rowCount()))
        return [self.cells.header, *body]

    def paste(self, rows: list[list[str]]) -> None:
        """Type a block of cells in, from the selection's corner. Raises InputError at the first that does not go."""
        corner = min(self.selectedIndexes(), key=lambda each: (each.row(), each.column()), default=self.currentIndex())
        top, left = max(0, corner.row()), max(0, corner.column())
        order = self.cells.order  # a sorted table moves its rows as they change
        for row, texts in enumerate(rows, top):
            for column, text in enumerate(texts, left):
                cells = self.cells.source_cells(order[row] if row < len(order) else row)
                cell = cells[column] if column < len(cells) else Cell(locked="there is no cell here to take it")
                try:
                    cell.paste(text)
                except InputError as error:
                    place = f"Row {row - top + 1}, cell {column - left + 1}"
                    raise InputError(f"Nothing was pasted. {place}: {error.cause}") from None

    def take(self, row: int, column: int, text: str) -> None:
        self.cells.cell(row, column).enter(text)

    def begin_typing(self, text: str | None = None) -> CellEditor:
        self.setTabKeyNavigation(True)
        editor, cell = super().begin_typing(text), self.current_cell
        if cell and (cell.choices or cell.suggestions):
            editor.offer(cell.choices or sorted(cell.suggestions, key=alphabetical), only_these=bool(cell.choices))
        return editor

    def move_cursor_for_key(self, key: Qt.Key) -> None:
        index, tabs = self.currentIndex(), self._tabs
        row, column = index.row(), index.column()
        if key == Qt.Key.Key_Tab and index.siblingAtColumn(column + 1).flags() == EDITABLE:
            self.go_to(row, column + 1)
            self._tabs = tabs + 1
        elif key == Qt.Key.Key_Backtab:
            self.go_to(row, max(0, column - 1))
        elif key == Qt.Key.Key_Up:
            self.go_to(max(0, row - 1), column)
        elif key == Qt.Key.Key_Down:
            self.go_to(min(row + 1, self.cells.rowCount() - 1), column)
        else:
            self.move_on()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._tabs = 0
        self.entered_cell.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in _BY_TAB:
            self.setTabKeyNavigation(False)
        super().focusInEvent(event)
        self.entered_cell.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if (cell := self.current_cell) and cell.change:
            self.setTabKeyNavigation(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cell, with_control = self.current_cell, event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() == Qt.Key.Key_Escape:
            self.setTabKeyNavigation(False)
        if cell is None:
            super().keyPressEvent(event)
        elif event.key() in TAB_KEYS and with_control:
            event.ignore()  # it turns the page
        elif event.key() in TAB_KEYS:
            self.move_cursor_for_key(Qt.Key(event.key()))
        elif event.key() in ENTER_KEYS:
            self.move_on()
        elif event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
        elif cell.change:
            self.begin_typing("").entry.finish()
        else:
            refuse_beside(self, cell.locked)

    def keyboardSearch(self, search: str) -> None:
        """Qt calls this for typing in a read-only cell. Where cells can be typed in, it is a misplaced entry."""
        if not self.cells.is_editable:
            super().keyboardSearch(search)
        elif (cell := self.current_cell) and search.isprintable() and search.strip():
            self.begin_typing(search).entry.refuse(cell.locked, "Press Esc to go on.")
