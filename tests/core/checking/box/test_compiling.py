"""What the compiler may read, and what it says of a student's source."""

import pytest

from parlour_core.checking.building.sources import Sources
from parlour_core.checking.faults import BadSubmission
from parlour_core.errors import InputError
from support import linux_only
from support.box import prepared_from
from support.programs import write_files

WARNED = """#include <iostream>
struct Shape { virtual int sides() = 0; };
int sign(int n) { if (n > 0) return 1; }  // can reach its end
int main(int count, char** words) {
    int total, cells[3] = {};
    total += 1;  // total is used here before
    if (count = 2) total++;  // assigns with =
    if (1 < count < 3) total++;  // does not test both
    total == 3;  // does nothing with the answer
    if (count > 5);  // whole body
    if (count > 1 && count < 0) total++;  // always has the same answer
    if (words[0] == "game") total++;  // compares where two texts are
    std::cout << "Total: " + total;  // skips letters
    total = cells[3];  // outside the array
    delete (Shape*)nullptr;  // Shape has virtual functions
    int unused = 1.5;
    return total < sizeof cells;
}
"""


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """With one standard, since each takes time to try."""
    monkeypatch.setattr("parlour_core.checking.building.build._STANDARDS", ["-std=gnu++17"])

    def refusal(files):
        with pytest.raises(BadSubmission) as refused:
            prepared_from(files, tmp_path)
        return refused.value

    return refusal


def test_warnings_of_real_mistakes_become_advice_and_no_others(tmp_path):
    advice = prepared_from({"main.cpp": WARNED}, tmp_path).build.advice
    expected = {number: line.split("// ")[1] for number, line in enumerate(WARNED.splitlines(), 1) if "// " in line}
    assert {each.place.line for each in advice} == set(expected)
    for number, words in expected.items():
        assert any(words in each.text for each in advice if each.place.line == number), words


def test_the_compiler_reads_nothing_outside_the_submission(refusal, tmp_path):
    secret = (write_files(tmp_path, {"ben/cards.h": "secret words"}) / "ben/cards.h").as_posix()
    source = f"""#if __has_include("{secret}") || __has_include("../../../ben/cards.h")
#error it is in view
#endif
asm(".incbin \\"{secret}\\"");
const char text[] = {{
#embed "{secret}"
}};
int main() {{}}
"""
    said = "\n".join(refusal({"main.cpp": source}).messages)
    assert "inline assembly is disabled" in said and "file not found" in said
    assert "error: it is in view" not in said and "secret words" not in said


def test_an_error_quotes_the_students_own_text_and_none_that_was_mended(refusal):
    bad = refusal({"main.cpp": "#include <algorithm>\nusing namespace std;\nint count;\nmain() { count = oops; }\n"})
    assert bad.messages == (
        "main.cpp:4: error: use of undeclared identifier 'oops'",
        "    4 | main() { count = oops; }",
    )


def test_an_error_inside_the_library_has_the_students_line(refusal):
    source = "#include <algorithm>\nstruct Card {} cards[2];\nint main() {\n    std::max(cards[0], cards[1]);\n}\n"
    bad = refusal({"main.cpp": source})
    assert bad.fault.places[0].short == "main.cpp:4"
    assert "standard-" not in "".join(bad.messages) + bad.fault.detail


def test_a_build_has_a_limit_of_time(refusal, monkeypatch):
    monkeypatch.setattr("parlour_core.checking.box.compiler.BUILD_SECONDS", 0)
    doubling = "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(40))
    assert "took more than" in refusal({"main.cpp": f"#define A0\n{doubling}int main() {{ A40 }}"}).fault.detail


@linux_only
def test_files_whose_names_differ_only_in_case_are_told_apart(tmp_path):
    files = {"Card.h": "broken", "card.h": "int card;", "main.cpp": '#include "card.h"\nint main() { return card; }'}
    assert prepared_from(files, tmp_path).build.units == ["main.cpp"]


def test_a_compiled_file_of_the_courses_is_a_fault_of_the_call(tmp_path, write):
    with pytest.raises(InputError, match="Give its source instead"):
        prepared_from({"main.cpp": "int main() {}"}, tmp_path, course_files=[write("driver.o", "")])


@pytest.mark.parametrize(
    ("line", "is_long"),
    [
        ("long total;", True),
        ("unsigned long int seed = (long)x;", True),
        ("long long total; unsigned long  long int more; long double half;", False),
        ('cout << "too long"; int longest; // long', False),
    ],
)
def test_the_type_long_is_noticed(tmp_path, line, is_long):
    place = Sources(write_files(tmp_path, {"main.cpp": f"\n{line}"})).first_use_of_long(["main.cpp"])
    assert (place and place.short) == ("main.cpp:2" if is_long else None)
