import ctypes
import platform

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_core.errors import InputError
from parlour_core.formats.text import to_text
from parlour_core.generator import Generator, Library
from parlour_core.mapmakers.race import Race
from parlour_core.mapmakers.region import Region, read_region, write_region
from parlour_core.mapmakers.report import race_report
from parlour_core.mapmakers.settings import Settings
from support import cli, example


def test_the_generators_first_values():
    generator = Generator(278)
    assert [generator.rand() for _ in range(5)] == [1311745886, 1750131018, 244629223, 2077982673, 1366118293]


@pytest.mark.parametrize(
    ("library", "seed", "values"),
    [
        (Library.WINDOWS, 1, [41, 18467, 6334, 26500, 19169]),
        (Library.MACOS, 1, [16807, 282475249, 1622650073]),
        (Library.MACOS, 0, [123459876 * 16807 % (2**31 - 1)]),
        (Library.MACOS, 2**31 - 1, [0, 123459876 * 16807 % (2**31 - 1)]),
    ],
)
def test_the_other_generators(library, seed, values):
    generator = Generator(seed, library)
    assert [generator.rand() for _ in values] == values


def test_another_generator_gives_another_race_and_says_so():
    text = cli(
        "mapmakers", "--generator", "windows", "--seed", 1, "--rows", 1, "--columns", 3, check=True
    ).stdout.decode()
    # The region is 41, 67 and 34 in 100. Then 26500 % 1 is the first row, and 19169 % 3 the third column.
    assert "Round 1: Reimund Ochieng explores row 1, column 3: dust." in text
    assert "D P D" in text
    assert "Seed 1 with the Windows generator, redraw rules" in text


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
@given(st.sampled_from([0, 1, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 1]) | st.integers(0, 2**32 - 1))
def test_the_generator_equals_the_c_librarys(seed):
    libc, generator = ctypes.CDLL("libc.so.6"), Generator(seed)
    libc.srand(ctypes.c_uint(seed))
    assert [generator.rand() for _ in range(200)] == [libc.rand() for _ in range(200)]


@given(st.integers(0, 2**32 - 1))
def test_under_redraw_the_first_finishes_in_round_40_one_cell_ahead(seed):
    race = Race(Settings(seed=seed))
    assert (race.finisher, race.rounds, race.turns[-1].explored) == (0, 40, (40, 39))
    assert race.map_letters_after_turn(0, 79) == "".join(race.region.grid)
    assert race.map_letters_after_turn(1, 20).count("U") == 30


def test_a_saved_region_gives_the_same_race():
    region = read_region(write_region(Settings().region()))
    assert to_text(race_report(Race(Settings(rows=2).with_region(region)))) == example("mapmakers.out")


@pytest.mark.parametrize(
    "text", ["Zoë\nADP\nPPA", "Zoë\n\na d p\r\np p a\n\n", "Zoë,,\nA,D,P\nP,P,A", "Zoë\nA\tD\tP\nPPA "]
)
def test_a_region_as_people_type_it(text):
    assert read_region(text) == Region("Zoë", ("ADP", "PPA"))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("Field", 1, "no rows"),
        ("Field\nADP\nAD", 3, "Row 2 has 2 cells, but row 1 has 3"),
        ("Field\nAUP", 2, '"U" is not an allergen'),
        ("ADP\nPPA", 1, "name must come first"),
        ("Field\n" + "A" * 201, 2, "200 columns"),
        ("Field\n" + "A\n" * 201, 202, "200 rows"),
    ],
    ids=range(7),
)
def test_wrong_regions(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read_region(text)
    assert caught.value.line == line
