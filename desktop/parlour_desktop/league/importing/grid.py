"""A sheet as it stands, with each column's role above it."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from parlour_core.league.importing.cells.roles import GAMES, Role
from parlour_core.league.importing.cells.sources import SheetPage, Spot
from parlour_core.league.importing.pages import Corrected
from parlour_core.league.importing.tables import SheetColumn, SheetTable
from parlour_desktop.ui.look.painting import LEFT, draw_text, font
from parlour_desktop.ui.look.theme import colours
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.tables.models import DISPLAY, HORIZONTAL, SPOKEN, TOOLTIP, TableModel
from parlour_desktop.ui.widgets import tooltip

_ROWS_MEASURED = 30
_WIDEST = 190
_COMMONEST = (Role.UNUSED, Role.WEEK, Role.DATE, Role.TEAM, Role.OPPONENT, Role.BOWLER, *GAMES[:3])
_GROUPS = {
    "More games": (*GAMES[3:], Role.GAME, Role.SCORE, Role.OWN_SCORES, Role.TIE_BREAK),
    "Absences": (Role.ABSENT, Role.VACANT, Role.REMARKS),
    "The league's figures": (
        *(Role.ENTERING, Role.AVERAGE, Role.HANDICAP, Role.SERIES, Role.HANDICAP_SERIES),
        *(Role.POINTS, Role.TEAM_POINTS, Role.LOST, Role.PINS_SO_FAR, Role.GAMES_SO_FAR),
    ),
    "About the bowler": (
        *(Role.FIRST_NAME, Role.LAST_NAME, Role.BOWLER_ID, Role.SEX, Role.ASSOCIATION),
        *(Role.CARRIED_PINS, Role.CARRIED_GAMES, Role.PAID),
    ),
}


class _Cells(TableModel):
    """All of a page, titles too, so that any cell can be corrected."""

    def __init__(self, page: SheetPage, table: SheetTable) -> None:
        super().__init__()
        self.page, self.table, self.rows = page, table, page.rows
        self.marks: dict[Spot, str] = {}
        self.changes: Collection[Spot] = ()
        self.grow_to(len(self.rows), len(table.columns))

    def spot(self, row: int, column: int | None = None) -> Spot:
        return Spot(self.page.name, self.rows[row].number, column)

    def cell_data(self, row: int, column: int, role: int) -> object:
        own, cell, whole = self.rows[row], self.spot(row, column), self.spot(row)
        if role == DISPLAY:
            return own.cell(column)[:200]
        mark, is_out = self.marks.get(cell) or self.marks.get(whole, ""), whole in self.changes
        if role == Qt.ItemDataRole.ForegroundRole and not mark:
            is_read = self.table.columns[column].role is not Role.UNUSED and own.number > self.table.header.number
            return QColor(colours().muted) if is_out or not is_read else None
        if role == Qt.ItemDataRole.BackgroundRole:
            return QColor(colours().highlight) if mark else QColor(colours().tint) if cell in self.changes else None
        if role == Qt.ItemDataRole.FontRole:
            styled = QFont(font(bold=bool(mark) or cell in self.changes))
            styled.setStrikeOut(is_out)
            return styled
        words = mark or ("Left out" if is_out else "Corrected" if cell in self.changes else "")
        if role == SPOKEN:
            return f"{self.headerData(column, HORIZONTAL)}: {own.cell(column) or 'empty'}. {words}"
        return tooltip(words) if role == TOOLTIP else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != HORIZONTAL:
            return str(self.rows[section].number) if role == DISPLAY else None
        if role == TOOLTIP:
            return "Click to say what this column holds"
        column = self.table.columns[section]
        return f"{_column_title(column)}, read as {column.role}" if role in (DISPLAY, SPOKEN) else None


def _column_title(column: SheetColumn) -> str:
    night = f"Wk {column.night.week}" if column.night.week else column.night.date
    return f"{night} {column.title}".strip()


class _Header(QHeaderView):
    """The sheet's own title, over a button that has the role."""

    def __init__(self) -> None:
        super().__init__(HORIZONTAL)
        self.columns: Sequence[SheetColumn] = ()
        self.setSectionsClickable(True)
        self.setAccessibleName("The columns' roles")

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 2 * self.fontMetrics().height() + zoomed(20))

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        column, theme, line = self.columns[index], colours(), self.fontMetrics().height()
        is_used = column.role is not Role.UNUSED
        painter.fillRect(rect, QColor(theme.panel))
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, QColor(theme.line))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font(bold=True))
        title = QRectF(rect.left() + 4, rect.top() + zoomed(4), rect.width() - 6, line)
        draw_text(painter, title, _column_title(column), theme.text if is_used else theme.muted, LEFT)
        button = QRectF(rect.left() + 2.5, title.bottom() + zoomed(4), rect.width() - 5, line + zoomed(6))
        painter.setPen(QColor(theme.accent if is_used else theme.line))
        painter.setBrush(QColor(theme.tint if is_used else theme.panel))
        painter.drawRoundedRect(button, 5, 5)
        painter.setFont(font())
        ink = theme.text if is_used else theme.muted
        draw_text(painter, button.adjusted(5, 0, -zoomed(13), 0), column.role, ink, LEFT)
        x, y, half = int(button.right()) - zoomed(8), int(button.center().y()) - 1, zoomed(3)
        painter.setBrush(QColor(ink))
        painter.drawPolygon([QPoint(x - half, y), QPoint(x + half, y), QPoint(x, y + half)])


class SheetGrid(QTableView):
    role_chosen = Signal(str, str)
    """A column's title, and its role."""
    correction_wanted = Signal(Spot)
    row_toggled = Signal(Spot)
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._header = _Header()
        self._cells: _Cells | None = None
        self.setHorizontalHeader(self._header)
        self.setAccessibleName("The sheet")
        self.setAccessibleDescription("Space says what a column holds, F2 corrects a cell, and Delete leaves a row out")
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + zoomed(8))
        self._header.sectionClicked.connect(self._show_role_menu)
        self.doubleClicked.connect(lambda: self.correction_wanted.emit(self.current_spot()))

    def show_table(self, table: SheetTable, sheet: Corrected, marks: dict[Spot, str]) -> None:
        """Show a table of the sheet. `marks` has the words for the cells that deserve a look."""
        cells, page = self._cells, sheet.page(table.page)
        self._header.columns = table.columns
        shape = (page.name, len(page.rows), len(table.columns))
        if not cells or (cells.page.name, len(cells.rows), cells.columnCount()) != shape:
            self.setModel(cells := _Cells(page, table))
            self._cells = cells
            first = next((at for at, row in enumerate(page.rows) if row.number > table.header.number), 0)
            self.setCurrentIndex(cells.index(first, 0))
        cells.page, cells.rows, cells.table, cells.marks, cells.changes = page, page.rows, table, marks, sheet.changes
        self._fit_columns(cells)
        self.clearSpans()
        for at, row in enumerate(page.rows[:_ROWS_MEASURED]):
            last = max((place for place, cell in enumerate(row.cells) if cell), default=0)
            if row.number < table.header.number and len(table.columns) > last + 1:
                self.setSpan(at, last, 1, len(table.columns) - last)  # a title runs on into the empty cells
        self.viewport().update()
        self._header.viewport().update()

    def current_spot(self) -> Spot | None:
        index = self.currentIndex()
        return self._cells.spot(index.row(), index.column()) if self._cells and index.isValid() else None

    def currentChanged(
        self, current: QModelIndex | QPersistentModelIndex, previous: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def go_to(self, spot: Spot) -> None:
        rows = self._cells.rows if self._cells else []
        if (
            self._cells
            and (at := next((at for at, row in enumerate(rows) if row.number >= spot.row), None)) is not None
        ):
            index = self._cells.index(at, spot.column or 0)
            if rows[at].number == spot.row:
                self.setCurrentIndex(index)
            self.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Menu):
            self._show_role_menu(max(0, self.currentIndex().column()))
        elif event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Delete) and (spot := self.current_spot()):
            (self.correction_wanted if event.key() == Qt.Key.Key_F2 else self.row_toggled).emit(spot)
        else:
            super().keyPressEvent(event)

    def _fit_columns(self, cells: _Cells) -> None:
        measure, measure_bold = self.fontMetrics().horizontalAdvance, QFontMetrics(font(bold=True)).horizontalAdvance
        measured = cells.table.rows[:: len(cells.rows) // _ROWS_MEASURED + 1] + cells.table.rows[:_ROWS_MEASURED]
        for column in cells.table.columns:
            longest = max((row.cell(column.at) for row in measured), key=len, default="")
            texts = max(measure_bold(longest[:40]), measure_bold(_column_title(column)[:40])) + zoomed(12)
            self._header.resizeSection(column.at, max(min(texts, zoomed(_WIDEST)), measure(column.role) + zoomed(26)))

    def _show_role_menu(self, at: int) -> None:
        column, menu = self._header.columns[at], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        grouped = {*_COMMONEST, *(role for roles in _GROUPS.values() for role in roles)}
        groups = {"": _COMMONEST, **_GROUPS, "About the match": [role for role in Role if role not in grouped]}
        for title, roles in groups.items():
            holder = menu.addMenu(title) if title else menu
            for role in roles:
                item = holder.addAction(role.value, partial(self.role_chosen.emit, column.title, role.value))
                item.setCheckable(True)
                item.setChecked(role is column.role)
            if not title:
                menu.addSeparator()
        below = QPoint(max(0, self._header.sectionViewportPosition(at)), self._header.height())
        menu.popup(self._header.mapToGlobal(below))
