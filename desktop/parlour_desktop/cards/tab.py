"""The Cards tab: two hands on a table, and the game between them."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QTabBar

from parlour_core.cards.card import Hand
from parlour_core.cards.deals import DEFAULT_SEED, HAND_FILES
from parlour_core.cards.game import NAMES, CardGame, CardRules, Deal, check_deal
from parlour_core.cards.handfile import alices_file_first, read_hand, write_hand
from parlour_core.cards.problems import topic
from parlour_core.cards.report import game_report
from parlour_core.errors import Cancelled, InputError
from parlour_core.report import Report
from parlour_core.text import counted
from parlour_desktop.cards.dialogs import ask_deal, ask_hand
from parlour_desktop.cards.pointers import PointersView
from parlour_desktop.cards.table import CardTable
from parlour_desktop.documents.document import Document, Format
from parlour_desktop.programs import check_and_mark_actions
from parlour_desktop.tabs.problems import problem_sheet_command
from parlour_desktop.tabs.tab import GameTab, Host
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.dialogs import CANCEL, ask
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.widgets import STRETCH, button, button_hidden_at_high_zoom, choice_box, column, row, set_primary
from parlour_resources import sample


def _read_deal(texts: Sequence[str]) -> Deal:
    return Deal(*map(read_hand, texts))


def _sample_deal() -> Deal:
    return _read_deal([sample(name) for name in HAND_FILES])


FORMAT = Format[Deal](
    tuple(f"{name}'s hand" for name in NAMES), HAND_FILES, lambda deal, player: write_hand(deal[player]), _read_deal
)
SAMPLE = "Sample hands"


class CardsTab(GameTab[Deal]):
    most_files = 2

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.document = Document(self, FORMAT, _sample_deal(), SAMPLE)
        self.game: CardGame
        self.step = 0
        self._seed = DEFAULT_SEED
        self.table = CardTable(self.glow, self._choose_and_open_hand_file, self._edit_hand_in_dialog)
        for player, view in enumerate(self.table.hands):
            view.moved.connect(partial(self._move_card, player))
            view.removed.connect(partial(self._remove_card, player))
        self.pointers = PointersView()
        self.pointers.stepped.connect(self._go_to_step)
        self.side.setTabVisible(self.side.addTab(self.pointers.listing, "Code"), False)
        self.views, self._pages = QTabBar(), QStackedWidget()
        self.views.setAccessibleName("Table or pointers")
        self.views.setUsesScrollButtons(False)
        self.rules_box = choice_box("Rules", (f"{rules.title()} rules" for rules in CardRules))
        self.rules_box.activated.connect(self._change_rules)
        self.next_card = action(self, "Next &card", self._step_to_next_card, "Ctrl+Shift+Right")
        self.transport.controls.insertWidget(3, button(self.next_card))
        deal = action(self, "&Deal…", self._ask_for_new_deal, "Ctrl+D")
        swap = action(self, "&Swap hands", lambda: self.document.edit("swap", Deal(*reversed(self.document.value))))
        # The list rules may be on the table only because they are the default.
        check, mark = check_and_mark_actions(
            self, "cards", lambda: {} if self.rules is CardRules.LIST else {"rules": self.rules}
        )
        compare = action(self, "C&ompare output…", self._open_compare_dialog)
        self.moves = [
            action(self, "Move card towards the &head", partial(self._move_selected_card, -1), "Alt+Left"),
            action(self, "Move card towards the &tail", partial(self._move_selected_card, 1), "Alt+Right"),
        ]
        self.commands[1:1] = [self.next_card]
        other_view = action(self, "T&able or pointers", self._show_other_view, "Ctrl+T")
        self.commands += [None, other_view, self.pointers.next, self.pointers.back]
        self.commands += [None, deal, swap, *self.moves]
        self.commands += [None, problem_sheet_command(self, lambda: topic(self.rules)), check, compare, mark]
        tools = row(
            self.views,
            STRETCH,
            self.rules_box,
            button(deal),
            button_hidden_at_high_zoom(swap, self),
            button_hidden_at_high_zoom(check, self),
        )
        for title, page in (("Table", self.table), ("Pointers", self.pointers)):
            self.views.addTab(title)
            self._pages.addWidget(page)
        self.views.currentChanged.connect(self._change_view)
        self.lay_out(column(tools, (self._pages, 1)), 290)
        self.document.loaded.connect(self._play_game_and_show_start)
        self.document.edited.connect(self._play_game_and_show_start)
        self.document.state_changed.connect(self._show_captions)
        self._play_game_and_show_start()

    @property
    def rules(self) -> CardRules:
        return list(CardRules)[self.rules_box.currentIndex()]

    def new(self) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        self.document.load(Deal((), ()), name="New hands")

    def open(self, paths: Sequence[Path], *, ordered: bool) -> None:
        if len(paths) == 1:
            text = f"Whose cards are in {paths[0].name}?"
            likely = sorted(NAMES, key=lambda name: name.lower() not in paths[0].name.lower())
            if (name := ask(self, "Open a hand", text, *likely, CANCEL)) == CANCEL:
                raise Cancelled
            self._open_hand(NAMES.index(name), paths[0])
            return
        self.host.filing.ask_to_save_changes(self.document)
        parse = partial(read_hand, rules=self.rules)
        hands, origins = zip(
            *(self.host.filing.read(path, parse) for path in (paths if ordered else alices_file_first(paths))),
            strict=True,
        )
        self.document.load(Deal(*hands), origins)

    def open_sample(self) -> None:
        self.host.filing.ask_to_save_changes(self.document)
        self.document.load(_sample_deal(), name=SAMPLE)

    def results(self) -> Callable[[], Report]:
        return partial(game_report, self.game)

    def paste(self, text: str) -> None:
        if (player := self.table.focused_player) is None:
            self.refuse("Click the hand that the cards are for, then paste")
        else:
            self._set_hand("paste", player, wait_for(self, "Reading the cards", partial(read_hand, text, self.rules)))

    def describe_turn(self, turn: int) -> Sequence[str]:
        start, end = self.game.turn_ends[turn - 1 : turn + 1]
        last = self.game.questions[end - 1]
        if last.found is None:
            return f"{NAMES[last.asker]} finds no match", f"{counted(end - start, 'card')} asked for in vain"
        vain = f"after {counted(end - start - 1, 'card')} in vain" if end - start > 1 else "at the first try"
        return f"{NAMES[last.asker]} picks {last.card}", vain

    def show_turn(self, turn: int) -> None:
        self._set_current_step(self.game.turn_ends[turn])
        self._update_pointers_view()

    def take_focus(self) -> None:
        if self._is_pointers_view_shown:
            self.pointers.setFocus()
        else:
            super().take_focus()

    @property
    def _is_pointers_view_shown(self) -> bool:
        return self._pages.currentWidget() is self.pointers

    def _play_game_and_show_start(self) -> None:
        deal = self.document.value
        try:
            check_deal(deal, self.rules)
        except InputError as error:  # an undo, or restored work, can bring a repeated card back
            self.rules_box.setCurrentIndex(0)
            self.host.warn(f"{error.cause}, so the list rules are on.")
        game = wait_for(self, "Playing the game", partial(CardGame, deal, self.rules))
        self.clear_turns()
        self.game = game
        self.table.start(game)
        for move in self.moves:
            move.setEnabled(self.rules is CardRules.LIST)
        self.transport.start(len(game.turn_ends) - 1, 0)

    def _set_current_step(self, step: int) -> None:
        self.step = step
        self.table.show_step(self.game, step)
        self.next_card.setEnabled(step < len(self.game.questions))
        self._show_captions()

    def _show_captions(self) -> None:
        files = [origin.path if origin else None for origin in self.document.origins]
        self.table.show_captions(self.game, self.step, files)

    def _update_pointers_view(self) -> None:
        if self._is_pointers_view_shown:
            self.pointers.show_step(self.game, self.step)
        else:
            self.pointers.disable_stepping()

    def _show_other_view(self) -> None:
        self.views.setCurrentIndex(1 - self.views.currentIndex())

    def _change_view(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._update_pointers_view()
        self.transport.enable_page_keys(not self._is_pointers_view_shown)
        set_primary(self.transport.next_button, not self._is_pointers_view_shown)
        code = self.side.indexOf(self.pointers.listing)
        self.side.setTabVisible(code, self._is_pointers_view_shown)
        self.side.setCurrentWidget(self.pointers.listing if self._is_pointers_view_shown else self.log)
        if not self.views.hasFocus():
            self.take_focus()

    def _step_to_next_card(self) -> None:
        self._go_to_step(self.step + 1, within_a_question=False)
        self._update_pointers_view()

    def _go_to_step(self, step: int, within_a_question: bool) -> None:
        turn = bisect_right(self.game.turn_ends, step) - 1
        if self.game.turn_ends[turn] == step and not within_a_question:
            self.transport.jump(turn)
        else:
            self.transport.pause()
            self.transport.show_turn(turn, partway=True)
            self.log.show_turn(turn)
            self._set_current_step(step)

    def _change_rules(self) -> None:
        try:
            check_deal(self.document.value, self.rules)
        except InputError as error:
            self.rules_box.setCurrentIndex(list(CardRules).index(self.game.rules))
            self.refuse(error.cause)
        else:
            self._play_game_and_show_start()

    def _choose_and_open_hand_file(self, player: int) -> None:
        self._open_hand(player, self.host.filing.choose(f"Open {NAMES[player]}'s hand")[0])

    def _open_hand(self, player: int, path: Path) -> None:
        if self.document.is_unsaved(player):
            self.host.filing.ask_to_save_changes(self.document)
        hand, origin = self.host.filing.read(path, partial(read_hand, rules=self.rules))
        self.document.load_part(self.document.value.with_hand(player, hand), player, origin)

    def _set_hand(self, description: str, player: int, hand: Hand) -> None:
        self.document.edit(description, self.document.value.with_hand(player, hand))

    def _edit_hand_in_dialog(self, player: int) -> None:
        self._set_hand("typing", player, ask_hand(self, player, self.document.value[player], self.rules))

    def _ask_for_new_deal(self) -> None:
        seed, deal = ask_deal(self, self.rules, self._seed)
        self._seed = seed + 1
        self.document.edit("deal", deal)

    def _move_selected_card(self, by: int) -> None:
        if (player := self.table.focused_player) is None:
            self.refuse("Click the card to move first")
        else:
            place = self.table.hands[player].currentIndex().row()
            self._move_card(player, place, place + by)

    def _move_card(self, player: int, place: int, target: int) -> None:
        cards = list(self.document.value[player])
        if self.rules is CardRules.SORTED:
            self.refuse("The sorted rules fix the order of the cards")
        elif min(place, target) >= 0 and target < len(cards):
            cards.insert(target, cards.pop(place))
            self._set_hand("moving a card", player, tuple(cards))
            self.table.hands[player].go_to(target)

    def _remove_card(self, player: int, place: int) -> None:
        cards = list(self.document.value[player])
        del cards[cards.index(self.game.hands[player][place]) if self.rules is CardRules.SORTED else place]
        self._set_hand("removing a card", player, tuple(cards))
        self.table.hands[player].go_to(min(place, len(cards) - 1))

    def _open_compare_dialog(self) -> None:
        from parlour_desktop.cards.comparing import run_compare_output_dialog

        run_compare_output_dialog(self, self.document.value, self.rules, self.transport.jump)


TAB = CardsTab
