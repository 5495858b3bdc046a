import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from parlour_core.checking.box import library

# Hundreds of tests start the command line, which would compile all its modules each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The library takes a minute to build, so tests that have a home of their own still share the user's.
os.environ[library.FOLDER_VARIABLE] = str(library.cache_folder())
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # The offscreen platform looks for fonts only where it is told to.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Or each of the processes that share the tests would build the library for itself."""
    if session.config.getoption("numprocesses", None):
        library.prepare(lambda *_: None)


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that the other core is not left idle at the end."""
    items.sort(key=lambda item: item.path.name != "test_whole_season.py")


def pytest_collection_finish():
    """Searching the loaded modules for garbage, again and again, would take a tenth of the run."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def outside_data():
    """Other people's recorded games and deals, which are not part of this project."""
    folder = os.environ.get("PARLOUR_TEST_DATA")
    if not folder:
        pytest.skip("PARLOUR_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
