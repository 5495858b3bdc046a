"""What a sheet leaves open, and where in it."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour_core.errors import InputError


class Spot(NamedTuple):
    """A cell, or a whole row. Rows count from 1, and columns from 0."""

    page: str
    row: int
    column: int | None = None


class SheetError(InputError):
    spot: Spot | None = None


class SheetQuestion(NamedTuple):
    key: str
    """The same whenever the same thing is asked, wherever its row has moved to."""
    text: str
    answers: Mapping[str, str]
    """The wording of each answer. Until one is given, reading goes on with the first."""
    refusal: SheetError
    """What to say where nobody can be asked."""
    can_wait: bool = False
    """Unasked, the first answer holds, and the refusal is only a notice."""
    habit: str = ""
    """The key of an answer that holds for every question of its kind, in later sheets too."""


class Asker:
    """Collects the questions of one reading, so that all can be put at once."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self.given = dict(given)
        self.asked: dict[str, SheetQuestion] = {}
        self.notes: list[str] = []
        """What was understood without asking, and is worth knowing."""

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)

    def ask(self, question: SheetQuestion) -> str:
        self.asked.setdefault(question.key, question)
        if question.habit in self.given:
            self.given.setdefault(question.key, self.given[question.habit])
        answer = self.given.get(question.key, "")
        return answer if answer in question.answers else next(iter(question.answers))

    @property
    def answered(self) -> dict[str, str]:
        """What was given for the questions that came up."""
        keys = (key for question in self.asked.values() for key in (question.key, question.habit))
        return {key: self.given[key] for key in keys if key in self.given}

    @property
    def unanswered(self) -> list[SheetQuestion]:
        return [each for key, each in self.asked.items() if self.given.get(key) not in each.answers]
