"""Packs what build.spec made into dist/release: archives with the licences of what they bundle, and the installer."""

import platform
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from checker_files import is_checkers
from installer import build_installer
from notices import gather_notices

from parlour_core import __version__

HERE = Path(__file__).parent
ROOT = HERE.parent
DIST = ROOT / "dist"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]
MOST_MIB = {"linux": 190, "windows": 130}
CHECKER_MIB = 230


def refuse_if_too_large(app: Path) -> None:
    sizes = {path.relative_to(app): path.lstat().st_size / 2**20 for path in app.rglob("*") if not path.is_dir()}
    checker = sum(mib for name, mib in sizes.items() if is_checkers(name))
    rest = sum(sizes.values()) - checker
    print(f"{app} takes {rest:.1f} MiB, and its checker {checker:.1f} MiB more")
    if SYSTEM in MOST_MIB and (rest >= MOST_MIB[SYSTEM] or checker >= CHECKER_MIB):
        limits = f"{MOST_MIB[SYSTEM]} and {CHECKER_MIB} MiB"
        sys.exit(f"They must stay under {limits}. Leave out what Parlour does not use, in build.spec.")


def pack(name: str, *contents: Path) -> Path:
    with TemporaryDirectory() as scratch:
        top = Path(scratch, f"{name}-{__version__}-{SYSTEM}-{platform.machine().lower()}")
        gather_notices(top / "licences")
        for path in (*contents, ROOT / "docs/manual", ROOT / "LICENSE", ROOT / "CHANGELOG.md"):
            if path.is_dir():
                shutil.copytree(path, top / path.name, symlinks=True)
            else:
                shutil.copy(path, top)
        # A zip file would lose the symbolic links and the permission to run.
        form = "zip" if SYSTEM == "windows" else "gztar"
        archive = Path(shutil.make_archive(str(DIST / "release" / top.name), form, scratch, top.name))
    print(archive)
    return archive


def main() -> None:
    shutil.rmtree(DIST / "release", ignore_errors=True)
    app = DIST / ("Parlour.app" if SYSTEM == "macos" else "parlour")
    refuse_if_too_large(app)
    extras = {
        "linux": [*(HERE / "linux").iterdir(), ROOT / "resources/parlour_resources/icons/parlour.svg"],
        "windows": [ROOT / "build/build/parlour.ico"],
        "macos": [],
    }
    archive = pack("parlour", app, *extras[SYSTEM])
    pack("parlour-standalone", next(DIST.glob("parlour-standalone*")))
    if SYSTEM == "windows" and "--no-installer" not in sys.argv:
        build_installer(archive)


if __name__ == "__main__":
    main()
