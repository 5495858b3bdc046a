"""These tests need Linux, what .ci/run installs, and what it builds in dist/."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress

import pytest

from parlour_desktop.ui.look.theme import LIGHT
from support import EXAMPLES, eventually
from support.screen import App


@pytest.fixture(scope="session")
def display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        name = f":{server.stdout.readline().strip()}"
        environment = {**os.environ, "DISPLAY": name}
        # Without a window manager, keys get lost.
        with subprocess.Popen(["openbox"], env=environment) as manager:
            eventually(lambda: subprocess.run(["xdotool", "get_desktop"], env=environment).returncode == 0)
            yield name
            manager.terminate()
        server.terminate()


@pytest.fixture
def environment(display, tmp_path_factory):
    """A new user's, with nothing of this checkout in it."""
    return {"DISPLAY": display, "HOME": str(tmp_path_factory.mktemp("home")), "LANG": "C.UTF-8", "PATH": os.defpath}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLES, tmp_path / "examples")


@pytest.fixture
def launch(environment, folder):
    apps = []

    def launch(*command, cwd=folder, **options):
        apps.append(app := App(command, environment, cwd=cwd, start_new_session=True, **options))
        app.wait_for_title("– Parlour")
        return app

    yield launch
    for app in apps:
        with suppress(ProcessLookupError):
            os.killpg(app.process.pid, signal.SIGKILL)
        app.process.wait()


@pytest.fixture
def play_a_match(folder):
    """The main job: open a file through the dialog, click Next turn, and save the results."""

    def play(app):
        app.open(str(folder / "match.txt"), "match.txt")
        app.press("ctrl+Home")
        eventually(lambda: not app.patch_of(LIGHT.tint, 200, 2))
        app.click_the_prominent_button()
        eventually(lambda: app.patch_of(LIGHT.tint, 200, 2))  # the log's first line
        assert app.save_results(folder / "saved.txt").read_bytes() == (folder / "match.out").read_bytes()
        app.quit()

    return play
