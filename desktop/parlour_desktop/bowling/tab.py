"""The Bowling tab: a match from a file, scored live, or lent by the league."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from parlour_core.bowling.lineup import next_game, with_bowler_moved
from parlour_core.bowling.marks import write_frame
from parlour_core.bowling.match import BowlingMatch, Seat
from parlour_core.bowling.matchfile import read_match, write_match
from parlour_core.bowling.problems import topic
from parlour_core.bowling.report import match_report
from parlour_core.bowling.turns import Turns
from parlour_core.errors import InputError
from parlour_core.report import Report
from parlour_desktop.bowling import dialogs
from parlour_desktop.bowling.figures import Lead, Statistics
from parlour_desktop.bowling.scoreboard import Scoreboard
from parlour_desktop.bowling.scorer import Scorer
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.programs import check_and_mark_actions
from parlour_desktop.tabs.problems import problem_sheet_command
from parlour_desktop.tabs.tab import GameTab, Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import button, column, row
from parlour_resources import sample

FORMAT = Format[BowlingMatch](
    ("the match",), ("match.txt",), lambda match, _: write_match(match), lambda texts: read_match(texts[0])
)
SAMPLE = "Sample match"


class BorrowedMatch(NamedTuple):
    """A match that lives in another tab's document."""

    owner: Document[Any]
    read: Callable[[], BowlingMatch]
    """Raises InputError once the match is no longer there."""
    write: Callable[[str, BowlingMatch], None]
    go_back: Callable[[], object]
    go_back_text: str
    next_game: Callable[[], object] | None
    """Lends the game after this one, if there is one."""


class _StartsGroups(Protocol):
    """The League tab, which this one may not import."""

    def new(self, *, is_group: bool) -> None: ...


class BowlingTab(GameTab[BowlingMatch]):
    def __init__(self, host: Host) -> None:
        super().__init__(host, hint="Click any frame that is bowled, to see how it is scored")
        self.document = Document(self, FORMAT, read_match(sample("match.txt")), SAMPLE)
        self.turns: Turns
        self._borrowed: BorrowedMatch | None = None
        self.scoreboard = Scoreboard()
        self.scorer = Scorer(self, self._store_edit, self.glow)
        self.scorer.refused.connect(self.refuse)
        self.scorer.explained.connect(self.scoreboard.show_explanation)
        self.statistics, self.lead = Statistics(), Lead()
        self.side.addTab(self.statistics, "Statistics")
        self.side.addTab(self.lead, "Lead")
        self.side.currentChanged.connect(lambda: self._show_statistics_or_lead(self.transport.turn))
        self._add_commands()
        self.give_back = button(action(self, "Back to the league", self._give_back_match, icon="league"))
        self._offer_next_game = button(self.next_game)
        cards = ((card, 20) for card in self.scorer.cards)
        self.lay_out(
            column(
                (row((self.scoreboard, 1), self.give_back, self._offer_next_game), 6),
                *cards,
                self.scorer.keypad,
                None,
                gap=6,
            ),
            280,
        )
        self.document.loaded.connect(self._return_to_own_match)
        self.document.edited.connect(self._refresh_after_edit)
        self._set_borrowed(None)
        self._start_match(self.document.value, at_end=False)

    @property
    def shown_document(self) -> Document[Any]:
        return self._borrowed.owner if self._borrowed else self.document

    @property
    def match(self) -> BowlingMatch:
        return self.turns.match

    def new(self) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        match = dialogs.ask_new_match(self, action(self, "Start a group…", self._start_group))
        self.document.load(match, name="New match", saved=False)

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        match, origin = self.host.filing.read(paths[0], read_match)
        self.document.load(match, [origin])

    def open_sample(self) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        self.document.load(read_match(sample("match.txt")), name=SAMPLE)
        self.transport.jump(0)

    def results(self) -> Callable[[], Report]:
        return partial(match_report, self.match, stats=self.with_statistics.isChecked())

    def can_paste(self) -> bool:
        return self._borrowed is None

    def paste(self, text: str) -> None:
        self._store_edit("paste", read_match(text))

    def borrow(self, borrowed: BorrowedMatch) -> None:
        match = borrowed.read()
        self._set_borrowed(borrowed)
        self._start_match(match)

    def take_focus(self) -> None:
        if self.transport.turn < self.transport.turns:
            self.transport.next_button.setFocus()
        else:
            self.scorer.go_to_cursor(focus=True)

    def describe_turn(self, turn: int) -> Sequence[str]:
        seat, frame = self.turns.turns[turn - 1]
        bowler = self.turns.bowler(seat, turn)
        totals = " – ".join(map(str, self.turns.totals(turn))) if self.match.is_between_teams else bowler.total
        return bowler.name, f"Frame {frame + 1}:  {write_frame(bowler.game.frame(frame))}   ({totals})"

    def show_turn(self, turn: int) -> None:
        self.scoreboard.show_turn(self.turns, turn)
        self.scorer.show_turn(self.turns, turn)
        self._show_statistics_or_lead(turn)

    def _add_commands(self) -> None:
        def asking(description: str, ask: Callable[[Any, BowlingMatch], BowlingMatch]) -> Callable[[], None]:
            return lambda: self._store_edit(description, ask(self, self.match))

        self.next_game = action(self, "Next &game", self._start_next_game, "Ctrl+G")
        self.remove = action(self, "Remo&ve bowlers…", self._ask_to_remove_bowlers)
        self._lineup_commands = [
            action(self, "&Teams' names and title…", asking("names", dialogs.ask_names)),
            action(self, "&Add bowlers…", asking("adding bowlers", dialogs.ask_pair_to_add)),
            self.remove,
            action(self, "Move bowler &up", partial(self._move_bowler, -1), "Alt+Up"),
            action(self, "Move bowler &down", partial(self._move_bowler, 1), "Alt+Down"),
        ]
        remember = partial(self.host.preferences.set, "statistics")
        self.with_statistics = action(
            self, "&Statistics in the results", lambda: remember(self.with_statistics.isChecked())
        )
        self.with_statistics.setCheckable(True)
        self.with_statistics.setChecked(self.host.preferences.get("statistics", False))
        self.commands += [None, self.next_game, *self._lineup_commands, None, self.with_statistics]
        self.commands += [None, problem_sheet_command(self, topic), *check_and_mark_actions(self, "bowling")]

    def _show_statistics_or_lead(self, turn: int) -> None:
        if isinstance(page := self.side.currentWidget(), Statistics | Lead):
            page.show_turn(self.turns, turn)

    def _store_edit(self, description: str, match: BowlingMatch) -> None:
        (self._borrowed.write if self._borrowed else self.document.edit)(description, match)

    def _set_borrowed(self, borrowed: BorrowedMatch | None) -> None:
        if self._borrowed:
            self._borrowed.owner.edited.disconnect(self._refresh_after_edit)
            self._borrowed.owner.loaded.disconnect(self._return_to_own_match)
        self._borrowed = borrowed
        if borrowed:
            borrowed.owner.edited.connect(self._refresh_after_edit)
            borrowed.owner.loaded.connect(self._return_to_own_match)
            self.give_back.setText(borrowed.go_back_text)
        self.next_game.setEnabled(borrowed is None or borrowed.next_game is not None)
        self.give_back.setVisible(borrowed is not None)
        for command in self._lineup_commands:
            command.setEnabled(borrowed is None)
        for card in self.scorer.cards:
            card.card.names_are_fixed = borrowed is not None
        self.state_changed.emit()

    def _give_back_match(self) -> None:
        borrowed = self._borrowed
        self._return_to_own_match()
        if borrowed:
            borrowed.go_back()

    def _return_to_own_match(self) -> None:
        self._set_borrowed(None)
        self._start_match(self.document.value)

    def _start_match(self, match: BowlingMatch, *, at_end: bool = True) -> None:
        self._work_out_turns(match)
        self.scorer.start(match)
        self.side.setTabVisible(self.side.indexOf(self.lead), match.is_between_teams)
        self.transport.start(len(self.turns), len(self.turns) if at_end else 0)
        self.scorer.go_to_cursor(focus=self.isVisible())

    def _refresh_after_edit(self) -> None:
        try:
            match = self._borrowed.read() if self._borrowed else self.document.value
        except InputError:
            self._return_to_own_match()
            return
        turn = self.transport.turn if self.transport.turn < self.transport.turns else None
        self._work_out_turns(match)
        moved = self.scorer.follow(match)
        self.transport.start(len(self.turns), len(self.turns) if turn is None else turn)
        if moved:
            self.scorer.go_to_cursor(focus=any(card.hasFocus() for card in self.scorer.cards))

    def _work_out_turns(self, match: BowlingMatch) -> None:
        turns = wait_for(self, "Scoring the match", partial(Turns, match))
        self.clear_turns()
        self.turns = turns
        was_scored_here = self._borrowed is not None or self.document.history.count() > 0
        self._offer_next_game.setVisible(match.finished and was_scored_here and self.next_game.isEnabled())
        self.remove.setEnabled(match.size > 1 and self._borrowed is None)

    def _start_next_game(self) -> None:
        """Start the next game.

        The tab's own next game is a new document, so that Save cannot put it over the last one's file.
        """
        if self._borrowed and self._borrowed.next_game:
            self._borrowed.next_game()
            return
        self.host.filing.ask_to_save_changes(self.document)
        self.document.load(next_game(self.match), name="Next game")

    def _ask_to_remove_bowlers(self) -> None:
        self._store_edit("removing bowlers", dialogs.ask_pair_to_remove(self, self.match, self.scorer.cursor.places))

    def _start_group(self) -> None:
        cast(_StartsGroups, self.host.show_tab("league")).new(is_group=True)

    def _move_bowler(self, by: int) -> None:
        seat = self.scorer.cursor.seat
        if 0 <= seat.place + by < self.match.size:
            self._store_edit("moving a bowler", with_bowler_moved(self.match, seat, seat.place + by))
            self.scorer.choose(Seat(seat.team, seat.place + by))
            self.scorer.go_to_cursor(focus=True)


TAB = BowlingTab
