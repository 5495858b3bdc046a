"""The limits of a run, and how it ended."""

from dataclasses import dataclass
from enum import Enum, auto

from parlour_core.files import MIB


@dataclass(frozen=True)
class Limits:
    seconds: float
    output: int = MIB
    memory: int = 512 * MIB
    files: int = 16 * MIB


class Limit(Enum):
    TIME = auto()
    OUTPUT = auto()
    MEMORY = auto()
    FILES = auto()


@dataclass(frozen=True)
class Run:
    output: str
    errors: str = ""
    status: int = 0
    exceeded: Limit | None = None
    seconds: float = 0

    @property
    def succeeded(self) -> bool:
        return self.status == 0 and self.exceeded is None
