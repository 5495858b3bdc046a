import pytest

from support.bowling import BEGUN


@pytest.fixture
def edited(user, write):
    """A match file with one unsaved ball."""
    user.open(path := write("match.txt", BEGUN))
    user.type("7")
    return path
