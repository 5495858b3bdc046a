"""The Windows installer under Wine, as someone new to Parlour meets it. `.ci/wine installer` runs these."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from parlour_core import __version__
from parlour_core.league.storage.leaguefile import read_league_file
from support import EXAMPLES, ROOT, cli, eventually, example, pdf_pages
from support.league import rows_of
from support.programs import PROGRAMS
from support.screen import App, Program
from support.workbooks import WORKBOOKS

INSTALLER = os.environ.get("PARLOUR_INSTALLER")
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Parlour"
SUFFIX = r"HKCU\Software\Classes\.league"

pytestmark = pytest.mark.skipif(not INSTALLER, reason="needs .ci/wine")


class AppUnderWine(App):
    def wait_for_title(self, ending):
        if ending.endswith("– Parlour"):
            # Wine leaves the focus nowhere when one of its file dialogs closes.
            activate = ["xdotool", "search", "--onlyvisible", "--name", " Parlour$", "windowactivate"]
            eventually(lambda: self.title().endswith(ending), lambda: self.title() or self._run(*activate))
        super().wait_for_title(ending)


class Windows:
    """A copy of the Wine that .ci/wine set up, with no Python on it."""

    def __init__(self, prefix, environment):
        subprocess.run(["cp", "--archive", "--reflink=auto", os.environ["WINEPREFIX"], prefix], check=True)
        settings = {name: os.environ[name] for name in ("WINEDEBUG", "WINEDLLOVERRIDES")}
        self._environment = {**environment, **settings, "WINEPREFIX": str(prefix)}
        self._prefix, self._programs = prefix, []
        self.drive = prefix / "drive_c"
        (user,) = self.drive.glob("users/*/AppData/Local")
        self.settings = user / "Parlour"
        self.installed = user / "Programs/Parlour"
        self.shortcut = user.parent / "Roaming/Microsoft/Windows/Start Menu/Programs/Parlour.lnk"

    def name_of(self, path):
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def run(self, *command, stderr=subprocess.DEVNULL, cwd=None):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": stderr, "cwd": cwd}
        return subprocess.run(["wine", *command], env=self._environment, timeout=600, **options)

    def start(self, kind, *command):
        # With a Unix file for its output, Python does not start under Wine.
        program = kind(command, self._environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self._programs.append(program)
        return program

    def double_click(self, path):
        # Windows shows a user's own file types under HKCR too, and Wine does not.
        self.run("reg", "copy", r"HKCU\Software\Classes", "HKCR", "/s", "/f")
        # Wine's own start /wait does not wait for the program of a shortcut.
        return self.start(AppUnderWine, "sh", "-c", 'wine start "$0" && wineserver --wait', self.name_of(path))

    def registry(self, key):
        """Everything under a key, or None if there is no such key."""
        done = self.run("reg", "query", key, "/s")
        return done.stdout.decode("latin-1") if done.returncode == 0 else None

    def uninstall_silently(self):
        self.run(self.installed / "uninstall.exe", "/S")
        # The uninstaller hands over to a copy of itself, so that it can be deleted too.
        eventually(lambda: self.registry(LISTING) is None)

    def stop(self):
        subprocess.run(["wineserver", "--kill"], env=self._environment, timeout=60)
        subprocess.run(["wineserver", "--wait"], env=self._environment, timeout=60)
        for program in self._programs:
            program.process.communicate(timeout=60)
        shutil.rmtree(self._prefix)


@pytest.fixture
def windows(environment, tmp_path):
    made = Windows(tmp_path / "prefix", environment)
    yield made
    made.stop()


def click_through(wizard, done):
    """Takes each page's default button until the wizard has done its work."""
    eventually(done, lambda: wizard.title().startswith("Parlour") and wizard.press("Return"), seconds=180)


def test_install_start_open_a_league_save_a_pdf_and_uninstall(windows, tmp_path):
    leagues = windows.drive / "Zoë's leagues"
    leagues.mkdir()
    league = Path(shutil.copy(ROOT / "resources/parlour_resources/samples/sample.league", leagues / "Our year.league"))
    before = league.read_bytes()

    setup = windows.start(Program, "wine", INSTALLER)
    setup.wait_for_title("Parlour Setup")
    setup.photograph(tmp_path / "1-setup.png")
    click_through(setup, lambda: setup.process.poll() is not None)
    assert setup.process.returncode == 0
    # The last page's "Open Parlour now" is ticked.
    eventually(lambda: setup.title().endswith("– Parlour"))
    setup.press("alt+F4")
    eventually(lambda: not setup.title())

    app = windows.double_click(windows.shortcut)
    app.wait_for_title("– Parlour")
    app.click_the_prominent_button()
    app.photograph(tmp_path / "2-from-the-start-menu.png")
    app.quit()

    app = windows.double_click(league)
    app.wait_for_title("Our year.league – Parlour")
    app.photograph(tmp_path / "3-league.png")
    # Not beside the league: xdotool types an ë by changing the keyboard for a moment, which a program can miss.
    pdf = app.save_results(windows.drive / "recap.pdf", typed=r"C:\recap.pdf")
    assert read_league_file(league).name in pdf_pages(shutil.copy(pdf, tmp_path))[0]
    app.quit()

    kept_with_the_app = Path(shutil.copy(league, windows.installed))
    uninstaller = windows.start(Program, "wine", windows.installed / "uninstall.exe")
    eventually(lambda: uninstaller.title() == "Parlour Uninstall")
    uninstaller.photograph(tmp_path / "4-uninstall.png")
    click_through(uninstaller, lambda: not uninstaller.title())
    assert list(windows.installed.iterdir()) == [kept_with_the_app]
    assert (league.read_bytes(), pdf.exists(), windows.settings.exists()) == (before, True, True)
    assert (windows.shortcut.exists(), windows.registry(LISTING), windows.registry(SUFFIX)) == (False, None, None)


def test_it_needs_no_administrator_and_gives_back_what_it_took(windows):
    assert b'requestedExecutionLevel level="asInvoker"' in Path(INSTALLER).read_bytes()
    windows.run("reg", "add", SUFFIX, "/ve", "/d", "Other.Program")
    before = windows.registry(SUFFIX)
    assert windows.run(INSTALLER, "/S").returncode == 0
    assert "Parlour.League" in windows.registry(SUFFIX)
    assert "Parlour.Marks" in windows.registry(SUFFIX.replace("league", "marks"))
    assert "Parlour" not in windows.registry(r"HKLM\Software\Microsoft\Windows\CurrentVersion")
    match = windows.run(windows.installed / "parlour-cli.exe", "bowling", EXAMPLES / "match.txt")
    assert match.stdout == (EXAMPLES / "match.out").read_bytes()
    windows.uninstall_silently()
    assert windows.registry(SUFFIX) == before
    assert not windows.installed.exists()


def test_the_installed_app_runs_an_experiment_and_reads_workbooks(windows, tmp_path):
    windows.run(INSTALLER, "/S")
    for workbook in WORKBOOKS:
        path = windows.drive / f"league.{workbook.__name__}"
        path.write_bytes(workbook({"Scores": rows_of(example("league.csv"))}))
        standings = windows.run(windows.installed / "parlour-cli.exe", "league", path, "--usual-rules").stdout
        assert standings.decode() == example("league.out")

    app = windows.double_click(windows.shortcut)
    app.wait_for_title("– Parlour")
    app.run_an_experiment()
    app.photograph(tmp_path / "experiment.png")
    runs = app.save_results(windows.drive / "runs.txt", typed=r"C:\runs.txt")
    assert runs.read_bytes() == cli("experiment", "--runs", 100_000).stdout
    app.open_sheet(r"C:\league.xlsx", "league.xlsx")
    app.photograph(tmp_path / "workbook.png")
    sheet = openpyxl.load_workbook(app.save_results(windows.drive / "table.xlsx", typed=r"C:\table.xlsx")).active
    assert any({"Split Happens", 8, 6, 2584, 2086} <= set(row) for row in sheet.values)


MARKINGS = {
    "cards": [],
    "bowling": ["--with", "course/BowlingMatch.h", "--with", "course/hw1test.cpp"],
    "mapmakers": ["--rules", "race", "--max-rounds", "150"],
}


def into(folder):
    """The options that write the marks and the feedback into a new folder beside the class."""
    folder.mkdir()
    return ["--output", f"../{folder.name}/marks.csv", "--feedback", f"../{folder.name}"]


def test_the_installed_app_gives_the_marks_and_feedback_of_the_linux_app(windows, environment, tmp_path):
    """It needs dist/parlour too, built from the same source."""
    windows.run(INSTALLER, "/S")
    for exercise, options in MARKINGS.items():
        folder = shutil.copytree(PROGRAMS / "examples" / exercise, windows.drive / "Zoë's class" / exercise)
        students = sorted(path.name for path in folder.iterdir() if path.name != "course")
        linux, wine = (folder.with_name(f"{exercise}-{system}") for system in ("linux", "windows"))
        mark = ["mark", "--exercise", exercise, *options, *students]
        subprocess.run(
            [ROOT / "dist/parlour/parlour-cli", *mark, *into(linux)], cwd=folder, env=environment, check=True
        )
        assert windows.run(windows.installed / "parlour-cli.exe", *mark, *into(wine), cwd=folder).returncode == 0
        texts = [{path.name: path.read_text("utf-8") for path in each.iterdir()} for each in (linux, wine)]
        shutil.copytree(wine, tmp_path / wine.name)
        assert len(texts[0]) == len(students) + 1
        assert texts[1] == texts[0]


def test_the_checker_can_be_left_out_and_added_later(windows):
    check = (windows.installed / "parlour-cli.exe", "check", "--deals", "5", PROGRAMS / "examples/cards/right")
    windows.run(INSTALLER, "/S", "/NoChecker")
    assert sum(path.stat().st_size for path in windows.installed.rglob("*")) < 140 * 2**20
    refused = windows.run(*check, stderr=subprocess.STDOUT)
    assert (refused.returncode, b"Run Parlour's installer" in refused.stdout) == (2, True)
    windows.run(INSTALLER, "/S")
    assert windows.run(*check).stdout.startswith(b"Passed all 5 deals")


def older_installer(folder):
    archive = folder / "parlour-0.0.1-windows-amd64.zip"
    with zipfile.ZipFile(INSTALLER.replace("-setup.exe", ".zip")) as newer, zipfile.ZipFile(archive, "w") as older:
        icon = next(name for name in newer.namelist() if name.endswith("/parlour.ico"))
        older.writestr(f"{archive.stem}/parlour.ico", newer.read(icon))
        older.writestr(f"{archive.stem}/parlour/_internal/old/old.dll", "")
        older.writestr(f"{archive.stem}/parlour/parlour-engine.exe", "")
    subprocess.run([sys.executable, ROOT / ".ci/installer.py", archive], check=True)
    return next(folder.glob("*-setup.exe"))


def test_an_upgrade_removes_the_older_files_and_waits_for_parlour_to_close(windows, tmp_path):
    windows.run(older_installer(tmp_path), "/S")
    assert (windows.installed / "_internal/old/old.dll").exists()
    (windows.installed / "mine.league").write_text("mine")
    assert windows.run(INSTALLER, "/S").returncode == 0
    assert not (windows.installed / "_internal/old").exists()
    assert (windows.installed / "mine.league").read_text() == "mine"
    assert f"REG_SZ    {__version__}" in windows.registry(LISTING)

    app = windows.double_click(windows.shortcut)
    app.wait_for_title("– Parlour")
    files = set(windows.installed.rglob("*"))
    assert windows.run(INSTALLER, "/S").returncode == 2
    assert set(windows.installed.rglob("*")) == files
    app.quit()
