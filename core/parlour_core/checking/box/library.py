"""The C and C++ library that students' programs are linked with."""

from parlour_core.errors import InputError, Progress

PREPARING = "Setting up the checker, once only"


class CheckerMissing(InputError):
    """This copy of Parlour came without the compiler."""


def is_installed() -> bool:
    return True


def is_ready() -> bool:
    return True


def prepare(progress: Progress) -> None:
    progress(1, 1)
