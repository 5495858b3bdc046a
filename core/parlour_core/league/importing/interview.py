"""The questions that a sheet raises, and the answers that the user has given."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from parlour_core.errors import InputError
from parlour_core.league.importing.cells.roles import Role
from parlour_core.league.importing.cells.sources import NOTHING, SheetError, Source, Spot
from parlour_core.league.importing.cells.values import NO_FIGURE
from parlour_core.league.model.rulebook.rules import LeagueRules

T = TypeVar("T")


class Typing(NamedTuple):
    """How to type an answer that is not on offer."""

    example: str
    check: Callable[[str], object]
    """Raises InputError."""


class SheetQuestion(NamedTuple):
    key: str
    """The same whenever the same thing is asked, wherever its row has moved to. League files store it."""
    text: str
    answers: Mapping[str, str]
    """The wording of each answer. Until one is given, reading goes on with the first."""
    refusal: SheetError
    """What to say where nobody can be asked."""
    can_wait: bool = False
    """Where nobody can be asked, the first answer holds, and the refusal is only a notice."""
    habit: str = ""
    """The key of an answer that holds for every question of its kind, in later sheets too."""
    typing: Typing | None = None
    corrections: Mapping[str, tuple[Spot, str]] = NOTHING
    """By their wording, the new contents of a cell that would each make the question needless."""
    is_about_one_cell: bool = False
    """Whether the likely way on is to correct the cell that it names."""
    rules: Mapping[str, LeagueRules] = NOTHING
    """For a question about the rules, those that each answer gives."""

    def accepts(self, answer: str) -> bool:
        if answer in self.answers or not self.typing:
            return answer in self.answers
        try:
            self.typing.check(answer)
        except InputError:
            return False
        return True


class Interview:
    """The record of one reading's questions and notes, so that all can be put at once. Stages only add to it."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self.given = given
        self.asked: dict[str, SheetQuestion] = {}
        self.answered: dict[str, str] = {}
        """What was given for the questions that came up."""
        self.notes: list[str] = []
        """What was understood without asking, and is worth knowing."""

    def note(self, words: str) -> None:
        if words not in self.notes:
            self.notes.append(words)

    def ask(self, question: SheetQuestion) -> str:
        """The user's answer, or else the first."""
        self.asked.setdefault(question.key, question)
        if question.habit in self.given:
            self.answered[question.habit] = self.given[question.habit]
        answer = self.given.get(question.key, self.given.get(question.habit))
        if answer is not None and question.accepts(answer):
            self.answered[question.key] = answer
            return answer
        return next(iter(question.answers), "")

    def read_cell_or_ask(self, source: Source, role: Role, reader: Callable[[str], T]) -> T | None:
        """The value of a cell that may be empty. One that cannot be read is asked about."""
        text = source.values.get(role)
        if not text or (not text.isdigit() and NO_FIGURE.fullmatch(text)):
            return None
        try:
            return reader(text)
        except InputError as error:
            refusal = source.error(error.cause, role)
        key = f"cell {role}|{source[Role.WEEK]}|{source[Role.BOWLER]}|{text[:40]}"
        self.ask(
            SheetQuestion(key, f"{refusal.cause}.", {"empty": "Go on without it"}, refusal, is_about_one_cell=True)
        )
        return None

    def is_open(self, *keys: str) -> bool:
        """Whether any of these questions has come up, and has no answer."""
        return any(key in self.asked and key not in self.answered for key in keys)
