"""A report's table, shown on the Money page."""

from parlour_core.report import Table
from parlour_desktop.ui.tables.table import Cell, CellTable


def show_with_totals(view: CellTable, table: Table) -> None:
    table = table.with_footer

    def cells(at: int) -> list[Cell]:
        return [Cell(value, bold=at >= len(table.rows) - table.totals) for value in table.rows[at]]

    view.cells.show(table.header, table.on_the_right, len(table.rows), cells)
    view.show()
