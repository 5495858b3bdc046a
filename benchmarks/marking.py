"""Marking a class, against shell scripts that build and run the same programs. Needs g++, make and valgrind."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from parlour_core.cards.exercise import CardsExercise
from parlour_core.checking.box import library
from parlour_core.checking.judging.examination import REPEATED_CASES, evenly_spaced_sample
from parlour_core.checking.judging.inspection import VALGRIND_CASES
from parlour_core.checking.plan import Plan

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
# The least that a first verdict on one student could take with g++: a sanitized build and its runs, on every core.
BARE_FIRST_VERDICT = """
printf '%s\\n' main cards | xargs -P {cores} -I @ g++ -g -fsanitize=address -c @.cpp -o @-checked.o
g++ -fsanitize=address -no-pie *-checked.o -o checked
export ASAN_OPTIONS=symbolize=0:exitcode=0
printf '%s\\n' {every} | xargs -P {cores} -I @ ./checked ../../deals/@/alice.txt ../../deals/@/bob.txt
"""
CORES = len(os.sched_getaffinity(0))


class Time(NamedTuple):
    clock: float
    processor: float

    def against(self, other: "Time") -> str:
        return (
            f"{self.clock / other.clock:.2f} x the scripts' {other.clock:.1f} s, "
            f"and {self.processor / other.processor:.2f} x their {other.processor:.1f} s of processor time"
        )


def timed(commands: Sequence[tuple[Sequence[str | Path], Path]]) -> Time:
    """Each command with its folder, as many at once as there are cores."""

    def run(command: Sequence[str | Path], folder: Path) -> None:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    before = os.times()
    with ThreadPoolExecutor(CORES) as pool:
        list(pool.map(run, *zip(*commands, strict=True)))
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return Time(after.elapsed - before.elapsed, processor)


def write_class(folder: Path, students: int) -> None:
    """A linked list in two files that include what students' do. Three in four have a fault."""
    header = "#include <fstream>\n#include <iostream>\n#include <string>\n" + (PROGRAMS / "fault.h").read_text()
    for number in range(students):
        own = shutil.copytree(PROGRAMS / "cards" / "linked", folder / f"student{number}")
        text = header.replace('std::getenv("FAULT")', f'"{FAULTS[number % len(FAULTS)]}"')
        # Parlour would check equal sources only once.
        (own / "fault.h").write_text(f"{text}\n#define STUDENT {number}\n")


def write_deals(folder: Path) -> dict[str, str]:
    """Give the deals' numbers for the scripts: those for the sanitizer, and those for valgrind."""
    plan = Plan(CardsExercise())
    for number, deal in enumerate(plan.cases):
        (own := folder / str(number)).mkdir(parents=True)
        for name, text in plan.exercise.input(deal).files.items():
            (own / name).write_text(text)
    numbers = [str(number) for number in range(len(plan.cases))]
    every, few = (
        [*numbers, *evenly_spaced_sample(numbers, REPEATED_CASES)],
        evenly_spaced_sample(numbers, VALGRIND_CASES),
    )
    return {"every": " ".join(every), "few": " ".join(few)}


def measure(folder: Path, students: int = 40) -> None:
    write_class(folder / "class", students)
    deals = write_deals(folder / "deals")
    copies = sorted(shutil.copytree(folder / "class", folder / "bare").iterdir())
    check_one = [([CLI, "check", "class/student0"], folder)]
    # What is made once for each user is not timed.
    library.prepare(lambda *_: None)
    timed(check_one)

    ours = timed([([CLI, "mark", "--class", "class", "--feedback", "feedback"], folder)])
    theirs = timed([(["sh", "-e", "-c", BARE.format(**deals)], copy) for copy in copies])
    print(f"Marking {students} submissions: {ours.against(theirs)}")
    ours = timed(check_one)
    theirs = timed([(["sh", "-e", "-c", BARE_FIRST_VERDICT.format(cores=CORES, **deals)], copies[0])])
    print(f"One student's whole verdict: {ours.against(theirs)}")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        measure(Path(name), *map(int, sys.argv[1:]))
