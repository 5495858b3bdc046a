import pytest

from support import cli, needs, pdf_pages


def save_sheet(user, game, path):
    def choose(_):
        user.fill("Seed", "5")
        user.click("Preview")

    def save(_):
        user.click("Save as PDF…")
        user.click("Close")

    user.click_tab(user.window.tab_bar, game)
    user.will(choose, save, [path]).menu("Game", "Problem sheet")


@pytest.mark.parametrize("game", ["Bowling", "Cards", "Mapmakers"])
def test_the_windows_sheet_is_the_command_lines(user, tmp_path, game):
    save_sheet(user, game, tmp_path / "sheet.txt")
    assert (tmp_path / "sheet.txt").read_bytes() == cli("problems", game.lower(), "--seed", 5, check=True).stdout


@needs("pdftotext")
@pytest.mark.parametrize("game", ["Bowling", "Cards", "Mapmakers"])
def test_no_page_has_both_a_problem_and_an_answer(user, tmp_path, game):
    save_sheet(user, game, tmp_path / "sheet.pdf")
    pages = pdf_pages(tmp_path / "sheet.pdf")
    assert [sum(page.count(f"{word} ") for page in pages) for word in ("Problem", "Answer")] == [10, 10]
    assert not any("Problem " in page and "Answer" in page for page in pages)
