"""Every figure in docs/speed.md, from one run. Needs Linux, g++, Xvfb, openbox, xprop and a built dist/parlour."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import processes
import starting


def main() -> None:
    parts = sys.argv[1:] or ["start", "window", "growth", "experiment", "league"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PARLOUR_HOME"] = str(folder / "home")
        # Every Python process gets compiled modules, as an installed one has.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "compiled")
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24"], stdout=subprocess.PIPE)
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().decode().strip()}"
        manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
        time.sleep(1)
        try:
            for part in parts:
                if part == "start":
                    starting.measure()
                elif part == "window":
                    subprocess.run([sys.executable, Path(__file__).with_name("window.py"), folder], check=True)
                else:
                    getattr(processes, part)(folder)
        finally:
            manager.terminate()
            server.terminate()


if __name__ == "__main__":
    main()
