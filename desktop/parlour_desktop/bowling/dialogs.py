"""Asking who bowls."""

from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from parlour_core.bowling.lineup import with_bowler_added_to_each_team, without_one_bowler_per_team
from parlour_core.bowling.match import Bowler, BowlingMatch, Team
from parlour_core.text import non_blank_lines
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.requests import when_free
from parlour_desktop.ui.widgets import choice_box, column, label, name_box, row, text_box

_TEAMS = ("First team", "Second team")
_NO_TEAMS = "Friends with no teams, or only totals to keep?"
_PAIRS = "The teams stay the same size, so bowlers come and go in pairs."


def ask_new_match(parent: QWidget, start_group: QAction) -> BowlingMatch:
    """Ask for the two teams. The user may leave for `start_group` instead, which cancels."""
    names = [name_box(title, name) for title, name in zip(_TEAMS, ("Home", "Visitors"), strict=True)]
    lineups = [text_box(f"{title}'s bowlers") for title in _TEAMS]
    sides = []
    for name, lineup in zip(names, lineups, strict=True):
        name.selectAll()
        lineup.setPlaceholderText("One name a line")
        sides.append(column(label(name.accessibleName()), name, label("Bowlers, in order"), lineup, gap=4))

    def match() -> BowlingMatch:
        first, second = (
            Team(name.text(), tuple(Bowler(line.text) for line in non_blank_lines(lineup.toPlainText())))
            for name, lineup in zip(names, lineups, strict=True)
        )
        return BowlingMatch((first, second))

    def leave() -> None:
        group.window().close()
        when_free(parent, start_group.trigger)

    group = QPushButton(start_group.text(), autoDefault=False)
    group.clicked.connect(leave)
    fields = column((row(*sides, gap=16), 1), row((label(_NO_TEAMS, "muted", wrap=True), 1), group))
    return ask_for(parent, "New match", fields, "Start scoring", match, 520)


def ask_names(parent: QWidget, match: BowlingMatch) -> BowlingMatch:
    first, second = (name_box(title, team.name) for title, team in zip(_TEAMS, match.teams, strict=True))
    title = name_box("Title, if any", match.title)

    def renamed() -> BowlingMatch:
        teams = replace(match.teams[0], name=first.text()), replace(match.teams[1], name=second.text())
        return BowlingMatch(teams, title.text())

    return ask_for(parent, "Teams' names and title", form(first, second, title), "Rename", renamed)


def ask_pair_to_add(parent: QWidget, match: BowlingMatch) -> BowlingMatch:
    first, second = (name_box(team.name) for team in match.teams)
    fields = column(label(_PAIRS, "muted", wrap=True), form(first, second))
    return ask_for(
        parent,
        "Add bowlers",
        fields,
        "Add",
        lambda: with_bowler_added_to_each_team(match, (first.text(), second.text())),
    )


def ask_pair_to_remove(parent: QWidget, match: BowlingMatch, places: tuple[int, ...]) -> BowlingMatch:
    first, second = (
        choice_box(team.name, (bowler.name for bowler in team.bowlers), place)
        for team, place in zip(match.teams, places, strict=True)
    )

    def without() -> BowlingMatch:
        return without_one_bowler_per_team(match, (first.currentIndex(), second.currentIndex()))

    fields = column(label(_PAIRS, "muted", wrap=True), form(first, second))
    return ask_for(parent, "Remove bowlers", fields, "Remove", without)
