"""Reading and writing an exercise's folder or zip."""

import io
import shutil
from dataclasses import replace
from decimal import Decimal
from zipfile import ZipFile

import pytest

from parlour_core.checking.teachers.folder.cases import WrittenCase
from parlour_core.checking.teachers.folder.contents import Contents
from parlour_core.checking.teachers.folder.description import Demands, Description
from parlour_core.checking.teachers.folder.gathering import read_model_source_files, with_cases_from
from parlour_core.checking.teachers.folder.reading import is_exercise, read_exercise
from parlour_core.checking.teachers.folder.saving import exercise_zip_for_students, save_exercise
from parlour_core.errors import InputError
from support import TESTS
from support.programs import write_files, write_zip

FROZEN = TESTS / "frozen/exercise"
ONE_CASE = {"cases/a/stdin.txt": "1\n", "cases/a/expected.txt": "2\n"}


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_frozen_exercise_opens_whole():
    contents = read_exercise(FROZEN)
    demands = Demands(files=("tally.cpp",), classes=("Tally",), forbidden=("std::accumulate", "<vector>"), operators=1)
    assert contents.description == Description(
        name="Zoë's mean", tolerance=Decimal("0.01"), weights={"results": 70, "layout": 0}, demands=demands
    )
    assert (set(contents.solution), set(contents.given)) == ({"tally.cpp"}, {"tally.h", "driver.cpp"})
    assert contents.cases == (
        WrittenCase(name="from a file", arguments=("my numbers.txt",), files={"my numbers.txt": b"4\n5\n"}),
        WrittenCase(name="no file", arguments=("gone.txt",), status=3, is_kept_back=True),
        WrittenCase(name="typed", typed="1 2 2\n", expected="Mean: 1.67\n"),
    )


@pytest.mark.parametrize("wrapping", ["", "mean/", "Downloads/mean/"])
def test_a_zip_is_the_same_exercise(tmp_path, wrapping):
    files = {wrapping + name: data for name, data in files_in(FROZEN).items()}
    packed = write_zip(
        tmp_path / "mean.zip", files | {"__MACOSX/._exercise.toml": "", f"{wrapping}cases/.DS_Store": ""}
    )
    assert is_exercise(packed) and read_exercise(packed) == read_exercise(FROZEN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them_are_the_same_exercise(tmp_path, encoding):
    for name, data in files_in(FROZEN).items():
        is_source = name.startswith(("given", "solution"))
        name = name.replace("cases/", "Cases/").replace("stdin.txt", "Stdin.txt.txt").replace(".toml", ".toml.txt")
        write_files(tmp_path, {name: data if is_source else data.decode().replace("\n", "\r\n").encode(encoding)})
    assert is_exercise(tmp_path) and read_exercise(tmp_path) == read_exercise(FROZEN)


def test_cases_are_in_natural_order_and_an_empty_folder_is_one(tmp_path):
    write_files(tmp_path / "sums", {"cases/10/stdin.txt": "", "cases/2/data.bin": b"\0\r\n", "cases/README.md": "Hi"})
    (tmp_path / "sums/cases/1").mkdir()
    contents = read_exercise(tmp_path)
    assert (contents.description.name, [case.name for case in contents.cases]) == ("sums", ["1", "2", "10"])
    assert contents.cases[1].files == {"data.bin": b"\0\r\n"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("exercise.toml", "name = “Sums”", "exercise.toml:1:8: This line cannot be read"),
        ("exercise.toml", 'name = "Sums', "exercise.toml:1:"),
        ("exercise.toml", "tolerence = 1", 'no setting "tolerence"; write tolerance'),
        ("exercise.toml", "version = 2", "for a newer Parlour"),
        ("exercise.toml", 'tolerance = "0.1"', "tolerance must be a number"),
        ("exercise.toml", "tolerance = -1", "0 or more"),
        ("exercise.toml", "tolerance = nan", "0 or more"),
        ("exercise.toml", "[weights]\nstyle = 5", '[weights] has no setting "style"'),
        ("exercise.toml", "[weights]\nresults = 0.7", "results must be a whole number"),
        ("exercise.toml", '[requirements]\nclasses = "Stack"', "classes must be a list of names"),
        ("exercise.toml", '[requirements]\nforbidden = ["global variables"]', "cannot be looked for"),
        ("exercise.toml", b"\0\1\2", "exercise.toml: This is not a plain text file"),
        ("cases/b.txt", "1", "put what is typed into b/stdin.txt"),
        ("cases/a/exit-status.txt", "one", "exit-status.txt: This file must hold an exit status"),
        ("cases/a/stdin.txt.txt", "1", "could be its stdin.txt"),
        ("given/include/a.h", "", "straight into given"),
    ],
)
@pytest.mark.parametrize("is_zip", [False, True])
def test_a_damaged_exercise_is_refused_by_its_own_path(tmp_path, name, content, message, is_zip):
    files = ONE_CASE | {name: content}
    place = write_zip(tmp_path / "sums.zip", files) if is_zip else write_files(tmp_path / "sums", files)
    with pytest.raises(InputError) as refusal:
        read_exercise(place)
    assert message in str(refusal.value) and refusal.value.file.is_relative_to(place)


def test_what_is_no_exercise_is_refused(tmp_path, write):
    whole = write_zip(tmp_path / "whole.zip", ONE_CASE).read_bytes()
    places = {write("cut.zip", whole[:60]): "damaged", write("a.txt", "1"): "no exercise", tmp_path: "no exercise"}
    for place, message in (places | {tmp_path / "gone": "no such exercise"}).items():
        assert not is_exercise(place)
        with pytest.raises(InputError, match=message):
            read_exercise(place)


def test_a_students_project_with_cases_in_it_is_no_exercise(tmp_path):
    files = ONE_CASE | {"main.cpp": ""}
    assert not is_exercise(write_files(tmp_path / "ada", files))
    assert not is_exercise(write_zip(tmp_path / "ada.zip", {f"ada/{name}": text for name, text in files.items()}))


def test_a_saved_exercise_reads_back_the_same(tmp_path):
    contents = read_exercise(FROZEN).with_case(
        WrittenCase(name="bell", expected="ding\a\b\n", files={"a/b.bin": b"\0"})
    )
    contents = replace(contents, description=replace(contents.description, tolerance=Decimal("1E-7")))
    save_exercise(contents, tmp_path / "new")
    assert read_exercise(tmp_path / "new") == contents


def test_saving_changes_only_what_was_edited(tmp_path):
    folder = shutil.copytree(FROZEN, tmp_path / "mean")
    comment = b"# Week 3\n" + (FROZEN / "exercise.toml").read_bytes()
    write_files(folder, {"handout.pdf": "%PDF-", "solution/notes.md": "Mine", "exercise.toml": comment})
    write_files(folder, {"cases/from a file/.DS_Store": ""})
    before, contents = files_in(folder), read_exercise(folder)
    contents = contents.without_case(contents.cases[0])
    save_exercise(contents, folder)
    kept = {name: data for name, data in before.items() if "from a file" not in name}
    assert files_in(folder) == kept | {"cases/no file/stdin.txt": b""}
    assert read_exercise(folder) == contents


def test_the_students_zip_has_the_chosen_cases_and_no_model():
    contents = read_exercise(FROZEN)
    kept = [replace(case, is_kept_back=True) for case in contents.cases[:2]]
    with ZipFile(io.BytesIO(exercise_zip_for_students(replace(contents, cases=(*kept, contents.cases[2]))))) as packed:
        cases = ["cases/typed/expected.txt", "cases/typed/stdin.txt"]
        assert sorted(packed.namelist()) == [*cases, "exercise.toml", "given/driver.cpp", "given/tally.h"]


def test_loose_files_become_cases(tmp_path):
    write_files(tmp_path, {"tests/1.in": "a\r\n", "tests/1.out": "b\r\n", "tests/2.in": "c\n", "1.txt": "d\n"})
    cases = with_cases_from([tmp_path / "1.txt", tmp_path / "tests"], Contents()).cases
    assert [(x.name, x.typed, x.expected) for x in cases] == [
        ("1", "d\n", None),
        ("1 2", "a\n", "b\n"),
        ("2", "c\n", None),
    ]
    with pytest.raises(InputError, match=r"together with its 1\.in"):
        with_cases_from([tmp_path / "tests/1.out"], Contents())


def test_a_model_is_only_its_source(tmp_path):
    write_files(tmp_path / "model", {"main.cpp": "int main() {}", "Makefile": "", "main.o": "", "marks.xlsx": ""})
    assert set(read_model_source_files([tmp_path / "model"])) == {"main.cpp", "Makefile"}
    with pytest.raises(InputError, match="must be C"):
        read_model_source_files([tmp_path / "model/marks.xlsx"])


def test_the_files_of_one_case_are_one_case_without_their_folder(tmp_path):
    folder = write_files(tmp_path, ONE_CASE) / "cases/a"
    cases = with_cases_from([*folder.iterdir()], Contents()).cases
    assert cases == (WrittenCase(name="a", typed="1\n", expected="2\n"),)
