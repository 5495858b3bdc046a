"""The list of choices or suggestions below a cell that is being typed in."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from parlour_core.errors import InputError
from parlour_core.text import alphabetical, listed, quoted, tidy
from parlour_desktop.ui.notes import place_beside

_ROWS_IN_VIEW = 7


def folded(text: str) -> str:
    return tidy(text).casefold()


class Offers(QListWidget):
    """What could go in a cell, listed below its editor, which keeps the keys.

    Where only one of them fits what is typed, it is chosen. A new name may be the start of a known one, so unless the
    cell takes `only_these`, the last row is what was typed.
    """

    def __init__(self, editor: QWidget, texts: Sequence[str], *, only_these: bool) -> None:
        super().__init__(editor.window())
        self._editor, self._texts, self.only_these = editor, texts, only_these
        self._fitting: Sequence[str] = ()
        self._new = ""
        """What was typed, if it is only a part of those that fit."""
        self.setObjectName("offers")
        self.setAccessibleName("Suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.hide()

    def chosen(self) -> str | None:
        """The text of the chosen row. Raises InputError if none is, and what was typed could mean several."""
        if (row := self.currentRow()) >= 0:
            return self._fitting[row] if row < len(self._fitting) else self._new
        if self._new:
            meanings = listed([*self._fitting[:3], "somebody else"], "or")
            raise InputError(f"{quoted(self._new)} may be {meanings}; press Down to choose")
        return None

    def offer_all(self, chosen: str) -> None:
        self._show_offers(self._texts, chosen)

    def narrow_to(self, text: str) -> None:
        """Offer those with a word that starts with this text, whatever its capitals and accents."""
        typed = alphabetical(tidy(text))
        fitting = [each for each in self._texts if f" {typed}" in f" {alphabetical(each)}"]
        sole = fitting[0] if typed and len(fitting) == 1 else None
        if self.only_these:
            self._show_offers(fitting, sole)
        elif not any(map(str.isalpha, typed)):
            self._show_offers([], None)
        elif fitting and folded(text) not in map(folded, fitting):
            # One letter may be a stray score, and a whole word may be somebody else's whole name.
            is_cut_short = len(typed) > 1 and f" {typed} " not in f" {alphabetical(fitting[0])} "
            self._show_offers(fitting, sole if is_cut_short else None, new=tidy(text))
        else:
            self._show_offers(fitting, None)

    def step(self, rows: int) -> None:
        """Choose a row further down, or up."""
        self.setCurrentRow(max(0, min(self.currentRow() + rows, self.count() - 1)))
        self.show()

    def _show_offers(self, fitting: Sequence[str], chosen: str | None, new: str = "") -> None:
        self._fitting, self._new = fitting, new
        rows = [*fitting, f"{new} (a new name)"] if new else fitting
        self.clear()
        self.addItems(rows)
        self.setVisible(bool(rows))
        if rows:
            height = self.sizeHintForRow(0) * min(len(rows), _ROWS_IN_VIEW) + 2 * self.frameWidth()
            width = self.fontMetrics().horizontalAdvance(max(rows, key=len)[:40] + "0" * 5)
            place_beside(self, self._editor, QSize(max(width, self._editor.width()), height))
        if chosen in fitting:
            self.setCurrentRow(fitting.index(chosen))
