"""The packaged app on a secretary's second and third start, and after a kill."""

import os
import signal
from dataclasses import replace
from pathlib import Path

from parlour_core.league.storage.leaguefile import read_league, write_league
from support import ROOT, eventually
from support.nights import level_league
from support.screen import App

WINDOW = ROOT / "dist/parlour/parlour"


def test_each_start_opens_the_league_asked_for_and_a_killed_night_is_restored(launch, environment, folder):
    monday, friday = (folder / f"{name}.league" for name in ("Monday", "Friday"))
    for path in (monday, friday):
        path.write_text(write_league(replace(level_league(), name=path.stem)), "utf-8")
    for path in (monday, friday):
        app = launch(WINDOW, path)
        app.wait_for_title(f"{path.name} – Parlour")
        app.quit()

    app = launch(WINDOW)
    app.wait_for_title("Friday.league – Parlour")
    app.press(*"171", "Return", *"172", "Return")
    copies = Path(environment["HOME"], ".local/share/Parlour/recovery")
    eventually(lambda: any("171" in (text := x.read_text()) and "172" in text for x in copies.glob("*.json")))
    os.killpg(app.process.pid, signal.SIGKILL)
    app.process.wait()

    app = App([WINDOW, friday], environment)
    try:
        app.wait_for_title("Restore the changes to Friday.league?")
        app.press("Return")
        app.wait_for_title("– Parlour")
        app.press("ctrl+s")
        app.quit()
    finally:
        app.process.kill()
    assert read_league(friday.read_text("utf-8")).weeks[0].matches[0].sides[0].lines[0].recorded == (171, 172)
    assert read_league(monday.read_text("utf-8")).latest_week == 0
