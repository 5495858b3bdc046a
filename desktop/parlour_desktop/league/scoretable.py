"""One team's side of a match, typed in like a paper score sheet."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from parlour_core.errors import InputError
from parlour_core.league.edits import entry, roster
from parlour_core.league.model.league import League
from parlour_core.league.model.match import Match
from parlour_core.league.model.names import name_key
from parlour_core.league.model.numbers import read_average
from parlour_core.league.model.score import read_score
from parlour_core.league.reports.report import game_titles, total_rows
from parlour_core.league.results.figures import AwardKind, Basis, Result
from parlour_core.league.results.lines import why_of_game
from parlour_core.league.results.season import Season
from parlour_core.text import quoted
from parlour_desktop.league.page import LeagueDocument
from parlour_desktop.ui.tables import Cell, CellTable

FIRST_GAME = 3


class ScoreTable(CellTable):
    finished = Signal()
    """Enter was pressed on the last score."""
    added = Signal(str)

    def __init__(self, book: LeagueDocument, side: int) -> None:
        super().__init__(("First team's scores", "Second team's scores")[side], 0, digits=(0, 4, 4))
        self._book, self.side = book, side
        self.result: Result
        self._index = 0

    @property
    def line(self) -> int | None:
        """The line that the current cell is on."""
        row = self.currentIndex().row()
        return row if 0 <= row < len(self.result.match.sides[self.side].lines) else None

    def show_match(self, result: Result, index: int) -> None:
        season = self._book.season
        lines = result.match.sides[self.side].lines
        header = ("Bowler", "Avg", "Hcp", *game_titles(result.rules), "Series")
        totals = total_rows(result, self.side) if lines else []

        def cells(row: int) -> list[Cell]:
            if row < len(lines):
                return self._line_cells(season, result, row)
            title, figures = totals[row - len(lines)]
            own = result.sides[self.side]
            awards = [*(own.award(AwardKind.GAME, g) for g in range(result.rules.games)), own.award(AwardKind.SERIES)]
            reasons = awards if title == "Points" else [*own.games, own.series]
            style = partial(Cell, shaded=True, bold=title in ("Total", "Points"))
            sums = (style(figure, tip=x.why() if x else "") for figure, x in zip(figures, reasons, strict=True))
            return [style(title), style(), style(), *sums]

        self.result, self._index = result, index
        self.cells.show(header, [False] + [True] * len(header[1:]), len(lines) + len(totals), cells)

    def open_cells(self) -> list[tuple[int, int]]:
        """The score cells that Enter passes through: not vacant places, nor games that a substitute shares."""
        side, games = self.result.match.sides[self.side], range(self.result.rules.games)
        return [
            (row, FIRST_GAME + game)
            for row, line in enumerate(side.lines)
            for game in games
            if line.bowler is not None and (not line.place or side.line_for(line.place, game) == row)
        ]

    def move_on(self) -> None:
        here = self.currentIndex().row(), self.currentIndex().column()
        if following := next((cell for cell in self.open_cells() if cell > here), None):
            self.go_to(*following)
        else:
            self.finished.emit()

    def move_on_from(self, line: int) -> None:
        self.go_to(line, self.cells.columnCount() - 1)
        self.move_on()

    def store(self, description: str, match: Match, league: League | None = None) -> None:
        season = Season(league, self._book.season) if league else self._book.season
        self._book.edit(description, entry.with_match(season, self.result.week, self._index, match))

    def bowler_for(self, name: str) -> tuple[League, int]:
        """The bowler of that name. A new name joins the league as a substitute."""
        league = self._book.value
        if (known := roster.bowler_called(league, name)) is not None:
            return league, known
        if name.strip().isdigit():
            raise InputError(f"{quoted(name)} looks like a score; this is the place for a bowler's name")
        bowler = roster.new_bowler(league, name)
        return roster.with_bowler(league, bowler), bowler.id

    def _line_cells(self, season: Season, result: Result, row: int) -> list[Cell]:
        league, side = season.league, self.side
        own = result.sides[side].lines[row]
        line, average = own.line, own.average
        names = league.labels
        is_first = average.basis not in (Basis.EARLIER_GAMES, Basis.RULING) and line.bowler is not None
        why = average.why()
        cells = [
            Cell(
                names.get(line.bowler or 0, "Vacant"),
                partial(self._set_bowler, row),
                suggestions=sorted(names.values()),
                tip="Type another name here for a substitute.",
                muted=line.bowler is None,
            ),
            Cell(average.value, partial(self._set_entering, row) if is_first else None, tip=why, muted=True),
            Cell(own.handicap.value, tip=f"{why} {own.handicap.why()}", muted=True),
        ]
        for game, counted in enumerate(own.games):
            score = line.score(game)
            shown = "" if score is None else counted.scratch if counted else score.pins or "…"
            cells.append(
                Cell(
                    f"{score.mark} {shown}" if score and score.mark else shown,
                    partial(self._set_score, row, game),
                    typed="" if score is None else str(score.written),
                    tip=why_of_game(own, game),
                    muted=bool(score and score.missing),
                )
            )
        return [*cells, Cell(own.series, bold=True)]

    def _set_score(self, row: int, game: int, text: str) -> None:
        match = self.result.match
        name = self._book.value.name_of(match.sides[self.side].lines[row])
        score = read_score(text, name)
        self.store("score", entry.with_score(match, self.side, row, game, score))

    def _set_bowler(self, row: int, text: str) -> None:
        before = self._book.value
        league, bowler = (before, None) if name_key(text) in ("", "vacant") else self.bowler_for(text)
        self.store(
            "line-up", entry.with_bowler(league, self.result.week, self.result.match, self.side, row, bowler), league
        )
        if league is not before:
            self.added.emit(league.bowlers[-1].name)

    def _set_entering(self, row: int, text: str) -> None:
        league = self._book.value
        bowler = league.bowler[self.result.match.sides[self.side].lines[row].bowler or 0]
        self._book.edit("entering average", roster.with_bowler(league, replace(bowler, entering=read_average(text))))
