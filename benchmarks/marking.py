"""Marking a class, against the same compiles and runs done by shell scripts. Needs g++, make and valgrind."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_core.checking.inspection import VALGRIND_CASES

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.checker import REPEATED_CASES, check, spread
from parlour_core.checking.plan import Plan
from parlour_core.checking.submission import Submission

CLI = Path(sys.executable).with_name("parlour-cli")
PROGRAMS = Path(__file__).parents[1] / "tests" / "programs"
FAULTS = ("", "leak", "tail", "space")

# No output is read, judged or shrunk, and no line is looked up: all that counts against Parlour.
BARE = """
make --silent
for source in main cards; do
    g++ -g -fsanitize=address -c $source.cpp -o $source-checked.o
    g++ -g -c $source.cpp -o $source-plain.o
done
g++ -fsanitize=address -no-pie *-checked.o -o checked
g++ -no-pie *-plain.o -o plain
export ASAN_OPTIONS=symbolize=0:exitcode=0
for deal in {every}; do ./checked ../../deals/$deal/alice.txt ../../deals/$deal/bob.txt; done
for deal in {few}; do
    valgrind --leak-check=full --track-origins=yes ./plain ../../deals/$deal/alice.txt ../../deals/$deal/bob.txt
done
"""


def write_class(folder: Path, students: int) -> None:
    """A linked list in two files that include what students' do. Three in four have a fault."""
    header = "#include <fstream>\n#include <iostream>\n#include <string>\n" + (PROGRAMS / "fault.h").read_text()
    for number in range(students):
        own = shutil.copytree(PROGRAMS / "cards" / "linked", folder / f"student{number}")
        (own / "fault.h").write_text(header.replace('std::getenv("FAULT")', f'"{FAULTS[number % len(FAULTS)]}"'))


def bare(folder: Path, plan: Plan) -> float:
    for number, deal in enumerate(plan.cases):
        (own := folder / "deals" / str(number)).mkdir(parents=True)
        for name, text in plan.exercise.input(deal).files.items():
            (own / name).write_text(text)
    numbers = [str(number) for number in range(len(plan.cases))]
    every, few = [*numbers, *spread(numbers, REPEATED_CASES)], spread(numbers, VALGRIND_CASES)
    script = BARE.format(every=" ".join(every), few=" ".join(few))

    def run(student: Path) -> None:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(["sh", "-e", "-c", script], cwd=student, check=True, **quiet)

    students = list(shutil.copytree(folder / "class", folder / "bare").iterdir())
    start = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(run, students))
    return time.perf_counter() - start


def measure(folder: Path, students: int = 40) -> None:
    folder, plan = folder / "marking", Plan(CardsExercise())
    write_class(folder / "class", students)
    start = time.perf_counter()
    command = [CLI, "mark", "--class", folder / "class", "--feedback", folder / "feedback"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    ours, theirs = time.perf_counter() - start, bare(folder, plan)
    print(f"Marking {students} submissions: {ours / theirs:.2f} x the bare compiles and runs ({theirs:.0f} s)")

    start, early = time.perf_counter(), []
    submission = Submission.of([str(folder / "class" / "student0")])
    check(submission, plan, early=lambda _: early.append(time.perf_counter() - start))
    whole = time.perf_counter() - start
    print(f"One student's verdict on output: {early[0]:.1f} s, {early[0] / whole:.2f} x the whole check")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        measure(Path(name), *map(int, sys.argv[1:]))
