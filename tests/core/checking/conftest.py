import pytest

from support.programs import Built


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a program of tests/programs, once for all the tests."""
    programs = {}

    def built(name, exercise, **tools):
        key = (name, *tools.items())
        if key not in programs:
            programs[key] = Built(name, exercise, tmp_path_factory.mktemp("build").resolve(), **tools)
        return programs[key]

    return built
