"""Programs in real windows, driven from outside with xdotool."""

import subprocess
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PySide6.QtGui import QColor

from parlour_desktop.ui.look.theme import LIGHT
from support import eventually


class Program:
    def __init__(self, command, environment, **options):
        self._environment = environment
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, **options)

    def wait_for_title(self, ending):
        def showing():
            assert self.process.poll() is None, f"the program ended with status {self.process.returncode}"
            return self.title().endswith(ending)

        eventually(showing)

    def title(self):
        return self._run("xdotool", "getactivewindow", "getwindowname").decode().strip()

    def wait_for_window(self, title):
        """One that may be behind a dialog."""
        eventually(lambda: self._run("xdotool", "search", "--name", title))

    def press(self, *keys):
        self._run("xdotool", "key", "--delay", "100", *keys)

    def enter(self, text):
        self.press("ctrl+a")
        self._run("xdotool", "type", "--", text)
        self.press("Return")

    def photograph(self, path):
        self._run("import", "-window", "root", path)

    def _run(self, *command):
        return subprocess.run(command, env=self._environment, capture_output=True, timeout=60).stdout


class App(Program):
    """Parlour itself."""

    def wait_for_title(self, ending):
        super().wait_for_title(ending)
        # The window manager knows before Qt does, and Qt drops a shortcut meant for a window that is not yet active.
        eventually(lambda: self.patch_of(LIGHT.window, 40, 2))
        time.sleep(0.5)

    def open(self, text, title):
        self.press("ctrl+o")
        self.wait_for_title("Open")
        self.enter(text)
        self.wait_for_title(f"{title} – Parlour")

    def open_sheet(self, text, name):
        """The example sheet as a new league, by way of the preview."""
        self.press("ctrl+o")
        self.wait_for_title("Open")
        self.enter(text)
        self.wait_for_title(f"Open {name}")
        self.press(*["Tab"] * 4, "space")  # past the example's four questions, to Use the usual rules
        eventually(lambda: (button := self.patch_of(LIGHT.accent, 4, 20)) and button[1] > 600)  # Open
        self.press("Return")
        self.wait_for_title("– Parlour")

    def run_an_experiment(self):
        self.press("ctrl+3")
        self.wait_for_title("Drawn region – Parlour")
        self.press("alt+g", "x")
        eventually(lambda: (button := self.patch_of(LIGHT.accent, 4, 20)) and button[1] < 450)  # Run, not Next turn
        self.click_the_prominent_button()
        eventually(lambda: self.patch_of(LIGHT.sides[1], 2, 80))  # the second mapmaker's histogram

    def save_results(self, path, typed=None):
        self.press("ctrl+e")
        self.wait_for_title("Save results")
        self.enter(typed or str(path))
        eventually(path.exists)
        self.wait_for_title("– Parlour")
        return path

    def patch_of(self, colour, width, height):
        """The middle of the screen's lowest patch of one colour, if there is one."""
        _, size, _, pixels = self._run("import", "-window", "root", "-depth", "8", "ppm:-").split(b"\n", 3)
        picture = np.frombuffer(pixels, np.uint8).reshape(*map(int, reversed(size.split())), 3)
        matches = (picture == QColor(colour).getRgb()[:3]).all(axis=2)
        corners = np.argwhere(sliding_window_view(matches, (height, width)).all(axis=(2, 3)))
        return (corners[-1][1] + width // 2, corners[-1][0] + height // 2) if len(corners) else None

    def click_the_prominent_button(self):
        x, y = eventually(lambda: self.patch_of(LIGHT.accent, 4, 20))
        self._run("xdotool", "mousemove", str(x), str(y), "click", "1")

    def quit(self):
        self.press("ctrl+q")
        assert self.process.wait(60) == 0
