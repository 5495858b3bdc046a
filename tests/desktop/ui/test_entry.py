"""Typing in the shared tables and fields: nothing is stored that the user did not mean."""

import time

import pytest
from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QWidget

from parlour_core.errors import Cancelled, InputError
from parlour_desktop.ui.dialogs import ask, ask_for, form, tell
from parlour_desktop.ui.entry import on_entry
from parlour_desktop.ui.jobs import wait_for
from parlour_desktop.ui.notes import visible_refusal_in
from parlour_desktop.ui.tables.offers import Offers
from parlour_desktop.ui.tables.table import Cell, CellTable
from parlour_desktop.ui.widgets import NumberBox, column, name_box

NAME, TEAM, AVERAGE, SCORE = range(4)


class Sheet(QWidget):
    """A table and two fields, laid over the window's first tab."""

    def __init__(self, window):
        super().__init__(window.tab, autoFillBackground=True)
        self.rows = [[name, "Aces", 150, ""] for name in ("Ada", "Ben", "Cy", "Di")]
        self.taken = []
        self.table = CellTable("Sheet", NAME, TEAM, sortable=True)
        self.title, self.lanes = name_box("Title", "Autumn"), NumberBox("Lanes", 1, 200, 8)
        on_entry(self.title, self.take)
        self.lanes.on_entry(self.take)
        self.setLayout(column(self.title, self.lanes, self.table))
        self.setGeometry(window.tab.rect())
        self.refresh()
        self.show()

    def take(self, value):
        if value in ("bad", 13):
            raise InputError("that will not do")
        self.taken.append(value)

    def column(self, at):
        return [row[at] for row in self.rows]

    def refresh(self):
        self.table.cells.show(("Name", "Team", "Avg", "Score"), [False] * 4, len(self.rows), self.cells)

    def cells(self, at):
        def into(place):
            def change(text):
                if place == SCORE and text and not (text.isdigit() and int(text) <= 300):
                    raise InputError(f"{text} is no score")
                if text == "?" and ask(self, "Really?", "", "Yes", "No") == "No":
                    raise Cancelled
                self.rows[at][place] = text
                self.refresh()

            return change

        name, team, average, score = self.rows[at]
        return [
            Cell(name, into(NAME), suggestions=["Sally Spare", "Sam Smith"]),
            Cell(team, into(TEAM), choices=["Aces", "Aces High", "Kings"]),
            Cell(average),
            Cell(score, into(SCORE), doubt="Far from the average" if score == "15" else ""),
        ]


@pytest.fixture
def sheet(user, window):
    sheet = Sheet(window)
    user.click_cell(sheet.table, 0, SCORE)
    return sheet


def test_keys_waiting_behind_enter_go_to_the_next_cell(user, sheet):
    user.hurry("151\n162\n173\n184\n")
    assert sheet.column(SCORE) == ["151", "162", "173", "184"]


def test_a_refused_cell_keeps_the_text_and_all_that_follows(user, sheet):
    user.hurry("151\n1620\n173\t184\n")
    user.press("Down", "Up", "Shift+Tab")
    assert (sheet.column(SCORE), QApplication.focusWidget().text()) == (["151", "", "", ""], "1620 » 173 › 184")
    user.press(*["Backspace"] * len("0 » 173 » 184"))
    assert "is no score" in user.refusal
    user.type("\n173\n")
    assert (sheet.column(SCORE), user.refusal) == (["151", "162", "173", ""], "")


@pytest.mark.parametrize("row", [0, 3])
def test_the_reason_is_beside_the_cell_and_inside_the_window(user, window, sheet, row):
    sheet.table.fit_height()
    sheet.layout().insertStretch(0, 1)
    user.click_cell(sheet.table, row, SCORE)
    user.type("999\n")
    editor, note = sheet.table.editor, visible_refusal_in(window).geometry()
    cell = QRect(editor.mapTo(window, QPoint()), editor.size())
    assert window.rect().contains(note)
    assert not note.intersects(cell)
    assert note.adjusted(-6, -6, 6, 6).intersects(cell)


def test_escape_gives_up_a_refused_entry(user, sheet):
    user.type("999\n")
    user.press("Escape")
    assert (sheet.column(SCORE)[0], user.refusal) == ("", "")
    user.type("99\n")
    assert sheet.column(SCORE) == ["99", "", "", ""]


def test_no_click_or_command_gets_past_a_wrong_entry(user, window, sheet):
    user.type("999")
    user.point_at(window.tab_bar, window.tab_bar.tabRect(1).center())
    user.point_at(sheet.title)
    user.click_cell(sheet.table, 2, SCORE)
    user.press("Ctrl+2", "Ctrl+S", "Ctrl+Q", "Backspace")
    assert (window.game, window.isVisible(), user.read) == ("bowling", True, [])
    user.point_at(window.tab_bar, window.tab_bar.tabRect(1).center())
    assert (window.game, sheet.column(SCORE)) == ("cards", ["99", "", "", ""])


def test_a_look_at_another_window_leaves_the_typing_unfinished(user, window, sheet):
    for field, start in ((sheet.table, "1"), (sheet.lanes, "1")):
        field.setFocus()
        user.press("Ctrl+A")
        user.type(start)
        user.will("OK")
        tell(window, "Elsewhere", "")
        user.settle()
        user.type("51\n")
    assert (sheet.column(SCORE)[0], sheet.taken) == ("151", [151])


def test_typing_in_a_read_only_cell_goes_nowhere(user, sheet):
    user.click_cell(sheet.table, 0, AVERAGE)
    user.hurry("151\n162\n")
    assert "cannot be changed" in user.refusal
    user.press("Escape")
    assert (sheet.column(SCORE), sheet.table.currentIndex().row()) == ([""] * 4, 0)


@pytest.mark.parametrize(
    ("typed", "keys", "name"),
    [("sm", [], "Sam Smith"), ("sm", ["Down"], "sm"), ("Sam", ["Down"], "Sam Smith"), ("Sam", ["Down"] * 9, "Sam")],
)
def test_enter_takes_the_chosen_suggestion_and_the_last_is_what_was_typed(user, window, sheet, typed, keys, name):
    user.click_cell(sheet.table, 0, NAME)
    user.type(typed)
    assert window.findChild(Offers).isVisible()
    user.press(*keys)
    user.hurry("\nEd\n")
    assert sheet.column(NAME) == [name, "Ed", "Cy", "Di"]


def test_a_name_that_could_mean_several_is_asked_about_and_holds_what_follows(user, sheet):
    user.click_cell(sheet.table, 0, NAME)
    user.hurry("Sam\nEd\n")
    assert ("may be Sam Smith" in user.refusal, sheet.column(NAME)[1]) == (True, "Ben")
    user.press("Down", "Return")
    assert sheet.column(NAME) == ["Sam Smith", "Ed", "Cy", "Di"]


def test_a_choice_is_made_by_keys_or_a_click(user, window, sheet):
    user.click_cell(sheet.table, 0, TEAM)
    user.hurry("k\naces high\n")
    user.press("F2")
    offers = next(each for each in window.findChildren(Offers) if each.isVisible())
    user.point_at(offers.viewport(), offers.visualItemRect(offers.item(2)).center())
    user.press("Down")
    user.type("ac\n")
    assert (sheet.column(TEAM), "not one of the choices" in user.refusal) == (
        ["Kings", "Aces High", "Kings", "Aces"],
        True,
    )


def test_delete_does_not_empty_a_choice(user, sheet):
    user.click_cell(sheet.table, 0, TEAM)
    user.press("Delete")
    assert (sheet.column(TEAM)[0], "one of the choices" in user.refusal) == ("Aces", True)


def test_a_pasted_choice_matches_in_any_letter_case_or_not_at_all(user, sheet):
    user.click_cell(sheet.table, 0, TEAM)
    sheet.table.paste([["KINGS", "150", "200"], [" aces  high"]])
    assert sheet.rows[:2] == [["Ada", "Kings", 150, "200"], ["Ben", "Aces High", 150, ""]]
    for block in ([["King"]], [[""]], [["Kings", "151"]], [["Kings", "", "200", "1"]]):
        with pytest.raises(InputError, match="Nothing was pasted"):
            sheet.table.paste(block)


def test_a_paste_into_a_sorted_table_goes_to_the_rows_as_they_stood(user, sheet):
    sheet.table.sortByColumn(NAME, Qt.AscendingOrder)
    user.click_cell(sheet.table, 0, NAME)
    sheet.table.paste([["Zed", "Kings"], ["Yan"]])
    assert [row[:2] for row in sheet.rows] == [["Zed", "Kings"], ["Yan", "Aces"], ["Cy", "Aces"], ["Di", "Aces"]]


def test_an_accent_from_an_input_method_starts_an_entry(user, sheet):
    user.click_cell(sheet.table, 0, NAME)
    event = QInputMethodEvent()
    event.setCommitString("É")
    QApplication.sendEvent(sheet.table, event)
    user.type("va\n")
    assert sheet.column(NAME)[0] == "Éva"


@pytest.mark.parametrize(("answer", "name", "row"), [("Yes", "?", 1), ("No", "Ada", 0)])
def test_a_change_may_ask_a_question(user, sheet, answer, name, row):
    user.click_cell(sheet.table, 0, NAME)
    user.will(answer).type("?\n")
    assert (sheet.column(NAME)[0], sheet.table.currentIndex().row(), sheet.table.hasFocus()) == (name, row, True)


def test_a_doubtful_cell_has_a_sign_and_says_why(user, sheet):
    user.type("15\n150\n")
    doubtful, plain = (sheet.table.cells.index(row, SCORE) for row in (0, 1))
    assert (doubtful.data(Qt.DecorationRole).isNull(), plain.data(Qt.DecorationRole)) == (False, None)
    assert all("Far from" in doubtful.data(role) for role in (Qt.ToolTipRole, Qt.AccessibleTextRole))


@pytest.mark.parametrize(
    ("name", "typed", "reason", "before"),
    [
        ("Title", "bad", "That will not do", "Autumn"),
        ("Lanes", "13", "That will not do", "8"),
        ("Lanes", "250", "Lanes must be from 1 to 200, not 250", "8"),
        ("Lanes", "1,5", "not a whole number", "8"),
    ],
)
def test_a_field_holds_a_refused_entry_until_escape(user, sheet, name, typed, reason, before):
    user.fill(name, f"{typed}\t\n")
    user.click_cell(sheet.table, 0, SCORE)
    field = user.find(name)
    assert (field.hasFocus(), field.text(), reason in user.refusal) == (True, typed, True)
    user.press("Escape")
    assert (field.text(), user.refusal, sheet.taken) == (before, "", [])


def test_a_field_is_taken_once_on_enter_on_leaving_or_on_a_step(user, sheet):
    user.fill("Title", "Spring\n\t")
    user.fill("Lanes", "11")
    user.press("Up", "Up")
    assert (sheet.taken, "will not do" in user.refusal) == (["Spring", 11, 12], True)


def test_a_form_refuses_a_number_out_of_range_and_can_still_be_cancelled(user, window):
    box = NumberBox("Teams", 2, 99, 8)

    def answer(_):
        user.fill("Teams", "120\n")
        assert "from 2 to 99" in user.refusal
        user.click("Create")
        user.click("Cancel")

    user.will(answer)
    with pytest.raises(Cancelled):
        ask_for(window, "New", form(box), "Create", lambda: box.number)


@pytest.mark.parametrize("name", ["Title", "Lanes"])
def test_shortcuts_work_from_a_text_box(user, window, sheet, name):
    transport = window.tab.transport
    user.fill(name, "42")
    user.press("Ctrl+Left")
    assert sheet.taken == []
    user.press("Ctrl+End")
    assert (transport.turn, len(sheet.taken)) == (transport.turns, 1)
    user.press("Ctrl+Home", "Ctrl+Right", "Ctrl+Right", "Ctrl+Left")
    assert transport.turn == 1
    user.will(lambda _: user.press("Escape")).press("Ctrl+E")


def test_undo_in_a_text_box_is_the_documents_once_the_entry_is_taken(user, window):
    user.press("Ctrl+3")
    seed = window.tab.document.value.seed
    user.fill("Seed", "77\n")
    assert window.tab.document.value.seed == 77
    user.press("Ctrl+Z")
    assert window.tab.document.value.seed == seed


def test_slow_work_takes_neither_the_focus_nor_the_keys(user, window, sheet):
    seen = []

    def work():
        while not seen:
            time.sleep(0.01)

    QTimer.singleShot(0, lambda: seen.append((QApplication.activeModalWidget(), sheet.table.hasFocus())))
    wait_for(window, "Working", work)
    assert seen == [(None, True)]
