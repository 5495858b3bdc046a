"""parlour-cli mark, with real programs."""

import csv
import shutil
from fractions import Fraction

import pytest

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.marksfile import read_marks_file, write_marks
from parlour_core.checking.classes.model import TOTAL
from parlour_core.cli import main
from parlour_core.versions import Versions
from support import cli, posix_only, student
from support.classes import MAIN, marked_class
from support.classes import student as made_up
from support.programs import PATIENCE, PROGRAMS, write_files, write_zip

RIGHT = (PROGRAMS / "cards/arrays.cpp").read_text()
QUICK = ("--deals", 1, "--weights", "memory=0,builds=30,requirements=0")
GRADEBOOK = "Student,ID,Section,PA1 (8)\n    Points Possible,,,20.00\nAda,1,A,{}\nBen,20002,A,{}\nEve,5,A,{}\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in the test's folder, and gives its status and what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    monkeypatch.setattr("parlour_core.cli.marking.home_folder", lambda: tmp_path / "home")
    return lambda *words: (main(["mark", *map(str, words)]), *capsys.readouterr())


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_from_the_sites_zip_to_its_gradebook_over_two_days(run, tmp_path, one_standard):
    files = {
        "ada_1_11_main-1.cpp": RIGHT,
        "ben_LATE_20002_12_main.cpp": RIGHT.replace("cards:", "cards: "),
        "cleo_3_13_main.cpp": "#error unfinished",
        "dev_4_14_hw.zip": "damaged",
        "notes.txt": "",
    }
    write_zip(tmp_path / "class.zip", files)
    status, printed, _ = run("class.zip", "--output", "pa1.marks", *QUICK)
    assert (status, "Trailing space" in printed, printed.endswith("work (1): notes.txt\n")) == (0, True, True)
    document = tmp_path / "pa1.marks"
    assert tmp_path.name not in document.read_text("utf-8") and "parlour-" not in document.read_text("utf-8")[30:]
    document.write_text(
        write_marks(edits.overrule(read_marks_file(document), 0, TOTAL, Fraction(9, 10), "Neat")), "utf-8"
    )

    (tmp_path / "class.zip").unlink()
    write_files(tmp_path, {"eve.cpp": RIGHT, "grades.csv": GRADEBOOK.format("", "", "")})
    _, printed, _ = run(
        "pa1.marks", "--late", "eve.cpp", "--id", "eve=5", "--late-penalty", 20, "--output", "pa1.marks"
    )
    assert "5 students, marked against cards, the list rules; the median score is 60.0.\n" in printed
    assert printed.startswith("Saved pa1.marks.") and printed.endswith("Added (1): eve\n")
    assert len(Versions(tmp_path / "home/versions").of(document)) == 1
    assert run("pa1.marks", "--output", "marks.csv", "--feedback", "out")[0] == 0
    # Without a Makefile, half of Builds' 30 is lost. Ben loses Layout's 10 too.
    assert [(row["Program"], row["Score"], row["ID"], row["Late"]) for row in table(tmp_path / "marks.csv")] == [
        ("ada", "90.0", "1", ""), ("ben", "60.0", "20002", "Late"), ("cleo", "0.0", "3", ""), ("dev", "0.0", "4", ""),
        ("eve", "68.0", "5", "Late"),
    ]  # fmt: skip
    feedback = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert "The output is right on the one deal." in feedback["ada"]
    assert "Neat" in feedback["ada"] and "+ Bob's·cards:·↵" in feedback["ben"]
    assert "> 1 | #error unfinished" in feedback["cleo"] and "hw.zip cannot be unpacked" in feedback["dev"]
    for name, text in feedback.items():
        assert [other for other in feedback if other in text.replace(",", " ").split()] == [name]

    _, printed, _ = run("pa1.marks", "--gradebook", "grades.csv", "--into", "PA1", "--output", "new.csv")
    assert (tmp_path / "new.csv").read_text() == GRADEBOOK.format("18", "12", "13.6")
    assert "not in the gradebook (2): cleo; dev" in printed


def test_marking_again_into_the_same_file_keeps_what_the_marker_said(run, tmp_path):
    write_files(tmp_path, {"class/Ada/notes.txt": "", "class/Ben/notes.txt": ""})
    run("--class", "class", "--output", "a.marks")
    (path := tmp_path / "a.marks").write_text(write_marks(edits.set_comment(read_marks_file(path), 1, "Kept")), "utf-8")
    assert run("--class", "class", "--output", "a.marks", "--deals", 7)[0] == 0
    marked = read_marks_file(path)
    assert (marked.setup.count, [(each.comment, len(each.attempts)) for each in marked.students]) == (
        7,
        [("", 1), ("Kept", 1)],
    )


def test_a_script_in_a_class_is_never_run(run, tmp_path):
    write_files(tmp_path, dict.fromkeys(["class/ada", "class/ben/game"], f"#!/bin/sh\ntouch {tmp_path}/ran\n"))
    (tmp_path / "class/ada").chmod(0o755)
    assert "Nobody's results are right" in run("--class", "class", "--output", "marks.csv")[1]
    assert [row["Look"][:9] for row in table(tmp_path / "marks.csv")] == ["No source"] * 2
    assert not (tmp_path / "ran").exists()


def test_a_feedback_file_that_cannot_be_written_loses_nothing_else(run, tmp_path):
    write_files(tmp_path, {"class/ada/a.pdf": "", "class/ben/a.pdf": "", "out/ada.txt/x": ""})
    status, _, error = run("--class", "class", "--output", "marks.csv", "--feedback", "out")
    assert (status, "ada.txt" in error, len(table(tmp_path / "marks.csv"))) == (2, True, 2)
    assert (tmp_path / "out/ben.txt").read_text().startswith("Feedback for ben")


@posix_only
def test_programs_that_the_marker_names_are_run(write, tmp_path):
    for fault in ("none", "space"):
        write(fault, f'#!/bin/sh\nexec {" ".join(map(repr, student(fault)))} "$@"\n').chmod(0o755)
    done = cli("mark", "--deals", 4, "--timeout", PATIENCE, "none", "lost", "space", "--output", "m.csv", cwd=tmp_path)
    right, lost, wrong = table(tmp_path / "m.csv")
    assert (done.returncode, right["Score"], wrong["Score"], wrong["Builds %"]) == (0, "100.0", "85.7", "")
    assert (lost["Score"], "no such file" in lost["First cause"]) == ("0.0", True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "--class"),
        ("--class notes.txt", "cannot be opened"),
        ("--feedback . notes", "not feedback"),
        ("--sources . notes", "new or empty"),
        ("notes --output grades.csv", "not a table of Parlour's marks"),
        ("notes --output lost/a.marks", "no such folder"),
        ("notes --output broken.marks", "not a Parlour marks file"),
        ("Ada.cpp --rules sorted --output a.marks", "was marked against the list rules"),
        ("notes --output a.marks", "holds another class"),
        ("a.marks --id Bo=1", 'no student called "Bo"'),
        ("a.marks --output broken.marks", "another class"),
        ("a.marks --deals 3", "its own settings"),
        ("a.marks --gradebook grades.csv", "give all of"),
        ("a.marks --gradebook grades.csv --into PA1 --output grades.csv", "one of the inputs"),
        ("a.marks --gradebook grades.csv --into PA1 --output a.marks", "must end in .csv"),
        ("notes --gradebook grades.csv --into PA1 --output new.csv", "is in this gradebook"),
        ("a.marks --late-penalty 101", "from 0 to 100"),
    ],
)
def test_a_fault_of_the_call_changes_nothing(run, tmp_path, arguments, words):
    files = {"notes.txt": "mine", "notes/main.cpp": MAIN, "grades.csv": GRADEBOOK, "broken.marks": "{"}
    files["Ada.cpp"] = MAIN
    files["a.marks"] = write_marks(marked_class(made_up("Ada")))
    write_files(tmp_path, files)
    status, printed, error = run(*arguments.split())
    assert (status, printed, words in error) == (2, "", True), error
    assert {path.relative_to(tmp_path).as_posix(): path.read_text("utf-8") for path in tmp_path.rglob("*.*")} == files


def test_late_work_is_marked_by_the_copy_of_a_teachers_exercise(run, tmp_path):
    driver = (
        '#include <cstdio>\n#include "twice.h"\nint main() { int n = 0; scanf("%d", &n); printf("%d\\n", twice(n)); }'
    )
    cases = {f"ex/cases/{n}/{name}.txt": f"{m}\n" for n in (2, 3) for name, m in (("stdin", n), ("expected", 2 * n))}
    work = {
        "class/ada/twice.h": "int twice(int n) { return n + n; }",
        "ben/twice.h": "int twice(int n) { return n * n; }",
    }
    write_files(tmp_path, {"ex/given/main.cpp": driver, **cases, **work})
    assert run("--class", "class", "--exercise", "ex", "--output", "a.marks")[0] == 0
    shutil.rmtree(tmp_path / "ex")
    assert run("a.marks", "ben", "--output", "marks.csv")[0] == 0
    rows = [(row["Program"], row["Results %"], row["Look"]) for row in table(tmp_path / "marks.csv")]
    assert rows == [("ada", "100.0", ""), ("ben", "50.0", "")]
