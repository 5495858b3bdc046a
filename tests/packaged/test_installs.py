import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT
from support.programs import PROGRAMS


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
    assert run(place / "bin/parlour-cli", "check", PROGRAMS / "examples/cards/right").startswith(b"Passed all")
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
    licences = release / "licences"
    named = {re.sub(r"-\d.*", "", path.name).replace("-", "_").lower() for path in licences.iterdir()}
    assert named >= {"lgpl", "python", "pyinstaller", "numpy", "pyqtgraph", "openpyxl", "et_xmlfile"}
    assert named >= {"charset_normalizer", "msgspec", "tomli_w", "python_calamine", "pyyaml"}
    assert named >= {"ziglang", "wasmtime", "pyelftools", "tree_sitter", "tree_sitter_cpp", "tree_sitter_make"}
    (zig,) = licences.glob("ziglang-*/ziglang")
    assert (
        "LLVM Exceptions" in (zig / "lib/libcxx/LICENSE.TXT").read_text() and (zig / "lib/libc/wasi/LICENSE").exists()
    )
    assert "Permission is hereby granted" in (licences / "system/libxcb-cursor0.txt").read_text()
    inside_qt = (licences / "Qt-third-parties.txt").read_text("utf-8")
    assert [name for name in ("HarfBuzz", "FreeType", "PCRE2", "LibPNG", "Unicode") if name not in inside_qt] == []


def test_the_release_holds_a_licence_for_each_library_inside_calamine(release):
    texts = {path.stem for path in release.glob("licences/standard/*")}
    (components,) = release.glob("licences/python?calamine-*/COMPONENTS.txt")
    expressions = re.findall("^    Under (.*)", components.read_text("utf-8"), re.MULTILINE)
    choices = [set(re.findall(r"[\w.-]+", part)) for each in expressions for part in each.split(" AND ")]
    assert choices and [choice for choice in choices if not choice & texts] == []


def test_the_release_adds_itself_to_the_menu_opens_leagues_and_leaves_again(release, environment, launch, folder):
    league = shutil.copy(ROOT / "resources/parlour_resources/samples/sample.league", folder / "Our year.league")
    run(release / "add-to-menu.sh", env=environment)
    data = Path(environment["HOME"], ".local/share")
    entry = data / "applications/parlour.desktop"
    assert run("desktop-file-validate", entry) == b""
    assert (data / "icons/hicolor/scalable/apps/parlour.svg").exists()
    # What a file manager does on a double-click. The shell stays, since gio does not.
    app = launch("sh", "-c", 'gio open "$0" && exec sleep 600', league)
    app.wait_for_title("Our year.league – Parlour")
    run(release / "add-to-menu.sh", "--remove", env=environment)
    assert b"parlour" not in run("gio", "info", "--attributes", "standard::content-type", league, env=environment)
    assert not entry.exists()
