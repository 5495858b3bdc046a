import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def wheel(folder):
    run("uv", "build", "--quiet", "--out-dir", folder, ROOT)  # by way of the source archive
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_an_install_outside_the_checkout(launch, play_a_match, folder, tmp_path, source):
    place = tmp_path / "installed"
    run("uv", "venv", "--quiet", "--python", sys.executable, place, cwd=tmp_path)
    run("uv", "pip", "install", "--quiet", "--python", place, source(tmp_path), cwd=tmp_path)
    assert run(place / "bin/parlour-cli", "bowling", "match.txt", cwd=folder) == (folder / "match.out").read_bytes()
    app = launch(place / "bin/parlour")
    app.press("F1")
    app.wait_for_title("Parlour's manual")
    app.press("Escape")
    app.wait_for_title("– Parlour")
    play_a_match(app)


@pytest.fixture
def release(tmp_path):
    place = tmp_path / "Zoë's 100% $pare"
    place.mkdir()
    run("tar", "-xf", next(ROOT.glob("dist/release/parlour-[0-9]*")), "--strip-components=1", cwd=place)
    return place


def test_the_release_holds_the_licences_of_what_it_bundles(release):
    terms = {path.relative_to(release / "licences").parts[0].split("-")[0] for path in release.glob("licences/**/*.*")}
    assert terms >= {"LGPL", "Python", "numpy", "pyqtgraph", "openpyxl", "et_xmlfile", "charset", "pyinstaller"}
    assert "Permission is hereby granted" in (release / "licences/system/libxcb-cursor0.txt").read_text()


def test_the_release_adds_itself_to_the_menu_and_runs(release, environment, launch, play_a_match):
    run(release / "add-to-menu.sh", env=environment)
    data = Path(environment["HOME"], ".local/share")
    entry = data / "applications/parlour.desktop"
    assert run("desktop-file-validate", entry) == b""
    assert f'Exec="{release.parent}/Zoë\'s 100%% \\\\$pare/parlour/parlour" %F' in entry.read_text().splitlines()
    assert (data / "icons/hicolor/scalable/apps/parlour.svg").exists()
    play_a_match(launch(release / "parlour/parlour"))
