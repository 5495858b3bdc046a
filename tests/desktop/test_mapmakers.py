import pytest

from parlour_desktop.ui.theme import LIGHT
from support import cli, example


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
    assert tab.board.throws.lines[1] in example("mapmakers.out").splitlines()[1]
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
    assert ("cannot be empty" in window.message.text(), tab.race.settings.first) == (True, "Reimund Ochieng")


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
    assert view.rect().contains(view.whole_area().toRect())
    assert not user.find("Rows").isEnabled()
    user.press("Ctrl+N")
    assert (tab.race.region.rows, tab.document.paths) == (10, [])


def test_the_largest_region_is_whole_with_a_lettered_close_up(user, tab):
    user.fill("Rows", "200\n")
    user.fill("Columns", "200\n")
    view = tab.board.maps[0]
    assert (view.has_letters, view.rect().contains(view.whole_area().toRect())) == (False, True)
    assert view.grab().toImage().pixelColor(view.whole_area().center().toPoint()).name() == LIGHT.window
    view.setFocus()
    user.press("Down", "Right", "Right")
    assert view.accessibleDescription() == "Row 2, column 3: unknown"


def test_a_saved_region_gives_the_same_race(user, tab, tmp_path):
    user.will([tmp_path / "garden"]).press("Ctrl+S")
    assert cli("mapmakers", "--region", tmp_path / "garden.txt").stdout.decode() == example("mapmakers.out")


def test_an_experiment_with_its_csv_results_and_a_replay(user, tab, tmp_path):
    user.find("Rules").setFocus()
    user.press("Down")
    user.click_tab(tab.pages.tabBar(), "Experiment")
    user.fill("Runs", "500")
    user.click("Save a CSV of every run")
    user.will([tmp_path / "runs"]).click("Run")
    user.wait_until(lambda: tab.experiment.experiment)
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
    assert tab.experiment.experiment is None
