import locale
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core import files
from parlour_core.bowling.matchfile import read_match
from parlour_core.cards.handfile import read_hand
from parlour_core.errors import InputError, SaveError
from parlour_core.files import decode, read_file, write_file
from parlour_core.league.storage.leaguefile import read_league
from parlour_core.mapmakers.region import Region, read_region, write_region
from support import TESTS, cli, example, linux_only, posix_only
from support.league import league_of

READERS = {
    "match": (example("match.txt"), lambda data: read_match(decode(data))),
    "hand": (example("alice.txt"), lambda data: read_hand(decode(data))),
    "region": ("The Field\nA D P A\np,p,d,a\n\nDDAP\n", lambda data: read_region(decode(data))),
    "sheet": (example("league.csv"), league_of),
    "league": ((TESTS / "frozen" / "version-1.league").read_text("utf-8"), lambda data: read_league(decode(data))),
}
"""A valid file, and its reader."""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \t\n", "\xa0\r\n\r\n"])
@pytest.mark.parametrize("name", ["Zoë", "José Muñoz", "Søren O’Neil", "É"])
def test_encodings_and_line_ends(encoding, end, name):
    text = f"A\n{name}\nX 9– 7/\n\nB\nTom\n81\n"
    assert read_match(decode(text.replace("\n", end).encode(encoding))) == read_match(text)


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"])))
def test_valid_utf_8_is_never_read_as_anything_else(text):
    assert decode(f"A\n{text}".encode()) == f"A\n{text}"


@pytest.mark.parametrize("name", READERS)
@given(data=st.data())
def test_any_bytes_give_a_result_or_an_input_error(name, data):
    content, read = READERS[name][0].encode(), READERS[name][1]
    assert read(content)
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.integers(start, start + 3) | st.just(len(content)))
    noise = st.binary() | st.text().map(str.encode) | st.text('X/-0123456789(),;"\n ADPhs').map(str.encode)
    for damaged in (content[:start] + data.draw(noise) + content[end:], data.draw(noise)):
        with suppress(InputError):
            assert read(damaged) is not None


@given(st.integers(1, 6).flatmap(lambda n: st.lists(st.text("ADP", min_size=n, max_size=n), min_size=1)), st.data())
def test_a_region_reads_back_and_a_wrong_letter_is_found(grid, data):
    region = Region("The Field", tuple(grid))
    lines = write_region(region).splitlines()
    assert read_region("\n".join(lines)) == region
    row, cell = data.draw(st.integers(1, len(grid))), data.draw(st.integers(0, len(grid[0]) - 1))
    lines[row] = f"{lines[row][: 2 * cell]}Q{lines[row][2 * cell + 1 :]}"
    with pytest.raises(InputError) as caught:
        read_region("\n".join(lines))
    assert (caught.value.line, caught.value.column) == (row + 1, 2 * cell + 1)


@pytest.mark.parametrize(
    ("system", "encoding", "name"),
    [
        ("cp1250", "cp1250", "Łukasz Żółć"),
        ("cp1250", "utf-8", "Łukasz Żółć"),
        ("cp1251", "cp1251", "Пётр"),
        ("cp1254", "cp1254", "Işıl Doğan"),
        ("cp874", "cp874", "สมชาย"),
        ("cp932", "cp932", "山田"),
        ("cp936", "cp936", "王芳"),
        ("cp949", "cp949", "김민준"),
        ("cp65001", "cp1252", "Zoë"),
    ],
)
def test_windows_reads_its_own_code_page(monkeypatch, system, encoding, name):
    monkeypatch.setattr(files, "ON_WINDOWS", True)
    monkeypatch.setattr(locale, "getencoding", lambda: system)
    text = f"Week,Bowler\r\n1,{name}\r\n"
    assert decode(text.encode(encoding)) == text


def test_what_is_no_text_file_is_refused_by_name(tmp_path, write):
    for path in (
        tmp_path,
        tmp_path / "lost.txt",
        write("a.png", b"\x89PNG\r\n\x1a\n\0\0"),
        write("a.rtf", "{\\rtf1 h 3}"),
    ):
        with pytest.raises(InputError) as caught:
            read_file(path, read_hand)
        assert caught.value.file == path


def limited(kind, size):
    import resource

    return lambda: resource.setrlimit(getattr(resource, kind), (size, size))


@linux_only
def test_huge_inputs_are_refused_within_a_gibibyte(write):
    huge, many = write("huge.txt", ""), write("many.txt", "h 3\n" * 3_000_000)
    os.truncate(huge, 3 * 2**30)
    for path, limit in (
        (huge, b"16 MiB"),
        (many, b"200,000 cards"),
        (write("one.txt", "h3 " * 3_000_000), b"200,000 cards"),
    ):
        run = cli("cards", path, path, preexec_fn=limited("RLIMIT_AS", 2**30))
        assert (run.returncode, run.stdout) == (2, b"")
        assert limit in run.stderr


@posix_only
@pytest.mark.parametrize("suffix", [".txt", ".xlsx", ".html", ".csv"])
def test_a_full_disk_leaves_the_old_file_whole(write, suffix, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # the limit would cut compiled modules short, for good
    old = write(f"race{suffix}", "old")
    run = cli("mapmakers", "--output", old, preexec_fn=limited("RLIMIT_FSIZE", 1000))
    assert (run.returncode, old.read_text(), [*old.parent.iterdir()]) == (2, "old", [old])
    assert run.stderr == f"{old}: The file was not saved: File too large\n".encode()


def test_a_kill_in_mid_save_leaves_the_old_file_whole(write):
    old = write("match.txt", "old")
    script = (
        "import os, pathlib, sys; from parlour_core.files import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as file: file.write(b'new'); file.flush(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, old]).returncode == 9
    assert old.read_text() == "old"


@posix_only
def test_a_save_keeps_permissions_and_follows_a_link(write, tmp_path):
    real, link = write("real.txt", "old"), tmp_path / "link.txt"
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_save_is_on_disk_before_it_takes_the_old_files_place(write, monkeypatch):
    old, flushed = write("match.txt", "old"), []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append((os.fstat(file).st_size, old.read_text())))
    write_file(old, b"newer")
    assert (flushed, old.read_text()) == ([(5, "old")], "newer")


@pytest.fixture
def ordinary_folder(tmp_path):
    """With an ordinary user's rights meanwhile, since nothing is read-only to root."""
    if sys.platform != "linux" or os.getuid():
        yield tmp_path
        return
    os.setresuid(65534, 65534, 0)
    try:
        with TemporaryDirectory(dir="/tmp") as name:
            yield Path(name)
    finally:
        os.setresuid(0, 0, 0)


def test_a_read_only_file_is_left_whole(ordinary_folder):
    write_file(old := ordinary_folder / "old.txt", b"old")
    old.chmod(0o444)
    with pytest.raises(SaveError, match="it is read-only"):
        write_file(old, b"new")
    assert old.read_text() == "old"


@posix_only
def test_a_file_in_a_read_only_folder_is_left_whole(ordinary_folder):
    write_file(old := ordinary_folder / "old.txt", b"old")
    ordinary_folder.chmod(0o555)
    with pytest.raises(SaveError, match="Permission denied"):
        write_file(old, b"new")
    assert old.read_text() == "old"


def test_a_file_that_excel_has_open_is_named_as_such(write, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Access is denied")

    old = write("standings.csv", "old")
    with monkeypatch.context() as patch:
        if sys.platform != "win32":
            patch.setattr(files, "ON_WINDOWS", True)
            patch.setattr(Path, "replace", deny)
        with old.open(), pytest.raises(SaveError, match="such as Excel, has it open"):
            write_file(old, b"new")
    assert (old.read_text(), [*old.parent.iterdir()]) == ("old", [old])


@pytest.mark.parametrize("name", ["nul.txt", "CON", "aux .csv", "Com1.tar.txt", "week 3:30.txt"])
def test_names_that_windows_reserves_are_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "ON_WINDOWS", True)
    write_file(tmp_path / "null.txt", b"kept")
    with pytest.raises(SaveError, match="does not allow this name"):
        write_file(tmp_path / name, b"lost")
