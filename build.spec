# Builds dist/parlour/ (parlour, parlour-cli and the checker), dist/parlour-standalone and, on macOS, dist/Parlour.app.
import plistlib
import py_compile
import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from parlour_core import __version__
from parlour_core.checking.box import library
from parlour_core.checking.box.engine.pool import BUNDLED_NAME
from parlour_core.checking.box.tools import BUNDLED_FOLDER, zig_program
from parlour_desktop.shell.system import XCB_LIBRARIES

ROOT = Path(CONF["specpath"])
is_checkers = runpy.run_path(str(ROOT / ".ci/checker_files.py"))["is_checkers"]

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools", "pyqtgraph.opengl", "pyqtgraph.examples"),
    *("tkinter", "ssl", "_ssl", "_hashlib", "readline", "sqlite3", "setuptools", "pytest", "hypothesis", "mypy"),
    *("numpy.random", "numpy.fft", "numpy.polynomial", "numpy.testing", "numpy.f2py", "pydoc_data", "ziglang"),
    *("asyncio", "http", "xmlrpc", "_pydecimal"),
]
# They would run at every start, for child processes that Parlour never makes and an archive that it does not have.
UNUSED_HOOKS = re.compile("pyi_rth_.*(multiprocess|pkgutil)")
UNUSED_FILES = re.compile(
    r"translations/|Qt6?(Network|Qml|Quick|Pdf|EglFS|EglFs|VirtualKeyboard)|/(tls|networkinformation|generic)/"
    r"|egldeviceintegrations|q(eglfs|linuxfb|vnc|minimal|vkkhrdisplay|gtk3)|imageformats/(?!(lib)?q(svg|ico)\b)"
    r"|opengl32sw|qdirect2d|pyqtgraph/icons/peegee|ziglang-.*dist-info"
)


def stripped(name, source, kind):
    """Some libraries without their debugging symbols. strip damages NumPy's, and those laid out by BOLT."""
    is_pythons = name.startswith(("libpython", "python3")) and "bolt" not in sysconfig.get_config_var("CONFIG_ARGS")
    if is_pythons or name.startswith(("tree_sitter", "wasmtime", "yaml")):
        copy = Path(CONF["workpath"]) / f"stripped-{name.replace('/', '-')}"
        subprocess.run(["strip", "--strip-debug", "-o", copy, source], check=True)
        return name, str(copy), kind
    return name, source, kind


def trimmed(analysis):
    """Drop the parts of Qt that Parlour never loads, and then the libraries that only they needed."""
    analysis.datas = [each for each in analysis.datas if not UNUSED_FILES.search(each[0].replace("\\", "/"))]
    analysis.scripts = [each for each in analysis.scripts if not UNUSED_HOOKS.search(each[0])]
    kept = [each for each in analysis.binaries if not UNUSED_FILES.search(each[0].replace("\\", "/"))]
    if sys.platform == "linux":
        from PyInstaller.depend.bindepend import get_imports

        own = [each for each in kept if "/" in each[0] or each[0].startswith("libpython")]
        needed = {Path(name).name for _, source, _ in own for name, _ in get_imports(source)}
        kept = [stripped(*each) for each in kept if each in own or each[0] in needed]
    analysis.binaries = kept
    return analysis


def analyse(script, hidden=(), datas=(), binaries=()):
    options = {"hiddenimports": list(hidden), "datas": list(datas), "binaries": list(binaries)}
    # Modules load faster from files of their own than from a compressed archive.
    return trimmed(Analysis([str(ROOT / script)], excludes=UNUSED_MODULES, noarchive=True, **options))


def compiler_and_library():
    """Of the ziglang package only the program is needed, since the library goes in ready built."""
    built = library.prepare(lambda *_: None)
    yield f"{BUNDLED_FOLDER}/{zig_program().name}", str(zig_program()), "BINARY"
    for name, folder in (("standard", built.standard), ("runtime", built.runtime)):
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            yield str(Path(BUNDLED_FOLDER, name, path.relative_to(folder))), str(path), "DATA"


def without_checker(files):
    return [each for each in files if not is_checkers(Path(each[0]))]


def compiled_shiboken_support():
    """PySide6 compiles these modules at every start, unless it finds them in shiboken6/files.dir."""
    embedded = sys.modules["signature_bootstrap"].prepare_zipfile()[1].zfile
    for name in embedded.namelist():
        if name.startswith("shibokensupport/") and name.endswith(".py"):
            source = embedded.extract(name, CONF["workpath"])
            compiled = py_compile.compile(source, f"{source}c", name, doraise=True)
            yield compiled, str(Path("shiboken6/files.dir", name).parent)


def app_icon():
    """The icon in the form that the platform puts into a program."""
    if suffix := {"win32": "ico", "darwin": "icns"}.get(sys.platform):
        side, path = 256 if suffix == "ico" else 1024, Path(CONF["workpath"]) / f"parlour.{suffix}"
        image = QImage(side, side, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(ROOT / "resources/parlour_resources/icons/parlour.svg")).render(painter)
        if not image.save(str(path)):
            sys.exit(f"Qt could not write {path}")
        return str(path)
    return None


def version_resource(description):
    """What Windows calls a program in Open with and the Task Manager."""
    if sys.platform != "win32":
        return None
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*Version(__version__).release, 0)
    words = {"ProductName": "Parlour", "FileDescription": description, "ProductVersion": __version__}
    # Both name the language and code page: English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in words.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([language])]
    return info.VSVersionInfo(info.FixedFileInfo(filevers=numbers, prodvers=numbers), parts)


# Games are imported by name, which PyInstaller cannot see.
core = collect_submodules("parlour_core")
window = analyse(
    "desktop/parlour_desktop/__main__.py",
    core + collect_submodules("parlour_desktop"),
    [
        *collect_data_files("parlour_resources"),
        (str(ROOT / "docs/manual/*.md"), "parlour_manual"),
        (str(ROOT / "docs/manual/pictures/*.png"), "parlour_manual/pictures"),
        *compiled_shiboken_support(),
    ],
)
console = analyse("core/parlour_core/cli/__main__.py", core)
wasmtime = collect_dynamic_libs("wasmtime", search_patterns=["*.so", "*.dll", "*.dylib"])
engine = analyse("core/parlour_core/checking/box/engine/__main__.py", binaries=wasmtime)

if sys.platform == "linux":
    # PyInstaller bundles these only if this machine has them, and says nothing if it does not.
    bundled = {Path(name).name for name, *_ in window.binaries}
    if missing := [package for library, package in XCB_LIBRARIES.items() if library not in bundled]:
        sys.exit(f"The bundle could not open a window. Install these and build again: {' '.join(missing)}")

icon = app_icon()
code = PYZ(window.pure)
as_window = {"console": False, "icon": icon, "upx": False, "version": version_resource("Parlour")}
as_console = {"console": True, "icon": icon, "upx": False, "version": version_resource("Parlour's command line")}
as_engine = {"console": True, "icon": icon, "upx": False, "version": version_resource("Parlour's checker")}
folder = COLLECT(
    EXE(code, window.scripts, exclude_binaries=True, name="parlour", **as_window),
    EXE(PYZ(console.pure), console.scripts, exclude_binaries=True, name="parlour-cli", **as_console),
    EXE(PYZ(engine.pure), engine.scripts, exclude_binaries=True, name=BUNDLED_NAME, **as_engine),
    *(window.binaries, window.datas, console.binaries, console.datas, engine.binaries, engine.datas),
    list(compiler_and_library()),
    name="parlour",
    upx=False,
)
EXE(code, window.scripts, without_checker(window.binaries + window.datas), name="parlour-standalone", **as_window)

if sys.platform == "darwin":
    plist = plistlib.loads((ROOT / ".ci/macos/Info.plist").read_bytes())
    BUNDLE(
        folder, name="Parlour.app", icon=icon, bundle_identifier="app.parlour", version=__version__, info_plist=plist
    )
