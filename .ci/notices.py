"""Gathers the licences and notices of everything in the bundle."""

import ast
import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

HERE = Path(__file__).parent


def gather_notices(folder: Path) -> None:
    shutil.copytree(HERE / "licences", folder)
    add_python(folder)
    owners = packages_distributions()
    modules = {Path(name).parts[0].removesuffix(".pyc") for name, *_ in bundled()}
    # PyInstaller's own code starts each program. The checker's compiler and library come from ziglang.
    for name in {"pyinstaller", "ziglang", *(owner for module in modules for owner in owners.get(module, ()))} - {
        "parlour"
    }:
        add_package(folder, name)
    if sys.platform == "linux":
        add_system_libraries(folder / "system")


def bundled() -> list[tuple[str, str, str]]:
    """The name, source and kind of each file in the bundle, from PyInstaller's table of contents."""
    return list(ast.literal_eval((HERE.parent / "build/build/COLLECT-00.toc").read_text("utf-8"))[-1])


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def add_python(folder: Path) -> None:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    terms = next(path for place in places if (path := place / "LICENSE.txt").exists())
    write(folder / f"Python-{platform.python_version()}" / terms.name, terms.read_bytes())


def add_package(folder: Path, name: str) -> None:
    package = distribution(name)
    own = folder / f"{name}-{package.version}"
    for file in package.files or ():
        if not file.parts[0].endswith(".dist-info"):
            continue
        if re.search("licen[cs]e|copying", str(file), re.IGNORECASE):
            write(own.joinpath(*(part for part in file.parts[1:] if part != "licenses")), file.read_binary())
        elif file.name.endswith(".cyclonedx.json"):
            write(own / "COMPONENTS.txt", components(file.read_binary()).encode())


def components(bill_of_materials: bytes) -> str:
    """The libraries compiled into a package that is written in Rust."""
    lines = []
    for part in json.loads(bill_of_materials)["components"]:
        if part.get("scope") != "excluded":
            authors = part.get("author") or f"the authors of {part['name']}"
            licences = " AND ".join(each["expression"] for each in part["licenses"])
            lines.append(f"{part['name']} {part['version']}\n    By {authors}\n    Under {licences}\n")
    return "".join(lines)


def add_system_libraries(folder: Path) -> None:
    """The terms of the Debian or Ubuntu packages whose libraries are in the bundle."""
    libraries = [f"*/{name}" for name, source, _ in bundled() if re.match("(/usr)?/lib/[^p]", source)]
    owners = subprocess.run(["dpkg-query", "--search", *libraries], stdout=subprocess.PIPE, text=True, check=True)
    for package in set(re.findall(r"^[^:\s]+", owners.stdout, re.MULTILINE)):
        write(folder / f"{package}.txt", Path("/usr/share/doc", package, "copyright").read_bytes())
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
