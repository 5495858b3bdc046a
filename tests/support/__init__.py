"""What the tests share."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
ROOT = TESTS.parent
EXAMPLES = TESTS / "examples"
STUDENT = TESTS / "programs" / "student.py"
CLI = [sys.executable, "-m", "parlour_core.cli"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits or permissions of POSIX")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def needs(program):
    """Skip without a program, except in CI on Linux, which installs them all."""
    required = os.environ.get("CI") and sys.platform == "linux"
    return pytest.mark.skipif(not required and not shutil.which(program), reason=f"needs {program}")


def example(name):
    return (EXAMPLES / name).read_text("utf-8")


def cli(*arguments, **options):
    return subprocess.run([*CLI, *map(str, arguments)], capture_output=True, timeout=300, **options)


def student(fault):
    return [sys.executable, "-S", "-E", str(STUDENT), fault]


def eventually(condition, pause=lambda: None, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        pause()
        time.sleep(0.01)
    return result


def is_running(pid):
    """On Linux. A killed child that nobody has reaped does not count."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def pdf_pages(path):
    text = subprocess.run(["pdftotext", "-layout", "-enc", "UTF-8", path, "-"], capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]
