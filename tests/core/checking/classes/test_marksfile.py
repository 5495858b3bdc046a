"""The marks file."""

import json
import zlib

import pytest

from parlour_core.checking.classes.feedback import feedback_report
from parlour_core.checking.classes.marksfile import VERSION, read_marks, read_marks_file, write_marks
from parlour_core.checking.classes.model import NO_CLASS, Content, MarkedClass
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.checking.classes.setups import restored_settings, setup_with_copied_files
from parlour_core.checking.teachers.settings import CheckSettings
from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from support import TESTS
from support.classes import WEIGHTS, marked_class, student
from support.programs import write_files

FROZEN = TESTS / "frozen/version-1.marks"


def test_each_version_has_a_frozen_sample():
    assert sorted(path.name for path in FROZEN.parent.glob("*.marks")) == [
        f"version-{number}.marks" for number in range(1, VERSION + 1)
    ]


def test_version_1_opens_whole():
    marked = read_marks_file(FROZEN)
    sheet = Marksheet(marked)
    assert [(name, str(score.total)) for name, score in zip(sheet.names, sheet.scores, strict=True)] == [
        ("Zoë =1+1", "75.6"), ("Ben", "42.5"), ("Cleo", "None"), ("game", "100.0"),
    ]  # fmt: skip
    zoe = sheet.scores[0]
    assert (zoe.student.shown_id, zoe.project.name, zoe.student.attempt.when) == ("zng", "work", "2026-10-05 10:00:00")
    assert zoe.project.files[0].content.data() == b"int main() { new int; }\n"
    feedback = to_text(feedback_report(zoe, marked))
    assert all(words in feedback for words in ("Leak: one node", "Alice: h k", "Only one slip", "See me"))
    with restored_settings(marked.setup, marked.weights) as settings:
        assert (settings.exercise / "cases/one/stdin.txt").read_text() == "1\n"
        assert [path.name for path in (*settings.course_files, *settings.own_cases)] == ["driver.cpp", "mine"]
    assert read_marks(write_marks(marked)) == marked


def test_no_class_can_be_saved_too():
    assert read_marks(write_marks(NO_CLASS)) == NO_CLASS


def test_equal_files_are_stored_once():
    marked = marked_class(student("Ada", source="same"), student("Ben", source="same"))
    assert len(json.loads(write_marks(marked))["contents"]) == 1


def test_the_settings_come_back_with_their_files_and_hold_no_path(tmp_path):
    files = {
        "a/x.h": "one",
        "b/x.h": "two",
        "model/main.cpp": '#include "list.h"',
        "model/list.h": "",
        "model/other.cpp": "",
    }
    write_files(tmp_path, files | {"deals/1/alice.txt": "h 3"})
    paths = {"course_files": (tmp_path / "a/x.h", tmp_path / "b/x.h"), "own_cases": (tmp_path / "deals",)}
    setup = setup_with_copied_files(
        CheckSettings(exercise="cards", options={"rules": "sorted"}, solution=tmp_path / "model/main.cpp", **paths)
    )
    text = write_marks(MarkedClass(setup=setup, weights=WEIGHTS))
    assert tmp_path.name not in text
    with restored_settings(read_marks(text).setup, WEIGHTS) as settings:
        assert [(path.name, path.read_text()) for path in settings.course_files] == [("x.h", "one"), ("x.h", "two")]
        assert sorted(path.name for path in settings.solution.iterdir()) == ["list.h", "main.cpp"]
        assert ((settings.own_cases[0] / "1/alice.txt").read_text(), settings.options) == ("h 3", {"rules": "sorted"})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version":1', '"version":2,"more":1', "newer Parlour, in format 2"),
        ('"version":1', '"version":true', "no version True"),
        ("parlour-marks", "parlour-league", "not a Parlour marks file"),
        ('"late_penalty":10', '"late_penalty":101', "damaged.*late_penalty"),
        ('"late_penalty"', '"latepenalty"', "damaged.*unknown field"),
        ('"chosen":1', '"chosen":2', "damaged.*lacks the attempt"),
        ('"Style":"4"', '"Style":"6"', "damaged.*fits none"),
        ('"Style":"4"', '"Style":"1/0"', "damaged.*not a mark"),
        ('"results":"1/2"', '"results":"3/2"', "damaged.*more than the whole"),
        ('"name":"main.cpp"', '"name":"../main.cpp"', "damaged.*cannot be a file's name"),
        ('"name":"main.cpp"', '"name":"/main.cpp"', "damaged.*cannot be a file's name"),
        ('"name":"mine"', '"name":".."', "damaged.*are missing"),
        ('"content":"', '"content":"0', "damaged.*file is missing"),
        (':"eJ', ':"eK', "damaged.*has been changed"),
        ('"}}\n', "", "damaged.*truncated"),
    ],
)
def test_a_damaged_or_newer_file_says_so(old, new, words):
    before, found, after = FROZEN.read_text("utf-8").rpartition(old)
    assert found
    with pytest.raises(InputError, match=words):
        read_marks(before + new + after)


@pytest.mark.parametrize("packed", [b"broken", zlib.compress(bytes(17 * 2**20))], ids=["broken", "too large"])
def test_a_file_inside_is_unpacked_only_within_its_limit(packed):
    with pytest.raises(InputError, match="broken or over 16 MiB"):
        Content(packed).data()
