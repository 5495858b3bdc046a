"""The bar that moves through a game's turns. It only ever sets one number."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QSlider

from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.icons import set_icon
from parlour_desktop.ui.look.painting import RIGHT, font
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.look.zoom import on_zoom, zoomed
from parlour_desktop.ui.widgets import button, choice_box, label, row, set_primary, tool_button

SPEEDS = {"Slow": 1600, "Normal": 700, "Fast": 200, "Very fast": 30}


class Transport(QFrame):
    moved = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.turn = self.turns = 0
        self._partway = False
        self.restart = action(self, "&Restart", lambda: self.jump(0), "Ctrl+Home", "restart")
        self.back = action(self, "&Back", self._step_back, "Ctrl+Left", "back")
        self.next = action(self, "&Next turn", lambda: self.jump(self.turn + 1), "Ctrl+Right", "next")
        self.play = action(self, "&Play", self._play_or_pause, "F5", "play")
        self.end = action(self, "To &end", lambda: self.jump(self.turns), "Ctrl+End", "end")
        self.commands = [self.next, self.back, self.play, self.restart, self.end]
        self.restart_button = button(self.restart)
        self.next_button = button(self.next, primary=True)
        self.next_button.setFont(font(1.15, bold=True))
        self.speed = choice_box("Speed of play", SPEEDS, 1)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Turn")
        self.position = label()
        self.position.setAlignment(RIGHT)
        self._timer = QTimer(self)
        self._timer.timeout.connect(lambda: self._set_turn_and_emit(self.turn + 1))
        self.speed.currentTextChanged.connect(lambda speed: self._timer.setInterval(SPEEDS[speed]))
        self.slider.valueChanged.connect(self.jump)
        self.controls = row(
            self.restart_button,
            tool_button(self.back),
            self.next_button,
            tool_button(self.play),
            self.speed,
            tool_button(self.end),
            (self.slider, 1),
            self.position,
            margin=GAP - 2,
        )
        self.setLayout(self.controls)
        self.enable_page_keys(True)
        on_zoom(self, self._fit_button_and_label)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def enable_page_keys(self, used: bool) -> None:
        """Step through the turns with the two page keys, which a presenter's clicker sends."""
        for command, keys in ((self.next, "PgDown"), (self.back, "PgUp")):
            own = command.shortcut()
            command.setShortcuts([own, QKeySequence(keys)] if used else [own])

    def start(self, turns: int, turn: int) -> None:
        """Take on a new game."""
        self.turns = turns
        self._fit_button_and_label()
        self.jump(turn)

    def jump(self, turn: int) -> None:
        self.pause()
        self._set_turn_and_emit(turn)

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self._update_play_button()

    def show_turn(self, turn: int, *, partway: bool = False) -> None:
        """Show a position without announcing it. `partway` is somewhere in the turn that follows."""
        self.turn, self._partway = turn, partway
        at_end = turn == self.turns
        self.slider.blockSignals(True)
        self.slider.setRange(0, self.turns)
        self.slider.setValue(turn)
        self.slider.blockSignals(False)
        self.position.setText(f"In turn {turn + 1:,}" if partway else f"Turn {turn:,} of {self.turns:,}")
        if at_end:
            self.pause()
            if self.next_button.hasFocus():
                self.slider.setFocus()  # so that one more press of the space bar does not restart
        for command in (self.next, self.play, self.end):
            command.setEnabled(not at_end)
        for command in (self.back, self.restart):
            command.setEnabled(turn > 0 or partway)
        set_primary(self.restart_button, at_end and turn > 0)

    def _fit_button_and_label(self) -> None:
        self.next_button.setMinimumSize(zoomed(140), zoomed(34))
        widest = f"Turn {self.turns:,} of {self.turns:,}"
        self.position.setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + 2 * GAP)

    def _set_turn_and_emit(self, turn: int) -> None:
        self.show_turn(max(0, min(turn, self.turns)))
        self.moved.emit(self.turn)

    def _step_back(self) -> None:
        self.jump(self.turn if self._partway else self.turn - 1)

    def _play_or_pause(self) -> None:
        if self.playing:
            self.pause()
        else:
            self._timer.start(SPEEDS[self.speed.currentText()])
            self._update_play_button()
            self._set_turn_and_emit(self.turn + 1)

    def _update_play_button(self) -> None:
        self.play.setText("&Pause" if self.playing else "&Play")
        self.play.setIconText("Pause" if self.playing else "Play")
        self.play.setToolTip(f"{self.play.iconText()} (F5)")
        set_icon(self.play, "pause" if self.playing else "play")
