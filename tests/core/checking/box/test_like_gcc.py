"""Programs in the style of first- and second-year students must do in the box what they do under g++."""

import subprocess

import pytest

from parlour_core.checking.exercise import Input
from support.box import prepared
from support.programs import PROGRAMS, needs_gcc

TYPED = "3 apples\nAda Lovelace\nxy 12 21.5c end"


@needs_gcc
@pytest.mark.parametrize("source", sorted(PROGRAMS.glob("courses/*.cpp")), ids=lambda path: path.stem)
def test_a_program_prints_what_it_prints_under_gcc_and_is_clean(source, tmp_path):
    standard = "-std=gnu++20" if source.stem == "modern" else "-std=gnu++17"
    subprocess.run(["g++", "-w", standard, source, "-o", tmp_path / "native"], check=True)
    native = subprocess.run([tmp_path / "native"], cwd=tmp_path, input=TYPED, capture_output=True, text=True)
    seen = prepared(source, tmp_path / "box").program.observe(Input(typed=TYPED))
    assert native.stdout and native.returncode >= 0
    assert seen.printed.text.splitlines() == native.stdout.splitlines()
    assert (seen.status, [str(fault) for fault in seen.memory_faults]) == (native.returncode, [])
