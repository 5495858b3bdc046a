"""Scores, the marker's changes to them, and what the marker and each student are told."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.changes import changes_between
from parlour_core.checking.classes.feedback import (
    feedback_report,
    save_feedback,
    save_sources,
    short_unique_file_names,
    unique_file_names,
)
from parlour_core.checking.classes.model import TOTAL, Attempt
from parlour_core.checking.classes.results import unchecked_projects
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.checking.requirements.requirement import Status
from parlour_core.checking.verdict import Flag
from parlour_core.errors import InputError, SaveError
from parlour_core.formats.text import to_text
from support.classes import SETUP, WEIGHTS, marked_class, project, result, student

HALF_RIGHT = marked_class(
    student("Ada", result((Status.NOT_MET, Status.MET), shares={"results": "1/2"})), student("Ben")
)
"""Ada has 10 + 25 + 10 + 10 + 5 = 60."""


def totals(marked):
    return [None if each.total is None else str(each.total) for each in Marksheet(marked).scores]


def feedback(marked, at=0):
    return to_text(feedback_report(Marksheet(marked).scores[at], marked))


def with_style(marked):
    return edits.add_or_change_column(marked, None, "Style", 5, 25)


@pytest.mark.parametrize(
    ("target", "share", "total", "words"),
    [
        ("results", "9/10", "80.0", "Results: the marker gave 90.0% in place of 50.0%. Why not"),
        ("requirement list", 1, "75.0", "Met, says the marker: A list. Why not"),
        ("requirement files", 0, "55.0", "Not met, says the marker: Four files. Why not"),
        (TOTAL, "333/1000", "33.3", "The marker set the score to 33.3, in place of the marks above. Why not"),
    ],
)
def test_an_overruling_counts_is_explained_and_outlives_marking_again(target, share, total, words):
    marked = edits.overrule(HALF_RIGHT, 0, target, Fraction(share), "Why not")
    assert (totals(marked), words in feedback(marked)) == ([total, "100.0"], True)
    again = edits.with_new_setup_for_marking_again(marked, SETUP, WEIGHTS)
    found = [each.attempt.projects[0].result for each in marked.students]
    assert edits.with_results(again, dict(zip(unchecked_projects(again), found, strict=True))) == marked
    assert totals(edits.overrule(marked, 0, target, None)) == ["60.0", "100.0"]


def test_a_total_waits_for_the_markers_own_column():
    marked = with_style(HALF_RIGHT)
    marked = edits.set_mark_in_markers_column(marked, 0, marked.columns[0], "4")
    assert totals(marked) == ["64.0", None]  # (60 + 20) / 125
    assert "Style: the marker gave 4 out of 5." in feedback(marked) and "not given yet" in feedback(marked, 1)
    assert totals(edits.set_mark_in_markers_column(marked, 1, marked.columns[0], "0")) == ["64.0", "80.0"]
    assert totals(edits.without_column(marked, marked.columns[0])) == ["60.0", "100.0"]
    assert totals(edits.add_or_change_column(marked, marked.columns[0], "Looks", 10, 100)) == ["50.0", None]
    with pytest.raises(InputError, match="Ada has more than 3"):
        edits.add_or_change_column(marked, marked.columns[0], "Style", 3, 25)


@pytest.mark.parametrize(
    ("text", "mark"), [("8", 8), (" 7,5", 7.5), (".25", 0.25), ("8/10", 8), ("", None), ("10.", 10)]
)
def test_marks_as_they_are_typed(text, mark):
    assert edits.read_mark(text, 10) == mark


@pytest.mark.parametrize("text", ["11", "-1", "8/20", "80%", "x", "1.234", "nan", "1e1", "٣", "1 0"])
def test_what_is_no_mark_is_refused(text):
    with pytest.raises(InputError, match="from 0 to 10"):
        edits.read_mark(text, 10)


def test_late_work_loses_its_share_unless_the_total_is_overruled():
    marked = edits.set_late(edits.set_late_penalty(HALF_RIGHT, 10), 0, True)
    assert (totals(marked), "Late: 10% of 60.0 is taken off." in feedback(marked)) == (["54.0", "100.0"], True)
    assert totals(edits.overrule(marked, 0, TOTAL, Fraction(7, 10))) == ["70.0", "100.0"]


def test_late_work_adds_or_replaces_one_student_alone():
    marked = edits.overrule(HALF_RIGHT, 0, "layout", Fraction(0))
    ada, ben, cleo = (
        replace(student(name), attempts=(Attempt(projects=(project(source),)),))
        for name, source in (("Ada", "new"), ("Ben", "// Ben\nint main() {}"), ("Cleo", "hers"))
    )
    after = edits.with_students_and_attempts(marked, [ada, ben, cleo], late=True)
    assert after.students[1] is marked.students[1]
    assert [each.fingerprint for each in unchecked_projects(after)] == ["new", "hers"]
    after = edits.with_results(after, dict.fromkeys(unchecked_projects(after), result()))
    assert (totals(after), [each.attempt.is_late for each in after.students]) == (
        ["90.0", "100.0", "100.0"],
        [True, False, True],
    )
    assert Marksheet(after).reasons_to_review[0] == [
        "2 attempts; the latest counts",
        "Your marks were given to another attempt",
    ]
    assert totals(edits.choose_attempt(after, 0, 0))[0] == "50.0"


@pytest.mark.parametrize(("site", "typed"), [("Blackboard", "101"), ("Moodle", "Participant 101")])
def test_one_who_emails_and_then_uploads_stays_one_student(site, typed):
    def upload(source):
        return student(
            "Ada King", site=site, id="101", attempts=(Attempt(projects=(project(source),), when="2026-10-05"),)
        )

    marked = edits.set_id(marked_class(student("Ada", source="same")), 0, typed)
    assert edits.with_students_and_attempts(marked, [upload("same")]) == marked
    assert [len(each.attempts) for each in edits.with_students_and_attempts(marked, [upload("other")]).students] == [2]


def test_an_older_download_does_not_displace_a_later_attempt():
    def ada(when):
        return student("Ada", attempts=(Attempt(projects=(project(when),), when=when),))

    (merged,) = edits.with_students_and_attempts(marked_class(ada("2026-10-05")), [ada("2026-10-01")]).students
    assert (merged.attempt.when, len(merged.attempts)) == ("2026-10-05", 2)


def test_the_best_project_counts_and_none_until_all_are_marked():
    projects = (
        project("a", result(shares={"results": 0}), "starter"),
        project("b", result(shares={"memory": 0}), "work"),
    )
    marked = marked_class(student("Ada", attempts=(Attempt(projects=projects),)))
    assert (totals(marked), Marksheet(marked).reasons_to_review) == (["90.0"], [["2 projects; the best counts (work)"]])
    assert totals(marked_class(student("Ada", attempts=(Attempt(projects=(*projects, project("c"))),)))) == [None]


def test_copying_is_told_to_the_marker_alone_and_partners_are_no_copiers():
    pairs = [("Ada", "x", ""), ("Ben", "x", ""), ("Cleo", "y", "team"), ("Dev", "y", "team")]
    marked = marked_class(*(student(name, source=source, team=team) for name, source, team in pairs))
    assert Marksheet(marked).reasons_to_review == [["Same source as Ben"], ["Same source as Ada"], [], []]
    assert "Ben" not in feedback(marked) and "Same" not in feedback(marked)


def test_a_requirement_that_cannot_be_told_is_flagged_until_it_is_ruled_on():
    marked = marked_class(student("Ada", result((Status.CANNOT_BE_TOLD, Status.MET), flags=(Flag.CANNOT_BE_TOLD,))))
    assert (totals(marked), Marksheet(marked).reasons_to_review) == (["100.0"], [[Flag.CANNOT_BE_TOLD]])
    ruled = edits.overrule(marked, 0, "requirement list", Fraction(0))
    assert (totals(ruled), Marksheet(ruled).reasons_to_review) == (["85.0"], [[]])


def test_a_sheet_keeps_only_the_scores_that_still_hold():
    first = Marksheet(HALF_RIGHT)
    for marked in (
        edits.overrule(HALF_RIGHT, 1, "builds", Fraction(0)),
        edits.without_student(HALF_RIGHT, 0),
        with_style(HALF_RIGHT),
    ):
        assert Marksheet(marked, first).scores == Marksheet(marked).scores


def test_changes_are_in_the_markers_words():
    marked = with_style(edits.overrule(HALF_RIGHT, 0, "results", Fraction(1)))
    marked = edits.with_students_and_attempts(
        edits.set_mark_in_markers_column(marked, 0, marked.columns[0], "5"), [student("Cleo")]
    )
    assert changes_between(HALF_RIGHT, marked) == [
        "Added the column Style: out of 5, with a weight of 25",
        "Added Cleo",
        "Ada: results overruled to 100.0; Style 5; score from 60 to 88",
        "The score changed for Ben (from 100 to none)",
    ]
    assert changes_between(marked, marked) == []


def test_files_get_names_that_differ_and_name_no_folder_of_the_markers():
    assert short_unique_file_names(["/home/me/ada/game", "/home/me/ben/game", "/home/me/cleo"]) == [
        "ada-game",
        "ben-game",
        "cleo",
    ]
    names = ["Dev", "dev", "dev (2)", "what?", "nul", "../x", "李" * 100]
    assert unique_file_names(names) == ["Dev", "dev (2)", "dev (2) (2)", "what_", "_nul", "_x", "李" * 66]


def test_feedback_replaces_only_feedback_and_one_failure_loses_no_other(tmp_path):
    (tmp_path / "Ada.txt").write_text("h 3")
    (tmp_path / "Ben.txt").mkdir()
    (tmp_path / "Cleo.txt").write_text("Feedback for Cleo, of old")
    marked = edits.set_comment(edits.with_students_and_attempts(HALF_RIGHT, [student("Cleo")]), 2, "Well done.")
    with pytest.raises(SaveError, match=r"Ada.txt: .*not feedback.* Nor could Ben.txt .* 1 other got"):
        save_feedback(tmp_path, Marksheet(marked))
    assert ((tmp_path / "Ada.txt").read_text(), "Well done." in (tmp_path / "Cleo.txt").read_text()) == ("h 3", True)


def test_sources_go_into_a_folder_each_and_never_among_other_files(tmp_path):
    assert save_sources(tmp_path, Marksheet(HALF_RIGHT)) == 2
    assert (tmp_path / "Ben/main.cpp").read_text() == "// Ben\nint main() {}"
    with pytest.raises(SaveError, match="new or empty"):
        save_sources(tmp_path, Marksheet(HALF_RIGHT))
