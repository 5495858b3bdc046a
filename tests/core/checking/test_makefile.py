"""Makefiles as students write them. Where make and g++ are installed, each expectation is held to them too."""

import shutil
import subprocess

import pytest

from parlour_core.checking.building.makefile import Makefile
from support import posix_only
from support.box import prepared_from
from support.programs import write_files

PROJECT = {
    "main.cpp": '#include "cards.h"\nint main() { return play(); }\n',
    "cards.cpp": '#include "cards.h"\nint play() { return 0; }\n',
    "cards.h": "int play();\n",
}
OBJECTS = "game: main.o cards.o\n\tg++ -o game main.o cards.o\n"

BUILD_GAME = {
    "one command": "game: main.cpp cards.cpp\n\tg++ main.cpp cards.cpp -o game",
    "built-in rules": "CXXFLAGS=-g\nCXXFLAGS+=-Wall\ngame: main.o cards.o\n\t$(CXX) $(CXXFLAGS) $^ -o $@\n",
    "a rule each": f"{OBJECTS}main.o: main.cpp cards.h\n\tg++ -c $<\ncards.o: cards.cpp\n\tg++ -c $< -o $@\n",
    "headers only": f"{OBJECTS}main.o cards.o: cards.h\nclean:\n\trm *.o game\n",
    "pattern": "NAME := game # the program\n.PHONY: all\nall: ${NAME}\n${NAME}: main.o \\\n    cards.o\n"
    "\t@echo linking $@\n\t@g++ -o $@ \\\n\t\t$^\n\n# objects\n%.o : %.cpp cards.h ; g++ -c $<\n",
    "wildcard": "S = $(wildcard *.cpp)\nO = $(S:.cpp=.o)\ngame: $(O)\n\tg++ $(O) -o game\n-include $(O:.o=.d)\n",
    "patsubst": "O = $(patsubst %.cpp,obj/%.o,$(filter-out t%,$(wildcard *.cpp)))\ngame: $(O)\n\tg++ $^ -o $@\n"
    "obj/%.o: %.cpp | obj\n\tg++ -c $< -o $@\nobj:\n\tmkdir -p obj\n",
    "static pattern": f"{OBJECTS}main.o cards.o: %.o: %.cpp\n\tg++ -c $*.cpp\n",
    "suffix rule": f".cpp.o:\n\tg++ -c $<\n{OBJECTS}",
    "star": "all:\n\tg++ *.cpp -o game && chmod +x game\n",
    "header on the line": "game: main.cpp cards.cpp cards.h\n\tg++ $^ -o game\n",
    "renamed": "all:\n\t-rm game\n\tg++ main.cpp cards.cpp; mv a.out game\n",
    "condition": "ifeq ($(OS),Windows_NT)\nNAME = other\nelse\nNAME = game\nendif\n"
    "$(NAME):\n\tg++ main.cpp cards.cpp -o $@\n",
    "default goal": f".DEFAULT_GOAL := game\nclean:\n\trm -f game\n{OBJECTS}",
    "from Windows": OBJECTS.replace("\n", "\r\n") + "\t\r\n  \r\n",
    "a target for debugging": f"{OBJECTS}debug: CXXFLAGS += -g\ndebug: game\n",
    "unused shell": f"NOW := $(shell date)\n{OBJECTS}",
}
BUILD_NO_GAME = {
    "builds a.out": "game:\n\tg++ main.cpp cards.cpp\n",
    "builds no program": f"clean:\n\trm -f game\n{OBJECTS}",
    "line 2 must start with a tab": "game: main.cpp\n    g++ -std=c++11 main.cpp cards.cpp -o game\n",
    "game needs card.o, and no rule makes that": OBJECTS.replace("cards.o", "card.o"),
    "given card.cpp, which is not there": "game:\n\tg++ main.cpp card.cpp -o game\n",
    "given main.o, which is not there": "game:\n\tg++ main.o cards.o -o game\n",
    "given std=c++11, which": "game:\n\tg++ std=c++11 main.cpp cards.cpp -o game\n",
    "cards.cpp is linked twice": "game: cards.o\n\tg++ main.cpp cards.cpp cards.o -o game\n",
    "from several with -c": f"{OBJECTS}main.o: main.cpp cards.h\n\tg++ -c $^ -o $@\n",
    "rm finds no game": "all:\n\trm game\n\tg++ main.cpp cards.cpp -o game\n",
    "has no target": "CXX = g++\n",
    "builds no program;": "game: main.o cards.o\n",
}
CANNOT_BE_TOLD = {
    "it uses $(shell)": "game: $(shell ls *.cpp)\n\tg++ $^ -o game\n",
    "it runs ./build.sh": "game:\n\t./build.sh\n",
    "it runs make": "all:\n\t$(MAKE) -C src\n",
    "include rules.mk": "include rules.mk\n",
    "cannot read all of it": "game:\n\tg++ $(FLAGS main.cpp cards.cpp -o game\n",
    "game has variables of its own": f"game: CXX = false\n{OBJECTS}",
    "Parlour cannot read all": f".cpp.o:\n \tg++ -c $<\n{OBJECTS}",
    "needs a shell": "game:\n\tg++ `ls *.cpp` -o game\n",
    "refer to each other": "A = $(A)\ngame:\n\tg++ $(A)\n",
    "too long": "A := xxxxxxxx\n"
    + "A := $(A)$(A)$(A)$(A)\n" * 3
    + "B = $(subst x,$(A),$(subst x,$(A),$(A)))\ngame: $(B)\n",
}


def read(folder, text, name="Makefile"):
    return Makefile(write_files(folder, {**PROJECT, name: text}))


@pytest.mark.parametrize("text", BUILD_GAME.values(), ids=BUILD_GAME)
def test_these_build_the_game(tmp_path, text):
    makefile = read(tmp_path, text)
    assert (makefile.builds("game"), sorted(makefile.sources)) == ((True, ""), ["cards.cpp", "main.cpp"])


@pytest.mark.parametrize(("makefiles", "builds"), [(BUILD_NO_GAME, False), (CANNOT_BE_TOLD, None)])
def test_the_others_say_why_not(tmp_path, makefiles, builds):
    results = {why: read(tmp_path, text).builds("game") for why, text in makefiles.items()}
    assert {
        why: result for why, result in results.items() if result.builds is not builds or why not in result.note
    } == {}


@posix_only
@pytest.mark.skipif(not (shutil.which("make") and shutil.which("g++")), reason="needs make and g++")
@pytest.mark.parametrize(("makefiles", "builds"), [(BUILD_GAME, True), (BUILD_NO_GAME, False)])
def test_make_itself_agrees(tmp_path, makefiles, builds):
    for number, (name, text) in enumerate(makefiles.items()):
        folder = write_files(tmp_path / str(number), {**PROJECT, "Makefile": text})
        subprocess.run(["make"], cwd=folder, capture_output=True)
        assert (name, (folder / "game").exists()) == (name, builds)


def test_nothing_is_run(tmp_path):
    kept = write_files(tmp_path, {"kept.txt": ""}) / "kept.txt"
    read(tmp_path / "ada", f"X := $(shell rm {kept.as_posix()})\nall:\n\t+rm -f {kept.as_posix()}\n").builds("game")
    assert kept.exists()


def test_each_file_has_its_standard_and_definitions(tmp_path):
    text = "game: cards.o\n\tg++ -std=c++1z -D FAST -O2 ../main.cpp cards.o -o game\n"
    text += "cards.o:\n\tg++ -DN=3 -c ../cards.cpp\n"
    assert read(tmp_path, text, "build/makefile").sources == {
        "cards.cpp": ["-DN=3"],
        "main.cpp": ["-std=gnu++17", "-DFAST"],
    }


def test_the_c_compiler_cannot_link_a_program_that_uses_streams(tmp_path):
    write_files(tmp_path, {"game.cpp": "#include <iostream>\n", "Makefile": "game: game.o\n"})
    assert "links with the C compiler" in Makefile(tmp_path).builds("game").note


def test_a_standard_that_is_too_old_here_costs_nothing(tmp_path):
    files = {
        "main.cpp": "auto zero() { return 0; }\nint main() {}\n",
        "Makefile": "game:\n\tg++ -std=c++11 *.cpp -o game",
    }
    assert prepared_from(files, tmp_path).build.makefile.builds("game") == (
        None,
        "The Makefile was not checked, since the source compiles here only as C++17.",
    )


def test_a_makefile_that_leaves_a_file_out_fails_but_the_program_is_built(tmp_path):
    build = prepared_from({**PROJECT, "Makefile": "game:\n\tg++ main.cpp -o game\n"}, tmp_path).build
    builds, note = build.makefile.builds("game")
    assert (build.units, builds) == (["main.cpp", "cards.cpp"], False)
    assert "play() is used, but never defined" in note
