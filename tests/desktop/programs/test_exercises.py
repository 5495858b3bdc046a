"""Writing an exercise in the window, and handing it to students."""

import shutil
from zipfile import ZipFile

from PySide6.QtCore import Qt

from parlour_core.checking.exercise import Exercise, Input, Judgement, OutputComparison
from parlour_core.checking.teachers.folder.reading import read_exercise
from parlour_core.checking.teachers.judge import judge_text
from parlour_core.exercises import EXERCISES
from support import TESTS
from support.checking_user import check, drop, finish, status, text_of
from support.programs import python, write_files, write_zip
from support.user import words_in

FROZEN = TESTS / "frozen/exercise"
DOUBLING = '#include <stdio.h>\nint main() { for (int n; scanf("%d", &n) == 1;) printf("Twice: %d\\n", 2 * n); }\n'


def start_writing(user):
    user.press("Ctrl+5")
    user.menu("Programs", "Write an exercise")


def case_titles(user):
    cases = user.find("Cases")
    return [cases.item(at).text() for at in range(cases.count())]


def write_by_hand(user):
    start_writing(user)
    user.type("Sums\n")
    user.click("Add a case")
    user.type("1 2")
    user.fill("Output", "3")


def test_a_model_and_some_inputs_become_a_file_that_a_student_checks_against(start, tmp_path, write):
    def keep_one_back(_):
        user.find("Cases for students").item(2).setCheckState(Qt.CheckState.Unchecked)
        user.will([tmp_path / "week 1.zip"]).click("Save…")

    user = start()
    start_writing(user)
    user.type("Doubling\n")
    drop(user, write_files(tmp_path / "model", {"main.cpp": DOUBLING}))
    user.click("Add a case")
    user.type("4\n5")
    user.wait_until(lambda: text_of(user, "Output") == "Twice: 8\nTwice: 10\n")
    drop(user, write("minus.txt", "-3\r\n"), write("secret.txt", "X X X\n"))
    user.wait_until(lambda: status(user) == "The exercise is ready, with 3 cases.")
    assert (case_titles(user), text_of(user, "Output")) == (["case 1", "minus", "secret"], "Twice: -6\n")
    user.will(keep_one_back).click("Save for students…")
    with ZipFile(tmp_path / "week 1.zip") as packed:
        assert packed.read("cases/minus/expected.txt") == b"Twice: -6\n"
        assert not [name for name in packed.namelist() if "secret" in name or "main" in name]
    user.will([tmp_path]).press("Ctrl+S")
    assert (tmp_path / "Doubling/solution/main.cpp").read_text() == DOUBLING and user.window.close()
    assert [case.is_kept_back for case in read_exercise(tmp_path / "Doubling").cases] == [False, False, True]

    user = start()
    drop(user, tmp_path / "week 1.zip")
    assert status(user) == "Doubling has 2 cases. Now drop your program here."
    drop(user, write("mine.cpp", DOUBLING.replace("2 * n", "n * n")))
    finish(user)
    assert 'should have "8", not "16"' in text_of(user, "Findings") and "Typed: 4 ↵ 5" in text_of(user, "Findings")
    assert "kept for marking" in words_in(user.window)

    def offered(_):
        assert user.find("Exercise").currentText() == "Doubling"
        user.click("Cancel")

    work = {"ada_1_2_main.cpp": DOUBLING, "ben_3_4_main.cpp": DOUBLING}
    drop(user.will("Doubling", offered), write_zip(tmp_path / "class.zip", work))
    assert "week 1.zip is the copy for students. It has 2 cases" in user.read[-2]


def test_a_model_and_its_inputs_in_one_drop_mark_a_class(user, tmp_path, write):
    work = {"ada_1_2_main.cpp": DOUBLING, "ben_3_4_main.cpp": DOUBLING.replace("2 * n", "n * n")}
    start_writing(user)
    drop(user, write("main.cpp", DOUBLING), write("two.txt", "2\n"), write("three.txt", "3\n"))
    user.will([tmp_path]).click("Mark a class…")
    user.wait_until(lambda: user.window.tab.page is user.window.tab.marking)
    drop(user.will("Mark"), write_zip(tmp_path / "class.zip", work))
    # Ben is right only about two, and so loses half of the 60 for results.
    user.wait_until(lambda: "the median score is 85.0" in words_in(user.window))


def test_marking_a_class_by_another_exercise_leaves_the_check_as_it_was(user, tmp_path, write):
    drop(user, write_files(tmp_path / "week 1", {"cases/a/stdin.txt": "1", "cases/a/expected.txt": "Twice: 2\n"}))
    drop(user, write("main.cpp", DOUBLING))
    finish(user)
    write_by_hand(user)
    user.will([tmp_path]).click("Mark a class…")
    user.wait_until(lambda: user.window.tab.page is user.window.tab.marking)

    def offered(_):
        assert user.find("Exercise").currentText() == "Sums"
        user.click("Cancel")

    work = {"ada_1_2_main.cpp": DOUBLING, "ben_3_4_main.cpp": DOUBLING}
    drop(user.will(offered), write_zip(tmp_path / "class.zip", work))
    user.menu("Programs", "Check a program")
    assert status(user).endswith("Passed the one case.") and user.find("Exercise").currentText() == "week 1"


def test_a_new_case_asks_for_its_input_before_the_model_is_blamed(user, write):
    start_writing(user)
    drop(user, write("main.cpp", '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n); }\n'))
    user.click("Add a case")
    user.wait_until(lambda: status(user).startswith("Type the empty case's input."))
    assert case_titles(user) == ["case 1"] and "has a fault" not in words_in(user.window)
    user.will("OK").click("Save for students…")
    assert "The model has a fault" in user.read[-1]
    user.fill("What is typed", "4")
    assert "has a fault" not in words_in(user.window)
    user.wait_until(lambda: status(user) == "The exercise is ready, with 1 case.")


def test_last_times_exercise_is_offered_but_not_assumed(start, tmp_path, write):
    user = start()
    drop(user, write_files(tmp_path / "week 1", {"cases/a/stdin.txt": "1", "cases/a/expected.txt": "Twice: 2\n"}))
    user.window.close()
    user = start()
    drop(user.will("week 1"), write("main.cpp", DOUBLING))
    finish(user)
    assert "Which exercise" in user.read[0] and status(user).endswith("Passed the one case.")


def test_a_models_fault_shows_beside_its_case_and_nothing_is_handed_out(user, write):
    start_writing(user)
    drop(user, write("main.cpp", DOUBLING.replace("2 * n", "8 / n")))
    drop(user, write("two.txt", "2"), write("zero.txt", "0"))
    user.wait_until(lambda: case_titles(user) == ["two", "⚠ zero"])
    assert 'The model has a fault in the case "zero"' in words_in(user.window)
    user.will("OK").click("Save for students…")
    assert '"zero"' in user.read[-1]
    user.click_cell(user.find("Cases"), 1)
    user.click("Remove")
    user.wait_until(lambda: status(user) == "The exercise is ready, with 1 case.")

    def require(_):
        user.fill("Classes to write", "Stak")
        user.click("OK")

    user.will(require).click("Requirements and marks…")
    user.wait_until(lambda: "the model itself does not meet: the class Stak" in words_in(user.window))


def test_edits_undo_and_a_name_that_is_taken_is_refused(user):
    write_by_hand(user)
    user.click("Add a case")
    user.fill("Case name", "Case 1\n")
    assert "Two cases are called" in user.refusal
    user.press("Escape")
    user.fill("Arguments", 'a.txt "my file.txt"\n')
    assert user.window.tab.shown_document.value.cases[1].arguments == ("a.txt", "my file.txt")
    user.find("Cases").setFocus()
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (case_titles(user), text_of(user, "What is typed"), text_of(user, "Output")) == (["case 1"], "1 2\n", "")


def test_an_unsaved_exercise_is_asked_about_and_comes_back_after_a_kill(start):
    user = start()
    write_by_hand(user)
    user.will("Cancel")
    assert not user.window.close()
    user.window.recovery.flush()
    user.window.recovery._lock.unlock()
    user = start(answers=["Restore"])
    assert (user.find("Exercise name").text(), text_of(user, "Output")) == ("Sums", "3\n")


def test_saving_asks_before_it_loses_what_changed_on_disk(user, tmp_path):
    folder = write_files(tmp_path / "sums", {"cases/a/stdin.txt": "1\n", "cases/a/expected.txt": "1\n"})
    start_writing(user)
    drop(user, folder)
    user.fill("Output", "2")
    user.press("Ctrl+S")
    write_files(folder, {"cases/b/expected.txt": "3\n"})
    user.fill("Output", "4")
    user.will("Cancel").press("Ctrl+S")
    assert [case.expected for case in read_exercise(folder).cases] == ["2\n", "3\n"]


def test_saving_never_goes_into_a_folder_of_other_things(user, tmp_path):
    write_files(tmp_path, {"Sums/cases/notes.doc": "mine", "other.txt": ""})
    write_by_hand(user)
    user.will([tmp_path], "OK").press("Ctrl+S")
    assert "Something else has this name" in user.read[-1] and user.window.isWindowModified()


def test_a_damaged_exercise_is_explained_and_the_open_one_stays(user, tmp_path):
    folder = shutil.copytree(FROZEN, tmp_path / "mean")
    (folder / "exercise.toml").write_text("tolerance = 0,01\n")
    write_by_hand(user)
    drop(user.will("OK"), folder / "exercise.toml")
    assert "exercise.toml cannot be used" in user.read[-1] and case_titles(user) == ["case 1"]


class Echo(Exercise):
    name, standard, case_nouns, case_columns, own_cases_help = "echo", "an echo", ("word", "words"), ("Word",), ""

    def cases(self, count):
        return ["one", "two"]

    def read_cases(self, path):
        return []

    def input(self, case):
        return Input(typed=case)

    def expected(self, case):
        return case

    def judge(self, case, printed):
        return Judgement(judge_text(case, printed.text))

    def compare(self, case, printed):
        return OutputComparison("", [])

    def describe(self, case):
        return (case,)


def test_an_exercise_in_python_needs_no_games_tab(user, monkeypatch):
    monkeypatch.setitem(EXERCISES, "echo", Echo)
    user.window.preferences.set("checking/echo/timeout", 60.0)
    user.press("Ctrl+5")
    user.find("Exercise").setFocus()
    user.press("Down", "Down", "Down")
    check(user, *python("print('one')"))
    assert status(user).endswith("1 of 2 words passed.") and "Word: two" in text_of(user, "Findings")
