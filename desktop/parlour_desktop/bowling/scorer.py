"""Live scoring: keys and clicks on the scorecards become edits of the match."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent

from parlour_core.bowling.cursor import Cursor
from parlour_core.bowling.explanation import explanation
from parlour_core.bowling.game import FRAMES
from parlour_core.bowling.marks import ball_from_mark, correct_frame
from parlour_core.bowling.match import BowlingMatch, Seat
from parlour_core.bowling.turns import Turn, Turns
from parlour_core.errors import InputError
from parlour_desktop.bowling.keypad import KEYS, SPLIT, Keypad
from parlour_desktop.bowling.model import NAME, TOTAL
from parlour_desktop.bowling.painter import CardCell, Highlights
from parlour_desktop.bowling.scorecard import ScorecardView
from parlour_desktop.ui.entry import ENTER_KEYS
from parlour_desktop.ui.notes import Refusal, sentence, visible_refusal_in

_ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ALSO = {"0": "-", "G": "-", "*": "X"}  # the star is beside the digits on a number pad


class Scorer(QObject):
    refused = Signal(str)
    explained = Signal(str)
    """How the chosen frame is scored, or nothing if none is chosen."""

    def __init__(self, parent: QObject, edit: Callable[[str, BowlingMatch], None], glow: QVariantAnimation) -> None:
        super().__init__(parent)
        self._edit = edit
        self.cards = [ScorecardView(team, glow, partial(self._correct_cell, team)) for team in (0, 1)]
        self.keypad = Keypad()
        self.keypad.pressed.connect(self._enter_ball)
        self.match: BowlingMatch
        self.cursor = Cursor(0, (0, 0))
        self._last = Seat(0, 0)
        """Who bowled the latest ball entered."""
        self._shown: Turn | None = None
        self._live = False
        self._holding = False
        self._visited: ScorecardView | None = None
        """The card whose current cell was chosen last."""
        for team, card in enumerate(self.cards):
            card.installEventFilter(self)
            card.chosen.connect(partial(self._on_cell_chosen, team))
            card.cell_changed.connect(partial(self._on_current_cell_changed, card))
            card.corrected.connect(partial(self._resume_after_correction, card))

    def start(self, match: BowlingMatch) -> None:
        for card in self.cards:
            card.stop_typing()
        self.match, self.cursor = match, Cursor.start(match)
        self._last, self._visited = self.cursor.seat, None
        self.cards[1].setVisible(match.is_between_teams)

    @property
    def _cards_in_use(self) -> list[ScorecardView]:
        return self.cards[: len(self.match.teams)]

    def follow(self, match: BowlingMatch) -> bool:
        """Take on an edited match, and say whether the cursor moved."""
        before = self.cursor, self.match[self.cursor.seat].game.completed
        if match.size != self.match.size:
            self._last = Seat(0, 0)
        self.match, self.cursor = match, self.cursor.after(self.match, match)
        return before != (self.cursor, match[self.cursor.seat].game.completed)

    def show_turn(self, turns: Turns, turn: int) -> None:
        self._live = turn == len(turns)
        self._shown = turns.turns[turn - 1] if turn and (self.match.finished or not self._live) else None
        for card in self._cards_in_use:
            card.card.show(turns, turn)
        if self._shown:
            card = self.cards[self._shown.seat.team]
            card.scrollTo(card.card.index(self._shown.seat.place, NAME))
        self._refresh_highlights_and_keypad()

    def go_to_cursor(self, *, focus: bool) -> None:
        for team, card in enumerate(self._cards_in_use):
            bowler = self.match[Seat(team, self.cursor.places[team])]
            card.go_to(self.cursor.places[team], TOTAL if bowler.finished else bowler.game.completed + 1)
        if focus:
            self.cards[self.cursor.team].setFocus()

    def choose(self, seat: Seat) -> None:
        self.cursor = self.cursor.at(seat)
        self._refresh_highlights_and_keypad()

    def eventFilter(self, card: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(card, ScorecardView) or card.editor is not None:
            return False
        assert isinstance(event, QKeyEvent)
        index, key, mark = card.currentIndex(), Qt.Key(event.key()), event.text().upper()
        seat, frame = Seat(card.card.team, max(0, index.row())), index.column() - 1
        is_earlier = 0 <= frame < self.match[seat].game.completed
        if self._is_key_blocked(key, mark):
            return True
        if key in _ARROWS:
            self._go_to_adjacent_bowler(seat, _ARROWS[key], index.column() if is_earlier or frame < 0 else None)
        elif key in ENTER_KEYS:
            card.edit(index, ScorecardView.EditTrigger.EditKeyPressed, event)
            if card.editor is not None and frame == self.match[seat].game.completed:
                card.editor.end(False)  # for those who press Enter after each ball, the next must not replace it
        elif key == Qt.Key.Key_Escape:
            self.go_to_cursor(focus=True)
            return card.currentIndex() != index or not card.hasFocus()  # or else it is the window's
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._take_back_ball()
        elif not mark.strip() or not mark.isprintable():
            return False
        elif is_earlier and mark == SPLIT:
            with self._reporting_refusal(seat, frame):
                self._edit("split", self.match.with_game(seat, self.match[seat].game.with_split_toggled(frame)))
        elif is_earlier:
            card.begin_typing(mark)
        else:
            self.choose(seat)
            self._enter_ball(_ALSO.get(mark, mark))
        return True

    def _is_key_blocked(self, key: Qt.Key, mark: str) -> bool:
        """Whether a key is to be ignored.

        After a refused ball no other is taken, since those typed on without looking would fill its place.
        """
        if not (self._holding and visible_refusal_in(self.keypad.window())):
            return False
        if key in (*ENTER_KEYS, Qt.Key.Key_Shift) or (mark.strip() and mark.isprintable()):
            return True
        self._unblock_keys()
        return key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Escape)

    def _show_refusal_and_block_keys(self, cause: str) -> None:
        self._holding = True
        Refusal(self.cards[self.cursor.team], f"{sentence(cause)}\nPress Backspace or Esc to go on.", lasting=True)

    def _unblock_keys(self) -> None:
        if self._holding and (refusal := visible_refusal_in(self.keypad.window())):
            refusal.hide()
        self._holding = False

    def _on_cell_chosen(self, team: int, place: int) -> None:
        """Make the chosen cell's bowler the one who is up.

        A click on an earlier frame is for correcting it, and leaves whoever is up.
        """
        seat, column = Seat(team, max(0, place)), self.cards[team].currentIndex().column()
        if not 0 < column <= self.match[seat].game.completed:
            self.choose(seat)

    def _go_to_adjacent_bowler(self, seat: Seat, by: int, column: int | None) -> None:
        """Move up or down through both teams: to the same column, or else to the bowler's next frame."""
        size = self.match.size
        seat = Seat(*divmod((seat.team * size + seat.place + by) % (len(self.match.teams) * size), size))
        if column is None:
            self.choose(seat)
            self.go_to_cursor(focus=True)
        else:
            self.cards[seat.team].go_to(seat.place, column)
            self.cards[seat.team].setFocus()
            self._on_cell_chosen(*seat)

    def _on_current_cell_changed(self, card: ScorecardView) -> None:
        self._visited = card
        self._highlight_and_explain_frames()

    def _highlight_and_explain_frames(self) -> None:
        shown, chosen, words = self._shown, None, ""
        if self._visited and (cell := self._visited.currentIndex()).isValid():
            bowler = self._visited.card.bowler(cell.row())
            if 0 < cell.column() <= bowler.game.completed:
                chosen = CardCell(cell.row(), cell.column())
                words = f"Frame {cell.column()}: {explanation(bowler.game, cell.column() - 1)}"
        self.explained.emit(words)
        for team, card in enumerate(self._cards_in_use):
            waits = self._live and not self.match[Seat(team, self.cursor.places[team])].finished
            latest = CardCell(shown.seat.place, shown.frame + 1) if shown and shown.seat.team == team else None
            up = self.cursor.places[team] if waits else None
            card.mark(Highlights(latest, up, team == self.cursor.team, chosen if card is self._visited else None))

    def _refresh_highlights_and_keypad(self) -> None:
        self._unblock_keys()
        self._highlight_and_explain_frames()
        bowler = self.match[self.cursor.seat]
        prompt = (
            f"{bowler.name} has finished" if bowler.finished else f"Frame {bowler.game.completed + 1}: {bowler.name}"
        )
        can_split = False
        with suppress(InputError):
            can_split = self._live and bool(self._with_split_toggled())
        self.keypad.setVisible(not self.match.finished)
        game = bowler.game if self._live and not bowler.finished else None
        self.keypad.show_game(prompt if self._live else "Go to the end to score", game, can_split=can_split)

    @property
    def _seat_of_latest_ball(self) -> Seat:
        """Whose ball a split or a Backspace is about: the bowler in mid-frame, or else the one who bowled last."""
        game = self.match[self.cursor.seat].game
        return self.cursor.seat if game.frame(game.completed) else self._last

    def _with_split_toggled(self) -> BowlingMatch:
        game = self.match[self._seat_of_latest_ball].game
        return self.match.with_game(self._seat_of_latest_ball, game.with_split_toggled(max(0, len(game.frames) - 1)))

    def _enter_ball(self, mark: str) -> None:
        seat = self._seat_of_latest_ball if mark == SPLIT else self.cursor.seat
        game = self.match[seat].game
        if not self._live:
            self.refused.emit("An earlier turn is showing; go to the end to score")
        elif mark == SPLIT:
            with self._reporting_refusal(seat, max(0, len(game.frames) - 1)):
                self._edit("split", self._with_split_toggled())
        else:
            with self._reporting_refusal(seat, min(game.completed, FRAMES - 1), hold=not game.finished):
                bowled = self.match.with_game(seat, game.roll(ball_from_mark(mark, game)))
                self._last = seat
                self._edit(KEYS.get(mark, "ball").lower(), bowled)
                self.go_to_cursor(focus=not self.keypad.isAncestorOf(self.keypad.window().focusWidget()))

    def _take_back_ball(self) -> None:
        seat = self._seat_of_latest_ball
        if self._live and self.match[seat].game.frames:
            self._last = seat
            self._edit("taking back a ball", self.match.with_game(seat, self.match[seat].game.without_last_ball()))

    def _correct_cell(self, team: int, place: int, column: int, text: str) -> None:
        seat = Seat(team, place)
        bowler = self.match[seat]
        if column == NAME:
            self._edit("name", self.match.with_bowler(seat, replace(bowler, name=text)))
        else:
            game = correct_frame(bowler.game, column - 1, text, bowler.name)
            self._edit("correction", self.match.with_game(seat, game))

    def _resume_after_correction(self, card: ScorecardView, key: int) -> None:
        """Go back to whoever is up after a frame is corrected, so that the next key is a ball again."""
        cell = card.currentIndex()
        if self._live and not self.match.finished and cell.column() != NAME:
            self.go_to_cursor(focus=True)
        elif by := _ARROWS.get(Qt.Key(key)):
            self._go_to_adjacent_bowler(Seat(card.card.team, cell.row()), by, cell.column())

    @contextmanager
    def _reporting_refusal(self, seat: Seat, frame: int, *, hold: bool = False) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            cause = f"Frame {frame + 1} of {self.match[seat].name}'s game: {error.cause}"
            self.refused.emit(cause)
            if hold:
                self._show_refusal_and_block_keys(cause)
