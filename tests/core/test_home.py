import subprocess
import sys

from parlour_core.home import home_folder

QTS_FOLDER = (
    "from PySide6.QtCore import QCoreApplication, QStandardPaths as Paths\n"
    "QCoreApplication.setApplicationName('Parlour')\n"
    "print(Paths.writableLocation(Paths.StandardLocation.AppLocalDataLocation))"
)


def test_it_is_the_folder_that_qt_chooses(monkeypatch, tmp_path):
    monkeypatch.delenv("PARLOUR_HOME", raising=False)
    for data in ("", "relative", str(tmp_path)):
        monkeypatch.setenv("XDG_DATA_HOME", data)
        assert (
            home_folder().as_posix() == subprocess.check_output([sys.executable, "-c", QTS_FOLDER], text=True).strip()
        )


def test_a_user_may_choose_another(monkeypatch, tmp_path):
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path))
    assert home_folder() == tmp_path
