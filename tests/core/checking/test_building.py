"""Submissions as students really hand them in."""

import io
import os
import tarfile
from zipfile import ZipFile

import pytest

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.building.archives import SIZE_LIMIT
from parlour_core.checking.building.sources import Sources
from parlour_core.checking.building.unpacking import copy_submission
from parlour_core.checking.checker import check_with_toolchain
from parlour_core.checking.faults import BadSubmission
from parlour_core.checking.plan import Plan
from parlour_core.checking.recognising import recognise_exercise
from parlour_core.checking.reports import feedback_report
from parlour_core.checking.submission import Submission
from parlour_core.exercises import EXERCISES
from parlour_core.formats.text import to_text
from support import posix_only
from support.programs import PATIENCE, PROGRAMS, causes, toolchain, write_files, write_zip

ARRAYS = (PROGRAMS / "cards/arrays.cpp").read_text()
MAIN = '#include "cards.h"\nint main(int count, char** words) { return play(count, words); }\n'
HEADER = "int play(int, char**);\n"
CARDS = '#include "cards.h"\n' + ARRAYS.replace("int main(", "int play(").rstrip()[:-1] + "return 0; }\n"
TESTS = '#include "cards.h"\nint main() { return 1; }\n'
PROJECT = {"main.cpp": MAIN, "cards.h": HEADER, "cards.cpp": CARDS}
STALE = b"\x7fELF stale"


def checked(path, *course_files):
    plan = Plan(CardsExercise(), 2, PATIENCE, course_files)
    return check_with_toolchain(toolchain(), Submission.of([str(path)]), plan, lambda _: None)


def copied(path, tmp_path):
    root = copy_submission(Submission.of([str(path)]), tmp_path / "copy")
    return sorted(each.relative_to(root).as_posix() for each in root.rglob("*") if each.is_file())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "files",
    [
        {**PROJECT, "main.cpp": MAIN.replace("cards.h", "cards.cpp"), "tests.cpp": TESTS},
        {
            "src/game.cpp": MAIN,
            "include/cards.h": HEADER,
            "src/play.cpp": CARDS,
            "old/play.cpp": "broken",
            "test/main.cpp": TESTS,
        },
        {**PROJECT, "main.cpp": MAIN.replace("cards.h", "Cards.H"), "cards - Copy.cpp": CARDS, "scrap.cpp": "broken"},
        {"my game.cpp": "\ufeff// int main() {\n" + ARRAYS.replace("\n", "\r\n") + "void old() throw(int) {}\n"},
        {
            "main.cpp": '#include "lib\\cards.h"\n' + MAIN.replace("cards.h", "../include/cards.h"),
            "cards (1).h": HEADER,
            "cards (2).cpp": CARDS,
        },
        {"Testa/main.cpp": MAIN.encode("utf-16"), "Testa/cards.h": HEADER, "Testa/play.cpp": CARDS, "notes.txt": ""},
    ],
    ids=["included source", "folders", "misspelt include", "old standard", "out of its folders", "Visual Studio"],
)
def test_untidy_projects_are_built(tmp_path, files):
    verdict = checked(write_files(tmp_path, files))
    assert causes(verdict) == []
    assert "There is no Makefile; make should build game." in verdict.notes


@pytest.mark.parametrize(
    ("name", "target", "note"),
    [
        ("Makefile", "game", None),
        ("Makefile", "main", "The Makefile builds main"),
        ("Makefile.txt", "game", "Makefile.txt must be named Makefile"),
    ],
)
def test_the_makefile_only_costs_marks_and_the_submission_is_untouched(tmp_path, name, target, note):
    # The Makefile knows which file is current, and what it needs defined.
    files = {
        **PROJECT,
        "cards.cpp": "broken",
        "new.cpp": f"#ifdef NEW\n{CARDS}#endif\n",
        "main.o": STALE,
        "game": STALE,
    }
    files[name] = f"{target}: main.cpp new.cpp\n\tg++ -DNEW -o {target} main.cpp new.cpp\n"
    before = contents(write_files(tmp_path, {f"hw/{file}": text for file, text in files.items()}))
    verdict = checked(tmp_path)
    assert (causes(verdict), verdict.percent("builds")) == ([], 50 if note else 100)
    assert not note or verdict.notes[0].startswith(note)
    assert contents(tmp_path) == before


def test_the_courses_files_replace_the_students(tmp_path):
    course = write_files(tmp_path / "course", {"cards.h": HEADER, "driver.cpp": MAIN})
    own = write_files(tmp_path / "own", {"cards.h": "broken", "cards.cpp": CARDS, "main.cpp": TESTS})
    assert causes(checked(own, *course.iterdir())) == []


def test_a_header_is_enough_if_the_course_has_the_driver(tmp_path):
    course = write_files(tmp_path / "course", {"driver.cpp": MAIN})
    own = write_files(tmp_path / "own", {"cards.h": CARDS.removeprefix('#include "cards.h"')})
    assert causes(checked(own, *course.iterdir())) == []
    assert causes(checked(own)) == ["No source"]


def test_a_compile_error_is_shown_in_the_students_own_files(tmp_path):
    broken = "int play(int, char**) {\n" + "".join(f"  missing{number}();\n" for number in range(9)) + "}\n"
    verdict = checked(
        write_zip(tmp_path / "ada.zip", {f"hw/{name}": text for name, text in {**PROJECT, "cards.cpp": broken}.items()})
    )
    text = to_text(feedback_report(verdict, "Ada"))
    assert verdict.score == 0
    assert "\nDoes not build: cards.cpp:2: " in text and "> 2 |   missing0();" in text
    assert "missing2'" in text and "missing3'" not in text and "parlour-" not in text


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"main.cpp": MAIN, "cards.h": HEADER}, "does not link"),
        ({"cards.cpp": CARDS, "cards.h": HEADER}, "no main function in cards.cpp"),
        ({"report.pdf": "", "game": STALE}, "no C++ source"),
        ({"work.7z": ""}, "a zip rather than work.7z"),
        ({"work.zip": "not a zip"}, "work.zip cannot be unpacked"),
        ({"work.tar.gz": "not a tar"}, "work.tar.gz cannot be unpacked"),
    ],
)
def test_what_cannot_be_built_is_the_submissions_fault(tmp_path, files, words):
    verdict = checked(write_files(tmp_path, files))
    has_no_source = words.startswith(("no C++", "a zip"))
    assert (causes(verdict), verdict.score) == (["No source" if has_no_source else "Does not build"], 0)
    assert words in verdict.findings[0].fault.detail


def test_an_empty_main_earns_only_the_build(write):
    verdict = checked(write("main.cpp", "int main() {}"))
    assert causes(verdict) == ["No output"]
    assert {group: share for group, share in verdict.shares.items() if share} == {"builds": 0.5}


def test_a_zip_is_unwrapped_and_cleaned(tmp_path):
    inner = write_zip(
        tmp_path / "inner.zip",
        {"hw\\main.cpp": "", "hw\\main.o": STALE, "hw\\game": STALE, "__MACOSX/hw/._main.cpp": ""},
    )
    assert copied(write_zip(tmp_path / "ada.zip", {"ada/inner.zip": inner.read_bytes()}), tmp_path) == ["main.cpp"]


@pytest.mark.parametrize(("loose", "inside"), [("tests.cpp", "work/main.cpp"), ("game.cpp", "work.zip")])
def test_a_zip_beside_source_is_a_backup_unless_that_is_only_tests(tmp_path, loose, inside):
    write_zip(write_files(tmp_path / "ada", {loose: ""}) / "work.zip", {"main.cpp": ""})
    assert copied(tmp_path / "ada", tmp_path) == [loose, inside]


def write_tar(path, files, links=()):
    with tarfile.open(path, f"w:{path.suffix[1:].replace('tgz', 'gz').replace('tar', '')}") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, str(target)
            archive.addfile(link)
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return path


@pytest.mark.parametrize("name", ["ada.tar", "ada.tar.gz", "ada.tgz", "ada.tar.bz2", "ada.tar.xz"])
def test_a_tar_is_unwrapped_and_cleaned(tmp_path, name):
    archive = write_tar(tmp_path / name, {"./hw/main.cpp": MAIN, "./hw/._main.cpp": "", "./hw/.git/x.cpp": ""})
    assert Submission.of([str(archive)]).name == "ada"
    assert copied(archive, tmp_path) == ["main.cpp"]
    assert next((tmp_path / "copy").rglob("main.cpp")).read_text() == MAIN


def test_a_tars_entries_stay_inside_and_its_links_are_left_out(tmp_path):
    files = {"../../up.cpp": "", "/root.cpp": "", "out/main.cpp": ""}
    archive = write_tar(tmp_path / "ada.tgz", files, [("out", tmp_path), ("bens.cpp", tmp_path / "ada.tgz")])
    assert copied(archive, tmp_path) == ["out/main.cpp", "root.cpp", "up.cpp"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ada.tgz", "copy"]


def test_a_tar_past_the_limit_is_refused_before_it_is_unpacked(tmp_path):
    entry = tarfile.TarInfo("main.cpp")
    entry.size = 129 * 2**20
    (tmp_path / "ada.tar").write_bytes(entry.tobuf())
    with pytest.raises(BadSubmission, match="limit of 128 MiB"):
        copied(tmp_path / "ada.tar", tmp_path)


def test_a_zips_entries_stay_inside(tmp_path):
    archive = write_zip(tmp_path / "ada.zip", {"../../up.cpp": "", "/root.cpp": "", "main.cpp": ""})
    assert copied(archive, tmp_path) == ["main.cpp", "root.cpp", "up.cpp"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ada.zip", "copy"]


def test_a_zip_past_the_limit_is_refused_before_it_is_unpacked(tmp_path):
    with ZipFile(tmp_path / "ada.zip", "w") as archive:
        archive.writestr("main.cpp", "")
        archive.getinfo("main.cpp").file_size = SIZE_LIMIT + 1
    with pytest.raises(BadSubmission, match="128 MiB"):
        copied(tmp_path / "ada.zip", tmp_path)
    assert not list(tmp_path.rglob("*.cpp"))


@posix_only
def test_a_link_out_of_the_submission_is_not_followed(tmp_path):
    write_files(tmp_path, {"ada/main.cpp": "", "ben/cards.cpp": ""})
    os.symlink(tmp_path / "ben/cards.cpp", tmp_path / "ada/cards.cpp")  # noqa: PTH211
    assert copied(tmp_path / "ada", tmp_path) == ["main.cpp"]


def test_one_source_file_brings_what_it_includes_and_nothing_else(tmp_path):
    folder = write_files(tmp_path / "downloads", {**PROJECT, "other.cpp": TESTS, "notes.txt": ""})
    assert copied(folder / "main.cpp", tmp_path) == ["cards.cpp", "cards.h", "main.cpp"]


def test_the_game_is_preferred_to_other_mains(tmp_path):
    files = {
        "latest.cpp": ARRAYS,
        "main.cpp": "int main() {}",
        "unittest.cpp": ARRAYS,
        "note.cpp": "/* int main() { */",
    }
    assert Sources(write_files(tmp_path, files)).files_with_main(CardsExercise.signs, ()) == [
        "latest.cpp",
        "main.cpp",
        "unittest.cpp",
    ]


SOLUTIONS = [path for game in EXERCISES for path in sorted(PROGRAMS.glob(f"{game}/*"))]


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_source_is_never_taken_for_another_exercise(path):
    assert recognise_exercise([Submission.of([str(path)])], EXERCISES.values()) in (path.parent.name, None)


@pytest.mark.parametrize(
    ("name", "exercise"),
    [
        ("cards/linked", "cards"),
        ("bowling/plain.cpp", "bowling"),
        ("bowling/streams.cpp", "bowling"),
        ("mapmakers/plain.cpp", "mapmakers"),
        ("fault.h", None),
    ],
)
def test_plain_source_names_its_exercise(name, exercise):
    assert recognise_exercise([Submission.of([str(PROGRAMS / name)])], EXERCISES.values()) == exercise
