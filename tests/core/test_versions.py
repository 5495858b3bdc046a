"""Earlier versions are kept, thinned out, and found again after a move."""

import os
from datetime import datetime

import pytest

from parlour_core.errors import InputError
from parlour_core.versions import Versions

HOUR = 3600 * 10**9


class Disk:
    """Saves files at times of the test's choosing."""

    def __init__(self, folder):
        self.now = int(datetime(2026, 1, 5, 9).timestamp()) * 10**9
        self.versions = Versions(folder / "versions", lambda: self.now)
        self.path = folder / "monday.league"

    def save(self, text, *, hours_later=1, path=None, **options):
        self.now += hours_later * HOUR
        is_kept = self.versions.save(path := path or self.path, text.encode(), **options)
        os.utime(path, ns=(self.now, self.now))
        return is_kept

    def earlier(self, path=None):
        return [version.text() for version in self.versions.of(path or self.path)]


@pytest.fixture
def disk(tmp_path):
    disk = Disk(tmp_path)
    for text in ("one", "two", "three"):
        disk.save(text)
    return disk


def test_each_save_keeps_what_was_there_with_the_time_it_was_saved(disk):
    assert (disk.path.read_text(), disk.earlier()) == ("three", ["two", "one"])
    assert [version.saved_at.hour for version in disk.versions.of(disk.path)] == [11, 10]


def test_a_save_that_changes_nothing_keeps_nothing(disk):
    disk.save("three")
    assert disk.earlier() == ["two", "one"]


def test_a_file_that_another_program_wrote_is_kept_too(disk):
    disk.path.write_text("a deputy's")
    disk.save("four")
    assert disk.earlier() == ["a deputy's", "two", "one"]


def test_after_a_week_only_the_last_of_each_day_is_kept(disk):
    disk.save("four", hours_later=24)
    disk.save("five", hours_later=5 * 24)
    assert disk.earlier() == ["four", "three", "two", "one"]
    disk.save("six", hours_later=3 * 24)
    assert disk.earlier() == ["five", "four", "three"]


def test_a_version_goes_two_years_after_it_was_replaced(disk):
    disk.save("four", hours_later=729 * 24)
    assert disk.earlier() == ["three"]
    disk.save("five", hours_later=732 * 24)
    assert disk.earlier() == ["four"]


def test_versions_are_found_after_a_move(disk, tmp_path):
    (tmp_path / "stick").mkdir()
    moved = disk.path.rename(tmp_path / "stick" / "renamed.league")
    assert disk.earlier(moved) == ["two", "one"]
    disk.save("four", path=moved)
    assert disk.earlier(moved) == ["three", "two", "one"]


def test_two_copies_share_their_past_and_nothing_after_it(disk, tmp_path):
    (copy := tmp_path / "copy.league").write_text("three")
    disk.save("four")
    disk.save("five")
    disk.save("the copy's own", path=copy)
    assert (disk.earlier(copy), disk.earlier()) == (["three", "two", "one"], ["four", "three", "two", "one"])


def test_save_as_takes_the_versions_along(disk, tmp_path):
    disk.save("four", path=tmp_path / "new.league", was_at=disk.path)
    assert disk.earlier(tmp_path / "new.league") == ["two", "one"]


def test_a_version_that_cannot_be_kept_does_not_stop_the_save(tmp_path):
    (tmp_path / "versions").write_text("a file in the folder's way")
    disk = Disk(tmp_path)
    disk.save("one")
    assert (disk.save("two"), disk.path.read_text(), disk.earlier()) == (False, "two", [])


def test_copies_are_compressed_and_a_damaged_one_says_so(disk):
    disk.save("150 " * 10_000)
    disk.save("five")
    newest = disk.versions.of(disk.path)[0]
    assert newest.copy.stat().st_size < 400
    newest.copy.write_bytes(newest.copy.read_bytes()[:20])
    with pytest.raises(InputError, match="damaged"):
        newest.text()
