import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from parlour_desktop.shell.window import MainWindow
from parlour_desktop.ui.look.theme import QT_ARGUMENTS
from support.user import User


@pytest.fixture(scope="session", autouse=True)
def _plain_qt(tmp_path_factory):
    """Qt's own file dialog on every platform, and none of its settings in the real home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar)
        yield


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Each typed score writes a recovery copy. The core's tests hold that a save reaches the disk."""
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture(scope="session")
def qapp_args():
    return QT_ARGUMENTS


@pytest.fixture
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def start(qtbot, home):
    """Starts a Parlour, and gives its user."""
    users = []

    def start(*paths, answers=(), resize=True):
        for earlier in users:
            earlier.leave()
        window = MainWindow(home)
        if resize:
            window.resize(1024, 640)
        window.show()
        users.append(user := User(window).will(*answers))
        user.settle()
        window.start(paths)
        user.settle()
        return user

    yield start
    for user in users:
        for tab in user.window.tabs.values():
            tab.stop()
        user.window.hide()
        user.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for user in users:
        user.leave()


@pytest.fixture
def user(start):
    return start()


@pytest.fixture
def window(user):
    return user.window
