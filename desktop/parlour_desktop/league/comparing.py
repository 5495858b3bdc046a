"""Compare: how another copy of the league differs from the open one, and taking what is ticked."""

from collections.abc import Sequence
from functools import partial
from textwrap import fill

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from parlour_core.errors import InputError
from parlour_core.league.comparing.choosing import Difference, Headings
from parlour_core.league.comparing.comparison import LeagueComparison
from parlour_core.league.model.league import League
from parlour_core.league.storage.leaguefile import SIZE_LIMIT, SUFFIX, read_league
from parlour_core.text import counted
from parlour_desktop.league.document import LeagueDocument
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import ask_for, tell
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.look.painting import font
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.widgets import button, column, label, row

_ADVICE = "Tick what to take from {name}. Whatever is not ticked stays as it is now."
_MOST_SHOWN_AT_FIRST = 40
_LETTERS_IN_A_COLUMN = 38


class _Differences(QTreeWidget):
    """The differences under their headings. Ticking a heading ticks all that is under it."""

    def __init__(self, differences: Sequence[Difference]) -> None:
        super().__init__()
        self.setAccessibleName("Differences")
        self.setHeaderLabels(["What differs", "Now", "If you tick it"])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setAlternatingRowColors(True)
        self.setMinimumHeight(zoomed(360))
        self._headings: dict[Headings, QTreeWidgetItem] = {(): self.invisibleRootItem()}
        self._rows = [self._add_row(x.headings, *map(_wrapped_text, (x.what, x.own, x.other))) for x in differences]
        for headings, item in self._headings.items():
            under = sum(each.headings[:1] == headings[:1] for each in differences) if len(headings) == 1 else 0
            item.setExpanded(len(differences) <= _MOST_SHOWN_AT_FIRST or under <= _MOST_SHOWN_AT_FIRST // 4)
            if under:
                item.setText(0, f"{headings[0]}: {counted(under, 'difference')}")

    @property
    def ticked(self) -> list[int]:
        return [at for at, item in enumerate(self._rows) if item.checkState(0) == Qt.CheckState.Checked]

    def tick_all(self, state: Qt.CheckState) -> None:
        for item in self._rows:
            item.setCheckState(0, state)

    def _add_row(self, headings: Headings, *texts: str) -> QTreeWidgetItem:
        if headings not in self._headings:
            self._headings[headings] = heading = self._add_row(headings[:-1], headings[-1])
            heading.setFlags(heading.flags() | Qt.ItemFlag.ItemIsAutoTristate)
            heading.setFont(0, font(bold=True))
            heading.setFirstColumnSpanned(True)
        item = QTreeWidgetItem(self._headings[headings], texts)
        item.setCheckState(0, Qt.CheckState.Unchecked)
        return item


def compare_with_file(parent: QWidget, host: Host, document: LeagueDocument) -> None:
    """Ask for another copy of the league, and compare the open one with it."""
    (path,) = host.filing.choose("Compare with another copy", [SUFFIX])
    other, _ = host.filing.read(path, read_league, SIZE_LIMIT)
    compare(parent, host, document, other, path.name)


def compare(parent: QWidget, host: Host, document: LeagueDocument, other: League, name: str) -> None:
    """Show how the copy called `name` differs, and take what the user ticks as one edit."""
    comparison = wait_for(parent, "Comparing", partial(LeagueComparison, document.value, other))
    if not comparison.differences:
        tell(parent, "There is no difference", f"{document.name} holds the same as {name}.")
        return
    tree = _Differences(comparison.differences)
    ticks = (("Tick all", Qt.CheckState.Checked), ("Tick none", Qt.CheckState.Unchecked))
    buttons = [button(action(tree, text, partial(tree.tick_all, state))) for text, state in ticks]
    for each in buttons:
        each.setAutoDefault(False)
    fields = column(label(_ADVICE.format(name=name), wrap=True), (tree, 1), row(*buttons, None))
    league, count = ask_for(
        parent,
        f"Compare with {name}",
        fields,
        "Take what is ticked",
        lambda: _take_ticked_differences(comparison, tree.ticked),
        940,
    )
    before = document.value
    document.edit("take from another copy", league)
    document.undone.emit(before)  # which turns to the first score that changed
    host.say(f"Took {counted(count, 'difference')} from {name}. Undo goes back to before that")


def _wrapped_text(text: str) -> str:
    """A text broken into lines, since a tree would cut it short rather than wrap it."""
    return "\n".join(fill(line, _LETTERS_IN_A_COLUMN) for line in text.splitlines())


def _take_ticked_differences(comparison: LeagueComparison, ticked: list[int]) -> tuple[League, int]:
    if not ticked:
        raise InputError("Nothing is ticked yet")
    return comparison.with_differences_taken(ticked), len(ticked)
