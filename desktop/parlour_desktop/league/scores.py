"""The Scores page: one match of one week."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QStackedWidget

from parlour_core.league.edits import entry
from parlour_core.league.model.numbers import counted_points
from parlour_core.league.reports.report import game_titles, occasion, recap_report
from parlour_core.league.results.figures import Result
from parlour_desktop.league import dialogs
from parlour_desktop.league.page import LeagueDocument, Page
from parlour_desktop.league.scoretable import ScoreTable
from parlour_desktop.tabs.tab import Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.painting import CENTRE
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, button, choice_box, column, framed, label, row

_HOW = "Type each total and press Enter. Type a for an absent bowler's game, or v for a vacant one."
_NO_MATCHES = "There is no match here yet. Add teams on the Teams page, then make a schedule, or import a score sheet."


class ScoresPage(Page):
    title = "Scores"
    takes_paste = True

    score_live = Signal(int, int, int)
    """The week, the match and the game."""

    def __init__(self, host: Host, book: LeagueDocument) -> None:
        super().__init__(host, book)
        self.week, self.index = 1, 0
        self.result: Result | None = None
        self.weeks, self.matches = choice_box("Week"), choice_box("Match")
        self.matches.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.weeks.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.weeks.activated.connect(lambda at: self.go_to(at + 1, 0, focus=False))
        self.matches.activated.connect(lambda at: self.go_to(self.week, at, focus=False))
        self.occasion = ShortLabel("muted")
        self.sides = [ScoreTable(book, side) for side in (0, 1)]
        self.tables = [*self.sides]
        self.names = [ShortLabel(scale=1.25, bold=True) for _ in self.sides]
        self.points = [label(scale=1.25, bold=True) for _ in self.sides]
        self.arithmetic = label(wrap=True)
        self.arithmetic.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._current = self.sides[0]
        for table in self.sides:
            table.finished.connect(partial(self._after, table.side))
            table.added.connect(lambda name: host.say(f"{name} is new to the league, and joins it as a substitute"))
            table.entered_cell.connect(partial(self._explain, table))
        self.absent = action(self, "&Absent tonight", self._absent, "Ctrl+B")
        self.substitute = action(self, "Substitute in &mid-match…", self._substitute)
        self.details = action(self, "Date, &forfeit or ruling…", self._details)
        self.recap = action(self, "Print the &recap…", self._recap, icon="print")
        self.commands = [self.absent, self.substitute, self.details, self.recap]
        self.live = QPushButton("Score live  ")
        self.live.setMenu(QMenu(self.live))
        self.live.menu().aboutToShow.connect(self._fill_live)
        self._panels = [
            framed(column(row((name, 1), points), (table, 1), margin=GAP + 2))
            for name, points, table in zip(self.names, self.points, self.sides, strict=True)
        ]
        tools = row(*map(button, (self.absent, self.substitute, self.details)), STRETCH, self.live, button(self.recap))
        why = framed(row(label("Arithmetic", "muted"), (self.arithmetic, 1), margin=GAP + 2, gap=16))
        nothing = label(_NO_MATCHES, "muted", wrap=True)
        nothing.setAlignment(CENTRE)
        self._body = QStackedWidget()
        self._body.addWidget(nothing)
        self._body.addWidget(framed(column((row(*((panel, 1) for panel in self._panels)), 1), why, tools), ""))
        self.setLayout(column(row(self.weeks, (self.matches, 3), (self.occasion, 2)), (self._body, 1)))

    def start(self) -> None:
        self.week, self.index = max(1, self.league.latest_week), 0
        self.refresh()
        self.to_first_score(focus=self.isVisible())

    def go_to(self, week: int, index: int, *, focus: bool = True) -> None:
        self.week, self.index = week, index
        self.refresh()
        self.to_first_score(focus=focus)

    def to_first_score(self, *, focus: bool = True) -> None:
        for table in reversed(self.sides[: len(self.result.match.sides)] if self.result else ()):
            if cells := table.open_cells() or [(0, 0)] * bool(table.cells.rowCount()):
                table.setCurrentIndex(table.cells.index(*cells[0]))
                self._explain(table)
                if focus:
                    table.setFocus()

    def first_focus(self) -> None:
        """Go back to the score that was being typed, or else to the first."""
        table, index = self._current, self._current.currentIndex()
        if not (self.result and table.isVisible() and (index.row(), index.column()) in table.open_cells()):
            self.to_first_score()
        else:
            table.setFocus()

    def refresh(self) -> None:
        league, season = self.league, self.book.season
        self.week = max(1, min(self.week, len(league.weeks)))
        matches = season.week(self.week).matches if league.weeks else ()
        self.index = max(0, min(self.index, len(matches) - 1))
        weeks = [f"Week {number}{'  ✓' * league.has_begun(number)}" for number, week in enumerate(league.weeks, 1)]
        _fill(self.weeks, weeks, self.week - 1)
        _fill(self.matches, [f"{league.title_of(match)}{'  ✓' * match.started}" for match in matches], self.index)
        self.result = season.result(self.week, matches[self.index]) if matches else None
        self._body.setCurrentIndex(bool(matches))
        self.occasion.setText(occasion(league, self.result) if self.result else "")
        if self.result:
            self._show(self.result)

    def _show(self, result: Result) -> None:
        sides = result.match.sides
        self._panels[1].setVisible(len(sides) == 2)
        self.live.setEnabled(len(sides) == 2 and not any(side.forfeit for side in sides))
        for at, side in enumerate(sides):
            won = counted_points(result.sides[at].won)
            self.names[at].setText(self.league.team[side.team].name + " (forfeit)" * side.forfeit)
            self.points[at].setText(f"{won}{' by ruling' * (side.ruling is not None)}")
            self.sides[at].show_match(result, self.index)
        self._explain(self._current if self._current.side < len(sides) else self.sides[0])

    def _explain(self, table: ScoreTable) -> None:
        self._current, index = table, table.currentIndex()
        self.sides[1 - table.side].clearSelection()
        cell = table.cells.cell(index.row(), index.column()) if index.isValid() else None
        self.arithmetic.setText(_HOW if cell is None or not cell.tip or cell.typed == "" else cell.tip)
        self._enable()

    def _enable(self) -> None:
        shown = self.result is not None
        for command in (self.details, self.recap):
            command.setEnabled(shown)
        for command in (self.absent, self.substitute):
            command.setEnabled(shown and self._current.line is not None)

    def _after(self, side: int) -> None:
        """Enter goes on to the other team, and then to the next match."""
        assert self.result
        if side + 1 < len(self.result.match.sides) and (cells := self.sides[1].open_cells()):
            self.sides[1].go_to(*cells[0])
        elif self.index + 1 < self.matches.count():
            self.go_to(self.week, self.index + 1)
        else:
            self.host.say(f"That was the last match of week {self.week}")

    def _absent(self) -> None:
        table = self._current
        if (line := table.line) is not None:
            table.store("absence", entry.with_absence(table.result.match, table.side, line, table.result.rules))
            table.move_on_from(line)

    def _substitute(self) -> None:
        table = self._current
        if (line := table.line) is not None:
            dialogs.ask_substitute(self, self.league, table, line)
            table.move_on_from(line)

    def _details(self) -> None:
        if self.result:
            self.sides[0].store("match", dialogs.ask_match_details(self, self.league, self.result))

    def _recap(self) -> None:
        if self.result:
            self.preview(recap_report(self.book.season, self.result))

    def _fill_live(self) -> None:
        menu = self.live.menu()
        menu.clear()
        for game, title in enumerate(game_titles(self.league.rules_in(self.week))):
            menu.addAction(action(menu, title, partial(self.score_live.emit, self.week, self.index, game)))


def _fill(box: QComboBox, choices: list[str], current: int) -> None:
    if choices != [box.itemText(at) for at in range(box.count())]:
        box.clear()
        box.addItems(choices)
    box.setCurrentIndex(current)
