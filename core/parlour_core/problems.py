"""A sheet of problems to work by hand, with the answers on pages of their own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from parlour_core.errors import check_range
from parlour_core.generator import Generator, Library
from parlour_core.report import Block, Heading, Lines, Report
from parlour_core.text import counted

DEFAULT_PROBLEMS = 10
DEFAULT_SEED = 1
PROBLEM_LIMIT = 200


class Problem(NamedTuple):
    question: Sequence[Block]
    answer: Sequence[Block]


class Topic(NamedTuple):
    """What a game sets."""

    title: str
    instructions: Sequence[str]
    make: Callable[[int, Generator], Problem]
    """Takes the problem's number, from 1."""
    library: Library = Library.LINUX


def problem_sheet(topic: Topic, count: int = DEFAULT_PROBLEMS, seed: int = DEFAULT_SEED) -> Report:
    """Problems and their answers. A longer sheet starts with those of a shorter one from the same seed."""
    check_range("The number of problems", count, 1, PROBLEM_LIMIT)
    generator = Generator(seed, topic.library)
    problems = [topic.make(number, generator) for number in range(1, count + 1)]
    edition = f"{counted(count, 'problem')} from seed {seed}"
    report = Report(topic.title)
    report.add(Lines([f"{edition}.", *topic.instructions, ""]))
    for problem in problems:
        report.add(*problem.question)
    report.add(Heading(f"Answers to {edition}"), new_page=True)
    for problem in problems:
        report.add(*problem.answer)
    return report
