"""The Pointers view: both hands as linked lists, a step of the student's own code at a time."""

from bisect import bisect_left

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from parlour_core.cards.game import NAMES, CardGame
from parlour_core.cards.pointers import Move, Scene, Walk, opening_scene
from parlour_desktop.cards.chain import CHAIN_HEIGHT, ENDS_WIDTH, FEWEST_SLOTS, ChainDrawing, code_font
from parlour_desktop.cards.listing import Listing
from parlour_desktop.ui.actions import action
from parlour_desktop.ui.look.painting import LEFT, draw_text, pixel_font
from parlour_desktop.ui.look.theme import CHALK, GAP, GOLD
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.widgets import STRETCH, ShortLabel, button, column, row

_SMALLEST_SLOT = 52
_LARGEST_SLOT = 170
_PAGED = 1.25
"""A hand that cannot be shown whole may as well be larger."""
_SLIDE_MS = 220
_WORDS_HEIGHT = 5.3
"""In heights of their letters."""


class Diagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Both hands as linked lists")
        self.setMinimumHeight(180)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.scene: Scene
        self.slide = QVariantAnimation(self, duration=_SLIDE_MS, startValue=1.0, endValue=0.0)
        self.slide.setCurrentTime(_SLIDE_MS)
        self.slide.valueChanged.connect(lambda: self.update())

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.slide.setCurrentTime(_SLIDE_MS)
        self.setAccessibleDescription(f"{scene.title}. {scene.words}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, width = self.scene, self.width() - 4 * GAP
        letters = min(zoomed(max(15, width / 56)), width / 44, self.height() / 19)
        height = (self.height() - _WORDS_HEIGHT * letters) / 2
        whole = width / (max(len(chain.cards) for chain in scene.chains) + ENDS_WIDTH)
        readable = zoomed(max(_SMALLEST_SLOT, width / 16))
        slot = min(
            whole if whole >= readable else _PAGED * readable,
            zoomed(_LARGEST_SLOT),
            width / (FEWEST_SLOTS + ENDS_WIDTH),
            height / CHAIN_HEIGHT,
        )
        slots = max(FEWEST_SLOTS, int(width / slot - ENDS_WIDTH + 0.01))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for player, chain in enumerate(scene.chains):
                corner = QPointF(2.5 * GAP, height * (player + 0.5) - slot * CHAIN_HEIGHT / 2)
                ChainDrawing(painter, corner, slot, slots, chain).draw(NAMES[player], scene, self.slide.currentValue())
            self._draw_explanation(painter, QRectF(0, 2 * height, self.width(), _WORDS_HEIGHT * letters), letters)

    def _draw_explanation(self, painter: QPainter, area: QRectF, letters: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawRoundedRect(area, GAP, GAP)
        line = QRectF(1.5 * GAP, area.top() + 0.35 * letters, area.width() - 3 * GAP, 1.7 * letters)
        painter.setFont(pixel_font(1.15 * letters, bold=True))
        draw_text(painter, line, self.scene.title, CHALK, LEFT)
        painter.setFont(pixel_font(letters))
        draw_text(painter, line.translated(0, 1.5 * letters), self.scene.words, CHALK, LEFT)
        painter.setFont(code_font(letters, bold=True))
        draw_text(painter, line.translated(0, 3 * letters), self.scene.statement, GOLD, LEFT)


class PointersView(QFrame):
    stepped = Signal(int, bool)
    """How many questions are answered, and whether the next one has been begun."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("felt")
        self.diagram, self.listing, self.position = Diagram(), Listing(), ShortLabel()
        self._game: CardGame
        self._walk: Walk | None = None
        self._number = 0
        # A presenter's clicker sends the two page keys.
        self.next = action(self, "Next po&inter step", self._step_forward, "PgDown")
        self.back = action(self, "Pre&vious pointer step", self._step_backward, "PgUp")
        buttons = button(self.back, "Back a step"), button(self.next, "Next step", primary=True)
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            each.clicked.connect(self._take_keyboard_focus)
        self.setFocusProxy(self.diagram)
        controls = row(*buttons, self.position, STRETCH)
        self.setLayout(column((self.diagram, 1), controls, margin=GAP, gap=6))
        self.disable_stepping()

    def show_step(self, game: CardGame, questions: int) -> None:
        """Show the last step of a question."""
        self._game = game
        if questions:
            walk = Walk(game, bisect_left(game.turn_ends, questions))
            self._set_current_step(walk, walk.last_step_of_question(questions))
        else:
            self._set_current_step(None, 0)

    def disable_stepping(self) -> None:
        """Turn off the step commands: while the view is out of sight, its keys are other widgets'."""
        self._walk = None
        self.next.setEnabled(False)
        self.back.setEnabled(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        commands = {Qt.Key.Key_Right: self.next, Qt.Key.Key_Space: self.next, Qt.Key.Key_Left: self.back}
        if command := commands.get(Qt.Key(event.key())):
            command.trigger()
        else:
            super().keyPressEvent(event)

    def _take_keyboard_focus(self) -> None:
        if not self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()

    def _step_forward(self) -> None:
        walk = self._walk
        if walk and self._number < walk.steps - 1:
            self._go_to_step_and_notify(walk, self._number + 1)
        else:
            self._go_to_step_and_notify(Walk(self._game, walk.turn + 1 if walk else 1), 0)
        scene = self.diagram.scene
        if scene.move in (Move.COMPARE, Move.MATCH, Move.RUN_OUT) and any(chain.current for chain in scene.chains):
            self.diagram.slide.start()

    def _step_backward(self) -> None:
        assert self._walk
        if self._number:
            self._go_to_step_and_notify(self._walk, self._number - 1)
        else:
            answered = self._game.turn_ends[self._walk.turn - 1]
            self.show_step(self._game, answered)
            self.stepped.emit(answered, False)

    def _go_to_step_and_notify(self, walk: Walk, number: int) -> None:
        self._set_current_step(walk, number)
        answered = walk.questions_answered(number)
        self.stepped.emit(answered, answered == walk.questions_answered(number - 1))

    def _set_current_step(self, walk: Walk | None, number: int) -> None:
        self._walk, self._number = walk, number
        scene = walk.step(number) if walk else opening_scene(self._game)
        self.diagram.show_scene(scene)
        self.listing.highlight_code(scene.code)
        self.position.setText(f"Step {number + 1:,} of {walk.steps:,}" if walk else "")
        self.next.setEnabled((walk.questions_answered(number) if walk else 0) < len(self._game.questions))
        self.back.setEnabled(walk is not None)
