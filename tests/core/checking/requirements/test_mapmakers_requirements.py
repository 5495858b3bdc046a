"""The mapmakers' requirements, each on a right program with one thing changed."""

import pytest

from parlour_core.checking.requirements.code import ParsedSource
from parlour_core.checking.requirements.requirement import Status, evaluate_requirements
from parlour_core.mapmakers.exercise import MapmakersExercise

MET, NOT_MET, UNTOLD = Status.MET, Status.NOT_MET, Status.CANNOT_BE_TOLD
HEADER = """// The classes.
#pragma once
#include <string>

class Region {
public:
    Region() {}
    Region(std::string name) {}
private:
    char cells[40];
};

class Mapmaker {
public:
    Mapmaker() {}
    Mapmaker(const std::string& name) {}

    // Looks at one cell.
    void explore();

    // Plays one game.
    friend void play(Mapmaker& one, Mapmaker& other);
private:
    int wins;
};
"""
SOURCE = """/* The race. */
#include "race.h"

void Mapmaker::explore() {}

void play(Mapmaker& one, Mapmaker& other) {}

void printSummary(const Mapmaker& who) { cout << 1; }

int main() { Region garden(name); }
"""
PAIR = "Mapmaker& one, Mapmaker& other"
CONSTRUCTORS = "Region() {}\n    Region(std::string name) {}"
EXPLORE = "// Looks at one cell.\n    void explore();"


def unmet(texts):
    results = evaluate_requirements(MapmakersExercise.requirements, ParsedSource(texts))
    return {result.key: result.status for result in results if result.status is not MET}


def changed(old, new):
    assert old in HEADER + SOURCE
    return unmet({"race.h": HEADER.replace(old, new), "race.cpp": SOURCE.replace(old, new)})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("Mapmaker", "MapMaker"),
        ("Mapmaker", "map_maker"),
        ("Region", "GardenRegion"),
        ("class Region {\npublic:", "struct Region {"),
        (CONSTRUCTORS, 'explicit Region(const char* name = "Garden", int rows = 10) {}'),
        (CONSTRUCTORS, "Region(void) = default; Region(char name[]) {}"),
        (CONSTRUCTORS, "using Name = std::string_view; Region() : Region(Name()) {} Region(Name) {}"),
        (CONSTRUCTORS, CONSTRUCTORS + " static const int ROWS = 10; enum Allergen { DUST }; struct Cell { int row; };"),
        ("private:", "protected:"),
        (PAIR, "Mapmaker*, Mapmaker*"),
        (PAIR, "int round, const class Mapmaker &a, Mapmaker const &b"),
        ("printSummary", "summarise_race"),
        ("printSummary", "displayResults"),
        ("void printSummary(const Mapmaker& who) { cout << 1; }", "namespace race { string summary() { return 0; } }"),
        ("// The classes.\n#pragma once", "\ufeff#pragma once\n/** The classes. */"),
        ("// The classes.\n#pragma once", "\r\n\r\n// The classes.\r\n"),
        (EXPLORE, "void explore();  // Looks at one cell."),
        (EXPLORE, "void explore();\n    // Looks at one cell."),
        (EXPLORE, "/*\n * Looks at one cell.\n */\n\n    void explore();"),
        ("int main()", "void play(Mapmaker&, Mapmaker&);\n\nRegion spare(name);\n\nint main()"),
    ],
)
def test_a_right_program_meets_them_all_in_any_style(old, new):
    assert changed(old, new) == {}


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        (CONSTRUCTORS, "Region() {} Region(Label name) {}", "class Region"),
        ("class Region {\npublic:\n    " + CONSTRUCTORS, "class Region : Named { using Named::Named;", "class Region"),
        (PAIR, "Mapmaker both[2]", "friend"),
        (PAIR, "vector<Mapmaker>& all", "friend"),
        (f"friend void play({PAIR});", "friend class Game;", "friend"),
        ("printSummary", "show", "summary"),
        ("void printSummary(const Mapmaker& who) { cout << 1; }", "void Mapmaker::show() { cout << wins; }", "summary"),
        ("void printSummary(const Mapmaker& who)", "void Mapmaker::summary()", "summary"),
        ("// The classes.\n#pragma once\n#include <string>", "#include <string>\n// The classes.", "head comments"),
        (EXPLORE, "// Moving\n    void rest() {}\n    void explore();", "prototype comments"),
    ],
)
def test_an_unusual_way_is_left_to_the_marker(old, new, key):
    assert changed(old, new) == {key: UNTOLD}


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("Region() {}", "", "class Region"),
        ("Region() {}", "Region() = delete;", "class Region"),
        ("Mapmaker(const std::string& name) {}", "Mapmaker(const Mapmaker& other) {}", "class Mapmaker"),
        ("private:\n    int wins;", "int wins;", "private Mapmaker"),
        ("private:\n    char cells[40];", "char cells[40];", "private Region"),
        ("friend void", "static void", "friend"),
        (PAIR, "Mapmaker& one", "friend"),
        ("int wins;", "// Prints.\nfriend void printSummary(const Mapmaker&);", "summary"),
        ("void printSummary(const Mapmaker& who) { cout << 1; }", "", "summary"),
        ("/* The race. */", "", "head comments"),
        (EXPLORE, "void explore();", "prototype comments"),
    ],
)
def test_one_thing_missing_costs_once(old, new, key):
    assert changed(old, new) == {key: NOT_MET}


def test_one_file_is_too_few():
    assert unmet({"race.cpp": HEADER + SOURCE}) == {"files": NOT_MET}


@pytest.mark.parametrize(
    "new", ["char*[10]", "const char *[rows()]", "std::string**[a + b]()", "(std::nothrow) Cell<int>*[n]{}", "char*"]
)
def test_new_pointers_hide_nothing(new):
    source = SOURCE.replace("explore() {}", f"explore() {{ grid = new {new}; }}")
    assert unmet({"race.h": HEADER.replace("Region() {}", ""), "race.cpp": source}) == {"class Region": NOT_MET}


@pytest.mark.parametrize(
    ("instead", "status"),
    [
        ("void toss(Mapmaker& who) { who.explore(); }", NOT_MET),
        ("string words(Mapmaker& who) { return who.name(); }", UNTOLD),
        ("void Mapmaker::draw() { puts(map); } void finish(Mapmaker& who) { who.draw(); }", UNTOLD),
    ],
)
def test_a_function_that_leads_to_no_output_is_no_summary(instead, status):
    assert changed("void printSummary(const Mapmaker& who) { cout << 1; }", instead) == {"summary": status}
