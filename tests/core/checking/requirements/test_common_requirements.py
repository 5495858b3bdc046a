"""The requirements that any exercise can make, and when Parlour declines to say."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.checking.requirements import common
from parlour_core.checking.requirements.code import ParsedSource, tokens_of
from parlour_core.checking.requirements.requirement import Status, evaluate_requirements
from parlour_core.exercises import EXERCISES

MET, NOT_MET, UNTOLD = Status.MET, Status.NOT_MET, Status.CANNOT_BE_TOLD


def read(requirement, source, course="", **files):
    code = ParsedSource({"main.cpp": source, "course.h": course}, ["course.h"], **files)
    return evaluate_requirements([requirement], code)[0]


@pytest.mark.parametrize(
    ("name", "source", "status"),
    [
        ("std::stack", "std::stack<int> plates;", NOT_MET),
        ("std::stack", "using namespace std; void f() { stack<int> stack; }", NOT_MET),
        ("std::stack", "template <class T> class stack {}; std::stack<int> plates;", NOT_MET),
        ("std::stack", "template <class T> class stack {}; stack<int> plates;", MET),
        ("std::stack", "void f(int* stack) { stack[0] = 1; }", MET),
        ("std::stack", "struct A { int stack; int top() { return stack; } };", MET),
        ("std::stack", "mine::stack<int> plates;", MET),
        ("std::stack", '// std::stack<int>\nauto note = "std::stack<int>";', MET),
        ("std::stack", "#if 0\nstd::stack<int> plates;\n#endif\n", MET),
        ("std::stack", "#ifdef TEST\nstd::stack<int> plates;\n#endif\n", UNTOLD),
        ("std::stack", "#ifndef A_H\n#define A_H\nstd::stack<int> plates;\n#endif\n", NOT_MET),
        ("std::stack", "#define PILE std::stack<int>\nPILE plates;", UNTOLD),
        ("std::sort", "void f() { sort(a, b); }", NOT_MET),
        ("std::sort", "void sort(int, int); void f() { sort(a, b); }", MET),
        ("std::sort", "void f() { plates.sort(); }", MET),
        ("goto", "void f() { again: goto again; }", NOT_MET),
        ("<vector>", "#include <vector>\n", NOT_MET),
        ("<vector>", "#include <bits/stdc++.h>\nvector<int> plates;", NOT_MET),
        ("<vector>", "#include <bits/stdc++.h>\n", UNTOLD),
        ("<vector>", '// #include <vector>\n#include "vector.h"\n', MET),
        ("<cstdio>", "#include <stdio.h>\n", NOT_MET),
    ],
)
def test_what_is_forbidden(name, source, status):
    assert read(common.forbids(name), source).status is status


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("struct A { bool operator==(A) { return 1; } A& operator = (A) { return *this; } };", MET),
        ("ostream& operator<<(ostream& o, A) { return o; } ostream& operator<<(ostream& o, B) { return o; }", MET),
        ("template <class T> T& L<T>::operator[](int) {} L::operator bool() const {}", MET),
        ("struct A { friend bool operator<(A, A) { return 1; } bool operator==(const A&) const = default; };", MET),
        ("struct A { friend bool operator==(A, A) = default; }; A& A::operator=(const A&) = default;", MET),
        ("struct A { auto operator<=>(const A&) const = default; };", UNTOLD),
        ("#define COMPARE(op) bool operator op(A, A) { return 1; }\nCOMPARE(<)\nCOMPARE(>)\n", UNTOLD),
        ("struct A { bool operator==(A); }; bool A::operator==(A) { return 1; }", NOT_MET),
        ("struct A { bool operator==(A) { return 1; } A& operator=(A) = delete; int operators() {} };", NOT_MET),
        ("// bool operator<(A, A) {} bool operator>(A, A) {}", NOT_MET),
    ],
)
def test_two_operators(source, status):
    assert read(common.require_operator_overloads(2), source).status is status


@pytest.mark.parametrize(
    ("source", "course", "status"),
    [
        ("struct Match { void print() {} };", "", MET),
        ("void Match::print() const {}", "class Match { void print() const; };", MET),
        ("struct Base { void print() {} }; namespace a { class Match final : public Base {}; }", "", MET),
        ("template <int N> struct Of { void print() {} }; using Match = Of<4>;", "", MET),
        ("struct Match { void Print() {} };", "", UNTOLD),
        ("struct match { void print() {} };", "", UNTOLD),
        ("struct Match {}; void print() {}", "", NOT_MET),
        ("int main() { /* class Match */ }", "", NOT_MET),
    ],
)
def test_a_class_with_a_function(source, course, status):
    assert read(common.require_class("Match", "print"), source, course).status is status


def test_the_courses_own_files_neither_earn_nor_cost():
    course = "std::stack<int> s; bool operator<(A, A) { return 1; } bool operator>(A, A) { return 0; }"
    assert read(common.forbids("std::stack"), "int main() {}", course).status is MET
    assert read(common.require_operator_overloads(2), "int main() {}", course).status is NOT_MET


def test_source_that_cannot_be_followed_costs_nothing():
    result = read(common.require_class("Stack"), "int main() {}\n@ ) class")
    assert (result.status, result.place.short) == (UNTOLD, "main.cpp:2")


def test_files():
    assert read(common.require_files(["Main.cpp", "README"]), "", other_files=["docs/README (1)"]).status is MET
    assert read(common.require_files(["main.cpp", "stack.h"]), "").detail == "there is no stack.h"
    assert (
        read(common.require_only_these_sources(["main.cpp"]), "", other_files=["test.cpp", "alice.txt"]).status is MET
    )
    assert read(common.require_only_these_sources(["game.cpp"]), "").detail == "main.cpp is not among them"


def test_tokens_leave_out_spacing_and_comments():
    assert tokens_of('int  a /* b */ =f( "x  y" );// c') == ["int", "a", "=", "f", "(", '"x  y"', ")", ";"]


PIECES = "class struct friend operator using typedef Mapmaker Node next main vector< > * ~ :: ( ) { } ; = public: #if"


@given(st.lists(st.sampled_from([*PIECES.split(), "\n", "//", "\ud800"]), max_size=30))
def test_any_text_gets_an_answer(pieces):
    code = ParsedSource({"main.cpp": " ".join(pieces)})
    for exercise in EXERCISES.values():
        assert len(evaluate_requirements(exercise().requirements, code)) == len(exercise().requirements)


def test_deep_nesting_is_read():
    assert read(common.forbids("goto"), "int main() " + "{" * 3000 + "goto end;" + "}" * 3000).status is NOT_MET


def test_a_last_line_needs_no_line_end():
    assert read(common.require_class("Stack"), "int main() {}\n#include <vector>").status is NOT_MET
