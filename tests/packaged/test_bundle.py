import os
import re
import shutil
import subprocess
import sys

import openpyxl
import pytest
from PyInstaller.archive.readers import CArchiveReader

from parlour_core.league.storage.leaguefile import write_league
from parlour_desktop.ui.look.theme import LIGHT
from support import ROOT, TESTS, cli, eventually, example, pdf_pages
from support.league import joined, league_of, rows_of
from support.workbooks import WORKBOOKS

BUNDLE = ROOT / "dist" / "parlour"
WINDOW, CONSOLE = BUNDLE / "parlour", BUNDLE / "parlour-cli"
SHALLOW_COPY = TESTS / "programs/examples/cards/shallow-copy"
FINDING = r"explores (.*): (.*)\."


def console(*arguments, **options):
    """With no environment, and so with no Python to find."""
    return subprocess.run([CONSOLE, *arguments], env={}, stdout=subprocess.PIPE, check=True, **options).stdout


@pytest.mark.parametrize("program", [WINDOW, ROOT / "dist" / "parlour-standalone"], ids=["folder", "standalone"])
def test_a_match_from_the_root_folder_with_no_standard_output(launch, play_a_match, program):
    play_a_match(launch(program, cwd="/", preexec_fn=lambda: (os.close(1), os.close(2))))


def test_a_match_from_a_folder_with_a_foreign_name(launch, play_a_match, tmp_path):
    moved = shutil.copytree(BUNDLE, tmp_path / "Zoë 日本", symlinks=True)
    play_a_match(launch(moved / "parlour", cwd=moved))


def test_a_deal_and_the_manual(launch, folder):
    app = launch(WINDOW, "alice.txt", "bob.txt")
    app.wait_for_title("alice.txt and bob.txt – Parlour")
    app.click_the_prominent_button()
    assert app.save_results(folder / "game.txt").read_bytes() == (folder / "cards.out").read_bytes()
    app.press("F1")
    app.wait_for_title("Parlour's manual")


def test_a_race_from_a_seed_and_from_a_region_file(launch, folder):
    race = (folder / "mapmakers.out").read_text("utf-8")
    app = launch(WINDOW)
    app.press("ctrl+3")
    app.wait_for_title("Drawn region – Parlour")
    app.click_the_prominent_button()
    assert app.save_results(folder / "drawn.txt").read_text("utf-8") == race
    # The first mapmaker maps the whole region. With dust and pollen swapped in it, they swap in every finding.
    rows = re.findall(r"^[ADP ]+$", race, re.MULTILINE)[:10]
    (folder / "yard.txt").write_text("\n".join(["The Yard", *rows]).translate(str.maketrans("DP", "PD")))
    app.open(str(folder / "yard.txt"), "yard.txt")
    app.click_the_prominent_button()
    found = re.findall(FINDING, app.save_results(folder / "swapped.txt").read_text("utf-8"))
    swapped = {"dust": "pollen", "pollen": "dust"}
    assert found == [(cell, swapped.get(what, what)) for cell, what in re.findall(FINDING, race)] != []
    app.quit()


def test_an_experiment_and_its_charts(launch, folder):
    app = launch(WINDOW)
    app.run_an_experiment()
    assert app.save_results(folder / "runs.txt").read_bytes() == cli("experiment", "--runs", 100_000).stdout
    app.quit()


def test_a_league_night_typed_saved_and_scored(launch, folder):
    rows = rows_of(example("league.csv"))
    last_match = rows[-4:]
    blank = [[*row[:-3], "", "", ""] for row in last_match]
    path = folder / "year.league"
    path.write_text(write_league(league_of(joined(rows[:-4] + blank))), "utf-8")
    before = path.read_bytes()
    app = launch(WINDOW, path)
    app.wait_for_title("year.league – Parlour")
    app.press(*(key for row in last_match for score in row[-3:] for key in (*score, "Return")), "ctrl+s")
    eventually(lambda: path.read_bytes() != before)
    app.quit()
    assert console("league", path) == (folder / "league.out").read_bytes()


@pytest.mark.parametrize("workbook", WORKBOOKS, ids=lambda workbook: workbook.__name__)
def test_the_console_reads_a_workbook(write, folder, workbook):
    path = write(f"league.{workbook.__name__}", workbook({"Scores": rows_of(example("league.csv"))}))
    assert console("league", path, "--usual-rules") == (folder / "league.out").read_bytes()


def test_a_score_sheet_saved_as_pdf_and_xlsx(launch, folder):
    app = launch(WINDOW)
    app.open_sheet(str(folder / "league.csv"), "league.csv")
    assert "Split Happens" in pdf_pages(app.save_results(folder / "standings.pdf"))[0]
    sheet = openpyxl.load_workbook(app.save_results(folder / "standings.xlsx")).active
    assert any({"Split Happens", 8, 6, 2584, 2086} <= set(row) for row in sheet.values)


@pytest.mark.parametrize("flags, status, words", [([], 0, "Passed all 300"), (["-DFAULTY"], 1, "Crash")])
def test_the_console_checks_a_cpp_program(environment, tmp_path, flags, status, words):
    subprocess.run(["g++", *flags, TESTS / "programs/student.cpp", "-o", tmp_path / "game"], check=True)
    done = subprocess.run([CONSOLE, "check", "--", "./game"], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, words in done.stdout.decode()) == (status, True), done


def test_the_console_checks_source_with_nothing_installed(tmp_path):
    moved = shutil.copytree(BUNDLE, tmp_path / "Zoë 日本", symlinks=True)
    bare = {"HOME": str(tmp_path / "home"), "PATH": ""}
    done = subprocess.run([moved / "parlour-cli", "check", SHALLOW_COPY], env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    assert "main.cpp:17 copies a Hand" in done.stdout
    assert [path.name.split("-")[0] for path in tmp_path.glob("home/.local/share/Parlour/checker/*")] == ["prelude"]


def test_the_window_checks_a_folder_of_source(launch, folder):
    app = launch(WINDOW, SHALLOW_COPY)
    app.wait_for_title("shallow-copy – Parlour")
    eventually(lambda: app.patch_of(LIGHT.accent, 4, 34))  # the first fault in the list, which is taller than a button
    assert "main.cpp:17 copies a Hand" in app.save_results(folder / "verdict.txt").read_text()
    app.quit()


def test_only_the_folder_has_the_checker():
    single = ROOT / "dist" / "parlour-standalone"
    names = "\n".join(CArchiveReader(str(single)).toc)
    assert "parlour_desktop/programs/tab" in names and "samples/exercise" in names
    assert not re.search("parlour_checker|wasmtime", names)


@pytest.mark.parametrize(
    "arguments, expected",
    [("bowling match.txt", "match.out"), ("cards alice.txt bob.txt", "cards.out"), ("mapmakers", "mapmakers.out")],
)
def test_the_console_needs_no_python(folder, arguments, expected):
    assert console(*arguments.split(), cwd=folder) == (folder / expected).read_bytes()


def test_the_build_fails_without_an_xcb_library(tmp_path):
    build = (
        "import sys, PyInstaller.__main__, parlour_desktop.shell.system as system;"
        "system.XCB_LIBRARIES['libxcb-absent.so.0'] = 'libxcb-absent0';"
        "PyInstaller.__main__.run(sys.argv[1:])"
    )
    places = ["--distpath", tmp_path / "dist", "--workpath", tmp_path / "build"]
    done = subprocess.run([sys.executable, "-c", build, *places, ROOT / "build.spec"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("Install these and build again: libxcb-absent0\n")
    assert not (tmp_path / "dist" / "parlour").exists()
