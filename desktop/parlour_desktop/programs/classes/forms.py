"""The forms in which a marker overrules a student's marks, adds a column, and sets the weights."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.model import TOTAL, KeptRequirement, MarkedClass
from parlour_core.checking.classes.scores import Marksheet, percent, two_decimals
from parlour_core.checking.classes.tables import group_title
from parlour_core.checking.faults import Group
from parlour_core.checking.plan import HEAVIEST
from parlour_core.checking.requirements.requirement import Status
from parlour_core.errors import InputError
from parlour_core.report import show
from parlour_desktop.ui.dialogs import ask_for, form
from parlour_desktop.ui.look.zoom import zoomed
from parlour_desktop.ui.widgets import NumberBox, choice_box, column, label, name_box, text_box, tooltip

_RULINGS = {"": None, str(Status.MET): Fraction(1), str(Status.NOT_MET): Fraction(0)}


class _OverrulingRow(NamedTuple):
    """One mark that can be overruled."""

    target: str
    title: str
    found: str
    mark: QLineEdit | QComboBox
    comment: QLineEdit

    def share(self) -> Fraction | None:
        """The marker's share, if any. Raises InputError."""
        try:
            if isinstance(self.mark, QComboBox):
                share = _RULINGS[self.mark.currentText()]
            else:
                mark = edits.read_mark(self.mark.text(), 100)
                share = None if mark is None else mark / 100
            if share is None and self.comment.text().strip():
                raise InputError("The comment needs your mark beside it; give one, or clear the comment")
        except InputError as error:
            self.mark.setFocus()
            raise InputError(f"{self.title}: {error.cause}") from None
        return share


def ask_to_overrule(parent: QWidget, sheet: Marksheet, at: int) -> MarkedClass:
    """The class with one student's overrulings and comment as the marker leaves them. Raises Cancelled."""
    score, marked = sheet.scores[at], sheet.marked
    overrulings = score.student.overrulings

    def line(target: str, title: str, found: str, mark: QLineEdit | QComboBox) -> _OverrulingRow:
        comment = QLineEdit(overrulings[target].comment if target in overrulings else "")
        comment.setAccessibleName(f"Comment on {title}")
        return _OverrulingRow(target, title, found, mark, comment)

    def share_line(target: str, title: str, found: Fraction | None) -> _OverrulingRow:
        text = str(two_decimals(100 * overrulings[target].share)) if target in overrulings else ""
        return line(target, title, show(percent(found)), name_box(title, text))

    def requirement_line(requirement: KeptRequirement) -> _OverrulingRow:
        overruling = overrulings.get(requirement.overruling_key)
        box = choice_box(requirement.wording, _RULINGS, 0 if overruling is None else 1 if overruling.share else 2)
        box.setToolTip(tooltip(requirement.evidence))
        return line(requirement.overruling_key, requirement.wording, requirement.status, box)

    lines = [
        share_line(TOTAL, "Score out of 100", None if score.earned is None else (score.earned - score.late_loss) / 100)
    ]
    lines += (share_line(each, group_title(each), score.found.get(each)) for each in sheet.groups_with_weight)
    if score.result and marked.weights.get(Group.REQUIREMENTS):
        lines += map(requirement_line, score.result.requirements)
    scroller = _scrolling_grid_of(lines)
    comment = text_box("Comment on the whole", score.student.comment)
    comment.setFixedHeight(4 * comment.fontMetrics().height())

    def overruled() -> MarkedClass:
        changed = edits.set_comment(marked, at, comment.toPlainText())
        for each in lines:
            changed = edits.overrule(changed, at, each.target, each.share(), each.comment.text())
        return changed

    advice = label("Leave a mark empty to keep Parlour's. Your comments go into the feedback.", "muted", wrap=True)
    fields = column(advice, (scroller, 1), form(comment))
    return ask_for(parent, f"Overrule the marks of {sheet.names[at]}", fields, "OK", overruled, 860)


def _scrolling_grid_of(lines: list[_OverrulingRow]) -> QScrollArea:
    holder = QWidget()
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(3)
    for place, title in enumerate(("", "Parlour's", "Yours", "Why")):
        grid.addWidget(label(title, "muted"), 0, place)
    for number, each in enumerate(lines, 1):
        each.mark.setFixedWidth(zoomed(90))
        for place, widget in enumerate((label(each.title, wrap=True), label(each.found), each.mark, each.comment)):
            grid.addWidget(widget, number, place)
    grid.setColumnStretch(0, 1)
    grid.setColumnStretch(3, 1)
    scroller = QScrollArea(widgetResizable=True)
    scroller.setFocusPolicy(holder.focusPolicy())
    scroller.setWidget(holder)
    scroller.setMinimumHeight(min(holder.sizeHint().height(), 370))
    return scroller


def ask_for_name(parent: QWidget, marked: MarkedClass, at: int) -> MarkedClass:
    """The class with one student renamed. Raises Cancelled."""
    name = name_box("Name", marked.students[at].name)
    name.selectAll()
    return ask_for(parent, "Rename this student", form(name), "Rename", lambda: edits.rename(marked, at, name.text()))


def ask_for_column(parent: QWidget, sheet: Marksheet) -> MarkedClass:
    """The class with one more column of the marker's. Raises Cancelled."""
    marked = sheet.marked
    name = name_box("Name", "" if marked.columns else "Style")
    out_of, weight = NumberBox("Marked out of", 1, HEAVIEST, 10), NumberBox("Weight", 0, HEAVIEST, 10)
    others = sum(marked.weights[each] for each in sheet.groups_with_weight) + sum(
        each.weight for each in marked.columns
    )
    advice = label("", "muted", wrap=True)

    def advise(text: str) -> None:
        own = int(text) if text.isdecimal() else 0
        worth = (
            f"With the other weights at {others}, it is worth {percent(Fraction(own, others + own or 1))} of the 100."
        )
        advice.setText(f"{worth} A student has no score until this column has their mark.")

    advise(weight.text())
    weight.lineEdit().textChanged.connect(advise)
    fields = column(form(name, out_of, weight), advice)
    name.selectAll()
    return ask_for(
        parent,
        "Add a column of your own",
        fields,
        "Add",
        lambda: edits.add_or_change_column(marked, None, name.text(), out_of.number, weight.number),
    )


def ask_for_weights(parent: QWidget, sheet: Marksheet) -> MarkedClass:
    """The class with the weights, the marker's columns and the late penalty as they are left. Raises Cancelled."""
    marked = sheet.marked
    weights = {
        group: NumberBox(group.title(), 0, HEAVIEST, marked.weights.get(group, 0)) for group in sheet.checked_groups
    }
    penalty = NumberBox("Late work loses, in %", 0, 100, marked.late_penalty)
    grid = QGridLayout()
    changes: list[Callable[[MarkedClass], MarkedClass]] = []
    for place, title in enumerate(("Your column", "Out of", "Weight") if marked.columns else ()):
        grid.addWidget(label(title, "muted"), 0, place)
    for number in range(len(marked.columns)):
        changes.append(_add_column_fields(grid, marked, number))

    def changed() -> MarkedClass:
        chosen = marked.weights | {group: box.number for group, box in weights.items()}
        result = edits.set_weights(marked, chosen) if any(chosen.values()) else marked
        for change in changes:
            result = change(result)
        return edits.set_late_penalty(edits.set_weights(result, chosen), penalty.number)

    advice = label("The weights are scaled so that they add up to 100. The scores change at once.", "muted", wrap=True)
    return ask_for(
        parent,
        "Weights and late work",
        column(advice, form(*weights.values()), grid, form(penalty)),
        "OK",
        changed,
        520,
    )


def _add_column_fields(grid: QGridLayout, marked: MarkedClass, number: int) -> Callable[[MarkedClass], MarkedClass]:
    """Add a column's fields to the grid, and give what makes the change that they ask for."""
    old = marked.columns[number]
    name, remove = name_box(f"Name of {old.name}", old.name), QCheckBox("Remove")
    out_of = NumberBox(f"What {old.name} is out of", 1, HEAVIEST, old.out_of)
    weight = NumberBox(f"Weight of {old.name}", 0, HEAVIEST, old.weight)
    remove.setAccessibleName(f"Remove {old.name}")
    for place, widget in enumerate((name, out_of, weight, remove)):
        grid.addWidget(widget, number + 1, place)

    def change(marked: MarkedClass) -> MarkedClass:
        if remove.isChecked():
            return edits.without_column(marked, old)
        return edits.add_or_change_column(marked, old, name.text(), out_of.number, weight.number)

    return change
