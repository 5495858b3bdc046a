import pytest

from support.programs import Built


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a program of tests/programs, once for all the tests."""
    programs = {}

    def built(name, exercise):
        if name not in programs:
            programs[name] = Built(name, exercise, tmp_path_factory.mktemp("build").resolve())
        return programs[name]

    return built
