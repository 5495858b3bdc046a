"""The docs' examples, run as they stand.

A block marked `text NAME` is a file. In a `console` block each `$` line is run, and … stands for any output.
"""

import doctest
import os
import re
import shlex
import subprocess
import sysconfig
import tomllib
from contextlib import suppress

import pytest

from parlour_core import __version__
from parlour_core.cli import main
from support import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MANUAL = ROOT / "docs/manual"


def pages_with(mark):
    return pytest.mark.parametrize("page", [p for p in PAGES if mark in p.read_text("utf-8")], ids=lambda p: p.name)


def output_of(command, folder):
    program, *arguments = shlex.split(command)
    if program == "cat":
        return (folder / arguments[0]).read_text("utf-8-sig")
    scripts = sysconfig.get_path("scripts")
    environment = {**os.environ, "PATH": scripts + os.pathsep + os.environ["PATH"]}
    done = subprocess.run([f"{scripts}/{program}", *arguments], cwd=folder, env=environment, capture_output=True)
    return (done.stdout + done.stderr).decode()


@pages_with("```console")
def test_commands_print_what_the_page_shows(page, tmp_path):
    text = page.read_text("utf-8")
    for name, content in re.findall(r"```text (\S+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, "utf-8")
    examples = re.findall(r"^\$ ([^\n]*)\n(.*?)(?=^\$ |^```)", text, re.DOTALL | re.MULTILINE)
    assert examples
    for command, shown in examples:
        printed = output_of(command, tmp_path)
        assert re.fullmatch(".*".join(map(re.escape, shown.split("…"))), printed, re.DOTALL), printed


@pages_with("```pycon")
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pages_with("](")
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_links_to_a_heading_find_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    pages = [*PAGES, ROOT / "CHANGELOG.md"]
    links = [(page, *x) for page in pages for x in re.findall(r"\]\(([\w./-]*)#([^)]+)", page.read_text("utf-8"))]
    assert [(x.name, to, at) for x, to, at in links if at not in anchors(x.parent / to if to else x)] == []


def test_the_contents_name_every_page_once_by_its_title():
    titles = {page.name: page.read_text("utf-8").partition("\n")[0].removeprefix("# ") for page in MANUAL.glob("*.md")}
    del titles["contents.md"]
    listed = re.findall(r"\[([^]]+)\]\(([^)]+)\)", (MANUAL / "contents.md").read_text("utf-8"))
    assert sorted((name, title) for title, name in listed) == sorted(titles.items())


def test_every_picture_is_on_a_page_and_has_a_scene():
    manual = "".join(page.read_text("utf-8") for page in MANUAL.glob("*.md"))
    shown = set(re.findall(r"\]\(pictures/([\w-]+)\.png\)", manual))
    scenes = re.findall(r"@scene\ndef (\w+)", (ROOT / "docs/screenshots.py").read_text("utf-8"))
    assert {picture.stem for picture in MANUAL.glob("pictures/*")} == shown
    assert {scene.replace("_", "-") for scene in scenes} == shown


def test_the_pictures_leave_room_in_the_bundle():
    assert sum(picture.stat().st_size for picture in MANUAL.glob("pictures/*")) < 1_600_000


@pytest.mark.parametrize(
    "page, commands",
    [
        ("command-line.md", ["bowling", "cards", "deal", "mapmakers", "experiment", "problems mapmakers"]),
        ("league-commands.md", ["league", "schedule"]),
        ("checking-commands.md", ["check", "mark"]),
    ],
)
def test_the_manual_names_every_option(page, commands, capsys):
    for command in commands:
        with suppress(SystemExit):
            main([*command.split(), "--help"])
    options = set(re.findall(r"--[a-z-]*[a-z]", capsys.readouterr().out)) - {"--help"}
    assert options and options <= set(re.findall(r"--[a-z-]+", (MANUAL / page).read_text("utf-8")))


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .* pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text()


def test_the_version_is_the_same_everywhere():
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] == __version__
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
