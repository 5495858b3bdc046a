"""A class, from the course site's download to marks and feedback, and the two commands."""

import csv
import json
import os
import sys
from fractions import Fraction

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.faults import Group
from parlour_core.checking.marking import short_names
from parlour_core.checking.plan import Plan
from parlour_core.checking.roster import is_class, opened_class
from parlour_core.checking.running.program import find_program
from parlour_core.checking.submission import each_of
from parlour_core.checking.verdict import Verdict
from parlour_core.errors import InputError
from support import STUDENT, cli, posix_only, student
from support.programs import PATIENCE, PROGRAMS, needs_compiler, write_files, write_zip

MAIN = "int main() {}"
QUICK = ("--deals", 12, "--timeout", PATIENCE)
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def roster(path):
    with opened_class(path) as submissions:
        return {each.name: {name: part.name for name, part in each.parts.items()} for each in submissions}


def test_canvas_files_are_grouped_and_get_their_own_names_back(tmp_path):
    names = [
        "doejane_101_9001_main-1.cpp", "doejane_101_9002_main-2.cpp", "doejane_101_9003_card_list.h",
        "doejane_101_9004_Makefile-1", "leeann_LATE_102_9005_hw 3.zip", "leeann_103_9006_report.pdf", ".DS_Store",
    ]  # fmt: skip
    assert roster(write_zip(tmp_path / "submissions.zip", {f"submissions/{name}": "" for name in names})) == {
        "doejane": {"main.cpp": names[1], "card_list.h": names[2], "Makefile": names[3]},
        "leeann_102": {"hw 3.zip": names[4]},
        "leeann_103": {"report.pdf": names[5]},
    }


def test_canvas_ids_go_and_a_students_own_numbers_stay(tmp_path):
    main = "ada_1_11_main-0d3c1f5e-7a41-4b6e-9c0f-2f6a8e1b7d55.cpp"
    files = {main: '#include "lab-2.h"', "ada_1_12_lab-2.h": "", "ada_1_13_lab-2.cpp": "", "ada_1_14_lab-2-1.txt": ""}
    assert sorted(roster(write_files(tmp_path, files))["ada"]) == ["lab-2.cpp", "lab-2.h", "lab-2.txt", "main.cpp"]


def test_a_zip_from_a_mac_keeps_its_accents(tmp_path):
    archive = write_zip(tmp_path / "class.zip", {"Jos@@/main.cpp": MAIN, "Ben/main.cpp": MAIN})
    archive.write_bytes(archive.read_bytes().replace(b"Jos@@", "José".encode()))
    assert list(roster(archive)) == ["Ben", "José"]


def test_other_sites_and_plain_folders(tmp_path):
    files = [
        "Zoë Ng_77_assignsubmission_file_/main.cpp", "HW 3_abc12_attempt_2026-02-01-10-00-00_main.cpp",
        "HW 3_abc12_attempt_2026-02-01-10-00-00.txt", "ada/main.cpp", "ben.zip", "cleo.cpp", "marks.csv", "__MACOSX/x",
    ]  # fmt: skip
    assert sorted(roster(write_files(tmp_path, dict.fromkeys(files, "")))) == ["Zoë Ng", "abc12", "ada", "ben", "cleo"]


def test_a_class_of_one_and_a_class_of_none(tmp_path):
    assert list(roster(write_files(tmp_path / "one", {"ada/main.cpp": MAIN, "ada/cards.cpp": ""}))) == ["ada"]
    with pytest.raises(InputError, match="no submissions here"):
        roster(write_files(tmp_path / "none", {"notes.txt": ""}))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ada/main.cpp", "ben/hw/main.cpp"], True),
        (["class/ada.zip", "class/ben.zip"], True),
        (["a_1_2_main.cpp", "b_3_4_main.cpp"], True),
        (["a_1_2_main.cpp", "a_1_3_cards.cpp"], False),
        (["main.cpp", "tests.cpp", "demo.cpp"], False),
        (["src/main.cpp", "tests/main.cpp"], False),
        (["part1/main.cpp", "part2/main.cpp", "Makefile"], False),
    ],
)
def test_a_class_is_told_from_one_students_work(tmp_path, names, expected):
    assert is_class(write_files(tmp_path, dict.fromkeys(names, MAIN))) is expected


def test_feedback_files_differ_and_name_no_folder_of_the_markers():
    names = ["/home/me/ada/game", "/home/me/ben/game", "/home/me/cleo", "Dev", "dev", "what?", "nul"]
    assert short_names(names) == ["ada-game", "ben-game", "cleo", "Dev", "dev (2)", "what_", "_nul"]


@pytest.mark.parametrize(
    ("shares", "weights", "score"),
    [
        ({"builds": 1, "results": Fraction(1, 2), "layout": 0, "memory": Fraction(1, 4)}, {}, "45.0"),
        ({"results": 1, "layout": 0}, {}, "85.7"),
        ({"results": 1, "layout": 0}, {"layout": 60}, "50.0"),
        ({"results": Fraction(9999, 10000), "layout": 1}, {}, "99.9"),
    ],
)
def test_the_score_is_scaled_to_the_groups_checked(shares, weights, score):
    plan = Plan(CardsExercise(), weights=dict(zip(Group, (10, 60, 10, 20), strict=True)) | weights)
    assert str(Verdict("ada", plan, [], shares).score) == score


@needs_compiler
def test_from_the_course_sites_zip_to_marks_and_feedback(tmp_path):
    right = (PROGRAMS / "cards/arrays.cpp").read_text()
    files = {
        "ada_1_11_main-1.cpp": right,
        "ben_LATE_20002_12_main.cpp": right.replace("cards:", "cards: "),
        "cleo_3_13_main.cpp": "#error unfinished",
        "dev_4_14_hw.zip": "damaged",
    }
    write_zip(tmp_path / "class.zip", files)
    options = (
        "--class",
        "class.zip",
        "--output",
        "marks.csv",
        "--feedback",
        "out",
        "--deals",
        1,
        "--timeout",
        PATIENCE,
    )
    run = cli("mark", *options, "--weights", "memory=0,builds=30", cwd=tmp_path, check=True)
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["Program"], row["Score"], row["First cause"].partition(":")[0]) for row in rows] == [
        ("ada", "85.0", ""),
        ("ben", "75.0", "Trailing space"),
        ("cleo", "0.0", "Does not build"),
        ("dev", "0.0", "Does not build"),
    ]
    assert [(row["ID"], row["Late"]) for row in rows] == [("1", ""), ("20002", "Late"), ("3", ""), ("4", "")]
    assert {"Deals passed", "Deals tried", "Alice", "Bob", "Layout %"} <= set(rows[0])
    commonest = [line.rsplit(maxsplit=1) for line in run.stdout.decode().splitlines()[1:]]
    assert commonest == [["Makefile", "2"], ["Does not build", "2"], ["Trailing space", "1"]]
    feedback = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert "Score: 75.0 out of 100" in feedback["ben"] and "+ Bob's·cards:·↵" in feedback["ben"]
    assert "> 1 | #error unfinished" in feedback["cleo"]
    for name, text in feedback.items():
        assert [other for other in feedback if other in text.split() or f"{other}," in text] == [name]
        assert tmp_path.name not in text and "parlour-" not in text


@needs_compiler
@pytest.mark.parametrize(("folder", "rows"), [("class", ["ada", "ben"]), ("class/ada", ["ada"])])
def test_a_class_is_not_marked_as_one_student_for_want_of_the_option(tmp_path, folder, rows):
    write_files(tmp_path, dict.fromkeys(["class/ada/main.cpp", "class/ben/main.cpp"], "int main() { unfinished }"))
    cli("mark", folder, "--output", "marks.csv", cwd=tmp_path, check=True)
    assert [line.split(",")[0] for line in (tmp_path / "marks.csv").read_text("utf-8").splitlines()[1:]] == rows


@posix_only
def test_marking_programs_that_are_ready_to_run(write, tmp_path):
    for fault in ("none", "space"):
        write(fault, f'#!/bin/sh\nexec {" ".join(map(repr, student(fault)))} "$@"\n').chmod(0o755)
    run = cli("mark", *QUICK, "none", "lost", "space", cwd=tmp_path, check=True)
    right, lost, wrong = (line.split() for line in run.stdout.decode().splitlines()[1:4])
    assert right == ["none", "100.0", "-", "100.0", "100.0", "-", "12", "12"]
    assert wrong[:9] == ["space", "85.7", "-", "100.0", "0.0", "-", "0", "12", "Trailing"]
    assert "no such file" in " ".join(lost)


def test_a_script_passes_with_the_markers_own_deal_added(tmp_path):
    write_files(tmp_path, {"alice.txt": "h 3", "bob.txt": "h 3"})
    run = cli("check", *QUICK, "--add-cases", tmp_path, "--", *student("none"))
    assert (run.returncode, run.stdout.splitlines()[0]) == (0, b"Passed all 13 deals.")
    assert b"Memory was not checked" in run.stdout


def test_a_failure_is_saved_and_exits_with_1(tmp_path):
    program = [sys.executable, "-S", STUDENT.name, "tail"]
    options = ("--save", tmp_path / "out", "--gradescope", tmp_path / "results.json")
    run = cli("check", *QUICK, *options, "--", *program, cwd=STUDENT.parent)
    saved = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    card = saved["alice.txt"]
    assert (run.returncode, run.stdout.split(b":")[0]) == (1, b"Stopped early")
    assert saved == {
        "alice.txt": card,
        "bob.txt": card,
        "expected.txt": f"Alice picked matching card {card}\nAlice's cards:\n\nBob's cards:\n",
        "actual.txt": f"\nAlice's cards:\n{card}\nBob's cards:\n{card}",
    }
    results = json.loads((tmp_path / "results.json").read_text())
    tests = {test["name"]: test for test in results["tests"]}
    assert [tests[name]["max_score"] for name in ("Builds", "Results", "Layout", "Memory")] == [0, 85.71, 14.29, 0]
    assert (tests["Results"]["status"], tests["Layout"]["status"]) == ("failed", "passed")
    assert results["score"] == pytest.approx(sum(test["score"] for test in tests.values()), abs=0.1)
    assert "Stopped early" in tests["Results"]["output"]


def test_saving_replaces_a_students_hands_only_when_told_to(write, tmp_path):
    hand = write("bob.txt", "s k\n")
    run = cli("check", *QUICK, "--save", ".", "--", *student("tail"), cwd=tmp_path)
    assert (run.returncode, run.stdout, [*tmp_path.iterdir()], hand.read_text()) == (2, b"", [hand], "s k\n")
    assert b"--replace" in run.stderr
    cli("check", *QUICK, "--save", ".", "--replace", "--", *student("tail"), cwd=tmp_path)
    assert hand.read_text() == (tmp_path / "alice.txt").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check -- no-such-program", "cannot be started"),
        ("check notes.txt", "cannot be started"),
        ("check lost.cpp", "no such file"),
        ("check --rules race ada", "goes with --exercise mapmakers"),
        ("check --exercise bowling --team-size 0 ada", "from 1 to 1,000"),
        ("check --with lost.h ada", "no such file"),
        ("check --weights style=5 ada", "not a weight"),
        ("check --gradescope notes.txt ada", "not replaced"),
        ("mark", "--class"),
        ("mark --class notes.txt", "cannot be opened"),
        ("mark --feedback . notes", "not replaced"),
    ],
)
def test_a_fault_of_the_call_exits_with_2(tmp_path, monkeypatch, capsys, arguments, words):
    from parlour_core.cli import main

    monkeypatch.chdir(write_files(tmp_path, {"notes.txt": "mine", "ada/main.cpp": MAIN, "notes/main.cpp": MAIN}))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, words in printed.err, (tmp_path / "notes.txt").read_text()) == ("", True, "mine")


@windows_only
def test_windows_finds_exe_files_and_expands_patterns(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("game.exe", "other.exe"):
        write(name, "")
    assert find_program(".\\game") == tmp_path / "game.exe"
    assert [each.name for each in each_of(["*.exe"])] == ["game.exe", "other.exe"]
