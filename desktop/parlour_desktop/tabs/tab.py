"""What the window asks of a tab, and what the three games' tabs share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEasingCurve, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QAction, QHideEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from parlour_core.report import Report
from parlour_desktop.documents.document import Document
from parlour_desktop.documents.filing import Filing
from parlour_desktop.documents.preferences import Preferences
from parlour_desktop.tabs.transport import Transport
from parlour_desktop.tabs.turnlog import TurnLog
from parlour_desktop.ui.entry import finish_typing
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.notes import refuse_beside, sentence
from parlour_desktop.ui.tables.table import CellTable
from parlour_desktop.ui.widgets import column, framed, row

T = TypeVar("T")

_GLOW_MS = 280


class Host(NamedTuple):
    """What the window lends its tabs."""

    preferences: Preferences
    filing: Filing
    say: Callable[[str], None]
    warn: Callable[[str], None]
    show_tab: Callable[[str], "Tab[Any]"]


class Panels(NamedTuple):
    """What shows around a game's board."""

    tools: bool = True
    """The window's header, and the game's settings."""
    side: bool = True


class Tab(QWidget, Generic[T]):
    """`new`, `open` and `open_sample` have unsaved edits settled before they replace the document."""

    state_changed = Signal()
    most_files: ClassVar[int] = 1
    menu_title: ClassVar[str] = "&Game"
    """Of the menu that holds the tab's own `commands`."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.document: Document[T]
        self.commands: list[QAction | None] = []
        """None is a separator."""

    @property
    def documents(self) -> list[Document[Any]]:
        """All that the tab has open, always in the same order."""
        return [self.document]

    def show_document(self, document: Document[Any]) -> None:
        """Bring one of its documents into view."""

    @property
    def shown_document(self) -> Document[Any]:
        """What Save and Undo apply to."""
        return self.document

    def new(self) -> None:
        raise NotImplementedError

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        """`ordered` says whether the order of several files is the user's own."""
        raise NotImplementedError

    def takes_drop(self, paths: Sequence[Path]) -> bool:
        """Whether files that are dropped while this tab shows are its own, whatever they look like."""
        return False

    def open_sample(self) -> None:
        raise NotImplementedError

    def resume(self) -> None:
        """Go back to what was open last, if the tab does that and nothing has been opened or typed in it yet."""

    def comparison_command(self) -> Callable[[T, str], object] | None:
        """What compares the document with another copy of it, given that copy and its name."""
        return None

    def manual_page(self) -> str:
        """The name of the manual's page about what is in view, if that is not the tab's own name."""
        return ""

    def results(self) -> Callable[[], Report]:
        """What makes the report. It may be called on another thread, so it must not look at widgets."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise NotImplementedError

    def can_paste(self) -> bool:
        return True

    def copy(self) -> None:
        """Copy the table that has the focus, or else the results."""
        from parlour_core.formats.spreadsheet import sheet_rows
        from parlour_desktop.ui.clipboard import copy_rows

        table = self.focusWidget()
        if isinstance(table, CellTable) and table.isVisible():
            copy_rows(table.copied())
        else:
            copy_rows(each.values for each in sheet_rows(self.results()()))
        self.host.say("Copied, ready to paste into a spreadsheet")

    def take_focus(self) -> None:
        """Give the focus to where the user will most likely go on."""
        raise NotImplementedError

    def show_panels(self, panels: Panels) -> None:
        """Hide what the user has put away, to leave the board more room."""

    def stop(self) -> None:
        """End whatever is running, as the window closes."""

    def refuse(self, cause: str) -> None:
        """Turn down a key or a click on the spot, beside whatever has the focus."""
        self.host.warn(sentence(cause))
        refuse_beside(self.focusWidget() or self, cause)

    def finish_typing(self) -> None:
        """Take in what is being typed. Raises Cancelled if it is refused."""
        finish_typing(self)


class GameTab(Tab[T]):
    """A board, with the turn log beside it and the transport bar below."""

    def __init__(self, host: Host, log_lines: int = 2, hint: str = "") -> None:
        super().__init__(host)
        self.transport = Transport()
        self.log = TurnLog(self.describe_turn, log_lines, hint)
        self.side = QTabWidget()
        self.side.tabBar().setAccessibleName("Beside the board")
        self.side.setUsesScrollButtons(False)
        self.side.setElideMode(Qt.TextElideMode.ElideRight)
        self.side.addTab(self.log, "Turns")
        self.side_panel = framed(column(self.side, margin=4))
        self.commands = [*self.transport.commands]
        self.glow = QVariantAnimation(self, duration=_GLOW_MS, startValue=1.0, endValue=0.0)
        """Fades from 1 to 0 after a single step, to draw the eye to what changed."""
        self.glow.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.glow.setCurrentTime(_GLOW_MS)
        self._turn = self._side_width = 0
        self.log.chosen.connect(self.transport.jump)
        self.transport.moved.connect(self._show_turn_and_log)

    def lay_out(self, board: QLayout | QWidget, side_width: int) -> None:
        self._side_width = side_width
        on_zoom(self, self.fit_side_panel)
        self.setLayout(column((row((board, 4), (self.side_panel, 1)), 1), self.transport, margin=GAP))

    def describe_turn(self, turn: int) -> Sequence[str]:
        raise NotImplementedError

    def show_turn(self, turn: int) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.transport.next_button.setFocus()

    def show_panels(self, panels: Panels) -> None:
        self.side_panel.setVisible(panels.side)

    def stop(self) -> None:
        self.transport.pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_side_panel()

    def hideEvent(self, event: QHideEvent) -> None:
        self.transport.pause()

    def clear_turns(self) -> None:
        """Call before the game is replaced, while the log can still word its old turns."""
        self.transport.pause()
        self.log.show_turn(0)

    def start_glow(self) -> None:
        self.glow.stop()
        self.glow.start()

    def board_and_side_width(self) -> int:
        """What the board and the side panel have between them."""
        return self.window().width()

    def fit_side_panel(self) -> None:
        """It grows with the zoom, until it is half as wide as the board."""
        most = max(self._side_width, self.board_and_side_width() // 3)
        self.side_panel.setMinimumWidth(min(zoomed(self._side_width), most))
        self.side_panel.setMaximumWidth(zoomed(self._side_width + 140))

    def _show_turn_and_log(self, turn: int) -> None:
        self.show_turn(turn)
        self.log.show_turn(turn)
        if turn == self._turn + 1:
            self.start_glow()
        self._turn = turn
