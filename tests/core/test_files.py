import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.bowling.matchfile import read_match
from parlour_core.cards.handfile import read_hand
from parlour_core.errors import InputError, SaveError
from parlour_core.files import decode, read_file, write_file
from parlour_core.league.storage.leaguefile import read_league
from parlour_core.mapmakers.region import read_region
from support import EXAMPLES, cli, example, linux_only, posix_only
from support.league import league_of

READERS = {
    "match.txt": lambda data: read_match(decode(data)),
    "alice.txt": lambda data: read_hand(decode(data)),
    "mapmakers.out": lambda data: read_region(decode(data)),
    "league.csv": league_of,
    "league.out": lambda data: read_league(decode(data)),
}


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
    content = (EXAMPLES / name).read_bytes()[:1500]
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.integers(start, start + 3) | st.just(len(content)))
    noise = st.binary() | st.text().map(str.encode) | st.text('X/-0123456789(),;"\n ADPhs').map(str.encode)
    for damaged in (content[:start] + data.draw(noise) + content[end:], data.draw(noise)):
        with suppress(InputError):
            assert READERS[name](damaged) is not None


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
def test_a_full_disk_leaves_the_old_file_whole(write, suffix):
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


@posix_only
def test_a_read_only_folder_or_file_is_left_whole(write, tmp_path):
    old = write("old.txt", example("match.txt"))
    user = os.geteuid()
    for folder_mode, file_mode in ((0o555, 0o666), (0o777, 0o444)):
        tmp_path.chmod(folder_mode)
        old.chmod(file_mode)
        os.seteuid(user or 65534)  # nothing is read-only to root
        try:
            with pytest.raises(SaveError):
                write_file(old, b"new")
        finally:
            os.seteuid(user)
        assert old.read_text() == example("match.txt")
