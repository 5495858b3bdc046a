"""Checking against a teacher's exercise or model."""

from dataclasses import replace

import pytest

from parlour_core.checking.teachers.folder.reading import read_exercise
from parlour_core.checking.teachers.folder.saving import exercise_zip_for_students
from parlour_core.checking.teachers.planning import open_plan
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.cli import main
from parlour_core.errors import InputError
from parlour_core.exercises import EXERCISES
from support import TESTS
from support.programs import causes, checked, python, with_fault, write_files

FROZEN = TESTS / "frozen/exercise"
CARDS = TESTS / "programs/examples/cards"
DEAL = {"alice.txt": "h 3\n", "bob.txt": "h 3\nc 4\n"}
GAME = "Alice picked matching card h 3\n\nAlice's cards:\n\nBob's cards:\nc 4\n"


def plan_of(**settings):
    with open_plan(CheckSettings(**settings), EXERCISES) as plan:
        return plan


def test_a_student_is_marked_alike_by_the_folder_and_by_the_students_zip(tmp_path, write):
    source = (FROZEN / "solution/tally.cpp").read_text().replace("sum / count", "int(sum / count * 10) / 10.0")
    student = write("tally.cpp", source)
    with open_plan(CheckSettings(exercise=FROZEN), EXERCISES) as plan:
        marked = checked(student, plan)
        cases = tuple(replace(plan.exercise.with_expected_output(case), is_kept_back=False) for case in plan.cases)
        handed_out = write("mean.zip", exercise_zip_for_students(replace(read_exercise(FROZEN), cases=cases)))
    with open_plan(CheckSettings(exercise=handed_out), EXERCISES) as plan:
        own = checked(student, plan)
    # 1.6 is wrong, 4.5 is right, and so is status 3. Of 10 + 70 + 20 + 25 points, a third of 70 is lost.
    for verdict in (marked, own):
        assert (causes(verdict), verdict.passed, str(verdict.score)) == (["Wrong number"], 2, "81.3")


@pytest.mark.parametrize(
    ("body", "expected", "message"),
    [
        ("return nothing;", None, "The model does not build: main.cpp:5"),
        ('new int; puts("1");', None, 'fault in the case "a". Leak'),
        ('printf("%d", int(time(0)));', None, "Erratic"),
        ('puts("1");', "2\n", 'contradicts the expected.txt of the case "a"'),
        ('puts(fopen("data.txt", "r") ? "yes" : "no");', None, 'opens "data.txt", but no case has that file'),
        ("", None, "Nothing is printed"),
    ],
)
def test_a_faulty_model_is_a_fault_of_the_call(tmp_path, one_standard, body, expected, message):
    source = f"#include <stdio.h>\n#include <time.h>\n\nint main() {{\n{body}\n}}\n"
    write_files(tmp_path, {"solution/main.cpp": source, "cases/a/stdin.txt": ""})
    if expected:
        write_files(tmp_path, {"cases/a/expected.txt": expected})
    with pytest.raises(InputError) as refusal:
        plan_of(exercise=tmp_path)
    assert message in refusal.value.cause and refusal.value.file == tmp_path


def test_without_a_model_every_case_needs_its_output(tmp_path):
    write_files(tmp_path, {"cases/a/expected.txt": "1", "cases/b/stdin.txt": "1"})
    with pytest.raises(InputError, match='"b" has no expected'):
        plan_of(exercise=tmp_path)


def test_the_users_settings_come_after_the_exercises(tmp_path):
    folder = write_files(tmp_path / "sums", {"exercise.toml": "[weights]\nresults = 70\nmemory = 5"})
    write_files(folder, {f"cases/{number}/expected.txt": "1" for number in range(301)})
    own = write_files(tmp_path / "mine", {"expected.txt": "2"})
    plan = plan_of(exercise=folder, own_cases=(own,), weights={"memory": 0})
    assert (len(plan.cases), plan.weights["results"], plan.weights["memory"]) == (302, 70, 0)
    assert [case.name for case in plan_of(exercise=folder, own_cases=(own,), count=0).cases] == ["mine"]


def test_a_models_wording_stands_in_and_a_failing_deal_still_shrinks(tmp_path):
    settings = CheckSettings(exercise="cards", solution=CARDS / "other-wording", count=16, weights={"requirements": 0})
    with open_plan(settings, EXERCISES) as plan:
        assert (checked(CARDS / "other-wording", plan).score, checked(CARDS / "right", plan).score) == (100, 90)
        wrong = checked(write_files(tmp_path, with_fault("tail")), plan).findings[0]
    assert wrong.is_smallest and sum(map(len, wrong.case)) <= 4


def test_no_model_stands_in_for_the_mapmakers_and_no_program_is_a_model(write):
    with pytest.raises(InputError, match="two right programs"):
        plan_of(exercise="mapmakers", solution=CARDS / "right")
    with pytest.raises(InputError, match="must be C"):
        plan_of(exercise="cards", solution=write("model.sh", "#!/bin/sh\n"))


def test_an_own_deal_runs_alone_unless_its_expected_output_is_not_the_games(tmp_path):
    write_files(tmp_path, DEAL | {"expected.txt": GAME.replace("\n", " \r\n").strip()})
    assert len(plan_of(exercise="cards", count=0, own_cases=(tmp_path,)).cases) == 1
    write_files(tmp_path, {"expected.txt": GAME.replace("Alice picked", "Bob picked")})
    with pytest.raises(InputError, match="Wrong player") as refusal:
        plan_of(exercise="cards", own_cases=(tmp_path,))
    assert refusal.value.file == tmp_path / "expected.txt"


def test_the_command_shows_what_was_typed_and_saves_a_case_that_can_be_added_again(tmp_path, capsys):
    folder = write_files(tmp_path / "double", {"cases/two/stdin.txt": "2\n3\n", "cases/two/expected.txt": "4\n6\n"})
    command = ["check", "--timeout", "60", "--exercise", str(folder)]
    squares = ["--", *python("for n in open(0): print(int(n) ** 2)")]
    assert main([*command, "--save", str(tmp_path / "saved"), *squares]) == 1
    printed = capsys.readouterr().out
    assert 'line 2 of the output should have "6", not "9"' in printed and "Typed: 2 ↵ 3" in printed
    assert (tmp_path / "saved/actual.txt").read_text() == "4\n9\n"
    doubles = ["--", *python("for n in open(0): print(int(n) * 2)")]
    assert main([*command, "--add-cases", str(tmp_path / "saved"), *doubles]) == 0
    printed = capsys.readouterr().out
    assert "Passed all 2 cases." in printed and 'Score: 100.0 out of 100, against the exercise "double"' in printed
    assert main(["check", "--exercise", "crads", *doubles]) == main([*command, "--rules", "list", *doubles]) == 2
