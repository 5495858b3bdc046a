"""Each site's gradebook, with one column filled in and every other byte as it was."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_core.checking.classes import edits
from parlour_core.checking.classes.gradebooks.filling import fill, find_target_column, refuse_to_overwrite_other_file
from parlour_core.checking.classes.gradebooks.gradebook import read_gradebook
from parlour_core.checking.classes.scores import Marksheet
from parlour_core.checking.classes.tables import marks_report, printable_marks_report, refuse_to_overwrite_other_table
from parlour_core.errors import InputError, SaveError
from parlour_core.formats import WRITERS, save_report
from support.classes import marked_class, result, student

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,PA0 (7),PA1 (8),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\n"
    '"Lée, Ann",101,0042,alee,A,9.50,{},95.00\n'
    '"Kim, Bo",102,101,bkim,A,,{},\n'
    '"Ng, Cy",103,0044,cng,A,3.00,,30.00\n'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t'
    '"Total [Total Pts: up to 20 Score] |1"\t"PA1 [Total Pts: 20 Score] |2"\r\n'
    '"Lée"\t"Ann"\t"j_smith"\t"1"\t""\t"{}"\r\n'
    '"Kim"\t"Bo"\t"smith"\t"2"\t""\t"{}"\r\n'
)
MOODLE = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"\n'
    '"Participant 101","Ann Lée",a@example.edu,Submitted,{},20.00,-,"Two\nlines, ""quoted"""\n'
    '"Participant 102","Bo Kim",b@example.edu,Submitted,{},20.00,-,\n'
)
GERMAN_MOODLE = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
    'Teilnehmer/in101,Ann Lée,a@example.edu,,{},"20,00",-\n'
    'Teilnehmer/in102,Bo Kim,b@example.edu,,{},"20,00",-\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,PA1 Points Grade <Numeric MaxPoints:20 Weight:5>,"
    "End-of-Line Indicator\r\n"
    "#102,#alee,Lée,Ann,{},#\r\n"
    "#555,#bkim,Kim,Bo,{},#"
)


def pair(site, first="101", second="102", names=("Ann Lée", "Bo Kim")):
    """Two students, with 87.5 and 100."""
    ann = student(names[0], result(shares={"results": "3/4"}), site=site, id=first)
    return marked_class(ann, student(names[1], site=site, id=second))


@pytest.fixture
def filled(tmp_path):
    def filled(text, title, marked, encoding="utf-8"):
        (path := tmp_path / "grades.csv").write_bytes(text.encode(encoding))
        gradebook = read_gradebook(path)
        return fill(gradebook, find_target_column(gradebook, title), Marksheet(marked))

    return filled


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("form", "title", "marked", "first"),
    [
        (CANVAS, "PA1 (8)", pair("Canvas"), "17.5"),
        (CANVAS.replace(",", ";").replace(".", ","), "pa1", pair("Canvas"), "17,5"),
        (CANVAS.replace("Points Possible,,,,", ",,,,Points\xa0possible"), "PA1", pair("Canvas"), "17.5"),
        (CANVAS, "PA1", pair("Gradescope", "0042", "BKIM"), "17.5"),
        (CANVAS, "PA1", pair("", "", "", ("alee", "bkim")), "17.5"),
        (BLACKBOARD, "PA1", pair("Blackboard", "j_smith", "smith"), "17.5"),
        (MOODLE, "Grade", pair("Moodle"), "17.5"),
        (GERMAN_MOODLE, "Bewertung", pair("Moodle"), '"17,5"'),
        (BRIGHTSPACE, "PA1", pair("Brightspace"), "17.5"),
        (
            "sep=;\nUsername;PA1\nalee;{}\nbkim;{}\n\n".replace("PA1", "PA1 [Total Pts: 20]"),
            "PA1",
            pair("Blackboard", "alee", "bkim"),
            "17.5",
        ),
    ],
)
def test_only_the_marks_change_and_they_are_scaled(filled, form, title, marked, first, encoding):
    assert filled(form.format("", ""), title, marked, encoding).data == form.format(first, "20").encode(encoding)


def test_without_points_possible_marks_are_out_of_100_and_a_short_row_grows(filled):
    done = filled("ID,Note,PA1\n101\n102,x,\n", "PA1", pair("Canvas"))
    assert (done.data, done.summary) == (
        b"ID,Note,PA1\n101,,87.5\n102,x,100\n",
        "the scores of 2 students, out of 100, in PA1",
    )


def test_those_in_only_one_of_the_two_are_listed_and_left_alone(filled):
    marked = edits.with_students_and_attempts(pair("Canvas"), [student("Dev", site="Canvas", id="999")])
    done = filled(CANVAS.format("3.00", "EX"), "PA1", marked)
    assert done.data.decode() == CANVAS.format("17.5", "EX")
    assert done.notes == [
        "Had another mark, which is replaced (1): Ann Lée (3.00)",
        "Left alone, since the gradebook has them excused (1): Bo Kim",
        "Left out, since they are not in the gradebook (1): Dev",
        "Left alone, since they are only in the gradebook (1): Ng, Cy",
    ]


def test_a_score_that_waits_is_not_written(filled):
    marked = edits.add_or_change_column(pair("Canvas"), None, "Style", 10, 100)
    done = filled(CANVAS.format("", "5"), "PA1", edits.set_mark_in_markers_column(marked, 0, marked.columns[0], "10"))
    assert (done.data.decode(), "no score yet (1): Bo Kim" in done.notes[0]) == (CANVAS.format("18.75", "5"), True)


def test_nobody_gets_a_row_that_could_be_anothers(filled):
    # 101 is one student's ID, and another's SIS User ID.
    done = filled(CANVAS.format("", ""), "PA1", pair("", "", "", ("101", "bkim")))
    assert (done.data.decode(), "fit several rows (1): 101" in done.notes[0]) == (CANVAS.format("", "20"), True)
    done = filled(MOODLE.format("", ""), "Grade", pair("Moodle", names=("Group A", "Bo Kim")))
    assert done.data.decode() == MOODLE.format("", "20")
    namesakes = edits.with_students_and_attempts(
        pair("Brightspace", "1", "2"), [student("Ann Lée", site="Brightspace", id="3")]
    )
    assert filled(BRIGHTSPACE.format("", ""), "PA1", namesakes).data.decode() == BRIGHTSPACE.format("", "20")
    done = filled(BRIGHTSPACE.format("", ""), "PA1", edits.set_id(namesakes, 0, "alee"))
    assert "share a row" in done.notes[0]


def test_a_typed_id_finds_the_row(filled):
    marked = edits.set_id(pair("", "", "", ("work", "bkim")), 0, "ALee")
    assert filled(CANVAS.format("", ""), "PA1", marked).data.decode() == CANVAS.format("17.5", "20")


@pytest.mark.parametrize(
    ("text", "title", "marked", "words"),
    [
        (CANVAS, "PA2", pair("Canvas"), 'no column called "PA2"; choose "PA0 .7." or "PA1 .8."'),
        (CANVAS.replace("PA0", "PA1"), "PA1", pair("Canvas"), "2 columns are called"),
        (CANVAS, "ID", pair("Canvas"), "says who the students are"),
        (CANVAS, "Current Score", pair("Canvas"), "read only"),
        (CANVAS.replace("20.00", "0.00"), "PA1", pair("Canvas"), "cannot be scaled"),
        (CANVAS, "PA1", pair("Canvas", "anon_aB3xZ", "anon_12345"), "anonymously"),
        (CANVAS, "PA1", pair("Moodle"), "own grading worksheet"),
        ("OrgDefinedId,PA1\n#102,\n", "PA1", pair("Brightspace"), "with first and last names"),
        (MOODLE, "Status", pair("Moodle"), 'only from the column "Grade"'),
        (BLACKBOARD, "Total", pair("Blackboard"), "by itself"),
        (BLACKBOARD.replace(": 20 Score", ": 20 Letter"), "PA1", pair("Blackboard"), "as Letter"),
        (BLACKBOARD.replace(": 20 Score", ": 1,000 Score"), "PA1", pair("Blackboard"), "cannot be scaled"),
        ('ID,PA1\n101,\n"102,\n', "PA1", pair("Canvas"), ":3: A quotation mark"),
        ("ID,PA1\n", "PA1", pair("Canvas"), "not a gradebook"),
        ("", "PA1", pair("Canvas"), "not a gradebook"),
        ("PK\x03\x04", "PA1", pair("Canvas"), "as CSV"),
    ],
)
def test_what_cannot_be_filled_is_refused_with_its_cause(filled, text, title, marked, words):
    with pytest.raises(InputError, match=words):
        filled(text, title, marked)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text('a ,;"\n\ré', max_size=5), min_size=3, max_size=3), min_size=1, max_size=4))
def test_any_csv_is_read_as_pythons_own_reader_would_and_written_back(tmp_path_factory, rows):
    csv.writer(text := io.StringIO()).writerows(rows := [["ID", "Name", "PA1"], *rows])
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(text.getvalue().encode())
    gradebook = read_gradebook(path)
    assert (gradebook.rows, gradebook.encode_with_cells_replaced(2, {})) == (rows, path.read_bytes())


def test_a_filled_gradebook_replaces_only_an_earlier_one(tmp_path):
    for name, text in (
        ("a.csv", CANVAS.format("", "")),
        ("b.csv", CANVAS.format(1, 2)),
        ("c.csv", CANVAS.replace("9.5", "9")),
    ):
        (tmp_path / name).write_text(text, "utf-8")
    gradebook = read_gradebook(tmp_path / "a.csv")
    refuse_to_overwrite_other_file(tmp_path / "b.csv", gradebook, find_target_column(gradebook, "PA1"))
    with pytest.raises(SaveError, match="not a copy of this gradebook"):
        refuse_to_overwrite_other_file(tmp_path / "c.csv", gradebook, find_target_column(gradebook, "PA1"))


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("report", [marks_report, printable_marks_report])
def test_marks_replace_a_table_of_marks_and_never_a_gradebook(tmp_path, report, suffix):
    save_report(report(Marksheet(pair("Canvas"))), path := tmp_path / f"marks{suffix}")
    refuse_to_overwrite_other_table(path)
    path.write_text(CANVAS, "utf-8")
    with pytest.raises(SaveError, match="not a table of Parlour's marks"):
        refuse_to_overwrite_other_table(path)


def test_names_and_output_stay_text_in_a_table():
    sheet = Marksheet(marked_class(student("=1+1", result(first_fault="<b>x</b>"), id="007")))
    assert all(text in WRITERS[".csv"](marks_report(sheet)) for text in (b"'=1+1,", b",'007,"))
    assert b"&lt;b&gt;x" in WRITERS[".html"](marks_report(sheet))
