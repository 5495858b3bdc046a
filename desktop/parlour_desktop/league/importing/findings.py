"""What Parlour has to ask about a sheet, and what it has to say."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLayout, QPushButton, QScrollArea, QWidget

from parlour_core.formats.cells import cell_name
from parlour_core.league.sheets.importing import Reading
from parlour_core.league.sheets.questions import SheetError, SheetQuestion, Spot
from parlour_core.text import counted, listed, quoted
from parlour_desktop.ui.theme import GAP
from parlour_desktop.ui.widgets import STRETCH, Item, choice_box, column, framed, label, menu_text, row

_MOST_SHOWN = 12
_BUTTON_LETTERS = 64
_ALIKE = 3


def push_button(text: str, run: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton(menu_text(text))
    made.setObjectName(style)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: run())
    return made


class FindingsPanel(QScrollArea):
    answered = Signal(dict)
    spot_wanted = Signal(Spot)
    schedule_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("What Parlour understood")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.first_open: QWidget | None = None
        """The link of the first open question. The focus on one of its answers would look like advice."""
        self._shows_earlier = False

    def show_reading(self, reading: Reading, answers: Mapping[str, str], *, is_new: bool) -> None:
        """`answers` are those given in this preview, as opposed to the ones that the league remembers."""
        self.first_open = None
        asker, found = reading.asker, reading.result
        open_ = asker.unanswered
        parts: list[Item] = [self._question(each, open_) for each in open_[:_MOST_SHOWN]]
        if len(open_) > _MOST_SHOWN:
            parts.append(label(f"{counted(len(open_) - _MOST_SHOWN, 'more question')} after these.", "muted"))
        if reading.problem:
            parts.append(self._problem(reading))
        if found and is_new and found.first_week > 1:
            late = (
                f"This sheet starts in week {found.first_week}. To add it to a league that you already have in "
                "Parlour, cancel and open that league first. For a new league, type the earlier points on Teams."
            )
            parts.append(framed(column(label(late, wrap=True), margin=GAP), "notice"))
        for caution in found.cautions if found and not open_ else ():
            parts.append(framed(column(label(caution, wrap=True), margin=GAP), "notice"))
        if found and found.waiting:
            words = label("The sheet does not say who met whom, so the points wait for a schedule.", wrap=True)
            choose = push_button("Choose a schedule…", self.schedule_wanted.emit)
            parts.append(framed(column(words, row(choose, STRETCH), margin=GAP), "notice"))
        if found and found.fit:
            parts.append(
                _section("The rules, from the sheet's own figures" if is_new else "The league's rules", found.fit)
            )
        elif found and is_new:
            usual = "The sheet has no handicaps or points to find them from, so the league starts with the usual ones."
            parts.append(_section("The rules", [f"{usual} Check them on the Rules page."]))
        notes = [f"Columns not used: {listed(unused, most=12)}."] if (unused := reading.unused_titles) else []
        if reading.used and (others := reading.unused_sheets):
            notes.append(f"No scores are read from {listed([quoted(name) for name in others], 'or')}.")
        if notes := notes + asker.notes[:_MOST_SHOWN]:
            parts.append(_section("Also", notes))
        done = [each for key, each in asker.asked.items() if asker.given.get(key) in each.answers]
        shown = [each for each in done if self._shows_earlier or each.key in answers][-4 * _MOST_SHOWN :]
        parts += [label("Your answers", bold=True)] if done else []
        parts += (self._question(each, [], asker.given[each.key]) for each in shown)
        if not self._shows_earlier and (earlier := sum(each.key not in answers for each in done)):
            again = partial(self._show_earlier, reading, answers, is_new)
            parts.append(row(push_button(f"Show {counted(earlier, 'answer')} from before", again, "link"), STRETCH))
        content = column(*parts, STRETCH)
        content.setContentsMargins(0, 0, GAP // 2, 0)
        if old := self.takeWidget():
            old.deleteLater()  # the button that was clicked is in it
        self.setWidget(framed(content, ""))

    def _show_earlier(self, reading: Reading, answers: Mapping[str, str], is_new: bool) -> None:
        self._shows_earlier = True
        self.show_reading(reading, answers, is_new=is_new)

    def _problem(self, reading: Reading) -> QFrame:
        problem = reading.problem
        assert problem
        where = f"{problem.file.name}, line {problem.line or 1}: " if problem.file else ""
        words = label(f"{where}{problem.cause}.", wrap=True)
        advice = "Click the button above a column to say what it holds, or correct the file and read it again."
        link = self._link(problem.spot if isinstance(problem, SheetError) else None)
        heading = "Unless an answer mends it" if reading.asker.unanswered else "This needs mending first"
        title = row(label(heading, "danger"), STRETCH, *link)
        return framed(column(title, words, label(advice, "muted", wrap=True), margin=GAP))

    def _link(self, spot: Spot | None) -> list[QWidget]:
        if spot is None or spot.column is None:
            return []
        made = push_button(cell_name(spot.row, spot.column), partial(self.spot_wanted.emit, spot), "link")
        made.setAccessibleName(f"Show cell {made.text()}")
        made.setToolTip("Show the cell")
        return [made]

    def _question(self, question: SheetQuestion, open_: list[SheetQuestion], given: str | None = None) -> QFrame:
        alike = [each for each in open_ if each.answers == question.answers]
        later = ", and from now on" if question.habit else ""
        for_all = QCheckBox(f"The same for all {len(alike):,} like it{later}") if len(alike) >= _ALIKE else None

        def give(answer: str) -> None:
            keys = [question.habit, *(x.key for x in alike)] if for_all and for_all.isChecked() else [question.key]
            self.answered.emit(dict.fromkeys(filter(None, keys), answer))

        link = self._link(question.refusal.spot)
        choices = _choices(question, given, give)
        if given is None and link:
            self.first_open = self.first_open or link[0]
        text = row((label(question.text, wrap=True), 1), *link)
        parts: list[QLayout | QWidget] = [text, row(*choices, STRETCH, gap=4), *([for_all] if for_all else [])]
        return framed(column(*parts, margin=GAP, gap=6), "notice" if given is None else "panel")


def _choices(question: SheetQuestion, given: str | None, give: Callable[[str], None]) -> list[QWidget]:
    answers = list(question.answers)
    if len(answers) > 3 or sum(map(len, question.answers.values())) > _BUTTON_LETTERS:
        box = choice_box(question.text, question.answers.values(), answers.index(given) if given else -1)
        box.setPlaceholderText("Choose…")
        box.setMinimumContentsLength(24)
        box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(lambda at: give(answers[at]))
        return [box]
    buttons: list[QWidget] = []
    for answer, words in question.answers.items():
        made = push_button(f"✓ {words}" if answer == given else words, partial(give, answer))
        made.setAccessibleDescription(question.text)
        made.setCheckable(answer == given)
        made.setChecked(answer == given)
        buttons.append(made)
    return buttons


def _section(title: str, sentences: list[str]) -> QFrame:
    lines = (label(sentence, wrap=True) for sentence in sentences)
    return framed(column(label(title, bold=True), *lines, margin=GAP, gap=4))
