"""Who handed in what."""

import pytest

from parlour_core.checking.classes.download import holds_many_students, read_class, read_students_from_paths
from parlour_core.errors import InputError
from support.classes import MAIN
from support.programs import write_files, write_zip

RECEIPT = "Name: {} ({})\nAssignment: PA_1\nDate Submitted: Monday, October 5, 2026 10:00:00 AM EDT\n"
METADATA = """\
submission_111:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.edu
  - :name: Bo Kim
    :sid:
    :email: bo@example.edu
  :created_at: 2026-10-05 17:00:00.123456000 Z
  :results:
    output: !binary |-
      /w==
submission_222:
  :submitters:
  - :name: Ann Lee
    :sid: 9
    :email: other@example.edu
"""


@pytest.fixture
def read(tmp_path):
    """Reads a zip of these files. A list of names stands for files that each hold a main function."""

    def read(files, known=()):
        files = files if isinstance(files, dict) else dict.fromkeys(files, MAIN)
        return read_class(write_zip(tmp_path / "class.zip", files), known)

    return read


def zipped(tmp_path, files):
    return write_zip(tmp_path / "inner.zip", files).read_bytes()


def files_of(student, project=0):
    return [file.name for file in student.attempt.projects[project].files]


def who(download):
    return [(each.name, each.id) for each in download.students]


def test_canvas_files_are_grouped_and_get_their_own_names_back(read):
    files = {
        "doejane_101_9001_main-2.cpp": '#include "cards.h"\n' + MAIN,
        "doejane_101_9003_cards-1-1.h": "",
        "doejane_101_9004_Makefile-1": "",
        "leeann_LATE_102_9005_main-0d3c1f5e-7a41-4b6e-9c0f-2f6a8e1b7d55.cpp": MAIN,
        "leeann_103_text.html": "",
        ".DS_Store": "",
    }
    download = read({f"submissions/{name}": text for name, text in files.items()})
    doe, late, text = download.students
    assert who(download) == [("doejane", "101"), ("leeann", "102"), ("leeann", "103")]
    assert (files_of(doe), files_of(late)) == (["Makefile", "cards.h", "main.cpp"], ["main.cpp"])
    assert [each.attempt.is_late for each in download.students] == [False, True, False]
    assert text.attempt.projects[0].problem == "there is no C++ source, only text.html"


def test_a_students_own_numbers_stay(read):
    main = '#include "lab-2.h"\n' + MAIN
    files = {"pa-1.cpp": main, "pa-2.cpp": "", "lab-2-1.h": "", "lab-2.cpp": ""}
    (ada,) = read({f"ada_1_{at}_{name}": text for at, (name, text) in enumerate(files.items())}).students
    assert files_of(ada) == ["lab-2.cpp", "lab-2.h", "pa-1.cpp", "pa-2.cpp"]


def test_anonymous_canvas_codes_differ_by_their_capitals(read):
    download = read(
        ["anon_aB3xZ_500_main.cpp", "anon_aB3xZ_501_cards.h", "LATE_anon_ab3xz_502_main.cpp", "anon_12345_503_main.cpp"]
    )
    assert {each.name: (files_of(each), each.attempt.is_late) for each in download.students} == {
        "anon_aB3xZ": (["cards.h", "main.cpp"], False),
        "anon_ab3xz": (["main.cpp"], True),
        "anon_12345": (["main.cpp"], False),
    }


@pytest.mark.parametrize(
    "names",
    [
        ["pa_1_1234567_lee", "pa_1_2345678_kim"],
        ["cs_16_1234567_lee", "cs_16_2345678_kim", "ng"],
        ["kim_2026_10_pa1", "lee_2026_10_pa1"],
    ],
)
def test_names_that_only_look_like_canvass_are_a_student_each(read, tmp_path, names):
    download = read({f"{name}.zip": zipped(tmp_path, {"main.cpp": MAIN}) for name in names})
    assert who(download) == [(name, "") for name in names]


@pytest.mark.parametrize("has_receipts", [True, False])
def test_blackboard_names_may_hold_underscores(read, has_receipts):
    files = {}
    for name, user in (("Jo Smith", "j_smith"), ("Kay Smith", "k_smith")):
        files[f"PA_1_{user}_attempt_2026-10-05-10-00-00_main.cpp"] = MAIN
        if has_receipts:
            files[f"PA_1_{user}_attempt_2026-10-05-10-00-00.txt"] = RECEIPT.format(name, user)
    download = read(files)
    names = ["Jo Smith", "Kay Smith"] if has_receipts else ["j_smith", "k_smith"]
    assert who(download) == list(zip(names, ["j_smith", "k_smith"], strict=True))
    assert (files_of(download.students[0]), download.left_out) == (["main.cpp"], [])


def test_a_lone_blackboard_student_is_read_as_the_class_was(read):
    names = [f"PA_1_{user}_attempt_2026-10-05-10-00-00_main.cpp" for user in ("ann_lee", "kim", "j_ng")]
    assert who(read(names[2:], read(names[:2]).students)) == [("j_ng", "j_ng")]


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("PA1_ann_attempt_2026-09-30-23-00-00_z.cpp", "PA1_ann_attempt_2026-10-05-10-00-00_a.cpp"),
        ("13394-80551 - Ann Lee - Sep 30, 2026 1159 PM - z.cpp", "13394-80551 - Ann Lee - Oct 5, 2026 905 AM - a.cpp"),
        ("13394-80551 - Ann Lee - Oct 5, 2026 1205 PM/z.cpp", "13394-80551 - Ann Lee - Oct 5, 2026 105 PM/a.cpp"),
        ("13394-80551 - Ann Lee - Oct 5, 2026 1205 AM/z.cpp", "13394-80551 - Ann Lee - Oct 5, 2026 105 AM/a.cpp"),
        ("1-2 - Ann Lee - 9 October 2026 2310/z.cpp", "1-2 - Ann Lee - 10 October 2026 0910/a.cpp"),
    ],
)
def test_the_latest_attempt_is_chosen_whatever_its_files_are_called(read, older, newer):
    (ann,) = read([newer, older]).students
    assert (len(ann.attempts), files_of(ann)) == (2, ["a.cpp"])


def test_brightspace_goes_by_the_first_number(read):
    names = ["1-80 - Ann Lee - Oct 5, 2026 1205 PM - my - main.cpp", "2-80 - Ann Lee - Oct 5, 2026 1205 PM/main.cpp"]
    download = read([*names, "index.html"])
    assert (who(download), download.left_out) == ([("Ann Lee", "1"), ("Ann Lee", "2")], ["index.html"])
    assert files_of(download.students[0]) == ["my - main.cpp"]


def test_times_in_another_language_are_not_guessed_at(read):
    (ann,) = read({"1-2 - Ann - 5 mei 2026 1205/a.cpp": MAIN, "1-2 - Ann - 3 okt 2026 1205/b.cpp": MAIN}).students
    assert (len(ann.attempts), len(ann.attempt.projects)) == (1, 2)


def test_moodle_in_folders_and_flat(read):
    names = [
        "Zoë Ng_77_assignsubmission_file/src/main.cpp", "Zoë Ng_77_assignsubmission_onlinetext/onlinetext.html",
        "Ann Lee_101_assignsubmission_file_/main.cpp", "Bo_5_assignsubmission_file_main.cpp",
    ]  # fmt: skip
    download = read(names)
    assert who(download) == [("Ann Lee", "101"), ("Bo", "5"), ("Zoë Ng", "77")]
    assert [files_of(each) for each in download.students] == [["main.cpp"]] * 3


def test_gradescope_gives_each_partner_a_row(read):
    files = {"submission_metadata.yml": METADATA} | {f"submission_{n}/main.cpp": MAIN for n in (111, 222, 333)}
    download = read({f"assignment_1_export/{name}": text for name, text in files.items()})
    assert who(download) == [("Ann Lee", "007"), ("Ann Lee", "9"), ("Bo Kim", "bo@example.edu"), ("submission_333", "")]
    assert [each.attempt.team[-3:] for each in download.students] == ["111", "222", "111", "333"]
    assert download.left_out == []


@pytest.mark.parametrize("text", ["a: [", "- 1", "submission_1:\n  :submitters: 3"])
def test_damaged_gradescope_metadata_is_refused(read, text):
    with pytest.raises(InputError, match="whose work is whose"):
        read({"submission_metadata.yml": text, "submission_1/main.cpp": MAIN})


def test_without_a_site_every_file_is_someones_or_is_listed(read, tmp_path):
    files = dict.fromkeys(["ada/main.cpp", "ada.pdf", "cleo.cpp", "dev.cpp.txt", "marks.csv", "__MACOSX/x"], MAIN)
    download = read(files | {"ben.zip": zipped(tmp_path, {"hw/main.cpp": MAIN}), "eve": "#!/bin/sh\n", "fay.7z": ""})
    problems = {each.name: each.attempt.projects[0].problem for each in download.students}
    assert problems == {
        **dict.fromkeys(["ada", "ben", "cleo"], ""),
        "dev": "dev.cpp.txt is not built, since its name ends in .txt",
        "eve": "there is no C++ source, only eve",
        "fay": "fay.7z cannot be unpacked; hand in a zip",
    }
    assert download.left_out == ["marks.csv"]


def test_a_zip_from_a_mac_keeps_its_accents(tmp_path):
    archive = write_zip(tmp_path / "class.zip", {"Jos@@/main.cpp": MAIN, "Ben/main.cpp": MAIN})
    archive.write_bytes(archive.read_bytes().replace(b"Jos@@", "José".encode()))
    assert who(read_class(archive)) == [("Ben", ""), ("José", "")]


def test_a_class_of_one_and_a_class_of_none(read):
    assert who(read({"ada/main.cpp": MAIN, "ada/cards.cpp": ""})) == [("ada", "")]
    with pytest.raises(InputError, match="no submissions here"):
        read(["notes.txt"])


OTHER = "int main() { return 0; }"


@pytest.mark.parametrize(
    ("files", "projects"),
    [
        ({"starter/main.cpp": MAIN, "work/main.cpp": OTHER}, {"starter": ["main.cpp"], "work": ["main.cpp"]}),
        ({"a/stack.h": "int a;", "b/stack.h": "int b;"}, {"a": ["stack.h"], "b": ["stack.h"]}),
        ({"a/Match.cpp": "int a;", "b/Match.cpp": "int b;"}, {"a": ["Match.cpp"], "b": ["Match.cpp"]}),
        (
            {"pa1.zip": {"x/a.cpp": MAIN}, "pa1 (1).zip": {"x/a.cpp": OTHER}},
            {"pa1 (1).zip": ["a.cpp"], "pa1.zip": ["a.cpp"]},
        ),
        ({"pa1.zip": {"main.cpp": MAIN}, "old.cpp": OTHER}, {"the loose files": ["old.cpp"], "pa1.zip": ["main.cpp"]}),
        ({"pa1.zip": {"main.cpp": MAIN}, "main.cpp": MAIN}, [["main.cpp"]]),
        (
            {"one.cpp": MAIN, "two.cpp": OTHER, "a.h": ""},
            {"one.cpp": ["a.h", "one.cpp"], "two.cpp": ["a.h", "two.cpp"]},
        ),
        ({"pa1.zip": {"main.cpp": MAIN, "game.o": ""}, "report.pdf": ""}, [["main.cpp"]]),
        ({"src/main.cpp": MAIN, "lib/a.cpp": "", "include/a.h": ""}, [["include/a.h", "lib/a.cpp", "src/main.cpp"]]),
        ({"main.cpp": MAIN, "tests/main.cpp": OTHER, "test.cpp": OTHER}, [["main.cpp", "test.cpp", "tests/main.cpp"]]),
    ],
)
def test_projects(read, tmp_path, files, projects):
    files = {f"ada/{name}": zipped(tmp_path, each) if isinstance(each, dict) else each for name, each in files.items()}
    ada, _ = read(files | {"ben/main.cpp": MAIN}).students
    found = {each.name: files_of(ada, at) for at, each in enumerate(ada.attempt.projects)}
    assert (found if isinstance(projects, dict) else list(found.values())) == projects


def test_a_damaged_zip_is_named_and_loses_no_other_file(read):
    ada, ben = read({"ada_1_5_hw.zip": "damaged", "ada_1_6_main.cpp": MAIN, "ben_2_7_hw.zip": "damaged"}).students
    cause = "hw.zip cannot be unpacked: it is damaged, or is not a plain zip"
    assert (files_of(ada), ada.attempt.notes, ben.attempt.projects[0].problem) == (["main.cpp"], (cause,), cause)


def test_sources_are_equal_but_for_spacing_and_comments(read):
    sources = {
        "a": 'int main() { f(" "); }',
        "b": '// mine\nint  main()\r\n{\n\tf( " " ); /* ! */ }',
        "c": 'int main() { f(""); }',
    }
    a, b, c = (
        each.attempt.projects[0].fingerprint for each in read({f"{n}/{n}.cpp": t for n, t in sources.items()}).students
    )
    assert a == b != c


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ada/main.cpp", "ben/hw/main.cpp"], True),
        (["class/ada.zip", "class/ben.zip"], True),
        (["a_1_2_main.cpp", "b_3_4_main.cpp"], True),
        (["a_1_2_main.cpp", "a_1_3_cards.h"], False),
        (["main.cpp", "tests.cpp", "demo.cpp"], False),
        (["src/main.cpp", "tests/main.cpp"], False),
        (["starter/main.cpp", "work/main.cpp"], False),
        (["part1/main.cpp", "part2/main.cpp", "Makefile"], False),
    ],
)
def test_a_class_is_told_from_one_students_work(tmp_path, names, expected):
    assert holds_many_students(write_files(tmp_path, dict.fromkeys(names, MAIN))) is expected


@pytest.mark.parametrize(
    ("names", "expected"), [(["ada/stack.h", "ben/stack.h"], True), (["src/stack.cpp", "include/stack.h"], False)]
)
def test_a_class_is_known_when_the_course_gives_the_main_function(tmp_path, names, expected):
    assert holds_many_students(write_files(tmp_path, dict.fromkeys(names, "int a;"))) is expected


@pytest.mark.parametrize(
    ("dropped", "students"),
    [
        (["lee"], [("lee", "")]),
        (["lee/main.cpp", "lee/cards.h"], [("lee", "")]),
        (["lee/main.cpp"], [("lee", "")]),
        (["lee", "kim"], [("kim", ""), ("lee", "")]),
        (["site/ng_LATE_7_8_main.cpp", "site/ng_LATE_7_9_cards.h"], [("ng", "7")]),
        (["site"], [("ng", "7")]),
    ],
)
def test_late_work_as_a_marker_drops_it(tmp_path, dropped, students):
    names = ["lee/main.cpp", "lee/cards.h", "kim/main.cpp", "site/ng_LATE_7_8_main.cpp", "site/ng_LATE_7_9_cards.h"]
    write_files(tmp_path, {name: MAIN if name.endswith("cpp") else "" for name in names})
    assert who(read_students_from_paths([tmp_path / name for name in dropped])) == students
