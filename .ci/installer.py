"""Makes the Windows installer from the Windows release archive, on any system that has NSIS.

python .ci/installer.py dist/release/parlour-VERSION-windows-amd64.zip
"""

import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from checker_files import is_checkers


def build_installer(archive: Path) -> None:
    # NSIS does not put itself on the PATH.
    makensis = shutil.which("makensis") or shutil.which(r"C:\Program Files (x86)\NSIS\makensis.exe")
    if not makensis:
        sys.exit("The installer needs NSIS. Install it, or give release.py --no-installer.")
    target = archive.resolve().with_name(f"{archive.stem}-setup.exe")
    with TemporaryDirectory() as scratch:
        shutil.copytree(Path(__file__).parent / "windows", scratch, dirs_exist_ok=True)
        shutil.unpack_archive(archive, scratch)
        top = Path(scratch, archive.stem)
        # The programs go at the top of the installed folder, beside the manual and the licences.
        files = (top / "parlour").rename(Path(scratch, "files"))
        shutil.copytree(top, files, dirs_exist_ok=True)
        Path(scratch, "removals.nsh").write_text(removals(files), "utf-8-sig")
        move_checker(files, Path(scratch, "checker"))
        names = {"VERSION": archive.stem.split("-")[1], "TARGET": target}
        options = ["-V2", "-WX", *(f"-D{name}={value}" for name, value in names.items())]
        subprocess.run([makensis, *options, "parlour.nsi"], cwd=scratch, check=True)
    print(target)


def move_checker(files: Path, checker: Path) -> None:
    """Its files are a section of their own, which a user may leave out."""
    checker.mkdir()
    for path in [*files.glob("*"), *files.glob("_internal/*")]:
        if is_checkers(name := path.relative_to(files)):
            (checker / name).parent.mkdir(exist_ok=True)
            path.rename(checker / name)


def removals(folder: Path) -> str:
    """The uninstaller's orders. They name each file, so that whatever a user has put among them stays."""
    orders = []
    for path in sorted(folder.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(folder))).replace("$", "$$")
        orders.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n')
    return "".join(orders)


if __name__ == "__main__":
    build_installer(Path(sys.argv[1]))
