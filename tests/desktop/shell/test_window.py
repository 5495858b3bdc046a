import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QObject, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAccessible,
    QAction,
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShortcutEvent,
    QTextDocument,
)
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTabWidget,
    QWidget,
)

from parlour_desktop.shell import system
from parlour_desktop.shell.games import GAMES
from parlour_desktop.shell.manual import Manual
from parlour_desktop.ui.look import theme
from support import EXAMPLES, TESTS, example, linux_only
from support.leaguetab import turn_to
from support.sheet_preview import with_usual_rules

MARKUP = "<b>A&B</b>"


def every_page(user):
    """Show each tab, and each page within it."""
    for game in GAMES:
        tab = user.window.show_tab(game)
        for pages in tab.findChildren(QTabWidget):
            for index in [*range(1, pages.count()), 0]:
                pages.setCurrentIndex(index)
                user.settle()
                yield tab


def test_dropped_files_go_to_their_tabs(user, window, write):
    paths = [
        *(EXAMPLES / name for name in ("bob.txt", "league.csv", "match.txt", "alice.txt")),
        write("r", "Field\nAD"),
    ]
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    user.will(with_usual_rules(user))
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(300, 300), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    user.wait_until(lambda: len(window.tabs) == 4 and window.tabs["mapmakers"].document.paths)
    assert [window.tabs[game].document.name for game in GAMES[:4]] == [
        "match.txt",
        "alice.txt and bob.txt",
        "r",
        "league",
    ]


@pytest.mark.parametrize("game", GAMES[:3])
def test_the_transport_bar(user, window, game):
    user.click_tab(window.tab_bar, game.title())
    transport = window.tab.transport
    assert (transport.turn, user.button("Restart").isEnabled()) == (0, False)
    user.press("Space", "Space", "Ctrl+Right")
    user.click("Back")
    assert transport.position.text() == f"Turn 2 of {transport.turns}"
    transport.slider.setFocus()
    user.press("Right")
    assert window.tab.log.model().rowCount() == 3
    user.click("Play")
    user.click("Restart")
    assert (transport.playing, transport.turn) == (False, 0)
    transport.speed.setFocus()
    user.press("End", "F5")
    user.wait_until(lambda: not transport.playing)
    assert (transport.turn, user.button("Next turn").isEnabled()) == (transport.turns, False)


def test_arrows_stay_on_the_tab_bar_but_a_shortcut_goes_into_the_tab(user, window):
    window.tab_bar.setFocus()
    user.press("Right", "Right")
    assert (window.game, window.tab_bar.hasFocus()) == ("mapmakers", True)
    user.press("Ctrl+2", "Space")
    assert window.tab.transport.turn == 1


def test_a_new_file_or_closing_stops_playback(user, window):
    user.click("Play")
    user.open(EXAMPLES / "match.txt")
    assert not window.tab.transport.playing
    user.press("Ctrl+Home", "F5")
    assert window.close()
    assert not window.tab.transport.playing


def test_size_tab_folder_recent_files_and_theme_come_back(start, user, window, write):
    path = write("A&B.txt", example("match.txt"))
    user.open(path)
    user.menu("View", "Dark")
    user.press("Ctrl+2")
    window.resize(window.width(), 600)
    window.close()
    theme.apply_theme("light")
    again = start(resize=False)
    assert (again.window.game, again.window.height(), theme.colours()) == ("cards", 600, theme.DARK)
    again.will(lambda dialog: (again.read.append(dialog.directory().path()), again.press("Escape"))).press("Ctrl+O")
    assert again.read[-1] == path.parent.as_posix()
    again.menu("File", "Open recent", "AB.txt")
    assert (again.window.tab.document.paths, again.window.menus.recent.actions()[0].text()[:8]) == ([path], "A&&B.txt")


def test_a_position_off_every_screen_opens_visible(start, window):
    window.move(30_000, 30_000)
    window.close()
    again = start(resize=False).window
    assert again.screen().availableGeometry().intersects(again.geometry())


@pytest.mark.parametrize("value", ["@Variant(\\0\\0)", "1e999", '"\\"x\\""', '"[[], 5, [7]]"', "-4", "true", "\udcff"])
def test_damaged_settings_give_the_defaults(start, home, value):
    keys = [
        "geometry",
        "tab",
        "theme",
        "zoom",
        "recent",
        "folder",
        "mapmakers\\rows",
        "mapmakers\\rules",
        "mapmakers\\seed",
    ]
    (home / "preferences.ini").write_text("".join(f"{key}={value}\n" for key in keys), errors="surrogateescape")
    user = start(resize=False)
    user.menu("File", "Open sample")
    assert (user.window.game, user.window.appearance.theme) == ("bowling", "system")
    assert user.window.show_tab("mapmakers").race.region.rows == 10


def test_names_stay_literal(user, window, write):
    user.open(write("[*] & co.txt".replace("*", "*" * (os.name == "posix")), f"{MARKUP}\n{MARKUP}\nX\n\nB\nBo\n?"))
    tip = QTextDocument()
    tip.setHtml(window.tab.scorer.cards[0].card.index(0, 0).data(Qt.ToolTipRole))
    assert tip.toPlainText() == MARKUP
    assert window.windowHandle().title().startswith(window.tab.document.name)
    user.open(
        write("l.csv", example("league.csv").replace("Pin Pals", MARKUP).replace("Mei Lin", MARKUP)),
        then=[with_usual_rules(user)],
    )
    user.press("Ctrl+3")
    user.fill("First mapmaker's name", f"{MARKUP}\n")
    labels = {label for tab in every_page(user) for label in tab.findChildren(QLabel) if MARKUP in label.text()}

    def look(dialog):
        labels = [label for label in dialog.findChildren(QLabel) if MARKUP in label.text()]
        assert {label.textFormat() for label in labels} == {Qt.PlainText}
        user.press("Escape")

    assert len(labels) >= 4
    assert {label.textFormat() for label in labels} == {Qt.PlainText}
    user.press("Ctrl+4")
    turn_to(user, "Scores")
    user.will(look).click("Date, forfeit or ruling…")


def test_everything_has_a_name_and_the_tab_key_reaches_it(user, window):
    for tab in every_page(user):
        controls = [w for w in tab.findChildren(QWidget) if w.isVisible() and w.isEnabled() and not w.focusProxy()]
        reached = set()
        for _ in range(70):
            QApplication.sendEvent(window, QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key_Tab, Qt.NoModifier))
            reached.add(QApplication.focusWidget())
        for widget in controls:
            painted = (
                "paintEvent" in vars(type(widget))
                and not isinstance(widget, QLabel)
                and type(widget).__module__.startswith("parlour")
            )
            if widget.focusPolicy() & Qt.TabFocus or isinstance(widget, QAbstractButton):
                assert widget in reached, widget
            if painted or widget in reached:
                assert QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name), widget


def test_nothing_is_clipped_at_1024_by_640(user, window, write):
    name = "Maximiliana Woodward"
    user.open(write("m.txt", (f"{name}\n" + f"{name}\nX\n" * 5 + "\n") * 2))
    assert not any(card.verticalScrollBar().isVisible() for card in window.tab.scorer.cards)
    for tab in every_page(user):
        assert window.pages.viewport().size() == window.pages.size() == tab.size(), "the tab scrolls"
        for widget in (*tab.findChildren(QAbstractButton), *tab.findChildren(QLabel)):
            assert not widget.isVisible() or widget.width() >= widget.minimumSizeHint().width(), widget.text()
        for view in tab.findChildren(QAbstractItemView):
            is_meant_to_scroll = view.horizontalScrollBarPolicy() == Qt.ScrollBarAlwaysOn
            assert is_meant_to_scroll or not view.horizontalScrollBar().isVisible(), view.accessibleName()


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_nothing_is_clipped_when_scaled(scale):
    test = f"{__file__}::test_nothing_is_clipped_at_1024_by_640"
    environment = {**os.environ, "QT_SCALE_FACTOR": scale}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-n0", test], env=environment, cwd=TESTS.parent, capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode()


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_the_contrast_that_wcag_asks_for(colours):
    def luminance(name):
        linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in QColor(name).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    inks = (colours.text, colours.muted, colours.danger, *colours.sides)
    pairs = [(ink, paper) for ink in inks for paper in (colours.panel, colours.window, colours.tint)]
    pairs += [(colours.on_accent, colours.accent), (colours.text, colours.highlight), (theme.GOLD, colours.felt)]
    for pair in pairs:
        low, high = sorted(map(luminance, pair))
        assert high / low >= 4.5, pair


def test_the_theme_follows_the_system_until_one_is_chosen(user, window, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(hints, "colorScheme", lambda: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert window.grab().toImage().pixelColor(3, 300).name() == theme.DARK.window
    user.menu("View", "Light")
    assert window.grab().toImage().pixelColor(3, 300).name() == theme.LIGHT.window


def test_every_model_passes_the_model_tester(user, window, qtmodeltester):
    views = {view for tab in every_page(user) for view in tab.findChildren(QAbstractItemView)}
    models = {view.model() for view in views if type(view.model()).__module__.startswith("parlour")}
    models |= {view.map for view in window.tabs["mapmakers"].board.maps}
    assert len({type(model) for model in models}) == 5
    watching = [
        QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning) for model in models
    ]
    user.will(with_usual_rules(user))
    window.open_files([EXAMPLES / name for name in ("match.txt", "alice.txt", "bob.txt", "league.csv")])
    for game in GAMES[:3]:
        for turn in (3, 1):
            window.tabs[game].transport.jump(turn)
    watching.clear()
    for model in models:
        qtmodeltester.check(model)


def test_help_shows_the_manuals_page_for_the_tab(user, window):
    user.press("Ctrl+2", "F1")
    title = (TESTS.parent / "docs/manual/cards.md").read_text("utf-8").splitlines()[0].removeprefix("# ")
    assert window.findChild(Manual).text.toPlainText().startswith(title)


def test_help_lists_every_page_and_follows_links(user, window):
    user.press("F1")
    manual = window.findChild(Manual)
    assert manual.contents.count() == len([*(TESTS.parent / "docs/manual").glob("*.md")])
    manual.text.anchorClicked.emit(QUrl("window.md#shortcuts"))
    assert (manual.contents.currentRow(), manual.text.verticalScrollBar().value() > 0) == (1, True)


def shortcuts_in_the_manual():
    table = (TESTS.parent / "docs/manual/window.md").read_text("utf-8").partition("| Keys |")[2]
    listed = [keys for line in table.splitlines()[2:] for keys in line.split("|")[1].strip().split(", ")]
    assert len(listed) > 20
    return [QKeySequence(keys.replace("plus", "+").replace("minus", "-")) for keys in listed]


def test_every_shortcut_in_the_manual_is_in_a_menu(user, window):
    bound = {keys for tab in every_page(user) for each in window.findChildren(QAction) for keys in each.shortcuts()}
    assert not [keys for keys in shortcuts_in_the_manual() if keys not in bound]


class Catcher(QObject):
    """Stands between a shortcut and its command."""

    def __init__(self):
        super().__init__()
        self.caught = []

    def eventFilter(self, command, event):
        if is_shortcut := isinstance(event, QShortcutEvent):
            self.caught.append("ambiguous" if event.isAmbiguous() else event.key())
        return is_shortcut


def test_every_shortcut_works_wherever_the_focus_rests(user, window):
    catcher, tried, lost = Catcher(), set(), []
    for tab in every_page(user):
        commands = [each for menu in window.menuBar().actions() for each in menu.menu().actions() if each.isEnabled()]
        for command in commands:
            command.installEventFilter(catcher)
        live = [keys for keys in shortcuts_in_the_manual() if any(keys in each.shortcuts() for each in commands)]
        for widget in tab.findChildren(QWidget):
            if widget in tried or not (widget.isVisible() and widget.isEnabled() and widget.focusPolicy()):
                continue
            tried.add(widget)
            widget.setFocus()
            is_text = isinstance(widget, QLineEdit | QAbstractSpinBox | QPlainTextEdit)
            for keys in live:
                if not (is_text and keys.toString() in ("Ctrl+C", "Ctrl+V")):
                    catcher.caught.clear()
                    QTest.keyClick(window.focusWidget(), keys[0].key(), keys[0].keyboardModifiers())
                    if catcher.caught != [keys]:
                        lost.append((widget.accessibleName() or widget, keys.toString()))
    assert (len(tried) > 60, lost) == (True, [])


def test_zoom_enlarges_every_tab_within_the_same_window_and_comes_back(start, user, window):
    def heights():
        widgets = {w for tab in every_page(user) for w in tab.findChildren(QWidget) if w.isVisible()}
        return {
            w: w.font().pointSizeF() for w in widgets if isinstance(w, QLabel | QAbstractButton | QAbstractItemView)
        }

    before = heights()
    user.press("Ctrl++", "Ctrl+=", "Ctrl++", "Ctrl++", "Ctrl+-")
    assert window.size().toTuple() == (1024, 640)
    assert not [w for w, size in heights().items() if w in before and round(size / before[w], 1) != 1.5]
    user.press("Ctrl+0")
    assert {round(size / before[w], 1) for w, size in heights().items() if w in before} == {1}
    user.press("Ctrl+-")
    window.close()
    assert start().window.appearance.zoom == 90


@pytest.mark.parametrize("tab", ["Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5"])
@pytest.mark.parametrize("way_out", ["F11", "Escape"])
def test_the_full_screen_hides_the_tools_until_it_is_left(user, window, tab, way_out):
    user.press("F11", tab)
    assert (window.isFullScreen(), window.header.isVisible(), "Esc" in window.message.text()) == (True, False, True)
    user.press(way_out)
    assert (window.isFullScreen(), window.header.isVisible()) == (False, True)


def test_escape_first_puts_out_a_frames_lights_or_gives_up_an_entry(user, window):
    user.press("F11", "Ctrl+End")
    user.click_cell(window.tab.scorer.cards[0], 0, 9)
    user.press("F2", "Escape", "Escape")
    assert (window.isFullScreen(), window.tab.scoreboard.explanation) == (True, "")
    user.press("Escape")
    assert not window.isFullScreen()


def test_panels_that_are_put_away_leave_their_room_to_the_board(user, window):
    user.press("F9", "Ctrl+3")
    tab = window.tab
    user.find("Seed").setFocus()
    assert (tab.side_panel.isVisible(), tab.settings.isVisible()) == (False, True)
    user.press("F8")
    assert (tab.board.width() > 0.95 * window.width(), tab.transport.next_button.hasFocus()) == (True, True)
    user.menu("Game", "Sweep")
    assert not tab.settings.isVisible()
    user.type("50")
    assert tab.sweep.runs.number == 50
    user.click_tab(tab.pages.tabBar(), "Race")
    user.menu("View", "Side panel")
    assert (tab.side_panel.isVisible(), tab.settings.isVisible()) == (True, False)


@pytest.mark.parametrize("tab", ["Ctrl+1", "Ctrl+2", "Ctrl+3"])
def test_a_presenters_clicker_steps_through_the_turns(user, window, tab):
    user.press(tab, "PgDown", "PgDown", "PgDown", "PgUp")
    assert window.tab.transport.turn == 2


def test_a_tab_that_was_zoomed_out_of_sight_is_laid_out_afresh(user, window):
    window.resize(1366, 768)
    user.press("Ctrl+3", "Ctrl+2", "Ctrl+1", *["Ctrl++"] * 5)
    for keys in ("Ctrl+3", "Ctrl+2"):
        user.press(keys)
        user.settle()
        for widget in (*window.tab.findChildren(QLabel), *window.tab.findChildren(QTabBar)):
            least = widget.minimumSizeHint()
            assert not widget.isVisible() or widget.size().expandedTo(least) == widget.size(), widget
        assert window.pages.viewport().size() == window.tab.size(), "the tab scrolls"
    user.press("Ctrl+0")


def test_the_first_window_fits_the_screen_with_its_frame(start):
    window = start(resize=False).window
    assert window.screen().availableGeometry().contains(window.frameGeometry())


def test_files_that_macos_sends_are_opened_together(home):
    script = (
        "import sys; from PySide6.QtGui import QFileOpenEvent; from parlour_desktop.shell import app, window\n"
        "def finder(window, _):\n"
        "    report = lambda: window.tab.document.paths and (print(window.tab.document.name), qApp.exit())\n"
        "    window.state_changed.connect(report)\n"
        "    for name in sys.argv[1:]: qApp.sendEvent(qApp, QFileOpenEvent(name))\n"
        "window.MainWindow.start = finder; app.run(['parlour'])"
    )
    command = [sys.executable, "-c", script, EXAMPLES / "bob.txt", EXAMPLES / "alice.txt"]
    run = subprocess.run(command, env={**os.environ, "PARLOUR_HOME": str(home)}, capture_output=True, timeout=120)
    assert run.stdout.startswith(b"alice.txt and bob.txt"), run.stderr


def test_starting_builds_one_tab_and_loads_nothing_heavy(home):
    script = (
        "import sys, pathlib; from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from parlour_desktop.shell.window import MainWindow\n"
        "window = MainWindow(pathlib.Path(sys.argv[1])); window.show(); app.processEvents(); print(*sys.modules)"
    )
    loaded = set(subprocess.run([sys.executable, "-c", script, home], capture_output=True).stdout.decode().split())
    assert "parlour_desktop.bowling.tab" in loaded
    assert not loaded & {"numpy", "pyqtgraph", "openpyxl", "parlour_desktop.cards.tab", "parlour_desktop.league.tab"}


@linux_only
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    assert system.display_problem_message() == ""
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setitem(system.XCB_LIBRARIES, "libnot-here.so.1", "libnot-here1")
    assert system.display_problem_message().split("apt install")[1].split()[-1] == "libnot-here1"
