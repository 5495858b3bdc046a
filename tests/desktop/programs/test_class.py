"""Marking a class in the window."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from parlour_core.checking.classes.marksfile import read_marks_file, write_marks
from parlour_core.checking.classes.model import Attempt, FeedbackLine, Project
from parlour_core.checking.requirements.requirement import Status
from support import classes as made_up
from support.programs import PROGRAMS, write_files, write_zip
from support.user import LEFT, kill, words_in

RIGHT = (PROGRAMS / "cards/arrays.cpp").read_text()
GRADEBOOK = "Student,ID,Section,PA0 (7),PA1 (8)\n    Points Possible,,,5,20\nAda,1,A,4,{}\nBen,2,A,5,{}\nEve,5,A,,{}\n"


@pytest.fixture
def saved(tmp_path):
    """A class of three, whose scores are 100, 60 and 90."""
    leak = made_up.result(
        shares={"memory": 0}, causes=("Leak",), places=(FeedbackLine("main.cpp", 2, "Leak, made here"),)
    )
    half = made_up.result((Status.NOT_MET, Status.MET), shares={"results": "1/2"})
    attempts = tuple(
        Attempt(projects=(made_up.project(source, found),)) for source, found in (("a", leak), ("b", half))
    )
    students = (
        made_up.student("Ada", site="Canvas", id="1"),
        made_up.student("<b>Ben</b>", site="Canvas", id="2", attempts=attempts, chosen=1),
        made_up.student("Cleo", leak, site="Canvas", id="3", source="int main() {\n\tnew int;\n}"),
    )
    (path := tmp_path / "pa1.marks").write_text(write_marks(made_up.marked_class(*students)), "utf-8")
    return path


@pytest.fixture
def marker(start, saved):
    return start(saved)


def cells(user, title, name="Marks"):
    model = user.find(name).cells
    return [model.index(row, model.header.index(title)).data() for row in range(model.rowCount())]


def scores(user):
    return dict(zip(cells(user, "Student"), cells(user, "Score"), strict=True))


def click(user, student, title):
    table = user.find("Marks")
    user.click_cell(table, cells(user, "Student").index(student), table.cells.header.index(title))


def sort_by(user, title):
    table = user.find("Marks")
    header = table.horizontalHeader()
    at = header.sectionViewportPosition(table.cells.header.index(title))
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(at + 12, 8))


def choose(user, name, start):
    box = user.find(name)
    box.setFocus()
    wanted = next(at for at in range(box.count()) if box.itemText(at).startswith(start))
    user.press(*["Down" if wanted > box.currentIndex() else "Up"] * abs(wanted - box.currentIndex()))


def filling(user, fields, button="OK"):
    def answer(_):
        for name, text in fields.items():
            user.fill(name, text)
        user.click(button)

    return answer


def add_style(user):
    user.will(filling(user, {"Weight": 100}, "Add")).click("Add a column…")


def wait_for_marks(user):
    user.wait_until(lambda: "median" in words_in(user.window))


def test_a_marker_marks_a_class_and_next_day_adds_late_work_and_fills_in_the_gradebook(start, tmp_path):
    files = {"ada_1_11_main.cpp": RIGHT, "ben_2_12_main.cpp": RIGHT.replace("cards:", "cards: "), "index.html": ""}
    user = start()
    user.window.preferences.set("checking/cards/cases", 2)

    def mark(dialog):
        assert cells(user, "Handed in", "Who handed in what") == ["main.cpp"] * 2
        assert "Mark 2 students from Canvas" in words_in(dialog) and "index.html" in words_in(dialog)
        user.click("Mark")

    user.open(write_zip(tmp_path / "submissions.zip", files), then=[mark])
    wait_for_marks(user)
    assert cells(user, "Layout %") == ["100.0", "0.0"]
    click(user, "ben", "Score")
    user.type("55\n")
    user.will("Save", [tmp_path / "pa1.marks"]).press("Ctrl+Q")

    (tmp_path / "submissions.zip").unlink()
    write_files(tmp_path, {"lee.cpp": RIGHT, "grades.csv": GRADEBOOK.format("", "", "")})
    user = start()
    user.click_tab(user.find("The pages of Programs"), "Mark a class")
    user.click("Go on with pa1.marks")

    def add(_):
        user.type("Eve\n")

    user.open(tmp_path / "lee.cpp", then=[add])
    user.wait_until(lambda: scores(user)["Eve"] != "-")
    assert (scores(user)["Eve"], scores(user)["ben"]) == (scores(user)["ada"], "✎ 55.0")
    assert (cells(user, "Late"), cells(user, "Look")[0].split(";")[0]) == (["", "", "Late"], "Same source as Eve")

    def fill(_):
        choose(user, "Column", "PA1")
        assert cells(user, "In the gradebook", "Not found in the gradebook") == ["Eve (5)"]
        user.click_cell(user.find("Not found in the gradebook"), 0, 0)
        user.type("nobody\n")
        assert "not in the gradebook (1): Eve" in user.find("What will be written").toPlainText()
        user.click_cell(user.find("Not found in the gradebook"), 0, 0)
        user.type("ev\n")
        assert "3 students, out of 20" in user.find("What will be written").toPlainText()
        assert "Marks to write:\n" in user.find("What will be written").toPlainText()
        user.click("Save…")

    user.will([tmp_path / "grades.csv"], fill, [tmp_path / "new.csv"]).click("Fill in the gradebook…")
    full = f"{float(scores(user)['ada']) / 5:g}"
    assert (tmp_path / "new.csv").read_text() == GRADEBOOK.format(full, 11, full)
    assert cells(user, "ID") == ["1", "2", "5"]

    click(user, "ben", "Student")
    user.click("Show in the game")
    assert (user.window.game, "Trailing space" in user.find("Fault").toPlainText()) == ("cards", True)


def test_overruling_with_comments_reaches_the_feedback_and_undoes_as_one(marker, tmp_path):
    click(marker, "<b>Ben</b>", "Student")

    def overrule(dialog):
        marker.fill("Comment on Results %", "Only one slip")
        marker.click("OK")
        assert "Results %: The comment needs your mark" in words_in(dialog)
        marker.type("90")
        choose(marker, "A list", "Met")
        filling(marker, {"Comment on the whole": "See me"})(dialog)

    marker.will(overrule).press("Ctrl+R")
    assert scores(marker)["<b>Ben</b>"] == "95.0"
    assert "Feedback for <b>Ben</b>" in marker.find("Feedback").toPlainText()
    marker.will([tmp_path]).click("Save feedback…")
    text = (tmp_path / "_b_Ben__b_.txt").read_text("utf-8")
    assert all(words in text for words in ("Only one slip", "Met, says the marker: A list", "See me"))
    marker.press("Ctrl+Z")
    assert (scores(marker)["<b>Ben</b>"], marker.window.isWindowModified()) == ("60.0", False)


def test_typing_over_a_figure_overrules_it_and_delete_takes_that_back(marker):
    click(marker, "Cleo", "Memory %")
    marker.type("150\n")
    assert "from 0 to 100" in marker.refusal
    marker.press("Escape")
    marker.type("50\n")
    assert (scores(marker)["Cleo"], cells(marker, "Memory %")[-1]) == ("95.0", "✎ 50.0")
    marker.press("Delete")
    assert scores(marker)["Cleo"] == "90.0"


def test_rows_stay_where_they_are_under_fast_typing(marker):
    sort_by(marker, "Score")
    assert cells(marker, "Score") == ["60.0", "90.0", "100.0"]
    add_style(marker)
    choose(marker, "Show", "No score yet")
    click(marker, "<b>Ben</b>", "Style /10")
    order = cells(marker, "Student")
    marker.hurry("10\n0\n5\n")
    assert (cells(marker, "Student"), cells(marker, "Style /10")) == (order, ["10", "0", "5"])
    assert scores(marker) == {"<b>Ben</b>": "80.0", "Ada": "50.0", "Cleo": "70.0"}


def test_a_pasted_column_is_one_edit_and_comes_back_after_a_kill(start, marker):
    add_style(marker)
    marker.paste("1\n2\n3")
    marker.press("Ctrl+Z")
    assert cells(marker, "Style /10") == ["-"] * 3
    marker.press("Ctrl+Shift+Z")
    kill(marker.window)
    assert cells(start(answers=["Restore"]), "Style /10") == ["1", "2", "3"]


def test_a_fault_shows_who_made_it_and_the_source_opens_at_its_line(marker):
    choose(marker, "Show", "Fault: Leak (1)")
    assert cells(marker, "Student") == ["Cleo"]
    assert marker.find("Source").textCursor().block().text() == "> 2 |     new int;"


def test_another_attempt_can_be_chosen(marker):
    choose(marker, "Show", "To look at")
    choose(marker, "File or line", "main.cpp   in attempt 1")
    assert (marker.find("Source").toPlainText(), marker.window.isWindowModified()) == ("  1 | a", False)
    choose(marker, "Attempt", "Count attempt 1")
    assert (scores(marker), cells(marker, "Look")) == ({"<b>Ben</b>": "90.0"}, ["2 attempts; an earlier one counts"])


def test_weights_and_lateness_change_the_scores_at_once(marker):
    marker.will(filling(marker, {"Memory": 110, "Late work loses, in %": 10})).click("Weights and late work…")
    click(marker, "Ada", "Late")
    marker.type("l\n")
    assert scores(marker) == {"<b>Ben</b>": "80.0", "Ada": "90.0", "Cleo": "45.0"}


def test_a_student_is_renamed_removed_and_brought_back(marker):
    click(marker, "Ada", "Student")
    marker.will(filling(marker, {"Name": "Ada King"}, "Rename")).menu("Programs", "Rename this student")
    marker.menu("Programs", "Remove this student")
    assert scores(marker) == {"<b>Ben</b>": "60.0", "Cleo": "90.0"}
    marker.press("Ctrl+Z")
    assert list(scores(marker)) == ["<b>Ben</b>", "Ada King", "Cleo"]


def test_another_class_replaces_this_one_only_once_it_is_saved(marker, saved, tmp_path):
    click(marker, "Ada", "Score")
    marker.type("1\n")
    other = write_zip(tmp_path / "pa2.zip", {"dev_7_1_a.pdf": "", "eve_8_2_a.pdf": ""})
    marker.open(other, then=["Start another class", "Cards", "Mark", "Cancel"])
    assert scores(marker)["Ada"] == "✎ 1.0"
    marker.open(other, then=["Start another class", "Cards", "Mark", "Save"])
    wait_for_marks(marker)
    assert (scores(marker), bool(read_marks_file(saved).students[0].overrulings)) == (
        {"dev": "0.0", "eve": "0.0"},
        True,
    )
    marker.open(other, then=["OK"])
    assert "nothing new" in marker.read[-1]


def test_a_chosen_class_is_offered_the_exercise_that_its_source_is_for(user, tmp_path):
    download = write_zip(tmp_path / "a.zip", {"ada/main.cpp": RIGHT, "ben/main.cpp": RIGHT})

    def look(_):
        assert user.find("Exercise").currentText() == "Cards"
        user.click("Cancel")

    assert user.window.game == "bowling"
    user.will([download], look).press("Ctrl+Shift+K")


def test_a_newer_file_is_refused_and_the_open_class_stays(marker, saved, tmp_path):
    (newer := tmp_path / "newer.marks").write_text(
        saved.read_text("utf-8").replace('"version":1', '"version":9'), "utf-8"
    )
    marker.open(newer, then=["OK"])
    assert ("newer Parlour" in marker.read[-1], len(scores(marker))) == (True, 3)


@pytest.mark.parametrize("command", [("Programs", "Save the table of marks"), ("File", "Save results")])
def test_the_table_of_marks_never_replaces_a_gradebook(marker, tmp_path, command):
    (path := tmp_path / "grades.csv").write_text(GRADEBOOK)
    marker.will([path], "Replace", "OK").menu(*command)
    assert ("not a table of Parlour's marks" in marker.read[-1], path.read_text()) == (True, GRADEBOOK)


def test_the_sample_class_is_marked_by_a_teachers_exercise_and_again_from_its_own_copy(user):
    user.window.show_tab("programs")
    user.click_tab(user.find("The pages of Programs"), "Mark a class")
    user.menu("File", "Open sample")
    wait_for_marks(user)
    first = scores(user)
    assert first["Right solution"] == "100.0" != first["Faulty solution"]
    click(user, "Right solution", "Builds %")
    user.type("0\n")
    second = scores(user)
    user.will("Mark").menu("Programs", "Mark again")
    user.wait_until(lambda: scores(user) != second)
    wait_for_marks(user)
    assert scores(user) == second != first


def test_emailed_work_goes_to_the_student_who_is_named_and_keeps_their_old_attempt(marker, tmp_path):
    write_files(tmp_path, {"a/notes.pdf": "", "b/notes.pdf": "", "c/more.pdf": ""})

    def give_to_cleo(_):
        marker.type("cleo")
        assert cells(marker, "Note", "Who handed in what")[0].startswith("Replaces their work")
        marker.click("Add and mark")

    def give_b_to_ada(_):
        marker.click_cell(marker.find("Who handed in what"), 0, 0)
        marker.type("Ada\n")
        marker.click("This work is late")
        marker.click("Add and mark")

    marker.will(give_to_cleo).window.open_files([tmp_path / "a"], dropped=True)
    marker.will(give_b_to_ada).window.open_files([tmp_path / "b", tmp_path / "c"], dropped=True)
    wait_for_marks(marker)
    assert scores(marker) == {"<b>Ben</b>": "60.0", "Ada": "0.0", "c": "0.0", "Cleo": "0.0"}
    assert cells(marker, "Late") == ["", "", "", "Late"]
    click(marker, "Cleo", "Student")
    choose(marker, "Attempt", "Count attempt 1")
    assert (scores(marker)["Cleo"], cells(marker, "Late")[-1]) == ("90.0", "")


def test_a_dropped_gradebook_is_filled_in(marker, tmp_path):
    (path := tmp_path / "grades.csv").write_text("ID,PA1\n1,\n2,\n3,\n")
    marker.will("Save…", [tmp_path / "new.csv"]).window.open_files([path], dropped=True)
    assert (tmp_path / "new.csv").read_text() == "ID,PA1\n1,100\n2,60\n3,90\n"


def test_marking_that_was_cut_short_goes_on_and_so_does_an_unmarked_attempt(start, tmp_path):
    attempts = tuple(Attempt(projects=(Project(problem=f"only {name}.pdf"),)) for name in "ab")
    marked = made_up.marked_class(made_up.student("Ada"), made_up.student("Ben", attempts=attempts, chosen=1))
    (path := tmp_path / "a.marks").write_text(write_marks(marked), "utf-8")
    user = start(path)
    assert (cells(user, "Score"), "1 student of 2 not marked yet" in words_in(user.window)) == (["100.0", "-"], True)
    user.click("Mark the rest")
    wait_for_marks(user)
    click(user, "Ben", "Student")
    choose(user, "Attempt", "Count attempt 1")
    wait_for_marks(user)
    assert cells(user, "Look")[1] == "No source: only a.pdf; 2 attempts; an earlier one counts"
    user.press("Ctrl+Z")
    assert cells(user, "Look")[1] == "No source: only b.pdf; 2 attempts; the latest counts"


def test_mark_again_offers_an_exercise_that_has_changed_and_no_group_that_it_lacks(user, tmp_path):
    echo = '#include <cstdio>\nint main() { puts("1"); }'
    write_files(
        tmp_path, {"ex/exercise.toml": "", "ex/cases/a/expected.txt": "1\n", "c/ada/a.cpp": echo, "c/ben/a.cpp": echo}
    )
    user.window.show_tab("programs")
    user.click_tab(user.find("The pages of Programs"), "Mark a class")
    user.window.open_files([tmp_path / "ex"])
    user.will("Mark").window.open_files([tmp_path / "c"])
    wait_for_marks(user)
    assert "Requirements %" not in user.find("Marks").cells.header
    user.will("Cancel").click("Add a column…")
    assert "it is worth 9.1" in user.read[-1]
    write_files(tmp_path, {"ex/cases/b/expected.txt": "2\n", "ex/cases/b/stdin.txt": "2\n"})
    user.will("Use it as it is now", "Mark").menu("Programs", "Mark again")
    user.wait_until(lambda: cells(user, "Results %") == ["50.0"] * 2)


def test_earlier_versions_say_what_the_marker_changed(marker):
    click(marker, "Cleo", "Memory %")
    marker.type("100\n")
    marker.press("Ctrl+S")

    def read(_):
        changes = cells(marker, "Changed after it", "Earlier versions")
        assert changes == ["Cleo: memory overruled to 100.0; score from 90 to 100"]
        marker.click("Open as a copy")

    marker.will(read).menu("File", "Earlier versions")
    assert scores(marker)["Cleo"] == "90.0"
