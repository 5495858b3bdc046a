"""Tables of plain cells, which can be sorted, copied, typed into and pasted into."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from parlour_core.errors import InputError
from parlour_core.report import Row, Table, Value, is_figure, show
from parlour_desktop.ui.models import (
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
from parlour_desktop.ui.painting import LEFT, RIGHT, font
from parlour_desktop.ui.theme import colours
from parlour_desktop.ui.widgets import menu_text, tooltip

_FONT = Qt.ItemDataRole.FontRole
_INK = Qt.ItemDataRole.ForegroundRole
_PAPER = Qt.ItemDataRole.BackgroundRole
_NAME_DIGITS = 30
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Cell(NamedTuple):
    value: Value = ""
    change: Callable[[str], object] | None = None
    """Takes what was typed, and may raise InputError."""
    typed: str | None = None
    """What the editor starts with, if not the value."""
    choices: Sequence[str] = ()
    suggestions: Sequence[str] = ()
    tip: str = ""
    bold: bool = False
    muted: bool = False
    shaded: bool = False


class CellModel(TableModel):
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.header: Sequence[str] = ()
        self.refusal = ""
        """Why the latest entry was not taken, if it was not."""
        self._right: Sequence[bool] = ()
        self._row: Callable[[int], Sequence[Cell]] = lambda _: ()
        self._order: Sequence[int] = ()
        self._sorting = -1, Qt.SortOrder.AscendingOrder

    def show(
        self, header: Sequence[str], right: Sequence[bool], rows: int, row: Callable[[int], Sequence[Cell]]
    ) -> None:
        """Rows are made only when a view first asks for them, so `row` must not read what may change meanwhile."""
        self.shrink_to(rows, len(header))
        self.header, self._right, self._row = header, right, cache(row)
        self._order = self._sorted(rows)
        self.grow_to(rows, len(header))
        self.headerDataChanged.emit(HORIZONTAL, 0, len(header) - 1)

    def show_table(self, table: Table) -> None:
        self.show(
            table.header, table.on_the_right, len(table.rows), lambda at: [Cell(value) for value in table.rows[at]]
        )

    def cell(self, row: int, column: int) -> Cell:
        return self._row(self._order[row])[column]

    def source_row(self, row: int) -> int:
        return self._order[row]

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.beginResetModel()
        self._sorting = column, order
        self._order = self._sorted(self.rowCount())
        self.endResetModel()

    def _sorted(self, rows: int) -> Sequence[int]:
        column, order = self._sorting

        def key(row: int) -> Any:
            value = self._row(row)[column].value
            return (value or 0) if is_figure(value) else str(value).casefold()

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
            return QColor(colours().muted) if cell.muted else None
        if role == _PAPER:
            return QColor(colours().window) if cell.shaded else None
        if role == EDIT:
            return show(cell.value) if cell.typed is None else cell.typed
        if role == TOOLTIP:
            return tooltip(cell.tip or (cell.value if isinstance(cell.value, str) and len(cell.value) > 12 else ""))
        return f"{self.header[column]}: {show(cell.value) or 'empty'}" if role == SPOKEN else None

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

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        change = self.cell(index.row(), index.column()).change if index.isValid() else None
        self.refusal = ""
        try:
            if change and value != self.data(index, EDIT):
                change(str(value))
        except InputError as error:
            self.refusal = error.cause
            self.refused.emit(error.cause)
        return bool(change) and not self.refusal


class _Editors(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, CellModel)
        cell, name = model.cell(index.row(), index.column()), model.header[index.column()]
        editor = QLineEdit(parent)
        editor.setAccessibleName(name)
        if cell.suggestions:
            completer = QCompleter(list(cell.suggestions), editor)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            editor.setCompleter(completer)
        return editor


class CellTable(QTableView):
    """Enter takes what was typed and moves on, by default down the column. Tab takes it and moves right."""

    entered_cell = Signal()

    def __init__(self, name: str, *stretch: int, sortable: bool = False, digits: Sequence[int] = ()) -> None:
        """Columns in `stretch` share the spare width. The others are at least so many `digits` wide."""
        super().__init__()
        self.cells = CellModel()
        self._stretch, self._digits = stretch, digits
        self._tabs = 0
        """How far Tab has moved right. As in a spreadsheet, Enter comes back that far."""
        self.setModel(self.cells)
        self.setItemDelegate(_Editors(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(24)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(sortable)
        self.cells.modelReset.connect(self._fit_columns)

    def _fit_columns(self) -> None:
        header, padding = self.horizontalHeader(), 30 if self.isSortingEnabled() else 10
        measure = self.fontMetrics().horizontalAdvance
        widths = {}
        for column, title in enumerate(self.cells.header[: self.cells.columnCount()]):
            if column in self._stretch:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            else:
                digits = "0" * (self._digits[column] if column < len(self._digits) else 5)
                widths[column] = max(measure(digits) + 10, measure(title) + padding)
        # Once names have room enough, figures spread out, so that they stay near their names.
        spare = self.width() - sum(widths.values()) - len(self._stretch) * measure("0" * _NAME_DIGITS)
        for column, width in widths.items():
            header.resizeSection(column, width + (max(0, spare) // len(widths) if column else 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def fit_height(self) -> None:
        rows = self.cells.rowCount() * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())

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
        """Type a block of cells in, from the current one. Raises InputError at the first that does not go."""
        top, left = max(0, self.currentIndex().row()), max(0, self.currentIndex().column())
        for down, texts in enumerate(rows):
            for across, text in enumerate(texts):
                index = self.cells.index(top + down, left + across)
                if not self.cells.setData(index, text) and (text.strip() or self.cells.refusal):
                    cause = self.cells.refusal or "there is no cell here to take it"
                    raise InputError(f"Nothing was pasted. Row {down + 1}, cell {across + 1}: {cause}")

    def edit(  # type: ignore[override]
        self, index: Index, trigger: QTableView.EditTrigger, event: QEvent
    ) -> bool:
        choices = self.cells.cell(index.row(), index.column()).choices if index.isValid() else ()
        if not choices or not trigger & self.editTriggers():
            return super().edit(index, trigger, event)
        menu, place = QMenu(self), QPersistentModelIndex(index)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for choice in choices:
            item = menu.addAction(menu_text(choice), partial(self.cells.setData, place, choice))
            if choice == index.data(EDIT):
                menu.setActiveAction(item)
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))
        return True

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._tabs = 0
        self.entered_cell.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered_cell.emit()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint)
        if self.cells.refusal:
            return
        index, tabs = self.currentIndex(), self._tabs
        if hint == hints.EditNextItem and index.siblingAtColumn(index.column() + 1).flags() == EDITABLE:
            self.go_to(index.row(), index.column() + 1)
            self._tabs = tabs + 1
        elif hint in (hints.SubmitModelCache, hints.EditNextItem):
            self.move_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in ENTER_KEYS:
            self.move_on()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.cells.setData(self.currentIndex(), "")
        else:
            super().keyPressEvent(event)
