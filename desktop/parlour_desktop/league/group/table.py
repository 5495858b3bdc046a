"""A night's sheet: a row for each of the group, with a tick for those who came."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from parlour_core.errors import InputError
from parlour_core.league.edits import roster
from parlour_core.league.edits.scores import entry
from parlour_core.league.model.league import League
from parlour_core.league.model.week import NIGHT_GAME_LIMIT
from parlour_core.league.results.doubts import doubt_about
from parlour_core.league.results.placings import Placing
from parlour_core.league.results.scoring.figures import Basis, LineResult
from parlour_core.league.results.scoring.lines import explain_game
from parlour_desktop.league.group.sheet import NightSheet
from parlour_desktop.league.scores.table import shown_score
from parlour_desktop.ui.notes import refusing_beside
from parlour_desktop.ui.tables.models import Index
from parlour_desktop.ui.tables.table import Cell, CellTable

CAME, NAME, TEAM = 0, 1, 2
_TEAM_DIGITS = 12
_YES, _NO = "yes", "no"
_WORKED_OUT = "Parlour works this figure out. Type scores in the games' columns"
_NAME_FIRST = "Type the bowler's name first"


class _Ticks(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.text:
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
            option.checkState = Qt.CheckState.Checked if option.text == _YES else Qt.CheckState.Unchecked
            option.text = ""


class NightTable(CellTable):
    """The table in which a group's night is typed.

    Scores stay with one bowler until another is named, or Enter is pressed on an empty game.
    """

    def __init__(self) -> None:
        super().__init__("The night's scores", NAME, digits=(3,))
        self.sheet: NightSheet
        self.first_game = TEAM
        self._bowlers: list[int] = []
        self._has_teams = False
        self.setShowGrid(True)
        self.setStyleSheet("QTableView { gridline-color: palette(alternate-base); }")
        self.setItemDelegateForColumn(CAME, _Ticks(self))
        self.clicked.connect(self._toggle_came)
        self.doubleClicked.connect(self._toggle_came)

    def show_sheet(self, sheet: NightSheet, *, with_teams: bool) -> None:
        self.sheet, self._has_teams = sheet, with_teams
        bowlers = self._bowlers = list(sheet.league.bowler)
        rows = _Rows(self, sheet, with_teams=with_teams)
        self.first_game = len(rows.before_the_games)
        self._digits = (3, 0, _TEAM_DIGITS) if with_teams else (3,)
        row, column = self.currentIndex().row(), self.currentIndex().column()
        self.cells.show(
            rows.header,
            [at >= (TEAM + 1 if with_teams else TEAM) for at in range(len(rows.header))],
            len(bowlers) + 1,
            lambda at: rows.cells_of_bowler(bowlers[at]) if at < len(bowlers) else rows.cells_for_a_newcomer(),
        )
        if not self.currentIndex().isValid():  # a change of columns loses the cursor
            self.setCurrentIndex(self.cells.index(min(row, len(bowlers)), min(column, len(rows.header) - 1)))

    def first_cell_to_type(self, after: int = -1) -> tuple[int, int]:
        """The next bowler without scores, those who are ticked first. Failing that, the place for a new name."""
        waiting = [at for at, bowler in enumerate(self._bowlers) if at > after and not self.sheet.has_scores(bowler)]
        ticked = [at for at in waiting if self._bowlers[at] in self.sheet.night.bowlers]
        return ((ticked or waiting)[0], self.first_game) if waiting else (len(self._bowlers), NAME)

    def go_to_bowler(self, bowler: int, column: int = NAME) -> None:
        if bowler in self._bowlers:
            self.go_to(self._bowlers.index(bowler), column)

    def move_on(self) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        league, week = self.sheet.league, self.sheet.week
        if row >= len(self._bowlers):
            self.go_to(row, NAME)
            return
        line = self.sheet.night.line_of.get(self._bowlers[row])
        if column == NAME and self._has_teams and self._bowlers[row] not in league.teams_of(week):
            self.go_to(row, TEAM)
        elif column < self.first_game:
            self.go_to(row, self.first_game + min(len(line.scores) if line else 0, NIGHT_GAME_LIMIT - 1))
        elif line and line.score(column - self.first_game) and column + 1 - self.first_game < NIGHT_GAME_LIMIT:
            self.go_to(row, column + 1)
        else:
            self.go_to(*self.first_cell_to_type(after=row))

    def paste(self, rows: list[list[str]]) -> None:
        """Paste rows of scores. Rows that start with a name go to those bowlers, wherever the cursor is."""
        filled = [cells for cells in rows if any(map(str.strip, cells))]
        if not filled or not all(map(self.is_a_name, (cells[0] for cells in filled))):
            super().paste(rows)
            return
        pasted: set[int] = set()
        for number, (name, *games) in enumerate(filled, 1):
            try:
                bowler = roster.bowler_called(self.sheet.league, name)
                if bowler is None or bowler not in self.sheet.night.bowlers:
                    bowler = self.sheet.tick_bowler_named(name)
                if bowler in pasted:
                    raise InputError(f"{name} has two rows")
                pasted.add(bowler)
                for game, text in enumerate(games):
                    if text.strip():
                        self.sheet.set_score(bowler, game, text)
            except InputError as error:
                advice = "Paste names and games alone, or choose League ▸ Import a score sheet"
                raise InputError(f"Nothing was pasted. Row {number}: {error.cause}. {advice}") from None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and index.isValid():
            self._toggle_came(index.siblingAtColumn(CAME))
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """What is typed after a tick is that bowler's first score, or another name."""
        if self.currentIndex().column() == CAME and search.isalnum():
            self.move_on()
            self.begin_typing(search)
        else:
            super().keyboardSearch(search)

    def is_a_name(self, text: str) -> bool:
        return entry.looks_like_a_name(text) or text.strip() in self.sheet.league.labels.values()

    def tick_bowler_named(self, name: str) -> None:
        self.go_to_bowler(self.sheet.tick_bowler_named(name))

    def take_name(self, bowler: int, text: str) -> None:
        self.go_to_bowler(self.sheet.take_name_typed_over(bowler, text, self))

    def take_score_or_name(self, bowler: int | None, game: int, text: str) -> None:
        if self.is_a_name(text):
            self.tick_bowler_named(text)
        elif bowler is None:
            raise InputError(_NAME_FIRST)
        else:
            self.sheet.set_score(bowler, game, text)

    def _toggle_came(self, index: Index) -> None:
        if index.column() == CAME and index.row() < len(self._bowlers):
            with refusing_beside(self):
                self.sheet.toggle_attendance(self._bowlers[index.row()])


class _Rows:
    """The cells of a night as it stands now. The table asks for them later, a row at a time."""

    def __init__(self, table: NightTable, sheet: NightSheet, *, with_teams: bool) -> None:
        season, week, night = sheet.document.season, sheet.week, sheet.night
        self._table, self._sheet, self._league = table, sheet, sheet.league
        self._results = {each.bowler: each.result for each in season.nights_in(week)}
        self._placings = {each.bowler.id: each for each in season.night_placings(week)}
        self._teams = self._league.teams_of(week) if with_teams else None
        self._has_handicap = bool(self._league.rules_in(week).handicap.percent) or any(
            each.handicap for each in self._placings.values()
        )
        self._averages = {
            each for each in self._results if self._has_handicap and sheet.may_type_entering_average(each)
        }
        self._expected = [name for bowler, name in self._league.labels.items() if bowler not in night.bowlers]
        games = max(self._league.rules_in(week).games, night.games)
        self._games = [f"Game {game + 1}" if games <= 6 else f"G{game + 1}" for game in range(games)]
        if games < NIGHT_GAME_LIMIT:
            self._games.append("One more")
        self.before_the_games = ["Came", "Bowler"]
        if with_teams:
            self.before_the_games.append("Team")
        after = ["Total", "Average", "Place"]
        if self._has_handicap:
            self.before_the_games += ["Starting avg", "Hcp"]
            after.insert(1, "With hcp")
        self.header = [*self.before_the_games, *self._games, *after]

    def cells_of_bowler(self, bowler: int) -> list[Cell]:
        league, result = self._league, self._results.get(bowler)
        name = Cell(league.labels[bowler], partial(self._table.take_name, bowler), suggestions=self._expected)
        cells = [Cell(_YES if result else _NO, locked="Click the box, or press Space"), name._replace(muted=not result)]
        if self._teams is not None:
            team = self._teams.get(bowler)
            cells.append(team_cell(league, team.name if team else "", partial(self._sheet.set_team, bowler)))
        if self._has_handicap:
            cells += self._handicap_cells(bowler, result)
        cells += (self._game_cell(bowler, result, game) for game in range(len(self._games)))
        return cells + self._result_cells(self._placings.get(bowler))

    def cells_for_a_newcomer(self) -> list[Cell]:
        cells = [Cell(locked=_NAME_FIRST)] * len(self.header)
        cells[NAME] = Cell(
            "Type a name", self._table.tick_bowler_named, typed="", suggestions=self._expected, muted=True
        )
        for game in range(len(self._games)):
            cells[len(self.before_the_games) + game] = self._game_cell(None, None, game)
        return cells

    def _handicap_cells(self, bowler: int, result: LineResult | None) -> list[Cell]:
        if result is None:
            return [Cell(locked="Tick the bowler first"), Cell(locked=_WORKED_OUT)]
        average, handicap = result.average, result.handicap
        change = partial(self._sheet.set_entering_average, bowler) if bowler in self._averages else None
        invitation = " Type here to give an entering average." if change else ""
        if average.basis is Basis.VACANCY and not handicap.given:
            return [Cell("", change, tip=f"It comes from this night's games.{invitation}"), Cell(locked=_WORKED_OUT)]
        elsewhere = "Entering averages are on the Members page"
        return [
            Cell(average.value, change, tip=average.why() + invitation, muted=True, locked=elsewhere),
            Cell(handicap.value, tip=f"{average.why()} {handicap.why()}", muted=True, locked=_WORKED_OUT),
        ]

    def _game_cell(self, bowler: int | None, result: LineResult | None, game: int) -> Cell:
        cell = Cell("", partial(self._table.take_score_or_name, bowler, game), suggestions=self._expected)
        if not (result and (score := result.line.score(game))):
            return cell
        tip = explain_game(result, game) if self._has_handicap or score.balls else ""
        if score.pins is not None and score.recorded is None:
            tip = "Not a whole game, so it does not count."
        doubt = doubt_about(result, game)
        return cell._replace(value=shown_score(result, game), typed=str(score.written), tip=tip, doubt=doubt)

    def _result_cells(self, placing: Placing | None) -> list[Cell]:
        cell = partial(Cell, shaded=True, locked=_WORKED_OUT)
        if placing is None:
            return [cell()] * (4 if self._has_handicap else 3)
        with_handicap = [cell(placing.total, tip=f"{placing.pins} + {placing.handicap} handicap.")]
        return [
            cell(placing.pins),
            *(with_handicap if self._has_handicap else []),
            cell(placing.average),
            cell(placing.place, bold=True),
        ]


def team_cell(league: League, name: str, change: Callable[[str], None]) -> Cell:
    return Cell(name, change, suggestions=[team.name for team in league.teams], tip="Type any name for the team.")
