import ctypes
import sys

import pytest

from parlour_core.generator import Generator, Library


@pytest.mark.skipif(sys.platform != "win32", reason="needs the C libraries of Windows")
@pytest.mark.parametrize("name", ["ucrtbase", "msvcrt"], ids=["Visual C++", "MinGW"])
@pytest.mark.parametrize("seed", [0, 1, 278, 2**31 - 1, 2**31, 2**32 - 1])
def test_the_windows_generator_is_the_c_librarys_own(name, seed):
    library, generator = ctypes.CDLL(name), Generator(seed, Library.WINDOWS)
    library.srand(ctypes.c_uint(seed))
    assert [generator.rand() for _ in range(10_000)] == [library.rand() for _ in range(10_000)]
