import pytest
from PySide6.QtWidgets import QLabel, QWidget

from parlour_desktop.ui.look.theme import LIGHT
from support import cli, example
from support.user import words_in


@pytest.fixture
def tab(user):
    user.click_tab(user.window.tab_bar, "Mapmakers")
    return user.window.tab


def rows(view):
    model = view.map
    return [" ".join(model.index(r, c).data() for c in range(model.columnCount())) for r in range(model.rowCount())]


def test_the_maps_end_as_the_printed_ones(user, tab):
    assert user.find("First mapmaker's name").text() == "Reimund Ochieng"
    user.click("Next turn")
    assert "".join(rows(tab.board.maps[0])).count("U") == 39
    assert tab.board.throws.outcome in example("mapmakers.out").splitlines()[1]
    user.press("Ctrl+End")
    for view, name in zip(tab.board.maps[::2], ("Reimund Ochieng", "Pamelia Angelina"), strict=True):
        assert "\n".join([name, *rows(view)]) in example("mapmakers.out")
    user.click("Show the region")
    assert not tab.board.maps[1].isVisible()


def test_the_keyboard_follows_the_page(user, tab):
    user.menu("Game", "Experiment")
    assert tab.experiment.runs.hasFocus()
    user.click_tab(tab.pages.tabBar(), "Race")
    user.press("Space")
    assert tab.transport.turn == 1


def test_settings_change_in_place_undo_and_come_back_but_never_count_as_modified(start, user, window, tab):
    user.fill("First mapmaker's name", "Zoë\n")
    user.fill("Seed", "4294967295\n")
    user.fill("Rows", "3\n")
    user.menu("Edit", "Undo")
    assert not window.isWindowModified()
    window.close()
    settings = start().window.tab.race.settings
    assert (settings.first, settings.seed, settings.rows) == ("Zoë", 2**32 - 1, 10)


def test_an_empty_name_is_refused(user, window, tab):
    user.fill("First mapmaker's name", "\n")
    assert ("cannot be empty" in user.refusal, tab.race.settings.first) == (True, "Reimund Ochieng")


def test_a_region_is_drawn_whole_and_the_right_way_up(user, tab, write):
    user.open(write("field.txt", "Field\nAPPPP\nDPPPP"))
    view = tab.board.maps[1]
    image = view.grab().toImage()
    corners = [view.cell_area(cell).topLeft().toPoint() for cell in ((0, 0), (1, 0), (0, 4))]
    assert [image.pixelColor(each.x() + 3, each.y() + 3).name() for each in corners] == [
        "#e9a08a",
        "#a9c3e0",
        "#f3dc6f",
    ]
    assert view.rect().contains(view.map_rectangle().toRect())
    assert not user.find("Rows").isEnabled()
    user.press("Ctrl+N")
    assert (tab.race.region.rows, tab.document.paths) == (10, [])


def test_the_largest_region_is_whole_with_a_lettered_close_up(user, tab):
    user.fill("Rows", "200\n")
    user.fill("Columns", "200\n")
    view = tab.board.maps[0]
    assert (view.has_letters, view.rect().contains(view.map_rectangle().toRect())) == (False, True)
    assert view.grab().toImage().pixelColor(view.map_rectangle().center().toPoint()).name() == LIGHT.window
    view.setFocus()
    user.press("Down", "Right", "Right")
    assert view.accessibleDescription() == "Row 2, column 3: unknown"


def test_a_saved_region_gives_the_same_race(user, tab, tmp_path):
    user.will([tmp_path / "garden"]).press("Ctrl+S")
    assert cli("mapmakers", "--region", tmp_path / "garden.txt").stdout.decode() == example("mapmakers.out")


def test_a_region_drawn_from_another_seed_is_not_saved_over_the_first_unasked(user, tab, tmp_path):
    user.will([first := tmp_path / "first.txt"]).press("Ctrl+S")
    before = first.read_text()
    user.fill("Seed", "5\n")
    user.will([second := tmp_path / "second.txt"]).press("Ctrl+S")
    assert first.read_text() == before != second.read_text()


def test_an_experiment_with_its_csv_results_and_a_replay(user, tab, tmp_path):
    user.find("Rules").setFocus()
    user.press("Down")
    user.click_tab(tab.pages.tabBar(), "Experiment")
    user.fill("Runs", "500")
    user.click("Save a CSV of every run")
    user.will([tmp_path / "runs"]).click("Run")
    user.wait_until(lambda: tab.experiment.result)
    user.will([tmp_path / "summary.txt"]).click("Save results")
    assert (tmp_path / "summary.txt").read_bytes() == cli("experiment", "--runs", 500, "--rules", "race").stdout
    assert sum(tab.experiment.charts[0].plot.getPlotItem().items[0].opts["height"]) == pytest.approx(100)
    user.click("The longest")
    runs = [list(map(int, row.split(","))) for row in (tmp_path / "runs.csv").read_text().splitlines()[1:]]
    assert (tab.board.isVisible(), tab.race.rounds) == (True, max(row[2] for row in runs))


def test_the_window_answers_during_an_experiment_which_cancel_or_closing_ends(user, window, tab):
    user.click_tab(tab.pages.tabBar(), "Experiment")
    user.fill("Runs", "10000000")
    user.click("Run")
    user.wait_until(lambda: tab.experiment.bar.value() > 0)
    user.click("Cancel")
    user.wait_until(tab.experiment.run.isEnabled)
    user.click("Run")
    assert window.close()
    assert tab.experiment.result is None


def test_the_draws_follow_the_turn_and_the_generator(start, user, window, tab):
    user.click_tab(tab.side.tabBar(), "Draws")
    assert tab.draws.table.copied()[2] == ["1311745886 % 100 = 86", "pollen"]
    user.fill("Rows", "1\n")
    user.fill("Columns", "2\n")
    user.fill("Seed", "1\n")
    user.find("Generator").setFocus()
    user.press("Down")
    user.click("Next turn")
    assert tab.draws.table.copied()[1:4] == [
        ["Try 1: a new cell", ""],
        ["6334 % 1 = 0", "row 1"],
        ["26500 % 2 = 0", "column 1"],
    ]
    window.close()
    assert start().find("Generator").currentText() == "Windows"


def test_a_sweep_under_redraw_says_why_and_offers_race(user, tab, tmp_path):
    user.menu("Game", "Sweep")
    user.fill("Runs", "40\n")
    user.wait_until(lambda: tab.sweep.result)
    assert "who goes first, always finishes in round 40" in words_in(tab.sweep)
    user.click("Try the race rules")
    user.wait_until(tab.sweep.run.isEnabled)
    assert ("always finishes" in words_in(tab.sweep), user.find("Rules").currentText()) == (False, "Race")
    assert [point.at for point in tab.sweep.chart.plot.curves[0].points] == [*range(50, 301, 25)]
    picture = tab.sweep.chart.grab().toImage()
    middle = range(picture.height() // 3, 2 * picture.height() // 3)
    assert set(LIGHT.sides) <= {picture.pixelColor(x, y).name() for x in range(0, picture.width(), 2) for y in middle}
    user.will([tmp_path / "sweep.txt"]).click("Save results")
    printed = cli("experiment", "--runs", 40, "--rules", "race", "--sweep", "max-rounds=50:300:25").stdout
    assert (tmp_path / "sweep.txt").read_bytes() == printed
    user.will([tmp_path / "sweep.pdf"]).click("Save results")
    assert b"/Subtype /Image\n/Width 19" in (tmp_path / "sweep.pdf").read_bytes()


def test_a_sweep_warns_of_redraw_beforehand_and_says_when_it_is_outdated(user, tab):
    user.menu("Game", "Sweep")
    assert "second mapmaker never finishes" in words_in(tab.sweep)
    user.fill("Runs", "40\n")
    user.wait_until(lambda: tab.sweep.result)
    user.find("Rules").setFocus()
    user.press("Down")
    assert ("settings have changed" in words_in(tab.sweep), "always finishes" in words_in(tab.sweep)) == (True, False)
    user.press("Ctrl+Z")
    assert ("settings have changed" in words_in(tab.sweep), "always finishes" in words_in(tab.sweep)) == (False, True)


def test_a_wrong_sweep_is_explained(user, tab):
    user.menu("Game", "Sweep")
    user.fill("From", "400")
    user.will("OK").click("Run")
    assert "cannot go from 400 to 300" in user.read[-1]


@pytest.mark.parametrize("stretch", [75, 100, 140])
def test_the_settings_are_as_wide_as_their_font_needs(user, tab, stretch):
    for widget in (tab.settings, *tab.settings.findChildren(QWidget)):
        font = widget.font()
        font.setStretch(stretch)
        widget.setFont(font)
    user.settle()
    for widget in (*tab.settings.findChildren(QLabel), *tab.settings.numbers.values(), *tab.settings.names.values()):
        assert widget.visibleRegion().boundingRect().width() >= widget.minimumSizeHint().width()


def test_the_three_grids_are_the_same_size_at_any_width(user, window, tab):
    for width in range(1024, 1030):
        window.resize(width, 900)
        user.settle()
        assert len({view.width() for view in tab.board.maps}) == 1
