"""What Parlour has to ask about a sheet, and what it has to say."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit, QPushButton, QScrollArea, QWidget

from parlour_core.formats.cells import cell_name
from parlour_core.league.importing.cells.sources import SheetError, Spot
from parlour_core.league.importing.interview import SheetQuestion, Typing
from parlour_core.league.importing.reading import Choices, Import, Reading
from parlour_core.league.importing.rules.asking import TOPICS
from parlour_core.text import counted, listed, quoted
from parlour_desktop.ui.dialogs import ask_for, explaining_errors
from parlour_desktop.ui.look.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, Item, column, framed, label, menu_text, row

_MOST_SHOWN = 12
_BUTTON_LETTERS = 64
_ALIKE = 3
_ANOTHER = "Another…"


def push_button(text: str, run: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setObjectName(style)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: run())
    return made


class _AnswerList(QComboBox):
    """A list of answers.

    In Qt's own, an arrow key or the wheel chooses at once, which would give an answer that nobody meant.
    """

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_F4):
            self.showPopup()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class FindingsPanel(QScrollArea):
    answered = Signal(dict)
    corrected = Signal(Spot, str)
    correction_wanted = Signal(Spot)
    row_toggled = Signal(Spot)
    spot_wanted = Signal(Spot)
    usual_rules_wanted = Signal()
    schedule_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What Parlour understood")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.first_open: QWidget | None = None
        """The link or the list of the first open question. The focus on one of its answers would look like advice."""
        self._shows_earlier = False

    def show_reading(self, reading: Reading, choices: Choices, leaders: Mapping[str, Mapping[str, str]]) -> None:
        self.first_open = None
        found, open_ = reading.result, reading.unanswered
        # An answer about the rules waits for those about the sheet, which may yet settle it.
        open_.sort(key=lambda question: bool(question.rules))
        parts: list[Item] = [
            self._question_panel(x, open_, leaders=leaders.get(x.key, {})) for x in open_[:_MOST_SHOWN]
        ]
        if len(open_) > _MOST_SHOWN:
            parts.append(label(f"{counted(len(open_) - _MOST_SHOWN, 'more question')} after these.", "muted"))
        about_rules = [question for question in open_ if question.rules]
        # The usual rules are not offered against the sheet's own figures.
        if about_rules and all(_offers_only_presets(question) for question in about_rules):
            defaults = [question.answers[TOPICS[question.key].usual] for question in about_rules]
            usual = push_button("Use the usual rules", self.usual_rules_wanted.emit, "link")
            parts.append(row(usual, (label("; ".join(defaults), "muted", wrap=True), 1)))
        if reading.problem:
            parts.append(self._problem_panel(reading))
        if found:
            parts += self._notice_panels(found, is_new=choices.into is None, is_asking=any(not x.rules for x in open_))
        if found and found.fit:
            parts.append(_titled_panel("The rules, against the sheet's own figures", list(found.fit)))
        if notes := list(_note_sentences(reading)):
            parts.append(_titled_panel("Also", notes))
        done = [question for question in reading.questions if question.key in reading.answers]
        shown = [each for each in done if self._shows_earlier or each.key in choices.answers][-4 * _MOST_SHOWN :]
        parts += [label("Your answers", bold=True)] if done else []
        parts += (self._question_panel(each, [], reading.answers[each.key]) for each in shown)
        if not self._shows_earlier and (earlier := sum(each.key not in choices.answers for each in done)):
            again = partial(self._show_earlier_answers, reading, choices, leaders)
            parts.append(row(push_button(f"Show {counted(earlier, 'answer')} from before", again, "link"), STRETCH))
        content = column(*parts, STRETCH)
        content.setContentsMargins(0, 0, GAP // 2, 0)
        if old := self.takeWidget():
            old.deleteLater()  # the button that was clicked is in it
        self.setWidget(framed(content, ""))

    def _show_earlier_answers(
        self, reading: Reading, choices: Choices, leaders: Mapping[str, Mapping[str, str]]
    ) -> None:
        self._shows_earlier = True
        self.show_reading(reading, choices, leaders)

    def _notice_panels(self, found: Import, *, is_new: bool, is_asking: bool) -> Iterator[QFrame]:
        cautions = found.cautions
        if is_new and found.first_week > 1 and not any(team.carried_won for team in found.league.teams):
            cautions.insert(
                0,
                f"This sheet starts in week {found.first_week}. To add it to a league that you already have in "
                "Parlour, cancel and open that league first. For a new league, type the earlier points on Teams.",
            )
        yield from (framed(column(label(caution, wrap=True), margin=GAP), "notice") for caution in cautions)
        if found.unpaired_match_count and not is_asking:
            words = label("The sheet does not say who met whom, so the points wait for a schedule.", wrap=True)
            choose = push_button("Choose a schedule…", self.schedule_wanted.emit)
            yield framed(column(words, row(choose, STRETCH), margin=GAP), "notice")

    def _problem_panel(self, reading: Reading) -> QFrame:
        problem = reading.problem
        assert problem
        where = f"{problem.file.name}, line {problem.line or 1}: " if problem.file else ""
        spot = problem.spot if isinstance(problem, SheetError) else None
        heading = (
            "This needs mending too, unless an answer above explains it"
            if reading.unanswered
            else "This needs mending first"
        )
        ways: list[QWidget] = []
        if spot and spot.row and spot.column is not None:
            ways.append(push_button("Correct it…", partial(self.correction_wanted.emit, spot)))
            ways.append(push_button(f"Leave row {spot.row} out", partial(self.row_toggled.emit, spot)))
        advice = label("Click the button above a column to say what it holds.", "muted", wrap=True)
        title = row(label(heading, "danger"), STRETCH, *self._cell_link_buttons(spot))
        return framed(column(title, label(f"{where}{problem.cause}.", wrap=True), row(*ways, (advice, 1)), margin=GAP))

    def _cell_link_buttons(self, spot: Spot | None) -> list[QWidget]:
        if spot is None or spot.column is None or not spot.row:
            return []
        made = push_button(cell_name(spot.row, spot.column), partial(self.spot_wanted.emit, spot), "link")
        made.setAccessibleName(f"Show cell {made.text()}")
        made.setToolTip("Show the cell")
        return [made]

    def _question_panel(
        self,
        question: SheetQuestion,
        open_: list[SheetQuestion],
        given: str | None = None,
        leaders: Mapping[str, str] = {},
    ) -> QFrame:
        alike = [each for each in open_ if each.answers == question.answers and not each.corrections]
        later = ", and from now on" if question.habit else ""
        for_all = [QCheckBox(f"The same for all {len(alike):,} like it{later}")] if len(alike) >= _ALIKE else []

        def give(answer: str) -> None:
            keys = [question.habit, *(x.key for x in alike)] if for_all and for_all[0].isChecked() else [question.key]
            self.answered.emit(dict.fromkeys(filter(None, keys), answer))

        link, choices = (
            self._cell_link_buttons(spot := question.refusal.spot),
            self._answer_widgets(question, given, give, leaders),
        )
        corrections: list[QWidget] = []
        if given is None:
            self.first_open = self.first_open or [*link, *choices][0]
            corrections += (push_button(x, partial(self.corrected.emit, *y)) for x, y in question.corrections.items())
            if spot and link and question.is_about_one_cell:
                choices.append(push_button("Correct it…", partial(self.correction_wanted.emit, spot)))
        rows = (row(*corrections[at : at + 2], STRETCH, gap=4) for at in range(0, len(corrections), 2))
        is_list = isinstance(choices[0], QComboBox)
        answers = row((choices[0], 1), *choices[1:], gap=4) if is_list else row(*choices, STRETCH, gap=4)
        parts: list[Item] = [row((label(question.text, wrap=True), 1), *link), *rows, answers, *for_all]
        return framed(column(*parts, margin=GAP, gap=6), "notice" if given is None else "panel")

    def _answer_widgets(
        self, question: SheetQuestion, given: str | None, give: Callable[[str], None], leaders: Mapping[str, str]
    ) -> list[QWidget]:
        answers, typing = (
            dict(question.answers) | ({given: given} if given and given not in question.answers else {}),
            question.typing,
        )
        if typing and not question.answers:
            return [push_button(given or "Type it…", partial(self._ask_for_typed_answer, question, typing, give))]
        if len(answers) > 3 or sum(map(len, answers.values())) > _BUTTON_LETTERS:
            items = [f"{words}   →   {leaders[key]}" if key in leaders else words for key, words in answers.items()]
            box = _AnswerList()
            box.setAccessibleName(question.text)
            box.addItems([*items, _ANOTHER] if typing else items)
            box.setCurrentIndex([*answers].index(given) if given else -1)
            box.setPlaceholderText("Choose… Each shows the leaders that it would give" if leaders else "Choose…")
            box.setMaxVisibleItems(20)
            box.setMinimumContentsLength(24)
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(
                lambda at: (
                    self._ask_for_typed_answer(question, typing, give)
                    if typing and at == len(answers)
                    else give([*answers][at])
                )
            )
            return [box]
        buttons: list[QWidget] = []
        for answer, words in answers.items():
            made = push_button(f"✓ {words}" if answer == given else words, partial(give, answer))
            made.setAccessibleDescription(question.text)
            made.setCheckable(answer == given)
            made.setChecked(answer == given)
            buttons.append(made)
        return buttons

    def _ask_for_typed_answer(self, question: SheetQuestion, typing: Typing, give: Callable[[str], None]) -> None:
        box = QLineEdit(placeholderText=typing.example)
        box.setAccessibleName("Your answer")

        def checked() -> str:
            typing.check(box.text())
            return box.text().strip()

        with explaining_errors(self):
            give(ask_for(self, "Your answer", column(label(question.text, wrap=True), box), "OK", checked))


def _offers_only_presets(question: SheetQuestion) -> bool:
    topic = TOPICS[question.key]
    return topic.usual in question.answers and question.answers.keys() <= topic.presets.keys()


def _note_sentences(reading: Reading) -> Iterator[str]:
    if unused := reading.ignored_column_titles:
        yield f"Columns set aside: {listed(unused, most=12)}."
    if reading.used and (others := reading.unused_sheets):
        yield f"No scores are read from {listed([quoted(name) for name in others], 'or')}."
    spots = reading.sheet.changes
    if cells := [cell_name(spot.row, spot.column) for spot in spots if spot.column is not None]:
        yield f"You corrected {listed(cells, most=12)}."
    if rows := [spot.row for spot in spots if spot.column is None]:
        yield f"You left out {'row' if len(rows) == 1 else 'rows'} {listed(rows, most=12)}."
    yield from reading.notes[:_MOST_SHOWN]


def _titled_panel(title: str, sentences: list[str]) -> QFrame:
    lines = (label(sentence, wrap=True) for sentence in sentences)
    return framed(column(label(title, bold=True), *lines, margin=GAP, gap=4))
