"""One team's side of a match, typed in like a paper score sheet."""

from functools import partial

from PySide6.QtCore import Signal

from parlour_core.errors import Cancelled
from parlour_core.league.edits.scores import entry
from parlour_core.league.edits.scores.lineups import may_bowl
from parlour_core.league.model.league import League
from parlour_core.league.model.match import NO_PLACE, Line
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_average
from parlour_core.league.model.score import ABSENT
from parlour_core.league.results.doubts import doubt_about
from parlour_core.league.results.scoring.figures import AwardKind, Basis, LineResult, MatchResult, SideResult
from parlour_core.league.results.scoring.lines import explain_game
from parlour_core.report import is_figure
from parlour_desktop.league.scores.sheet import ScoreSheet
from parlour_desktop.league.scores.totals import TotalRow, points_won, total_rows
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.tables.models import Index
from parlour_desktop.ui.tables.table import Cell, CellTable

_BEFORE_THE_GAMES = ("Bowler", "Avg", "Hcp")
FIRST_GAME = len(_BEFORE_THE_GAMES)
_WORKED_OUT = "Parlour works this figure out. Type scores in the games' columns"
_RULED_ELSEWHERE = f"{_WORKED_OUT}. Entering averages and rulings are on the Teams page"


class ScoreTable(CellTable):
    """The table in which a side's scores are typed.

    Enter after a new score goes to the next empty cell. Otherwise it goes to the very next score, to correct it.
    """

    finished = Signal(bool)
    """There is no next cell on this side. It says whether an empty one was wanted."""

    def __init__(self, side: int) -> None:
        super().__init__(("First team's scores", "Second team's scores")[side], 0, digits=(0, 3, 3))
        self.side = side
        self.sheet: ScoreSheet
        self._was_empty = False
        self.setShowGrid(True)
        self.setStyleSheet("QTableView { gridline-color: palette(alternate-base); }")

    @property
    def line(self) -> int | None:
        """The line that the current cell is on."""
        row = self.currentIndex().row()
        return row if 0 <= row < len(self.sheet.match.sides[self.side].lines) else None

    @property
    def resting_column(self) -> int:
        """The column where the cursor rests: the series', where a stray score is refused and replaces nothing."""
        return FIRST_GAME + self.sheet.result.rules.games

    def show_sheet(self, sheet: ScoreSheet) -> None:
        self.sheet, league, result = sheet, sheet.league, sheet.result
        own, games = result.sides[self.side], result.rules.games
        totals = list(total_rows(own))
        has_points = any(award.line is not None for award in own.awards)
        word = "G" if games > 3 or has_points else "Game "
        header = [*_BEFORE_THE_GAMES, *(f"{word}{game + 1}" for game in range(games)), "Series"]
        if has_points:
            header.append("Pts")

        def cells(row: int) -> list[Cell]:
            if row < len(own.lines):
                return self._line_cells(league, result, row)[: len(header)]
            return _total_cells(totals[row - len(own.lines)])[: len(header)]

        self.cells.show(header, [False] + [True] * (len(header) - 1), len(own.lines) + len(totals), cells)

    def score_cells_in_order(self) -> list[tuple[int, int]]:
        """The score cells that Enter passes through: not vacant places, nor the shaded games of a shared place.

        Where a team rotates it stops at every game, so that the keys do not depend on who sat out.
        """
        side, games = self.sheet.match.sides[self.side], range(self.sheet.result.rules.games)
        return [
            (row, FIRST_GAME + game)
            for row, line in enumerate(side.lines)
            for game in games
            if line.bowler is not None and (side.rotates or may_bowl(side, row, game))
        ]

    def empty_cells(self) -> list[tuple[int, int]]:
        lines = self.sheet.match.sides[self.side].lines
        return [
            (row, column) for row, column in self.score_cells_in_order() if not lines[row].score(column - FIRST_GAME)
        ]

    def first_cell_to_type(self) -> tuple[int, int] | None:
        """The first cell of a side that has no score yet, or else the first whose score is awaited."""
        side, cells = self.sheet.match.sides[self.side], self.empty_cells()
        awaited = (cell for cell in cells if not side.has_bowled or may_bowl(side, cell[0], cell[1] - FIRST_GAME))
        return next(awaited, None)

    def take(self, row: int, column: int, text: str) -> None:
        was_empty = (row, column) in self.empty_cells()
        super().take(row, column, text)
        self._was_empty = was_empty

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._was_empty = False
        super().currentChanged(current, previous)

    def move_on(self) -> None:
        cell = self.currentIndex().row(), self.currentIndex().column()
        self.go_to_score_after(*cell, to_empty=self._was_empty or cell in self.empty_cells())

    def go_to_empty_score_after_line(self, line: int) -> None:
        self.go_to_score_after(line, self.resting_column, to_empty=True)

    def go_to_score_after(self, row: int, column: int, *, to_empty: bool) -> None:
        cells = self.empty_cells() if to_empty else self.score_cells_in_order()
        if following := next((cell for cell in cells if cell > (row, column)), None):
            self.go_to(*following)
        else:
            self.finished.emit(to_empty)

    def _line_cells(self, league: League, result: MatchResult, row: int) -> list[Cell]:
        side = result.sides[self.side]
        own = side.lines[row]
        line, average = own.line, own.average
        name = "Vacant" if line.bowler is None else league.labels[line.bowler]
        is_worked_out = average.basis in (Basis.EARLIER_GAMES, Basis.RULING)
        is_unrated = line.bowler is not None and average.basis is Basis.VACANCY and not line.scores
        may_enter = not is_worked_out and self.sheet.may_type_entering_average(league, line.bowler)
        points = points_won([award for award in side.awards if award.line == row])
        series_award = side.award(AwardKind.BOWLER_SERIES, None, row)
        return [
            Cell(
                name + _name_suffix(line),
                partial(self._set_bowler_or_swap_scores, row),
                typed=name,
                suggestions=league.labels.values(),
                tip="Type another name here for a substitute, or a team-mate's to change places or swap scores.",
                muted=line.bowler is None,
            ),
            Cell(
                "new" if is_unrated else average.value,
                partial(self._set_entering_average, row) if may_enter else None,
                tip=average.why() + (" Type here to set the entering average." if may_enter else ""),
                muted=True,
                locked=_RULED_ELSEWHERE,
            ),
            Cell(
                None if is_unrated and not own.handicap.given else own.handicap.value,
                tip=f"{average.why()} {own.handicap.why()}",
                muted=True,
                locked=_RULED_ELSEWHERE,
            ),
            *(self._score_cell(side, row, game) for game in range(result.rules.games)),
            Cell(own.series, tip=series_award.why() if series_award else "", bold=True, locked=_WORKED_OUT),
            Cell(points.value, tip=points.why, bold=True, locked=_WORKED_OUT),
        ]

    def _score_cell(self, side: SideResult, row: int, game: int) -> Cell:
        own, award = side.lines[row], side.award(AwardKind.BOWLER_GAME, game, row)
        score, doubt = own.line.score(game), doubt_about(own, game)
        if not score and own.line.bowler is not None and not may_bowl(side.side, row, game):
            idle = Cell("", partial(self._set_score, row, game), typed="", muted=True)
            return idle._replace(value="out") if side.side.rotates else idle._replace(shaded=True)
        reasons = [explain_game(own, game), *([award.why()] if award else [])]
        if side.side.rotates and own.line.team_score(game):
            reasons.append(f"Bowled in place {own.line.place_in(game)}.")
        return Cell(
            shown_score(own, game),
            partial(self._set_score, row, game),
            typed=str(score.written) if score else "",
            tip=" ".join(reasons) if score else "",
            bold=bool(award and award.won) and not doubt,
            muted=bool(score and score.missing),
            doubt=doubt,
        )

    def _set_score(self, row: int, game: int, text: str) -> None:
        sheet, side = self.sheet, self.side
        score, all_night = entry.read_typed_score(text, sheet.league.name_of(sheet.match.sides[side].lines[row]))
        match, own = sheet.match, sheet.match.sides[side]
        # A dash on a game that the bowler sits out only says so again.
        if not (score == ABSENT and own.rotates and not may_bowl(own, row, game)):
            match = sheet.ahead.with_score(sheet.league, match, side, row, game, score)
        if score and all_night:
            match = entry.with_absence(match, side, row, sheet.result.rules, score, game)
        sheet.store("score", match)

    def _set_bowler_or_swap_scores(self, row: int, text: str) -> None:
        sheet = self.sheet
        league, bowler = (sheet.league, None) if name_key(text) in ("", "vacant") else sheet.bowler_called(text)
        lines = sheet.match.sides[self.side].lines
        mate = next(
            (at for at, line in enumerate(lines) if at != row and bowler is not None and line.bowler == bowler), None
        )
        if mate is not None and lines[row].bowler is not None and (lines[row].has_bowled or lines[mate].has_bowled):
            names = " and ".join(league.name_of(lines[at]) for at in (row, mate))
            if ask(self, f"Swap the scores of {names}?", "Each gets the other's games.", CANCEL, "Swap") == CANCEL:
                raise Cancelled
            sheet.store("swapping scores", entry.with_scores_swapped(sheet.match, self.side, row, mate))
            return
        sheet.store("line-up", entry.with_bowler(league, sheet.week, sheet.match, self.side, row, bowler), league)

    def _set_entering_average(self, row: int, text: str) -> None:
        bowler = self.sheet.match.sides[self.side].lines[row].bowler
        assert bowler is not None
        self.sheet.set_entering_average(bowler, read_average(text))


def _name_suffix(line: Line) -> str:
    if line.ahead:
        return " (ahead)"
    if line.place == NO_PLACE:
        return " (extra)" if line.is_extra else " (rotates)"
    return ""


def shown_score(line: LineResult, game: int) -> str | int:
    score, counted = line.line.score(game), line.games[game]
    if score is None:
        return ""
    pins = counted.scratch if counted else score.pins
    if pins is None:
        return "…"
    return f"{score.mark} {pins}" if score.mark else pins


def _total_cells(row: TotalRow) -> list[Cell]:
    cell = partial(Cell, shaded=True, bold=row.bold, locked=_WORKED_OUT)
    figures = (cell(each.value, tip=each.why, bold=row.bold and is_figure(each.value)) for each in row.figures)
    return [cell(row.title), cell(), cell(), *figures, cell()]
