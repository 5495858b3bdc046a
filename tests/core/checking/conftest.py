import pytest

from support.programs import Built


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds a program of tests/programs, once for all the tests."""
    programs = {}

    def built(name, exercise, course_files=()):
        if name not in programs:
            programs[name] = Built(name, exercise, tmp_path_factory.mktemp("build").resolve(), course_files)
        return programs[name]

    return built


@pytest.fixture
def one_standard(monkeypatch):
    """For source that compiles under no standard of C++, and would be slow to try under each."""
    monkeypatch.setattr("parlour_core.checking.building.build._STANDARDS", ("-std=gnu++17",))
