"""Packs what build.spec made into release archives in dist/release, each with the licences of what it bundles."""

import ast
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution, packages_distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_core import __version__

HERE = Path(__file__).parent
ROOT = HERE.parent
DIST = ROOT / "dist"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]


def bundled() -> list[tuple[str, str, str]]:
    """The name, source and kind of each file in the bundle, from PyInstaller's table of contents."""
    return list(ast.literal_eval((ROOT / "build/build/COLLECT-00.toc").read_text("utf-8"))[-1])


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def add_python_licences(folder: Path) -> None:
    owners = packages_distributions()
    modules = {Path(name).parts[0].removesuffix(".pyc") for name, *_ in bundled()}
    # PyInstaller's own code starts each program.
    for name in {"pyinstaller", *(owner for module in modules for owner in owners.get(module, ()))} - {"parlour"}:
        package = distribution(name)
        for file in package.files or ():
            if file.parts[0].endswith(".dist-info") and re.search("licen[cs]e|copying", str(file), re.IGNORECASE):
                inside = (part for part in file.parts[1:] if part != "licenses")
                copy(Path(file.locate()), folder.joinpath(f"{name}-{package.version}", *inside))
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    terms = next(path for place in places if (path := place / "LICENSE.txt").exists())
    copy(terms, folder / f"Python-{platform.python_version()}" / terms.name)


def add_system_licences(folder: Path) -> None:
    """Those of the Debian or Ubuntu packages whose libraries are in the bundle."""
    libraries = [f"*/{name}" for name, source, _ in bundled() if re.match("(/usr)?/lib/[^p]", source)]
    owners = subprocess.run(["dpkg-query", "--search", *libraries], stdout=subprocess.PIPE, text=True, check=True)
    for package in set(re.findall(r"^[^:\s]+", owners.stdout, re.MULTILINE)):
        copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")


def pack(name: str, app: Path, *extras: Path) -> None:
    with TemporaryDirectory() as scratch:
        top = Path(scratch, f"{name}-{__version__}-{SYSTEM}-{platform.machine().lower()}")
        shutil.copytree(HERE / "licences", top / "licences")
        add_python_licences(top / "licences")
        if SYSTEM == "linux":
            add_system_licences(top / "licences/system")
        shutil.copytree(ROOT / "docs/manual", top / "manual")
        for path in (app, ROOT / "LICENSE", ROOT / "CHANGELOG.md", *extras):
            if path.is_dir():
                shutil.copytree(path, top / path.name, symlinks=True)
            else:
                copy(path, top / path.name)
        # A zip file would lose the symbolic links and the permission to run.
        form = "zip" if SYSTEM == "windows" else "gztar"
        print(shutil.make_archive(str(DIST / "release" / top.name), form, scratch, top.name))


def main() -> None:
    shutil.rmtree(DIST / "release", ignore_errors=True)
    for_the_menu = [*(HERE / "linux").iterdir(), ROOT / "resources/parlour_resources/icons/parlour.svg"]
    pack("parlour", DIST / ("Parlour.app" if SYSTEM == "macos" else "parlour"), *for_the_menu * (SYSTEM == "linux"))
    pack("parlour-standalone", next(DIST.glob("parlour-standalone*")))


if __name__ == "__main__":
    main()
