"""Making the library's folders safely, and doing without the compiler."""

import os
import subprocess
import sys

import pytest

from parlour_core.checking.box import library
from parlour_core.errors import Cancelled, InputError


def fill_with(text):
    return lambda folder: (folder / "part").write_text(text)


def test_a_folder_is_made_only_once(tmp_path):
    library.make_folder_once(tmp_path / "made", fill_with("first"))
    library.make_folder_once(tmp_path / "made", fill_with("second"))
    assert (os.listdir(tmp_path), (tmp_path / "made/part").read_text()) == (["made"], "first")  # noqa: PTH208


def test_of_two_parlours_the_first_to_finish_wins(tmp_path):
    def overtaken(folder):
        fill_with("slower")(folder)
        library.make_folder_once(tmp_path / "made", fill_with("quicker"))

    library.make_folder_once(tmp_path / "made", overtaken)
    assert [path.read_text() for path in tmp_path.rglob("part")] == ["quicker"]


def test_a_kill_leaves_no_half_and_its_remains_go_a_day_later(tmp_path):
    script = (
        "import os, pathlib, sys; from parlour_core.checking.box.library import make_folder_once\n"
        "make_folder_once(pathlib.Path(sys.argv[1]), lambda folder: ((folder / 'half').touch(), os._exit(9)))"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "made"]).returncode == 9
    (remains,) = tmp_path.iterdir()
    assert remains.name != "made"
    os.utime(remains, (0, 0))
    library.make_folder_once(tmp_path / "made", fill_with("whole"))
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == ["made", "part"]


def test_building_tells_its_progress_and_can_be_cancelled(tmp_path, monkeypatch):
    monkeypatch.setenv(library.FOLDER_VARIABLE, str(tmp_path))
    told = []

    def cancel(done, total):
        told.append((done, total))
        raise Cancelled

    with pytest.raises(Cancelled):
        library.prepare(cancel)
    assert told[0][0] == 0 < told[0][1]
    assert (library.is_ready(), list(tmp_path.iterdir())) == (False, [])


def test_a_folder_that_cannot_be_written_is_a_fault_of_the_call(write):
    with pytest.raises(InputError, match="could not be set up"):
        library.make_folder_once(write("a file", "") / "made", fill_with(""))


def test_without_the_compiler_parlour_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(library, "zig_program", lambda: None)
    monkeypatch.setattr(library, "IS_BUNDLED", True)
    assert not library.is_installed()
    with pytest.raises(library.CheckerMissing, match=r"Run Parlour's installer|Download the archive"):
        library.prepare(lambda *_: None)
