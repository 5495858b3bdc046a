"""parlour-cli check, and the score that it gives."""

import json
import os
import sys
from fractions import Fraction

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.faults import Group
from parlour_core.checking.plan import Plan
from parlour_core.checking.running.program import find_program
from parlour_core.checking.submission import submission_for_each
from parlour_core.checking.verdict import Verdict
from support import STUDENT, cli, student
from support.programs import PATIENCE, write_files

MAIN = "int main() {}"
QUICK = ("--deals", 12, "--timeout", PATIENCE)
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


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
    plan = Plan(CardsExercise(), weights=dict(zip(Group, (10, 60, 10, 20, 25), strict=True)) | weights)
    assert str(Verdict("ada", plan, [], shares).score) == score


def test_a_script_passes_with_the_markers_own_deal_added(tmp_path):
    write_files(tmp_path, {"alice.txt": "h 3", "bob.txt": "h 3"})
    run = cli("check", *QUICK, "--add-cases", tmp_path, "--", *student("none"))
    assert (run.returncode, run.stdout.splitlines()[0]) == (0, b"Passed all 13 deals.")
    assert b"Not checked: memory" in run.stdout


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
    assert tests["Results"]["status"] == "failed"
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
    assert [each.name for each in submission_for_each(["*.exe"])] == ["game.exe", "other.exe"]
